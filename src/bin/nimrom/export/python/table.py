# @if sample
from sample import T_LAST, T_MASK, T_MOVE_COUNT, T_PER_BYTE, T_PERIOD, T_PREPERIOD
from sample import T_READ_RULE, T_READ_VALUE, T_RULES, T_SHIFT, T_VALUES

# @end
# One T_BITS-bit value for each heap, lowest bits first.
_VALUES = (
    T_VALUES
)  # type: bytes
# @if opponent

# T_MOVE_BITS-bit numbers, lowest bits first: T_ABOUT_RULES
_RULES = (
    T_RULES
)  # type: bytes
# @end


def _lookup(at: int) -> int:
    # @if bounded
    if not 0 <= at <= T_LAST:
        raise ValueError("the table has the heaps 0 to T_LAST")
    # @else
    if at < 0:
        raise ValueError("a heap is 0 or more")
    # @end
    # @if !bounded !preperiod
    at %= T_PERIOD
    # @end
    # @if preperiod
    if at >= T_PREPERIOD:
        at = T_PREPERIOD + (at - T_PREPERIOD) % T_PERIOD
    # @end
    # @if packed
    return _VALUES[at // T_PER_BYTE] >> T_SHIFT & T_MASK
    # @else
    return T_READ_VALUE
    # @end
# @if opponent named


def _read_rule(at: int) -> int:
    return T_READ_RULE
# @end
# @if opponent !named


def _nth_move(at: int) -> int:
    return T_READ_RULE


def _count_moves(heap: int) -> int:
    for at in range(T_MOVE_COUNT):
        if heap < T_READ_RULE:
            return at
    return T_MOVE_COUNT


def _take_to(heap: int, value: int) -> int:
    for at in range(_count_moves(heap) - 1, -1, -1):
        take = _nth_move(at)
        if _lookup(heap - take) == value:
            return take
    return 0
# @end
