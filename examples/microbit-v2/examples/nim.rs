//! Heap games on the buttons and the LEDs, with no computer.

#![no_std]
#![no_main]

#[path = "../../microbit/examples/nim/leds.rs"]
mod leds;
#[path = "../../microbit/examples/nim/run.rs"]
mod run;

use microbit::gpio::DisplayPins;
use microbit::hal::Timer;
use microbit::hal::gpio::{DriveConfig, Level, p0, p1};
use microbit::pac::{self, interrupt};

const WIRING: leds::Wiring = [
    [0, 1, 2, 3, 4],
    [5, 6, 7, 8, 9],
    [10, 11, 12, 13, 14],
    [15, 16, 17, 18, 19],
    [20, 21, 22, 23, 24],
];

/// High drive, as in the board's own runtime: otherwise a full row is dimmer than a short one.
const DRIVE: DriveConfig = DriveConfig::HighDrive0HighDrive1;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: toy::ToyConsole = toy::console();

    let Some(chip) = pac::Peripherals::take() else { cortex_m::asm::udf() };
    let (pins, more) = (p0::Parts::new(chip.P0), p1::Parts::new(chip.P1));
    let display = DisplayPins {
        col1: pins.p0_28.into_push_pull_output_drive(Level::Low, DRIVE),
        col2: pins.p0_11.into_push_pull_output_drive(Level::Low, DRIVE),
        col3: pins.p0_31.into_push_pull_output_drive(Level::Low, DRIVE),
        col4: more.p1_05.into_push_pull_output_drive(Level::Low, DRIVE),
        col5: pins.p0_30.into_push_pull_output_drive(Level::Low, DRIVE),
        row1: pins.p0_21.into_push_pull_output_drive(Level::Low, DRIVE),
        row2: pins.p0_22.into_push_pull_output_drive(Level::Low, DRIVE),
        row3: pins.p0_15.into_push_pull_output_drive(Level::Low, DRIVE),
        row4: pins.p0_24.into_push_pull_output_drive(Level::Low, DRIVE),
        row5: pins.p0_19.into_push_pull_output_drive(Level::Low, DRIVE),
    };
    let parts = run::Parts {
        port: board::Port::new(chip.CLOCK, chip.UARTE0, pins.p0_06, more.p1_08),
        leds: leds::Leds::new(Timer::new(chip.TIMER0), display, &WIRING),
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
