//! The game verbs for two games of its own, and a verb of its own: `light on|off`.

#![no_std]
#![no_main]

use embedded_hal::digital::OutputPin;
use nimrom::console::{Console, Error, Verb, Words};
use nimrom::serial::RxQueue;
use nimrom::verbs::{Catalog, FindMove, Games, Grundy, ListGames, ListValues, Period, Win};
use nimrom::{Game, bake};
use nrf51_hal::pac::interrupt;

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(5, 8, 17, 20, 25)];
}

/// It gets its LED at start-up, so that the console can be a `static`, which takes less code.
struct Light(Option<board::Led>);

impl<S> Verb<S> for Light {
    const USAGE: &str = "light on|off - switches the LED";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        let is_on = words.switch()?;
        if let Some(led) = &mut self.0 {
            let Ok(()) = led.set_state(is_on.into());
        }
        Ok(())
    }
}

type Verbs = (Light, Win, Grundy, FindMove, ListValues, Period, ListGames);

const VERBS: Verbs = (
    Light(None),
    Win::new(),
    Grundy::new(),
    FindMove::new(),
    ListValues::new(),
    Period::new(),
    ListGames::new(),
);

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: Console<Games<Mine>, Verbs> = Console::serving(Games::new(), VERBS);

    let (port, led, _) = board::start();
    if let Some((_, (light, ..))) = CONSOLE.parts_mut() {
        light.0 = Some(led);
    }
    port.serve(CONSOLE, &QUEUE, |_| {})
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
