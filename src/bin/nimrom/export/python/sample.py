"""Stand-ins for what the exporter fills in, so that linters can check the templates."""

T_LOSING: int = 0
T_MISERE: bool = False

T_VALUES: bytes = b"\x00"
T_RULES: bytes = b"\x01"
T_MOVE_COUNT: int = 1
T_LAST: int = 3
T_PREPERIOD: int = 1
T_PERIOD: int = 2
T_PER_BYTE: int = 8
T_SHIFT: int = 0
T_MASK: int = 1
T_READ_VALUE: int = 0
T_READ_RULE: int = 1

T_LEAST: int = 2
T_MOST: int = 3
T_REACH: int = 3
T_OFFSET: int = 0
T_FIRST_OF_VALUE: int = 0

T_DIGITS: int = 3
T_ORDER: int = 2
T_COLUMNS_AT: int = 3
T_LOST_AT: int = 4
T_NEXT_AT: int = 5
T_MISERE_PREPERIOD: int = 1
T_MISERE_PERIOD: int = 2
