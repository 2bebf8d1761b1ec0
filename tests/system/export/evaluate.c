/* Prints the value of CALL. */
#include "console.h"
#include "game.h"

int main(void) {
    open_console();
    PRINT('=', (CALL));
    puts(";");
    return close_console();
}
