/* Plays the game screen of examples/game with no window, and then calls the rest of the header. `.ci/run` runs it under
 * valgrind, with the path of the game's pack. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../examples/game/game.h"

#define CHECK(condition) check(condition, #condition, __LINE__)

static const char PROJECT[] =
    "{\"sounds\": {\"bell\": \"bell.wav\"}, \"odd\": 1, \"scenes\": [{\"name\": \"sign\", \"text\": \"<wave>a b</>\"}]}";
static const char TABLE[] = "key,en,pt\ngate,Halt!,Alto!";

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s is false; the last error was: %s\n", line, condition, kt_last_error());
        exit(1);
    }
}

static bool has(const char *text, const char *part) {
    return text && strstr(text, part);
}

static KtStatus status_of(const KtPlayer *player) {
    KtStatus status;
    CHECK(kt_status(player, &status) == 0);
    return status;
}

static void run(Game *game, double seconds) {
    for (double time = 0; time < seconds; time += 0.08) game_tick(game, 0.08);
}

static Point middle_of(Placed placed, const float bounds[4]) {
    return (Point){placed.corner.x + bounds[0] + bounds[2] / 2, placed.corner.y + bounds[1] + bounds[3] / 2};
}

static void point_at_link(Game *game) {
    float cell[4];
    for (uint32_t glyph = 0; !game->shows_tooltip && kt_glyph_cell(game->dialogue.text, glyph, cell) == 0; glyph++) {
        game_point(game, middle_of(game->dialogue, cell));
    }
}

static void play_game(const char *pack) {
    static Game game;
    game_open(&game, pack);
    KtPlayer *dialogue = game.dialogue.text;
    game_resize(&game, 960, 540);
    game_type(&game, "<b>Zo");
    game_type(&game, "éé");
    game_backspace(&game);
    game_next_text_speed(&game);
    game_toggle_motion(&game);
    run(&game, 1.6);
    CHECK(has(kt_text(dialogue, 0), "Well met, <b>Zoé. You carry 3 coins"));
    CHECK(status_of(dialogue).is_waiting);

    uint32_t revealed = status_of(dialogue).revealed_count;
    game_resize(&game, 420, 540);
    CHECK(kt_page_count(dialogue) > 1 && status_of(dialogue).revealed_count == revealed);
    game_resize(&game, 1400, 540);
    game_next_language(&game);
    game_next_language(&game);
    run(&game, 0.3);
    CHECK(has(kt_text(dialogue, 1), "3 монеты") && !has(kt_text(dialogue, 1), "меч"));
    CHECK(status_of(dialogue).is_waiting && game.swords_shown == 0);

    game_go_on(&game);
    game_go_on(&game);
    run(&game, 0.1);
    game_next_language(&game);
    run(&game, 0.5);
    CHECK(game.shows_choices && game.swords_shown == 1);
    point_at_link(&game);
    CHECK(game.shows_tooltip);

    float bounds[4];
    CHECK(kt_page_bounds(game.choices[0].text, 0, bounds) == 1);
    game_click(&game, middle_of(game.choices[0], bounds));
    CHECK(has(kt_text(dialogue, 0), "It is yours"));
    CHECK(kt_item_bounds(dialogue, "frame", bounds) == 1 && bounds[2] == 1320);
    for (int i = 0; i < 3; i++) game_click(&game, (Point){300, 100});
    run(&game, 0.3);
    CHECK(game.number_count == 3);

    size_t count;
    uint32_t area[4];
    const KtVertex *vertices = kt_quads_vertices(game.quads, &count);
    CHECK(count > 400 && count % 4 == 0 && vertices[count - 1].color[3] > 0 && vertices[count - 1].uv[1] <= 1);
    CHECK(kt_quads_take_change(game.quads, area) == 1 && area[0] + area[2] <= ATLAS_SIDE);
    CHECK(kt_quads_atlas(game.quads)[4 * ATLAS_SIDE * ATLAS_SIDE - 1] == 0 && kt_quads_is_crowded(game.quads) == 0);
    run(&game, 1.5);
    CHECK(game.number_count == 0);
    game_click(&game, (Point){300, 100});
    game_close(&game);
}

static const uint8_t *read_file(void *calls, const char *path, size_t *length) {
    *(int *)calls += 1;
    *length = 4;
    return strcmp(path, "bell.wav") == 0 ? (const uint8_t *)"RIFF" : NULL;
}

static void count_paths(void *paths, const KtDrawStep *step) {
    CHECK(step->kind == KT_STEP_FILL && step->paint == KT_PAINT_SOLID && step->verbs[0] == 'M');
    CHECK(step->verb_count > 2 && isfinite(step->points[1]) && step->gain == 1 && step->image_size[1] == 0);
    *(int *)paths += 1;
}

static void use_project_and_table(KtProject *project) {
    size_t length;
    CHECK(has(kt_project_warning(project, 0), "odd") && !*kt_project_warning(project, 1));
    CHECK(has(kt_project_scene_name(project, 0), "sign") && !kt_project_scene_name(project, 1));
    CHECK(memcmp(kt_project_file(project, "bell", &length), "RIFF", 4) == 0 && length == 4);
    CHECK(!kt_project_file(project, "gong.wav", &length) && has(kt_last_error(), "gong.wav"));
    const char *parsed = kt_project_parse(project, "<b>{who}</><face mood=sad/>", NULL, &(KtPair){"who", "Al"}, 1, 1);
    CHECK(has(parsed, "\"display\":\"<b>A</") && has(parsed, "{\"mood\":\"sad\"}"));

    KtTable *table = kt_table_from_bytes("lines.csv", (const uint8_t *)TABLE, sizeof TABLE - 1);
    CHECK(has(kt_table_line(table, "gate", "pt-BR", -1), "Alto!") && !kt_table_line(table, "door", NULL, 2));
    CHECK(has(kt_table_locale(table, 1), "pt") && !*kt_table_locale(table, 2) && !*kt_table_warning(table, 0));
    kt_table_free(table);
}

static void use_text(KtPlayer *text, const KtProject *project) {
    int paths = 0;
    CHECK(kt_walk(text, 0, 0, 1, count_paths, &paths) == 0 && paths == 2);
    uint64_t before[2], after[2];
    CHECK(kt_fingerprints(text, before) == 0);
    kt_set_effects(text, (const char *[]){"fade_in"}, 1);
    kt_set_variable(text, "speed", "2");
    kt_set_entry_variable(text, "shake", "speed", "3");
    kt_set_seed(text, 7);
    kt_set_sequential(text, 1);
    CHECK(kt_set_duration(text, 9) == 0 && kt_set_rate(text, 10) == 0 && kt_set_project(text, project) == 0);
    CHECK(kt_play(text) == 0 && has(kt_warning(text, 0), "shake") && kt_overflows(text, NULL) == 0);
    CHECK(kt_fingerprints(text, after) == 0 && after[0] == before[0] && after[1] != before[1]);

    KtEvent event;
    int spaces = 0, skips = 0;
    kt_tick(text, 0.05);
    kt_advance(text);
    while (kt_poll_event(text, &event) == 1) {
        spaces += kt_event_is_space(text);
        skips += event.kind == KT_EVENT_GLYPH && kt_event_is_skipped(text);
    }
    CHECK(spaces == 1 && skips == 2);
    float cell[4];
    uint32_t glyph;
    CHECK(kt_glyph_cell(text, 2, cell) == 0 && kt_glyph_at(text, cell[0] + 1, cell[1] + 20, &glyph) == 1 && glyph == 2);

    kt_set_plain_text(text, "<b>");
    kt_set_effects(text, (const char *[]){"no_such"}, 1);
    CHECK(kt_refresh(text) == -1 && has(kt_last_error(), "no_such") && has(kt_text(text, 0), "a b"));
    CHECK(kt_set_effects(text, NULL, 0) == 0 && kt_start(text, 0) == 0 && has(kt_text(text, 0), "<b>"));
}

static void use_copy(KtPlayer *copy) {
    CHECK(kt_set_play_mode(copy, KT_MODE_LOOP) == 0 && kt_set_loops(copy, 2) == 0 && kt_set_speed(copy, 8) == 0);
    CHECK(kt_set_auto_advance(copy, -1) == 0 && kt_tick(copy, 0.05) == 0 && status_of(copy).state == KT_PLAYING);
    CHECK(kt_tick(copy, 0.05) == 0 && status_of(copy).state == KT_COMPLETE);

    CHECK(kt_set_baked(copy, (const uint8_t *)TABLE, 9) == -1 && has(kt_text(copy, 0), "<b>"));
    CHECK(kt_set_text(copy, "other") == -1 && has(kt_last_error(), "kt_animator_new"));
    CHECK(kt_set_play_mode(copy, 5) == -1 && kt_set_speed(copy, NAN) == -1 && kt_set_auto_advance(copy, NAN) == -1);
    CHECK(kt_set_motion(copy, 2) == -1 && kt_set_reveal_speed(copy, 0) == -1 && kt_quads_add(NULL, copy, 0, 0, 1) == -1);
    CHECK(kt_walk(copy, 0, 0, 1, NULL, NULL) == -1 && kt_page_bounds(copy, 0, NULL) == -1 && !kt_spawn(copy, NULL, 0));
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    play_game(arguments[1]);

    int reads = 0;
    KtProject *project = kt_project_from_json_with(PROJECT, read_file, &reads);
    CHECK(kt_project_without_system_fonts(project) == 0);
    use_project_and_table(project);
    CHECK(reads == 2);
    KtPlayer *text = kt_animator_new(project, NULL);
    use_text(text, project);
    CHECK(kt_set_text(text, "\xff") == -1 && kt_set_text(text, NULL) == -1 && kt_set_size(text, 0, 0) == -1);
    CHECK(!kt_animator_new(project, "none") && !kt_project_from_pack((const uint8_t *)TABLE, 9) && !kt_quads_new(1));
    kt_project_free(project);
    KtPlayer *copy = kt_clone(text);
    kt_free(text);
    use_copy(copy);
    kt_free(copy);

    project = kt_project_load(arguments[1]);
    CHECK(has(kt_project_scene_name(project, 0), "dialogue"));
    kt_project_free(project);
    puts("ok");
    return 0;
}
