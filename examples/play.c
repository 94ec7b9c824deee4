/* Plays a baked file to its end, pressing the dialogue button at each wait, and saves its last settled frame.
 *
 *     cc -Iinclude examples/play.c -Ltarget/release -lkinetype -o play
 *     LD_LIBRARY_PATH=target/release ./play line.ktb frame.pam
 */
#include <stdio.h>
#include <stdlib.h>

#include "kinetype.h"

static int fail(void) {
    fprintf(stderr, "error: %s\n", kt_last_error());
    return 1;
}

static int save_frame(KtPlayer *player, const KtStatus *status, const char *path) {
    size_t stride = (size_t)status->width * 4;
    uint8_t *pixels = malloc(stride * status->height);
    int drawn = kt_draw(player, pixels, status->width, status->height, stride);
    FILE *file = drawn == 0 ? fopen(path, "wb") : NULL;
    if (file) {
        fprintf(file, "P7\nWIDTH %u\nHEIGHT %u\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", status->width,
                status->height);
        fwrite(pixels, stride, status->height, file);
        fclose(file);
    }
    free(pixels);
    return drawn;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: play BAKED FRAME.pam\n", stderr);
        return 2;
    }
    KtPlayer *player = kt_load_file(arguments[1]);
    if (!player) return fail();

    KtStatus status;
    KtEvent event;
    kt_play(player);
    do {
        kt_tick(player, 1.0 / 60);
        kt_status(player, &status);
        while (kt_poll_event(player, &event) == 1) {
            if (event.kind == KT_EVENT_GLYPH) fputs(event.text, stdout);
            if (event.kind == KT_EVENT_MARKER) printf("[%s]", event.text);
            if (event.kind == KT_EVENT_SETTLED && save_frame(player, &status, arguments[2]) != 0) return fail();
        }
        if (status.is_waiting) kt_advance(player);
    } while (status.state == KT_PLAYING);

    KtGlyphState first;
    float cell[4];
    if (kt_states(player, &first, 1) == 1 && kt_glyph_cell(player, 0, cell) == 0) {
        printf("\nthe first of %u glyphs ends at x %.1f with opacity %.1f\n", status.glyph_count,
               cell[0] + first.translation[0], first.opacity);
    }
    kt_free(player);
    return 0;
}
