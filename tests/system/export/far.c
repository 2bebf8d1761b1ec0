/* Prints values from three tables that fill more than 64 KiB. Nothing is included before them. */
#include "a.h"
#include "b.h"
#include "c.h"
#include "console.h"

int main(void) {
    open_console();
    for (uint32_t heap = 0; heap <= 120000; heap += 997) {
        PRINT('=', a_grundy(heap));
        PRINT(' ', b_grundy(heap));
        PRINT(' ', c_grundy(heap));
        puts(";");
    }
    return close_console();
}
