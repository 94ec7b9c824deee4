/* Kinetype: plays per-glyph text animation, baked ahead or live.
 *
 * Build the library with
 *     cargo rustc --release --lib --crate-type cdylib --no-default-features --features capi
 * With the feature capi-baked in place of capi it is far smaller, and lacks the last two sections of this file.
 *
 * A function that returns int gives -1 on failure, and one that returns a pointer gives NULL; kt_last_error then says
 * why. NULL arguments fail in that way, unless they are said to be allowed. One thread at a time may use a handle, and
 * handles may be freed in any order. Strings are UTF-8 and end in a zero. One that a function returns is valid until the
 * next call that returns a string from the same handle.
 *
 * Units are seconds, pixels with y down, and degrees clockwise. The structs here never change; later versions add
 * functions and enum values, so ignore a value that you do not know. Each function is named after a Rust method, which
 * `cargo doc` describes at more length. */
#ifndef KINETYPE_H
#define KINETYPE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KtPlayer KtPlayer;
typedef struct KtQuads KtQuads;
typedef struct KtProject KtProject;
typedef struct KtTable KtTable;

enum { KT_STOPPED, KT_PLAYING, KT_PAUSED, KT_COMPLETE };
enum { KT_MODE_NORMAL, KT_MODE_FAST_FORWARD, KT_MODE_REVERSE, KT_MODE_PING_PONG, KT_MODE_LOOP };
enum { KT_STAGE_INTRO, KT_STAGE_DEFAULT, KT_STAGE_OUTRO };
enum {
    KT_EVENT_GLYPH,         /* index and text are the revealed glyph's */
    KT_EVENT_MARKER,        /* text is the name of an <event> tag */
    KT_EVENT_WAITING,       /* at a <wait/> or a page's end, until kt_advance */
    KT_EVENT_STAGE_CHANGED, /* index is the stage */
    KT_EVENT_SETTLED,
    KT_EVENT_LOOP_RESTARTED,
    KT_EVENT_COMPLETE,
    KT_EVENT_SOUND,         /* text is the sound's name, and index holds its pitch and volume */
    KT_EVENT_PROMPT         /* all of the last page has appeared, and stays until kt_advance or kt_dismiss */
};
/* Of a KT_EVENT_SOUND. A pitch of 2 plays twice as fast, and a volume of 1 is as loud as the file. */
#define KT_SOUND_PITCH(event) ((float)((event).index & 0xffffu) / 1000.0f)
#define KT_SOUND_VOLUME(event) ((float)((event).index >> 16) / 1000.0f)

typedef struct KtEvent {
    double time;
    int kind;
    uint32_t index;
    const char *text; /* never NULL; valid until the next call on this player */
} KtEvent;

typedef struct KtStatus {
    double time, duration;
    int state, stage;
    int is_waiting; /* nothing more will appear until kt_advance */
    uint32_t page, glyph_count, revealed_count;
    uint32_t width, height; /* of the canvas; 0 for a motion-only file */
} KtStatus;

typedef struct KtGlyphState {
    float opacity, letter_spacing, rotation;
    float translation[2], scale[2], shear[2];
    float pivot[2]; /* a fraction of the glyph's cell */
    float shadow_offset[2];
    float color[4]; /* a tint; its alpha is the tint's share */
    float shadow_color[4];
} KtGlyphState;

/* An argument of a text, or an attribute of a marker. */
typedef struct KtPair {
    const char *name, *value;
} KtPair;

/* Why the last call on this thread failed. Valid until the next failure on this thread. */
const char *kt_last_error(void);

/* ---- Playing ---- */

/* A stopped player for a .ktb or baked .json file. kt_load_memory reads `length` bytes and keeps none of them. */
KtPlayer *kt_load_file(const char *path);
KtPlayer *kt_load_memory(const uint8_t *bytes, size_t length);
/* Another player at the same time, with the same settings. The two share their baked scene. */
KtPlayer *kt_clone(const KtPlayer *player);
/* Hot reload: goes on in a new baked file of the same scene, with all its settings. The reader keeps their place. */
int kt_set_baked(KtPlayer *player, const uint8_t *bytes, size_t length);
/* Each kt_*free takes NULL too. */
void kt_free(KtPlayer *player);

