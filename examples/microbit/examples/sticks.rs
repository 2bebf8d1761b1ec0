//! A gadget that plays one game: 21 sticks, take 1 to 3, and whoever takes the last one loses.

#![no_std]
#![no_main]

use nimrom::console::Console;
use nimrom::serial::RxQueue;
use nimrom::verbs::{Catalog, CatalogOnly, PlayVerbs, Playing, Start};
use nimrom::{Game, bake};
use nrf51_hal::Rng;
use nrf51_hal::pac::interrupt;

struct Sticks;

impl Catalog for Sticks {
    const GAMES: &[&dyn Game] = &[&bake!(1..=3)];
    const STARTS: &[Start] = &[Start::new("sticks", Self::GAMES[0], &[21]).misere()];
}

/// All of play, from up to four heaps. With room for 0 moves, no request takes `moves=`.
type Gadget = Console<Playing<Sticks, CatalogOnly, (), 4, 0>, (PlayVerbs,)>;

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: Gadget = Console::serving(Playing::new(), (PlayVerbs::new(),));

    let (port, _, rng) = board::start();
    CONSOLE.stir(Rng::new(rng).random_u32());
    port.serve(CONSOLE, &QUEUE, |_| {})
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
