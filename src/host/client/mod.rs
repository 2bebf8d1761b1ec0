//! A client that gets right answers from a board, even over a serial connection that loses or damages
//! bytes.
//!
//! The files in this folder use these words:
//!
//! - **frame**: One sending of a request, with its checksum. A request that is sent again gets a new
//!   frame.
//! - **in flight**: Sent, and neither answered nor known to be lost.
//! - **job**: A request whose reply a caller is waiting for. It is known by its index in the caller's
//!   list.
//! - **verified reply**: A line whose checksum shows that it is the intact reply to a frame in flight.
//! - **probe**: A harmless request, `echo off`, that is sent only to see whether the board answers.
//! - **comments**: The `#` lines before a reply, which no checksum covers.
//!
//! From the port upwards, `wire` moves bytes, `link` matches replies to frames, `batch` sends lost jobs
//! again, `verbs` decides what is safe to repeat, and `relay` serves a caller's stream of lines.

mod batch;
mod error;
mod link;
mod port;
mod relay;
mod spelling;
mod verbs;
mod wire;

use std::io::{Read, Write};
use std::time::Duration;

use serialport::SerialPort;

use super::check::{self, Checked, Sample, Subject};
use super::judge::{self, Case, Solve};
use super::{Backend, Error, Limits, Problem, chunks, usage};
pub use error::PortError;
use link::Link;

/// How long the client goes on with no good reply, unless it is told otherwise.
const PATIENCE: Duration = Duration::from_secs(5);
/// About how many bytes a long request and its reply have together. The time that they take at the
/// port's baud rate is added to each timeout.
const LONG_EXCHANGE: u32 = 800;

/// Has a board answer, through its serial port.
///
/// Every request carries a checksum that no recent one had, and requests are sent ahead of their
/// replies, up to the [`rx`](Limits::rx) bytes that the board can buffer. What is damaged or lost, to
/// noise or to a reset, is sent again a bounded number of times, and any other line is ignored. Each
/// change to the game in play gets an `id`, so it counts once.
///
/// ```no_run
/// use nimrom::host::{Backend, Client};
///
/// let mut board = Client::open("/dev/ttyACM0", 115_200)?;
/// assert_eq!(board.ask("win 8")?, "win");
/// # Ok::<(), nimrom::host::Error>(())
/// ```
#[derive(Debug)]
pub struct Client<P = Box<dyn SerialPort>> {
    link: Link<P>,
    /// The caller's `echo` setting. The board's stays off.
    echo: bool,
}

impl Client {
    /// Opens the serial port at `path`. It then discards any half-typed line and any old replies, turns
    /// the board's echo off, and reads the board's limits.
    ///
    /// # Errors
    /// If the port cannot be opened, or no board answers within five seconds.
    pub fn open(path: &str, baud: u32) -> Result<Self, PortError> {
        Self::open_with_timeout(path, baud, PATIENCE)
    }

    /// [`Self::open`], for a client that gives up whenever `timeout` passes with no good reply.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn open_with_timeout(path: &str, baud: u32, timeout: Duration) -> Result<Self, PortError> {
        // A byte takes ten bits on the wire, with its start and stop bits.
        let transit = Duration::from_secs(10) * LONG_EXCHANGE / baud.max(1);
        Self::greet(Link::new(port::open(path, baud)?, timeout, transit))
    }
}

impl<P: Read + Write> Client<P> {
    /// Connects to a board as [`Client::open`] does, but over any byte stream. A `read` of `port` must
    /// give up after about half a second or less, with [`TimedOut`](std::io::ErrorKind::TimedOut) or
    /// `WouldBlock`.
    ///
    /// # Errors
    /// If no board answers within five seconds.
    pub fn new(port: P) -> Result<Self, PortError> {
        Self::greet(Link::new(port, PATIENCE, Duration::ZERO))
    }

