//! The game verbs for two octal games, and for a rule of its own. It fits 8 KiB of flash.

#![no_std]
#![no_main]

use nimrom::console::Console;
use nimrom::rule::{HeapGame, Options};
use nimrom::serial::RxQueue;
use nimrom::verbs::{HEAP_VERBS, HeapCatalog, HeapGames, HeapVerbs};
use nimrom::{bake_octal, bake_rule};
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

impl HeapCatalog for Mine {
    const GAMES: &[&HeapGame<'_>] =
        &[&bake_octal!("kayles"), &bake_octal!("dawsons-chess"), &bake_rule!(halves, 1000)];
}

static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: Console<HeapGames<Mine>, HeapVerbs> =
        Console::serving(HeapGames::new(), HEAP_VERBS);

    let (port, _) = board::start();
    port.serve(CONSOLE, &QUEUE, |_| {})
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
