//! What the engine has to send for one byte.

use core::fmt;

use crate::console::checksum::Checksum;
use crate::console::{BANNER, Console, Serve, State, Verbs, Writer};
use crate::protocol::Engine;
use crate::{Outcome, Storage};

impl<S: Storage, const LINE: usize, const RX: usize, const HEAPS: usize, const MOVES: usize>
    Engine<S, LINE, RX, HEAPS, MOVES>
{
    /// Takes one received byte, and returns what to send for it, if anything.
    #[deprecated = "use `Serve::feed`, and then `Serve::fill` or `Serve::drain`"]
    #[must_use = "a reply that is not written is lost"]
    pub fn push(&mut self, byte: u8) -> Option<Output<'_>> {
        if !self.take(byte) {
            return None;
        }
        // The output is the caller's to send now.
        self.discard();
        Some(Output { speaker: self, checksum: self.progress.checksum, verdict: self.verdict() })
    }
}

/// Something with output, which it can write any number of times.
trait Speak {
    fn speak(&self, out: &mut Writer<'_>);
}

impl<S: State, V: Verbs<S>, const LINE: usize, const RX: usize> Speak for Console<S, V, LINE, RX> {
    fn speak(&self, out: &mut Writer<'_>) {
        self.write_part(out);
    }
}

/// Bytes to send: an echo, a reply, or both. Lines end with CRLF.
///
/// The text is made as it is written, so even the longest reply needs no buffer.
#[deprecated = "a console keeps its own output: use `Serve::greet`, `fill`, `drain` and `verdict`"]
#[must_use = "an output does nothing until it is written"]
pub struct Output<'a> {
    speaker: &'a (dyn Speak + Sync),
    checksum: Option<Checksum>,
    verdict: Option<Outcome>,
}

struct Banner;

impl Speak for Banner {
    fn speak(&self, out: &mut Writer<'_>) {
        out.raw(BANNER.as_bytes());
    }
}

impl Output<'_> {
    /// The `#` line that a board sends when it is ready.
    pub const BANNER: Output<'static> = Output { speaker: &Banner, checksum: None, verdict: None };

    /// Gives `sink` all the bytes, in pieces. Each call gives the same ones.
    pub fn write(&self, mut sink: impl FnMut(&[u8])) {
        Writer::new(&mut sink, self.checksum).write_all(|out| self.speaker.speak(out));
    }

    /// Who wins, if this is the answer to `win`, `summer` or `checkers`.
    pub fn verdict(&self) -> Option<Outcome> {
        self.verdict
    }

    #[cfg(feature = "embedded-io-async")]
    pub(crate) fn packets(&self) -> impl FnMut(&mut [u8]) -> usize {
        let mut progress = crate::console::packets::Progress::DONE;
        (progress.unfinished, progress.checksum) = (true, self.checksum);
        move |packet| progress.fill(packet, |out| self.speaker.speak(out))
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("verdict", &self.verdict).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Output<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Output {{ verdict: {}, .. }}", self.verdict());
    }
}
