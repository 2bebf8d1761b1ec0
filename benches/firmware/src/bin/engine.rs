//! nimrom's engine, with every verb.

#![no_std]
#![no_main]

use nimrom::console::Serve;
use nimrom::protocol::Engine;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut ENGINE: Engine = Engine::new();

    let mut uart = rig::Uart::start();
    rig::requests(|byte| {
        if ENGINE.take(byte) {
            ENGINE.drain(|bytes| uart.send(bytes));
        }
    })
}
