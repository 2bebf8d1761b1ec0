//! Solving games at run time.

use core::{error, fmt};

use super::proved::Proved;
use super::solver::PlainSolver;
use super::{BAKED_GAMES, Game, MoveSet, Moves, Periodicity, Sealed, formula};
use crate::log::log;

/// Memory for a [`Workspace`], a byte for each Grundy value.
///
/// `[u8; N]` is fixed. With the `std` feature, `Vec<u8>` grows as needed, up to 2^26 values.
pub trait Storage: sealed::Buffer {}

impl<T: sealed::Buffer> Storage for T {}

mod sealed {
    pub trait Buffer: AsRef<[u8]> + Sync {
        const EMPTY: Self;
        const CAPACITY: usize;
        const GROWS: bool = false;

        /// The first `len` bytes, with what they held before, if there is memory for them.
        fn prefix(&mut self, len: usize) -> Option<&mut [u8]>;
    }

    impl<const N: usize> Buffer for [u8; N] {
        const EMPTY: Self = [0; N];
        const CAPACITY: usize = N;

        fn prefix(&mut self, len: usize) -> Option<&mut [u8]> {
            self.get_mut(..len)
        }
    }

    #[cfg(feature = "std")]
    impl Buffer for Vec<u8> {
        const EMPTY: Self = Vec::new();
        const CAPACITY: usize = crate::game::solver::HOST_VALUES;
        const GROWS: bool = true;

        fn prefix(&mut self, len: usize) -> Option<&mut [u8]> {
            self.try_reserve_exact(len.saturating_sub(self.len())).ok()?;
            self.resize(len, 0);
            Some(self)
        }
    }
}

/// The answer lies beyond the [`Workspace`] or a [heap game](crate::rule)'s bound, and no period was
/// proved within it. A workspace that grows ends early if memory runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TooBig;

impl fmt::Display for TooBig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no period within the workspace or the bound")
    }
}

impl error::Error for TooBig {}

/// Answers for any game of up to `MOVES` moves.
///
/// A game in [`BAKED_GAMES`], or one with a closed form, takes constant time
/// and leaves the storage alone. Any other is solved only as far as the question needs, or until
/// its period is proved, and is kept for the next question.
///
/// ```
/// use nimrom::{MoveSet, TooBig, Workspace};
///
/// let mut workspace: Workspace = Workspace::new();
/// let short = MoveSet::new(&[2, 5, 7])?;
/// assert_eq!(workspace.periodicity(&short)?.period, 22);
///
/// let long = MoveSet::new(&[42, 146, 188, 247])?;
/// assert_eq!(workspace.game(&long, 42)?.value(42), Some(1));
/// assert_eq!(workspace.game(&long, 5000).err(), Some(TooBig));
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
    /// An empty workspace. In a `static` it takes no flash.
    pub const fn new() -> Self {
        Self { solver: PlainSolver::new(), moves: MoveSet::EMPTY, storage: S::EMPTY }
    }

    /// The least preperiod and period.
    ///
    /// # Errors
    /// If the proof does not fit the storage: it takes preperiod + period + the largest move.
    pub fn periodicity(&mut self, moves: &MoveSet<MOVES>) -> Result<Periodicity, TooBig> {
        self.game(moves, u64::MAX)?.period().ok_or(TooBig)
    }

    /// The game of `moves`, with the values of the heaps up to `reach` at least.
    ///
    /// # Errors
    /// If `reach` lies beyond the storage and no period is proved within it.
    pub fn game<'a>(
        &'a mut self,
        moves: &'a MoveSet<MOVES>,
        reach: u64,
    ) -> Result<&'a dyn Game, TooBig> {
        match BAKED_GAMES.iter().find(|table| table.moves().iter().eq(moves.as_slice())) {
            Some(&table) => Ok(table),
            None if formula::applies(moves.as_slice()) => Ok(moves),
            None => self.solve(moves, reach).map(|()| self as &dyn Game),
        }
    }

    /// Makes `set` the workspace's own [`Game`], with the heaps up to `reach`.
    #[inline(never)] // Keeps the solver's variables out of the frame of every other request.
    pub(crate) fn solve(&mut self, set: &MoveSet<MOVES>, reach: u64) -> Result<(), TooBig> {
        let moves = set.as_slice();
        if self.moves.assign(set) {
            log!(debug, "solving {}", moves);
            self.solver = PlainSolver::new();
        }
        let inside = reach < S::CAPACITY as u64;
        let goal = if inside { reach as usize + 1 } else { S::CAPACITY };
        while let Some(len) = self.solver.next_len(goal, S::CAPACITY) {
            self.solver.extend(moves, self.storage.prefix(len).ok_or(TooBig)?, S::CAPACITY);
        }
        if inside || self.solver.cycle().is_some() { Ok(()) } else { Err(TooBig) }
    }

    /// After [`TooBig`]: whether the storage could not grow as far as its limit.
    pub(crate) fn is_out_of_memory(&self) -> bool {
        S::GROWS && self.solver.next_len(S::CAPACITY, S::CAPACITY).is_some()
    }

    #[inline(always)]
    pub(crate) fn proved(&self) -> Proved<'_> {
        Proved::new(self.storage.as_ref(), &self.solver)
    }
}

impl<S, const MOVES: usize> Sealed for Workspace<S, MOVES> {}

/// The last game that needed the storage, as far as it was solved.
impl<S: Storage, const MOVES: usize> Game for Workspace<S, MOVES> {
    fn value(&self, heap: u64) -> Option<u64> {
        self.proved().grundy(heap).map(u64::from)
    }

    fn takes(&self) -> Moves<'_> {
        self.moves.takes()
    }

    fn period(&self) -> Option<Periodicity> {
        self.proved().periodicity()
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

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;
    use crate::console::Serve;

    /// Storage that could hold 4,096 values, on a machine with memory for 2,048.
    struct Starved([u8; 2048]);

    impl AsRef<[u8]> for Starved {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    impl sealed::Buffer for Starved {
        const EMPTY: Self = Self([0; 2048]);
        const CAPACITY: usize = 4096;
        const GROWS: bool = true;

        fn prefix(&mut self, len: usize) -> Option<&mut [u8]> {
            self.0.get_mut(..len)
        }
    }

    #[test]
    fn an_engine_tells_a_lack_of_memory_from_a_lack_of_a_period() {
        fn period<S: Storage>() -> String {
            let (mut engine, mut reply) = (crate::protocol::Engine::<S>::new(), Vec::new());
            engine.answer(b"period moves=42,146,188,247");
            engine.drain(|bytes| reply.extend_from_slice(bytes));
            String::from_utf8(reply).unwrap()
        }
        assert_eq!(period::<Starved>(), "err too-big out of memory\r\n");
        assert_eq!(period::<[u8; 4096]>(), "err too-big no period within the workspace\r\n");
    }

    #[test]
    fn solves_only_as_far_as_needed_and_keeps_the_game() {
        let mut workspace = Workspace::<Vec<u8>>::new();
        let mut held_after = |moves: &[u32], heap: u64| {
            workspace.game(&MoveSet::new(moves).unwrap(), heap).unwrap();
            workspace.storage.len()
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
