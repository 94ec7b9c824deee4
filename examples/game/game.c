#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(list) ((int)(sizeof(list) / sizeof((list)[0])))

enum { MARGIN = 40, BOX_HEIGHT = 196, NARROWEST_BOX = 240, TEXT_INSET = 32 };

static const char *const LANGUAGES[] = {"en", "de", "ru"};
static const char *const TEXT_SPEEDS[] = {"1", "2", "4", "0.5"};
static const char *const CHOICE_KEYS[] = {"buy", "refuse"};
static const char *const ANSWER_KEYS[] = {"bought", "refused"};
static const char *const PURSES[] = {"3", "1", "25"};

static void require(bool has_worked) {
    if (!has_worked) {
        fprintf(stderr, "error: %s\n", kt_last_error());
        exit(1);
    }
}

static KtStatus status_of(const KtPlayer *text) {
    KtStatus status;
    require(kt_status(text, &status) == 0);
    return status;
}

static const char *line_of(Game *game, const char *key) {
    const char *line = kt_table_line(game->lines, key, LANGUAGES[game->language], -1);
    require(line != NULL);
    return line;
}

/* With the locale and the line set before the same bake, the reader keeps their place. */
static void set_line(Game *game, KtPlayer *text, const char *key) {
    kt_set_locale(text, LANGUAGES[game->language]);
    kt_set_text(text, line_of(game, key));
    kt_set_argument(text, "name", game->name[0] ? game->name : line_of(game, "stranger"));
    kt_set_argument(text, "coins", PURSES[game->coins]);
    kt_set_argument(text, "speed", TEXT_SPEEDS[game->text_speed]);
    kt_set_argument(text, "motion", game->reduces_motion ? "reduced" : "full");
}

static void set_all_lines(Game *game) {
    set_line(game, game->dialogue.text, game->line_key);
    set_line(game, game->help.text, "help");
    set_line(game, game->tooltip.text, "keep");
    for (int i = 0; i < COUNT(game->choices); i++) set_line(game, game->choices[i].text, CHOICE_KEYS[i]);
}

static void start_line(Game *game, const char *key) {
    game->line_key = key;
    game->shows_choices = false;
    set_all_lines(game);
    require(kt_start(game->dialogue.text, 0) == 0);
}

static KtPlayer *new_text(Game *game, const char *scene) {
    KtPlayer *text = kt_animator_new(game->project, scene);
    require(text != NULL);
    require(kt_start(text, 0) == 0);
    return text;
}

/* A game would take these bytes from its own archive. */
static KtProject *read_pack(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(length);
    length = bytes ? fread(bytes, 1, length, file) : 0;
    fclose(file);
    KtProject *project = kt_project_from_pack(bytes, length);
    free(bytes);
    require(project != NULL);
    return project;
}

void game_open(Game *game, const char *pack_path) {
    *game = (Game){.project = read_pack(pack_path)};
    kt_project_without_system_fonts(game->project);
    game->lines = kt_project_table(game->project, "lines.csv");
    require(game->lines != NULL);
    game->quads = kt_quads_new(ATLAS_SIDE);
    require(game->quads != NULL);
    game->dialogue.text = new_text(game, "dialogue");
    game->help.text = new_text(game, "help");
    game->tooltip.text = new_text(game, "help");
    for (int i = 0; i < COUNT(game->choices); i++) game->choices[i].text = new_text(game, "choice");
    game->hit = new_text(game, "hit");
    start_line(game, "offer");
}

void game_close(Game *game) {
    kt_project_free(game->project);
    kt_table_free(game->lines);
    kt_quads_free(game->quads);
    kt_free(game->dialogue.text);
    kt_free(game->help.text);
    kt_free(game->tooltip.text);
    kt_free(game->hit);
    for (int i = 0; i < COUNT(game->choices); i++) kt_free(game->choices[i].text);
    for (int i = 0; i < game->number_count; i++) kt_free(game->numbers[i].text);
}

void game_resize(Game *game, int width, int height) {
    int box_width = width - 2 * MARGIN < NARROWEST_BOX ? NARROWEST_BOX : width - 2 * MARGIN;
    float box_top = (float)(height - MARGIN - BOX_HEIGHT);
    require(kt_set_size(game->dialogue.text, box_width, BOX_HEIGHT) == 0);
    require(kt_set_size(game->help.text, box_width, status_of(game->help.text).height) == 0);
    require(kt_refresh(game->dialogue.text) == 0);
    game->dialogue.corner = (Point){MARGIN, box_top};
    game->help.corner = (Point){MARGIN, MARGIN * 0.75f};
    game->tooltip.corner = (Point){MARGIN + TEXT_INSET, box_top - MARGIN};
    for (int i = 0; i < COUNT(game->choices); i++) {
        KtStatus choice = status_of(game->choices[i].text);
        float rise = (float)((COUNT(game->choices) - i) * choice.height) + MARGIN / 4;
        game->choices[i].corner = (Point){(float)(MARGIN + box_width) - (float)choice.width, box_top - rise};
    }
}

