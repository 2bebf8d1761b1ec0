//! The limit of work. It is counted, not timed, so a request always gets the same reply.

use crate::console::Error;

pub const PAST_EFFORT: Error = Error::new(&"too-big past the limit of work, which --effort raises");

/// The most heaps whose values are held in memory.
pub const MAX_HEAPS: u64 = 1 << 28;
/// About what it costs to try one move from one heap.
pub const STEPS_PER_TRY: u64 = 16;
/// What a byte costs that is kept. The misère solvers pay it, so that their work bounds their memory.
pub const STEPS_PER_BYTE: u64 = 24;
/// The steps in an effort of 1. A step is about one operation on a 64-bit word.
pub const STEPS_PER_EFFORT: u64 = 28_000_000_000;
/// Progress is reported this often: every few milliseconds.
const REPORT_EVERY: u64 = 1 << 23;

/// How far a long request has come. It ends at the limit, if not before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The steps of work done.
    pub done: u64,
    /// The most that the request may take.
    pub limit: u64,
}

/// One request's meter.
pub struct Work<'a> {
    pub done: u64,
    /// The request is refused once it has done more than this.
    pub allowed: u64,
    limit: u64,
    watch: &'a mut dyn FnMut(Progress),
}

impl<'a> Work<'a> {
    pub fn new(limit: u64, watch: &'a mut dyn FnMut(Progress)) -> Self {
        Self { done: 0, allowed: limit, limit, watch }
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Error> {
        let before = self.done;
        self.done = before.saturating_add(steps);
        if self.done > self.allowed {
            return Err(PAST_EFFORT);
        }
        if self.done / REPORT_EVERY != before / REPORT_EVERY {
            (self.watch)(Progress { done: self.done.min(self.limit), limit: self.limit });
        }
        Ok(())
    }

    /// A meter for going back over solved ground, which reports progress and refuses nothing.
    ///
    /// What that costs depends on earlier requests, so its worst case is paid for in advance, by
    /// lowering what solving is [`allowed`](Self::allowed).
    pub fn prepaid(&mut self) -> Work<'_> {
        Work { done: self.done, allowed: u64::MAX, limit: self.limit, watch: self.watch }
    }

    /// Starts on a job that may take one part in `share` of the limit.
    pub fn restart_with(&mut self, share: u64) {
        (self.done, self.allowed) = (0, self.limit / share);
    }

    /// Starts on a job that may take the whole limit again.
    pub fn restart(&mut self) {
        self.restart_with(1);
    }
}
