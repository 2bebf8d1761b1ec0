"""The same as opponent.c."""

import game
from case import DIAL, ROUNDS, TOP

state = 0


def step():
    global state
    state = (state * 1664525 + 1013904223) % 2**32
    return state


def ask(function, *words):
    try:
        return function(*words)
    except ValueError:
        return -1


if DIAL:
    game.MOST = DIAL
for _ in range(ROUNDS):
    a, b, c, count, level, misere = [(step() >> 8) % n for n in (TOP, TOP, TOP, 4, 4, 2)]
    heaps = [a, b, c][:count]
    move = ask(game.choose, heaps, misere == 1, level, step())
    said = [ask(game.sum_wins, heaps, misere == 1), ask(game.is_legal, a, b)]
    said += [-1] if move == -1 else list(move or ())
    print("=" + " ".join(str(int(n)) for n in said) + ";")
