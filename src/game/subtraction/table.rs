//! Baked tables.

use super::moves::largest_take;
use super::solver::Cycle;
use super::{Moves, formula};
use crate::game::divide::Modulus;
use crate::game::packing;
use crate::sealed::Sealed;
use crate::{Game, Periodicity, Rule};

/// A subtraction game solved at compile time, by [`bake!`](crate::bake) or for
/// [`BAKED_GAMES`](crate::BAKED_GAMES). It answers for any heap in constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    moves: &'static [u32],
    preperiod: u32,
    period: Modulus,
    /// 1, 2, 4 or 8 for each value.
    bits: usize,
    /// Empty where a closed form stands in for the values.
    packed: &'static [u8],
}

impl Table {
    /// For const evaluation only.
    pub(crate) const fn new(
        moves: &'static [u32],
        cycle: Cycle,
        bits: usize,
        packed: &'static [u8],
    ) -> Self {
        assert!(packed.len() == packing::bytes_for(cycle.len(), bits));
        let (preperiod, period) = (cycle.preperiod as u32, Modulus::new(cycle.period as u32));
        Self { moves, preperiod, period, bits, packed }
    }

    /// For const evaluation only: a game that has a closed form, and stores no values.
    pub(crate) const fn closed(moves: &'static [u32]) -> Self {
        assert!(formula::applies(moves));
        Self { moves, preperiod: 0, period: Modulus::new(1), bits: 1, packed: &[] }
    }

    /// Whether the player to move wins one heap of this size, in normal play, where the last move wins.
    pub const fn wins(&self, heap: u64) -> bool {
        self.grundy(heap) != 0
    }

    /// The largest take that wins one heap in normal play, which is the one that `move` names. It is
    /// `None` if the player to move loses.
    pub const fn winning_take(&self, heap: u64) -> Option<u64> {
        largest_take!(self.moves, heap, |rest| !self.wins(rest))
    }

    /// The Grundy value of one heap. In normal play the mover loses exactly when it is 0.
    #[inline(always)] // In a known table the lookup then folds, which saves about 200 bytes of flash.
    pub const fn grundy(&self, heap: u64) -> u8 {
        if self.packed.is_empty() {
            return formula::grundy(self.moves, heap);
        }
        let index = match heap.checked_sub(self.preperiod as u64) {
            Some(past) => self.preperiod + self.period.remainder(past),
            None => heap as u32,
        };
        packing::load_aligned(self.packed, self.bits, index as usize)
    }

    /// The moves, in rising order.
    pub const fn moves(&self) -> &'static [u32] {
        self.moves
    }

    /// The proved preperiod and period. The table holds exactly their sum of values, or none.
    pub const fn periodicity(&self) -> Periodicity {
        if self.packed.is_empty() {
            return formula::periodicity(self.moves);
        }
        Periodicity { preperiod: self.preperiod as u64, period: self.period.get() as u64 }
    }

    /// The bytes that the values take, packed at the fewest of 1, 2, 4 or 8 bits that hold them.
    /// It is 0 for a long game that is answered in closed form.
    pub const fn packed_len(&self) -> usize {
        self.packed.len()
    }
}

impl Sealed for Table {}

impl Game for Table {
    #[inline(always)] // A known table's lookup then folds, as in `grundy`.
    fn value(&self, heap: u64) -> Option<u64> {
        Some(self.grundy(heap).into())
    }

    fn rule(&self) -> Rule<'_> {
        Rule::Take(Moves::list(self.moves))
    }

    fn period(&self) -> Option<Periodicity> {
        Some(self.periodicity())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Table {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Table {{ moves: {}, {} }}", self.moves, self.periodicity());
    }
}
