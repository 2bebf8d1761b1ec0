//! nimrom on the Raspberry Pi Pico: its USB port and UART0, each with its own console, and the LED
//! on GP25.

#![no_std]
#![no_main]

mod uart;
mod usb;

use core::cell::RefCell;

use cortex_m::peripheral::SCB;
#[cfg(feature = "log")]
use defmt_rtt as _;
use embassy_executor::Spawner;
use embassy_futures::join::join;
use embassy_rp::gpio::{Level, Output};
use nimrom::serial::VerdictLed;

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let board = embassy_rp::init(Default::default());
    let led = RefCell::new(VerdictLed::active_high(Output::new(board.PIN_25, Level::Low)));
    let show = |verdict| {
        let Ok(()) = led.borrow_mut().show(verdict);
    };

    #[cfg(feature = "log")]
    defmt::info!("nimrom on the Pico");
    join(uart::serve(board.UART0, board.PIN_0, board.PIN_1, show), usb::serve(board.USB, show))
        .await;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
