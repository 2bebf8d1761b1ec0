//! Matching the lines from a board to the requests that were sent, and noticing which requests were
//! lost. A *frame* is one sending of a request, with its checksum. The folder's `mod.rs` defines the
//! other terms.
//!
//! One rule covers every fault: a line whose checksum shows it to be the reply to an unanswered frame
//! is accepted, and any other line is ignored. A board answers in order, so a reply also shows that all
//! earlier unanswered frames are lost. Silence shows nothing, since the board may be thinking. It only
//! makes the client send a cheap request, the *probe*, whose reply will show what was lost.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::time::Duration;

use super::PortError;
use super::spelling::{Frame, Speller};
use super::wire::Wire;
use crate::console::LEAST_LINE;

/// The request that is sent to see whether the board answers. It is safe at any time, and every console
/// has it.
pub const PROBE: &str = "echo off";
/// The bytes that a checksum adds to a line.
pub const SUFFIX: usize = "*0000".len();
/// How long to wait in silence before sending a probe, while no reply has been timed yet. Later the
/// wait is twice the time that recent replies took, but at least `LEAST_WAIT`.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LEAST_WAIT: Duration = Duration::from_millis(200);
/// The wait doubles with each probe, up to this.
const BACKED_OFF: Duration = Duration::from_secs(1);
const MAX_COMMENTS: usize = 256;
/// The client gives up once the same reply of over `LONG_REPLY` bytes has come again this many times in
/// a row, each time without a right checksum. Noise would not damage it in the same way each time, but
/// a faulty driver on the board would.
const MAX_ALIKE: u32 = 4;
const LONG_REPLY: usize = 32;
/// The most bytes that are shown of a garbled line.
const SHOWN: usize = 200;

#[derive(Debug)]
struct Sent {
    frame: Frame,
    /// The caller's number for this request. A probe has none.
    job: Option<usize>,
    at: Duration,
}

/// What the client has learnt from one reply with a right checksum.
pub struct Receipt {
    /// The jobs whose frames are lost, the oldest first.
    pub lost: Vec<usize>,
    /// The job that was answered, the reply's text, and whether the request's checksum was one that no
    /// recent request had. It is `None` if the reply was to a probe, or to a job that has been given
    /// up.
    pub reply: Option<(usize, String, bool)>,
}

/// A connection to a board, which keeps track of the frames that are in flight.
#[derive(Debug)]
pub struct Link<P> {
    pub wire: Wire<P>,
    speller: Speller,
    in_flight: VecDeque<Sent>,
    /// The longest request that the board takes, less its checksum.
    pub max_request: usize,
    /// The most bytes of requests that may await their replies at once. A single request may always be
    /// sent, even if it is longer.
    pub window: usize,
    /// Whether a request or a reply has ever been lost or damaged.
    pub noisy: bool,
    /// How many times a job has had to be sent again.
    pub repeats: usize,
    /// Whether one of our own requests has come back unchanged, as happens if both directions share a
    /// wire.
    pub hears_itself: bool,
    /// The lines of the board's help, once they are known.
    pub help: Option<Vec<String>>,
    /// The `#` lines that have come since the last job was sent. `earlier_comments` has those from the
    /// sending before that one, so that the two can be compared.
    pub comments: Vec<Vec<u8>>,
    pub earlier_comments: Vec<Vec<u8>>,
    /// How long to go on with no verified reply before giving up. `transit` is added to that: it is the
    /// time that a long request and its reply take on the wire.
    pub patience: Duration,
    transit: Duration,
    /// About the longest time that a recent reply took. It rises at once with a slow reply, and falls
    /// by up to an eighth with each quicker one.
    delay: Option<Duration>,
    /// When the present wait for a reply began. `heard` says whether any other line has come since,
    /// which tells a garbled board from a silent one.
    since: Duration,
    heard: bool,
    /// The last line that was neither a verified reply nor a comment, and how many times in a row it
    /// has been repeated, as [`MAX_ALIKE`] counts that.
    stray: (Vec<u8>, u32),
    /// When the last probe went, and how many have gone in this wait.
    probed: (Duration, u32),
}

impl<P: Read + Write> Link<P> {
    pub fn new(port: P, patience: Duration, transit: Duration) -> Self {
        Self {
            wire: Wire::new(port),
            speller: Speller::new(),
            in_flight: VecDeque::new(),
            max_request: LEAST_LINE - SUFFIX,
            window: 0,
            noisy: false,
            repeats: 0,
            hears_itself: false,
            help: None,
            comments: Vec::new(),
            earlier_comments: Vec::new(),
            patience,
            transit,
            delay: None,
            since: Duration::ZERO,
            heard: false,
            stray: (Vec::new(), 0),
            probed: (Duration::ZERO, 0),
        }
    }

    /// Gets ready for a new list of jobs, and restarts the timeout. Frames that are still in flight
    /// lose their job numbers, so that a late reply is not taken for a new job's.
    pub fn begin(&mut self) {
        self.in_flight.iter_mut().for_each(|sent| sent.job = None);
        self.renew();
    }

    /// Sends jobs for as long as the board has room for them. `next` is told how many bytes are free.
    /// It returns the next job's number and request if that fits, and otherwise `None`.
    pub fn fill<'a>(
        &mut self,
        mut next: impl FnMut(usize) -> Option<(usize, &'a str)>,
    ) -> Result<(), PortError> {
        let mut used: usize = self.in_flight.iter().map(|sent| sent.frame.bytes.len() + 1).sum();
        let mut bytes = Vec::new();
        loop {
            let room =
                if used == 0 { usize::MAX } else { self.window.saturating_sub(used + SUFFIX + 1) };
            // The speller may add up to `MOST_BLANKS` blanks to a request. So a request is sent ahead
            // of earlier replies only if there is room for those too.
            let Some((job, request)) = next(room.saturating_sub(super::spelling::MOST_BLANKS))
            else {
                break;
            };
            used += self.queue(request, Some(job), &mut bytes);
            self.earlier_comments = std::mem::take(&mut self.comments);
        }
        self.wire.send(&bytes, self.patience)
    }

