/* Prints how often each function reads a dial that drops to 0 once it has been read. */
#include "console.h"

static int reads;
#define game_MOST (reads++ == 0 ? 5 : 0)
#include "game.h"

#define READS(before, call) (reads = 0, PRINT(before, (call) > 0 ? reads : -1))

int main(void) {
    const game_HEAP heaps[2] = {0, 11};
    game_HEAP take;
    open_console();
    READS('=', game_grundy(11));
    READS(' ', game_wins(11));
    READS(' ', game_move(11));
    READS(' ', game_is_legal(11, 5));
    READS(' ', game_sum_wins(heaps, 2, 0));
    READS(' ', game_choose(heaps, 2, 0, 3, 0, &take));
    READS(' ', game_choose(heaps, 2, 0, 0, 999, &take));
    puts(";");
    return close_console();
}
