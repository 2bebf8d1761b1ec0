//! What answers requests, as text or as typed calls.

use std::fmt::Write as _;
use std::io::{Read, Write};
use std::ops::RangeInclusive;

use super::limits::field;
use super::{Error, Limits, MoveList, Problem, WinningMoves};
use crate::verbs::source::MAX_COUNT;
use crate::{Outcome, Periodicity, Play, Take, console};

/// Something that answers requests: the local [`Shim`](super::Shim), or a `Client` of a board.
///
/// In the typed calls, `moves` is the game, or `None` for the device's default. Each fails as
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
    /// [`Error::Malformed`] at the first bad line, after the answers that are sure; or if a stream
    /// or the board fails.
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
        // These would edit the line, or make it two.
        if request.contains(|c: char| c.is_ascii_control() && c != '\t') {
            return Err(console::Error::BAD_BYTE.into());
        }
        let mut output = Vec::new();
        self.serve(&mut request.as_bytes(), &mut output)?;
        // With echo on, the request comes back first, and may look like a reply.
        let output = String::from_utf8_lossy(&output);
        match output.lines().last().filter(|&last| last != request) {
            Some(reply) if reply.starts_with("ok") => Ok(reply[2..].trim_start().to_owned()),
            Some(reply) if reply.starts_with("err ") => Err(Error::Refused(reply.to_owned())),
            _ => Err(console::Error::UNKNOWN_COMMAND.into()),
        }
    }

    /// Whether the player to move wins the sum of `heaps`.
    fn outcome(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Outcome, Error> {
        read(self.ask(&request("win", heaps, moves, play))?, |reply| match reply {
            "win" => Some(Outcome::Win),
            "lose" => Some(Outcome::Lose),
            _ => None,
        })
    }

    /// The Grundy value of the sum of `heaps`.
    fn value(&mut self, moves: Option<&MoveList>, heaps: &[u64]) -> Result<u64, Error> {
        read(self.ask(&request("grundy", heaps, moves, Play::Normal))?, |reply| reply.parse().ok())
    }

    /// The largest winning take in the first heap that has one.
    fn winning_move(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Option<Take>, Error> {
        read(self.ask(&request("move", heaps, moves, play))?, |reply| match reply {
            "none" => Some(None),
            _ => {
                let heap = field::<usize>(reply, "heap=")?.checked_sub(1)?;
                Some(Some(Take { heap, count: field(reply, "take=")? }))
            }
        })
    }

    /// How many moves win, and the first of them. Only a computer answers it.
    fn winning_moves(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<WinningMoves, Error> {
        read(self.ask(&request("move all", heaps, moves, play))?, WinningMoves::parse)
    }

    /// The Grundy value of each of `heaps`, however many they are.
    fn table(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
    ) -> Result<Vec<u64>, Error> {
        let mut values = Vec::new();
        for part in parts(heaps) {
            let (first, count) = (*part.start(), part.count() as u64);
            values.extend(read(
                self.ask(&request("table", &[first, count], moves, Play::Normal))?,
                |reply| {
                    let values: Vec<u64> =
                        reply.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
                    (values.len() as u64 == count).then_some(values)
                },
            )?);
        }
        Ok(values)
    }

    /// Whether the player to move wins each of `heaps`, played alone.
    fn outcomes(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        play: Play,
    ) -> Result<Vec<Outcome>, Error> {
        let losing = u64::from(play == Play::Misere);
        Ok(self
            .table(moves, heaps)?
            .into_iter()
            .map(|value| Outcome::win_if(value != losing))
            .collect())
    }

    /// Gives `each` the [`table`](Self::table) in parts, so that it need not fit in memory. A game
    /// that is out of reach is refused before the first part.
    fn table_in_parts(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        each: &mut dyn FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.table(moves, *heaps.end()..=*heaps.end())?;
        parts(heaps).try_for_each(|part| each(&self.table(moves, part)?))
    }

    /// The same for the [`outcomes`](Self::outcomes).
    fn outcomes_in_parts(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: &mut dyn FnMut(&[Outcome]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.outcomes(moves, *heaps.end()..=*heaps.end(), play)?;
        parts(heaps).try_for_each(|part| each(&self.outcomes(moves, part, play)?))
    }

    /// The least preperiod and period of the Grundy values.
    fn period(&mut self, moves: Option<&MoveList>) -> Result<Periodicity, Error> {
        read(self.ask(&request("period", &[], moves, Play::Normal))?, periodicity)
    }

    /// The least preperiod and period of wins and losses alone. Only a computer answers it.
    fn outcome_period(&mut self, moves: Option<&MoveList>) -> Result<Periodicity, Error> {
        read(self.ask(&request("period outcome", &[], moves, Play::Normal))?, periodicity)
    }

    /// The device's limits, and its default game.
    fn limits(&mut self) -> Result<Limits, Error> {
        read(self.ask("info")?, Limits::parse)
    }
}

/// `heaps`, as many at a time as one `table` request takes.
fn parts(heaps: RangeInclusive<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
    let last = *heaps.end();
    heaps
        .step_by(MAX_COUNT as usize)
        .map(move |first| first..=first + (last - first).min(MAX_COUNT - 1))
}

fn request(verb: &str, numbers: &[u64], moves: Option<&MoveList>, play: Play) -> String {
    let mut text = verb.to_owned();
    // Writing to a string cannot fail.
    numbers.iter().for_each(|number| _ = write!(text, " {number}"));
    moves.inspect(|moves| _ = write!(text, " moves={moves}"));
    text + if play == Play::Misere { " misere" } else { "" }
}

fn read<T>(reply: String, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, Error> {
    parse(&reply).ok_or(Error::Unexpected(reply))
}

fn periodicity(reply: &str) -> Option<Periodicity> {
    Some(Periodicity { preperiod: field(reply, "preperiod=")?, period: field(reply, "period=")? })
}
