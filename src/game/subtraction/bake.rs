//! Solving games at compile time.

use super::solver::{Cycle, MAX_MOVES, PlainSolver};
use super::{DEFAULT_MOVES, MoveSet, MoveSetError, Table, formula};
use crate::Game;
use crate::game::packing;

/// Solves a subtraction game at compile time, giving its [`Table`].
///
/// The moves are `u32` constants, in any order. The result is a const expression:
///
/// ```
/// const GAME: nimrom::Table = nimrom::bake!(1, 4, 10);
/// const _: () = assert!(GAME.grundy(16) == 0);
/// assert_eq!(GAME.periodicity().period, 11);
/// ```
///
/// The game is solved until its values are proved to repeat. The *period* is the length that repeats,
/// and the *preperiod* is the number of heaps before that begins. Const evaluation is slow, so
/// preperiod + period + the largest move must not pass 16,384, or less for a game of more than 8 moves.
/// [`BAKED_GAMES`] takes longer games.
///
/// ```compile_fail,E0080
/// let too_long = nimrom::bake!(10, 13, 47, 50, 60);
/// ```
///
/// An empty set or a move of 0 does not compile either.
///
/// One or two moves, or consecutive moves such as 5, 6, 7, may be of any size, since a formula gives
/// their values. A range, whose ends are `u64` constants, gives a [`MoveRange`](crate::MoveRange):
///
/// ```
/// const _: () = assert!(nimrom::bake!(4294967295).grundy(1 << 32) == 1);
/// const _: () = assert!(nimrom::bake!(1..=600).grundy(601) == 0);
/// const _: () = assert!(nimrom::bake!(1 + 1..=u8::MAX as u64 + 1).most() == 256);
/// const _: () = assert!(nimrom::bake!(1..).grundy(601) == 601);
/// ```
#[macro_export]
macro_rules! bake {
    // A single argument may be a range. A macro cannot match an expression followed by `..`, so the
    // `@one` rules look for `..` or `..=` one token at a time. The brackets hold the tokens passed so
    // far.
    (@one [$($least:tt)+] ..= $most:expr) => {
        const {
            $crate::__core::option::Option::expect(
                $crate::MoveRange::new($($least)+, $most),
                "bake!: a range rises, from 1 or more",
            )
        }
    };
    (@one [$($least:tt)+] ..) => {
        $crate::bake!(@one [$($least)+] ..= $crate::__core::primitive::u64::MAX)
    };
    (@one [$($least:tt)*] .. $most:expr) => {
        $crate::__core::compile_error!(
            "bake!: write a range with both ends included, as in bake!(1..=3)"
        )
    };
    (@one [$($before:tt)*] $next:tt $($rest:tt)*) => {
        $crate::bake!(@one [$($before)* $next] $($rest)*)
    };
    (@one [$($take:expr)?]) => {
        $crate::bake!(@list $($take)?)
    };
    (@list $($take:expr),*) => {
        const {
            const __NIMROM_DRAFT: &$crate::__Draft = &$crate::__Draft::solve(&[$($take),*]);
            __NIMROM_DRAFT.table(
                &const { __NIMROM_DRAFT.moves::<{ __NIMROM_DRAFT.move_count() }>() },
                &const { __NIMROM_DRAFT.packed::<{ __NIMROM_DRAFT.packed_len() }>() },
            )
        }
    };
    ($first:expr, $($take:expr),* $(,)?) => {
        $crate::bake!(@list $first $(, $take)*)
    };
    ($($one:tt)*) => {
        $crate::bake!(@one [] $($one)*)
    };
}

/// The game with moves 1, 3, 7 and 8, which a request plays unless it names another.
pub static DEFAULT_GAME: Table = DEFAULT_TABLE;

/// The default game as a `const`, and not a `static`, so that the compiler can see its fields and
/// simplify its lookups.
pub const DEFAULT_TABLE: Table =
    bake!(DEFAULT_MOVES[0], DEFAULT_MOVES[1], DEFAULT_MOVES[2], DEFAULT_MOVES[3]);

/// [`DEFAULT_GAME`], then the table of each list of moves that the environment variable `NIMROM_GAMES`
/// named when the crate was built.
///
/// `NIMROM_GAMES="2,5,7;3,12,28,37,40" cargo build` solves them in nimrom's build script, which is much
/// faster than const evaluation, and computes up to 2^26 values each. A [`Workspace`](crate::Workspace)
/// answers from these tables wherever it can. A range such as `1..600` has no table, and so is not
/// here, though the engine's `games` lists it.
pub static BAKED_GAMES: &[&Table] = TABLES;

