//! Solving subtraction games at run time.

use super::solver::{Cycle, PlainSolver};
use super::{BAKED_GAMES, MoveSet, formula};
use crate::game::divide;
use crate::log::log;
use crate::sealed::Sealed;
use crate::{Game, Periodicity, Rule, Unsolved};

/// Memory for a [`Workspace`]: `[u8; N]`, with a byte for each of `N` Grundy values.
pub trait Storage: Sealed + AsRef<[u8]> + AsMut<[u8]> + Sync {
    #[doc(hidden)]
    const EMPTY: Self;
}

impl<const N: usize> Sealed for [u8; N] {}

impl<const N: usize> Storage for [u8; N] {
    const EMPTY: Self = [0; N];
}

/// Solves, at run time, any subtraction game of up to `MOVES` moves. It keeps the Grundy values in `S`.
///
/// Some games take constant time and leave the storage alone: those in [`BAKED_GAMES`], and those that
/// a formula solves, which have one or two moves or only consecutive ones. Any other game is solved
/// only as far as the question needs, or until its values are proved to repeat, and is kept for the
/// next question.
///
/// ```
/// use nimrom::{MoveSet, Unsolved, Workspace};
///
/// let mut workspace: Workspace = Workspace::new();
/// let short = MoveSet::new(&[2, 5, 7])?;
/// assert_eq!(workspace.game(&short, u64::MAX)?.period().unwrap().period, 22);
///
/// let long = MoveSet::new(&[42, 146, 188, 247])?;
/// assert_eq!(workspace.game(&long, 42)?.value(42), Some(1));
/// assert_eq!(workspace.game(&long, 5000).err(), Some(Unsolved::TooBig));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Workspace<S = [u8; 1024], const MOVES: usize = 16> {
    solver: PlainSolver,
    /// The game that `solver` and `storage` belong to.
    moves: MoveSet<MOVES>,
    storage: S,
}

impl<S: Storage, const MOVES: usize> Workspace<S, MOVES> {
    /// An empty workspace. It is all zeros, so a `static` of it takes RAM but no flash.
    pub const fn new() -> Self {
        Self { solver: PlainSolver::new(), moves: MoveSet::EMPTY, storage: S::EMPTY }
    }

    /// The game of `moves`, with the values of the heaps up to `reach` at least.
    ///
    /// # Errors
    /// If the storage is too small for the values up to `reach`, and also too small to prove that the
    /// values repeat. That proof needs room for as many values as the preperiod, the period and the
    /// largest move add up to.
    pub fn game<'a>(
        &'a mut self,
        moves: &'a MoveSet<MOVES>,
        reach: u64,
    ) -> Result<&'a dyn Game, Unsolved> {
        match BAKED_GAMES.iter().find(|table| table.moves().iter().eq(moves.as_slice())) {
            Some(&table) => Ok(table),
            None if formula::applies(moves.as_slice()) => Ok(moves),
            None => self.solve(moves, reach).map(|()| self as &dyn Game),
        }
    }

    /// Solves the game `set` in the storage, for the heaps up to `reach`. The workspace's own [`Game`]
    /// methods then answer for that game.
    #[inline(never)] // Inlined, its variables would take stack even in requests that solve nothing.
    pub(crate) fn solve(&mut self, set: &MoveSet<MOVES>, reach: u64) -> Result<(), Unsolved> {
        let moves = set.as_slice();
        if self.moves.assign(set) {
            log!(debug, "solving {}", moves);
            self.solver = PlainSolver::new();
        }
        let capacity = size_of::<S>();
        let inside = reach < capacity as u64;
        let goal = if inside { reach as usize + 1 } else { capacity };
        while let Some(len) = self.solver.next_len(goal, capacity) {
            let values = self.storage.as_mut().get_mut(..len).ok_or(Unsolved::TooBig)?;
            self.solver.extend(moves, values, capacity);
        }
        if inside || self.solver.cycle().is_some() { Ok(()) } else { Err(Unsolved::TooBig) }
    }
}

impl<S, const MOVES: usize> Sealed for Workspace<S, MOVES> {}

/// A workspace is itself a game: the last one that it solved in its storage, as far as that was solved.
impl<S: Storage, const MOVES: usize> Game for Workspace<S, MOVES> {
    fn value(&self, heap: u64) -> Option<u64> {
        // Past what the solver knows, the storage may hold another game's values.
        let values = self.storage.as_ref().get(..self.solver.known())?;
        let index = if heap < values.len() as u64 {
            heap as usize
        } else {
            let Cycle { preperiod, period } = self.solver.cycle()?;
            preperiod + divide(heap - preperiod as u64, period as u64).1 as usize
        };
        values.get(index).map(|&value| value.into())
    }

    fn rule(&self) -> Rule<'_> {
        self.moves.rule()
    }

    fn period(&self) -> Option<Periodicity> {
        let Cycle { preperiod, period } = self.solver.cycle()?;
        Some(Periodicity { preperiod: preperiod as u64, period: period as u64 })
    }
}

impl<S: Storage, const MOVES: usize> Default for Workspace<S, MOVES> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "defmt")]
impl<S, const MOVES: usize> defmt::Format for Workspace<S, MOVES> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Workspace {{ moves: {} }}", self.moves.as_slice());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_only_as_far_as_needed_and_keeps_the_game() {
        let mut workspace = Workspace::<[u8; 8192]>::new();
        let mut held_after = |moves: &[u32], heap: u64| {
            workspace.game(&MoveSet::new(moves).unwrap(), heap).unwrap();
            workspace.solver.known()
        };
        let long = [42, 146, 188, 247];
        assert_eq!(held_after(&long, 5000), 5001);
        assert_eq!(held_after(&[1, 3, 7, 8], u64::MAX), 5001, "baked");
        assert_eq!(held_after(&[5, 9], u64::MAX), 5001, "closed form");
        assert_eq!(held_after(&long, 10), 5001, "kept");
        // Preperiod 16, period 11 and largest move 10: the proof takes 37 values.
        assert!((37..100).contains(&held_after(&[1, 4, 10], u64::MAX)));
    }
}
