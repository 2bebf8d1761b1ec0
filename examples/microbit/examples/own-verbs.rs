//! The game verbs for two games of its own, and a verb of its own: `light on|off`.

#![no_std]
#![no_main]

use embedded_hal::digital::OutputPin;
use nimrom::console::{Console, Error, Verb, Words};
use nimrom::serial::RxQueue;
use nimrom::verbs::{Catalog, Games, Grundy, ListGames, Move, Period, Table, Win};
use nimrom::{Game, bake};
use nrf51_hal::pac::interrupt;

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(5, 8, 17, 20, 25)];
}

struct Light(board::Led);

impl<S> Verb<S> for Light {
    const USAGE: &str = "light on|off - switches the LED";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        let Ok(()) = self.0.set_state(words.switch()?.into());
        Ok(())
    }
}

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    let (port, led) = board::start();
    let verbs = (
        Win::new(),
        Grundy::new(),
        Move::new(),
        Table::new(),
        Period::new(),
        ListGames::new(),
        Light(led),
    );
    let mut console: Console<Games<Mine>, _> = Console::serving(Games::new(), verbs);
    port.serve(&mut console, &QUEUE, |_| {})
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
