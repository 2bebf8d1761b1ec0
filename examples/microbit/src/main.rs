//! Every verb and game on the BBC micro:bit v1, with the verdict on its LED.

#![no_std]
#![no_main]

use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{RxQueue, VerdictLed};
use nrf51_hal::Rng;
use nrf51_hal::pac::interrupt;

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut ENGINE: Engine = Engine::new();

    let (port, led, rng) = board::start();
    ENGINE.stir(Rng::new(rng).random_u32());
    let mut led = VerdictLed::active_high(led);
    // With its address hidden, the engine is reached by short offsets, which saves flash.
    port.serve(core::hint::black_box(ENGINE), &QUEUE, |engine| {
        let Ok(()) = led.show(engine.verdict());
    })
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
