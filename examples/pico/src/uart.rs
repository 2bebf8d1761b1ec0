//! UART0, on GP0 (TX) and GP1 (RX).

use embassy_rp::clocks::RoscRng;
use embassy_rp::interrupt::typelevel::{Handler, UART0_IRQ};
use embassy_rp::peripherals::{PIN_0, PIN_1, UART0};
use embassy_rp::uart::{BufferedInterruptHandler, BufferedUart, Config};
use embassy_rp::{Peri, bind_interrupts, pac};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use nimrom::Outcome;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{RxQueue, asynch};

static QUEUE: RxQueue = RxQueue::new();
static ARRIVED: Signal<CriticalSectionRawMutex, ()> = Signal::new();

bind_interrupts!(struct Irqs {
    UART0_IRQ => Receive, BufferedInterruptHandler<UART0>;
});

pub async fn serve(
    uart: Peri<'static, UART0>,
    tx: Peri<'static, PIN_0>,
    rx: Peri<'static, PIN_1>,
    show: impl Fn(Option<Outcome>),
) {
    // With no receive buffer, the driver only sends, and leaves the incoming bytes to `Receive`.
    let mut sending = [0; 64];
    let mut uart = BufferedUart::new(uart, tx, rx, Irqs, &mut sending, &mut [], Config::default());
    // The pull-up keeps an unplugged line idle.
    pac::PADS_BANK0.gpio(1).modify(|pad| {
        pad.set_pde(false);
        pad.set_pue(true);
    });

    let mut engine: Engine = Engine::new();
    engine.stir(RoscRng.next_u32());
    engine.greet();
    loop {
        while QUEUE.feed(&mut engine) {
            show(engine.verdict());
            // This transmitter cannot fail.
            let _ = asynch::reply(&mut engine, &mut uart, &mut [0; 64]).await;
        }
        ARRIVED.wait().await;
    }
}

/// Empties the receive FIFO. `BufferedUart` could, but it reports an error only once its buffer
/// is empty, after the bytes that followed: by then the damaged line might have been answered.
struct Receive;

impl Handler<UART0_IRQ> for Receive {
    unsafe fn on_interrupt() {
        while !pac::UART0.uartfr().read().rxfe() {
            let entry = pac::UART0.uartdr().read();
            if entry.oe() || entry.be() || entry.pe() || entry.fe() {
                QUEUE.mark_lost();
            } else {
                QUEUE.push(entry.data());
            }
            ARRIVED.signal(());
        }
    }
}
