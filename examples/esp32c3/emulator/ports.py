"""The two serial ports, as chapters 26 and 30 of the reference manual describe them."""

import os
import select
import sys


class Terminal:
    """Standard input and output."""

    def __init__(self) -> None:
        self.typed: bytearray = bytearray()

    def has_input(self, wait: bool) -> bool:
        """Whether any byte is there. The run ends if the firmware waits and the input has ended."""
        if not self.typed and (wait or select.select([sys.stdin], [], [], 0)[0]):
            self.typed += os.read(sys.stdin.fileno(), 4096)
        if wait and not self.typed:
            raise SystemExit(0)
        return bool(self.typed)

    def show(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


class UsbSerial:
    """A FIFO of one packet in each direction."""

    PACKET: int = 64
    DATA: int = 0x00
    STATUS: int = 0x04

    def __init__(self, terminal: Terminal | None, is_open: bool) -> None:
        self.terminal: Terminal | None = terminal
        self.is_open: bool = is_open
        self.received: bytearray = bytearray()
        self.sending: bytearray = bytearray()
        # The packet is closed, and waits for the host to fetch it.
        self.is_waiting: bool = False

    def read(self, register: int) -> int:
        if register == self.DATA:
            return self.received.pop(0) if self.received else 0
        if register == self.STATUS:
            self.fetch()
            return (not self.is_waiting) << 1 | bool(self.received) << 2
        return 0

    def write(self, register: int, value: int) -> None:
        if register == self.DATA:
            if self.is_waiting:
                raise SystemExit("a byte was written to the USB port's full FIFO")
            self.sending.append(value & 0xFF)
            self.is_waiting = len(self.sending) == self.PACKET
        elif register == self.STATUS and value & 1:
            self.is_waiting = True

    def fetch(self) -> None:
        if self.terminal and self.is_open and self.is_waiting:
            self.terminal.show(bytes(self.sending))
            self.sending, self.is_waiting = bytearray(), False

    def wait(self) -> None:
        """Opens the port if it is late, and waits for a packet."""
        self.is_open = True
        self.fetch()
        if self.terminal and self.terminal.has_input(wait=True):
            self.received += self.terminal.typed[: self.PACKET]
            del self.terminal.typed[: self.PACKET]


class Uart:
    """A byte arrives for each that is sent, so a client that ignores `rx` overflows the FIFO."""

    FIFO: int = 128
    DATA: int = 0x00
    EVENTS: int = 0x04
    CLEAR_EVENTS: int = 0x10
    DIVIDER: int = 0x14
    STATUS: int = 0x1C
    CONFIG: int = 0x20
    CLOCK: int = 0x78
    ID: int = 0x80
    FRAMING_ERROR: int = 1 << 3
    OVERFLOW: int = 1 << 4
    RESET_FIFO: int = 1 << 17
    UPDATING: int = 1 << 31
    # The clocks that it can run from: none, the bus's, the RC oscillator and the crystal.
    HERTZ: tuple[int, ...] = (0, 80_000_000, 17_500_000, 40_000_000)

    def __init__(self, terminal: Terminal | None, breaks: int | None) -> None:
        self.terminal: Terminal | None = terminal
        self.breaks: int | None = breaks
        self.received: bytearray = bytearray()
        self.registers: dict[int, int] = {self.EVENTS: 0, self.DIVIDER: 0, self.CLOCK: 0}

    def read(self, register: int) -> int:
        if register == self.DATA:
            return self.received.pop(0) if self.received else 0
        if register == self.STATUS:
            return len(self.received)
        return self.registers.get(register, 0) & ~(self.UPDATING if register == self.ID else 0)

    def write(self, register: int, value: int) -> None:
        if register == self.DATA and self.terminal:
            if abs(self.baud() / 115_200 - 1) > 0.02:
                raise SystemExit(f"UART0 sends at {self.baud():.0f} baud")
            self.terminal.show(bytes([value & 0xFF]))
            if self.terminal.has_input(wait=False) and self.terminal.typed[0] != self.breaks:
                self.arrive(self.terminal.typed.pop(0))
        elif register == self.CLEAR_EVENTS:
            self.registers[self.EVENTS] &= ~value
        else:
            self.registers[register] = value
            if register == self.CONFIG and value & self.RESET_FIFO:
                self.received.clear()

    def baud(self) -> float:
        clock, divider = self.registers[self.CLOCK], self.registers[self.DIVIDER]
        hertz = self.HERTZ[clock >> 20 & 3] / ((clock >> 12 & 0xFF) + 1)
        return hertz / max((divider & 0xFFF) + (divider >> 20 & 0xF) / 16, 1)

    def arrive(self, byte: int) -> None:
        if byte == self.breaks:
            self.registers[self.EVENTS] |= self.FRAMING_ERROR
        elif len(self.received) == self.FIFO:
            self.registers[self.EVENTS] |= self.OVERFLOW
        else:
            self.received.append(byte)

    def wait(self) -> None:
        """Waits for one byte, which a firmware that has nothing else to do takes at once."""
        if self.terminal and self.terminal.has_input(wait=True):
            self.arrive(self.terminal.typed.pop(0))
