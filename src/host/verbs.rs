//! The game verbs on a computer. They read the same words as a board's, and ask the host's solver.

use std::fmt::Write as _;

use super::solver::{DEFAULT_MOVES, Depth, MAX_HEAPS, Progress, Solver, Work};
use super::{MoveList, moves};
use crate::console::{Error, State, Verb, Words, Writer};
use crate::verbs::source::{Store, TOO_MANY_HEAPS, read_request};
use crate::verbs::{self, Baked, CatalogOnly, Games, HasGames, Question};
use crate::{Play, Take};

const HEAPS: usize = 1024;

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

#[derive(Default)]
struct Request {
    numbers: Vec<u64>,
    list: Option<MoveList>,
    play: Play,
    /// Whether it has the word that only a computer takes.
    flag: bool,
}

impl Request {
    fn read(words: &Words<'_>, question: Question, flag: &str) -> Result<Self, Error> {
        let (mut request, mut others) =
            (Self::default(), Vec::with_capacity(words.rest().len() + 1));
        for word in words.rest().split(|&byte| byte <= b' ').filter(|word| !word.is_empty()) {
            if !word.eq_ignore_ascii_case(flag.as_bytes()) {
                others.extend_from_slice(word);
                others.push(b' ');
            } else if std::mem::replace(&mut request.flag, true) {
                return Err(Error::BAD_ARGS);
            }
        }
        read_request(&mut request, &mut Words::new(&others), question, |_| Ok(false))?;
        Ok(request)
    }

    fn list(&self) -> &MoveList {
        self.list.as_ref().unwrap_or(&DEFAULT_MOVES)
    }
}

impl Store for Request {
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
        MoveList::from_wire(list.word().unwrap_or_default()).map(|list| self.list = Some(list))
    }
}

/// Declares a verb that asks a `question`, perhaps with a `flag`, and has a function make its reply.
macro_rules! verb {
    ($name:ident: $usage:expr, $question:ident, $flag:literal, $reply:ident) => {
        pub struct $name;

        impl Verb<Host<'_>> for $name {
            const USAGE: &'static str = $usage;

            fn answer(&mut self, host: &mut Host<'_>, words: &mut Words<'_>) -> Result<(), Error> {
                let request = Request::read(words, Question::$question, $flag)?;
                host.reply = $reply(&request, host.solver, &mut Work::new(host.limit, host.watch))?;
                Ok(())
            }

            fn write(&self, host: &Host<'_>, reply: &mut Writer<'_>) {
                reply.covered(host.reply.as_bytes());
            }
        }
    };
}

verb!(Win: <verbs::Win as Verb<Listed>>::USAGE, WINNER, "", win);
verb!(Grundy: <verbs::Grundy as Verb<Listed>>::USAGE, VALUE, "", grundy);
verb!(Move: "move HEAP... [moves=S] [misere] [all] - how to win", WINNER, "all", find_move);
verb!(Table: <verbs::ListValues as Verb<Listed>>::USAGE, SPAN, "", table);
verb!(Period: "period [moves=S] [outcome] - how they repeat", PERIOD, "outcome", period);

fn win(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Result<String, Error> {
    let outcome = solver.outcome(request.list(), &request.numbers, request.play, work)?;
    Ok(if outcome.is_win() { " win" } else { " lose" }.to_owned())
}

fn grundy(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Result<String, Error> {
    Ok(format!(" {}", solver.value(request.list(), &request.numbers, work)?))
}

fn find_move(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Result<String, Error> {
    let (list, heaps, play) = (request.list(), &request.numbers, request.play);
    if request.flag {
        return Ok(format!(" {}", solver.winning_moves(list, heaps, play, work)?));
    }
    Ok(match solver.winning_move(list, heaps, play, work)? {
        Some(Take { heap, count }) => format!(" heap={} take={count}", heap + 1),
        None => " none".to_owned(),
    })
}

fn table(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Result<String, Error> {
    let (heaps, mut reply) = (request.numbers[0]..=request.numbers[1], String::new());
    solver.table(request.list(), heaps, work, |values| {
        // Writing to a string cannot fail.
        values.iter().for_each(|value| _ = write!(reply, " {value}"));
        Ok::<(), Error>(())
    })?;
    Ok(reply)
}

fn period(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Result<String, Error> {
    let (list, depth) =
        (request.list(), if request.flag { Depth::Outcomes } else { Depth::Values });
    let cycle = solver.period(list, depth, work)?;
    Ok(format!(" moves={list} preperiod={} period={}", cycle.preperiod, cycle.period))
}
