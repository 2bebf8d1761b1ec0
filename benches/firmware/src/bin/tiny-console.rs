//! The console of `examples/microbit/examples/tiny.rs`, fed in slices.

#![no_std]
#![no_main]

use nimrom::console::{Console, Serve};
use nimrom::verbs::{Catalog, Games, OneGame, Win};
use nimrom::{Game, bake};

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7)];
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CONSOLE: Console<OneGame<Mine, 2>, (Win,), 64, 65> =
        Console::serving(Games::new(), (Win::new(),));

    let mut uart = rig::Uart::start();
    rig::slices(|mut bytes| {
        while !bytes.is_empty() {
            bytes = CONSOLE.feed(bytes);
            CONSOLE.drain(|bytes| uart.send(bytes));
        }
    })
}
