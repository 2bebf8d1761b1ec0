"""Runs an ESP32-C3 image in Unicorn, with one of its ports on standard input and output.

The core is Unicorn's and the mask ROM is Espressif's, but the peripherals are our own reading of
the reference manual. Both bootloaders are skipped. It ends when its input does.
"""

import argparse
import ctypes
from pathlib import Path

from chip import Chip
from elftools.elf.elffile import ELFFile
from ports import Terminal
from unicorn.riscv_const import UC_RISCV_REG_PC, UC_RISCV_REG_SP, UC_RISCV_REG_X0
from unicorn.unicorn_const import UC_ARCH_RISCV, UC_HOOK_INTR, UC_MODE_RISCV32, UC_PROT_ALL
from unicorn.unicorn_py3.unicorn import Uc

ROM: Path = Path(__file__).resolve().parents[3] / "target/tools/esp32c3-rom.elf"
# The ROM's code and data, the flash's code and data, and the RTC's memory.
MEMORIES: dict[int, int] = {
    0x4000_0000: 0x6_0000,
    0x3FF0_0000: 0x2_0000,
    0x4200_0000: 0x10_0000,
    0x3C00_0000: 0x10_0000,
    0x5000_0000: 0x2000,
}
# The SRAM is on the instruction bus, and all but its first 16 KiB on the data bus too.
SRAM_BYTES: int = 0x6_4000
SRAM_VIEWS: dict[int, int] = {0x4037_C000: 0, 0x3FC8_0000: 0x4000}
PERIPHERALS: int = 0x6000_0000
# Where the ROM leaves the stack.
STACK: int = 0x3FCD_E710

ILLEGAL_INSTRUCTION: int = 2
SYSTEM_OPCODE: int = 0x73
CYCLE_COUNTERS: tuple[int, ...] = (0x7E2, 0x802)


class Core:
    """The RISC-V core and its memory."""

    def __init__(self, chip: Chip) -> None:
        self.cpu: Uc = Uc(UC_ARCH_RISCV, UC_MODE_RISCV32)
        self.cycles: int = 0
        self.sram: ctypes.Array[ctypes.c_char] = ctypes.create_string_buffer(SRAM_BYTES)
        for base, skip in SRAM_VIEWS.items():
            start = ctypes.addressof(self.sram) + skip
            self.cpu.mem_map_ptr(base, SRAM_BYTES - skip, UC_PROT_ALL, start)
        for base, size in MEMORIES.items():
            self.cpu.mem_map(base, size)
        self.cpu.mmio_map(
            PERIPHERALS,
            0x10_0000,
            lambda _cpu, offset, _size, _data: chip.read(PERIPHERALS + offset),
            None,
            lambda _cpu, offset, _size, value, _data: chip.write(PERIPHERALS + offset, value),
            None,
        )
        self.cpu.hook_add(UC_HOOK_INTR, lambda _cpu, cause, _data: self.trap(cause))

    def load(self, path: Path) -> int:
        """Puts an ELF file's sections in their places, and gives its entry point."""
        with path.open("rb") as file:
            elf = ELFFile(file)
            for section in elf.iter_sections("SHT_PROGBITS"):
                if section["sh_addr"] >= min(MEMORIES) and section["sh_size"] > 0:
                    self.cpu.mem_write(section["sh_addr"], section.data())
            return int(elf["e_entry"])

    def trap(self, cause: int) -> None:
        """Unicorn lacks the chip's own CSRs. Its cycle counters run, and the rest read as 0."""
        address = self.cpu.reg_read(UC_RISCV_REG_PC) - 4
        word = int.from_bytes(self.cpu.mem_read(address, 4), "little")
        if cause != ILLEGAL_INSTRUCTION or word & 0x7F != SYSTEM_OPCODE:
            raise SystemExit(f"trap {cause} at {address:#x}")
        self.cycles = (self.cycles + 4000) % 2**32
        if register := word >> 7 & 31:
            value = self.cycles if word >> 20 in CYCLE_COUNTERS else 0
            self.cpu.reg_write(UC_RISCV_REG_X0 + register, value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("elf", type=Path, help="the image")
    parser.add_argument("--usb", action="store_true", help="use the USB port, and not UART0")
    parser.add_argument("--late", action="store_true", help="open that port long after boot")
    parser.add_argument("--break-on", type=lambda text: int(text, 0), help="this byte is a break")
    options = parser.parse_args()
    if not ROM.exists():
        parser.error("the chip's ROM is missing; run tests/setup")

    core = Core(Chip(Terminal(), options.usb, options.late, options.break_on))
    core.load(ROM)
    core.cpu.reg_write(UC_RISCV_REG_SP, STACK)
    core.cpu.emu_start(core.load(options.elf), 0)


if __name__ == "__main__":
    main()
