//! The host's state for the game verbs.

use super::MoveList;
use super::solver::{Depth, Progress, Solver, Work};
use crate::console::{Error, State, Words, Writer};
use crate::sealed::Sealed;
use crate::verbs::source::{Store, TOO_MANY_HEAPS};
use crate::verbs::{Baked, Catalog, Question, Source, list};
use crate::{DEFAULT_GAME, Game, Moves, Periodicity, Play};

pub const HEAPS: usize = 1024;

/// The request's numbers and game, with the shim's solver behind them.
pub struct HostGames<'a> {
    pub solver: &'a mut Solver,
    pub limit: u64,
    pub watch: &'a mut dyn FnMut(Progress),
    /// How much a `period` request wants.
    pub period_depth: Depth,
    play: Play,
    numbers: Vec<u64>,
    list: MoveList,
    is_default: bool,
}

impl<'a> HostGames<'a> {
    pub fn new(solver: &'a mut Solver, limit: u64, watch: &'a mut dyn FnMut(Progress)) -> Self {
        let (period_depth, play, numbers, list) =
            (Depth::Values, Play::Normal, Vec::new(), MoveList::EMPTY);
        Self { solver, limit, watch, period_depth, play, numbers, list, is_default: true }
    }
}

impl Store for HostGames<'_> {
    fn clear(&mut self) {
        (self.play, self.is_default) = (Play::Normal, true);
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
        self.is_default = false;
        self.list.read(list)
    }

    fn solve(&mut self, question: Question) -> Result<(), Error> {
        let depth = match (question, self.numbers.len()) {
            (Question::PERIOD, _) => self.period_depth,
            (Question::WINNER, 1) => Depth::Outcomes,
            _ => Depth::Values,
        };
        let work = &mut Work { done: 0, limit: self.limit, watch: self.watch };
        self.solver.solve((!self.is_default).then_some(&self.list), &self.numbers, depth, work)
    }
}

impl Source for HostGames<'_> {
    const GAMES: &'static [&'static dyn Game] = Baked::GAMES;

    fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    fn write_moves(&self, reply: &mut Writer<'_>, label: &'static str) {
        if self.is_default {
            return list::write(reply, label, DEFAULT_GAME.takes());
        }
        reply.text(label);
        reply.covered(self.list.to_string().as_bytes());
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

impl Game for HostGames<'_> {
    fn value(&self, heap: u64) -> Option<u64> {
        self.solver.value(heap)
    }

    fn takes(&self) -> Moves<'_> {
        self.solver.takes()
    }

    fn period(&self) -> Option<Periodicity> {
        self.solver.period()
    }
}
