//! The game verbs on a computer. They read the same words as a board's, and ask the host's solver.

mod request;
mod splitting;
mod subtracting;

use request::{HEAPS, Request};

use super::moves;
use super::solver::{DEFAULT_MOVES, MAX_HEAPS, Progress, Solver, Work};
use crate::console::{Error, State, Verb, Words, Writer};
use crate::verbs::{self, Baked, CatalogOnly, Games, HasGames, Question};

/// What follows `ok`.
type Reply = Result<String, Error>;

/// The games that `games`, `summer` and `checkers` read their words with.
type Listed = Games<Baked, CatalogOnly>;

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
    listed: Listed,
    reply: String,
}

impl<'a> Host<'a> {
    pub fn new(solver: &'a mut Solver, limit: u64, watch: &'a mut dyn FnMut(Progress)) -> Self {
        Self { solver, limit, watch, listed: Games::new(), reply: String::new() }
    }
}

impl HasGames for Host<'_> {
    type Games = Listed;

    fn games(&self) -> &Listed {
        &self.listed
    }

    fn games_mut(&mut self) -> &mut Listed {
        &mut self.listed
    }
}

impl State for Host<'_> {
    /// `moves` and `workspace` are what any list may have, and the heaps that need no period.
    fn info(&self, reply: &mut Writer<'_>) {
        let (most, game, work) = (moves::MAX_LISTED, &*DEFAULT_MOVES, self.limit);
        let limits =
            format!(" heaps={HEAPS} moves={most} workspace={MAX_HEAPS} game={game} work={work}");
        reply.covered(limits.as_bytes());
    }
}

/// Declares a verb that asks a `question`, perhaps with a `flag`, and has a function make its reply.
macro_rules! verb {
    ($name:ident: $usage:literal, $question:ident, $flag:literal, $reply:ident) => {
        pub struct $name;

        impl Verb<Host<'_>> for $name {
            const USAGE: &'static str = $usage;

            fn answer(&mut self, host: &mut Host<'_>, words: &mut Words<'_>) -> Result<(), Error> {
                let request = Request::read(words, Question::$question, $flag)?;
                let work = &mut Work::new(host.limit, host.watch);
                host.reply = match &request.game {
                    None => host
                        .solver
                        .ask(work, |solver, work| subtracting::$reply(&request, solver, work))?,
                    Some(name) => {
                        let solved = host.solver.heap_game(name, &request.numbers, work)?;
                        splitting::$reply(&request, &solved, work)?
                    }
                };
                Ok(())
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
verb!(Period: "period [moves=S|game=G] [outcome] - how they repeat", PERIOD, "outcome", period);
