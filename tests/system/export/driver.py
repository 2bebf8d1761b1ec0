"""Prints what an exported module says of each heap in the arguments, as driver.c does."""

import sys

import game


def ask(function, heap):
    try:
        return int(function(heap))
    except ValueError:
        return -1


functions = [getattr(game, name) for name in ("grundy", "wins", "move") if hasattr(game, name)]
for heap in sys.argv[1:]:
    print("=" + " ".join(str(ask(function, int(heap))) for function in functions) + ";")
