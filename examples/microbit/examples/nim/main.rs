//! Heap games on the buttons and the LEDs, with no computer.

#![no_std]
#![no_main]

mod leds;
mod run;

use microbit::hal::Timer;
use microbit::hal::gpio::p0;
use microbit::pac::{self, interrupt};

/// Two places in the second row have no LED, and so a number that no picture has.
const WIRING: leds::Wiring = [
    [0, 2, 4, 19, 18, 17, 16, 15, 11],
    [14, 10, 12, 1, 3, 23, 21, 31, 31],
    [22, 24, 20, 5, 6, 7, 8, 9, 13],
];

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: toy::ToyConsole = toy::console();

    let Some(chip) = pac::Peripherals::take() else { cortex_m::asm::udf() };
    let pins = p0::Parts::new(chip.GPIO);
    let mut timer = Timer::new(chip.TIMER0);
    let parts = run::Parts {
        port: board::Port::new(chip.CLOCK, chip.UART0, &mut timer, pins.p0_24, pins.p0_25),
        leds: leds::Leds::new(timer, microbit::display_pins!(pins), &WIRING),
        buttons: [
            pins.p0_17.into_pullup_input().degrade(),
            pins.p0_26.into_pullup_input().degrade(),
        ],
        rng: chip.RNG,
    };
    run::run(CONSOLE, parts)
}

#[interrupt]
fn UART0() {
    board::receive(&run::QUEUE);
}
