//! The three serial adapters and the LED, over drivers that are short, slow or broken.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use embedded_hal::digital;
use embedded_hal_nb::{nb, serial};
use kit::oracle;
use kit::wire::Wire;
use nimrom::Outcome;
use nimrom::protocol::Engine;
use nimrom::serial::{self as adapter, Error, VerdictLed};

use crate::engine::take_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault;

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("fault")
    }
}

impl std::error::Error for Fault {}

impl embedded_io::Error for Fault {
    fn kind(&self) -> embedded_io::ErrorKind {
        embedded_io::ErrorKind::Other
    }
}

impl serial::Error for Fault {
    fn kind(&self) -> serial::ErrorKind {
        serial::ErrorKind::Overrun
    }
}

/// A UART that holds bytes back until it is flushed, and takes a random few at a time.
pub struct Uart {
    pub incoming: VecDeque<Result<u8, Fault>>,
    unflushed: Vec<u8>,
    pub sent: VecDeque<u8>,
    rng: fastrand::Rng,
    /// What every write returns, once it is broken.
    broken: Option<Result<usize, Fault>>,
    writes: usize,
    /// The length of each write that it was given.
    offered: Vec<usize>,
    flush_fails: bool,
    /// The most bytes that a read may ask for. Some drivers block until the buffer is full.
    longest_read: usize,
}

impl Uart {
    pub fn new() -> Self {
        let (incoming, unflushed, sent) = Default::default();
        let rng = fastrand::Rng::with_seed(1);
        Self {
            incoming,
            unflushed,
            sent,
            rng,
            broken: None,
            writes: 0,
            offered: Vec::new(),
            flush_fails: false,
            longest_read: 1,
        }
    }
}

impl embedded_io::ErrorType for Uart {
    type Error = Fault;
}

impl embedded_io::Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        assert!(buffer.len() <= self.longest_read);
        let Some(first) = self.incoming.pop_front() else { return Ok(0) };
        let (mut len, room) = (1, buffer.len());
        buffer[0] = first?;
        while len < room
            && let Some(&Ok(byte)) = self.incoming.front()
        {
            (buffer[len], len) = (byte, len + 1);
            self.incoming.pop_front();
        }
        Ok(len)
    }
}

impl embedded_io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Fault> {
        self.writes += 1;
        self.offered.push(bytes.len());
        self.broken.unwrap_or_else(|| {
            let len = self.rng.usize(1..=bytes.len());
            self.unflushed.extend(&bytes[..len]);
            Ok(len)
        })
    }

    fn flush(&mut self) -> Result<(), Fault> {
        self.sent.extend(self.unflushed.drain(..));
        if self.flush_fails { Err(Fault) } else { Ok(()) }
    }
}

impl embedded_io_async::Read for Uart {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        dawdle(&mut self.rng).await;
        embedded_io::Read::read(self, buffer)
    }
}

impl embedded_io_async::Write for Uart {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, Fault> {
        dawdle(&mut self.rng).await;
        embedded_io::Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), Fault> {
        embedded_io::Write::flush(self)
    }
}

async fn dawdle(rng: &mut fastrand::Rng) {
    std::future::poll_fn(|_| if rng.bool() { Poll::Pending } else { Poll::Ready(()) }).await;
}

impl serial::ErrorType for Uart {
    type Error = Fault;
}

impl serial::Read for Uart {
    fn read(&mut self) -> nb::Result<u8, Fault> {
        Ok(self.incoming.pop_front().ok_or(nb::Error::WouldBlock)??)
    }
}

impl serial::Write for Uart {
    fn write(&mut self, byte: u8) -> nb::Result<(), Fault> {
        if self.rng.bool() {
            return Err(nb::Error::WouldBlock);
        }
        Ok(embedded_io::Write::write(self, &[byte]).map(drop)?)
    }

    fn flush(&mut self) -> nb::Result<(), Fault> {
        Ok(embedded_io::Write::flush(self)?)
    }
}

