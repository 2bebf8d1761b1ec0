/* The same as opponent.c for a named game, where a move leaves two heaps. Each heap may be shifted
 * left by up to SHIFT bits. */
#include <stdint.h>

#include "console.h"
#include "game.h"

static uint32_t next(void) {
    static uint32_t state;
    return state = state * 1664525U + 1013904223U;
}

static uint32_t below(uint32_t top) {
    return (next() >> 8) % top;
}

int main(void) {
    open_console();
    for (int round = 0; round < ROUNDS; round++) {
        game_HEAP heaps[3], leave[2] = {0, 0};
        for (int i = 0; i < 3; i++) heaps[i] = (game_HEAP)below(TOP);
        heaps[2] = (game_HEAP)(heaps[2] << below(SHIFT + 1));
        const uint8_t count = (uint8_t)below(4), level = (uint8_t)below(4);
        const int misere = (int)below(2);
        PRINT('=', game_sum_wins(heaps, count, misere));
        PRINT(' ', game_is_legal(heaps[0], heaps[1], (game_HEAP)below(TOP)));
        const int index = game_choose(heaps, count, misere, level, next(), leave);
        if (index != game_OVER) PRINT(' ', index);
        if (index >= 0) PRINT(' ', leave[0]), PRINT(' ', leave[1]);
        puts(";");
    }
    return close_console();
}
