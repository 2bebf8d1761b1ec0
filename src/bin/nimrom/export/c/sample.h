/* Stand-ins for what the exporter fills in, so that a compiler can check the templates. */
#include <stdint.h>

#define NAME_HEAP uint64_t
#define T_LOOKUP "range.h"
#define T_OPPONENT "subtraction.h"
#define T_FINGERPRINT 1
#define T_LOSING 0
#define T_VALUE_TYPE int
#define T_TAKE_TYPE int
#define T_MOVE uint8_t

#define T_VALUES 0
#define T_RULES 1
#define T_MOVE_COUNT 1U
#define T_LAST 3U
#define T_PREPERIOD 1U
#define T_PERIOD 2U
#define T_LOOKED_UP NAME_HEAP
#define T_INDEX uint8_t
#define T_COUNT uint8_t
#define T_PER_BYTE 8
#define T_SHIFT at % 8
#define T_MASK 1
#define T_READ_VALUE NAME_BYTE(NAME_values, at)
#define T_READ_RULE NAME_BYTE(NAME_rules, at)

#define T_LEAST 2U
#define T_MOST 3U
#define T_FIXED_VALUE_TYPE int
#define T_FIXED_TAKE_TYPE int
#define T_OFFSET NAME_offset(heap, most)
#define T_FIRST_OF_VALUE value * 2U
#ifdef SAMPLE_GAME
#define NAME_is_beyond(heap) 0
#define NAME_BEYOND (-1)
#endif

#define T_DIGITS 3U
#define T_REACH 3U
#define T_ORDER 2U
#define T_COLUMNS_AT 3U
#define T_LOST_AT 4U
#define T_NEXT_AT 5U
#define T_MISERE_PREPERIOD 1U
#define T_MISERE_PERIOD 2U
#ifdef SAMPLE_NAMED
#include <stddef.h>
#define NAME_BEYOND (-1)
#define NAME_OVER (-2)
int NAME_is_beyond(NAME_HEAP heap);
int NAME_plays_its_best(uint8_t level, uint32_t random);
uint16_t NAME_lookup(NAME_HEAP heap);
uint8_t NAME_read_rule(uint8_t at);
#endif
