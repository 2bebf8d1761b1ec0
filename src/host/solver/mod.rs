//! The solver that runs on a computer, where there is far more time and memory than on a
//! microcontroller. It passes each question to `subtraction` or to `named`, by the kind of game. The
//! `game` module defines the words of game theory that are used here, and `work` explains the limit on
//! a request's work.
//!
//! Two rules hold throughout:
//!
//! - A reply never depends on earlier requests. The request alone decides which method is used, and
//!   whether that fits the limit of work. Results that are kept from earlier requests only save time.
//! - Every step that can fail, such as allocating, is done before a Grundy value is looked up. So a
//!   lookup cannot fail, and never has to return a made-up value.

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

/// Cuts the range `heaps` into consecutive ranges, each of at most `MAX_COUNT` heaps, which is the most
/// that one `table` request may ask for.
pub fn parts(heaps: RangeInclusive<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
    let (last, step) = (*heaps.end(), MAX_COUNT as usize);
    heaps.step_by(step).map(move |first| first..=first + (last - first).min(MAX_COUNT - 1))
}

/// How much a question needs to know about each heap: only who wins it, or its whole Grundy value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Only whether the heap's value is 0, which tells who wins it in normal play. Any other value may
    /// be stored as 1.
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

/// The solver, with the results that it has computed for the last game that was asked about. It keeps
/// only one game's results, so that they never take memory that the next game needs.
#[derive(Debug, Default)]
pub struct Solver {
    subtraction: subtraction::Kept,
    named: Option<named::Kept>,
    /// Whether a request has run since the solver was new, so that it may be holding results.
    is_used: bool,
}

impl Solver {
    /// Calls `question` with the solver for the kind of game that `game` is, and gives its answer.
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

    /// The results so far for this named game, which are empty if it was not the last game. Those of
    /// any other game are dropped.
    pub fn named(&mut self, game: &GameName) -> Result<&mut named::Kept, Error> {
        self.subtraction = subtraction::Kept::default();
        named::Kept::of(&mut self.named, game)
    }

    /// Text to append to the message of `refusal`, the error that the last request got. It is empty,
    /// except that the message of `PAST_QUOTIENT` ends with the largest heap that is solved for misère
    /// play.
    pub fn detail(&self, refusal: Error) -> String {
        let kept = self.named.as_ref().filter(|_| refusal == named::PAST_QUOTIENT);
        kept.map(|kept| format!(" {}", kept.misere_reach())).unwrap_or_default()
    }

    /// Runs `job`. If it runs out of memory while results of earlier jobs may be kept, it drops those
    /// and runs the job once more. So a job never fails only because of what came before it.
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