    fn greet(mut link: Link<P>) -> Result<Self, PortError> {
        // Once the probe is answered, no stale reply can follow, and the board's echo is off.
        link.probe()?;
        link.receive()?;
        link.hears_itself = false;
        let info = batch::ask(&mut link, "info")?;
        let Limits { line, rx, .. } = Limits::parse(&info)
            .ok_or_else(|| PortError::Incompatible(info.escape_debug().to_string()))?;
        link.max_request = line.saturating_sub(link::SUFFIX);
        // If our own bytes come back, the adapter shares one pair of wires with the board, as on
        // RS-485, and only one side may send at a time. A window of 0 sends one request and then waits
        // for its reply.
        link.window = if link.hears_itself { 0 } else { rx };
        Ok(Self { link, echo: false })
    }

    /// The names of the verbs in the board's `help` that are the firmware's own.
    ///
    /// # Errors
    /// If the port fails.
    pub fn own_verbs(&mut self) -> Result<Vec<String>, PortError> {
        let help = verbs::help(&mut self.link)?;
        let own = usage::verbs(&help).filter(|verb| verb.kind.is_none());
        Ok(own.map(|verb| verb.name.to_owned()).collect())
    }

    /// Runs [the conformance suite](super::check()) on the board. `each` sees each finding as it is made.
    ///
    /// # Errors
    /// [`Error::Fault`] at the first wrong reply, [`Error::UnknownVerb`], or if the port fails.
    pub fn check(&mut self, each: impl FnMut(&Checked)) -> Result<(), Error> {
        self.check_with_own(&[], each)
    }

    /// [`Self::check`], for a firmware that has given verbs of its own the same names as some of
    /// nimrom's. `own` lists those names, and the suite does not send them.
    ///
    /// # Errors
    /// As for [`Self::check`].
    pub fn check_with_own(
        &mut self,
        own: &[&str],
        each: impl FnMut(&Checked),
    ) -> Result<(), Error> {
        self.check_sample(own, Sample::USUAL, each)
    }

    /// [`Self::check_with_own`], with a [`Sample`] that sets the random seed and the number of rounds.
    ///
    /// # Errors
    /// As for [`Self::check`].
    pub fn check_sample(
        &mut self,
        own: &[&str],
        sample: Sample,
        mut each: impl FnMut(&Checked),
    ) -> Result<(), Error> {
        check::run(self, own, sample, &mut each)
    }
}

impl<P: Read + Write> Subject for Client<P> {
    fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error> {
        let mut replies = Vec::new();
        batch::pipeline(&mut self.link, requests, |reply| {
            replies.push(reply.to_owned());
            Ok::<(), Error>(())
        })?;
        Ok(replies)
    }

    fn repeats(&self) -> usize {
        self.link.repeats
    }

    fn help(&mut self) -> Result<Vec<String>, Error> {
        Ok(verbs::help(&mut self.link)?)
    }

    fn takes_typing(&self) -> bool {
        !self.link.hears_itself
    }

    fn start_afresh(&mut self) -> Result<(), Error> {
        Ok(self.link.catch_up()?)
    }

    fn type_in(&mut self, bytes: &[u8], replies: usize) -> Result<Vec<String>, Error> {
        Ok(self.link.type_in(bytes, replies)?)
    }
}

impl<P: Read + Write> Backend for Client<P> {
    fn serve(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        relay::serve(&mut self.link, &mut self.echo, input, output)
    }

    fn judge(
        &mut self,
        problem: Problem,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        judge::run(problem, input, output, &mut self.link)
    }
}

impl<P: Read + Write> Solve for Link<P> {
    fn solve<C: Case>(&mut self, cases: &[C], output: &mut dyn Write) -> Result<(), Error> {
        let requests: Vec<String> = cases.iter().map(C::request).collect();
        if requests.iter().any(|request| request.len() > self.max_request) {
            return Err(crate::console::Error::TOO_LONG.into());
        }
        verbs::exchange(self, &requests, |_, reply| {
            match reply.strip_prefix("ok ").and_then(|words| words.split(' ').next()) {
                Some(answer) if C::ANSWERS.contains(&answer) => {
                    chunks::send(output, format!("{answer}\n").as_bytes())
                }
                _ => Err(Error::Refused(reply.to_owned())),
            }
        })
    }
}
