//! Every verb and game on the BBC micro:bit v2, with the verdict on its top left LED.

#![no_std]
#![no_main]

use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{RxQueue, VerdictLed};
use nrf52833_hal::Rng;
use nrf52833_hal::gpio::{Level, p0, p1};
use nrf52833_hal::pac::{self, interrupt};

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut ENGINE: Engine = Engine::new();

    let Some(chip) = pac::Peripherals::take() else { cortex_m::asm::udf() };
    let (pins, more) = (p0::Parts::new(chip.P0), p1::Parts::new(chip.P1));
    pins.p0_28.into_push_pull_output(Level::Low);
    let mut led = VerdictLed::active_high(pins.p0_21.into_push_pull_output(Level::Low));
    let mut port = board::Port::new(chip.CLOCK, chip.UARTE0, pins.p0_06, more.p1_08);

    ENGINE.stir(Rng::new(chip.RNG).random_u32());
    ENGINE.greet();
    loop {
        port.answer_and_sleep(ENGINE, &QUEUE, |engine| {
            let Ok(()) = led.show(engine.verdict());
        });
    }
}

#[interrupt]
fn UARTE0_UART0() {
    board::receive(&QUEUE);
}
