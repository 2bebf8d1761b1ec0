//! The composition of everything.

use super::Output;
use crate::console::{Console, Serve};
use crate::verbs::{ALL, All, Baked, Games};
use crate::{Storage, Workspace};

/// The console with every verb, the [baked games](Baked) and a workspace.
///
/// The parameters are the limits that `info` reports. Their defaults suit a small board.
///
/// | Parameter | Limit |
/// |---|---|
/// | `S` | the [`Workspace`]'s storage |
/// | `LINE` | bytes in a line |
/// | `RX` | bytes that a client may have in flight, which your receive buffer must hold |
/// | `HEAPS` | heaps in a sum; `checkers` needs 7 |
/// | `MOVES` | moves in a game; at most 255 |
pub type Engine<
    S = [u8; 1024],
    const LINE: usize = 192,
    const RX: usize = 255,
    const HEAPS: usize = 16,
    const MOVES: usize = 16,
> = Console<Games<Baked, Workspace<S, MOVES>, HEAPS, MOVES>, All, LINE, RX>;

impl<S: Storage, const LINE: usize, const RX: usize, const HEAPS: usize, const MOVES: usize>
    Engine<S, LINE, RX, HEAPS, MOVES>
{
    /// An engine at the start of a line, with echo off. In a `static` it takes no flash.
    pub const fn new() -> Self {
        Self::serving(Games::new(), ALL)
    }

    /// Takes one received byte, and returns what to send for it, if anything.
    #[must_use = "a reply that is not written is lost"]
    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<Output<'_>> {
        if !self.take(byte) {
            return None;
        }
        // The output is the caller's to send now.
        self.discard();
        Some(Output { speaker: self, checksum: self.progress.checksum, verdict: self.verdict() })
    }

    /// Notes that a byte was lost or damaged since the last [`push`](Self::push). The line gets
    /// `err line-error` when it ends.
    pub fn mark_lost(&mut self) {
        Serve::mark_lost(self);
    }
}

impl<S: Storage, const LINE: usize, const RX: usize, const HEAPS: usize, const MOVES: usize> Default
    for Engine<S, LINE, RX, HEAPS, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}
