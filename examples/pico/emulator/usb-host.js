// A computer at the other end of the USB cable, with a CDC-ACM driver.
//
// rp2040js's own USBCDC cannot stand in. It completes each transfer as soon as the firmware arms
// it, where the chip waits for the host, and it sends DTR to the device rather than the interface.

const CONTROL_PACKET = 64;
/** The size of the bulk endpoints, which is safe from erratum RP2040-E15. */
const PACKET = 32;
/** Bits of a buffer's control word. */
const [LENGTH, AVAILABLE, DATA1, FULL] = [0x3ff, 0x400, 0x2000, 0x8000];
const [TO_HOST, CLASS_INTERFACE] = [0x80, 0x21];
const [SET_ADDRESS, GET_DESCRIPTOR, SET_CONFIGURATION, SET_CONTROL_LINE_STATE] = [5, 6, 9, 0x22];
const [DEVICE, CONFIGURATION, STRING, ENDPOINT] = [1, 2, 3, 5];
const BULK = 2;

/** @typedef {Generator<boolean, number[] | void>} Task Yields whether it got any further. */

export class UsbHost {
  /** @type {number[]} What waits to go to the port. */
  input = [];
  /** @type {number[]} What has come from it. */
  output = [];
  /** Whether the host takes the packets that the device has for it. */
  reading = true;
  /** How many more of them it takes. */
  packetsToRead = Infinity;
  /** The device's numbers and names, once it is plugged in. */
  name = '';

  #chip;
  /** @type {Task[]} */
  #tasks = [];
  /** @type {{ to: number, from: number } | null} */
  #endpoints = null;
  /** @type {number[]} Full packets, which a host keeps until a shorter one follows. */
  #held = [];
  /** Which of DATA0 and DATA1 the next of them must be. */
  #toggle = 0;

  /** @param {import('rp2040js').RP2040 | import('rp2350js').RP2350} chip */
  constructor(chip) {
    this.#chip = chip;
    chip.usbCtrl.DPRAMUpdated = () => {};
  }

  /** @returns {void} */
  plug() {
    this.#tasks.push(this.#enumerate());
  }

  /**
   * The chip does not watch VBUS, so it notices only the reset that comes with the next plugging.
   * @returns {void}
   */
  unplug() {
    [this.#endpoints, this.#held, this.input] = [null, [], []];
  }

  /**
   * Opens or closes the port, as a terminal does. What was not sent or read is dropped.
   * @param {boolean} isOpen
   * @returns {void}
   */
  setOpen(isOpen) {
    [this.#held, this.input] = [[], []];
    this.#tasks.push(this.#control(CLASS_INTERFACE, SET_CONTROL_LINE_STATE, isOpen ? 3 : 0));
  }

  /** @returns {boolean} Whether anything happened. */
  step() {
    if (this.#tasks.length > 0) {
      const { done, value } = this.#tasks[0].next();
      if (done) this.#tasks.shift();
      return done || value;
    }
    if (!this.#endpoints) return false;
    const toggle = this.#chip.usbDPRAMView.getUint32(0x80 + 8 * this.#endpoints.from, true) & DATA1;
    const packet = this.reading && this.packetsToRead > 0 && this.#take(this.#endpoints.from);
    if (packet) {
      // A host takes a packet with the wrong one for a repeat, and drops it.
      if (toggle !== this.#toggle) return true;
      this.#toggle ^= DATA1;
      this.packetsToRead--;
      this.#held.push(...packet);
      if (packet.length < PACKET) this.output.push(...this.#held.splice(0));
      return true;
    }
    const sent = this.input.length > 0 && this.#give(this.#endpoints.to, this.input.slice(0, PACKET));
    if (sent) this.input.splice(0, PACKET);
    return sent;
  }

  /** @returns {Task} */
  *#enumerate() {
    let isReset = false;
    this.#chip.usbCtrl.onResetReceived = () => (isReset = true);
    this.#chip.usbCtrl.resetDevice();
    yield* until(() => isReset);
    yield* this.#control(0, SET_ADDRESS, 1);

    const describe = (/** @type {number} */ type, index = 0) =>
      this.#control(TO_HOST, GET_DESCRIPTOR, (type << 8) | index, 255);
    const device = Buffer.from(yield* describe(DEVICE));
    const names = [[8, 10].map((at) => device.readUInt16LE(at).toString(16).padStart(4, '0')).join(':')];
    for (const index of device.subarray(14, 17)) {
      names.push(Buffer.from(yield* describe(STRING, index)).toString('utf16le', 2));
    }
    this.name = names.join(' ');

    const endpoints = { to: 0, from: 0 };
    for (let rest = yield* describe(CONFIGURATION); rest.length > 0; rest = rest.slice(rest[0])) {
      const [, type, address, kind, size] = rest;
      if (type !== ENDPOINT || kind !== BULK) continue;
      if (size !== PACKET) throw new Error(`a bulk endpoint has packets of ${size} bytes`);
      endpoints[address & TO_HOST ? 'from' : 'to'] = address & 15;
    }
    yield* this.#control(0, SET_CONFIGURATION, 1);
    [this.#endpoints, this.#toggle] = [endpoints, 0];
  }

  /**
   * One control transfer, which reads up to `length` bytes or sends none.
   * @param {number} type
   * @param {number} request
   * @param {number} value
   * @returns {Task}
   */
  *#control(type, request, value, length = 0) {
    this.#chip.usbCtrl.sendSetupPacket([type, request, value & 255, value >> 8, 0, 0, length, 0]);
    yield true;
    const data = [];
    for (let packet; !packet || packet.length === CONTROL_PACKET; data.push(...packet)) {
      packet = yield* until(() => this.#take(0));
    }
    if (length > 0) yield* until(() => this.#give(0, []));
    return data;
  }

  /**
   * @param {number} endpoint
   * @returns {number[] | false} The packet that the device has armed, if any.
   */
  #take(endpoint) {
    const { usbCtrl, usbDPRAM, usbDPRAMView } = this.#chip;
    const word = usbDPRAMView.getUint32(0x80 + 8 * endpoint, true);
    if (!(word & AVAILABLE)) return false;
    usbDPRAMView.setUint32(0x80 + 8 * endpoint, word & ~(AVAILABLE | FULL), true);
    usbCtrl.indicateBufferReady(endpoint, false);
    const start = usbCtrl.getEndpointBufferOffset(endpoint, false);
    return [...usbDPRAM.subarray(start, start + (word & LENGTH))];
  }

  /**
   * @param {number} endpoint
   * @param {number[]} packet
   * @returns {boolean} Whether the device had armed a buffer for it.
   */
  #give(endpoint, packet) {
    const { usbCtrl, usbDPRAMView } = this.#chip;
    const word = usbDPRAMView.getUint32(0x84 + 8 * endpoint, true);
    if (!(word & AVAILABLE)) return false;
    usbDPRAMView.setUint32(0x84 + 8 * endpoint, word & ~AVAILABLE, true);
    usbCtrl.finishRead(endpoint, Uint8Array.from(packet));
    return true;
  }
}

/**
 * Waits for `attempt` to give something, and lets the core see what that did.
 * @template T
 * @param {() => T | false} attempt
 * @returns {Generator<boolean, T>}
 */
function* until(attempt) {
  let result = attempt();
  for (; !result; result = attempt()) yield false;
  yield true;
  return result;
}
