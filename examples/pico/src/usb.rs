//! The USB port, as a CDC-ACM serial device.
//!
//! A session lasts until a program opens or closes the port, which DTR shows, or until the cable is
//! plugged in anew. Every whole line of it runs, and nothing of it reaches the next.

use core::ops::Range;
use core::task::Poll;

use embassy_futures::join::join;
use embassy_futures::poll_once;
use embassy_futures::select::select3;
use embassy_rp::clocks::RoscRng;
use embassy_rp::peripherals::USB;
use embassy_rp::{Peri, bind_interrupts, pac, usb};
use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::Timer;
use embassy_usb::class::cdc_acm::{CdcAcmClass, Receiver, Sender, State};
use embassy_usb::driver::EndpointError;
use embassy_usb::{Builder, Config, Handler};
use embedded_io_async::{ErrorType, Write};
use nimrom::Outcome;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{Error, asynch};

/// Erratum RP2040-E15: a bulk packet of over 50 bytes can hang the chip's controller on a Raspberry
/// Pi 4 or 400, and embassy-rp 0.10 has no guard against that.
const PACKET: usize = 32;
const RASPBERRY_PI: u16 = 0x2E8A;
/// The endpoint that replies go out on. The class takes 1 for its notices, and then this.
const REPLY_ENDPOINT: usize = 2;

bind_interrupts!(struct Irqs {
    USBCTRL_IRQ => usb::InterruptHandler<USB>;
});

/// How a board introduces itself.
pub struct Identity {
    /// Raspberry Pi's number for a serial port on this chip. The name tells such devices apart.
    pub product: u16,
    pub name: &'static str,
    /// This number keeps a board's port name the same in any socket, and apart from another board's.
    pub serial: u64,
}

pub async fn serve(
    peripheral: Peri<'static, USB>,
    identity: Identity,
    show: impl Fn(Option<Outcome>),
) {
    let digit =
        |place: usize| b"0123456789ABCDEF"[(identity.serial >> (60 - 4 * place)) as usize % 16];
    let serial: [u8; 16] = core::array::from_fn(digit);
    let mut config = Config::new(RASPBERRY_PI, identity.product);
    (config.manufacturer, config.product) = (Some("nimrom"), Some(identity.name));
    config.serial_number = str::from_utf8(&serial).ok();

    let reset = Signal::new();
    let (mut state, mut on_reset) = (State::new(), OnReset(&reset));
    let (mut descriptor, mut bos, mut control) = ([0; 128], [0; 32], [0; 64]);
    let driver = usb::Driver::new(peripheral, Irqs);
    let mut builder =
        Builder::new(driver, config, &mut descriptor, &mut bos, &mut [], &mut control);
    builder.handler(&mut on_reset);
    let class = CdcAcmClass::new(&mut builder, &mut state, PACKET as u16);
    let (sender, receiver, lines) = class.split_with_control();
    let mut input = Input { receiver, packet: [0; PACKET], unread: 0..0 };
    let mut output = Output { sender, is_mid_reply: false, was_mid_reply: false };

    let sessions = async {
        let mut engine: Engine = Engine::new();
        engine.stir(RoscRng.next_u32());
        loop {
            input.receiver.wait_connection().await;
            reset.reset();
            let is_open = lines.dtr();
            let toggled = async {
                while lines.dtr() == is_open {
                    lines.control_changed().await;
                }
            };
            let session = session(&mut engine, &mut input, &mut output, is_open, &show);
            select3(reset.wait(), toggled, session).await;

            output.withdraw();
            input.finish(&mut engine, &show);
            // A packet that waits at an opening may be the new program's already.
            if !lines.dtr() && poll_once(input.receive()) == Poll::Ready(Ok(())) {
                input.finish(&mut engine, &show);
            }
        }
    };
    join(builder.build().run(), sessions).await;
}

