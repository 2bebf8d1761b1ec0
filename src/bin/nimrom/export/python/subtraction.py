# @if sample
from range import _count_moves, _lookup, _nth_move, _read_most, _take_to
from sample import T_LAST, T_LOSING, T_MISERE

# @end
def move(heap: int) -> int:
    """The largest take that wins this heap in T_PLAY play, or 0 if none does."""
    most = _read_most()
    return _take_to(heap, T_LOSING, most) if _lookup(heap, most) != T_LOSING else 0


# @if !outcomes
def is_legal(heap: int, take: int) -> bool:
    """Whether the rules allow this take from this heap."""
    most = _read_most()
    if take > heap:
        return False
    # @if more_moves
    if take > T_LAST:
        raise ValueError("the table has the moves up to T_LAST")
    # @end
    count = _count_moves(take, most)
    return count > 0 and _nth_move(count - 1) == take


def sum_wins(heaps: "list[int]", misere: bool = T_MISERE) -> bool:
    """Whether the player to move wins the sum of these heaps."""
    most = _read_most()
    total, above_one = _tally(heaps, most)
    # Misere play differs from normal play only once no value is above 1.
    return total != (1 if misere and above_one == 0 else 0)


def _tally(heaps: "list[int]", most: int) -> "tuple[int, int]":
    total = above_one = 0
    for heap in heaps:
        value = _lookup(heap, most)
        total ^= value
        above_one += value > 1
    return total, above_one


def choose(
    heaps: "list[int]", misere: bool = T_MISERE, level: int = 3, random: "int | None" = None
) -> "tuple[int, int] | None":
    """A heap's index and a take, or None if no move is left.

    Levels 0 to 3 play their best 0, 4, 7 and 8 times in 8, and else any legal move. `random`
    decides all that is left to chance, and is drawn here unless you give it.
    """
    most = _read_most()
    total, above_one = _tally(heaps, most)
    playable = [index for index, heap in enumerate(heaps) if _count_moves(heap, most)]
    if not playable:
        return None
    if level < 3:
        if random is None:
            from random import getrandbits

            random = getrandbits(30)  # A MicroPython without long integers has no more.
        if random % 8 >= (0, 4, 7)[max(level, 0)]:
            index = playable[random // 8 % len(playable)]
            return index, _nth_move(random // 8 // len(playable) % _count_moves(heaps[index], most))
    largest = 0
    for index, heap in enumerate(heaps):
        value = _lookup(heap, most)
        losing = 1 if misere and above_one == int(value > 1) else 0
        take = _take_to(heap, total ^ value ^ losing, most)
        if take:
            return index, take
        if heap >= heaps[largest]:
            largest = index
    # The position is lost. The least take leaves the most room to go wrong.
    return largest, _nth_move(0)


# @end
