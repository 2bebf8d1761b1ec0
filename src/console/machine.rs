//! The console itself: from a line to its verb, and from the verb to a reply.

use super::checksum::Checksum;
use super::line::{Ended, Key, Line};
use super::packets::Sent;
use super::verb::check_names;
use super::{Comments, Error, Serve, State, Verbs, Words, Writer};
use crate::log::log;
use crate::sealed::Sealed;
use crate::{Game, Outcome};

/// The least that a console's `LINE` may be. A client assumes that a line holds this many bytes until
/// it has read the real limit from `info`. A move with its `id` and checksum needs about as many:
/// `take id=1000 12 345*FFFF`.
pub const LEAST_LINE: usize = 24;

const OWN_HELP: &str = "# info - limits\r\n# echo on|off - shows typing\r\n# help - this\r\n";
const BANNER: &str = "# nimrom: type help, or echo on to see your typing\r\n";

/// Which reply is waiting to be sent, after the echo of the last key. Its text is not stored, but is
/// written from this as the driver asks for it.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // `Nothing` must be all zeros, for a console in a `static` to take no flash.
enum Reply {
    Nothing,
    Banner,
    Help,
    Info,
    /// A bare `ok`.
    Done,
    /// The verb at this index in the console's tuple has accepted the request, and will write the
    /// reply.
    Verb(u8),
    Refusal(Error),
}

/// Serves the verbs `V`, which share the state `S`, and `echo`, `info` and `help`.
///
/// It edits lines of up to `LINE` bytes, checks checksums, and tells clients that they may send `RX`
/// bytes before they read a reply. Drive it through [`Serve`].
#[derive(Debug)]
#[repr(C)] // Keeps the busiest fields first, where Arm's short load instructions can reach them.
pub struct Console<S, V, const LINE: usize = 192, const RX: usize = 255> {
    /// The output is the echo of `key`, and then this reply.
    reply: Reply,
    progress: Sent,
    key: Key,
    pub(crate) echo: bool,
    line: Line<LINE>,
    verbs: V,
    pub(crate) state: S,
}

impl<S: State, V: Verbs<S>, const LINE: usize, const RX: usize> Console<S, V, LINE, RX> {
    /// A new console, with nothing typed yet and echo off. If `state` and `verbs` are all zero bytes,
    /// as nimrom's own are when new, a `static` that holds the console needs no first value in flash.
    ///
    /// A verb's name that is repeated, reserved or not one lower-case word stops the build. So does a
    /// `LINE` below 24, which is too short for a client.
    ///
    /// ```compile_fail,E0080
    /// let engine = nimrom::protocol::Engine::<[u8; 1024], 23>::new();
    /// ```
    pub const fn serving(state: S, verbs: V) -> Self {
        const { assert!(LINE >= LEAST_LINE, "a console's LINE must be at least 24 bytes") };
        const { check_names(V::USAGES, V::MORE.1) };
        const { check_names(V::MORE.1, &[]) };
        const {
            assert!(
                S::LONGEST_START <= LINE,
                "a start's name is too long for new to read in LINE bytes"
            )
        };
        let (reply, progress, key) = (Reply::Nothing, Sent::DONE, Key::NONE);
        Self { reply, progress, key, echo: false, line: Line::new(), verbs, state }
    }

    /// The shared state and the verbs, for the rest of your firmware to read.
    pub const fn parts(&self) -> (&S, &V) {
        (&self.state, &self.verbs)
    }

    /// The shared state and the verbs, for the rest of your firmware to change. It is `None` while
    /// there is output, since a reply is made from them as it is sent.
    pub const fn parts_mut(&mut self) -> Option<(&mut S, &mut V)> {
        if self.progress.unfinished { None } else { Some((&mut self.state, &mut self.verbs)) }
    }

    #[inline(never)] // Kept apart, so that the fast path for plain typing stays short.
    fn respond(&mut self, byte: u8) -> bool {
        let key = self.line.push(byte);
        self.progress = Sent::DONE;
        (self.key, self.reply) = (if self.echo { key } else { Key::NONE }, Reply::Nothing);
        if key == Key::ENTER {
            let Self { echo, progress, line, verbs, state, .. } = self;
            self.reply = run(line.ended(), &mut progress.checksum, echo, verbs, state);
            self.line.clear();
        }
        self.progress.unfinished = self.key != Key::NONE || !matches!(self.reply, Reply::Nothing);
        self.progress.unfinished
    }
}

fn run<S, V: Verbs<S>>(
    line: Ended<'_>,
    checksum: &mut Option<Checksum>,
    echo: &mut bool,
    verbs: &mut V,
    state: &mut S,
) -> Reply {
    let reply = line.request(checksum).and_then(|words| {
        let Some(mut words) = words else { return Ok(Reply::Nothing) };
        log!(debug, "request {}", words);
        let (whole_line, (catch_all, _)) = (words.clone(), V::MORE);
        let index = match V::USAGES.iter().position(|usage| words.keyword(usage)) {
            Some(index) => index,
            None => match (catch_all, own_verb(&mut words, echo)) {
                (Some(index), Err(Error::UNKNOWN_COMMAND)) => index,
                (_, reply) => return reply,
            },
        };
        if Some(index) == catch_all {
            words = whole_line;
        }
        verbs.answer(index as u8, state, &mut words).map(|()| Reply::Verb(index as u8))
    });
    reply.unwrap_or_else(|error| {
        log!(warn, "refused: {}", error);
        Reply::Refusal(error)
    })
}

