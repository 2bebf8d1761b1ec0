//! The game verbs on a computer. They read the same words as a board's, and ask the host's solver.

use std::fmt::Write as _;
use std::mem::replace;

use super::GameName;
use super::game_name::{DEFAULT, MAX_LISTED};
use super::solver::{Depth, MAX_HEAPS, Progress, Questions, Solver, Work};
use crate::console::{Error, State, Verb, Words, Writer};
use crate::verbs::{self, Baked, Games, Question, Source, request};
use crate::{DEFAULT_GAME, Game, Play};

const HEAPS: usize = 1024;

pub type All = (Win, Grundy, Move, Table, Period, verbs::Summer, verbs::Checkers, verbs::ListGames);
pub const ALL: All = (
    Win,
    Grundy,
    Move,
    Table,
    Period,
    verbs::Summer::new(),
    verbs::Checkers::new(),
    verbs::ListGames::new(),
);

/// What the verbs share.
pub struct Host<'a> {
    solver: &'a mut Solver,
    limit: u64,
    watch: &'a mut dyn FnMut(Progress),
    /// What `games`, `summer` and `checkers` read their words with.
    listed: Games<Baked>,
    /// What follows `ok` in the last reply.
    reply: String,
}

impl<'a> Host<'a> {
    pub fn new(solver: &'a mut Solver, limit: u64, watch: &'a mut dyn FnMut(Progress)) -> Self {
        Self { solver, limit, watch, listed: Games::new(), reply: String::new() }
    }

    fn answer(
        &mut self,
        words: &mut Words<'_>,
        (question, flag): (Question, &str),
        reply: fn(&Request<'_>, &mut dyn Questions) -> Reply,
    ) -> Result<(), Error> {
        let (mut numbers, mut game, mut has_flag) = (heapless::Vec::<_, HEAPS>::new(), None, false);
        let choose = |key, words: &mut Words<'_>| {
            game = Some(GameName::from_wire(key, words.word().unwrap_or_default())?);
            Ok(())
        };
        let option = |words: &mut Words<'_>| match words.keyword(flag) {
            true if replace(&mut has_flag, true) => Err(Error::BAD_ARGS),
            is_flag => Ok(is_flag),
        };
        let play = request::read(words, question, &mut numbers, choose, option)?;
        let game = game.as_ref().unwrap_or(&DEFAULT);
        let request = Request { numbers: &numbers, game, play, flag: has_flag };
        let work = &mut Work::new(self.limit, self.watch);
        self.reply = self.solver.ask(game, work, |game| reply(&request, game))?;
        Ok(())
    }
}

impl State for Host<'_> {
    /// `moves` and `workspace` are what any list may have, and the heaps that need no period.
    fn info(&self, reply: &mut Writer<'_>) {
        let (game, work) = (DEFAULT_GAME.rule(), self.limit);
        let sizes = format!("heaps={HEAPS} moves={MAX_LISTED} workspace={MAX_HEAPS}");
        reply.covered(format!(" {sizes} game={game} work={work}").as_bytes());
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        reply.covered(self.solver.detail(refusal).as_bytes());
    }
}

impl Source for Host<'_> {
    const GAMES: &'static [&'static dyn Game] = <Games<Baked>>::GAMES;

    fn game(&self) -> &impl Game {
        &self.listed
    }

    fn numbers(&self) -> &[u64] {
        self.listed.numbers()
    }

    fn write_game(&self, reply: &mut Writer<'_>) {
        self.listed.write_game(reply);
    }

    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        self.listed.read_with(words, question, option)
    }
}

/// A request's words.
struct Request<'a> {
    numbers: &'a [u64],
    game: &'a GameName,
    play: Play,
    /// Whether it has the word that only a computer takes.
    flag: bool,
}

/// Declares a verb that asks a `question`, perhaps with a `flag`, and has a function make its reply.
macro_rules! verb {
    ($name:ident: $usage:literal, $question:ident, $flag:literal, $reply:ident) => {
        pub struct $name;

        impl Verb<Host<'_>> for $name {
            const USAGE: &'static str = $usage;

            fn answer(&mut self, host: &mut Host<'_>, words: &mut Words<'_>) -> Result<(), Error> {
                host.answer(words, (Question::$question, $flag), $reply)
            }

            fn write(&self, host: &Host<'_>, reply: &mut Writer<'_>) {
                reply.covered(host.reply.as_bytes());
            }
        }
    };
}

verb!(Win: "win HEAP... [moves=S|game=G] [misere] - who wins", WINNER, "", win);
verb!(Grundy: "grundy HEAP... [moves=S|game=G] - nim-value", VALUE, "", grundy);
verb!(Move: "move HEAP... [moves=S|game=G] [misere] [all] - how to win", WINNER, "all", find_move);
verb!(Table: "table FROM COUNT [moves=S|game=G] - nim-values", SPAN, "", table);
verb!(Period: "period [moves=S|game=G] [outcome|misere] - how they repeat", ANY_PERIOD, "outcome", period);

type Reply = Result<String, Error>;

fn win(request: &Request<'_>, game: &mut dyn Questions) -> Reply {
    let outcome = game.outcome(request.numbers, request.play)?;
    Ok(if outcome.is_win() { " win" } else { " lose" }.to_owned())
}

fn grundy(request: &Request<'_>, game: &mut dyn Questions) -> Reply {
    Ok(format!(" {}", game.value(request.numbers)?))
}

fn find_move(request: &Request<'_>, game: &mut dyn Questions) -> Reply {
    if request.flag {
        return Ok(format!(" {}", game.winning_moves(request.numbers, request.play)?));
    }
    let best = game.winning_move(request.numbers, request.play)?;
    Ok(best.map_or_else(|| " none".to_owned(), |best| format!(" {best}")))
}

fn table(request: &Request<'_>, game: &mut dyn Questions) -> Reply {
    let mut reply = String::new();
    game.table(request.numbers[0]..=request.numbers[1], &mut |values| {
        // Writing to a string cannot fail.
        values.iter().for_each(|value| _ = write!(reply, " {value}"));
        Ok(())
    })?;
    Ok(reply)
}

fn period(request: &Request<'_>, game: &mut dyn Questions) -> Reply {
    let (cycle, order) = match (request.play, request.flag) {
        (Play::Normal, false) => (game.period(Depth::Values)?, None),
        (Play::Normal, true) => (game.period(Depth::Outcomes)?, None),
        (Play::Misere, false) => game.misere_period().map(|(cycle, order)| (cycle, Some(order)))?,
        (Play::Misere, true) => return Err(Error::BAD_ARGS),
    };
    let order = order.map(|order| format!(" order={order}")).unwrap_or_default();
    Ok(format!(" {} preperiod={} period={}{order}", request.game, cycle.preperiod, cycle.period))
}
