/* A small game screen: a dialogue box with choices, and damage numbers. It knows nothing of windows or of the GPU. */
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

#include "kinetype.h"

enum { ATLAS_SIDE = 2048, MOST_NUMBERS = 200, LONGEST_NAME = 48 };

typedef struct Point {
    float x, y;
} Point;

/* A text, and where the corner of its canvas is on the screen. */
typedef struct Placed {
    KtPlayer *text;
    Point corner;
} Placed;

typedef struct Game {
    KtProject *project;
    KtTable *lines;
    KtQuads *quads;
    Placed dialogue, help, tooltip, choices[2];
    KtPlayer *hit; /* the template of the damage numbers */
    Placed numbers[MOST_NUMBERS];
    int number_count;

    const char *line_key;
    char name[LONGEST_NAME + 1];
    int coins, language, text_speed;
    bool reduces_motion, shows_choices, shows_tooltip;
    int swords_shown; /* how often the marker "show" has come */
} Game;

/* Each of these ends the program with Kinetype's message if a call fails. */
void game_open(Game *game, const char *pack_path);
void game_close(Game *game);
void game_resize(Game *game, int width, int height);
void game_type(Game *game, const char *letters);
void game_backspace(Game *game);
void game_go_on(Game *game);
void game_next_language(Game *game);
void game_next_text_speed(Game *game);
void game_toggle_motion(Game *game);
void game_point(Game *game, Point pointer);
void game_click(Game *game, Point pointer);
/* Moves everything on, and leaves the frame in game->quads. */
void game_tick(Game *game, double seconds);

#endif
