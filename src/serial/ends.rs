//! The two ends of a receive queue that was split.

use super::queue::Ring;
use crate::Storage;
use crate::protocol::{Engine, Output};

/// The end of an [`RxQueue`](super::RxQueue) that the receive interrupt fills.
pub struct RxProducer<'a>(pub(super) &'a Ring);

/// The end of an [`RxQueue`](super::RxQueue) that feeds the engine.
pub struct RxConsumer<'a>(pub(super) &'a Ring);

impl RxProducer<'_> {
    /// See [`RxQueue::push`](super::RxQueue::push).
    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// See [`RxQueue::mark_lost`](super::RxQueue::mark_lost).
    #[inline(always)]
    pub fn mark_lost(&mut self) {
        self.0.mark_lost();
    }

    /// See [`RxQueue::is_full`](super::RxQueue::is_full).
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }
}

impl RxConsumer<'_> {
    /// Whether nothing is waiting, so that the core may sleep.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives `engine` the next byte or gap, if one is waiting, and returns what to send for it.
    #[must_use = "a reply that is not written is lost"]
    pub fn step<
        'e,
        S: Storage,
        const LINE: usize,
        const RX: usize,
        const HEAPS: usize,
        const MOVES: usize,
    >(
        &mut self,
        engine: &'e mut Engine<S, LINE, RX, HEAPS, MOVES>,
    ) -> Option<Output<'e>> {
        let Some(byte) = self.0.pop()? else {
            engine.mark_lost();
            return None;
        };
        engine.push(byte)
    }
}
