//! A game of Nim on the buttons and the LEDs, which needs no computer.

#![no_std]
#![no_main]

#[path = "../../microbit/examples/nim/leds.rs"]
mod leds;
#[path = "../../microbit/examples/nim/run.rs"]
mod run;

use microbit::hal::gpio::{p0, p1};
use microbit::pac::{self, interrupt};

const WIRING: leds::Wiring = [
    [0, 1, 2, 3, 4],
    [5, 6, 7, 8, 9],
    [10, 11, 12, 13, 14],
    [15, 16, 17, 18, 19],
    [20, 21, 22, 23, 24],
];

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: toy::ToyConsole = toy::console();

    let Some(chip) = pac::Peripherals::take() else { cortex_m::asm::udf() };
    let (pins, more) = (p0::Parts::new(chip.P0), p1::Parts::new(chip.P1));
    let parts = run::Parts {
        port: board::Port::new(chip.CLOCK, chip.UARTE0, pins.p0_06, more.p1_08),
        leds: leds::Leds::new(chip.TIMER1, microbit::display_pins!(pins, more), &WIRING),
        buttons: [
            pins.p0_14.into_pullup_input().degrade(),
            pins.p0_23.into_pullup_input().degrade(),
        ],
        rng: chip.RNG,
    };
    run::run(CONSOLE, parts)
}

#[interrupt]
fn UARTE0_UART0() {
    board::receive(&run::QUEUE);
}