    /// Sends Ctrl-C, which makes the board drop any half-typed line, and then the probe. The probe's
    /// reply will show that the board has dealt with everything before it.
    pub fn probe(&mut self) -> Result<(), PortError> {
        let mut bytes = vec![0x03];
        self.queue(PROBE, None, &mut bytes);
        self.probed = (self.wire.now, self.probed.1 + 1);
        self.wire.send(&bytes, self.patience)
    }

    /// Waits for the reply to any frame in flight, and sends probes if the board stays silent. It fails
    /// if none comes in time.
    pub fn receive(&mut self) -> Result<Receipt, PortError> {
        loop {
            if let Some(line) = self.wire.receive()? {
                match self.hear(line) {
                    Some(news) => return Ok(news),
                    // More whole lines have arrived, and one may be the reply. Read those before
                    // checking for a timeout.
                    None if self.wire.received.contains(&b'\n') => continue,
                    None => {}
                }
            }
            if self.stray.1 >= MAX_ALIKE {
                return Err(self.garbled());
            }
            if self.wire.now - self.since >= self.patience.saturating_add(self.transit) {
                let heard = self.heard || !self.wire.received.is_empty();
                return Err(if heard { self.garbled() } else { PortError::Silent });
            }
            let wait = self.delay.map_or(FIRST_WAIT, |delay| (2 * delay).max(LEAST_WAIT));
            let wait = wait.max((wait * (1 << self.probed.1.min(3))).min(BACKED_OFF));
            if self.wire.now - self.probed.0 >= wait.min(self.patience / 2) + self.transit {
                self.probe()?;
            }
        }
    }

    /// The error for replies that stay garbled. It shows the last bytes that came.
    pub fn garbled(&mut self) -> PortError {
        let (line, _) = std::mem::take(&mut self.stray);
        let bytes = line.iter().chain(&self.wire.received).take(SHOWN);
        PortError::Garbled(String::from_iter(
            bytes.flat_map(|byte| byte.escape_ascii()).map(char::from),
        ))
    }

    /// Waits until the board has an empty line, has echo off, and owes no reply.
    pub fn catch_up(&mut self) -> Result<(), PortError> {
        self.begin();
        self.probe()?;
        while !self.in_flight.is_empty() {
            self.receive()?;
        }
        Ok(())
    }

    /// Sends `bytes` as they are, with no checksum and no retry, and returns the lines that come back.
    /// It stops once `replies` of those have been `ok` or `err` lines, or at the timeout.
    pub fn type_in(&mut self, bytes: &[u8], mut replies: usize) -> Result<Vec<String>, PortError> {
        self.wire.send(bytes, self.patience)?;
        let (mut lines, mut since) = (Vec::new(), self.wire.now);
        while replies > 0 && self.wire.now - since < self.patience.saturating_add(self.transit) {
            if let Some(line) = self.wire.receive()?.filter(|line| !line.is_empty()) {
                if line.starts_with(b"ok") || line.starts_with(b"err ") {
                    (replies, since) = (replies - 1, self.wire.now);
                }
                lines.push(String::from_utf8_lossy(&line).into_owned());
            }
        }
        Ok(lines)
    }

    fn queue(&mut self, request: &str, job: Option<usize>, bytes: &mut Vec<u8>) -> usize {
        let frame = self.speller.spell(request, self.max_request);
        let len = frame.bytes.len() + 1;
        bytes.extend(frame.bytes.iter().chain(b"\n"));
        self.in_flight.push_back(Sent { frame, job, at: self.wire.now });
        len
    }

    fn hear(&mut self, line: Vec<u8>) -> Option<Receipt> {
        let mut frames = self.in_flight.iter().enumerate();
        let Some((place, text)) =
            frames.find_map(|(place, sent)| Some((place, sent.frame.verify(&line)?)))
        else {
            if self.in_flight.iter().any(|sent| line.ends_with(&sent.frame.bytes)) {
                self.hears_itself = true;
            } else if !line.is_empty() {
                self.heard = true;
                if line[0] == b'#' && self.comments.len() < MAX_COMMENTS {
                    self.comments.push(line);
                } else {
                    self.keep_stray(line);
                }
            }
            return None;
        };
        let lost: Vec<usize> = self.in_flight.drain(..place).filter_map(|sent| sent.job).collect();
        let Sent { frame, job, at } = self.in_flight.pop_front()?;
        self.noisy |= !lost.is_empty();
        self.stray.1 *= u32::from(job.is_none());
        let took = self.wire.now - at.max(self.since);
        self.delay = Some(self.delay.map_or(took, |delay| took.max(delay * 7 / 8)));
        self.renew();
        Some(Receipt { lost, reply: job.map(|job| (job, text.to_owned(), frame.is_unique)) })
    }

    fn keep_stray(&mut self, line: Vec<u8>) {
        let is_awaited = self.in_flight.iter().any(|sent| sent.job.is_some());
        let text = |line: &[u8]| {
            line.iter().take_while(|&&byte| byte != b'*').copied().collect::<Vec<_>>()
        };
        let is_alike = is_awaited
            && line.starts_with(b"ok")
            && line.len() > LONG_REPLY
            && text(&line) == text(&self.stray.0);
        self.stray = (line, if is_alike { self.stray.1 + 1 } else { 0 });
    }

    fn renew(&mut self) {
        (self.since, self.heard, self.probed) = (self.wire.now, false, (self.wire.now, 0));
    }
}
