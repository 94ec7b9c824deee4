/* Shows the game screen in a window, and draws its quads on the GPU through SDL 2.0.18 or later.
 *
 *     cc -Iinclude examples/game/game.c examples/game/window.c -Ltarget/release -lkinetype -lSDL2 -o game
 *     LD_LIBRARY_PATH=target/release ./game examples/game/game.ktp
 */
#include <SDL2/SDL.h>
#include <stdio.h>

#include "game.h"

enum { WIDTH = 960, HEIGHT = 540, QUADS_A_CALL = 1024 };

static SDL_Texture *new_atlas(SDL_Renderer *renderer) {
    SDL_Texture *atlas =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, ATLAS_SIDE, ATLAS_SIDE);
    SDL_BlendMode premultiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    if (!atlas || SDL_SetTextureBlendMode(atlas, premultiplied) != 0) return NULL;
    SDL_SetTextureScaleMode(atlas, SDL_ScaleModeLinear);
    return atlas;
}

static void upload_changes(KtQuads *quads, SDL_Texture *atlas) {
    uint32_t area[4];
    while (kt_quads_take_change(quads, area) == 1) {
        SDL_Rect rect = {(int)area[0], (int)area[1], (int)area[2], (int)area[3]};
        const uint8_t *corner = kt_quads_atlas(quads) + 4 * ((size_t)rect.y * ATLAS_SIDE + rect.x);
        SDL_UpdateTexture(atlas, &rect, corner, 4 * ATLAS_SIDE);
    }
}

static SDL_Vertex for_sdl(KtVertex vertex) {
    Uint8 color[4];
    for (int part = 0; part < 4; part++) color[part] = (Uint8)(vertex.color[part] * 255 + 0.5f);
    return (SDL_Vertex){
        {vertex.position[0], vertex.position[1]}, {color[0], color[1], color[2], color[3]}, {vertex.uv[0], vertex.uv[1]}};
}

static void draw_quads(const KtQuads *quads, SDL_Renderer *renderer, SDL_Texture *atlas) {
    static const int CORNERS[6] = {0, 1, 2, 0, 2, 3};
    static SDL_Vertex triangles[6 * QUADS_A_CALL];
    size_t count;
    const KtVertex *vertices = kt_quads_vertices(quads, &count);
    int filled = 0;
    for (size_t first = 0; first < count; first += 4) {
        for (int i = 0; i < 6; i++) triangles[filled++] = for_sdl(vertices[first + CORNERS[i]]);
        if (filled == 6 * QUADS_A_CALL || first + 4 == count) {
            SDL_RenderGeometry(renderer, atlas, triangles, filled, NULL, 0);
            filled = 0;
        }
    }
}

static void press(Game *game, SDL_Keycode key) {
    if (key == SDLK_RETURN) game_go_on(game);
    if (key == SDLK_BACKSPACE) game_backspace(game);
    if (key == SDLK_F1) game_next_language(game);
    if (key == SDLK_F2) game_next_text_speed(game);
    if (key == SDLK_F3) game_toggle_motion(game);
}

/* False once the window is closed. */
static bool take_input(Game *game) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN) press(game, event.key.keysym.sym);
        if (event.type == SDL_TEXTINPUT) game_type(game, event.text.text);
        if (event.type == SDL_MOUSEBUTTONDOWN) game_click(game, (Point){(float)event.button.x, (float)event.button.y});
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
            game_resize(game, event.window.data1, event.window.data2);
        }
    }
    int x, y;
    SDL_GetMouseState(&x, &y);
    game_point(game, (Point){(float)x, (float)y});
    return true;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: game PACK.ktp\n", stderr);
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    int anywhere = SDL_WINDOWPOS_UNDEFINED;
    SDL_Window *window = SDL_CreateWindow("Kinetype in C", anywhere, anywhere, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    SDL_Texture *atlas = renderer ? new_atlas(renderer) : NULL;
    if (!atlas) {
        fprintf(stderr, "error: %s\n", SDL_GetError());
        return 1;
    }

    static Game game;
    game_open(&game, arguments[1]);
    game_resize(&game, WIDTH, HEIGHT);
    Uint64 last_time = SDL_GetTicks64();
    while (take_input(&game)) {
        Uint64 now = SDL_GetTicks64();
        game_tick(&game, (double)(now - last_time) / 1000);
        last_time = now;
        upload_changes(game.quads, atlas);
        SDL_SetRenderDrawColor(renderer, 12, 14, 22, 255);
        SDL_RenderClear(renderer);
        draw_quads(game.quads, renderer, atlas);
        SDL_RenderPresent(renderer);
    }
    game_close(&game);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
