//! What the verbs share on a computer: the solver, the last request, and the game in play.

use std::hash::{BuildHasher, RandomState};

use super::GameName;
use super::game_name::{DEFAULT, MAX_LISTED};
use super::solver::{MAX_HEAPS, Progress, Questions, Solver, Work};
use crate::console::{Comments, Error, State, Words, Writer};
use crate::game::room_after;
use crate::verbs::choice::listed;
use crate::verbs::play::{Describe, NewWords, Offered, Referee, Request, Seat, list_starts};
use crate::verbs::request::{self, NO_ROOM, ReadOption};
use crate::verbs::{Catalog, Games, Question, Start, Stock};
use crate::{DEFAULT_GAME, Duel, Game, Play, Turn};

/// The most heaps in a request, and in a game in play.
const HEAPS: usize = 1024;
/// In misère play of a named game, a position of up to this many counters can always be solved by
/// trying every sequence of moves, within the default limit of work. A larger one can begin a game only
/// if the game's misère quotient (see `docs/rules.md`) covers its heaps.
const SEARCHED: u128 = 40;

const LEAVING: Error = Error::new(&"unknown-command to leave, press Ctrl-C or end the input");

/// The game that a person is playing. The `Shim` owns it, since it must last from one call of `serve`
/// to the next, while a [`Host`] lasts for only one.
#[derive(Debug)]
pub struct InPlay {
    pub seat: Seat<HEAPS>,
    game: GameName,
    /// Extra games that requests may name. The conformance suite puts here the rule of the device that
    /// it is checking, which may be a firmware's own, so that the shim can play that game too.
    pub own_rules: Vec<GameName>,
    /// The game as it stood just before the engine's last move. Below the level `perfect` a device may
    /// choose another move than the shim did. The conformance suite then goes back to this, and makes
    /// the device's move instead.
    pub before_reply: Option<Duel<HEAPS>>,
}

impl InPlay {
    pub fn new() -> Self {
        let mut seat = Seat::new();
        seat.duel.stir(RandomState::new().hash_one(()) as u32);
        Self { seat, game: DEFAULT.clone(), own_rules: Vec::new(), before_reply: None }
    }

    /// The game in `own_rules` that has the same name as `game`, or `game` itself if there is none.
    pub fn with_own_rule(&self, game: GameName) -> GameName {
        self.own_rules.iter().find(|own| own.name() == game.name()).cloned().unwrap_or(game)
    }
}

impl Describe for InPlay {
    const STARTS: &'static [Start] = Stock::STARTS;

    fn is_named(&self) -> bool {
        self.game.name().is_some()
    }

    fn write_rule(&self, as_pins: bool, out: &mut Writer<'_>) {
        self.game.write_rule(as_pins, out);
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

/// The state that the verbs share on a computer, as `Playing` is on a board.
pub struct Host<'a> {
    pub solver: Metered<'a>,
    in_play: &'a mut InPlay,
    /// The state of the verbs that need no solver, and so run just as on a board.
    pub board: Games<Stock>,
    /// The last request's numbers and game.
    pub numbers: heapless::Vec<u64, HEAPS>,
    pub game: Option<GameName>,
    /// What follows `ok` in the last reply.
    pub reply: String,
}

impl<'a> Host<'a> {
    pub fn new(solver: Metered<'a>, in_play: &'a mut InPlay) -> Self {
        let (board, numbers) = (Games::new(), heapless::Vec::new());
        Self { solver, in_play, board, numbers, game: None, reply: String::new() }
    }

    /// Reads a request's numbers and game into `self`, and returns whether it asks for normal or misère
    /// play.
    pub fn read(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: ReadOption<'_>,
    ) -> Result<Play, Error> {
        self.game = None;
        let choose = |key, words: &mut Words<'_>| {
            let game = GameName::from_wire(key, words.word().unwrap_or_default())?;
            self.game = Some(self.in_play.with_own_rule(game));
            Ok(())
        };
        request::read(words, question, &mut self.numbers, choose, option)
    }

