//! A named game: its rule, and its values.

use super::octal::Octal;
use super::options::Job;
use super::values::Values;
use super::{Goal, Options, Quotient, Splits};
use crate::sealed::Sealed;
use crate::{Game, Leave, Periodicity, Rule};

/// What names a heap's options.
#[derive(Clone, Copy, Debug)]
pub enum Law<'a> {
    /// The function is always `Options::of_code`. As a pointer, it is linked only into firmware
    /// that has an octal game.
    Octal(Octal<'a>, fn(Octal<'_>, u64, &mut Options<'_>)),
    /// A rule of the user's own, or that of Grundy's game.
    Function(fn(u64, &mut Options<'_>)),
}

impl<'a> Law<'a> {
    pub(crate) const fn octal(code: Octal<'a>) -> Self {
        Self::Octal(code, Options::of_code)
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
    pub(crate) values: Values<'a>,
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
            Law::Function(_) => None,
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

    pub(crate) fn option_to(&self, heap: u64, goal: Goal<'_>, splits: Splits) -> Option<Leave> {
        self.find(heap, Job::To(goal), splits)
    }

    /// The option that is listed after `last`, or the first.
    pub(crate) fn option_after(
        &self,
        heap: u64,
        last: Option<Leave>,
        splits: Splits,
    ) -> Option<Leave> {
        let (total, smaller) = last.map_or((u64::MAX, 0), |last| (last.total(), last.left + 1));
        self.find(heap, Job::From { total, smaller }, splits)
    }

    pub(crate) fn allows(&self, heap: u64, leave: Leave) -> bool {
        let job = Job::From { total: leave.total(), smaller: leave.sorted().left };
        self.find(heap, job, Splits::Allowed) == Some(leave.sorted())
    }

    pub(crate) fn nth_option(&self, heap: u64, index: u64, splits: Splits) -> Option<Leave> {
        self.find(heap, Job::Nth(index), splits)
    }

    pub(crate) fn count_options(&self, heap: u64, splits: Splits) -> u64 {
        let options = &mut Options::new(Job::Nth(0), splits);
        self.visit(heap, options);
        options.count
    }

    fn find(&self, heap: u64, job: Job<'_>, splits: Splits) -> Option<Leave> {
        let options = &mut Options::new(job, splits);
        self.visit(heap, options);
        // Copied whole, it would link `memcpy`, which takes 600 bytes of flash.
        options.found.map(|found| Leave::two(found.left, found.right))
    }

    fn visit(&self, heap: u64, options: &mut Options<'_>) {
        match self.law {
            Law::Octal(code, rule) => rule(code, heap, options),
            Law::Function(rule) => rule(heap, options),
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
