/* A move in this game says which heaps it leaves. */
#define NAME_NAMED 1

/* How many moves take this many from a heap. Their smaller parts count up from *least, and a part
 * of 0 is no heap. */
static inline NAME_HEAP NAME_count_parts(NAME_HEAP heap, uint8_t take, NAME_HEAP *least) {
    const NAME_HEAP total = (NAME_HEAP)(heap - take);
    const T_MOVE digit = (T_MOVE)(take > heap ? 0 : NAME_read_rule(take));
    *least = (digit & (total == 0 ? 1 : 2)) == 0;
    NAME_HEAP largest = (NAME_HEAP)(digit & 4 ? total / 2 : 0);
    // @if unequal
    if (largest > 0 && total % 2 == 0) largest--;
    // @end
    return (NAME_HEAP)(largest + 1U - *least);
}

/* 1 if a move may leave the heaps a and b of this one, and 0 if not. A heap of 0 is no heap. */
static inline int NAME_is_legal(NAME_HEAP heap, NAME_HEAP a, NAME_HEAP b) {
    if (a > heap || b > (NAME_HEAP)(heap - a) || (NAME_HEAP)(heap - a - b) >= T_DIGITS) return 0;
    const NAME_HEAP smaller = a < b ? a : b;
    NAME_HEAP least;
    const NAME_HEAP parts = NAME_count_parts(heap, (uint8_t)(heap - a - b), &least);
    return smaller >= least && (NAME_HEAP)(smaller - least) < parts;
}

/* Sets `leave` to the move that has n before it, going round if there are fewer. Gives 0 if the heap
 * has no move. */
static inline int NAME_nth_move(NAME_HEAP heap, uint32_t n, NAME_HEAP leave[2]) {
    for (;;) {
        uint32_t rest = n;
        for (uint8_t take = 0; take < T_DIGITS; take++) {
            const NAME_HEAP parts = NAME_count_parts(heap, take, &leave[0]);
            if (rest < parts) {
                leave[0] = (NAME_HEAP)(leave[0] + rest);
                leave[1] = (NAME_HEAP)(heap - take - leave[0]);
                return 1;
            }
            rest -= (uint32_t)parts;
        }
        if (rest == n) return 0;
        n %= n - rest;
    }
}

/* One number tells who wins a sum: the XOR of the heaps' values, or in misere play their element of
 * the quotient. This adds heaps to that number. */
static inline uint16_t NAME_add(uint16_t sum, const NAME_HEAP *heaps, size_t count, int misere) {
    for (size_t i = 0; i < count; i++) {
        NAME_HEAP heap = heaps[i];
        if (!misere) sum = (uint16_t)(sum ^ NAME_lookup(heap));
        // @if quotient
        if (misere) {
            // @if misere_period
            uint32_t preperiod = T_MISERE_PREPERIOD;
            if (heap >= preperiod) {
                heap = (NAME_HEAP)(preperiod + (NAME_HEAP)(heap - preperiod) % T_MISERE_PERIOD);
            }
            // @end
            const T_COUNT column = NAME_read_rule((T_COUNT)(T_COLUMNS_AT + heap));
            sum = NAME_read_rule((T_COUNT)(T_NEXT_AT + column * T_ORDER + sum));
        }
        // @end
    }
    return sum;
}

static inline int NAME_is_lost(uint16_t sum, int misere) {
    // @if quotient
    return misere ? NAME_read_rule((T_COUNT)(T_LOST_AT + sum)) != 0 : sum == 0;
    // @else
    return !misere && sum == 0;
    // @end
}

/* 1 if the player to move wins the sum of these heaps, and 0 if not. */
static inline int NAME_sum_wins(const NAME_HEAP *heaps, size_t count, int misere) {
    // @if !quotient
    if (misere) return NAME_BEYOND; /* Export with --misere. */
    // @end
    // @if bounded
    for (size_t i = 0; i < count; i++) {
        if (NAME_is_beyond(heaps[i])) return NAME_BEYOND;
    }
    // @end
    return !NAME_is_lost(NAME_add(0, heaps, count, misere), misere);
}

/* The index of the first of these heaps that has a winning move, or `count`. Sets `leave` to its
 * largest take, with the least smaller part. `rest` is the sum of all other heaps, and halving finds
 * that for each heap in n log n steps. */
static inline size_t NAME_find(const NAME_HEAP *heaps, size_t count, uint16_t rest, int misere,
                               NAME_HEAP leave[2]) {
    const size_t half = count / 2;
    if (half > 0) {
        const uint16_t with_later = NAME_add(rest, heaps + half, count - half, misere);
        const size_t index = NAME_find(heaps, half, with_later, misere, leave);
        if (index < half) return index;
        rest = NAME_add(rest, heaps, half, misere);
        return half + NAME_find(heaps + half, count - half, rest, misere, leave);
    }
    for (uint8_t take = T_DIGITS; take-- > 0;) {
        /* Past the tables both parts repeat, so no later split is of a new kind. */
        uint32_t tries = T_REACH;
        NAME_HEAP parts = NAME_count_parts(*heaps, take, &leave[0]);
        for (; parts > 0 && tries > 0; parts--, tries--, leave[0]++) {
            leave[1] = (NAME_HEAP)(*heaps - take - leave[0]);
            if (NAME_is_lost(NAME_add(rest, leave, 2, misere), misere)) return 0;
        }
    }
    return 1;
}

/* Chooses a move: sets `leave` to what it leaves, the smaller part first, and gives the index of its
 * heap. `random` decides all that is left to chance. In a lost position the best move is the least,
 * from the largest heap, which leaves the most room to go wrong. */
static inline int NAME_choose(const NAME_HEAP *heaps, size_t count, int misere, uint8_t level,
                              uint32_t random, NAME_HEAP leave[2]) {
    const int wins = NAME_sum_wins(heaps, count, misere);
    if (wins == NAME_BEYOND) return NAME_BEYOND;
    size_t playable = 0, index = 0;
    for (size_t i = 0; i < count; i++) {
        if (NAME_nth_move(heaps[i], 0, leave) && (playable++ == 0 || heaps[i] >= heaps[index])) index = i;
    }
    if (playable == 0) return NAME_OVER;

    uint32_t n = 0;
    if (!NAME_plays_its_best(level, random)) {
        size_t skip = (size_t)(random / 8 % playable);
        for (index = 0; !NAME_nth_move(heaps[index], 0, leave) || skip-- > 0;) index++;
        n = (uint32_t)(random / 8 / playable);
    } else if (wins) {
        return (int)NAME_find(heaps, count, 0, misere, leave);
    }
    NAME_nth_move(heaps[index], n, leave);
    return (int)index;
}