    /// Reads the arguments of `new`, and begins that game. It refuses if splits could make more than
    /// [`HEAPS`] heaps, or if the solver cannot answer the position.
    fn begin(&mut self, words: &mut Words<'_>) -> Result<(), Error> {
        let mut new = NewWords::default();
        let play = self.read(words, Question::START, &mut |words| new.read::<Stock>(words))?;
        let index = new.choose::<Stock>(self.game.is_some())?.unwrap_or_default();
        let game = &*self.game.get_or_insert_with(|| listed::<Stock>(index).rule().into());
        let setup = new.setup::<Stock>(&self.numbers, play);
        let (heaps, last) = (setup.heaps, largest(setup.heaps));

        let rules = game.rules_or_refusal(last)?;
        heaps.iter().try_fold(HEAPS, |room, &size| room_after(room, &*rules, size))?;
        let counters: u128 = heaps.iter().copied().map(u128::from).sum();
        if setup.play == Play::Misere && game.name().is_some() && counters > SEARCHED {
            let Metered { solver, limit, watch } = &mut self.solver;
            solver.solve(game, (last, Some(last)), &mut Work::new(*limit, watch))?;
        }
        self.solver.ask(game, |game| game.winning_move(heaps, setup.play))?;
        self.in_play.seat.start(&*rules, &setup)?;
        self.in_play.game = game.clone();
        Ok(())
    }

    /// Starts the last game anew.
    fn begin_again(&mut self) -> Result<(), Error> {
        let InPlay { seat, game, .. } = self.in_play;
        let rules = game.rules_or_refusal(largest(seat.first_heaps()?))?;
        seat.restart(&*rules)
    }
}

impl State for Host<'_> {
    /// Adds the computer's limits to `info`. `moves` is the most moves in a list, and the heaps below
    /// `workspace` can be answered even if no period is found.
    fn info(&self, reply: &mut Writer<'_>) {
        let (game, work) = (DEFAULT_GAME.rule(), self.solver.limit);
        let sizes = format!("heaps={HEAPS} moves={MAX_LISTED} workspace={MAX_HEAPS}");
        reply.covered(format!(" {sizes} game={game} room={HEAPS} work={work}").as_bytes());
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        if let (NO_ROOM, Some(Ok(game))) = (refusal, self.game.as_ref().map(GameName::unsolved)) {
            Seat::<HEAPS>::write_limits(&game, reply);
        }
        reply.covered(self.solver.solver.detail(refusal).as_bytes());
        self.in_play.seat.explain::<InPlay>(refusal, reply);
    }
}

impl Referee for Host<'_> {
    const TAKES_GAME: bool = true;

    fn answer(
        &mut self,
        request: Request,
        offered: Offered,
        words: &mut Words<'_>,
    ) -> Result<(), Error> {
        if request.begins() {
            let Some(changes) = self.in_play.seat.changes.after(request, words)? else {
                return Ok(());
            };
            let begun = match request {
                Request::Again => words.end().and_then(|()| self.begin_again()),
                _ => self.begin(words),
            };
            return begun.map(|()| self.in_play.seat.changes = changes);
        }
        let form = self.in_play.seat.form(offered, self.in_play);
        let InPlay { seat, game, before_reply, .. } = self.in_play;
        let rules = game.rules_or_refusal(largest(seat.duel.heaps()))?;
        let best = &mut |duel: &Duel<HEAPS>| {
            *before_reply = (duel.turn() == Turn::Engines).then(|| duel.clone());
            self.solver.ask(game, |game| game.winning_move(duel.heaps(), duel.play()))
        };
        seat.play(request, form, words, &*rules, best).map(drop)
    }

    fn comment(&self, request: Request, offered: Offered, comments: &mut Comments<'_, '_>) {
        self.in_play.seat.comment(request, offered, self.in_play, comments);
    }

    fn write(&self, request: Request, reply: &mut Writer<'_>) {
        self.in_play.seat.write(request, self.in_play.is_named(), reply);
    }

    fn advise(&self, refusal: Error, offered: Offered, reply: &mut Writer<'_>) {
        self.in_play.seat.advise(refusal, offered, self.in_play, reply);
    }

    fn guide(&self, offered: Offered, comments: &mut Comments<'_, '_>) {
        self.in_play.seat.recall_rules(offered, self.in_play, comments);
        list_starts(Stock::STARTS, comments);
    }

    fn stir(&mut self, random: u32) {
        self.in_play.seat.duel.stir(random);
    }

    fn unknown(words: &mut Words<'_>) -> Error {
        let would_leave = ["quit", "exit", "q"].into_iter().any(|word| words.keyword(word));
        if would_leave { LEAVING } else { Error::UNKNOWN_COMMAND }
    }
}

fn largest(heaps: &[u64]) -> u64 {
    heaps.iter().copied().max().unwrap_or(0)
}
