//! Received bytes, on their way from an interrupt to the console.

use core::fmt;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

use crate::console::Serve;

/// The marker that is queued where bytes were lost, called a gap. A received 0xFF is queued as 0xFE,
/// which the protocol treats the same. That frees 0xFF for the marker, so a slot need be no wider than
/// a byte.
const GAP: u8 = 0xFF;
/// How many slots ordinary bytes may not use. When the queue overflows, these hold a `GAP` and a line
/// end, so that the console always learns of the loss.
const RESERVE: usize = 2;

/// A lock-free receive queue that never loses a byte unnoticed.
///
/// One interrupt pushes to it and one task feeds from it, so it can be a plain `static`. It only
/// loads and stores atomically, and so works on cores without compare-and-swap.
///
/// It holds `N - 3` bytes. That must be at least one more than the console's [`RX`](Serve::RX), the
/// bytes that a client may send ahead of the replies. The extra byte is for a request that ends with
/// CRLF. It is answered at its CR, so the client may send `RX` new bytes while the LF is still in the
/// queue.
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
    /// `head` is the next slot to read, and `tail` the next to write. They are equal when the queue is
    /// empty. Only the task that reads moves `head`, and only the interrupt that pushes changes the
    /// other fields.
    head: AtomicUsize,
    tail: AtomicUsize,
    /// How many more bytes are sure to fit. Reading only ever frees slots, so `push` can count this
    /// down and need work out the true free space only when it runs out.
    room: AtomicUsize,
    /// Whether the queue overflowed during the line that is arriving. The rest of that line is dropped.
    cutting: AtomicBool,
    slots: [AtomicU8; N],
}

impl<const N: usize> RxQueue<N> {
    /// An empty queue. It is all zeros, so a `static` of it takes RAM but no flash.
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

    /// Whether the next byte would overflow the queue. If the UART reports its own overruns, firmware
    /// can then mask the receive interrupt and leave that byte in the UART until there is room.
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

    /// Queues `item`, a byte or `GAP`, and tells whether there is room for another. If the queue is
    /// full, the rest of the item's line is dropped.
    fn put(&self, item: u8) -> bool {
        let Some(room @ 1..) = self.room.load(Relaxed).checked_sub(1) else {
            return self.put_measuring(item);
        };
        self.room.store(room, Relaxed);
        self.write(item);
        true
    }

    /// The slow path of [`Self::put`], which works out the true free space. If only the `RESERVE` is
    /// left, it queues a `GAP` and a line end there. The console then refuses the damaged line even if
    /// no more bytes come.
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

    /// The slot at the index `place`, and the index after it. That next index may be `N`, which stands
    /// for slot 0 and is wrapped round here when it is used.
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