// The build script writes this file, which defines four constants:
// - `TABLES` has the default game, and the table of each list of moves in `NIMROM_GAMES`.
// - `LISTED` has those games, and also the ranges and the named games in `NIMROM_GAMES`.
// - `STOCK` has those, and also Kayles, Dawson's Kayles and Dawson's chess.
// - `STOCK_HAS_ONLY_ROWS` says whether each named game in `STOCK` is known to be played as a row of
//   pins.
include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The first step of `bake!`. The sizes of a table's arrays are not known until the game is solved, so
/// it is solved into these buffers of the largest size. `bake!` then copies it to arrays of the exact
/// sizes. A draft exists only during const evaluation, where a panic is a compile error.
#[derive(Debug)]
pub struct Draft {
    moves: MoveSet<MAX_MOVES>,
    values: [u8; Self::CAPACITY],
    /// How the values repeat. It is `None` if no period was proved within the capacity, which is
    /// allowed only if a formula gives the game's values.
    cycle: Option<Cycle>,
}

#[doc(hidden)]
impl Draft {
    const CAPACITY: usize = 16_384;

    /// The most Grundy values to compute for a game with this many `moves`. rustc stops const
    /// evaluation after 2 million calls and loop rounds (the lint `long_running_const_eval`), so this
    /// divides a little less than that by the cost of one value. To find a value, the solver tries 32
    /// candidates at a time, and goes through all the moves for each such batch.
    const fn capacity(moves: usize) -> usize {
        let affordable = 1_800_000 / ((6 * moves + 10) * (moves / 32 + 1) + 50);
        if affordable < Self::CAPACITY { affordable } else { Self::CAPACITY }
    }

    pub const fn solve(moves: &[u32]) -> Self {
        let set = match MoveSet::new(moves) {
            Ok(set) => set,
            Err(MoveSetError::Empty) => panic!("bake!: no moves; list them, as in bake!(1, 4, 10)"),
            Err(MoveSetError::Zero) => panic!("bake!: a move is 0; each must take at least 1"),
            Err(_) => panic!("bake!: too many moves; list at most 255"),
        };
        let moves = set.as_slice();
        let capacity = Self::capacity(moves.len());

        let mut values = [0; Self::CAPACITY];
        let mut solver = PlainSolver::new();
        while let Some(len) = solver.next_len(capacity, capacity) {
            solver.extend(moves, values.split_at_mut(len).0, capacity);
        }
        assert!(
            solver.cycle().is_some() || formula::applies(moves),
            "bake!: this game is too long for const evaluation; name it in NIMROM_GAMES to \
             bake it at build time (see nimrom::BAKED_GAMES), or use a nimrom::Workspace"
        );
        Self { moves: set, values, cycle: solver.cycle() }
    }

    pub const fn move_count(&self) -> usize {
        self.moves.as_slice().len()
    }

    pub const fn moves<const N: usize>(&self) -> [u32; N] {
        *self.moves.as_slice().first_chunk().expect("N is move_count()")
    }

    pub const fn packed_len(&self) -> usize {
        packing::bytes_for(self.values().len(), self.bits())
    }

    pub const fn packed<const N: usize>(&self) -> [u8; N] {
        let (mut packed, mut index, bits) = ([0; N], 0, self.bits());
        while index < self.values().len() {
            packing::store(&mut packed, bits, index, self.values[index] as u64);
            index += 1;
        }
        packed
    }

    pub const fn table(&self, moves: &'static [u32], packed: &'static [u8]) -> Table {
        match self.cycle {
            Some(cycle) => Table::new(moves, cycle, self.bits(), packed),
            None => Table::closed(moves),
        }
    }

    const fn values(&self) -> &[u8] {
        self.values.split_at(if let Some(cycle) = self.cycle { cycle.len() } else { 0 }).0
    }

    const fn bits(&self) -> usize {
        let (mut used, mut values) = (0, self.values());
        while let [value, rest @ ..] = values {
            (used, values) = (used | *value, rest);
        }
        packing::bits_for(used as u64).next_power_of_two()
    }
}
