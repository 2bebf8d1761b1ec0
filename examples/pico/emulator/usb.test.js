// What only the USB port can meet. Run it as `node usb.test.js IMAGE.uf2`.

import { equal, match } from 'node:assert/strict';
import { test } from 'node:test';
import { Pico } from './pico.js';

const BANNER = /^# nimrom[^\r]*\r\n$/;
const LONG = 'table 0 256\n';

function boot() {
  const pico = new Pico(process.argv[2]);
  const say = (port, text = '') => {
    port.input.push(...Buffer.from(text));
    pico.run();
    return Buffer.from(port.output.splice(0)).toString();
  };
  const [uart, usb] = [pico.uart, pico.usb].map((port) => (text) => say(port, text));
  const setOpen = (isOpen) => (pico.usb.setOpen(isOpen), usb());
  pico.usb.plug();
  match(uart(), BANNER);
  return { host: pico.usb, uart, usb, setOpen };
}

test('it has a name', () => {
  equal(boot().host.name, '2e8a:000a nimrom nimrom on the Pico');
});

test('the banner goes out each time a terminal opens the port', () => {
  const { usb, setOpen } = boot();
  equal(usb(), '');
  match(setOpen(true), BANNER);
  equal(setOpen(true), '');
  equal(setOpen(false), '');
  match(setOpen(true), BANNER);
});

test('a program that never raises DTR is answered', () => {
  equal(boot().usb('grundy 9\n'), 'ok 3\r\n');
});

test('a reply of any length arrives whole', () => {
  const { usb } = boot();
  for (let count = 1; count <= 100; count++) {
    equal(usb(`table 0 ${count}\n`).length, 4 + 2 * count);
  }
});

test('each port has its own line and echo', () => {
  const { uart, usb, setOpen } = boot();
  setOpen(true);
  equal(usb('echo on\ngrundy 1'), 'ok\r\ngrundy 1');
  equal(uart('grundy 9\ngrundy '), 'ok 3\r\n');
  equal(usb('0\n'), '0\r\nok 2\r\n');
  equal(uart('0\n'), 'ok 0\r\n');
});

test('half a line does not outlive a closing, or an unplugging with or without DTR', () => {
  const { host, uart, usb, setOpen } = boot();
  const replug = () => (host.unplug(), equal(uart('win 8\n'), 'ok win\r\n'), host.plug(), usb());
  for (const end of [replug, () => setOpen(true), () => setOpen(false), () => setOpen(true), replug]) {
    equal(usb('grundy 1'), '');
    end();
    match(usb('0\n'), /^err unknown-command /);
  }
});

test('a host that stops reading stalls only its own port, and loses nothing', () => {
  const { host, uart, usb, setOpen } = boot();
  setOpen(true);
  const reply = usb(LONG);
  host.reading = false;
  equal(usb(LONG.repeat(20)), '');
  equal(uart(LONG), reply);
  host.reading = true;
  equal(usb(), reply.repeat(20));
});

test('what such a host leaves behind joins no later line', () => {
  const { host, usb, setOpen } = boot();
  setOpen(true);
  host.reading = false;
  usb(LONG);
  usb('grundy 1');
  setOpen(false);
  setOpen(true);
  host.reading = true;
  match(usb('0\n'), /^ok[ 0-3]+# cut short\r\n# nimrom.*\r\nerr unknown-command .*\r\n$/);
});
