//! The two ends of a receive queue that was split.

use super::Output;
use crate::Storage;
use crate::protocol::Engine;
use crate::serial::RxQueue;
use crate::serial::queue::{Received, Ring, show_len};

impl<const N: usize> RxQueue<N> {
    /// The two ends, for handing one to an interrupt.
    #[deprecated = "share the queue itself, as a `static`: it has `push` and `feed`"]
    pub fn split(&mut self) -> (RxProducer<'_>, RxConsumer<'_>) {
        (RxProducer(self.ring()), RxConsumer(self.ring()))
    }
}

show_len!(RxProducer: impl[] RxProducer<'_>);
show_len!(RxConsumer: impl[] RxConsumer<'_>);

/// The end of an [`RxQueue`] that the receive interrupt fills.
#[deprecated = "use `RxQueue::push` and `RxQueue::mark_lost`"]
pub struct RxProducer<'a>(&'a Ring);

/// The end of an [`RxQueue`] that feeds the engine.
#[deprecated = "use `RxQueue::feed`"]
pub struct RxConsumer<'a>(&'a Ring);

impl RxProducer<'_> {
    /// See [`RxQueue::push`].
    pub fn push(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// See [`RxQueue::mark_lost`].
    pub fn mark_lost(&mut self) {
        self.0.mark_lost();
    }

    /// See [`RxQueue::is_full`].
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
        let Received::Byte(byte) = self.0.pop()? else {
            engine.mark_lost();
            return None;
        };
        engine.push(byte)
    }
}
