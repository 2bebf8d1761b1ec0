//! One heap of any game, with its value and its moves; and the heaps of a sum.

use core::iter::successors;
use core::ops::Range;

use super::rule::Goal;
use super::{Game, Leave, Move, Rule, Unsolved};

/// One heap of one game, for a mixed [`Sum`](crate::Sum) or [`Match`](crate::Match).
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
    /// If that is past the bound of a named game, where its rule has never been run.
    pub fn new(game: &'a dyn Game, size: u64) -> Result<Self, Unsolved> {
        match game.rule() {
            Rule::Named(named) if named.is_past_bound(size) => Err(Unsolved::TooBig),
            _ => Ok(Self { game, size, start: 0 }),
        }
    }

    /// This heap, with its first counter at this place in a row.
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

    /// Where in the row its counters stand.
    pub const fn places(self) -> Range<u64> {
        self.start..self.start.saturating_add(self.size)
    }

    /// Its Grundy value, or `None` past what has been proved.
    pub fn value(self) -> Option<u64> {
        self.game.value(self.size)
    }

    /// A move whose heaps have this `value` together: the largest take, and of its splits the one
    /// with the least smaller part. Every value below the heap's own has one.
    pub fn move_to(self, value: u64) -> Option<Leave> {
        self.value()?;
        let (take, leave) = move_to(self.game, self.size, value)?;
        leave.or(self.size.checked_sub(take).map(Leave::one))
    }

    /// Whether the game has this move, with its parts in either order.
    pub fn allows(self, leave: Leave) -> bool {
        self.game.rule().allows(self.size, leave)
    }

    /// Every legal move, once: the least take first, and of its splits the least smaller part. In a
    /// named game, each step runs the rule.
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
    /// Whether a heap of this `size` has this move.
    pub(super) fn allows(&self, size: u64, leave: Leave) -> bool {
        match self {
            Self::Take(moves) => !leave.is_split() && moves.contains(leave.taken_from(size)),
            Self::Named(game) => game.allows(size, leave),
        }
    }

    /// How many moves a heap has. A rule of your own counts an option each time that it names it.
    pub(super) fn count(&self, size: u64) -> u64 {
        match self {
            Self::Take(moves) => moves.count_up_to(size),
            Self::Named(game) => game.count_options(size),
        }
    }

    /// What a heap's move with this `index` leaves.
    pub(super) fn nth(&self, size: u64, index: u64) -> Option<Leave> {
        match self {
            Self::Take(moves) => size.checked_sub(moves.get(index)?).map(Leave::one),
            Self::Named(game) => game.nth_option(size, index),
        }
    }

    /// The move that leaves `leave` of a heap, which has this `index` in its sum.
    pub(super) fn leaving(&self, index: usize, size: u64, leave: Leave) -> Move {
        let is_named = matches!(self, Self::Named(_));
        Move { heap: index, take: leave.taken_from(size), leave: is_named.then_some(leave) }
    }
}

/// The take and the `leave` of [`Heap::move_to`], for a heap that has a value.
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

/// A sum's heaps. Their game keeps its own type, so that firmware links only its kind of search.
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
