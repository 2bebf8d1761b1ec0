//! The least firmware: `win`, for one game of its own. It takes about 4 KiB of flash.

#![no_std]
#![no_main]

use nimrom::console::Console;
use nimrom::serial::RxQueue;
use nimrom::verbs::{Catalog, Games, OneGame, Win};
use nimrom::{Game, bake};
use nrf51_hal::pac::interrupt;

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7)];
}

/// Sums of two heaps, no `moves=`, lines of 64 bytes, and one such line in flight.
type Tiny = Console<OneGame<Mine, 2>, (Win,), 64, 65>;

static QUEUE: RxQueue<69> = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: Tiny = Console::serving(Games::new(), (Win::new(),));

    let (port, ..) = board::start();
    port.serve(CONSOLE, &QUEUE, |_| {})
}

#[interrupt]
fn UART0() {
    board::receive(&QUEUE);
}
