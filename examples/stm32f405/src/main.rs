//! nimrom on the STM32F405: USART1 on PB6 (TX) and PB7 (RX), and an LED on PC1.

#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m::interrupt::{self as critical, Mutex};
use cortex_m::peripheral::{NVIC, SCB, SYST};
#[cfg(feature = "log")]
use defmt_rtt as _;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{RxQueue, VerdictLed, nb};
use stm32f4xx_hal::pac::{self, USART1, interrupt};
use stm32f4xx_hal::prelude::*;
use stm32f4xx_hal::serial::Rx;

static RECEIVER: Mutex<RefCell<Option<Rx<USART1>>>> = Mutex::new(RefCell::new(None));
static QUEUE: RxQueue = RxQueue::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut ENGINE: Engine = Engine::new();

    let Some(board) = pac::Peripherals::take() else { SCB::sys_reset() };
    if cfg!(feature = "log") {
        // A probe can reach memory during sleep only while these keep the bus's clock running.
        board.DBGMCU.cr().modify(|_, w| w.dbg_sleep().set_bit());
        board.RCC.ahb1enr().modify(|_, w| w.dma1en().set_bit());
    }
    // The generator needs the PLL, whose settings after a reset give it 48 MHz.
    board.RCC.cr().modify(|_, w| w.pllon().set_bit());
    board.RCC.ahb2enr().modify(|_, w| w.rngen().set_bit());
    // The internal 16 MHz oscillator, so that the board's crystal does not matter.
    let mut rcc = board.RCC.constrain();
    let (port_b, port_c) = (board.GPIOB.split(&mut rcc), board.GPIOC.split(&mut rcc));
    let mut led = VerdictLed::active_high(port_c.pc1.into_push_pull_output());

    // The pull-up keeps an unplugged line idle.
    let pins = (port_b.pb6, port_b.pb7.into_alternate().internal_pull_up(true));
    let Ok(uart) = board.USART1.serial(pins, 115_200.bps(), &mut rcc) else { SCB::sys_reset() };
    let (mut tx, mut rx) = uart.split();
    rx.listen();
    critical::free(|cs| RECEIVER.borrow(cs).replace(Some(rx)));

    #[cfg(feature = "log")]
    defmt::info!("nimrom on the STM32F405");
    board.RNG.cr().modify(|_, w| w.rngen().set_bit());
    let Some(mut core) = cortex_m::Peripherals::take() else { SCB::sys_reset() };
    core.SYST.set_reload(0x00FF_FFFF);
    core.SYST.enable_counter();
    ENGINE.greet();
    loop {
        // The generator may not be ready, and is not waited for. The moment at which a byte arrives is
        // a matter of chance too.
        ENGINE.stir(board.RNG.dr().read().bits() ^ SYST::get_current());
        while QUEUE.feed(ENGINE) {
            // Neither the pin nor this transmitter can fail.
            let _ = led.show(ENGINE.verdict());
            let _ = nb::reply(ENGINE, &mut tx);
        }
        // SAFETY: no critical section relies on this mask; the handler sets it on a full queue.
        unsafe { NVIC::unmask(interrupt::USART1) };
        // A pending interrupt ends the sleep even here, so none can slip in after the check.
        critical::free(|_| {
            if QUEUE.is_empty() {
                sleep();
            }
        });
    }
}

fn sleep() {
    // SAFETY: these touch no register or memory. With DBG_SLEEP set, the chip can misread what
    // follows a WFI, and its errata sheet asks for three NOPs there.
    unsafe { core::arch::asm!("wfi", "nop", "nop", "nop") };
}

#[interrupt]
fn USART1() {
    critical::free(|cs| match &mut *RECEIVER.borrow(cs).borrow_mut() {
        Some(rx) if !QUEUE.is_full() => nb::enqueue(rx, &QUEUE),
        // The byte waits in the USART until `main` makes room. An overrun is then a read error.
        _ => NVIC::mask(interrupt::USART1),
    });
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    SCB::sys_reset()
}
