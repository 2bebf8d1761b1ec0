//! How a named game's rule is used.
//!
//! A rule is a function that is given a heap and lists its options, the things that one move can leave.
//! It reports each to an [`Options`], which does one job with them, such as finding a winning move.
//!
//! An option is described by its total, the counters that it leaves, and by its smaller part, which is
//! 0 if it leaves one heap or none. Leaving the heaps 2 and 5 has the total 7 and the smaller part 2. A
//! run is a group of options with one total and consecutive smaller parts, such as 1+6, 2+5 and 3+4.

use super::Quotient;
use super::octal::{LEAVES_ONE, LEAVES_TWO, Octal, WHOLE};
use super::values::HeapTable;
use crate::Leave;

/// What a rule reports to. The rule calls [`leave`](Self::leave) or [`split`](Self::split) once for
/// each option of a heap, which is each thing that one move can leave of it. The order does not matter.
///
/// A rule is a `const fn(heap: u64, to: &mut Options)`. nimrom calls that one function to compute the
/// Grundy values, to find a move, to test whether a move is legal and to list the moves.
#[derive(Debug)]
pub struct Options<'a> {
    job: Job<'a>,
    pub(super) found: Option<Leave>,
    /// How many options `Job::Nth` has seen so far, or how many runs `Job::List` has.
    pub(super) count: u64,
}

/// What is recorded for each heap while a game is solved at compile time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub value: u16,
    /// The most moves that split a heap, in any one game from this heap. The count stops at 255.
    pub splits: u8,
}

/// What is gathered from the options of one heap, to solve that heap at compile time.
#[derive(Debug)]
pub(super) struct Reached {
    /// For each Grundy value, whether some option has it. The last flag is past every `u16` and so is
    /// never set, which ends the search for the first unset flag.
    pub reached: [bool; 65_537],
    /// The most moves that split a heap, in any one game that starts with one of the options so far.
    /// The count stops at 255.
    pub most_splits: u8,
    /// Whether the rule named an option with a part as large as the heap, or larger. That is a fault in
    /// the rule.
    pub too_large: bool,
}

impl Reached {
    pub const NONE: Self = Self { reached: [false; 65_537], most_splits: 0, too_large: false };
}

/// What an [`Options`] does with the options that it is told. This is an enum since a `const fn` can
/// call neither a trait's method nor a closure.
#[derive(Debug)]
pub(super) enum Job<'a> {
    /// Records each option's Grundy value and count of splits in `marks`. They are worked out from
    /// `known`, which has an entry for every smaller heap.
    Mark { known: &'a [Known], marks: &'a mut Reached },
    /// Finds an option that meets the goal. Of several, it picks the one that takes the most, and then
    /// the one with the least smaller part.
    To(Goal<'a>),
    /// Finds the option with this `total` and this `smaller` part or, if there is none, the next one in
    /// order. The order is by falling total, and then by rising smaller part: a Kayles heap of 4 has
    /// 0+3, 1+2, 0+2, 1+1. This job serves both to test a move and to step from one move to the next.
    From { total: u64, smaller: u64 },
    /// Finds the option with this index, in the order that the rule names them, and counts them all.
    Nth(u64),
    /// Writes each run into the slice, as its total, its least smaller part and its largest smaller
    /// part. Runs that do not fit are still counted, so the caller can try again with more room.
    #[cfg(feature = "std")]
    List(&'a mut [[u64; 3]]),
}

/// What a search for a move wants that move to leave.
#[derive(Clone, Copy, Debug)]
pub enum Goal<'a> {
    /// Parts whose Grundy values, looked up in this table, XOR to this number.
    Value(&'a HeapTable<'a>, u16),
    /// Parts that make the whole position lost for the opponent, in misère play. The number is the
    /// element (see [`Quotient`]) of all the position's other heaps together.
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

// `leave` and the loop in `splits` run for every option while the user's crate compiles. The compiler
// interprets unoptimised code there, in which every function call is slow, even one to `len`. So they
// make as few calls as they can. They must still compare each index with a length before using it, or
// firmware would link the code for an index that is out of bounds, which panics.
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

    /// Writes as many of the runs of options of `heap` as fit into `runs`, as [`Job::List`] describes.
    /// Gives how many runs there are in all.
    #[cfg(feature = "std")]
    pub(crate) fn list(rule: fn(u64, &mut Options<'_>), heap: u64, runs: &mut [[u64; 3]]) -> usize {
        let mut options = Options::new(Job::List(runs));
        rule(heap, &mut options);
        options.count as usize
    }

    /// The rule of every octal game: reports to `to` the options that `code` allows from `heap`.
    /// `IS_BAKING` is true only while solving at compile time. With false, the code for `Job::Mark` is
    /// left out of flash.
    pub(super) const fn of_code<const IS_BAKING: bool>(
        code: Octal<'_>,
        heap: u64,
        to: &mut Options<'_>,
    ) {
        let mut take = 0;
        while take <= code.most()
            && let Some(left) = heap.checked_sub(take as u64)
        {
            // The smaller parts start at 0 if this take may leave the rest unsplit, and otherwise at 1.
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

    /// Reports a run: a move may leave `total` counters in two parts, the smaller being any from
    /// `least` to `most`. Since they are reported together, a search need not visit each split of a
    /// 64-bit heap.
    const fn splits(&mut self, total: u64, least: u64, most: u64) {
        let Job::Mark { known, ref mut marks } = self.job else {
            return self.search(total, least, most);
        };
        let len = known.len();
        // Every part must be smaller than the heap, whose size is `len`. The largest part is
        // `total - least`.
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

    /// Does the job on one run: the options that leave `total`, with a smaller part from `least` to
    /// `most`. `Job::Mark` comes here only with an option that is too large.
    const fn search(&mut self, total: u64, least: u64, most: u64) {
        let mut smaller = least;
        match &mut self.job {
            Job::Mark { marks, .. } => return marks.too_large = true,
            Job::To(goal) => {
                while smaller <= most && !goal.is_met(smaller, total - smaller) {
                    // Both parts are now past the end of the table, where its numbers repeat. Later
                    // splits would only give pairs of numbers that have already been tried.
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
#[inline(never)] // Gives the function one address, which `HeapGame::is_grundys` compares.
pub const fn grundy(heap: u64, to: &mut Options<'_>) {
    to.splits(heap, 1, heap.saturating_sub(1) / 2);
}

#[cfg(feature = "defmt")]
impl defmt::Format for Options<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Options {{ found: {}, .. }}", self.found);
    }
}
