//! The built-in USB serial port, which never waits for ever on a closed one.
//!
//! The chip cannot see a program close the port, and the HAL's own `write` would wait until the next
//! one opened it. So a time-out counts as a closed port, as the reference manual (30.4) advises.

use core::convert::Infallible;

use embedded_io::{ErrorType, Write};
use esp_hal::Blocking;
use esp_hal::peripherals::USB_DEVICE;
use esp_hal::time::{Duration, Instant};
use esp_hal::usb::usb_serial_jtag::UsbSerialJtag;

pub const PACKET: usize = 64;
/// An open port fetches a packet within a millisecond, unless its program has long stopped reading.
const PATIENCE: Duration = Duration::from_millis(500);
/// Linux echoes what a port sends, until its program turns that off.
const ECHO_TIME: Duration = Duration::from_millis(100);

pub struct Port {
    usb: UsbSerialJtag<'static, Blocking>,
    /// The last packet was not fetched in time. The chip cannot take it back.
    is_stuck: bool,
    /// The rest of this reply is dropped.
    is_dropping: bool,
    /// What ends the last packet's line, if that packet did not.
    ending: &'static [u8],
    /// The last packet was full, so the host holds it back until a shorter one follows.
    was_full: bool,
}

impl Port {
    /// Lets the boot ROM's log out first, and ignores any echo of it.
    pub fn new(device: USB_DEVICE<'static>) -> Self {
        let usb = UsbSerialJtag::new(device);
        let mut port =
            Self { usb, is_stuck: false, is_dropping: false, ending: b"", was_full: false };
        // This only asks for the flush. `has_room` waits for it.
        let _ = port.usb.flush_tx_nb();
        if !port.has_room() {
            port.ending = b"\r\n";
        }
        let start = Instant::now();
        while start.elapsed() < ECHO_TIME {
            let _ = port.usb.read_byte();
        }
        port
    }

    /// Takes the bytes that have come, and tells how many they are.
    pub fn receive(&mut self, buffer: &mut [u8]) -> usize {
        buffer
            .iter_mut()
            .map_while(|slot| self.usb.read_byte().map(|byte| *slot = byte).ok())
            .count()
    }

    /// Waits for the host to fetch the last packet, unless it has failed to once already.
    fn has_room(&mut self) -> bool {
        let is_free = || USB_DEVICE::regs().ep1_conf().read().serial_in_ep_data_free().bit();
        let start = Instant::now();
        while !is_free() && !self.is_stuck && start.elapsed() < PATIENCE {}
        self.is_stuck = !is_free();
        !self.is_stuck
    }

    fn send(&mut self, packet: &[u8]) {
        self.is_dropping = self.is_dropping || !self.has_room();
        if self.is_dropping {
            return;
        }
        // There is room for a whole packet, and a full one goes by itself.
        packet.iter().for_each(|&byte| _ = self.usb.write_byte_nb(byte));
        self.was_full = packet.len() == PACKET;
        if !self.was_full {
            let _ = self.usb.flush_tx_nb();
        }
    }
}

impl ErrorType for Port {
    type Error = Infallible;
}

/// A reply that nobody reads is no error, so the lines behind it still run.
impl Write for Port {
    fn write(&mut self, packet: &[u8]) -> Result<usize, Infallible> {
        if self.is_stuck && !self.ending.is_empty() {
            // The host may yet get the start of an old reply, or of the boot ROM's log.
            self.send(self.ending);
        }
        self.send(packet);
        if !self.is_dropping {
            self.ending = if packet.ends_with(b"\n") { b"" } else { b"# cut short\r\n" };
        }
        Ok(packet.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        if self.was_full {
            self.send(&[]);
        }
        self.is_dropping = false;
        Ok(())
    }
}