/// Answers `echo`, `info` and `help`.
fn own_verb(words: &mut Words<'_>, echo: &mut bool) -> Result<Reply, Error> {
    let reply = if words.keyword("info") {
        Reply::Info
    } else if words.keyword("help") {
        Reply::Help
    } else if words.keyword("echo") {
        *echo = words.switch()?;
        return Ok(Reply::Done);
    } else {
        return Err(Error::UNKNOWN_COMMAND);
    };
    words.end().map(|()| reply)
}

impl<S: State, V: Verbs<S>, const LINE: usize, const RX: usize> Console<S, V, LINE, RX> {
    /// Writes the part of the output whose index is `out.part`. A long reply, such as `help`, has
    /// several parts: see [`Writer::part`]. It changes nothing in the console, so the same part can be
    /// written again for the next packet.
    #[inline(never)] // Saves up to 170 bytes of flash.
    fn write_part(&self, out: &mut Writer<'_>) {
        if out.part == 0 && self.key != Key::NONE {
            out.raw(self.key.echo());
        }
        let mut opening = if out.part == 0 { "ok" } else { "" };
        let usages = &const { [V::USAGES, V::MORE.1] };
        match self.reply {
            Reply::Nothing => return,
            Reply::Banner => return out.raw(V::BANNER.unwrap_or(BANNER).as_bytes()),
            Reply::Help => {
                let part = out.part((V::USAGES.len() + V::MORE.1.len()) as u16 + 1);
                let more = || V::MORE.1.get(part.wrapping_sub(V::USAGES.len()));
                if let Some(usage) = V::USAGES.get(part).or_else(more) {
                    out.raw(b"# ");
                    out.raw(usage.as_bytes());
                    return out.raw(b"\r\n");
                }
                out.raw(OWN_HELP.as_bytes());
                Comments::before(out, usages, |lines| {
                    V::help(&self.state, lines);
                    self.state.help(lines);
                });
                opening = "ok";
            }
            Reply::Verb(index) if out.part == 0 => {
                Comments::before(out, usages, |lines| {
                    self.verbs.comment(index, &self.state, lines)
                });
            }
            Reply::Refusal(_) => opening = "err ",
            _ => {}
        }
        out.text(opening);
        match self.reply {
            Reply::Info => {
                let name =
                    concat!(" nimrom version=", env!("CARGO_PKG_VERSION"), " protocol=1 line=");
                out.small(name, LINE as u32);
                out.small(" rx=", RX as u32);
                self.state.info(out);
            }
            Reply::Verb(index) => self.verbs.write(index, &self.state, out),
            Reply::Refusal(error) => {
                out.text(error.text());
                self.state.explain(error, out);
                V::explain(&self.state, error, out);
            }
            _ => {}
        }
        out.end();
    }
}

impl<S, V, const LINE: usize, const RX: usize> Sealed for Console<S, V, LINE, RX> {}

impl<S: State, V: Verbs<S>, const LINE: usize, const RX: usize> Serve for Console<S, V, LINE, RX> {
    const RX: usize = RX;
    const CATALOG: &'static [&'static dyn Game] = S::CATALOG;

    fn feed<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let mut rest = bytes.iter();
        while !self.has_output() {
            if !self.echo {
                self.line.extend(&mut rest);
            }
            let Some(&byte) = rest.next() else { break };
            self.respond(byte);
        }
        rest.as_slice()
    }

    fn take(&mut self, byte: u8) -> bool {
        (self.echo || !self.line.push_plain(byte)) && self.respond(byte)
    }

    fn answer(&mut self, line: &[u8]) {
        let Self { echo, progress, verbs, state, .. } = self;
        *progress = Sent::DONE;
        let reply = run(Ended::whole(line, LINE), &mut progress.checksum, echo, verbs, state);
        (self.key, self.reply) = (Key::NONE, reply);
        self.progress.unfinished = !matches!(reply, Reply::Nothing);
    }

    fn mark_lost(&mut self) {
        self.line.mark_lost();
    }

    fn greet(&mut self) {
        self.line.reset();
        self.progress = Sent::DONE;
        self.progress.unfinished = true;
        (self.echo, self.key, self.reply) = (false, Key::NONE, Reply::Banner);
    }

    fn has_output(&self) -> bool {
        self.progress.unfinished
    }

    fn fill(&mut self, packet: &mut [u8]) -> usize {
        let mut progress = self.progress;
        let len = progress.fill(packet, |out| self.write_part(out));
        self.progress = progress;
        len
    }

    fn drain(&mut self, mut sink: impl FnMut(&[u8])) {
        if self.progress.is_at_start() {
            Writer::new(&mut sink, self.progress.checksum).write_all(|out| self.write_part(out));
        }
        self.discard();
    }

    fn discard(&mut self) {
        self.progress.unfinished = false;
    }

    fn verdict(&self) -> Option<Outcome> {
        match self.reply {
            Reply::Verb(index) => self.verbs.verdict(index),
            _ => None,
        }
    }
}

#[cfg(feature = "defmt")]
impl<S, V, const LINE: usize, const RX: usize> defmt::Format for Console<S, V, LINE, RX> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Console {{ echo: {}, .. }}", self.echo);
    }
}
