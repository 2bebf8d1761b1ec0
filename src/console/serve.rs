//! What a driver needs of a console.

use crate::sealed::Sealed;
use crate::{Game, Outcome};

/// A [`Console`](super::Console), whatever its verbs and sizes: bytes in, packets out.
///
/// Input and output take turns. Once there is output, [`fill`](Self::fill), [`drain`](Self::drain)
/// or [`discard`](Self::discard) it, and only then is more input taken. Nothing is borrowed between
/// calls, so a DMA or USB interrupt can ask for each packet as it has room.
pub trait Serve: Sealed {
    /// How many bytes a client may have in flight. Your receive buffer must hold them.
    const RX: usize;
    /// The [`CATALOG`](super::State::CATALOG) of its state.
    const CATALOG: &'static [&'static dyn Game];

    /// Takes received bytes until there is output, and returns the rest.
    #[must_use = "the bytes that are returned have not been taken yet"]
    fn feed<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8];

    /// Takes one byte while there is no output, and tells whether there is now.
    #[doc(hidden)]
    fn take(&mut self, byte: u8) -> bool;

    /// Answers one whole line, for a shell that does its own editing. It replaces any output, and
    /// leaves alone the line that is being fed.
    fn answer(&mut self, line: &[u8]);

    /// Notes that a byte was lost or damaged since the last one fed. The line gets
    /// `err line-error` when it ends.
    fn mark_lost(&mut self);

    /// Starts afresh, as at boot or when a terminal connects: the line and any output are dropped,
    /// echo goes off, and the banner becomes the output.
    fn greet(&mut self);

    /// Whether there is an echo or a reply to send.
    fn has_output(&self) -> bool;

    /// Moves the next of the output into `packet`, and returns how many bytes that is. Only the
    /// output's end leaves a packet short. Lines end with CRLF.
    fn fill(&mut self, packet: &mut [u8]) -> usize;

    /// Gives `sink` all the output, in short pieces: the least code for a UART that takes a byte at
    /// a time. After a `fill` it gives nothing, and drops the rest.
    fn drain(&mut self, sink: impl FnMut(&[u8]));

    /// Drops what is left of the output.
    fn discard(&mut self);

    /// Who wins, if the last output answered `win`, `summer`, `checkers` or a verb like them.
    fn verdict(&self) -> Option<Outcome>;
}