/* Starts from the beginning. */
int kt_play(KtPlayer *player);
int kt_set_paused(KtPlayer *player, int paused);
int kt_stop(KtPlayer *player);
/* Sends no events. A stopped or complete player is left paused. */
int kt_seek(KtPlayer *player, double time);
/* Advances at most 5 frames and carries the rest into later ticks, unless the hitch guard is off. */
int kt_tick(KtPlayer *player, double seconds);
int kt_set_hitch_guard(KtPlayer *player, int on);
/* The one button of a dialogue box: reveals up to the next wait, goes on from a wait, or dismisses the last page. */
int kt_advance(KtPlayer *player);
/* Starts the outro now. */
int kt_dismiss(KtPlayer *player);
/* Goes to the settled text, with every event on the way. */
int kt_skip_to_end(KtPlayer *player);

int kt_set_play_mode(KtPlayer *player, int mode);
/* 1 is as baked. The hitch guard does not hold it back. */
int kt_set_speed(KtPlayer *player, double speed);
/* For KT_MODE_LOOP and KT_MODE_PING_PONG. 0 is endless. */
int kt_set_loops(KtPlayer *player, uint32_t loops);
/* A game's text speed: the text appears this many times as fast, and effects keep their speed. INFINITY is allowed. */
int kt_set_reveal_speed(KtPlayer *player, double speed);
/* Advances by itself after waiting so many seconds. Less than 0 turns that off. */
int kt_set_auto_advance(KtPlayer *player, double seconds);
/* Reduced motion, from 1 for all of it to 0, where nothing moves and each intro and outro is a plain fade. */
int kt_set_motion(KtPlayer *player, float share);

/* 1 if it has written the next event, or 0 if there is none. */
int kt_poll_event(KtPlayer *player, KtEvent *event);
/* Of the event that was last polled: whether it is a glyph that is white space, and whether it was skipped over. */
int kt_event_is_space(const KtPlayer *player);
int kt_event_is_skipped(const KtPlayer *player);
/* 1 if it has written that marker's attribute number `index`, or 0 past the last. It is valid until the next poll. */
int kt_event_attribute(const KtPlayer *player, size_t index, KtPair *attribute);

/* ---- Reading and measuring. In a scene with items, glyphs and text are those of the main text. ---- */

int kt_status(const KtPlayer *player, KtStatus *status);
/* Writes at most `capacity` states, from glyph 0, and returns how many. */
int kt_states(KtPlayer *player, KtGlyphState *states, size_t capacity);
/* Writes a glyph's x, y, width and height at rest. */
int kt_glyph_cell(const KtPlayer *player, uint32_t glyph, float cell[4]);
/* The plain text, or with `display` the page's revealed text and its style tags. Valid until the next kt_text. */
const char *kt_text(KtPlayer *player, int display);
/* Writes the fingerprint of the text, and then that of all else that it was baked from. */
int kt_fingerprints(const KtPlayer *player, uint64_t fingerprints[2]);
int kt_page_count(const KtPlayer *player);
/* 1 if it has written the x, y, width and height of the letters at rest, or 0 if there are none. An item that is no text
 * has the bounds of its box. */
int kt_page_bounds(const KtPlayer *player, uint32_t page, float bounds[4]);
int kt_item_bounds(const KtPlayer *player, const char *name, float bounds[4]);
/* 1 if it has written the revealed glyph at a point of the canvas, or 0 if there is none. */
int kt_glyph_at(const KtPlayer *player, float x, float y, uint32_t *glyph);
/* The id of the revealed <link> at a point of the canvas, in any item, or "" if there is none. */
const char *kt_link_at(KtPlayer *player, float x, float y);

/* ---- Drawing. Each of the three ways draws every item of the scene. ---- */

/* Overwrites `height` rows of `width` RGBA pixels with straight alpha, `stride` bytes apart, with the current frame
 * on the scene's background. The canvas is fitted and centred. */
