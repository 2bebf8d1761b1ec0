//! A named game: the rule that lists a heap's options (what one move can leave), and the Grundy values.

use core::ptr::fn_addr_eq;

use super::octal::Octal;
use super::options::Job;
use super::values::HeapTable;
use super::{Goal, Options, Quotient, grundy};
use crate::game::divide;
use crate::sealed::Sealed;
use crate::{Game, Leave, Periodicity, Rule};

/// A named game's rule: the function that lists a heap's options. The variant also tells how often a
/// heap can be split in one game, from which a match learns how many heaps it needs room for.
#[derive(Clone, Copy, Debug)]
pub enum Law<'a> {
    /// An octal game's code, and the function that lists options from a code. That is always
    /// `Options::of_code`. It is stored as a pointer, and not called by name, so that firmware with no
    /// octal game does not link it.
    Octal(Octal<'a>, fn(Octal<'_>, u64, &mut Options<'_>)),
    /// A rule of the user's own, and a table by heap size: the most splitting moves that a game from
    /// that heap can have. The table's last entry holds for every larger heap too, and 255 means too
    /// many to count.
    Function(fn(u64, &mut Options<'_>), &'a [u8]),
    /// Grundy's game, in which a move splits a heap into two of different sizes. The function is always
    /// `grundy`. The host's solver and build scripts make this variant, which needs no table of splits.
    Grundy(fn(u64, &mut Options<'_>)),
}

impl<'a> Law<'a> {
    pub(crate) const fn octal(code: Octal<'a>) -> Self {
        Self::Octal(code, Options::of_code::<false>)
    }
}

/// A solved game with a name. [The module](crate::rule) lists the ways to get one.
///
/// It answers for every heap if its Grundy values are proved to repeat, and otherwise up to its bound,
/// the largest heap that was solved. Misère play needs a [`Quotient`], which likewise covers either
/// every heap or those up to a bound.
#[derive(Clone, Copy, Debug)]
pub struct HeapGame<'a> {
    pub(crate) name: &'a str,
    pub(crate) law: Law<'a>,
    pub(crate) values: HeapTable<'a>,
    pub(crate) quotient: Option<Quotient<'a>>,
}

impl<'a> HeapGame<'a> {
    /// The game's name, as a request writes it after `game=`.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The game's [octal code](crate::rule), such as `0.77`, if it has one.
    pub const fn code(&self) -> Option<&'a str> {
        match self.law {
            Law::Octal(code, _) => Some(code.text()),
            _ => None,
        }
    }

    /// The tables that decide the game's misère play, or `None` if it is solved only for normal play.
    pub const fn quotient(&self) -> Option<&Quotient<'a>> {
        self.quotient.as_ref()
    }

    /// The bytes that the values take, packed at the fewest bits that hold them.
    pub const fn packed_len(&self) -> usize {
        self.values.packed_len()
    }

    /// Whether `heap` is larger than the last heap that was solved. It is false for a game with no
    /// values at all, which serves only to list and test moves, on heaps of any size.
    pub(crate) const fn is_past_bound(&self, heap: u64) -> bool {
        self.values.covers(0) && !self.values.covers(heap)
    }

    /// The most moves that split a heap, in any one game that starts from `heap`. Each adds a heap to
    /// the position, so this tells how much room a match needs.
    pub(crate) fn most_splits(&self, heap: u64) -> u64 {
        match self.law {
            // A split takes at least `take` counters, and each heap needs one counter to exist. So `n`
            // splits need `n * (take + 1) + 1` counters.
            Law::Octal(code, _) => (code.least_split())
                .map_or(0, |take| divide(heap.saturating_sub(1), take as u64 + 1).0),
            Law::Function(_, splits) => {
                match splits.get(heap.min(splits.len() as u64) as usize).or(splits.last()) {
                    Some(&count) if count < u8::MAX => count.into(),
                    _ => u64::MAX,
                }
            }
            // A split into unequal parts never leaves two heaps of 1, so the game ends with at least
            // one heap of 2. That makes at most `heap - 1` heaps, from `heap - 2` splits.
            Law::Grundy(_) => heap.saturating_sub(2),
        }
    }

    /// Whether the game can be shown as a row of pins. That is so for an octal game that has splits, if
    /// every split takes at least one counter and so leaves a visible gap between its parts.
    pub(crate) fn is_row(&self) -> bool {
        matches!(self.law, Law::Octal(code, _) if code.least_split() > Some(0))
    }

    /// Whether this is Grundy's game. It compares the rule's function and not the name, since a user
    /// may call any rule `grundy`.
    pub(crate) fn is_grundys(&self) -> bool {
        let ours: fn(u64, &mut Options<'_>) = grundy;
        matches!(self.law, Law::Function(rule, _) | Law::Grundy(rule) if fn_addr_eq(rule, ours))
    }

    pub(crate) fn option_to(&self, heap: u64, goal: Goal<'_>) -> Option<Leave> {
        self.find(heap, Job::To(goal))
    }

    /// The option of `heap` that comes after `last`, or the first option if `last` is `None`. The order
    /// is that of `Heap::moves`: the least take first, and then the most uneven split.
    pub(crate) fn option_after(&self, heap: u64, last: Option<Leave>) -> Option<Leave> {
        let (total, smaller) = last.map_or((u64::MAX, 0), |last| (last.total(), last.left + 1));
        self.find(heap, Job::From { total, smaller })
    }

    pub(crate) fn allows(&self, heap: u64, leave: Leave) -> bool {
        let Some(total) = leave.left.checked_add(leave.right) else { return false };
        let smaller = leave.left.min(leave.right);
        let found = self.find(heap, Job::From { total, smaller });
        found.is_some_and(|found| found.left == smaller && found.right == total - smaller)
    }

    pub(crate) fn nth_option(&self, heap: u64, index: u64) -> Option<Leave> {
        self.find(heap, Job::Nth(index))
    }

    pub(crate) fn count_options(&self, heap: u64) -> u64 {
        let options = &mut Options::new(Job::Nth(0));
        self.visit(heap, options);
        options.count
    }

    fn find(&self, heap: u64, job: Job<'_>) -> Option<Leave> {
        let options = &mut Options::new(job);
        self.visit(heap, options);
        // Copying the `Leave` whole would link `memcpy`, which takes 600 bytes of flash.
        options.found.map(|found| Leave::two(found.left, found.right))
    }

    fn visit(&self, heap: u64, options: &mut Options<'_>) {
        match self.law {
            Law::Octal(code, rule) => rule(code, heap, options),
            Law::Function(rule, _) | Law::Grundy(rule) => rule(heap, options),
        }
    }
}

impl Sealed for HeapGame<'_> {}

impl Game for HeapGame<'_> {
    fn value(&self, heap: u64) -> Option<u64> {
        self.values.covers(heap).then(|| self.values.get(heap).into())
    }

    fn period(&self) -> Option<Periodicity> {
        self.values.periodicity()
    }

    fn rule(&self) -> Rule<'_> {
        Rule::Named(self)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for HeapGame<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "HeapGame({=str})", self.name);
    }
}
