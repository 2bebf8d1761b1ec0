"""Prints what an exported module says of each of HEAPS, as driver.c does."""

import game
from case import HEAPS


def ask(function, heap):
    try:
        return int(function(heap))
    except ValueError:
        return -1


functions = [getattr(game, name) for name in ("grundy", "wins", "move") if hasattr(game, name)]
for heap in HEAPS:
    print("=" + " ".join([str(ask(function, heap)) for function in functions]) + ";")
