//! The BBC micro:bit v2's USB serial port, for any console.

#![no_std]

use core::sync::atomic::{AtomicU8, Ordering, compiler_fence};

use cortex_m::peripheral::{NVIC, SCB};
#[cfg(feature = "log")]
use defmt_rtt as _;
use nimrom::console::Serve;
use nimrom::serial::RxQueue;
use nrf52833_hal::Clocks;
use nrf52833_hal::gpio::{Disconnected, Level, p0, p1};
use nrf52833_hal::pac::{self, Interrupt, uarte0};
use nrf52833_hal::uarte::{Baudrate, Parity, Pins, Uarte};

/// Rounds of `delay`, which take three cycles each. At 64 MHz that is about 10 µs: ample for DMA to
/// fetch a byte that waits, and an eighth of a new one's time.
const FETCH_ROUNDS: u32 = 213;

/// DMA puts each received byte here.
static RECEIVED: AtomicU8 = AtomicU8::new(0);

/// The sending half of the serial port. [`receive`] is the other.
pub struct Port(Uarte<pac::UARTE0>);

impl Port {
    /// Starts the clock and the port.
    pub fn new(
        clock: pac::CLOCK,
        uart: pac::UARTE0,
        txd: p0::P0_06<Disconnected>,
        rxd: p1::P1_08<Disconnected>,
    ) -> Self {
        follow_debug_port_setting();
        // The internal oscillator is too loose for a UART.
        Clocks::new(clock).enable_ext_hfosc();

        let txd = txd.into_push_pull_output(Level::High).degrade();
        let rxd = rxd.into_floating_input().degrade();
        // The line floats until the USB chip has started, and the HAL takes only a floating pin.
        // SAFETY: the address is always valid, and this pin is ours.
        unsafe { &*pac::P1::ptr() }.pin_cnf[8].modify(|_, w| w.pull().pullup());
        let pins = Pins { txd, rxd, cts: None, rts: None };
        let uart = Uarte::new(uart, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
        // The HAL's receiver hides errors, and stops while a reply is sent. So it is driven here.
        // SAFETY: DMA writes one byte, to an atomic that lives for ever.
        unsafe {
            registers().rxd.ptr.write(|w| w.ptr().bits(RECEIVED.as_ptr() as u32));
            registers().rxd.maxcnt.write(|w| w.maxcnt().bits(1));
        }
        registers().intenset.write(|w| w.endrx().set().error().set());
        registers().tasks_startrx.write(|w| w.tasks_startrx().trigger());

        #[cfg(feature = "log")]
        defmt::info!("nimrom on the micro:bit v2");
        Self(uart)
    }

    /// Answers all that has come, then sleeps until any interrupt. `answered` sees the console
    /// before each output is sent.
    pub fn answer_and_sleep<C: Serve, const N: usize>(
        &mut self,
        console: &mut C,
        queue: &RxQueue<N>,
        mut answered: impl FnMut(&C),
    ) {
        // DMA cannot read flash, so replies go through this.
        let mut packet = [0; 64];
        while queue.feed(console) {
            answered(console);
            while let len @ 1.. = console.fill(&mut packet) {
                // It refuses only a buffer that is empty, huge or in flash.
                let _ = self.0.write(&packet[..len]);
            }
        }
        // SAFETY: no critical section relies on this mask; `receive` sets it on a full queue.
        unsafe { NVIC::unmask(Interrupt::UARTE0_UART0) };
        // A pending interrupt ends the sleep even here, so none can slip in after the check.
        cortex_m::interrupt::free(|_| {
            if queue.is_empty() {
                cortex_m::asm::wfi();
            }
        });
    }
}

/// From build code B on, an nRF52833 locks its debug port at each reset, unless both `UICR.APPROTECT`
/// and `APPROTECT.DISABLE` hold 0x5A. The first is a setting in flash, which is left to the board's
/// owner. This copies it to the second, so it opens nothing while that setting is erased.
fn follow_debug_port_setting() {
    const APPROTECT_DISABLE: *mut u32 = 0x4000_0558 as *mut u32;
    // SAFETY: FICR and UICR are always there to read. The PAC lacks the register that is written,
    // which these builds of the chip have at this address.
    unsafe {
        let [_, build_code, ..] = (*pac::FICR::ptr()).info.variant.read().bits().to_le_bytes();
        if build_code >= b'B' {
            APPROTECT_DISABLE.write_volatile((*pac::UICR::ptr()).approtect.read().bits());
        }
    }
}

/// Lets `TIMER0` interrupt, to scan the LEDs.
pub fn start_display_interrupt() {
    // SAFETY: no critical section relies on this mask.
    unsafe { NVIC::unmask(Interrupt::TIMER0) };
}

/// The body of the `UARTE0_UART0` interrupt.
pub fn receive<const N: usize>(queue: &RxQueue<N>) {
    let uart = registers();
    let byte = read(uart);
    // Checking after the read covers a byte damaged while it waited.
    let has_room = if uart.events_error.read().bits() != 0 {
        uart.events_error.reset();
        // SAFETY: these flags are cleared by writing them back.
        uart.errorsrc.modify(|r, w| unsafe { w.bits(r.bits()) });
        // The fault may lie at any byte that waits in the UART, but at none that comes later.
        cortex_m::asm::delay(FETCH_ROUNDS);
        while read(uart).is_some() {
            cortex_m::asm::delay(FETCH_ROUNDS);
        }
        queue.mark_lost()
    } else {
        byte.is_none_or(|byte| queue.push(byte))
    };
    if !has_room {
        // Bytes wait in the UART until the console has caught up. If it overruns, it says so.
        NVIC::mask(Interrupt::UARTE0_UART0);
    }
}

/// The byte that DMA has fetched, if any. It then goes on to the next.
fn read(uart: &uarte0::RegisterBlock) -> Option<u8> {
    if uart.events_endrx.read().bits() == 0 {
        return None;
    }
    uart.events_endrx.reset();
    // The byte is read after DMA has ended, and before it starts again.
    compiler_fence(Ordering::SeqCst);
    let byte = RECEIVED.load(Ordering::Acquire);
    uart.tasks_startrx.write(|w| w.tasks_startrx().trigger());
    Some(byte)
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
