"""Nim on a micro:bit. A steps through your moves, and B plays the one that blinks.

Copy this and game.py to the board. For other moves, make game.py anew. This one is from:

    nimrom export python moves=nim --output game.py
"""

import game
from microbit import Image, button_a, button_b, display, sleep

# Up to three heaps of up to five.
START = (3, 4, 5)  # type: tuple[int, ...]
MISERE = False  # type: bool
# From 0, which is easy, to 3, which is perfect.
LEVEL = 3  # type: int


def blink(heaps: "list[int]", index: int, take: int) -> None:
    for gone in (take, 0):
        for at, heap in enumerate(heaps):
            left = heap - gone if at == index else heap
            for x in range(5):
                display.set_pixel(x, 2 * at, 9 if x < left else 0)
        sleep(200)


def your_move(heaps: "list[int]") -> "tuple[int, int] | None":
    moves = []
    for index, heap in enumerate(heaps):
        for take in range(1, heap + 1):
            if game.is_legal(heap, take):
                moves.append((index, take))
    offer = 0
    # Presses during the board's turn do not count.
    button_a.get_presses()
    button_b.get_presses()
    while moves:
        blink(heaps, *moves[offer])
        offer = (offer + button_a.get_presses()) % len(moves)
        if button_b.get_presses():
            return moves[offer]
    return None


while True:
    display.clear()
    heaps, yours = list(START), True
    while True:
        move = your_move(heaps) if yours else game.choose(heaps, MISERE, LEVEL)
        if move is None:
            break
        for _ in range(0 if yours else 3):
            blink(heaps, *move)
        heaps[move[0]] -= move[1]
        yours = not yours
    display.show(Image.HAPPY if yours == MISERE else Image.SAD)
    sleep(3000)
