//! The console of `--example queries`.

#![no_std]
#![no_main]

use nimrom::Workspace;
use nimrom::console::{Console, Serve};
use nimrom::verbs::{ALL, All, Baked, Games};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut ENGINE: Console<Games<Baked, Workspace>, All> = Console::serving(Games::new(), ALL);

    let mut uart = rig::Uart::start();
    rig::requests(|byte| {
        if ENGINE.take(byte) {
            ENGINE.drain(|bytes| uart.send(bytes));
        }
    })
}
