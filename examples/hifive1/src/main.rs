//! nimrom on the HiFive1 Rev B: the USB serial port, and the green LED.

#![no_std]
#![no_main]

use core::cell::RefCell;

use critical_section::Mutex;
#[cfg(feature = "log")]
use defmt_rtt as _;
use hifive1::hal::DeviceResources;
use hifive1::hal::e310x::interrupt::{ExternalInterrupt, Priority};
use hifive1::hal::e310x::{PLIC, Uart0};
use hifive1::hal::gpio::{IOF0, NoInvert, gpio0};
use hifive1::hal::prelude::*;
use hifive1::hal::serial::{Rx, Serial};
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{RxQueue, VerdictLed, nb};

type Receiver = Rx<Uart0, gpio0::Pin16<IOF0<NoInvert>>>;

/// The bytes that the UART holds.
const FIFO: usize = 8;

static RECEIVER: Mutex<RefCell<Option<Receiver>>> = Mutex::new(RefCell::new(None));
static QUEUE: RxQueue<2048> = RxQueue::new();

#[riscv_rt::entry]
fn main() -> ! {
    let Some(board) = DeviceResources::take() else { halt() };
    let (peripherals, pins) = (board.peripherals, board.pins);
    let clocks = hifive1::configure_clocks(peripherals.PRCI, peripherals.AONCLK, 320.mhz().into());
    // The LED lights while its pin is low.
    let mut pin = pins.pin19.into_output();
    let _ = pin.set_high();
    let mut led = VerdictLed::active_low(pin);

    let pins = (pins.pin17.into_iof0(), pins.pin16.into_iof0());
    let uart = Serial::new(peripherals.UART0, pins, 115_200.bps(), clocks);
    let (mut tx, mut rx) = uart.listen().split();
    // The bootloader may have left receiving on, and what came meanwhile may have holes.
    if (0..FIFO).take_while(|_| rx.read().is_ok()).count() > 0 {
        QUEUE.mark_lost();
    }
    critical_section::with(|cs| RECEIVER.replace(cs, Some(rx)));

    // SAFETY: the handler's state is in place, and no critical section is open.
    unsafe {
        // The PLIC's registers are not cleared by a reset.
        PLIC::ctx0().enables().disable_all::<ExternalInterrupt>();
        PLIC::priorities().set_priority(ExternalInterrupt::UART0, Priority::P1);
        PLIC::ctx0().threshold().set_threshold(Priority::P0);
        PLIC::ctx0().enables().enable(ExternalInterrupt::UART0);
        PLIC::enable();
        riscv::interrupt::enable();
    }

    #[cfg(feature = "log")]
    defmt::info!("nimrom on the HiFive1");
    let mut engine: Engine = Engine::new();
    engine.greet();
    loop {
        // This chip has no generator, but no person types at the same cycle twice.
        engine.stir(riscv::register::mcycle::read() as u32);
        while QUEUE.feed(&mut engine) {
            // Neither the pin nor this transmitter can fail.
            let _ = led.show(engine.verdict());
            let _ = nb::reply(&mut engine, &mut tx);
        }
        // A pending interrupt ends the sleep even here, so none can slip in after the check.
        critical_section::with(|_| {
            if QUEUE.is_empty() {
                riscv::asm::wfi();
            }
        });
    }
}

/// This UART overruns without a sign, so every byte is taken from it at once. If one must be
/// dropped, the queue drops it, and says so.
#[riscv_rt::external_interrupt(ExternalInterrupt::UART0)]
fn uart0() {
    critical_section::with(|cs| {
        if let Some(rx) = &mut *RECEIVER.borrow_ref_mut(cs) {
            nb::enqueue(rx, &QUEUE);
        }
    });
}

fn halt() -> ! {
    loop {
        riscv::asm::wfi();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
