/* A whole Arduino Uno program that chooses a move in three heaps, in either play and at any level. */
#include <avr/io.h>

#include "game.h"

int main(void) {
    const uint8_t heaps[3] = {PINB, PINC, PIND};
    const uint32_t random = (uint32_t)TCNT1 << 16 | TCNT1;
    uint8_t chosen[2] = {0, 0};
    PORTB = (uint8_t)game_choose(heaps, 3, PINB, PINC, random, chosen);
    return chosen[0] + chosen[1];
}
