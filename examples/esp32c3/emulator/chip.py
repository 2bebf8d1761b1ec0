"""The peripherals' registers. Each is plain memory, but for the ports and the few named here."""

import random

from ports import Terminal, Uart, UsbSerial

UART0: int = 0x6000_0000
USB_SERIAL: int = 0x6004_3000
BLOCK: int = 0x1000

SYSTIMER_UPDATE: int = 0x6002_3004
SYSTIMER_HIGH: int = 0x6002_3040
SYSTIMER_LOW: int = 0x6002_3044
TICKS_PER_MS: int = 16_000

RANDOM: int = 0x6002_60B0

CALIBRATION: int = 0x6001_F068
CALIBRATION_RESULT: int = 0x6001_F06C
# The crystal's cycles in one of each clock that can be calibrated.
CRYSTAL_CYCLES: tuple[int, ...] = (294, 585, 1221, 1)

# Bits that always read as 1: a calibration is ready, and the PLL is calibrated.
ALWAYS_SET: dict[int, int] = {CALIBRATION: 1 << 15, 0x6000_E040: 1 << 24}
# Bits that always read as 0: a calibration has timed out, and either analog I2C bus is busy.
ALWAYS_CLEAR: dict[int, int] = {0x6001_F080: 1, 0x6000_E000: 1 << 25, 0x6000_E004: 1 << 25}

# The RTC's watchdog and both timer groups'. They start enabled, to see the firmware stop them.
WATCHDOGS: tuple[int, ...] = (0x6000_8090, 0x6001_F048, 0x6002_0048)
ENABLED: int = 1 << 31
# The clocks as the bootloaders leave them: the CPU's source and speed, the crystal's frequency, and
# which peripherals run.
AT_BOOT: dict[int, int] = {
    0x600C_0058: 0x400,
    0x600C_0008: 0xC,
    0x6000_80B8: 0x0028_0028,
    0x600C_0010: 0xF9C1_E06F,
}

# A firmware that has polled the USB port this often, and done nothing else, is waiting for input.
IDLE_POLLS: int = 8


class Chip:
    """The bus. The terminal is on one port, and nothing is on the other."""

    def __init__(self, terminal: Terminal, is_usb: bool, is_late: bool, breaks: int | None) -> None:
        self.uart: Uart = Uart(None if is_usb else terminal, breaks)
        self.usb: UsbSerial = UsbSerial(terminal if is_usb else None, is_open=not is_late)
        self.registers: dict[int, int] = AT_BOOT | dict.fromkeys(WATCHDOGS, ENABLED)
        self.ticks: int = 0
        self.polls: int = 0

    def read(self, address: int) -> int:
        value = self.registers.get(address, 0)
        if address // BLOCK * BLOCK == UART0:
            return self.uart.read(address % BLOCK)
        if address // BLOCK * BLOCK == USB_SERIAL:
            self.poll()
            return self.usb.read(address % BLOCK)
        if address == SYSTIMER_UPDATE:
            # Time passes only as the firmware looks at the clock.
            self.ticks, self.polls = self.ticks + TICKS_PER_MS, 0
            return 1 << 29
        if address in (SYSTIMER_HIGH, SYSTIMER_LOW):
            return self.ticks >> 32 if address == SYSTIMER_HIGH else self.ticks % 2**32
        if address == RANDOM:
            return random.getrandbits(32)
        if address == CALIBRATION_RESULT:
            setting = self.registers.get(CALIBRATION, 0)
            return (setting >> 16 & 0x7FFF) * CRYSTAL_CYCLES[setting >> 13 & 3] << 7
        return value & ~ALWAYS_CLEAR.get(address, 0) | ALWAYS_SET.get(address, 0)

    def write(self, address: int, value: int) -> None:
        # Clearing the UART's events is part of polling it.
        if address != UART0 + Uart.CLEAR_EVENTS:
            self.polls = 0
        if address // BLOCK * BLOCK == UART0:
            self.uart.write(address % BLOCK, value)
        elif address // BLOCK * BLOCK == USB_SERIAL:
            self.usb.write(address % BLOCK, value)
        else:
            self.registers[address] = value

    def poll(self) -> None:
        self.polls = 0 if self.uart.received or self.usb.received else self.polls + 1
        if self.polls < IDLE_POLLS:
            return
        if any(self.registers[watchdog] & ENABLED for watchdog in WATCHDOGS):
            raise SystemExit("a watchdog is still running, and would reset the chip")
        self.polls = 0
        self.usb.wait()
        self.uart.wait()
