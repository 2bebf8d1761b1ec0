//! What a driver needs of a console.

use crate::sealed::Sealed;
use crate::{Game, Outcome};

/// A [`Console`](super::Console), whatever its verbs and sizes: bytes in, packets out.
///
/// Input and output take turns. Once there is output, [`fill`](Self::fill), [`drain`](Self::drain)
/// or [`discard`](Self::discard) it, and only then is more input taken. Nothing is borrowed between
/// calls, so a DMA or USB interrupt can ask for each packet as it has room.
pub trait Serve: Sealed {
    /// How many bytes a client may send before it reads a reply. Your receive buffer must hold them.
    const RX: usize;
    /// The games that the console has baked in, which are its state's
    /// [`CATALOG`](super::State::CATALOG).
    const CATALOG: &'static [&'static dyn Game];

    /// Takes received bytes until there is output, and returns the rest.
    #[must_use = "the bytes that are returned have not been taken yet"]
    fn feed<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8];

    /// [`Self::feed`] for one byte, which returns whether there is output now. Call it only while there
    /// is none.
    #[doc(hidden)]
    fn take(&mut self, byte: u8) -> bool;

    /// Answers one whole line, for a firmware whose own shell reads and edits lines. The reply replaces
    /// any output that is still unsent. A line that [`Self::feed`] has half collected is left as it is.
    fn answer(&mut self, line: &[u8]);

    /// Notes that a byte was lost or damaged since the last one fed. The line gets
    /// `err line-error` when it ends.
    fn mark_lost(&mut self);

    /// Starts afresh, as at boot or when a terminal connects: the line and any output are dropped,
    /// echo goes off, and the banner becomes the output.
    fn greet(&mut self);

    /// Whether there is an echo or a reply to send.
    fn has_output(&self) -> bool;

    /// Moves the next bytes of the output into `packet`, and returns how many they are. The packet is
    /// filled completely unless the output ends first. Lines end with CRLF.
    fn fill(&mut self, packet: &mut [u8]) -> usize;

    /// Gives `sink` all the output, in short pieces. For a UART that takes a byte at a time, this needs
    /// less code than [`Self::fill`]. Do not mix the two for one output: after a `fill`, this gives
    /// nothing and drops the rest.
    fn drain(&mut self, sink: impl FnMut(&[u8]));

    /// Drops what is left of the output.
    fn discard(&mut self);

    /// Whether the last reply reported a win or a loss, for showing on an LED. It is `None` unless the
    /// request was `win`, `summer`, `checkers` or another verb that has a
    /// [`verdict`](super::Verb::verdict).
    fn verdict(&self) -> Option<Outcome>;
}
