//! Connects the toy to the buttons, the LEDs and the port. The micro:bit v2 uses this file too.

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use embedded_hal::digital::InputPin;
use microbit::hal::Rng;
use microbit::hal::gpio::{Input, Pin, PullUp};
use microbit::pac::{self, interrupt};
use nimrom::console::Serve;
use nimrom::serial::RxQueue;
use toy::ToyConsole;

use crate::leds::Leds;

pub static QUEUE: RxQueue = RxQueue::new();
static LEDS: Mutex<RefCell<Option<Leds>>> = Mutex::new(RefCell::new(None));

pub struct Parts {
    pub port: board::Port,
    pub leds: Leds,
    /// A and B, which are low while they are pressed.
    pub buttons: [Pin<Input<PullUp>>; 2],
    pub rng: pac::RNG,
}

pub fn run(console: &mut ToyConsole, Parts { mut port, leds, mut buttons, rng }: Parts) -> ! {
    let mut rng = Rng::new(rng);
    free(|held| *LEDS.borrow(held).borrow_mut() = Some(leds));
    board::start_display_interrupt();

    console.greet();
    loop {
        // The LEDs' interrupt ends this sleep every millisecond.
        port.answer_and_sleep(console, &QUEUE, |_| {});
        if with_leds(|leds| leds.has_run_for(toy::TICK_MS)) == Some(true) {
            let down = buttons.each_mut().map(|button| button.is_low() == Ok(true));
            let picture = toy::tick(console, down, || rng.random_u32());
            with_leds(|leds| leds.show(picture));
        }
    }
}

fn with_leds<T>(act: impl FnOnce(&mut Leds) -> T) -> Option<T> {
    free(|held| LEDS.borrow(held).borrow_mut().as_mut().map(act))
}

#[interrupt]
fn TIMER0() {
    with_leds(Leds::scan);
}
