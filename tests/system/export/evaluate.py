"""Runs LINES, and prints the value of each of EXPRESSIONS, or -1 if it is refused."""

import game
from case import EXPRESSIONS, LINES

names = {"game": game}
exec(LINES, names)
for expression in EXPRESSIONS:
    try:
        print("=" + str(eval(expression, names)) + ";")
    except ValueError:
        print("=-1;")
