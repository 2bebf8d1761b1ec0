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
  const setOpen = (isOpen) => {
    pico.usb.setOpen(isOpen);
    return usb();
  };
  pico.usb.plug();
  match(uart(), BANNER);
  return { pico, host: pico.usb, uart, usb, setOpen };
}

test('it has a name, and its own serial number', () => {
  const { pico, host } = boot();
  const name = pico.chip.identifier === 'rp2350' ? '0009 nimrom nimrom on the Pico 2' : '000a nimrom nimrom on the Pico';
  equal(host.name, `2e8a:${name} E6614103E7452D2F`);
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
  const replug = () => {
    host.unplug();
    equal(uart('win 8\n'), 'ok win\r\n');
    host.plug();
    usb();
  };
  for (const end of [replug, () => setOpen(true), () => setOpen(false), () => setOpen(true), replug]) {
    equal(usb('grundy 1'), '');
    end();
    match(usb('0\n'), /^err no-game /);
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
  match(usb('0\n'), /^# nimrom.*\r\nerr no-game .*\r\n$/);
});

test('a reply that is left unread reaches no later program', () => {
  for (const raisesDtr of [true, false]) {
    const { host, usb, setOpen } = boot();
    setOpen(true);
    // An odd number of packets is withdrawn, and then an even number.
    for (let round = 0; round < 2; round++) {
      host.reading = false;
      usb('win 8\n');
      setOpen(false);
      // Linux starts to read before it raises DTR.
      host.reading = true;
      equal(usb(), '');
      if (raisesDtr) match(setOpen(true), BANNER);
      equal(usb('win 0\n'), 'ok lose\r\n');
      setOpen(true);
    }
  }
});

test('a reply that is cut off is ended as no answer', () => {
  const { host, usb, setOpen } = boot();
  setOpen(true);
  host.packetsToRead = 2;
  usb(LONG);
  setOpen(false);
  host.packetsToRead = Infinity;
  match(setOpen(true), /^# cut short\r\n# nimrom.*\r\n$/);
});

test('every whole line runs, however soon the port is closed', () => {
  const { pico, host, usb } = boot();
  for (const [text, isLit] of [['win 8\n', true], ['win 1\nhelp\nwin 0\nwin 1', false], ['5\nwin 1\n', true]]) {
    for (const step of [() => host.setOpen(true), () => host.input.push(...Buffer.from(text)), () => host.setOpen(false)]) {
      step();
      pico.run(false);
    }
    equal(pico.isLit, isLit, text);
    equal(usb(), '');
  }
});

test('so does every line behind a reply that nobody reads', () => {
  const { pico, host, usb, setOpen } = boot();
  setOpen(true);
  host.reading = false;
  // The board takes in two packets before it stalls: the one that it is reading, and the next.
  usb(`${LONG}${'win 0\n'.repeat(7)}win 8\n`);
  equal(pico.isLit, false);
  setOpen(false);
  equal(pico.isLit, true);
});
