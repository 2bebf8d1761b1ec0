/* The largest take that wins this heap in T_PLAY play, or 0 if none does. */
static inline T_TAKE_TYPE NAME_move(NAME_HEAP heap) {
    const NAME_HEAP most = NAME_read_most();
    // @if bounded
    if (NAME_is_beyond(heap)) return NAME_BEYOND;
    // @end
    return (T_TAKE_TYPE)NAME_take_to(heap, T_LOSING, most);
}

// @if !outcomes
/* 1 if the rules allow this take from this heap, and 0 if not. */
static inline int NAME_is_legal(NAME_HEAP heap, NAME_HEAP take) {
    const NAME_HEAP most = NAME_read_most();
    if (take > heap) return 0;
    // @if more_moves
    if (NAME_is_beyond(take)) return NAME_BEYOND;
    // @end
    const NAME_HEAP count = NAME_count_moves(take, most);
    return count > 0 && NAME_nth_move((NAME_HEAP)(count - 1)) == take;
}

/* 1 if the player to move wins the sum of these heaps, and 0 if not. Misere play differs from
 * normal play only once no value is above 1: then it is an XOR of 1 that loses. */
static inline int NAME_sum_wins(const NAME_HEAP *heaps, size_t count, int misere) {
    const NAME_HEAP most = NAME_read_most();
    NAME_HEAP sum = 0;
    for (size_t i = 0; i < count; i++) {
        // @if bounded
        if (NAME_is_beyond(heaps[i])) return NAME_BEYOND;
        // @end
        const NAME_HEAP value = NAME_lookup(heaps[i], most);
        sum = (NAME_HEAP)(sum ^ value);
        if (value > 1) misere = 0;
    }
    return misere ? sum != 1 : sum != 0;
}

/* The largest winning take from the first heap that has one. In a lost position, the least take
 * from the largest heap, which leaves the most room to go wrong. */
static inline int NAME_best(const NAME_HEAP *heaps, size_t count, int misere,
                            NAME_HEAP *take, NAME_HEAP most) {
    NAME_HEAP sum = 0;
    size_t above_one = 0, largest = 0;
    for (size_t i = 0; i < count; i++) {
        const NAME_HEAP value = NAME_lookup(heaps[i], most);
        sum = (NAME_HEAP)(sum ^ value);
        if (value > 1) above_one++;
        if (heaps[i] >= heaps[largest]) largest = i;
    }
    for (size_t i = 0; i < count; i++) {
        const NAME_HEAP value = NAME_lookup(heaps[i], most);
        const NAME_HEAP losing = misere && above_one == (size_t)(value > 1);
        *take = NAME_take_to(heaps[i], (NAME_HEAP)(sum ^ value ^ losing), most);
        if (*take > 0) return (int)i;
    }
    *take = NAME_nth_move(0);
    return (int)largest;
}

/* Chooses a move: sets *take, and gives the index of its heap. `random` decides all that is left
 * to chance. */
static inline int NAME_choose(const NAME_HEAP *heaps, size_t count, int misere, uint8_t level,
                              uint32_t random, NAME_HEAP *take) {
    const NAME_HEAP most = NAME_read_most();
    size_t playable = 0;
    for (size_t i = 0; i < count; i++) {
        // @if bounded
        if (NAME_is_beyond(heaps[i])) return NAME_BEYOND;
        // @end
        if (NAME_count_moves(heaps[i], most) > 0) playable++;
    }
    if (playable == 0) return NAME_OVER;

    if (NAME_plays_its_best(level, random)) return NAME_best(heaps, count, misere, take, most);

    size_t skip = (size_t)(random / 8 % playable);
    for (size_t i = 0; i < count; i++) {
        const NAME_HEAP moves = NAME_count_moves(heaps[i], most);
        if (moves > 0 && skip-- == 0) {
            *take = NAME_nth_move((NAME_HEAP)(random / 8 / playable % moves));
            return (int)i;
        }
    }
    return NAME_OVER;
}

// @end
