//! nimrom on the BBC micro:bit v2: the USB serial port, and the top left LED.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU8, Ordering, compiler_fence};

use cortex_m::peripheral::{NVIC, SCB};
#[cfg(feature = "log")]
use defmt_rtt as _;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{RxQueue, VerdictLed};
use nrf52833_hal::Clocks;
use nrf52833_hal::gpio::{Level, p0, p1};
use nrf52833_hal::pac::{self, interrupt, uarte0};
use nrf52833_hal::uarte::{Baudrate, Parity, Pins, Uarte};

/// More bytes than can wait in the UART.
const IN_FLIGHT: u8 = 8;

static QUEUE: RxQueue = RxQueue::new();
/// DMA puts each received byte here.
static RECEIVED: AtomicU8 = AtomicU8::new(0);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut ENGINE: Engine = Engine::new();

    let Some(board) = pac::Peripherals::take() else { SCB::sys_reset() };
    // The internal oscillator is too loose for a UART.
    Clocks::new(board.CLOCK).enable_ext_hfosc();

    let (port_0, port_1) = (p0::Parts::new(board.P0), p1::Parts::new(board.P1));
    port_0.p0_28.into_push_pull_output(Level::Low);
    let mut led = VerdictLed::active_high(port_0.p0_21.into_push_pull_output(Level::Low));

    let txd = port_0.p0_06.into_push_pull_output(Level::High).degrade();
    let rxd = port_1.p1_08.into_floating_input().degrade();
    let pins = Pins { txd, rxd, cts: None, rts: None };
    let mut uart = Uarte::new(board.UARTE0, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    // The HAL's receiver hides errors, and stops while a reply is sent. So it is driven here.
    // SAFETY: DMA writes one byte, to an atomic that lives for ever, and the handler needs no more.
    unsafe {
        registers().rxd.ptr.write(|w| w.ptr().bits(RECEIVED.as_ptr() as u32));
        registers().rxd.maxcnt.write(|w| w.maxcnt().bits(1));
        NVIC::unmask(interrupt::UARTE0_UART0);
    }
    registers().intenset.write(|w| w.endrx().set());
    registers().tasks_startrx.write(|w| w.tasks_startrx().trigger());

    #[cfg(feature = "log")]
    defmt::info!("nimrom on the micro:bit v2");
    // DMA cannot read flash, so replies go through this.
    let mut packet = [0; 64];
    ENGINE.greet();
    loop {
        while QUEUE.feed(ENGINE) {
            let Ok(()) = led.show(ENGINE.verdict());
            while let len @ 1.. = ENGINE.fill(&mut packet) {
                // It refuses only a buffer that is empty, huge or in flash.
                let _ = uart.write(&packet[..len]);
            }
        }
        // A pending interrupt ends the sleep even here, so none can slip in after the check.
        cortex_m::interrupt::free(|_| {
            if QUEUE.is_empty() {
                cortex_m::asm::wfi();
            }
        });
    }
}

#[interrupt]
fn UARTE0_UART0() {
    static mut SUSPECT: u8 = 0;

    let uart = registers();
    if uart.events_endrx.read().bits() == 0 {
        return;
    }
    uart.events_endrx.reset();
    // The byte is read after DMA has ended, and before it starts again.
    compiler_fence(Ordering::SeqCst);
    let byte = RECEIVED.load(Ordering::Acquire);
    uart.tasks_startrx.write(|w| w.tasks_startrx().trigger());

    if uart.events_error.read().bits() != 0 {
        uart.events_error.reset();
        // SAFETY: these flags are cleared by writing them back.
        uart.errorsrc.modify(|r, w| unsafe { w.bits(r.bits()) });
        // The fault may lie at this byte, or at any that waits behind it.
        *SUSPECT = IN_FLIGHT;
    }
    if *SUSPECT > 0 {
        *SUSPECT -= 1;
        QUEUE.mark_lost();
    }
    QUEUE.push(byte);
}

fn registers() -> &'static uarte0::RegisterBlock {
    // SAFETY: the address is always valid. The HAL's driver is only used to send, so it never
    // touches the receive and error registers.
    unsafe { &*pac::UARTE0::ptr() }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
