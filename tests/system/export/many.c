/* Prints who wins COUNT heaps of Nim, the best move, and the heap of a random one. */
#include "console.h"
#include "game.h"

static game_HEAP heaps[COUNT];

int main(void) {
    const size_t count = sizeof heaps / sizeof *heaps;
    game_HEAP take = 0;
    open_console();
    for (size_t i = 0; i < count; i++) heaps[i] = 2;
    heaps[count - 1] = 3;
    PRINT('=', game_sum_wins(heaps, count, 1));
    PRINT(' ', game_choose(heaps, count, 1, 3, 0, &take));
    PRINT(' ', take);
    PRINT(' ', game_choose(heaps, count, 1, 0, 8 * (COUNT - 1), &take));
    puts(";");
    return close_console();
}
