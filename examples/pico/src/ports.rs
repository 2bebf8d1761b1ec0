//! The USB port and UART0, each with its own console, and the LED on GP25. The Pico 2 uses this
//! file and its two modules too.

#[path = "uart.rs"]
mod uart;
#[path = "usb.rs"]
mod usb;

use core::cell::RefCell;

use cortex_m::peripheral::SCB;
#[cfg(feature = "log")]
use defmt_rtt as _;
use embassy_futures::join::join;
use embassy_rp::Peripherals;
use embassy_rp::gpio::{Level, Output};
use nimrom::serial::VerdictLed;
pub use usb::Identity;

pub async fn serve(board: Peripherals, identity: Identity) {
    let led = RefCell::new(VerdictLed::active_high(Output::new(board.PIN_25, Level::Low)));
    let show = |verdict| {
        let Ok(()) = led.borrow_mut().show(verdict);
    };

    #[cfg(feature = "log")]
    defmt::info!("{=str}", identity.name);
    let uart = uart::serve(board.UART0, board.PIN_0, board.PIN_1, show);
    join(uart, usb::serve(board.USB, identity, show)).await;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
