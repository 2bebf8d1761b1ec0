//! How a rule is used: it names a heap's options to a visitor, which does one job with them.

use super::Quotient;
use super::octal::{LEAVES_ONE, LEAVES_TWO, Octal, WHOLE};
use super::values::HeapTable;
use crate::Leave;

/// A rule tells this visitor each of a heap's options, in any order.
///
/// A rule is a `const fn(heap: u64, to: &mut Options)`. The same function bakes the values, finds a
/// move, tests one and lists them all.
#[derive(Debug)]
pub struct Options<'a> {
    job: Job<'a>,
    pub(super) found: Option<Leave>,
    /// How many options, or runs of them, the job has counted.
    pub(super) count: u64,
}

/// What baking knows of a heap that it has solved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub value: u16,
    /// The most splits in any line of play, up to 255.
    pub splits: u8,
}

/// What baking learns from the options of one heap.
#[derive(Debug)]
pub(super) struct Reached {
    /// Whether some option has each value. The last flag is never set.
    pub reached: [bool; 65_537],
    /// The most splits in any line of play, up to 255.
    pub most_splits: u8,
    /// Whether some option is not smaller than the heap.
    pub too_large: bool,
}

impl Reached {
    pub const NONE: Self = Self { reached: [false; 65_537], most_splits: 0, too_large: false };
}

/// A `const fn` can call neither a trait nor a closure, so each job is a variant.
#[derive(Debug)]
pub(super) enum Job<'a> {
    /// Marks each option, given what is `known` of every smaller heap.
    Mark { known: &'a [Known], marks: &'a mut Reached },
    /// Of the options that meet a goal, finds the one that takes the most, and then has the least
    /// smaller part.
    To(Goal<'a>),
    /// Finds the first option that is not listed before the one that leaves this `total`, with this
    /// `smaller` part. Options are listed by rising take, and then by rising smaller part.
    From { total: u64, smaller: u64 },
    /// Finds the option with this index, in the order that the rule names them, and counts them all.
    Nth(u64),
    /// Counts the runs of options, and keeps as many as fit: each total, and its least and largest
    /// smaller part.
    #[cfg(feature = "std")]
    List(&'a mut [[u64; 3]]),
}

/// What a move is to leave.
#[derive(Clone, Copy, Debug)]
pub enum Goal<'a> {
    /// Heaps that have this value together.
    Value(&'a HeapTable<'a>, u16),
    /// Heaps that make a misère position lost, when the other heaps have this element.
    Loss(&'a Quotient<'a>, u16),
}

impl Goal<'_> {
    const fn is_met(self, a: u64, b: u64) -> bool {
        match self {
            Self::Value(values, value) => values.get(a) ^ values.get(b) == value,
            Self::Loss(quotient, rest) => {
                quotient.is_lost(quotient.times(quotient.times(rest, a), b))
            }
        }
    }

    /// How many heaps the goal's table stores.
    const fn len(self) -> usize {
        match self {
            Self::Value(values, _) | Self::Loss(Quotient { columns: values, .. }, _) => values.len,
        }
    }
}

// `leave` and the loop of `splits` run for every option while the user's crate compiles. Const
// evaluation interprets unoptimised code, where each call is slow, even one of `len`. So they make as
// few as they can. They must still compare each index with a length, or firmware would have a path
// to a panic.
impl<'a> Options<'a> {
    /// A move may leave one heap of this size, or nothing if it is 0.
    pub const fn leave(&mut self, size: u64) {
        if let Job::Mark { known, ref mut marks } = self.job
            && size < known.len() as u64
        {
            let Known { value, splits } = known[size as usize];
            marks.reached[value as usize] = true;
            if splits > marks.most_splits {
                marks.most_splits = splits;
            }
        } else {
            self.search(size, 0, 0)
        }
    }

    /// A move may leave two heaps of these sizes.
    pub const fn split(&mut self, a: u64, b: u64) {
        let smaller = if a < b { a } else { b };
        self.splits(a.saturating_add(b), smaller, smaller);
    }

    pub(super) const fn new(job: Job<'a>) -> Self {
        Self { job, found: None, count: 0 }
    }

