//! What the measured programs share. They run in QEMU only: its UART needs no pins and no waiting.

#![no_std]

use core::convert::Infallible;
use core::hint::black_box;

use nrf51_hal::pac::{UART0, uart0};

/// The default game's values, for the peers.
pub const VALUES: [u8; 15] = [0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2];

pub fn registers() -> &'static uart0::RegisterBlock {
    // SAFETY: the address is always valid, and no driver owns the UART.
    unsafe { &*UART0::ptr() }
}

pub struct Uart;

impl Uart {
    pub fn start() -> Self {
        registers().enable.write(|w| w.enable().enabled());
        // SAFETY: writing 1 starts a task.
        registers().tasks_starttx.write(|w| unsafe { w.bits(1) });
        Self
    }

    #[inline(always)]
    pub fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            // SAFETY: TXD takes any byte.
            registers().txd.write(|w| unsafe { w.bits(byte.into()) });
        }
    }
}

impl embedded_io::ErrorType for Uart {
    type Error = Infallible;
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.send(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// Instructions are counted from one call of this to the next.
#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn mark() {
    black_box(());
}

/// Feeds `win 10000` from flash as one slice, once a round.
pub fn slices(mut feed: impl FnMut(&[u8])) -> ! {
    loop {
        mark();
        feed(black_box(b"win 10000\r"));
    }
}

/// Gives `feed` the requests, a byte at a time.
pub fn requests(mut feed: impl FnMut(u8)) -> ! {
    loop {
        mark();
        black_box(b"win 10000\r").iter().for_each(|&byte| feed(byte));
    }
}

/// Looks up one heap a round, and prints its value. The first only warms up.
pub fn lookups(lookup: fn(u64) -> u8) -> ! {
    const HEAPS: [u64; 8] = [0, 1, 9, 10_000, 1 << 32, u64::MAX, u64::MAX - 1, 15_000_000_000_000];
    let mut uart = Uart::start();
    loop {
        for &heap in black_box(&HEAPS) {
            mark();
            uart.send(&[b'0'.wrapping_add(black_box(lookup)(heap)), b' ']);
        }
        uart.send(b"\n");
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
