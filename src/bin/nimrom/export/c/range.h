// @if !open
/* The largest take. To choose it at run time, define NAME_MOST as a variable of yours before
 * including this. Values and takes then have the type of a heap. */
#ifdef NAME_MOST
typedef NAME_HEAP NAME_value_type;
typedef NAME_HEAP NAME_take_type;
#else
#define NAME_MOST T_MOST
typedef T_FIXED_VALUE_TYPE NAME_value_type;
typedef T_FIXED_TAKE_TYPE NAME_take_type;
#endif

/* The most that may be taken from this heap. */
static inline NAME_HEAP NAME_reach(NAME_HEAP heap) {
    uint64_t most = (uint64_t)(NAME_MOST);
    return heap < most ? heap : (NAME_HEAP)most;
}

// @end
/* How many moves this heap allows. */
static inline NAME_HEAP NAME_count_moves(NAME_HEAP heap) {
    // @if from_one
    return T_REACH;
    // @else
    T_MOVE least = T_LEAST;
    return (NAME_HEAP)(T_REACH < least ? 0 : T_REACH - least + 1);
    // @end
}

/* The move that has n smaller ones. */
static inline NAME_HEAP NAME_nth_move(NAME_HEAP n) {
    return (NAME_HEAP)(n + T_LEAST);
}

// @if !open
/* How far into its period this heap is. The period is the least take and the largest. */
static inline NAME_HEAP NAME_offset(NAME_HEAP heap) {
    T_MOVE least = T_LEAST;
    const NAME_HEAP most = NAME_reach(heap);
    if ((NAME_HEAP)(heap - most) < least) return heap;
    return (NAME_HEAP)(heap % (NAME_HEAP)(least + most));
}

// @end
static inline NAME_HEAP NAME_lookup(NAME_HEAP heap) {
    // @if from_one
    return T_OFFSET;
    // @else
    return (NAME_HEAP)(NAME_count_moves(heap) == 0 ? 0 : T_OFFSET / T_LEAST);
    // @end
}

/* The largest take that leaves a heap of this value, or 0 if none does. */
static inline NAME_HEAP NAME_take_to(NAME_HEAP heap, NAME_HEAP value) {
    // @if open
    return (NAME_HEAP)(value < NAME_lookup(heap) ? heap - T_FIRST_OF_VALUE : 0);
    // @else
    /* Aim for the first heap of that value, in this period or the one before. */
    const NAME_HEAP offset = NAME_offset(heap), first = (NAME_HEAP)(T_FIRST_OF_VALUE);
    const NAME_HEAP most = NAME_reach(heap);
    NAME_HEAP take = (NAME_HEAP)(offset - first);
    if (offset < first) take = (NAME_HEAP)(take + T_LEAST + most);
    if (take > most) take = most;
    return NAME_count_moves(take) > 0 && NAME_lookup((NAME_HEAP)(heap - take)) == value ? take : 0;
    // @end
}
