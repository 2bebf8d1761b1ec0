// Boots a UF2 for the Pico or the Pico 2, with UART0 on standard input and output.
//
//     node run.js IMAGE.uf2 [--usb] [--trace-led] [--break-on BYTE]
//
// --usb puts the USB serial port there instead.
// --trace-led prints `led 0` or `led 1` on standard error when GP25 changes.
// --break-on turns each input byte of that value into a break on the UART.

import { parseArgs } from 'node:util';
import { BREAK, Pico } from './pico.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { usb: { type: 'boolean' }, 'trace-led': { type: 'boolean' }, 'break-on': { type: 'string' } },
});
if (positionals.length !== 1) {
  console.error('usage: node run.js IMAGE.uf2 [--usb] [--trace-led] [--break-on BYTE]');
  process.exit(2);
}

const pico = new Pico(positionals[0]);
const port = options.usb ? pico.usb : pico.uart;
if (options.usb) {
  pico.usb.plug();
  pico.usb.setOpen(true);
}
if (options['trace-led']) {
  pico.chip.gpio[25].addListener(() => console.error(`led ${Number(pico.isLit)}`));
}

/**
 * @param {Iterable<number>} bytes
 * @returns {void}
 */
function exchange(bytes) {
  port.input = Array.from(bytes, (byte) => (byte === Number(options['break-on']) ? BREAK : byte));
  pico.run();
  process.stdout.write(Buffer.from(port.output.splice(0)));
}

exchange([]);
process.stdin.on('data', (bytes) => {
  // In slices, so that the first replies to a long input do not wait for the last.
  for (let at = 0; at < bytes.length; at += 1024) exchange(bytes.subarray(at, at + 1024));
});
