/* Prints what an exported header says of each of HEAPS: its value, unless OUTCOMES is defined, who
 * wins, and the move, unless NO_MOVE is. */
#include "console.h"
#include "game.h"
#include "game.h"

static const game_HEAP heaps[] = {HEAPS};

int main(void) {
    open_console();
    for (size_t i = 0; i < sizeof heaps / sizeof *heaps; i++) {
#ifdef OUTCOMES
        PRINT('=', game_wins(heaps[i]));
#else
        PRINT('=', game_grundy(heaps[i]));
        PRINT(' ', game_wins(heaps[i]));
#endif
#ifndef NO_MOVE
        PRINT(' ', game_move(heaps[i]));
#endif
        puts(";");
    }
    return close_console();
}
