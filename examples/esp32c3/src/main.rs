//! nimrom on the ESP32-C3's built-in USB serial port.

#![no_std]
#![no_main]

mod port;

#[cfg(feature = "log")]
use defmt_rtt as _;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::blocking;
use port::{PACKET, Port};

// The bootloader starts no image without this.
esp_bootloader_esp_idf::esp_app_desc!();

#[esp_hal::main]
fn main() -> ! {
    let board = esp_hal::init(esp_hal::Config::default());
    // The host holds its bytes back until they are read, so none is lost and no queue is needed.
    let mut port = Port::new(board.USB_DEVICE);
    let (mut input, mut packet) = ([0; PACKET], [0; PACKET]);

    #[cfg(feature = "log")]
    defmt::info!("nimrom on the ESP32-C3");
    let mut engine: Engine = Engine::new();
    engine.greet();
    // This port cannot fail.
    let _ = blocking::reply(&mut engine, &mut port, &mut packet);
    loop {
        let _ = blocking::serve(&mut engine, &mut port, &mut input, &mut packet);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    esp_hal::system::software_reset()
}
