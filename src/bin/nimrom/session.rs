//! A request, and whoever is to answer it.

use std::fmt;
use std::ops::RangeInclusive;

use nimrom::host::{Backend, Error, GameName, MoveList};
use nimrom::{Outcome, Periodicity};

use crate::args::Cli;
use crate::explain;
use crate::request::Request;
use crate::words::Flag;

/// The most values of a heap game that are asked for at once.
const PART: u64 = 4096;

/// A game of either kind. It displays as its word in a request.
#[derive(Clone)]
pub enum Rules {
    Moves(MoveList),
    Game(GameName),
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => write!(f, "moves={moves}"),
            Self::Game(game) => write!(f, "game={game}"),
        }
    }
}

/// What takes a table's parts as they come.
type Each<'a, T> = &'a mut dyn FnMut(&[T]) -> Result<(), Error>;

pub struct Session {
    pub backend: Box<dyn Backend>,
    pub request: Request,
    pub on_a_board: bool,
}

impl Session {
    pub fn open(cli: &Cli, request: Request) -> Result<Self, Error> {
        Ok(Self { backend: cli.open()?, request, on_a_board: cli.port.is_some() })
    }

    /// The game, even where the request leaves it to the back end. A heap game joins the request.
    pub fn rules(&mut self) -> Result<Rules, Error> {
        let Request { moves, game, .. } = &mut self.request;
        if let Some(rules) = game.clone().map(Rules::Game).or(moves.clone().map(Rules::Moves)) {
            return Ok(rules);
        }
        let limits = self.backend.limits()?;
        game.clone_from(&limits.heap_game);
        self.request.check_game()?;
        Ok(limits.heap_game.map_or(Rules::Moves(limits.game), Rules::Game))
    }

    /// Makes a `call`, and explains its refusal.
    pub fn explained<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Backend, &Request) -> Result<T, Error>,
    ) -> Result<T, Error> {
        call(&mut *self.backend, &self.request).map_err(|error| explain::refusal(error, self))
    }

    /// The period of the values, or of the outcomes if the request is for those.
    pub fn period(&mut self) -> Result<Periodicity, Error> {
        self.explained(|backend, request| match (&request.game, request.has(Flag::Outcomes)) {
            (Some(game), false) => backend.period_of(game),
            (Some(game), true) => backend.outcome_period_of(game),
            (None, false) => backend.period(request.moves.as_ref()),
            (None, true) => backend.outcome_period(request.moves.as_ref()),
        })
    }

    pub fn table(&mut self, heaps: RangeInclusive<u64>) -> Result<Vec<u64>, Error> {
        self.explained(|backend, request| match &request.game {
            Some(game) => backend.table_of(game, heaps),
            None => backend.table(request.moves.as_ref(), heaps),
        })
    }

    /// A game that is out of reach is refused before the first part.
    pub fn table_in_parts(
        &mut self,
        heaps: RangeInclusive<u64>,
        each: Each<'_, u64>,
    ) -> Result<(), Error> {
        self.explained(|backend, request| {
            let (Some(game), last) = (&request.game, *heaps.end()) else {
                return backend.table_in_parts(request.moves.as_ref(), heaps, each);
            };
            backend.table_of(game, last..=last)?;
            heaps.step_by(PART as usize).try_for_each(|first| {
                each(&backend.table_of(game, first..=first + (last - first).min(PART - 1))?)
            })
        })
    }

    pub fn outcomes_in_parts(
        &mut self,
        heaps: RangeInclusive<u64>,
        each: Each<'_, Outcome>,
    ) -> Result<(), Error> {
        if self.request.game.is_none() {
            return self.explained(|backend, request| {
                backend.outcomes_in_parts(request.moves.as_ref(), heaps, request.play(), each)
            });
        }
        let outcome = |&value: &u64| if value == 0 { Outcome::Lose } else { Outcome::Win };
        self.table_in_parts(heaps, &mut |values| each(&Vec::from_iter(values.iter().map(outcome))))
    }
}
