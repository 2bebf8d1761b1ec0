//! nimrom on the ESP32-C3: its built-in USB serial port and UART0, each with its own console.

#![no_std]
#![no_main]

mod usb;

#[cfg(feature = "log")]
use defmt_rtt as _;
use embedded_io::Write;
use esp_hal::rng::{Rng, TrngSource};
use esp_hal::uart::{Config, Uart};
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::blocking;

/// The UART's FIFO is its only buffer, so a client may have a little less than this in flight.
const FIFO: usize = 128;
type UartEngine = Engine<[u8; 1024], 192, { FIFO - 8 }>;

// The bootloader starts no image without this.
esp_bootloader_esp_idf::esp_app_desc!();

#[esp_hal::main]
fn main() -> ! {
    let board = esp_hal::init(esp_hal::Config::default());
    // The default is 115200 baud and 8N1, which the chip can always do.
    let Ok(uart) = Uart::new(board.UART0, Config::default()) else {
        esp_hal::system::software_reset()
    };
    let mut uart = uart.with_rx(board.GPIO20).with_tx(board.GPIO21);
    // The host holds its bytes back until they are read, so this port loses none.
    let mut usb = usb::Port::new(board.USB_DEVICE);

    #[cfg(feature = "log")]
    defmt::info!("nimrom on the ESP32-C3");
    let (mut on_usb, mut on_uart): (Engine, UartEngine) = (Engine::new(), Engine::new());
    // With the radio off, the generator is truly random only while the ADC feeds it noise.
    let noise = TrngSource::new(board.RNG, board.ADC1);
    on_usb.stir(Rng::new().random());
    on_uart.stir(Rng::new().random());
    drop(noise);
    on_usb.greet();
    on_uart.greet();
    let mut input = [0; FIFO];
    loop {
        let len = usb.receive(&mut input);
        answer(&mut on_usb, &input[..len], &mut usb);
        match uart.read_buffered(&mut input) {
            Ok(len) => answer(&mut on_uart, &input[..len], &mut uart),
            Err(_) => {
                // The fault may lie anywhere in the FIFO, so none of it can be trusted.
                while uart.read_buffered(&mut input).is_err() {}
                on_uart.mark_lost();
            }
        }
    }
}

/// Sends any output that `console` has, and all that `bytes` lead to.
fn answer(console: &mut impl Serve, mut bytes: &[u8], port: &mut impl Write) {
    while console.has_output() || !bytes.is_empty() {
        bytes = console.feed(bytes);
        // Neither port can fail to send.
        let _ = blocking::reply(console, port, &mut [0; usb::PACKET]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    esp_hal::system::software_reset()
}