type Stepped = Result<Option<Outcome>, Error<Fault>>;
type Step = fn(&mut Engine, &mut Uart) -> Stepped;

const BLOCKING: Step =
    |engine, uart| adapter::blocking::serve(engine, uart, &mut [0], &mut [0; 16]);
const ASYNC: Step =
    |engine, uart| finish(adapter::asynch::serve(engine, uart, &mut [0], &mut [0; 192]));
const BLOCKING_PACKETS: Step = |engine, uart| {
    uart.longest_read = 64;
    adapter::blocking::serve(engine, uart, &mut [0; 64], &mut [0; 64])
};
const ASYNC_PACKETS: Step = |engine, uart| {
    uart.longest_read = 64;
    finish(adapter::asynch::serve(engine, uart, &mut [0; 64], &mut [0; 64]))
};
const NB: Step = |engine, uart| {
    adapter::nb::serve(engine, uart).map_err(|error| match error {
        nb::Error::WouldBlock => Error::EndOfInput,
        nb::Error::Other(error) => error,
    })
};

const ALL: [Step; 5] = [BLOCKING, ASYNC, NB, BLOCKING_PACKETS, ASYNC_PACKETS];

fn poll<T>(future: std::pin::Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

fn finish<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(result) = poll(future.as_mut()) {
            return result;
        }
    }
}

struct Device {
    engine: Engine,
    uart: Uart,
    step: Step,
}

impl Device {
    fn new(step: Step) -> Self {
        Self { engine: Engine::new(), uart: Uart::new(), step }
    }

    fn step(&mut self, incoming: impl Into<Option<Result<u8, Fault>>>) -> Stepped {
        self.uart.incoming.extend(incoming.into());
        (self.step)(&mut self.engine, &mut self.uart)
    }
}

impl Wire for Device {
    /// The input runs dry at random places, which must change nothing.
    fn send(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(self.uart.rng.usize(1..100)) {
            self.uart.incoming.extend(piece.iter().copied().map(Ok));
            while !self.uart.incoming.is_empty() {
                self.step(None).unwrap();
            }
            if self.uart.rng.bool() {
                assert_eq!(self.step(None), Err(Error::EndOfInput));
            }
        }
    }

    fn receive(&mut self) -> String {
        take_line(&mut self.uart.sent)
    }

    fn lose_byte(&mut self) {
        assert_eq!(self.step(Err(Fault)), Err(Error::Read(Fault)));
    }
}

#[test]
fn each_conforms_however_the_bytes_are_split() {
    for step in ALL {
        oracle::check(&mut Device::new(step));
        oracle::check_lost_bytes(&mut Device::new(step));
    }
}

#[test]
fn endless_read_errors_return_each_time_and_cost_one_reply() {
    for mut device in ALL.map(Device::new) {
        (0..1000).for_each(|_| device.lose_byte());
        assert_eq!(device.uart.writes, 0);
        assert!(device.ask("").starts_with("err line-error "));
        assert_eq!(device.ask("win 8"), "ok win");
    }
}

#[test]
fn a_broken_writer_is_tried_once_for_each_reply() {
    let failing = ALL.map(|step| (step, Err(Fault), Error::Write(Fault)));
    let full = [BLOCKING, ASYNC, BLOCKING_PACKETS, ASYNC_PACKETS]
        .map(|step| (step, Ok(0), Error::WriteZero));
    for (step, result, error) in failing.into_iter().chain(full) {
        let mut device = Device::new(step);
        device.uart.broken = Some(result);
        device.send(b"table 0 256");
        assert_eq!(device.step(Ok(b'\r')), Err(error));
        assert_eq!(device.uart.writes, 1);

        device.uart.broken = None;
        device.send(b"win 8");
        assert_eq!(device.step(Ok(b'\r')), Ok(Some(Outcome::Win)));
        assert_eq!(device.reply(), "ok win");
    }
}

