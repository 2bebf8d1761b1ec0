//! The game verbs on a computer. They read the same words as a board's, and ask the host's solver.

use std::fmt::Write as _;
use std::mem::replace;

use super::GameName;
use super::game_name::DEFAULT;
use super::solver::{Depth, Questions};
use super::state::Host;
use crate::Play;
use crate::console::{Error, Verb, Words, Writer};
use crate::verbs::{Checkers, Games, ListGames, PlayVerbs, Question, Stock, Summer};

pub type All =
    (Win, Grundy, Move, Table, Period, Plain<Summer>, Plain<Checkers>, Plain<ListGames>, PlayVerbs);

pub const ALL: All = {
    let (summer, checkers, games) =
        (Plain(Summer::new()), Plain(Checkers::new()), Plain(ListGames::new()));
    (Win, Grundy, Move, Table, Period, summer, checkers, games, PlayVerbs::new())
};

/// Wraps a board's verb that needs no solver, such as `summer`, so that it runs unchanged on a
/// computer.
pub struct Plain<V>(V);

impl<V: Verb<Games<Stock>>> Verb<Host<'_>> for Plain<V> {
    const USAGE: &'static str = V::USAGE;

    fn answer(&mut self, host: &mut Host<'_>, words: &mut Words<'_>) -> Result<(), Error> {
        self.0.answer(&mut host.board, words)
    }

    fn write(&self, host: &Host<'_>, reply: &mut Writer<'_>) {
        self.0.write(&host.board, reply);
    }
}

fn answer(
    host: &mut Host<'_>,
    words: &mut Words<'_>,
    (question, flag): (Question, &str),
    reply: fn(&Query<'_>, &mut dyn Questions) -> Answer,
) -> Result<(), Error> {
    let mut has_flag = false;
    let play = host.read(words, question, &mut |words| match words.keyword(flag) {
        true if replace(&mut has_flag, true) => Err(Error::BAD_ARGS),
        is_flag => Ok(is_flag),
    })?;
    let game = host.game.as_ref().unwrap_or(&DEFAULT);
    let request = Query { numbers: &host.numbers, game, play, flag: has_flag };
    host.reply = host.solver.ask(game, |game| reply(&request, game))?;
    Ok(())
}

/// A request's arguments, once they have been read.
struct Query<'a> {
    numbers: &'a [u64],
    game: &'a GameName,
    play: Play,
    /// Whether the request has its verb's extra keyword, which only a computer takes: `all` for `move`,
    /// or `outcome` for `period`.
    flag: bool,
}

/// Declares a verb. Its arguments are the verb's type, its line in `help`, the [`Question`] that gives
/// the form of its arguments, its extra keyword or `""`, and the function that makes its reply.
macro_rules! verb {
    ($name:ident: $usage:literal, $question:ident, $flag:literal, $reply:ident) => {
        pub struct $name;

        impl Verb<Host<'_>> for $name {
            const USAGE: &'static str = $usage;

            fn answer(&mut self, host: &mut Host<'_>, words: &mut Words<'_>) -> Result<(), Error> {
                answer(host, words, (Question::$question, $flag), $reply)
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

type Answer = Result<String, Error>;

fn win(request: &Query<'_>, game: &mut dyn Questions) -> Answer {
    let outcome = game.outcome(request.numbers, request.play)?;
    Ok(if outcome.is_win() { " win" } else { " lose" }.to_owned())
}

fn grundy(request: &Query<'_>, game: &mut dyn Questions) -> Answer {
    Ok(format!(" {}", game.value(request.numbers)?))
}

fn find_move(request: &Query<'_>, game: &mut dyn Questions) -> Answer {
    if request.flag {
        return Ok(format!(" {}", game.winning_moves(request.numbers, request.play)?));
    }
    let best = game.winning_move(request.numbers, request.play)?;
    Ok(best.map_or_else(|| " none".to_owned(), |best| format!(" {best}")))
}

fn table(request: &Query<'_>, game: &mut dyn Questions) -> Answer {
    let mut reply = String::new();
    game.table(request.numbers[0]..=request.numbers[1], &mut |values| {
        // Writing to a string cannot fail.
        values.iter().for_each(|value| _ = write!(reply, " {value}"));
        Ok(())
    })?;
    Ok(reply)
}

fn period(request: &Query<'_>, game: &mut dyn Questions) -> Answer {
    let (cycle, order) = match (request.play, request.flag) {
        (Play::Normal, false) => (game.period(Depth::Values)?, None),
        (Play::Normal, true) => (game.period(Depth::Outcomes)?, None),
        (Play::Misere, false) => game.misere_period().map(|(cycle, order)| (cycle, Some(order)))?,
        (Play::Misere, true) => return Err(Error::BAD_ARGS),
    };
    let order = order.map(|order| format!(" order={order}")).unwrap_or_default();
    Ok(format!(" {} preperiod={} period={}{order}", request.game, cycle.preperiod, cycle.period))
}
