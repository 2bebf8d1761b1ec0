//! [`Table`], which holds the Grundy values of a subtraction game that was solved at compile time. The
//! values come to repeat, so it stores them only to the end of the first period. `src/game/mod.rs`
//! defines the terms.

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
    /// How many bits each value takes in `packed`: 1, 2, 4 or 8.
    bits: usize,
    /// The values of the heaps from 0 to the end of the first period. It is empty if a formula in
    /// [`formula`] gives the values instead.
    packed: &'static [u8],
}

impl Table {
    /// A table of the `packed` values, which repeat as `cycle` says. Call it only at compile time,
    /// since it can panic.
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

    /// A table that stores no values, for moves that a formula (a *closed form*) covers. Call it only
    /// at compile time, since it can panic.
    pub(crate) const fn closed(moves: &'static [u32]) -> Self {
        assert!(formula::applies(moves));
        Self { moves, preperiod: 0, period: Modulus::new(1), bits: 1, packed: &[] }
    }

    /// Whether the player to move wins one heap of this size, in normal play, where the last move wins.
    pub const fn wins(&self, heap: u64) -> bool {
        self.grundy(heap) != 0
    }

    /// The most counters that a winning move takes from one heap, in normal play. The verb `move` names
    /// the same move. It is `None` if the player to move loses.
    pub const fn winning_take(&self, heap: u64) -> Option<u64> {
        largest_take!(self.moves, heap, |rest| !self.wins(rest))
    }

    /// The Grundy value of one heap. In normal play the mover loses exactly when it is 0.
    #[inline(always)] // The compiler can then simplify a constant table's lookup. Saves about 200 B of flash.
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

    /// How the values repeat: the number of heaps before they begin to (the preperiod), and the length
    /// that repeats (the period). The table stores preperiod + period values, or none if a formula
    /// gives them.
    pub const fn periodicity(&self) -> Periodicity {
        if self.packed.is_empty() {
            return formula::periodicity(self.moves);
        }
        Periodicity { preperiod: self.preperiod as u64, period: self.period.get() as u64 }
    }

    /// The bytes that the values take, packed at the fewest of 1, 2, 4 or 8 bits that hold them. It is
    /// 0 if the game was too long to tabulate, and a formula gives its values instead.
    pub const fn packed_len(&self) -> usize {
        self.packed.len()
    }
}

impl Sealed for Table {}

impl Game for Table {
    #[inline(always)] // The compiler can then simplify a constant table's lookup, as in `grundy`.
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
