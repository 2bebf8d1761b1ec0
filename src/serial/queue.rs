//! Received bytes, on their way from an interrupt to the console.

use core::fmt;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

use crate::console::Serve;

/// Stands in the queue where bytes were lost. A received 0xFF is queued as 0xFE, which the
/// protocol treats alike, so the news of a gap keeps its place without a wider queue.
const GAP: u8 = 0xFF;
/// Slots that bytes leave free, so that an overflow can always be told: a gap and a line end.
const RESERVE: usize = 2;

/// A lock-free receive queue that never loses a byte unnoticed.
///
/// One interrupt pushes to it and one task feeds from it, so it can be a plain `static`. It only
/// loads and stores atomically, and so works on cores without compare-and-swap.
///
/// It holds `N - 3` bytes, which must be the console's `RX` and one more: a request that ends with
/// CRLF is answered at its CR, so the client may fill the window again while that LF still waits.
///
/// ```
/// use nimrom::console::Serve;
/// use nimrom::protocol::Engine;
/// use nimrom::serial::RxQueue;
///
/// static QUEUE: RxQueue = RxQueue::new();
///
/// // In the interrupt:
/// assert!(b"win 1".iter().all(|&byte| QUEUE.push(byte)));
/// QUEUE.mark_lost();
/// assert!(b"8\r".iter().all(|&byte| QUEUE.push(byte)));
///
/// let (mut engine, mut packet): (Engine, _) = (Engine::new(), [0; 64]);
/// assert!(QUEUE.feed(&mut engine));
/// engine.fill(&mut packet);
/// assert!(packet.starts_with(b"err line-error"));
/// ```
pub struct RxQueue<const N: usize = 259> {
    /// The next slot to read and the next to write. They are equal when the queue is empty. Only the
    /// consumer moves `head`, and only the producer changes the other fields.
    head: AtomicUsize,
    tail: AtomicUsize,
    /// How many more bytes are known to fit. The consumer can only add to that, so the queue is
    /// measured again only when this runs out.
    room: AtomicUsize,
    /// The current line has been cut off, and its remaining bytes are dropped.
    cutting: AtomicBool,
    slots: [AtomicU8; N],
}

impl<const N: usize> RxQueue<N> {
    /// An empty queue. In a `static` it takes no flash.
    pub const fn new() -> Self {
        const { assert!(N > RESERVE + 1, "an RxQueue holds N - 3 bytes, so N is at least 4") };
        Self {
            head: AtomicUsize::new(0),
            tail: AtomicUsize::new(0),
            room: AtomicUsize::new(0),
            cutting: AtomicBool::new(false),
            slots: [const { AtomicU8::new(0) }; N],
        }
    }

    /// Queues a received byte, and tells whether there is room for another.
    ///
    /// If the queue is full, the line is cut off: it gets `err line-error`, and its bytes are
    /// dropped up to its end. So are further lines, until there is room again.
    pub fn push(&self, byte: u8) -> bool {
        self.put(byte.min(GAP - 1))
    }

    /// Notes that the UART lost or damaged a byte, after the last one pushed. Tells whether there
    /// is room for another.
    pub fn mark_lost(&self) -> bool {
        self.room.store(0, Relaxed);
        self.put_measuring(GAP)
    }

    /// Whether the next byte would overflow the queue. A UART that reports its own overruns can
    /// keep that byte instead, with its interrupt masked.
    pub fn is_full(&self) -> bool {
        self.free() <= RESERVE
    }

    /// Whether nothing is waiting, so that the core may sleep.
    pub fn is_empty(&self) -> bool {
        self.head.load(Relaxed) == self.tail.load(Relaxed)
    }

    /// Feeds `console` until it has output or the queue is empty, and tells whether it has output.
    ///
    /// A queue too small for the console does not build:
    ///
    /// ```compile_fail,E0080
    /// let mut engine: nimrom::protocol::Engine = Default::default();
    /// nimrom::serial::RxQueue::<258>::new().feed(&mut engine);
    /// ```
    pub fn feed<C: Serve>(&self, console: &mut C) -> bool {
        const { assert!(N > C::RX + RESERVE + 1, "an RxQueue needs N of the console's RX + 4") };
        let mut has_output = console.has_output();
        while !has_output && let Some(item) = self.pop() {
            match item {
                GAP => console.mark_lost(),
                byte => has_output = console.take(byte),
            }
        }
        has_output
    }

    fn pop(&self) -> Option<u8> {
        let head = self.head.load(Relaxed);
        if head == self.tail.load(Acquire) {
            return None;
        }
        let (slot, next) = self.slot(head)?;
        let item = slot.load(Relaxed);
        self.head.store(next, Release);
        Some(item)
    }

    /// Queues a byte or a gap, or cuts off its line.
    fn put(&self, item: u8) -> bool {
        let Some(room @ 1..) = self.room.load(Relaxed).checked_sub(1) else {
            return self.put_measuring(item);
        };
        self.room.store(room, Relaxed);
        self.write(item);
        true
    }

    /// [`Self::put`], once the known room has run out. With none left, a gap and a line end go into
    /// the reserve, so that the line is refused even if no more bytes come.
    #[cold]
    fn put_measuring(&self, mut item: u8) -> bool {
        let (free, cutting) = (self.free(), self.cutting.load(Relaxed));
        if cutting || free <= RESERVE {
            self.cutting.store(item != b'\r' && item != b'\n', Relaxed);
            // If the reserve is in use, the queue already ends with a gap and a line end.
            if cutting || free < RESERVE {
                return free > RESERVE;
            }
            self.write(GAP);
            item = b'\n';
        }
        self.write(item);
        let room = free.saturating_sub(RESERVE + 1);
        self.room.store(room, Relaxed);
        room > 0
    }

    fn write(&self, item: u8) {
        if let Some((slot, next)) = self.slot(self.tail.load(Relaxed)) {
            slot.store(item, Relaxed);
            self.tail.store(next, Release);
        }
    }

    fn free(&self) -> usize {
        let (head, tail) = (self.head.load(Acquire), self.tail.load(Relaxed));
        head + if head > tail { 0 } else { self.slots.len() } - tail - 1
    }

    /// The slot at `place`, and the place after it. A place past the end wraps only when it is used.
    fn slot(&self, place: usize) -> Option<(&AtomicU8, usize)> {
        let index = if place < self.slots.len() { place } else { 0 };
        Some((self.slots.get(index)?, index + 1))
    }

    fn len(&self) -> usize {
        N - 1 - self.free()
    }
}

impl<const N: usize> Default for RxQueue<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for RxQueue<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RxQueue").field("len", &self.len()).finish()
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for RxQueue<N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "RxQueue {{ len: {} }}", self.len());
    }
}