/// Answers until the port fails. Some programs never raise DTR, so they are served too.
async fn session(
    engine: &mut Engine,
    input: &mut Input<'_>,
    output: &mut Output<'_>,
    is_open: bool,
    show: impl Fn(Option<Outcome>),
) -> Result<(), Error<EndpointError>> {
    let mut packet = [0; PACKET];
    engine.greet();
    if is_open {
        // A port that has just been opened echoes, until its program turns that off.
        Timer::after_millis(100).await;
        output.end_cut_reply().await.map_err(Error::Write)?;
        asynch::reply(engine, output, &mut packet).await?;
    }
    engine.discard();
    loop {
        input.receive().await.map_err(Error::Read)?;
        while input.feed(engine) {
            show(engine.verdict());
            if !is_open {
                output.end_cut_reply().await.map_err(Error::Write)?;
            }
            asynch::reply(engine, output, &mut packet).await?;
        }
    }
}

struct OnReset<'a>(&'a Signal<NoopRawMutex, ()>);

impl Handler for OnReset<'_> {
    fn reset(&mut self) {
        self.0.signal(());
    }
}

/// The received bytes outlive a session, so that lines which it has not read can still be run.
struct Input<'d> {
    receiver: Receiver<'d, usb::Driver<'d, USB>>,
    packet: [u8; PACKET],
    unread: Range<usize>,
}

impl Input<'_> {
    async fn receive(&mut self) -> Result<(), EndpointError> {
        self.unread = 0..self.receiver.read_packet(&mut self.packet).await?;
        Ok(())
    }

    /// Feeds `engine` until it has output, and tells whether it has.
    fn feed(&mut self, engine: &mut Engine) -> bool {
        let rest = engine.feed(&self.packet[self.unread.clone()]);
        self.unread.start = self.unread.end - rest.len();
        engine.has_output()
    }

    /// Runs the lines that are left, with nobody to read their replies.
    fn finish(&mut self, engine: &mut Engine, show: impl Fn(Option<Outcome>)) {
        engine.discard();
        while self.feed(engine) {
            show(engine.verdict());
            engine.discard();
        }
    }
}

struct Output<'d> {
    sender: Sender<'d, usb::Driver<'d, USB>>,
    /// The last packet was full, so the host holds it back until a shorter one follows.
    is_mid_reply: bool,
    /// What `is_mid_reply` was before the last packet.
    was_mid_reply: bool,
}

impl Output<'_> {
    /// Takes back a packet that the host has not fetched, since the next program would get it.
    ///
    /// The chip's abort register would wedge an early RP2040. A host that fetches the packet at this
    /// very moment misses the next one, which after an opening is only a `#` line.
    fn withdraw(&mut self) {
        let control = pac::USB_DPRAM.ep_in_buffer_control(REPLY_ENDPOINT);
        let armed = control.read();
        if armed.available(0) {
            // The next packet takes this one's place in the alternation of DATA0 and DATA1.
            control.write(|idle| idle.set_pid(0, !armed.pid(0)));
            self.is_mid_reply = self.was_mid_reply;
        }
    }

    /// The host may hold the start of a reply that was cut off. This ends its line, in a way that
    /// cannot pass for an answer.
    async fn end_cut_reply(&mut self) -> Result<(), EndpointError> {
        if self.is_mid_reply {
            self.write(b"# cut short\r\n").await?;
        }
        Ok(())
    }
}

impl ErrorType for Output<'_> {
    type Error = EndpointError;
}

impl Write for Output<'_> {
    async fn write(&mut self, packet: &[u8]) -> Result<usize, EndpointError> {
        self.sender.write_packet(packet).await?;
        (self.was_mid_reply, self.is_mid_reply) = (self.is_mid_reply, packet.len() == PACKET);
        Ok(packet.len())
    }

    async fn flush(&mut self) -> Result<(), EndpointError> {
        if self.is_mid_reply {
            self.write(&[]).await?;
        }
        Ok(())
    }
}
