# @if sample
from sample import T_FIRST_OF_VALUE, T_LEAST, T_MOST, T_OFFSET, T_REACH

# @end
# @if dial
# The largest take. You may change it at any time, and each call reads it once.
MOST = T_MOST  # type: int


def _read_most() -> int:
    return max(MOST, 0)

# @end

def _lookup(heap: int, most: int) -> int:
    if heap < 0:
        raise ValueError("a heap is 0 or more")
    # @if from_one
    return T_OFFSET
    # @else
    return T_OFFSET // T_LEAST if T_REACH >= T_LEAST else 0
    # @end


def _nth_move(n: int) -> int:
    return n + T_LEAST


def _count_moves(heap: int, most: int) -> int:
    # @if from_one
    return T_REACH
    # @else
    return max(T_REACH - T_LEAST + 1, 0)
    # @end


def _take_to(heap: int, value: int, most: int) -> int:
    # @if !dial
    return heap - T_FIRST_OF_VALUE if value < _lookup(heap, most) else 0
    # @else
    # Heaps of one value are neighbours, and recur in each period. Take down to the first heap of
    # the nearest such group, or as much as is allowed, and then check the value.
    take = min((heap - T_FIRST_OF_VALUE) % (T_LEAST + most), most)
    return take if T_LEAST <= take <= heap and _lookup(heap - take, most) == value else 0
    # @end
