//! One heap of any game, with its value and its moves; and the heaps of a sum.

use core::iter::successors;
use core::ops::Range;

use super::rule::Goal;
use super::{Game, Leave, Move, Rule, Unsolved};

/// A heap's size together with its game. A [`Sum`](crate::Sum) or a [`Match`](crate::Match) of these
/// can mix heaps of different games.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Heap<'a> {
    pub(super) game: &'a dyn Game,
    pub(super) size: u64,
    pub(super) start: u64,
}

impl<'a> Heap<'a> {
    /// A heap of `size` counters.
    ///
    /// # Errors
    /// If the game is a named one that is solved only up to some heap, and `size` is larger. The game's
    /// rule has never been run on such a heap.
    pub fn new(game: &'a dyn Game, size: u64) -> Result<Self, Unsolved> {
        match game.rule() {
            Rule::Named(named) if named.is_past_bound(size) => Err(Unsolved::TooBig),
            _ => Ok(Self { game, size, start: 0 }),
        }
    }

    /// This heap, moved so that its first counter stands at the place `start`.
    ///
    /// Places matter when the counters of all the heaps are shown in one row, like pins or LEDs. A heap
    /// of 3 at place 5 fills the places 5, 6 and 7. A new heap starts at place 0.
    #[must_use]
    pub const fn at(self, start: u64) -> Self {
        Self { start, ..self }
    }

    /// The game that it belongs to.
    pub const fn game(self) -> &'a dyn Game {
        self.game
    }

    /// How many counters it holds.
    pub const fn size(self) -> u64 {
        self.size
    }

    /// The places that the heap's counters fill, when all the heaps are [shown in one row](Self::at).
    pub const fn places(self) -> Range<u64> {
        self.start..self.start.saturating_add(self.size)
    }

    /// The heap's Grundy value, or `None` if its game is not solved that far.
    pub fn value(self) -> Option<u64> {
        self.game.value(self.size)
    }

    /// Finds a move that leaves this Grundy `value`, and gives what the move leaves. If it leaves two
    /// heaps, their value is the XOR of the two.
    ///
    /// Of several such moves it picks the one that takes the most, and then the most uneven split.
    /// There is always a move to each value below the heap's own.
    pub fn move_to(self, value: u64) -> Option<Leave> {
        self.value()?;
        let (take, leave) = move_to(self.game, self.size, value)?;
        leave.or(self.size.checked_sub(take).map(Leave::one))
    }

    /// Whether one legal move can turn this heap into `leave`. The order of the two parts does not
    /// matter.
    pub fn allows(self, leave: Leave) -> bool {
        self.game.rule().allows(self.size, leave)
    }

    /// What each legal move leaves, with no repeats. The moves that take the least come first, and
    /// among those the most uneven split: a Kayles heap of 4 gives `3`, `1,2`, `2` and `1,1`.
    ///
    /// In a named game, each step of the iterator runs the game's rule again.
    pub fn moves(self) -> impl Iterator<Item = Leave> + use<'a> {
        let after = move |last: Option<Leave>| match self.game.rule() {
            Rule::Take(moves) => {
                let taken = last.map_or(0, |last| last.taken_from(self.size));
                self.game.rule().nth(self.size, moves.count_up_to(taken))
            }
            Rule::Named(game) => game.option_after(self.size, last),
        };
        successors(after(None), move |&last| after(Some(last)))
    }
}

impl Rule<'_> {
    /// Whether one legal move can turn a heap of this `size` into `leave`.
    pub(super) fn allows(&self, size: u64, leave: Leave) -> bool {
        match self {
            Self::Take(moves) => !leave.is_split() && moves.contains(leave.taken_from(size)),
            Self::Named(game) => game.allows(size, leave),
        }
    }

    /// How many moves a heap of this `size` has. If a user's own rule names the same option twice, it
    /// is counted twice.
    pub(super) fn count(&self, size: u64) -> u64 {
        match self {
            Self::Take(moves) => moves.count_up_to(size),
            Self::Named(game) => game.count_options(size),
        }
    }

    /// What the move number `index` leaves of a heap of this `size`, or `None` if there are not that
    /// many. The moves are numbered from 0.
    pub(super) fn nth(&self, size: u64, index: u64) -> Option<Leave> {
        match self {
            Self::Take(moves) => size.checked_sub(moves.get(index)?).map(Leave::one),
            Self::Named(game) => game.nth_option(size, index),
        }
    }

    /// Builds the `Move` that turns a heap of this `size` into `leave`. `index` says which heap of the
    /// sum that is.
    pub(super) fn leaving(&self, index: usize, size: u64, leave: Leave) -> Move {
        let is_named = matches!(self, Self::Named(_));
        Move { heap: index, take: leave.taken_from(size), leave: is_named.then_some(leave) }
    }
}

/// The search behind [`Heap::move_to`]. It gives how many counters the move takes and, only in a named
/// game, what it leaves. The game must be solved as far as `size`.
pub(super) fn move_to(
    game: &(impl Game + ?Sized),
    size: u64,
    value: u64,
) -> Option<(u64, Option<Leave>)> {
    match game.rule() {
        Rule::Take(moves) => Some((moves.largest_to(game, size, value)?, None)),
        Rule::Named(named) => {
            let goal = Goal::Value(&named.values, value.try_into().ok()?);
            named.option_to(size, goal).map(|leave| (leave.taken_from(size), Some(leave)))
        }
    }
}

/// The heaps of a sum: either one game with a list of sizes, or a list of [`Heap`]s.
///
/// The game's type is an associated type, and not always `dyn Game`. So firmware that plays one kind of
/// game does not link the code that finds moves in the other kinds.
pub trait Heaps: Copy {
    type Game: Game + ?Sized;

    fn count(&self) -> usize;

    /// The game and the size of the heap with this index.
    fn get(&self, index: usize) -> Option<(&Self::Game, u64)>;
}

impl<G: Game + ?Sized> Heaps for (&G, &[u64]) {
    type Game = G;

    fn count(&self) -> usize {
        self.1.len()
    }

    fn get(&self, index: usize) -> Option<(&G, u64)> {
        Some((self.0, *self.1.get(index)?))
    }
}

impl<'a> Heaps for &[Heap<'a>] {
    type Game = dyn Game + 'a;

    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, index: usize) -> Option<(&Self::Game, u64)> {
        <[_]>::get(self, index).map(|heap| (heap.game, heap.size))
    }
}
