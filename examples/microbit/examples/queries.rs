//! The eight verbs that ask questions, for any subtraction game, with the verdict on the LED.

#![no_std]
#![no_main]

use nimrom::Workspace;
use nimrom::console::{Console, Serve};
use nimrom::serial::{RxQueue, VerdictLed};
use nimrom::verbs::{ALL, All, Baked, Games};
use nrf51_hal::pac::interrupt;

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: Console<Games<Baked, Workspace>, All> = Console::serving(Games::new(), ALL);

    let (port, led, _) = board::start();
    let mut led = VerdictLed::active_high(led);
    // With its address hidden, the console is reached by short offsets, which saves 160 B.
    port.serve(core::hint::black_box(CONSOLE), &QUEUE, |console| {
        let Ok(()) = led.show(console.verdict());
    })
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
