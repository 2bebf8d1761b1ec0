/* printf for a test program in C or C++. On AVR it goes to the UART. */
#include <stdio.h>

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

static void open_console(void) {
#ifdef __AVR__
    UCSR0B = _BV(TXEN0);
    fdevopen(put, NULL);
#endif
}

static int close_console(void) {
#ifdef __AVR__
    /* This ends a simulation. */
    cli();
    sleep_mode();
#endif
    return 0;
}

/* AVR's printf has nothing wider than a long. */
__extension__ static void print(long long number) {
    if (number < 0) putchar('-');
    if (number < 0) number = -number;
    if (number >= 10) print(number / 10);
    putchar('0' + (int)(number % 10));
}

#define PRINT(before, number) (putchar(before), print(__extension__(long long)(number)))
