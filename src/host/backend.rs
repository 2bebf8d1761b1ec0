//! [`Backend`], the trait through which a program asks either this computer or a board.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use super::solver::{memory, parts};
use super::usage::{self, Kind};
use super::wire::{self, read, request};
use super::{Error, GameName, Limits, Problem, WinningMoves};
use crate::{Move, Outcome, Periodicity, Play, console};

/// Something that answers requests: the local [`Shim`](super::Shim), or a `Client` of a board.
///
/// The *typed calls* are the methods, such as [`outcome`](Self::outcome), that take and give Rust
/// values in place of text. In those, `game` is `None` for the device's default. Each fails as
/// [`ask`](Self::ask) does, and [`Error::code`] tells the refusals apart.
pub trait Backend {
    /// Speaks the protocol until `input` ends, with LF line ends. Replies are flushed before each
    /// wait for more input or for a slow answer, and a last line needs no line end.
    ///
    /// # Errors
    /// If a stream or the board fails. An `err` reply is output like any other.
    fn serve(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error>;

    /// Answers a contest's input file, in bounded memory.
    ///
    /// # Errors
    /// [`Error::Malformed`] at the first bad line, after writing the answers to the earlier cases that
    /// the fault cannot affect; or if a stream or the board fails.
    fn judge(
        &mut self,
        problem: Problem,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), Error>;

    /// Answers one request, giving the reply without its `ok `.
    ///
    /// # Errors
    /// [`Error::Refused`] for an `err` reply; or if the board fails.
    fn ask(&mut self, request: &str) -> Result<String, Error> {
        self.ask_aloud(request, &mut io::sink())
    }

    /// [`Self::ask`], which also writes any `#` lines that come before the reply to `comments`.
    ///
    /// # Errors
    /// As for [`Self::ask`], or if writing to `comments` fails.
    fn ask_aloud(&mut self, request: &str, comments: &mut dyn Write) -> Result<String, Error> {
        // A control character would edit the line, or make it two lines.
        if request.contains(|c: char| c.is_ascii_control() && c != '\t') {
            return Err(console::Error::BAD_BYTE.into());
        }
        let mut output = Vec::new();
        self.serve(&mut request.as_bytes(), &mut output)?;
        let output = String::from_utf8_lossy(&output);
        // With echo on, the request comes back first, and may look like a reply or a comment.
        let mut lines = output.lines().filter(|&line| line != request);
        for line in lines.clone().filter(|line| line.starts_with('#')) {
            writeln!(comments, "{line}").map_err(Error::Output)?;
        }
        match lines.next_back() {
            Some(reply) if reply.starts_with("ok") => Ok(reply[2..].trim_start().to_owned()),
            Some(reply) if reply.starts_with("err ") => Err(Error::Refused(reply.to_owned())),
            _ => Err(console::Error::UNKNOWN_COMMAND.into()),
        }
    }

    /// Whether the player to move wins the sum of `heaps`.
    fn outcome(
        &mut self,
        game: Option<&GameName>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Outcome, Error> {
        read(self.ask(&request("win", heaps, game, play))?, wire::verdict)
    }

    /// The Grundy value of the sum of `heaps`.
    fn value(&mut self, game: Option<&GameName>, heaps: &[u64]) -> Result<u64, Error> {
        read(self.ask(&request("grundy", heaps, game, Play::Normal))?, |reply| reply.parse().ok())
    }

    /// A winning move, or `None` if there is none. Where several win, every device gives the same one,
    /// which is that of [`Sum::winning_move`](crate::Sum::winning_move).
    fn winning_move(
        &mut self,
        game: Option<&GameName>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Option<Move>, Error> {
        read(self.ask(&request("move", heaps, game, play))?, |reply| {
            wire::best_move(reply).filter(|best| best.is_none_or(|best| best.heap < heaps.len()))
        })
    }

    /// How many moves win, and a list of the first 256. Only a computer answers it.
    fn winning_moves(
        &mut self,
        game: Option<&GameName>,
        heaps: &[u64],
        play: Play,
    ) -> Result<WinningMoves, Error> {
        read(self.ask(&request("move all", heaps, game, play))?, wire::winning_moves)
    }

    /// The Grundy value of each of `heaps`, however many they are.
    fn table(
        &mut self,
        game: Option<&GameName>,
        heaps: RangeInclusive<u64>,
    ) -> Result<Vec<u64>, Error> {
        let mut all = room_for(&heaps)?;
        self.table_in_parts(game, heaps, &mut |part| {
            Ok(memory::extend(&mut all, part.iter().copied())?)
        })?;
        Ok(all)
    }

    /// Whether the player to move wins each of `heaps`, played alone.
    fn outcomes(
        &mut self,
        game: Option<&GameName>,
        heaps: RangeInclusive<u64>,
        play: Play,
    ) -> Result<Vec<Outcome>, Error> {
        let mut all = room_for(&heaps)?;
        self.outcomes_in_parts(game, heaps, play, &mut |part| {
            Ok(memory::extend(&mut all, part.iter().copied())?)
        })?;
        Ok(all)
    }

    /// Calls `each` with one slice of the [`table`](Self::table) after another, so that the whole need
    /// not fit in memory. If the last heap is too large to solve, the refusal comes before the first
    /// slice.
    fn table_in_parts(
        &mut self,
        game: Option<&GameName>,
        heaps: RangeInclusive<u64>,
        each: &mut dyn FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut values = |part: RangeInclusive<u64>| {
            let span = [*part.start(), part.count() as u64];
            read(self.ask(&request("table", &span, game, Play::Normal))?, |reply| {
                wire::values(reply, span[1])
            })
        };
        values(*heaps.end()..=*heaps.end())?;
        parts(heaps).try_for_each(|part| each(&values(part)?))
    }

    /// Calls `each` with one slice of the [`outcomes`](Self::outcomes) after another, so that the whole
    /// need not fit in memory.
    fn outcomes_in_parts(
        &mut self,
        game: Option<&GameName>,
        mut heaps: RangeInclusive<u64>,
        play: Play,
        each: &mut dyn FnMut(&[Outcome]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let default =
            if game.is_none() && play == Play::Misere { self.limits()?.game } else { None };
        if play == Play::Misere && game.or(default.as_ref()).and_then(GameName::name).is_some() {
            // In a named game, where heaps may split, a heap's Grundy value does not say who wins
            // misère play. So each heap takes a `win` request. The last goes first, so that any refusal
            // comes early.
            self.outcome(game, &[*heaps.end()], play)?;
            return heaps.try_for_each(|heap| each(&[self.outcome(game, &[heap], play)?]));
        }
        let outcome = |&value: &u64| Outcome::win_if(value != u64::from(play == Play::Misere));
        self.table_in_parts(game, heaps, &mut |values| {
            each(&Vec::from_iter(values.iter().map(outcome)))
        })
    }

    /// How the Grundy values repeat: the least number of heaps before they begin to (the preperiod),
    /// and the least length that repeats (the period).
    fn period(&mut self, game: Option<&GameName>) -> Result<Periodicity, Error> {
        read(self.ask(&request("period", &[], game, Play::Normal))?, wire::periodicity)
    }

    /// The least preperiod and period of wins and losses alone. Only a computer answers it.
    fn outcome_period(&mut self, game: Option<&GameName>) -> Result<Periodicity, Error> {
        read(self.ask(&request("period outcome", &[], game, Play::Normal))?, wire::periodicity)
    }

    /// How misère play repeats. A game's [`Quotient`](crate::rule::Quotient) gives each heap an
    /// element, and those decide who wins. This is the least preperiod and period of the heaps'
    /// elements, and the number of elements in the quotient. Only a computer answers it.
    fn misere_period(&mut self, game: Option<&GameName>) -> Result<(Periodicity, u128), Error> {
        read(self.ask(&request("period", &[], game, Play::Misere))?, |reply| {
            wire::periodicity(reply).zip(wire::field(reply, "order="))
        })
    }

    /// The device's limits, and its default game.
    fn limits(&mut self) -> Result<Limits, Error> {
        read(self.ask("info")?, Limits::parse)
    }

    /// The line in `help` of each of nimrom's verbs for playing a game that the device has, such as
    /// `pass - lets me start`. A firmware's own verb is left out, whatever its name.
    fn verbs_of_play(&mut self) -> Result<Vec<String>, Error> {
        let mut help = Vec::new();
        self.ask_aloud("help", &mut help)?;
        let help = Vec::from_iter(String::from_utf8_lossy(&help).lines().map(str::to_owned));
        let of_play =
            usage::verbs(&help).filter(|verb| matches!(verb.kind, Some(Kind::View | Kind::Change)));
        Ok(of_play.map(|verb| verb.line.to_owned()).collect())
    }
}

/// An empty `Vec` with the capacity for one item for each of `heaps`, or a refusal if memory is short.
fn room_for<T>(heaps: &RangeInclusive<u64>) -> Result<Vec<T>, console::Error> {
    let mut items = Vec::new();
    memory::reserve(&mut items, heaps.size_hint().0).map(|()| items)
}
