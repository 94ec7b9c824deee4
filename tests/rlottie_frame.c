/* Draws one frame of a Lottie file with rlottie, as straight RGBA on standard output: FILE WIDTH HEIGHT FRAME. */
#include <rlottie_capi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    Lottie_Animation *animation = count == 5 ? lottie_animation_from_file(arguments[1]) : NULL;
    if (!animation) return 1;
    size_t width = atoi(arguments[2]), height = atoi(arguments[3]);
    uint32_t *pixels = calloc(width * height, 4);
    lottie_animation_render(animation, atoi(arguments[4]), pixels, width, height, width * 4);
    for (size_t at = 0; at < width * height; at++) {
        uint32_t alpha = pixels[at] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            uint32_t part = alpha ? (pixels[at] >> shift & 255) * 255 / alpha : 0;
            putchar(part > 255 ? 255 : part);
        }
        putchar(alpha);
    }
    return 0;
}
