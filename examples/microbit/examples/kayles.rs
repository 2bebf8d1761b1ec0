//! One console for the three classics, a rule of its own and two subtraction games.

#![no_std]
#![no_main]

use nimrom::console::Console;
use nimrom::rule::{DAWSONS_CHESS, DAWSONS_KAYLES, KAYLES, Options};
use nimrom::serial::RxQueue;
use nimrom::verbs::{Catalog, FindMove, Games, Grundy, ListGames, ListValues, Period, Win};
use nimrom::{Game, bake, bake_rule};
use nrf51_hal::pac::interrupt;

/// Take at most half.
const fn halves(heap: u64, to: &mut Options<'_>) {
    let mut take = 1;
    while take <= heap / 2 {
        to.leave(heap - take);
        take += 1;
    }
}

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[
        &KAYLES,
        &DAWSONS_KAYLES,
        &DAWSONS_CHESS,
        &bake_rule!(halves, 1000),
        &bake!(1..=3),
        &bake!(1, 3, 7, 8),
    ];
}

type Verbs = (Win, Grundy, FindMove, ListValues, Period, ListGames);

const VERBS: Verbs = (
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

    let (port, ..) = board::start();
    port.serve(CONSOLE, &QUEUE, |_| {})
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
