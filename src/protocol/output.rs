//! What the engine has to send for one byte.

use core::fmt;

use crate::Outcome;
use crate::console::checksum::Checksum;
use crate::console::{BANNER, Speak, Writer};

/// Bytes to send: an echo, a reply, or both. Lines end with CRLF.
///
/// The text is made as it is written, so even the longest reply needs no buffer.
#[must_use = "an output does nothing until it is written"]
pub struct Output<'a> {
    pub(super) speaker: &'a (dyn Speak + Sync),
    pub(super) checksum: Option<Checksum>,
    pub(super) verdict: Option<Outcome>,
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