#[test]
fn a_failing_flush_is_reported_and_spoils_nothing() {
    for mut device in ALL.map(Device::new) {
        device.send(b"win 8");
        device.uart.flush_fails = true;
        assert_eq!(device.step(Ok(b'\r')), Err(Error::Write(Fault)));
        device.uart.flush_fails = false;
        assert_eq!([device.reply(), device.ask("grundy 9")], ["ok win", "ok 3"]);
    }
}

#[test]
fn a_driver_is_offered_whole_packets() {
    for mut device in [BLOCKING_PACKETS, ASYNC_PACKETS].map(Device::new) {
        device.uart.broken = Some(Ok(64));
        device.uart.incoming.extend(b"table 0 254\r".map(Ok));
        device.step(None).unwrap();
        assert_eq!(device.uart.offered, [64; 8]);
    }
}

#[test]
fn requests_that_a_failed_write_left_unread_count_as_lost() {
    for mut device in [BLOCKING_PACKETS, ASYNC_PACKETS].map(Device::new) {
        device.uart.broken = Some(Err(Fault));
        device.uart.incoming.extend(b"win 8\rwin 1".map(Ok));
        assert_eq!(device.step(None), Err(Error::Write(Fault)));
        device.uart.broken = None;
        assert!(device.ask("5").starts_with("err line-error "));
    }
}

#[test]
fn a_cancelled_step_loses_no_byte_while_it_reads_and_leaves_no_hole_in_a_reply() {
    let whole = Device::new(BLOCKING).ask("table 0 256") + "\r\n";
    let (mut cut_short, mut unread) = (0, 0);
    for polls in 0..200 {
        let mut device = Device::new(ASYNC);
        device.send(b"table 0 256");
        device.uart.rng.seed(polls);
        device.uart.incoming.push_back(Ok(b'\r'));
        {
            let (Device { engine, uart, .. }, mut input, mut packet) = (&mut device, [0], [0; 192]);
            let mut step = pin!(adapter::asynch::serve(engine, uart, &mut input, &mut packet));
            let _ = (0..=polls % 20).any(|_| poll(step.as_mut()).is_ready());
        }
        unread += device.uart.incoming.len();
        device.send(b"grundy 9\r");
        let sent = String::from_utf8(device.uart.sent.into()).unwrap();
        let first = sent.strip_suffix("ok 3\r\n").unwrap();
        assert!(whole.starts_with(first), "{sent}");
        cut_short += usize::from(first != whole);
    }
    assert!(cut_short > 10 && unread > 0, "{cut_short} and {unread}");
}

#[test]
fn a_receive_interrupt_queues_bytes_and_errors() {
    let (Device { mut engine, mut uart, .. }, queue) = (Device::new(NB), <adapter::RxQueue>::new());
    uart.incoming
        .extend(b"win 1?8\rwin 8\r".map(|byte| if byte == b'?' { Err(Fault) } else { Ok(byte) }));
    (0..20).for_each(|_| adapter::nb::enqueue(&mut uart, &queue));
    while queue.feed(&mut engine) {
        adapter::nb::reply(&mut engine, &mut uart).unwrap();
    }
    assert!(take_line(&mut uart.sent).starts_with("err line-error "));
    assert_eq!(uart.sent, b"ok win\r\n");
}

/// Records its levels.
struct Pin(Vec<bool>);

impl digital::ErrorType for Pin {
    type Error = Infallible;
}

impl digital::OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.push(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.push(true);
        Ok(())
    }
}

#[test]
fn the_led_is_lit_for_a_win_with_either_wiring() {
    let (mut high, mut low) = (Pin(Vec::new()), Pin(Vec::new()));
    for mut led in [VerdictLed::active_high(&mut high), VerdictLed::active_low(&mut low)] {
        for verdict in [Some(Outcome::Win), None, Some(Outcome::Lose)] {
            led.show(verdict).unwrap();
        }
    }
    assert_eq!((high.0, low.0), (vec![true, false], vec![false, true]));
}
