//! The USB port, as a CDC-ACM serial device.

use embassy_futures::join::join;
use embassy_futures::poll_once;
use embassy_futures::select::select3;
use embassy_rp::peripherals::USB;
use embassy_rp::{Peri, bind_interrupts, usb};
use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::Timer;
use embassy_usb::class::cdc_acm::{CdcAcmClass, Receiver, Sender, State};
use embassy_usb::driver::EndpointError;
use embassy_usb::{Builder, Config, Handler};
use embedded_io_async::{ErrorType, Read, Write};
use nimrom::Outcome;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::{Error, asynch};

const PACKET: usize = 64;

bind_interrupts!(struct Irqs {
    USBCTRL_IRQ => usb::InterruptHandler<USB>;
});

pub async fn serve(peripheral: Peri<'static, USB>, show: impl Fn(Option<Outcome>)) {
    // Raspberry Pi's numbers for a serial port on an RP2040. The names tell such devices apart.
    let mut config = Config::new(0x2E8A, 0x000A);
    (config.manufacturer, config.product) = (Some("nimrom"), Some("nimrom on the Pico"));

    let reset = Signal::new();
    let (mut state, mut on_reset) = (State::new(), OnReset(&reset));
    let (mut descriptor, mut bos, mut control) = ([0; 128], [0; 32], [0; 64]);
    let driver = usb::Driver::new(peripheral, Irqs);
    let mut builder =
        Builder::new(driver, config, &mut descriptor, &mut bos, &mut [], &mut control);
    builder.handler(&mut on_reset);
    let class = CdcAcmClass::new(&mut builder, &mut state, PACKET as u16);
    let (sender, receiver, lines) = class.split_with_control();
    let mut port = Port { sender, receiver, mid_reply: false };

    // A session lasts until a terminal opens or closes the port, which DTR shows, or until the
    // cable is plugged in anew. Nothing of it reaches the next.
    let sessions = async {
        let mut engine: Engine = Engine::new();
        loop {
            port.receiver.wait_connection().await;
            reset.reset();
            let is_open = lines.dtr();
            let toggled = async {
                while lines.dtr() == is_open {
                    lines.control_changed().await;
                }
            };
            select3(reset.wait(), toggled, session(&mut engine, &mut port, is_open, &show)).await;
            let _stale = poll_once(port.receiver.read_packet(&mut [0; PACKET]));
        }
    };
    join(builder.build().run(), sessions).await;
}

/// Answers until the port fails. Some programs never raise DTR, so they are served too.
async fn session(
    engine: &mut Engine,
    port: &mut Port<'_>,
    is_open: bool,
    show: impl Fn(Option<Outcome>),
) -> Result<(), Error<EndpointError>> {
    let (mut input, mut packet) = ([0; PACKET], [0; PACKET]);
    engine.greet();
    if is_open {
        // A port that has just been opened echoes, until its program turns that off.
        Timer::after_millis(100).await;
    } else {
        engine.discard();
    }
    port.end_cut_reply().await.map_err(Error::Write)?;
    asynch::reply(engine, port, &mut packet).await?;
    loop {
        show(asynch::serve(engine, port, &mut input, &mut packet).await?);
    }
}

struct OnReset<'a>(&'a Signal<NoopRawMutex, ()>);

impl Handler for OnReset<'_> {
    fn reset(&mut self) {
        self.0.signal(());
    }
}

struct Port<'d> {
    sender: Sender<'d, usb::Driver<'d, USB>>,
    receiver: Receiver<'d, usb::Driver<'d, USB>>,
    /// The last packet was full, so the host holds it back until a shorter one follows.
    mid_reply: bool,
}

impl Port<'_> {
    /// The host may still get a packet of a reply that was cut off. This ends its line, in a way
    /// that cannot pass for an answer.
    async fn end_cut_reply(&mut self) -> Result<(), EndpointError> {
        if self.mid_reply {
            self.write(b"# cut short\r\n").await?;
        }
        Ok(())
    }
}

impl ErrorType for Port<'_> {
    type Error = EndpointError;
}

impl Read for Port<'_> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, EndpointError> {
        loop {
            // An empty packet is no end of input.
            if let len @ 1.. = self.receiver.read_packet(buffer).await? {
                return Ok(len);
            }
        }
    }
}

impl Write for Port<'_> {
    async fn write(&mut self, packet: &[u8]) -> Result<usize, EndpointError> {
        self.sender.write_packet(packet).await?;
        self.mid_reply = packet.len() == PACKET;
        Ok(packet.len())
    }

    async fn flush(&mut self) -> Result<(), EndpointError> {
        if self.mid_reply {
            self.write(&[]).await?;
        }
        Ok(())
    }
}
