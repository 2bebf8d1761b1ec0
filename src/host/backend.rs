//! What answers requests, as text or as typed calls.

use std::io::{Read, Write};
use std::ops::RangeInclusive;

use super::wire::{field, index, parts, periodicity, read, request, request_of, values, verdict};
use super::{Error, GameName, Limits, MoveList, Problem, WinningMoves};
use crate::rule::{HeapMove, Leave};
use crate::verbs::heap_games::NO_MISERE;
use crate::{Outcome, Periodicity, Play, Take, console};

/// Something that answers requests: the local [`Shim`](super::Shim), or a `Client` of a board.
///
/// In the typed calls, `moves` is the game, or `None` for the device's default. Those whose names
/// end in `_of` ask about a [heap game](crate::rule), in normal play. Each fails as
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
        read(self.ask(&request("win", heaps, moves, play))?, verdict)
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
            // The default is a heap game, whose move is more than a take.
            _ if reply.contains(" leave=") => None,
            _ => Some(Some(Take { heap: index(reply)?, count: field(reply, "take=")? })),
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
        values(self, heaps, |span| request("table", span, moves, Play::Normal))
    }

    /// Whether the player to move wins each of `heaps`, played alone.
    fn outcomes(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        play: Play,
    ) -> Result<Vec<Outcome>, Error> {
        if play == Play::Misere && moves.is_none() && self.limits()?.heap_game.is_some() {
            return Err(NO_MISERE.into());
        }
        Ok(outcomes_from(self.table(moves, heaps)?, play))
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
        parts(heaps).try_for_each(|part| each(&outcomes_from(self.table(moves, part)?, play)))
    }

    /// The least preperiod and period of the Grundy values.
    fn period(&mut self, moves: Option<&MoveList>) -> Result<Periodicity, Error> {
        read(self.ask(&request("period", &[], moves, Play::Normal))?, periodicity)
    }

    /// The least preperiod and period of wins and losses alone. Only a computer answers it.
    fn outcome_period(&mut self, moves: Option<&MoveList>) -> Result<Periodicity, Error> {
        read(self.ask(&request("period outcome", &[], moves, Play::Normal))?, periodicity)
    }

    /// Whether the player to move wins the sum of `heaps`.
    fn outcome_of(&mut self, game: &GameName, heaps: &[u64]) -> Result<Outcome, Error> {
        read(self.ask(&request_of("win", heaps, game))?, verdict)
    }

    /// The Grundy value of the sum of `heaps`.
    fn value_of(&mut self, game: &GameName, heaps: &[u64]) -> Result<u64, Error> {
        read(self.ask(&request_of("grundy", heaps, game))?, |reply| reply.parse().ok())
    }

    /// The [winning move](crate::rule::HeapSum::winning_move) that every device names.
    fn winning_move_of(
        &mut self,
        game: &GameName,
        heaps: &[u64],
    ) -> Result<Option<HeapMove>, Error> {
        read(self.ask(&request_of("move", heaps, game))?, |reply| {
            if reply == "none" {
                return Some(None);
            }
            let left: String = field(reply, "leave=")?;
            let (a, b) = left.split_once(',').unwrap_or(("0", &left));
            let leave = Leave::two(a.parse().ok()?, b.parse().ok()?);
            Some(Some(HeapMove { heap: index(reply).filter(|&heap| heap < heaps.len())?, leave }))
        })
    }

    /// The Grundy value of each of `heaps`, however many they are.
    fn table_of(&mut self, game: &GameName, heaps: RangeInclusive<u64>) -> Result<Vec<u64>, Error> {
        values(self, heaps, |span| request_of("table", span, game))
    }

    /// The least preperiod and period of the Grundy values.
    fn period_of(&mut self, game: &GameName) -> Result<Periodicity, Error> {
        read(self.ask(&request_of("period", &[], game))?, periodicity)
    }

    /// The least preperiod and period of wins and losses alone. Only a computer answers it.
    fn outcome_period_of(&mut self, game: &GameName) -> Result<Periodicity, Error> {
        read(self.ask(&request_of("period outcome", &[], game))?, periodicity)
    }

    /// The device's limits, and its default game.
    fn limits(&mut self) -> Result<Limits, Error> {
        read(self.ask("info")?, Limits::parse)
    }
}

/// Who wins each heap of a subtraction game, played alone.
fn outcomes_from(values: Vec<u64>, play: Play) -> Vec<Outcome> {
    let losing = u64::from(play == Play::Misere);
    values.into_iter().map(|value| Outcome::win_if(value != losing)).collect()
}
