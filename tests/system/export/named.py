"""The same as named.c."""

import game
from case import ROUNDS, SHIFT, TOP

state = 0


def step():
    global state
    state = (state * 1664525 + 1013904223) % 2**32
    return state


for _ in range(ROUNDS):
    tops = (TOP, TOP, TOP, SHIFT + 1, 4, 4, 2, TOP)
    a, b, c, shift, count, level, misere, part = [(step() >> 8) % n for n in tops]
    heaps, random = [a, b, c << shift][:count], step()
    try:
        move = game.choose(heaps, misere == 1, level, random)
        said = [game.sum_wins(heaps, misere == 1), game.is_legal(a, b, part)]
        said += [move[0]] + list(move[1]) if move else []
    except ValueError:
        said = [-1, game.is_legal(a, b, part), -1]
    print("=" + " ".join(str(int(n)) for n in said) + ";")