    /// Has `rule` do [`Job::List`], and gives the count.
    #[cfg(feature = "std")]
    pub(crate) fn list(rule: fn(u64, &mut Options<'_>), heap: u64, runs: &mut [[u64; 3]]) -> usize {
        let mut options = Options::new(Job::List(runs));
        rule(heap, &mut options);
        options.count as usize
    }

    /// The rule of every octal game. Unless it `IS_BAKING`, the code that marks is left out of flash.
    pub(super) const fn of_code<const IS_BAKING: bool>(
        code: Octal<'_>,
        heap: u64,
        to: &mut Options<'_>,
    ) {
        let mut take = 0;
        while take <= code.most()
            && let Some(left) = heap.checked_sub(take as u64)
        {
            // A smaller part of 0 is no split.
            let least = !code.allows(take, if left == 0 { WHOLE } else { LEAVES_ONE }) as u64;
            let most = if code.allows(take, LEAVES_TWO) { left / 2 } else { 0 };
            if IS_BAKING {
                to.splits(left, least, most)
            } else {
                to.search(left, least, most)
            }
            take += 1;
        }
    }

    /// A move may split `total` in two, with a smaller part from `least` to `most`. Named together,
    /// the splits of a 64-bit heap need not be visited one by one.
    const fn splits(&mut self, total: u64, least: u64, most: u64) {
        let Job::Mark { known, ref mut marks } = self.job else {
            return self.search(total, least, most);
        };
        let len = known.len();
        // The first split has the largest part of all.
        if least <= most && total - least >= len as u64 || most >= 1 << 32 {
            return marks.too_large = true;
        }
        let (mut a, mut b) = (least as usize, (total as usize).wrapping_sub(least as usize));
        while a <= most as usize && a < len && b < len {
            let (left, right) = (known[a], known[b]);
            marks.reached[(left.value ^ right.value) as usize] = true;
            let count = left.splits as u16 + right.splits as u16 + (a > 0) as u16;
            if count > marks.most_splits as u16 {
                marks.most_splits = if count < 255 { count as u8 } else { 255 };
            }
            a += 1;
            b -= (b > 0) as usize;
        }
    }

    /// Looks among the ways to leave `total`, with a smaller part from `least` to `most`.
    const fn search(&mut self, total: u64, least: u64, most: u64) {
        let mut smaller = least;
        match &mut self.job {
            Job::Mark { marks, .. } => return marks.too_large = true,
            Job::To(goal) => {
                while smaller <= most && !goal.is_met(smaller, total - smaller) {
                    // Past the table both parts repeat, so no later split is of a new kind.
                    if smaller >= goal.len() as u64 {
                        return;
                    }
                    smaller += 1;
                }
            }
            Job::From { total: from, .. } if total > *from => return,
            Job::From { total: from, smaller: first } if total == *from && least < *first => {
                smaller = *first
            }
            Job::From { .. } => {}
            Job::Nth(index) => {
                let before = self.count;
                self.count = before.saturating_add(most.saturating_add(1).saturating_sub(least));
                let Some(skipped) = index.checked_sub(before) else { return };
                smaller = least.saturating_add(skipped);
            }
            #[cfg(feature = "std")]
            Job::List(runs) => {
                if self.count < runs.len() as u64 {
                    runs[self.count as usize] = [total, least, most];
                }
                return self.count += 1;
            }
        }
        let is_better = match self.found {
            None => true,
            Some(found) if found.total() == total => smaller < found.left,
            Some(found) => (total > found.total()) == matches!(self.job, Job::From { .. }),
        };
        if smaller <= most && is_better {
            self.found = Some(Leave::two(smaller, total - smaller));
        }
    }
}

/// The rule of Grundy's game: split a heap into two of different sizes.
///
/// ```
/// use nimrom::Game;
///
/// assert_eq!(nimrom::bake_rule!(nimrom::rule::grundy, 100).value(13), Some(3));
/// ```
#[inline(never)] // It then has one address, by which play knows this rule from another of its name.
pub const fn grundy(heap: u64, to: &mut Options<'_>) {
    to.splits(heap, 1, heap.saturating_sub(1) / 2);
}

#[cfg(feature = "defmt")]
impl defmt::Format for Options<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Options {{ found: {}, .. }}", self.found);
    }
}
