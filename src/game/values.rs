//! A game's Grundy values as bytes, wherever they come from.

use super::divide::divide;
use super::solver::{Cycle, Solver};
use super::{BAKED_GAMES, Periodicity, Table, formula};

/// What a [`Position`](super::Position) reads. A trait would not do in a `const fn`.
#[derive(Clone, Copy, Debug)]
pub enum Values<'a> {
    Baked(&'a Table),
    Formula(&'a [u32]),
    Solved(Proved<'a>),
}

impl<'a> Values<'a> {
    /// The values of `moves`, if they need no solving.
    pub fn unsolved(moves: &'a [u32]) -> Option<Self> {
        let baked = BAKED_GAMES.iter().find(|table| table.moves().iter().eq(moves));
        let formula = || formula::applies(moves).then_some(Self::Formula(moves));
        baked.map(|table| Self::Baked(table)).or_else(formula)
    }

    /// For a heap no larger than those of the position, which were solved to make it.
    pub const fn grundy(&self, heap: u64) -> u8 {
        match self {
            Self::Baked(table) => table.grundy(heap),
            Self::Formula(moves) => formula::grundy(moves, heap),
            Self::Solved(proved) => match proved.grundy(heap) {
                Some(value) => value,
                None => u8::MAX,
            },
        }
    }

    pub fn periodicity(&self) -> Option<Periodicity> {
        match self {
            Self::Baked(table) => Some(table.periodicity()),
            Self::Formula(moves) => Some(formula::periodicity(moves)),
            Self::Solved(proved) => proved.periodicity(),
        }
    }
}

/// What the solver has proved of one game, and no byte more.
#[derive(Clone, Copy, Debug)]
pub struct Proved<'a> {
    values: &'a [u8],
    cycle: Option<Cycle>,
}

impl<'a> Proved<'a> {
    /// Past what `solver` knows, `storage` may hold another game's values.
    pub fn new(storage: &'a [u8], solver: &Solver) -> Self {
        Self { values: storage.get(..solver.known()).unwrap_or_default(), cycle: solver.cycle() }
    }

    pub const fn grundy(&self, heap: u64) -> Option<u8> {
        let index = match self.cycle {
            _ if heap < self.values.len() as u64 => heap as usize,
            Some(Cycle { preperiod, period }) => {
                preperiod + divide(heap - preperiod as u64, period as u64).1 as usize
            }
            None => return None,
        };
        if index < self.values.len() { Some(self.values[index]) } else { None }
    }

    pub fn periodicity(&self) -> Option<Periodicity> {
        let Cycle { preperiod, period } = self.cycle?;
        Some(Periodicity { preperiod: preperiod as u64, period: period as u64 })
    }
}
