# @if sample
from sample import T_FIRST_OF_VALUE, T_LEAST, T_MOST, T_OFFSET, T_REACH

# @end
# @if !open
# The largest take. You may change it at any time.
MOST = T_MOST  # type: int

# @end

def _lookup(heap: int) -> int:
    if heap < 0:
        raise ValueError("a heap is 0 or more")
    # @if from_one
    return T_OFFSET
    # @else
    return T_OFFSET // T_LEAST if T_REACH >= T_LEAST else 0
    # @end


def _nth_move(n: int) -> int:
    return n + T_LEAST


def _count_moves(heap: int) -> int:
    # @if from_one
    return T_REACH
    # @else
    return max(T_REACH - T_LEAST + 1, 0)
    # @end


def _take_to(heap: int, value: int) -> int:
    # @if open
    return heap - T_FIRST_OF_VALUE if value < _lookup(heap) else 0
    # @else
    # Aim for the first heap of that value, in this period or the one before.
    take = min((heap - T_FIRST_OF_VALUE) % (T_LEAST + MOST), MOST)
    return take if T_LEAST <= take <= heap and _lookup(heap - take) == value else 0
    # @end
