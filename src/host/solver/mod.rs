//! A computer's solver. It puts each question to the method for its kind of game.
//!
//! Two rules hold throughout. The method, and whether it fits the limit of work, follow from the
//! request alone: what is kept from earlier requests only saves time. And whatever can fail is done
//! before a value is read, so that no failure can pass for a value.

pub mod memory;
mod named;
mod outcome_period;
pub mod source;
mod subtraction;
mod work;

use std::ops::RangeInclusive;

pub use work::{
    MAX_HEAPS, PAST_EFFORT, Progress, STEPS_PER_BYTE, STEPS_PER_EFFORT, STEPS_PER_TRY, Work,
};

use super::game_name::Definition;
use super::{GameName, WinningMoves};
use crate::console::Error;
use crate::verbs::request::MAX_COUNT;
use crate::{Move, Outcome, Periodicity, Play};

/// A callback that takes a table's parts as they come.
pub type Each<'a, T> = &'a mut dyn FnMut(&[T]) -> Result<(), Error>;

/// `heaps`, as many at a time as one `table` request takes.
pub fn parts(heaps: RangeInclusive<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
    let (last, step) = (*heaps.end(), MAX_COUNT as usize);
    heaps.step_by(step).map(move |first| first..=first + (last - first).min(MAX_COUNT - 1))
}

/// How much of each heap is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Only whether its value is 0. Any other is stored as 1.
    Outcomes,
    Values,
}

/// What can be asked about one game. [`Backend`](super::Backend) describes each question.
pub trait Questions {
    fn value(&mut self, heaps: &[u64]) -> Result<u64, Error>;

    fn outcome(&mut self, heaps: &[u64], play: Play) -> Result<Outcome, Error>;

    fn winning_move(&mut self, heaps: &[u64], play: Play) -> Result<Option<Move>, Error>;

    fn winning_moves(&mut self, heaps: &[u64], play: Play) -> Result<WinningMoves, Error>;

    fn table(&mut self, heaps: RangeInclusive<u64>, each: Each<'_, u64>) -> Result<(), Error>;

    fn outcomes(
        &mut self,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: Each<'_, Outcome>,
    ) -> Result<(), Error>;

    fn period(&mut self, depth: Depth) -> Result<Periodicity, Error>;

    fn misere_period(&mut self) -> Result<(Periodicity, u128), Error>;
}

/// Keeps the last game's work. Only one game is kept, so that none takes memory from the next.
#[derive(Debug, Default)]
pub struct Solver {
    subtraction: subtraction::Kept,
    named: Option<named::Kept>,
    /// Whether any work is kept.
    is_used: bool,
}

impl Solver {
    /// Puts a `question` about `game`.
    pub fn ask<T>(
        &mut self,
        game: &GameName,
        work: &mut Work<'_>,
        mut question: impl FnMut(&mut dyn Questions) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.attempt(work, |solver, work| match &game.0 {
            Definition::Moves(list) => {
                solver.named = None;
                question(&mut subtraction::Asked { kept: &mut solver.subtraction, list, work })
            }
            _ => question(&mut named::Asked { kept: solver.named(game)?, work }),
        })
    }

    /// Solves a named game up to the heap `last`, and its misère play up to `misere` if that is given.
    pub fn solve(
        &mut self,
        game: &GameName,
        (last, misere): (u64, Option<u64>),
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        self.attempt(work, |solver, work| {
            named::Asked { kept: solver.named(game)?, work }.solve(last, misere)
        })
    }

    /// The work on a named game.
    pub fn named(&mut self, game: &GameName) -> Result<&mut named::Kept, Error> {
        self.subtraction = subtraction::Kept::default();
        named::Kept::of(&mut self.named, game)
    }

    /// What follows the text of the last request's `refusal`.
    pub fn detail(&self, refusal: Error) -> String {
        let kept = self.named.as_ref().filter(|_| refusal == named::PAST_QUOTIENT);
        kept.map(|kept| format!(" {}", kept.misere_reach())).unwrap_or_default()
    }

    /// If a `job` runs out of memory beside what earlier ones left, that is dropped and the job starts
    /// again, so that it fares as it would alone.
    fn attempt<T>(
        &mut self,
        work: &mut Work<'_>,
        mut job: impl FnMut(&mut Self, &mut Work<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let was_used = std::mem::replace(&mut self.is_used, true);
        let answer = job(self, work);
        if !matches!(answer, Err(memory::NO_MEMORY)) {
            return answer;
        }
        *self = Self::default();
        work.restart();
        if was_used { self.attempt(work, job) } else { answer }
    }
}
