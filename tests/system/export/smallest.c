/* A whole Arduino Uno program that asks who wins a 32-bit heap. */
#include "game.h"

static volatile uint32_t heap;

int main(void) {
    return game_wins(heap);
}
