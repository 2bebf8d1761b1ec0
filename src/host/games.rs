//! The host's state for the game verbs.

use super::MoveList;
use super::solver::{DEFAULT_MOVES, Depth, Progress, Solver, Work};
use crate::console::{Error, State, Words, Writer};
use crate::sealed::Sealed;
use crate::verbs::source::{Store, TOO_MANY_HEAPS};
use crate::verbs::{Baked, Catalog, Question, Source, list};
use crate::{DEFAULT_GAME, Game, Moves, Periodicity, Play};

pub const HEAPS: usize = 1024;

/// The request's numbers and game, with the shim's solver behind them.
///
/// Looking up a value can fail, so all that the request needs are fetched when it is read.
pub struct HostGames<'a> {
    solver: &'a mut Solver,
    limit: u64,
    watch: &'a mut dyn FnMut(Progress),
    play: Play,
    numbers: Vec<u64>,
    list: Option<MoveList>,
    /// Heaps and their values, in order.
    fetched: Vec<(u64, u64)>,
    pub period: Option<Periodicity>,
}

impl<'a> HostGames<'a> {
    pub fn new(solver: &'a mut Solver, limit: u64, watch: &'a mut dyn FnMut(Progress)) -> Self {
        let (play, numbers, fetched) = (Play::Normal, Vec::new(), Vec::new());
        Self { solver, limit, watch, play, numbers, list: None, fetched, period: None }
    }

    /// Puts a `question` about the request's game, heaps and play to the solver.
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Solver, &MoveList, &[u64], Play, &mut Work<'_>) -> T,
    ) -> T {
        let list = self.list.as_ref().unwrap_or(&DEFAULT_MOVES);
        question(
            self.solver,
            list,
            &self.numbers,
            self.play,
            &mut Work::new(self.limit, self.watch),
        )
    }
}

impl Store for HostGames<'_> {
    fn clear(&mut self) {
        (self.play, self.list) = (Play::Normal, None);
        self.numbers.clear();
    }

    fn push(&mut self, number: u64) -> Result<(), Error> {
        (self.numbers.len() < HEAPS).then(|| self.numbers.push(number)).ok_or(TOO_MANY_HEAPS)
    }

    fn numbers_mut(&mut self) -> &mut [u64] {
        &mut self.numbers
    }

    fn play_mut(&mut self) -> &mut Play {
        &mut self.play
    }

    fn choose(&mut self, list: &mut Words<'_>) -> Result<(), Error> {
        self.list = Some(MoveList::read(list)?);
        Ok(())
    }

    fn solve(&mut self, question: Question) -> Result<(), Error> {
        let mut fetched = std::mem::take(&mut self.fetched);
        fetched.clear();
        self.ask(|solver, list, numbers, _, work| match (question, numbers) {
            (Question::SPAN, &[first, last]) => solver.table(list, first..=last, work, |values| {
                fetched.extend((first + fetched.len() as u64..=last).zip(values.to_vec()));
                Ok(())
            }),
            (Question::WINNER | Question::VALUE, heaps) => {
                let depth =
                    if question == Question::VALUE { Depth::Values } else { Depth::Outcomes };
                solver
                    .values(list, heaps, depth, work, |at, value| fetched.push((heaps[at], value)))
            }
            _ => Ok(()),
        })?;
        fetched.sort_unstable();
        self.fetched = fetched;
        Ok(())
    }
}

impl Source for HostGames<'_> {
    const GAMES: &'static [&'static dyn Game] = Baked::GAMES;

    fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    fn write_moves(&self, reply: &mut Writer<'_>, label: &'static str) {
        reply.text(label);
        reply.covered(self.list.as_ref().unwrap_or(&DEFAULT_MOVES).to_string().as_bytes());
    }
}

impl State for HostGames<'_> {
    /// `moves` and `workspace` are what any list may have, and the heaps that need no period.
    fn info(&self, reply: &mut Writer<'_>) {
        reply.number(" heaps=", HEAPS as u64);
        reply.number(" moves=", super::moves::MAX_LISTED as u64);
        reply.number(" workspace=", super::solver::MAX_HEAPS);
        list::write(reply, " game=", DEFAULT_GAME.takes());
        reply.number(" work=", self.limit);
    }
}

impl Sealed for HostGames<'_> {}

/// It has only the values that were fetched. Moves are the solver's to find, so it offers none.
impl Game for HostGames<'_> {
    fn value(&self, heap: u64) -> Option<u64> {
        let index = self.fetched.binary_search_by_key(&heap, |&(heap, _)| heap).ok()?;
        Some(self.fetched[index].1)
    }

    fn takes(&self) -> Moves<'_> {
        Moves::list(&[])
    }

    fn period(&self) -> Option<Periodicity> {
        self.period
    }
}
