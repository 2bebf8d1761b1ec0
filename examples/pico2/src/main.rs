//! nimrom on the Raspberry Pi Pico 2.

#![no_std]
#![no_main]

#[path = "../../pico/src/ports.rs"]
mod ports;

use embassy_executor::Spawner;

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let board = embassy_rp::init(Default::default());
    // Reading the serial number fails only where the chip's OTP has been locked.
    let serial = embassy_rp::otp::get_chipid().unwrap_or(0);
    ports::serve(board, ports::Identity { product: 0x0009, name: "nimrom on the Pico 2", serial })
        .await;
}
