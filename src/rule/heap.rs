//! One heap: its value and its moves.

use core::iter::successors;

use super::game::Rule;
use super::options::{Job, Place};
use super::{HeapGame, Leave, Options};
use crate::game::divide;

/// One heap of a game, within its bound. It comes from [`HeapGame::heap`].
///
/// Moves are in one order, whatever the rule's own: the largest take comes first, and of its splits
/// the one with the least smaller part. Each search runs the rule once.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Heap<'a> {
    pub(super) game: &'a HeapGame<'a>,
    pub(super) size: u64,
}

impl<'a> Heap<'a> {
    /// The game that it belongs to.
    pub const fn game(self) -> &'a HeapGame<'a> {
        self.game
    }

    /// How many counters it holds.
    pub const fn size(self) -> u64 {
        self.size
    }

    /// Its Grundy value.
    pub const fn value(self) -> u64 {
        self.game.values.get(self.size) as u64
    }

    /// The first move whose heaps have this `value` together. Every value below the heap's own has
    /// one.
    pub fn move_to(self, value: u64) -> Option<Leave> {
        self.find(Job::ToValue(&self.game.values, value.try_into().ok()?))
    }

    /// Whether the rule has this move.
    pub fn allows(self, leave: Leave) -> bool {
        self.first_from(leave.total(), leave.smaller()) == Some(leave)
    }

    /// Every legal move, once. Each step is a search.
    pub fn moves(self) -> impl Iterator<Item = Leave> + use<'a> {
        successors(self.first_from(0, 0), move |last| {
            self.first_from(last.total(), last.smaller + 1)
        })
    }

    /// A legal move. The moves may be too many to count, so `random` picks a place among them.
    pub(super) fn any_move(self, random: u64) -> Option<Leave> {
        let first = self.first_from(0, 0)?;
        let (rest, more) = divide(random, first.taken_from(self.size).saturating_add(1));
        let total = first.total() + more;
        self.first_from(total, divide(rest, total / 2 + 1).1).or(Some(first))
    }

    fn first_from(self, total: u64, smaller: u64) -> Option<Leave> {
        self.find(Job::From(Place { total, smaller }))
    }

    fn find(self, job: Job<'_>) -> Option<Leave> {
        let mut options = Options::new(job);
        match self.game.rule {
            Rule::Octal(code) => code.options(self.size, &mut options),
            Rule::Function(rule) => rule(self.size, &mut options),
        }
        options.found()
    }
}
