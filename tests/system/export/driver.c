/* Prints what an exported header says of each of HEAPS: its value, unless OUTCOMES is defined, who
 * wins, and the move. It is C and C++, and on AVR it prints to the UART. */
#include <stdio.h>

#include "game.h"
#include "game.h"

static const game_HEAP heaps[] = {HEAPS};

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/sleep.h>

static int put(char byte, FILE *stream) {
    (void)stream;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)byte;
    return 0;
}
#endif

int main(void) {
#ifdef __AVR__
    UCSR0B = _BV(TXEN0);
    fdevopen(put, NULL);
#endif
    for (size_t i = 0; i < sizeof heaps / sizeof *heaps; i++) {
        printf("=");
#ifndef OUTCOMES
        printf("%ld ", (long)game_grundy(heaps[i]));
#endif
        printf("%d %ld;\n", game_wins(heaps[i]), (long)game_move(heaps[i]));
    }
#ifdef __AVR__
    /* This ends a simulation. */
    cli();
    sleep_mode();
#endif
    return 0;
}
