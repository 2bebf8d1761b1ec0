//! A named game: its rule, and its values.

use core::ptr::fn_addr_eq;

use super::octal::Octal;
use super::options::Job;
use super::values::HeapTable;
use super::{Goal, Options, Quotient, grundy};
use crate::game::divide;
use crate::sealed::Sealed;
use crate::{Game, Leave, Periodicity, Rule};

/// The function that lists a heap's options, with what is known of its splits.
#[derive(Clone, Copy, Debug)]
pub enum Law<'a> {
    /// The function is always `Options::of_code`. As a pointer, it is linked only into firmware
    /// that has an octal game.
    Octal(Octal<'a>, fn(Octal<'_>, u64, &mut Options<'_>)),
    /// A rule of the user's own, and the most splits in any line of play from each heap. The last
    /// count stands for every larger heap too, and 255 stands for too many to count.
    Function(fn(u64, &mut Options<'_>), &'a [u8]),
    /// Grundy's game, as a computer or a build script has solved it, and the function `grundy`.
    Grundy(fn(u64, &mut Options<'_>)),
}

impl<'a> Law<'a> {
    pub(crate) const fn octal(code: Octal<'a>) -> Self {
        Self::Octal(code, Options::of_code::<false>)
    }
}

/// A solved game with a name. [The module](crate::rule) lists the ways to get one.
///
/// It answers for every heap if its period is proved, and otherwise up to its bound. In misère play
/// the same is true of its [`Quotient`], if it has one.
#[derive(Clone, Copy, Debug)]
pub struct HeapGame<'a> {
    pub(crate) name: &'a str,
    pub(crate) law: Law<'a>,
    pub(crate) values: HeapTable<'a>,
    pub(crate) quotient: Option<Quotient<'a>>,
}

impl<'a> HeapGame<'a> {
    /// What `game=` calls it.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Its octal code, if it has one.
    pub const fn code(&self) -> Option<&'a str> {
        match self.law {
            Law::Octal(code, _) => Some(code.text()),
            _ => None,
        }
    }

    /// What decides its misère play, if that is solved.
    pub const fn quotient(&self) -> Option<&Quotient<'a>> {
        self.quotient.as_ref()
    }

    /// The bytes that the values take, packed at the fewest bits that hold them.
    pub const fn packed_len(&self) -> usize {
        self.values.packed_len()
    }

    /// A game with no values at all is only a rule, and has no bound.
    pub(crate) const fn is_past_bound(&self, heap: u64) -> bool {
        self.values.covers(0) && !self.values.covers(heap)
    }

    /// The most splits in any line of play from `heap`.
    pub(crate) fn most_splits(&self, heap: u64) -> u64 {
        match self.law {
            // Each split uses up its take, and one counter that the new heap must have.
            Law::Octal(code, _) => (code.least_split())
                .map_or(0, |take| divide(heap.saturating_sub(1), take as u64 + 1).0),
            Law::Function(_, splits) => {
                match splits.get(heap.min(splits.len() as u64) as usize).or(splits.last()) {
                    Some(&count) if count < u8::MAX => count.into(),
                    _ => u64::MAX,
                }
            }
            // At least one heap of 2 is left at the end.
            Law::Grundy(_) => heap.saturating_sub(2),
        }
    }

    /// Whether it is played on a row of pins: some moves split, and every move knocks a pin down.
    pub(crate) fn is_row(&self) -> bool {
        matches!(self.law, Law::Octal(code, _) if code.least_split() > Some(0))
    }

    /// Whether it is Grundy's game. Its function tells, since a user may give any rule that name.
    pub(crate) fn is_grundys(&self) -> bool {
        let ours: fn(u64, &mut Options<'_>) = grundy;
        matches!(self.law, Law::Function(rule, _) | Law::Grundy(rule) if fn_addr_eq(rule, ours))
    }

    pub(crate) fn option_to(&self, heap: u64, goal: Goal<'_>) -> Option<Leave> {
        self.find(heap, Job::To(goal))
    }

    /// The option that is listed after `last`, or the first.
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
