// @if dial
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

/* Each call reads the largest take once, since a dial may move at any time. */
static inline NAME_HEAP NAME_read_most(void) {
    const uint64_t setting = (uint64_t)(NAME_MOST);
    return (NAME_HEAP)setting == setting ? (NAME_HEAP)setting : (NAME_HEAP)-1;
}

// @end
/* How many moves this heap allows. */
static inline NAME_HEAP NAME_count_moves(NAME_HEAP heap, NAME_HEAP most) {
    // @if dial
    if (heap > most) heap = most;
    // @end
    // @if from_one
    return heap;
    // @else
    T_MOVE least = T_LEAST;
    return (NAME_HEAP)(heap < least ? 0 : heap - least + 1);
    // @end
}

/* The move that has n smaller ones. */
static inline NAME_HEAP NAME_nth_move(NAME_HEAP n) {
    return (NAME_HEAP)(n + T_LEAST);
}

// @if dial
/* How far into its period this heap is. The period is the least take plus the largest. */
static inline NAME_HEAP NAME_offset(NAME_HEAP heap, NAME_HEAP most) {
    T_MOVE least = T_LEAST;
    if (heap < most || (NAME_HEAP)(heap - most) < least) return heap;
    return (NAME_HEAP)(heap % (NAME_HEAP)(least + most));
}

// @end
static inline NAME_HEAP NAME_lookup(NAME_HEAP heap, NAME_HEAP most) {
    // @if from_one
    return T_OFFSET;
    // @else
    return (NAME_HEAP)(NAME_count_moves(heap, most) == 0 ? 0 : T_OFFSET / T_LEAST);
    // @end
}

/* The largest take that leaves a heap of this value, or 0 if none does. */
static inline NAME_HEAP NAME_take_to(NAME_HEAP heap, NAME_HEAP value, NAME_HEAP most) {
    // @if !dial
    return (NAME_HEAP)(value < NAME_lookup(heap, most) ? heap - T_FIRST_OF_VALUE : 0);
    // @else
    /* Aim for the first heap of that value, in this period or the one before. */
    const NAME_HEAP offset = NAME_offset(heap, most), first = (NAME_HEAP)(T_FIRST_OF_VALUE);
    const NAME_HEAP reach = heap < most ? heap : most;
    NAME_HEAP take = (NAME_HEAP)(offset - first);
    if (offset < first) take = (NAME_HEAP)(take + T_LEAST + reach);
    if (take > reach) take = reach;
    if (NAME_count_moves(take, most) == 0) return 0;
    return NAME_lookup((NAME_HEAP)(heap - take), most) == value ? take : 0;
    // @end
}
