// The Pico 2's chip, in rp2350js. The image starts by way of the real boot ROM.
//
// Each patch is for a place where rp2350js departs from the RP2350's data sheet or from Armv8-M.

import { ConsoleLogger, RP2350 } from 'rp2350js';

const ERRORS_ONLY = 3;
const [PSM, OTP_DATA] = [0x40018, 0x40130];
const FLASH = 0x10000000;
const BLX_LR = 0x47f0;
const SBCS_WIDE = 0xeb70;
const FRCE_OFF = 0x04;

/**
 * @param {(flash: Uint8Array) => void} load
 * @param {Buffer} id
 * @returns {{ chip: RP2350, core: import('rp2350js').CortexM33Core }}
 */
export function rp2350(load, id) {
  const chip = new RP2350({ coreArch: 'arm' });
  const core = chip.armCore0;
  chip.logger = new ConsoleLogger(ERRORS_ONLY);
  load(chip.flash);

  // The power-on state machine has 25 stages, not the RP2040's 17. embassy-rp forces the last one
  // off, which is core 1, and waits to read that back.
  const psm = chip.peripherals[PSM];
  const writePsm = psm.writeUint32.bind(psm);
  psm.writeUint32 = (offset, value) => {
    if (offset === FRCE_OFF) psm.frceOff = value & 0x01ffffff;
    else writePsm(offset, value);
  };

  // A word of this window holds two rows of OTP, not one. The first four rows are the chip's id.
  const otp = chip.peripherals[OTP_DATA];
  const readOtp = otp.readUint32.bind(otp);
  otp.readUint32 = (offset) => (offset < 8 ? id.readUInt32BE(4 - offset) : readOtp(offset));

  const step = core.executeInstruction.bind(core);
  core.executeInstruction = () => {
    const [at, link] = [(core.PC - FLASH) >> 1, core.regs.r[14]];
    const [first, second] = [chip.flash16[at], chip.flash16[at + 1] & 0x0fe0];
    // STLEXB, STLEXH, LDAB and LDAH are run on whole words. So each becomes its twin of the right
    // width, such as STREXB, which differs only in ways that the emulator does not model.
    if ((first & 0xfff0) === 0xe8c0 && second === 0x0fc0) chip.flash16[at + 1] ^= 0x80;
    if ((first & 0xfff0) === 0xe8d0 && second === 0x0f80) chip.flash16[at + 1] ^= 0xc0;
    const [subtracts, borrowed] = [(first & 0xfff0) === SBCS_WIDE, !core.regs.C];
    const subtrahend = core.regs.r[chip.flash16[at + 1] & 0xf] >>> 0;
    const cycles = step();
    // SBCS adds the borrow to its operand in 32 bits, so taking away all ones and a borrow seems
    // to take nothing. embassy-time compares deadlines with u64::MAX so, and would set no alarm.
    if (subtracts && borrowed && subtrahend === 0xffffffff) core.regs.C = false;
    // BLX LR sets the link before it reads its target, and so calls nothing. embassy-usb passes
    // DTR on by such a call, so no port would ever seem open, and no banner would come.
    const next = FLASH + 2 * (at + 1);
    if (first === BLX_LR && core.PC === next && core.regs.r[14] === (next | 1)) core.PC = link & ~1;
    return cycles;
  };
  return { chip, core };
}
