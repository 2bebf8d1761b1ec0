//! The BBC micro:bit v1's set-up, for any console: the USB serial port, and the top left LED.

#![no_std]

use cortex_m::peripheral::{NVIC, SCB};
#[cfg(feature = "log")]
use defmt_rtt as _;
use embedded_io::Write;
use nimrom::console::Serve;
use nimrom::serial::RxQueue;
use nrf51_hal::gpio::{Disconnected, Level, Output, PushPull, p0};
use nrf51_hal::pac::{self, Interrupt, uart0};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};
use nrf51_hal::{Clocks, Timer};

/// Lit while it is high.
pub type Led = p0::P0_13<Output<PushPull>>;

/// The sending half of the serial port. [`receive`] is the other.
pub struct Port(Uart<pac::UART0>);

/// Starts the clock, the port and the LED, and hands over the random number generator.
#[inline(always)]
pub fn start() -> (Port, Led, pac::RNG) {
    let Some(board) = pac::Peripherals::take() else { cortex_m::asm::udf() };
    let pins = p0::Parts::new(board.GPIO);
    pins.p0_04.into_push_pull_output(Level::Low);
    let led = pins.p0_13.into_push_pull_output(Level::Low);
    let timer = &mut Timer::new(board.TIMER0);
    (Port::new(board.CLOCK, board.UART0, timer, pins.p0_24, pins.p0_25), led, board.RNG)
}

impl Port {
    /// Starts the clock and the port.
    #[inline(always)]
    pub fn new(
        clock: pac::CLOCK,
        uart: pac::UART0,
        timer: &mut Timer<pac::TIMER0>,
        txd: p0::P0_24<Disconnected>,
        rxd: p0::P0_25<Disconnected>,
    ) -> Self {
        // The internal oscillator is too loose for a UART.
        Clocks::new(clock).enable_ext_hfosc();

        let txd = txd.into_push_pull_output(Level::High).degrade();
        let rxd = rxd.into_floating_input().degrade();
        // The line floats until the USB chip has started, and the HAL takes only a floating pin.
        // SAFETY: the address is always valid, and this pin is ours.
        unsafe { &*pac::GPIO::ptr() }.pin_cnf[25].write(|w| w.input().connect().pull().pullup());
        let pins = Pins { txd, rxd, cts: None, rts: None };
        let uart = Uart::new(uart, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
        // The HAL waits for the previous byte before each one, so it primes the UART with a first.
        // That takes 87 µs on the chip. QEMU also needs a timer to have run, or it receives late.
        timer.delay(1000);
        // QEMU drops the priming byte, since the UART is still off.
        if registers().events_txdrdy.read().bits() == 0 {
            // SAFETY: TXD takes any byte.
            registers().txd.write(|w| unsafe { w.txd().bits(b'\n') });
        }
        registers().intenset.write(|w| w.rxdrdy().set().error().set());

        #[cfg(feature = "log")]
        defmt::info!("nimrom on the micro:bit");
        Self(uart)
    }

    /// Greets, then serves `console` for ever. `answered` sees it before each output is sent.
    pub fn serve<C: Serve, const N: usize>(
        mut self,
        console: &mut C,
        queue: &RxQueue<N>,
        mut answered: impl FnMut(&C),
    ) -> ! {
        console.greet();
        loop {
            self.answer_and_sleep(console, queue, &mut answered);
        }
    }

    /// One round of [`Self::serve`]: answers all that has come, then sleeps until any interrupt.
    pub fn answer_and_sleep<C: Serve, const N: usize>(
        &mut self,
        console: &mut C,
        queue: &RxQueue<N>,
        mut answered: impl FnMut(&C),
    ) {
        while queue.feed(console) {
            answered(console);
            console.drain(|bytes| {
                for byte in bytes {
                    // This UART cannot fail, and always takes one byte.
                    let _ = self.0.write(core::slice::from_ref(byte));
                }
            });
        }
        // SAFETY: no critical section relies on this mask; `receive` sets it on a full queue.
        unsafe { NVIC::unmask(Interrupt::UART0) };
        // A pending interrupt ends the sleep even here, so none can slip in after the check.
        cortex_m::interrupt::free(|_| {
            if queue.is_empty() {
                cortex_m::asm::wfi();
            }
        });
    }
}

/// Lets `TIMER0` interrupt, to scan the LEDs.
pub fn start_display_interrupt() {
    // SAFETY: no critical section relies on this mask.
    unsafe { NVIC::unmask(Interrupt::TIMER0) };
}

/// The body of the `UART0` interrupt.
#[inline(always)]
pub fn receive<const N: usize>(queue: &RxQueue<N>) {
    let uart = registers();
    let byte = read(uart);
    // The HAL hides errors. Checking after the read covers a byte damaged while it waited.
    let has_room = if uart.events_error.read().bits() != 0 {
        uart.events_error.reset();
        // SAFETY: these flags are cleared by writing them back.
        uart.errorsrc.modify(|r, w| unsafe { w.bits(r.bits()) });
        // The fault may lie anywhere in the six-byte FIFO, so none of it can be trusted.
        while read(uart).is_some() {}
        queue.mark_lost()
    } else {
        byte.is_none_or(|byte| queue.push(byte))
    };
    if !has_room {
        // Bytes wait in the UART until `serve` has caught up. If it overruns, it says so.
        NVIC::mask(Interrupt::UART0);
    }
}

#[inline(always)]
fn read(uart: &uart0::RegisterBlock) -> Option<u8> {
    if uart.events_rxdrdy.read().bits() == 0 {
        return None;
    }
    uart.events_rxdrdy.reset();
    Some(uart.rxd.read().rxd().bits())
}

fn registers() -> &'static uart0::RegisterBlock {
    // SAFETY: the address is always valid. The HAL's driver is only used to send, so it never
    // touches the receive and error registers.
    unsafe { &*pac::UART0::ptr() }
}

/// Nothing here panics; if a change does, the board restarts.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
