//! What the verbs share on a computer: the solver, the last request, and the game in play.

use std::hash::{BuildHasher, RandomState};

use super::GameName;
use super::game_name::{DEFAULT, MAX_LISTED};
use super::solver::{MAX_HEAPS, Progress, Questions, Solver, Work};
use crate::console::{Error, State, Words, Writer};
use crate::sealed::Sealed;
use crate::verbs::play::{self, Changes, View, say};
use crate::verbs::{Arena, Catalog, Question, Source, Stock, request};
use crate::{DEFAULT_GAME, Duel, Game, Level, Move, Play};

const HEAPS: usize = 1024;

/// The game in play, which outlasts one call of `serve`.
#[derive(Debug)]
pub struct Seat {
    pub duel: Duel<HEAPS>,
    game: GameName,
    changes: Changes,
}

impl Seat {
    pub fn new() -> Self {
        let mut duel = Duel::new();
        duel.stir(RandomState::new().hash_one(()) as u32);
        Self { duel, game: DEFAULT.clone(), changes: Changes::NONE }
    }
}

/// The solver, with its limit of work and what watches its progress.
pub struct Metered<'a> {
    pub solver: &'a mut Solver,
    pub limit: u64,
    pub watch: &'a mut dyn FnMut(Progress),
}

impl Metered<'_> {
    pub fn ask<T>(
        &mut self,
        game: &GameName,
        question: impl FnMut(&mut dyn Questions) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.solver.ask(game, &mut Work::new(self.limit, self.watch), question)
    }
}

pub struct Host<'a> {
    pub solver: Metered<'a>,
    seat: &'a mut Seat,
    /// The last request's numbers and game.
    pub numbers: heapless::Vec<u64, HEAPS>,
    pub game: Option<GameName>,
    /// What follows `ok` in the last reply.
    pub reply: String,
}

impl<'a> Host<'a> {
    pub fn new(solver: Metered<'a>, seat: &'a mut Seat) -> Self {
        Self { solver, seat, numbers: heapless::Vec::new(), game: None, reply: String::new() }
    }
}

impl State for Host<'_> {
    const COMMENTS: bool = true;

    /// `moves` and `workspace` are what any list may have, and the heaps that need no period.
    fn info(&self, reply: &mut Writer<'_>) {
        let (game, work) = (DEFAULT_GAME.rule(), self.solver.limit);
        let sizes = format!("heaps={HEAPS} moves={MAX_LISTED} workspace={MAX_HEAPS}");
        reply.covered(format!(" {sizes} game={game} work={work}").as_bytes());
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        reply.covered(self.solver.solver.detail(refusal).as_bytes());
        play::explain(self, refusal, reply);
    }

    fn guide(&self, out: &mut Writer<'_>) {
        say::guide(Self::GAMES, true, out);
    }
}

/// A computer's verbs ask the solver, so none of them looks a value up in `game`.
impl Source for Host<'_> {
    const GAMES: &'static [&'static dyn Game] = Stock::GAMES;

    fn game(&self) -> &impl Game {
        &DEFAULT_GAME
    }

    fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    fn write_game(&self, reply: &mut Writer<'_>) {
        reply.covered(format!(" {}", self.game.as_ref().unwrap_or(&DEFAULT)).as_bytes());
    }

    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        self.game = None;
        let choose = |key, words: &mut Words<'_>| {
            self.game = Some(GameName::from_wire(key, words.word().unwrap_or_default())?);
            Ok(())
        };
        request::read(words, question, &mut self.numbers, choose, option)
    }
}

impl Sealed for Host<'_> {}

impl Arena for Host<'_> {
    fn begin(&mut self, play: Play, level: Level) -> Result<(), Error> {
        let (game, heaps) = (self.game.take().unwrap_or_else(|| DEFAULT.clone()), &self.numbers);
        self.solver.ask(&game, |game| game.winning_move(heaps, play))?;
        self.seat.duel.start(&*game.rules_or_refusal(largest(heaps))?, heaps, play, level)?;
        self.seat.game = game;
        Ok(())
    }

    fn round(&mut self, made: Move) -> Result<Option<Move>, Error> {
        let Seat { duel, game, .. } = self.seat;
        let (rules, mut next) = (game.rules_or_refusal(largest(duel.heaps()))?, *duel);
        let reply = play::round(&mut next, &*rules, made, |duel| {
            let winning =
                self.solver.ask(game, |game| game.winning_move(duel.heaps(), duel.play()))?;
            Ok(duel.choose_knowing(&*rules, winning))
        })?;
        *duel = next;
        Ok(reply)
    }

    fn view(&self) -> View<'_> {
        View::new(&self.seat.duel, self.seat.changes)
    }

    fn changes(&mut self) -> &mut Changes {
        &mut self.seat.changes
    }

    fn write_rule(&self, out: &mut Writer<'_>) {
        out.covered(self.seat.game.describe().as_bytes());
    }
}

fn largest(heaps: &[u64]) -> u64 {
    heaps.iter().copied().max().unwrap_or(0)
}
