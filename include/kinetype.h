/* Kinetype: plays baked per-glyph text animation.
 *
 * Build the library with
 *     cargo rustc --release --lib --crate-type cdylib --no-default-features --features capi
 *
 * A function that returns int gives -1 on failure, and one that returns a pointer gives NULL; kt_last_error then says
 * why. NULL arguments fail in that way. One thread at a time may use a player. Strings are UTF-8 and end in a zero.
 * Units are seconds, pixels with y down, and degrees clockwise. The structs here never change; later versions add
 * functions and enum values, so ignore a value that you do not know. */
#ifndef KINETYPE_H
#define KINETYPE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KtPlayer KtPlayer;

enum { KT_STOPPED, KT_PLAYING, KT_PAUSED, KT_COMPLETE };
enum { KT_STAGE_INTRO, KT_STAGE_DEFAULT, KT_STAGE_OUTRO };
enum {
    KT_EVENT_GLYPH,         /* index and text are the revealed glyph's */
    KT_EVENT_MARKER,        /* text is the name of an <event> tag */
    KT_EVENT_WAITING,       /* at a <wait/> or a page's end, until kt_advance */
    KT_EVENT_STAGE_CHANGED, /* index is the stage */
    KT_EVENT_SETTLED,
    KT_EVENT_LOOP_RESTARTED,
    KT_EVENT_COMPLETE,
    KT_EVENT_SOUND          /* text is the sound's name, and index holds its pitch and volume */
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

/* Why the last call on this thread failed. Valid until the next failure on this thread. */
const char *kt_last_error(void);

/* A stopped player for a .ktb or baked .json file. kt_load_memory reads `length` bytes and keeps none of them. */
KtPlayer *kt_load_file(const char *path);
KtPlayer *kt_load_memory(const uint8_t *bytes, size_t length);
/* Takes NULL too. */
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

/* 1 if it has written the next event, or 0 if there is none. */
int kt_poll_event(KtPlayer *player, KtEvent *event);
int kt_status(const KtPlayer *player, KtStatus *status);
/* Writes at most `capacity` states, from glyph 0, and returns how many. */
int kt_states(KtPlayer *player, KtGlyphState *states, size_t capacity);
/* Writes a glyph's x, y, width and height at rest. */
int kt_glyph_cell(const KtPlayer *player, uint32_t glyph, float cell[4]);
/* The plain text, or with `display` the page's revealed text and its style tags. Valid until the next kt_text. */
const char *kt_text(KtPlayer *player, int display);

/* Overwrites `height` rows of `width` RGBA pixels with straight alpha, `stride` bytes apart, with the current frame
 * on the scene's background. The canvas is fitted and centred. It draws every item of the scene, where all that
 * is said here of glyphs and text means the main text. */
int kt_draw(KtPlayer *player, uint8_t *pixels, uint32_t width, uint32_t height, size_t stride);

#ifdef __cplusplus
}
#endif
#endif
