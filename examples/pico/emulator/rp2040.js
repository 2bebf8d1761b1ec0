// The Pico's chip, in rp2040js. The image starts at its own vector table, and may call the boot ROM.

import { ConsoleLogger, LogLevel, Simulator } from 'rp2040js';
import { bootromB1 } from 'rp2350js/bootroms';

const VECTORS = 0x10000100;
const XIP_CTRL = 0x14000;
/** The flash's serial interface, and two of its registers. */
const SSI = 0x18000;
const [RXFLR, DR0] = [0x24, 0x60];
const READ_UNIQUE_ID = 0x4b;

/**
 * @param {(flash: Uint8Array) => void} load
 * @param {Buffer} id
 * @returns {{ chip: import('rp2040js').RP2040, core: import('rp2040js').RP2040['core'] }}
 */
export function rp2040(load, id) {
  const { rp2040: chip } = new Simulator();
  chip.logger = new ConsoleLogger(LogLevel.Error);
  chip.loadBootrom(bootromB1);
  load(chip.flash);
  chip.core.VTOR = VECTORS;
  chip.core.SP = chip.readUint32(VECTORS);
  chip.core.PC = chip.readUint32(VECTORS + 4) & ~1;

  // rp2040js lacks the flash cache's registers, and reads all ones where they would be 0.
  chip.peripherals[XIP_CTRL] = { readUint32: () => 0, writeUint32() {}, writeUint32Atomic() {} };

  // It has no flash chip behind that interface. This one answers each byte with a 0, but for
  // the command that reads its id, which follows four dummy bytes.
  const [ssi, received] = [chip.peripherals[SSI], []];
  const [read, write] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
  ssi.writeUint32 = (offset, value) => {
    if (offset !== DR0) write(offset, value);
    else if ((value & 0xff) === READ_UNIQUE_ID) received.splice(0, Infinity, 0, 0, 0, 0, ...id);
    else received.push(0);
  };
  ssi.readUint32 = (offset) => {
    if (offset === DR0) return received.shift() ?? 0;
    return offset === RXFLR ? received.length : read(offset);
  };
  return { chip, core: chip.core };
}
