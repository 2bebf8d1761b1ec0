//! A named game: its rule, and its values.

use super::octal::Octal;
use super::options::Job;
use super::values::Values;
use super::{Options, Splits};
use crate::sealed::Sealed;
use crate::{Game, Leave, Periodicity, Rule};

/// What names a heap's options.
#[derive(Clone, Copy, Debug)]
pub enum Law<'a> {
    /// The function is always [`Options::of_code`]. As a pointer, it is linked only into firmware
    /// that has an octal game.
    Octal(Octal<'a>, fn(Octal<'_>, u64, &mut Options<'_>)),
    Function(fn(u64, &mut Options<'_>)),
}

impl<'a> Law<'a> {
    pub const fn octal(code: Octal<'a>) -> Self {
        Self::Octal(code, Options::of_code)
    }
}

/// A solved game with a name, from [`bake_rule!`](crate::bake_rule) or
/// [`bake_octal!`](crate::bake_octal).
///
/// It answers for every heap if its period is proved, and otherwise up to its bound.
#[derive(Clone, Copy, Debug)]
pub struct HeapGame<'a> {
    pub(crate) name: &'a str,
    pub(crate) law: Law<'a>,
    pub(crate) values: Values<'a>,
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

    /// The bytes that the values take, packed at the fewest bits that hold them.
    pub const fn packed_len(&self) -> usize {
        self.values.packed_len()
    }

    /// A game with no values at all is only a rule, and has no bound.
    pub(crate) const fn is_past_bound(&self, heap: u64) -> bool {
        self.values.covers(0) && !self.values.covers(heap)
    }

    pub(crate) fn option_to(&self, heap: u64, value: u64, splits: Splits) -> Option<Leave> {
        self.visit(heap, Job::ToValue(&self.values, value.try_into().ok()?), splits).found
    }

    /// The option that is listed after `last`, or the first.
    pub(crate) fn option_after(
        &self,
        heap: u64,
        last: Option<Leave>,
        splits: Splits,
    ) -> Option<Leave> {
        let (total, smaller) = last.map_or((u64::MAX, 0), |last| (last.total(), last.left + 1));
        self.visit(heap, Job::From { total, smaller }, splits).found
    }

    pub(crate) fn allows(&self, heap: u64, leave: Leave) -> bool {
        let job = Job::From { total: leave.total(), smaller: leave.sorted().left };
        self.visit(heap, job, Splits::Allowed).found == Some(leave.sorted())
    }

    pub(crate) fn nth_option(&self, heap: u64, index: u64, splits: Splits) -> Option<Leave> {
        self.visit(heap, Job::Nth(index), splits).found
    }

    pub(crate) fn count_options(&self, heap: u64, splits: Splits) -> u64 {
        self.visit(heap, Job::Nth(0), splits).count
    }

    fn visit<'j>(&self, heap: u64, job: Job<'j>, splits: Splits) -> Options<'j> {
        let mut options = Options::new(job, splits);
        match self.law {
            Law::Octal(code, rule) => rule(code, heap, &mut options),
            Law::Function(rule) => rule(heap, &mut options),
        }
        options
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
