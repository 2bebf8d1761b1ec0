//! The limit of work. It is counted, not timed, so a request always gets the same reply.

use crate::console::Error;
use crate::verbs::source::NO_MEMORY;

pub const PAST_EFFORT: Error = Error::new(&"too-big past the limit of work, which --effort raises");

/// The steps in an effort of 1. A step is about one operation on a 64-bit word.
pub const STEPS_PER_EFFORT: u64 = 28_000_000_000;
/// Progress is reported this often: every few milliseconds.
const REPORT_EVERY: u64 = 1 << 23;

/// How far a long request has come. It ends at the limit, if not before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps of work done.
    pub done: u64,
    /// The most that the request may take.
    pub limit: u64,
}

pub struct Work<'a> {
    pub done: u64,
    pub limit: u64,
    pub watch: &'a mut dyn FnMut(Progress),
}

impl Work<'_> {
    pub fn spend(&mut self, steps: u64) -> Result<(), Error> {
        let before = self.done;
        self.done = before.saturating_add(steps);
        if self.done > self.limit {
            return Err(PAST_EFFORT);
        }
        if self.done / REPORT_EVERY != before / REPORT_EVERY {
            (self.watch)(Progress { done: self.done, limit: self.limit });
        }
        Ok(())
    }
}

/// Runs `job` with no limit: for going over ground that has been paid for.
pub fn unmetered<T>(job: impl FnOnce(&mut Work<'_>) -> T) -> T {
    job(&mut Work { done: 0, limit: u64::MAX, watch: &mut |_| {} })
}

/// `len` words of zeros, or a refusal where `vec!` would abort.
pub fn zeros(len: usize) -> Result<Vec<u64>, Error> {
    let mut words = Vec::new();
    words.try_reserve_exact(len).or(Err(NO_MEMORY))?;
    words.resize(len, 0);
    Ok(words)
}