int kt_draw(KtPlayer *player, uint8_t *pixels, uint32_t width, uint32_t height, size_t stride);

/* A corner of a quad. Its colour is texture(atlas, uv) * color, sampled bilinearly with no mipmaps. Both are
 * premultiplied, so blend with ONE and ONE_MINUS_SRC_ALPHA. */
typedef struct KtVertex {
    float position[2], uv[2], color[4];
} KtVertex;

/* Quads for any number of players, over one square atlas of 256 to 8192 texels a side. 2048 suits most screens. */
KtQuads *kt_quads_new(uint32_t atlas_side);
void kt_quads_free(KtQuads *quads);
/* Starts a frame. */
int kt_quads_clear(KtQuads *quads);
/* Adds what a player shows, but for its background, with its canvas's corner at x, y. Returns how many vertices. */
int kt_quads_add(KtQuads *quads, const KtPlayer *player, float x, float y, float scale);
/* Four a quad, whose triangles are 0, 1, 2 and 0, 2, 3, and may face either way. Valid until the next add or clear. */
const KtVertex *kt_quads_vertices(const KtQuads *quads, size_t *count);
/* RGBA, row by row from the top. It stays at this address. */
const uint8_t *kt_quads_atlas(const KtQuads *quads);
/* 1 if it has written the x, y, width and height of a part of the atlas to upload, or 0 if there is no more. */
int kt_quads_take_change(KtQuads *quads, uint32_t area[4]);
/* 1 while the atlas is too small for a frame, which is then drawn less sharply. */
int kt_quads_is_crowded(const KtQuads *quads);

enum {
    KT_STEP_FILL,            /* fills a path by the non-zero rule, together with its stroke if it grows */
    KT_STEP_LINE,            /* only strokes a path */
    KT_STEP_LAYER,           /* opens a transparent layer; color, opacity, blur and gain say how it is laid down */
    KT_STEP_REPLACING_LAYER, /* the same, where each part replaces as much alpha beneath it as its opacity */
    KT_STEP_ADDING_LAYER,    /* the same, where each part adds its alpha */
    KT_STEP_MASK,            /* what follows, until the layer closes, is its mask */
    KT_STEP_CLOSE
};
enum {
    KT_PAINT_SOLID,
    KT_PAINT_LINEAR,     /* a gradient along x, from 0 to 1 */
    KT_PAINT_RADIAL,     /* a gradient from the origin to the unit circle */
    KT_PAINT_IMAGE,      /* it fills the unit square */
    KT_PAINT_CRISP_IMAGE /* the same, sampled by nearest neighbour */
};

/* Colours here have straight alpha, and matrices are in the order of SVG's matrix(). */
typedef struct KtDrawStep {
    int kind, paint;
    float color[4], opacity; /* they multiply the paint or the layer */
    float matrix[6];         /* from the path to the output */
    float grow;              /* half the width of the path's stroke, which has round joins and ends */
    float paint_matrix[6];   /* from the paint to the path */
    float blur, gain;        /* a Gaussian's deviation in pixels, and what multiplies the alpha that it leaves */
    const char *verbs;       /* M, L, Q and C as in SVG, with no zero at the end */
    size_t verb_count;
    const float *points; /* the x and y of each point that the verbs take */
    const float *stops;  /* each is a place from 0 to 1, and a colour */
    size_t stop_count;
    const uint8_t *image; /* RGBA */
    uint32_t image_size[2];
} KtDrawStep;

/* For a host with a vector renderer: calls `visit` with each step of the frame, from the bottom up. A step lasts for that
 * call alone, which must return and must not use the player. */
int kt_walk(const KtPlayer *player, float x, float y, float scale, void (*visit)(void *user, const KtDrawStep *step),
            void *user);

/* ---- Projects and tables. All the texts of one project share its fonts and images. ---- */

/* Gives a file's bytes and writes their length, or gives NULL if there is no such file. The bytes must last until its next
 * call. It is called on whichever thread bakes, one call at a time, until the project and all its texts are freed. */
typedef const uint8_t *(*KtReader)(void *user, const char *path, size_t *length);

