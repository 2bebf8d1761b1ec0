"""Nim on a micro:bit. A steps through your moves, and B plays the one that blinks.

Copy this and game.py to the board. For other moves, make game.py anew. This one is from:

    nimrom export python moves=nim --output game.py
"""

import game
from microbit import Image, button_a, button_b, display, sleep

# Each heap takes a row of LEDs for every five counters, and there are five rows.
START = (3, 4, 5)  # type: tuple[int, ...]
MISERE = False  # type: bool
# From 0, which is easy, to 3, which is perfect.
LEVEL = 3  # type: int


def lay_out() -> "list[tuple[int, int]]":
    """Each heap's first LED and its brightness. With no room for a dark row between them, every
    other heap is dim."""
    rows = [max(1, (heap + 4) // 5) for heap in START]
    if sum(rows) > 5:
        raise ValueError("START needs over 5 rows")
    gap = 1 if sum(rows) + len(rows) <= 6 else 0
    tops = [sum(rows[:at]) + gap * at for at in range(len(rows))]
    return [(5 * top, 9 if gap or at % 2 == 0 else 3) for at, top in enumerate(tops)]


def blink(heaps: "list[int]", index: int, take: int) -> None:
    for gone in (take, 0):
        for at, (first, brightness) in enumerate(LAYOUT):
            left = heaps[at] - gone if at == index else heaps[at]
            for led in range(first, first + START[at]):
                display.set_pixel(led % 5, led // 5, brightness if led < first + left else 0)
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


if not hasattr(game, "choose") or not hasattr(game, "move"):
    raise ValueError("export game.py with moves=, and no --outcomes")
# This raises an error too, if START is past the export's --upto.
if game.choose(list(START), MISERE) is None:
    raise ValueError("START allows no move")
LAYOUT = lay_out()  # type: list[tuple[int, int]]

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
