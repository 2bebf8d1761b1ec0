/* Prints what an exported opponent makes of ROUNDS positions with heaps below TOP, which come from
 * a generator that the test shares. With DIAL, that is the largest take. */
#include <stdint.h>

#include "console.h"

#ifdef DIAL
static int dial;
#define game_MOST dial
#endif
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
#ifdef DIAL
    dial = DIAL;
#endif
    for (int round = 0; round < ROUNDS; round++) {
        game_HEAP heaps[3], take = 0;
        for (int i = 0; i < 3; i++) heaps[i] = (game_HEAP)below(TOP);
        const uint8_t count = (uint8_t)below(4), level = (uint8_t)below(4);
        const int misere = (int)below(2);
        PRINT('=', game_sum_wins(heaps, count, misere));
        PRINT(' ', game_is_legal(heaps[0], heaps[1]));
        const int index = game_choose(heaps, count, misere, level, next(), &take);
        if (index != game_OVER) PRINT(' ', index);
        if (index >= 0) PRINT(' ', take);
        puts(";");
    }
    return close_console();
}
