# @if sample
from sample import T_COLUMNS_AT, T_DIGITS, T_LOST_AT, T_MISERE, T_MISERE_PERIOD
from sample import T_MISERE_PREPERIOD, T_NEXT_AT, T_ORDER, T_REACH
from table import _lookup, _read_rule

# @end
def _parts(heap: int, take: int) -> "tuple[int, int]":
    # A move with this take leaves two parts, where a part of 0 is no heap. Gives the least size of
    # the smaller part, and how many sizes it may have, counting up from there.
    total = heap - take
    digit = _read_rule(take) if total >= 0 else 0
    least = 0 if digit & (2 if total else 1) else 1
    # @if unequal
    total = max(total - 1, 0)
    # @end
    return least, (total // 2 if digit & 4 else 0) + 1 - least


def is_legal(heap: int, a: int, b: int) -> bool:
    """Whether a move may leave the heaps a and b of this one. A heap of 0 is no heap."""
    if not 0 <= heap - a - b < T_DIGITS:
        return False
    least, count = _parts(heap, heap - a - b)
    return least <= min(a, b) < least + count


def _add(total: int, heap: int, misere: bool) -> int:
    # Adds a heap to `total`, the one number that tells who wins a sum of heaps. In normal play that
    # is the XOR of their Grundy values. In misere play it is the number of a class of positions
    # that play alike, and is looked up in _RULES.
    value = _lookup(heap)
    # @if quotient
    if misere:
        # @if misere_period
        if heap >= T_MISERE_PREPERIOD:
            heap = T_MISERE_PREPERIOD + (heap - T_MISERE_PREPERIOD) % T_MISERE_PERIOD
        # @end
        return _read_rule(T_NEXT_AT + _read_rule(T_COLUMNS_AT + heap) * T_ORDER + total)
    # @end
    return total ^ value


def _is_lost(total: int, misere: bool) -> bool:
    # @if quotient
    return _read_rule(T_LOST_AT + total) == 1 if misere else total == 0
    # @else
    if misere:
        raise ValueError("export with --misere for misere play")
    return total == 0
    # @end


def sum_wins(heaps: "list[int]", misere: bool = T_MISERE) -> bool:
    """Whether the player to move wins the sum of these heaps."""
    total = 0
    for heap in heaps:
        total = _add(total, heap, misere)
    return not _is_lost(total, misere)


def choose(
    heaps: "list[int]", misere: bool = T_MISERE, level: int = 3, random: "int | None" = None
) -> "tuple[int, tuple[int, int]] | None":
    """A heap's index and what the move leaves, the smaller part first, or None if no move is left.

    Levels 0 to 3 play their best 0, 4, 7 and 8 times in 8, and else any legal move. `random`
    decides all that is left to chance, and is drawn here unless you give it.
    """
    total = 0
    playable = []
    for index, heap in enumerate(heaps):
        total = _add(total, heap, misere)
        count = 0
        for take in range(T_DIGITS):
            count += _parts(heap, take)[1]
        if count:
            playable.append((heap, index, count))
    is_lost = _is_lost(total, misere)
    if not playable:
        return None
    if level < 3 and random is None:
        from random import getrandbits

        random = getrandbits(30)  # A MicroPython without long integers has no more.
    # If no move wins, take the least from the largest heap: the opponent then has most room to err.
    (heap, index, _), n = max(playable), 0
    if random is not None and level < 3 and random % 8 >= (0, 4, 7)[max(level, 0)]:
        heap, index, count = playable[random // 8 % len(playable)]
        n = random // 8 // len(playable) % count
    elif not is_lost:
        rests = {}  # type: dict[int, int]
        for heap, index, _ in playable:
            # rests[kind] is the total of all the other heaps. It is computed once for all the heaps
            # that have the same total on their own.
            kind = _add(0, heap, misere)
            if kind not in rests:
                rests[kind] = 0
                for other in heaps[:index] + heaps[index + 1 :]:
                    rests[kind] = _add(rests[kind], other, misere)
            for take in range(T_DIGITS - 1, -1, -1):
                least, count = _parts(heap, take)
                # The tables repeat for large heaps, so later splits only repeat earlier results.
                for a in range(least, least + min(count, T_REACH)):
                    b = heap - take - a
                    if _is_lost(_add(_add(rests[kind], a, misere), b, misere), misere):
                        return index, (a, b)
    for take in range(T_DIGITS):
        least, count = _parts(heap, take)
        if n < count:
            break
        n -= count
    return index, (least + n, heap - take - least - n)