void game_type(Game *game, const char *letters) {
    if (strlen(game->name) + strlen(letters) <= LONGEST_NAME) strcat(game->name, letters);
    set_all_lines(game);
}

void game_backspace(Game *game) {
    size_t length = strlen(game->name);
    /* In UTF-8, each byte of a letter but its first starts with the bits 10. */
    while (length > 0 && (game->name[--length] & 0xc0) == 0x80) continue;
    game->name[length] = '\0';
    set_all_lines(game);
}

void game_go_on(Game *game) {
    if (!game->shows_choices) kt_advance(game->dialogue.text);
}

void game_next_language(Game *game) {
    game->language = (game->language + 1) % COUNT(LANGUAGES);
    set_all_lines(game);
}

void game_next_text_speed(Game *game) {
    game->text_speed = (game->text_speed + 1) % COUNT(TEXT_SPEEDS);
    require(kt_set_reveal_speed(game->dialogue.text, atof(TEXT_SPEEDS[game->text_speed])) == 0);
    set_all_lines(game);
}

void game_toggle_motion(Game *game) {
    game->reduces_motion = !game->reduces_motion;
    float share = game->reduces_motion ? 0.0f : 1.0f;
    kt_set_motion(game->dialogue.text, share);
    kt_set_motion(game->hit, share);
    set_all_lines(game);
}

static const char *link_under(Placed placed, Point pointer) {
    return kt_link_at(placed.text, pointer.x - placed.corner.x, pointer.y - placed.corner.y);
}

void game_point(Game *game, Point pointer) {
    game->shows_tooltip = strcmp(link_under(game->dialogue, pointer), "keep") == 0;
}

static void strike(Game *game, Point pointer) {
    if (game->number_count == MOST_NUMBERS) return;
    char amount[8];
    snprintf(amount, sizeof amount, "%d", 10 + rand() % 990);
    KtPlayer *number = kt_spawn(game->hit, &(KtPair){"amount", amount}, 1);
    require(number != NULL);
    KtStatus status = status_of(number);
    Point corner = {pointer.x - (float)status.width / 2, pointer.y - (float)status.height / 2};
    game->numbers[game->number_count++] = (Placed){number, corner};
}

void game_click(Game *game, Point pointer) {
    for (int i = 0; game->shows_choices && i < COUNT(game->choices); i++) {
        if (strcmp(link_under(game->choices[i], pointer), CHOICE_KEYS[i]) == 0) {
            start_line(game, ANSWER_KEYS[i]);
            return;
        }
    }
    if (pointer.y >= game->dialogue.corner.y) {
        game_go_on(game);
    } else {
        strike(game, pointer);
    }
}

static void hear_dialogue(Game *game) {
    KtEvent event;
    KtPair attribute;
    while (kt_poll_event(game->dialogue.text, &event) == 1) {
        if (event.kind == KT_EVENT_MARKER && kt_event_attribute(game->dialogue.text, 0, &attribute) == 1) {
            game->swords_shown += strcmp(attribute.value, "sword") == 0;
        } else if (event.kind == KT_EVENT_PROMPT && strcmp(game->line_key, "offer") == 0) {
            game->shows_choices = true;
            for (int i = 0; i < COUNT(game->choices); i++) require(kt_start(game->choices[i].text, 0) == 0);
        } else if (event.kind == KT_EVENT_COMPLETE) {
            game->coins = (game->coins + 1) % COUNT(PURSES);
            start_line(game, "offer");
        }
    }
}

static void draw(Game *game, Placed placed) {
    require(kt_quads_add(game->quads, placed.text, placed.corner.x, placed.corner.y, 1.0f) >= 0);
}

/* For a text whose events are of no interest. */
static void tick_and_draw(Game *game, Placed placed, double seconds) {
    KtEvent event;
    require(kt_tick(placed.text, seconds) == 0);
    while (kt_poll_event(placed.text, &event) == 1) continue;
    draw(game, placed);
}

void game_tick(Game *game, double seconds) {
    kt_quads_clear(game->quads);
    require(kt_tick(game->dialogue.text, seconds) == 0);
    hear_dialogue(game);
    draw(game, game->dialogue);
    tick_and_draw(game, game->help, seconds);
    if (game->shows_tooltip) tick_and_draw(game, game->tooltip, seconds);
    for (int i = 0; game->shows_choices && i < COUNT(game->choices); i++) {
        tick_and_draw(game, game->choices[i], seconds);
    }

    int kept = 0;
    for (int i = 0; i < game->number_count; i++) {
        Placed number = game->numbers[i];
        tick_and_draw(game, number, seconds);
        if (status_of(number.text).state == KT_COMPLETE) {
            kt_free(number.text);
        } else {
            game->numbers[kept++] = number;
        }
    }
    game->number_count = kept;
}