/* From a project file or a pack on disk; from a pack in memory, which is copied; from a project's text and a reader. */
KtProject *kt_project_load(const char *path);
KtProject *kt_project_from_pack(const uint8_t *bytes, size_t length);
KtProject *kt_project_from_json_with(const char *json, KtReader read, void *user);
/* The texts that are made after this never look for installed fonts. */
int kt_project_without_system_fonts(KtProject *project);
void kt_project_free(KtProject *project);
/* Each kt_*warning gives "" past the last. */
const char *kt_project_warning(KtProject *project, size_t index);
/* Fails past the last. */
const char *kt_project_scene_name(KtProject *project, size_t index);
/* The content of a sound, or of another of its files. Valid until the next kt_project_file. */
const uint8_t *kt_project_file(KtProject *project, const char *name, size_t *length);
/* The JSON of `kinetype parse`: the render tree, the glyphs with their classes, and the display text of the first
 * `prefix` glyphs, or of all for -1. Here and below, a NULL locale is the project's own, and an empty list may be NULL. */
const char *kt_project_parse(KtProject *project, const char *markup, const char *locale, const KtPair *arguments,
                             size_t count, int64_t prefix);

/* A string table, by the name of its file. */
KtTable *kt_project_table(const KtProject *project, const char *name);
KtTable *kt_table_from_bytes(const char *name, const uint8_t *bytes, size_t length);
void kt_table_free(KtTable *table);
/* A line's markup. `count` chooses among the plural forms of a PO file or a Godot table; pass -1 for none. */
const char *kt_table_line(KtTable *table, const char *key, const char *locale, int64_t count);
/* The code of one of its languages, or "" past the last. */
const char *kt_table_locale(KtTable *table, size_t index);
const char *kt_table_warning(KtTable *table, size_t index);

/* ---- Live text ---- */

/* A stopped player for the scene of that name, or for NULL the first. All the functions above take it. The setters below
 * take only such a player. They mark it stale, and it bakes again in kt_refresh, kt_start or kt_play, or in kt_tick at
 * most once in 3 ticks. If that bake fails, so does the call, and the last good bake plays on. */
KtPlayer *kt_animator_new(const KtProject *project, const char *scene);
int kt_set_text(KtPlayer *player, const char *text);
/* Nothing in it is a tag or an argument. */
int kt_set_plain_text(KtPlayer *player, const char *text);
/* What {name} stands for. The value is never markup. */
int kt_set_argument(KtPlayer *player, const char *name, const char *value);
int kt_set_effects(KtPlayer *player, const char *const *names, size_t count);
/* For every effect that has the variable, or for one. The value is written as in a tag. */
int kt_set_variable(KtPlayer *player, const char *name, const char *value);
int kt_set_entry_variable(KtPlayer *player, const char *entry, const char *name, const char *value);
int kt_set_seed(KtPlayer *player, int64_t seed);
/* After these six the reader keeps their place, and no marker is lost or sent twice. */
int kt_set_locale(KtPlayer *player, const char *code);
int kt_set_size(KtPlayer *player, uint32_t width, uint32_t height);
int kt_set_rate(KtPlayer *player, double glyphs_a_second);
int kt_set_duration(KtPlayer *player, double seconds);
int kt_set_sequential(KtPlayer *player, int sequential);
int kt_set_project(KtPlayer *player, const KtProject *project);

/* Bakes now if it is stale. */
int kt_refresh(KtPlayer *player);
/* Refreshes, and plays from the beginning; with `reveal_all`, from the settled text with no events. */
int kt_start(KtPlayer *player, int reveal_all);
/* A small playing copy with these arguments, such as a damage number. It has the player's settings, and cannot change. */
KtPlayer *kt_spawn(KtPlayer *player, const KtPair *arguments, size_t count);
/* 1 if some text of the item of that name, or for NULL of the main text, lies outside its box. */
int kt_overflows(KtPlayer *player, const char *item);
/* Of the last bake. */
const char *kt_warning(KtPlayer *player, size_t index);

#ifdef __cplusplus
}
#endif
#endif
