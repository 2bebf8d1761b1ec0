// A Pico in rp2040js, with a UF2 in its flash.
//
// rp2040js has no boot ROM, so the image starts at its own vector table: boot2 does not run.

import { readFileSync } from 'node:fs';
import { ConsoleLogger, LogLevel, Simulator } from 'rp2040js';
import { UsbHost } from './usb-host.js';

const FLASH = 0x10000000;
const VECTORS = FLASH + 0x100;
const ROM_END = 0x4000;
const UART_RSR = 0x04;
const UART_DMACR = 0x48;
/** A timer further off than this, in nanoseconds, is not waited for. */
const FAR_OFF = 1e9;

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
    const { rp2040: chip, clock } = new Simulator();
    this.chip = chip;
    this.clock = clock;
    this.usb = new UsbHost(chip);
    chip.logger = new ConsoleLogger(LogLevel.Error);

    const image = readFileSync(path);
    for (let block = 0; block < image.length; block += 512) {
      const [address, size] = [image.readUInt32LE(block + 12), image.readUInt32LE(block + 16)];
      chip.flash.set(image.subarray(block + 32, block + 32 + size), address - FLASH);
    }
    chip.core.VTOR = VECTORS;
    chip.core.SP = chip.readUint32(VECTORS);
    chip.core.PC = chip.readUint32(VECTORS + 4) & ~1;

    // rp2040js lacks two registers that embassy-rp reads, and never lets the TX interrupt clear.
    const [uart] = chip.uart;
    const read = uart.readUint32.bind(uart);
    uart.readUint32 = (offset) => (offset === UART_RSR || offset === UART_DMACR ? 0 : read(offset));
    uart.checkInterrupts = () => chip.setInterrupt(uart.irq, !!(uart.interruptStatus & uart.interruptMask));
    uart.onByte = (byte) => this.uart.output.push(byte);
  }

  /**
   * Runs the core until it sleeps with nothing left to do. The world moves only while it sleeps.
   * @returns {void}
   */
  run() {
    const { chip, clock } = this;
    do {
      while (!chip.core.waiting) {
        if (chip.core.PC < ROM_END) {
          throw new Error('the firmware called the boot ROM, which rp2040js does not have');
        }
        clock.tick(8 * chip.core.executeInstruction());
      }
    } while (this.#feedUart() || this.usb.step() || this.#skipToTimer());
  }

  /** @returns {boolean} */
  #feedUart() {
    const [uart] = this.chip.uart;
    const bytes = this.uart.input.splice(0, uart.rxFIFO.size - uart.rxFIFO.itemCount);
    bytes.forEach((byte) => uart.feedByte(byte));
    return bytes.length > 0;
  }

  /** @returns {boolean} */
  #skipToTimer() {
    const wait = this.clock.nanosToNextAlarm;
    const isDue = wait > 0 && wait < FAR_OFF;
    if (isDue) this.clock.tick(wait);
    return isDue;
  }
}
