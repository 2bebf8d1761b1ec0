// A Pico or a Pico 2 with a UF2 in its flash, and a computer at the other end of each port.

import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { rp2040 } from './rp2040.js';
import { rp2350 } from './rp2350.js';
import { UsbHost } from './usb-host.js';

const FLASH = 0x10000000;
const UART_RSR = 0x04;
const UART_DMACR = 0x48;
/** A UF2 block's flag for having a family, and the chip for each family. */
const HAS_FAMILY = 0x2000;
const ABSOLUTE = 0xe48bff57;
const FAMILIES = new Map([
  [0xe48bff56, rp2040],
  [0xe48bff59, rp2350],
]);
/** Where the ring oscillator's random bit is, for each family. */
const RANDOMBIT = new Map([
  [0xe48bff56, 0x1c],
  [0xe48bff59, 0x20],
]);
/** A timer further off than this, in nanoseconds, is not waited for. */
const FAR_OFF = 1e9;
/** The number that the flash or the chip was made with. */
const UNIQUE_ID = Buffer.from('E6614103E7452D2F', 'hex');

/** A UART FIFO entry with the break and framing error flags. */
export const BREAK = 0x500;

export class Pico {
  /**
   * What waits to go to UART0, and what has come from it.
   * @type {{ input: number[], output: number[] }}
   */
  uart = { input: [], output: [] };

  /** @param {string} path */
  constructor(path) {
    const file = readFileSync(path);
    // A boot ROM writes nothing for the block that works around erratum RP2350-E10.
    const image = file.subarray(file.readUInt32LE(28) === ABSOLUTE ? 512 : 0);
    const [flags, family] = [image.readUInt32LE(8), image.readUInt32LE(28)];
    if (!(flags & HAS_FAMILY && FAMILIES.has(family))) {
      throw new Error(`${path} is for no Pico: its UF2 family is 0x${family.toString(16)}`);
    }
    const load = (/** @type {Uint8Array} */ flash) => {
      for (let block = 0; block < image.length; block += 512) {
        const [address, size] = [image.readUInt32LE(block + 12), image.readUInt32LE(block + 16)];
        flash.set(image.subarray(block + 32, block + 32 + size), address - FLASH);
      }
    };
    const { chip, core } = FAMILIES.get(family)(load, UNIQUE_ID);
    [this.chip, this.core, this.usb] = [chip, core, new UsbHost(chip)];

    // Neither emulator has the ring oscillator, whose jitter gives a random bit.
    const rosc = Object.values(chip.peripherals).find(({ name }) => name === 'ROSC_BASE');
    const readRosc = rosc.readUint32.bind(rosc);
    rosc.readUint32 = (offset) => (offset === RANDOMBIT.get(family) ? randomInt(2) : readRosc(offset));

    // Both emulators lack two registers that embassy-rp reads, and never let the TX interrupt clear.
    const [uart] = chip.uart;
    const read = uart.readUint32.bind(uart);
    uart.readUint32 = (offset) => (offset === UART_RSR || offset === UART_DMACR ? 0 : read(offset));
    uart.checkInterrupts = () => chip.setInterrupt(uart.irq, !!(uart.interruptStatus & uart.interruptMask));
    uart.onByte = (byte) => this.uart.output.push(byte);
  }

  /** @returns {boolean} */
  get isLit() {
    const { outputEnable, outputValue } = this.chip.gpio[25];
    return outputEnable && outputValue;
  }

  /**
   * Runs the core until it sleeps with nothing left to do. The world moves only while it sleeps.
   * @param {boolean} waitForTimers Whether time may pass then.
   * @returns {void}
   */
  run(waitForTimers = true) {
    const { chip, core } = this;
    do {
      while (!core.waiting) chip.clock.tick(8 * core.executeInstruction());
    } while (this.#feedUart() || this.usb.step() || (waitForTimers && this.#skipToTimer()));
  }

  /** @returns {boolean} */
  #feedUart() {
    const [uart] = this.chip.uart;
    const bytes = this.uart.input.splice(0, uart.rxFIFO.size - uart.rxFIFO.itemCount);
    for (const byte of bytes) uart.feedByte(byte);
    return bytes.length > 0;
  }

  /** @returns {boolean} */
  #skipToTimer() {
    const wait = this.chip.clock.nanosToNextAlarm;
    const isDue = wait > 0 && wait < FAR_OFF;
    if (isDue) this.chip.clock.tick(wait);
    return isDue;
  }
}
