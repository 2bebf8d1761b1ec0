//! The limit on how much work one request may take.
//!
//! The solvers count their work in steps, each about one operation on a 64-bit word, and a request is
//! refused once it has taken too many. Steps are counted instead of time so that a request gets the
//! same reply on every computer. The user's `--effort` scales the limit.

use crate::console::Error;

pub const PAST_EFFORT: Error = Error::new(&"too-big past the limit of work, which --effort raises");

/// The most heaps whose values are held in memory.
pub const MAX_HEAPS: u64 = 1 << 28;
/// About how many steps it takes to try one move from one heap.
pub const STEPS_PER_TRY: u64 = 16;
/// The steps that the misère solvers charge for each byte that they store. The limit of work then
/// limits their memory too.
pub const STEPS_PER_BYTE: u64 = 24;
/// The limit of work, in steps, at `--effort 1`.
pub const STEPS_PER_EFFORT: u64 = 28_000_000_000;
/// Progress is reported once in this many steps, which is every few milliseconds.
const REPORT_EVERY: u64 = 1 << 23;

/// How much work a long request has done. The request may finish at any point, and is refused if it
/// passes the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The steps of work done.
    pub done: u64,
    /// The most that the request may take.
    pub limit: u64,
}

/// Counts the steps that one request takes, reports its progress, and refuses it when it has taken too
/// many.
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

    /// A second counter, which reports progress but never refuses. It is for work whose cost has
    /// already been allowed for, such as computing again some values that were solved and then dropped.
    ///
    /// The true cost of such work depends on what earlier requests left in memory, and a refusal must
    /// not. So callers allow for its worst case beforehand, for example by lowering
    /// [`allowed`](Self::allowed).
    pub fn prepaid(&mut self) -> Work<'_> {
        Work { done: self.done, allowed: u64::MAX, limit: self.limit, watch: self.watch }
    }

    /// Sets the count back to 0, for a job that may take the limit divided by `share`.
    pub fn restart_with(&mut self, share: u64) {
        (self.done, self.allowed) = (0, self.limit / share);
    }

    /// Sets the count back to 0, for a job that may take the whole limit.
    pub fn restart(&mut self) {
        self.restart_with(1);
    }
}
