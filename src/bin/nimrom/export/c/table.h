// @if sample
#include "sample.h"
// @end
#if defined(__AVR__)
// @if too_large_for_avr
#error "AVR allows 32767 bytes in a table. Export with --outcomes, or with a lower --upto."
// @end
#include <avr/io.h>
#include <avr/pgmspace.h>
#if FLASHEND > 0xFFFF
/* Among the code, so as not to push other people's PROGMEM out of the first 64 KiB. */
#define NAME_FLASH __attribute__((section(".text.NAME_tables"), aligned(2)))
#define NAME_BYTE(table, at) pgm_read_byte_far(__extension__ pgm_get_far_address(table) + (at))
#else
#define NAME_FLASH PROGMEM
#define NAME_BYTE(table, at) pgm_read_byte(table + (at))
#endif
#elif defined(ESP8266)
#include <pgmspace.h>
#define NAME_FLASH PROGMEM
#define NAME_BYTE(table, at) pgm_read_byte(table + (at))
#else
#define NAME_FLASH
#define NAME_BYTE(table, at) (table[at])
#endif

/* Each file that includes this has its own tables. To have one copy, define NAME_TABLES_HERE
 * in one file, and NAME_TABLES_ELSEWHERE in the others. */
#if defined(NAME_TABLES_HERE) || defined(NAME_TABLES_ELSEWHERE)
#define NAME_values T_SHARED_VALUES
// @if opponent
#define NAME_rules T_SHARED_RULES
// @end
#ifdef __cplusplus
extern "C" {
#endif
// @if opponent
extern const uint8_t NAME_values[], NAME_rules[];
// @else
extern const uint8_t NAME_values[];
// @end
#ifdef __cplusplus
}
#endif
#define NAME_LINKAGE
#else
#define NAME_LINKAGE static
#endif

#ifndef NAME_TABLES_ELSEWHERE
/* One T_BITS-bit value for each heap, lowest bits first. */
NAME_LINKAGE const uint8_t NAME_values[] NAME_FLASH = {
    T_VALUES
};
// @if opponent

/* T_MOVE_BITS-bit numbers, lowest bits first: T_ABOUT_RULES */
NAME_LINKAGE const uint8_t NAME_rules[] NAME_FLASH = {
    T_RULES
};
// @end
#endif

// @if refuses
/* What a function gives when its answer lies past what is stored here. */
#define NAME_BEYOND (-1)

// @end
// @if bounded
static inline int NAME_is_beyond(NAME_HEAP heap) {
    uint32_t last = T_LAST;
    return heap > last;
}

// @end
static inline T_LOOKED_UP NAME_lookup(NAME_HEAP heap) {
    // @if !bounded !preperiod
    heap = (NAME_HEAP)(heap % T_PERIOD);
    // @end
    // @if preperiod
    uint32_t preperiod = T_PREPERIOD;
    if (heap >= preperiod) heap = (NAME_HEAP)(preperiod + (heap - preperiod) % T_PERIOD);
    // @end
    const T_INDEX at = (T_INDEX)heap;
    // @if packed
    return (T_LOOKED_UP)(NAME_BYTE(NAME_values, at / T_PER_BYTE) >> T_SHIFT & T_MASK);
    // @else
    return (T_LOOKED_UP)T_READ_VALUE;
    // @end
}
// @if opponent

static inline T_MOVE NAME_read_rule(T_COUNT at) {
    return (T_MOVE)T_READ_RULE;
}
// @end
// @if opponent !named

/* How many moves this heap allows. */
static inline NAME_HEAP NAME_count_moves(NAME_HEAP heap) {
    T_COUNT count = 0;
    while (count < T_MOVE_COUNT && NAME_read_rule(count) <= heap) count++;
    return (NAME_HEAP)count;
}

/* The move that has n smaller ones. */
static inline NAME_HEAP NAME_nth_move(NAME_HEAP n) {
    return (NAME_HEAP)NAME_read_rule((T_COUNT)n);
}

/* The largest take that leaves a heap of this value, or 0 if none does. */
static inline NAME_HEAP NAME_take_to(NAME_HEAP heap, NAME_HEAP value) {
    for (NAME_HEAP n = NAME_count_moves(heap); n-- > 0;) {
        const NAME_HEAP take = NAME_nth_move(n);
        if (NAME_lookup((NAME_HEAP)(heap - take)) == value) return take;
    }
    return 0;
}
// @end
