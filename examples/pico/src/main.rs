//! nimrom on the Raspberry Pi Pico.

#![no_std]
#![no_main]

mod ports;

use embassy_executor::Spawner;
use embassy_rp::flash::{Blocking, Flash};

const FLASH_BYTES: usize = 2 << 20;

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let mut board = embassy_rp::init(Default::default());
    // The RP2040 has no serial number, but its flash has. Reading that fails only on the second core.
    let (mut flash, mut id) =
        (Flash::<_, Blocking, FLASH_BYTES>::new_blocking(board.FLASH.reborrow()), [0; 8]);
    let _ = flash.blocking_unique_id(&mut id);
    let serial = u64::from_be_bytes(id);
    ports::serve(board, ports::Identity { product: 0x000A, name: "nimrom on the Pico", serial })
        .await;
}
