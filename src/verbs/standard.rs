//! The verbs that answer a question and change nothing. Each has its name, help, arguments, answer and
//! reply here.

use core::mem::replace;
use core::num::NonZeroU64;

use super::request::NO_PERIOD;
use super::{Question, Source, list};
use crate::console::{Error, Verb, Words, Writer};
use crate::puzzles::{self, Bosses, Friend};
use crate::{Game, Leave, Move, Outcome, Rule};

/// Every verb that asks a question.
pub type All = (Win, Grundy, FindMove, ListValues, Period, Summer, Checkers, ListGames);

/// A value of [`All`], for [`Console::serving`](crate::console::Console::serving).
pub const ALL: All = (
    Win::new(),
    Grundy::new(),
    FindMove::new(),
    ListValues::new(),
    Period::new(),
    Summer::new(),
    Checkers::new(),
    ListGames::new(),
);

/// Declares a verb's struct, with `new` and `Default`. The fields hold the verb's answer until its
/// reply is written. Each is given a first value that is all zero bytes, so that a console in a
/// `static` needs no first value in flash.
macro_rules! verb {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty = $zero:expr),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub struct $name { $($field: $type),* }

        impl $name {
            /// The verb, with nothing answered yet.
            pub const fn new() -> Self {
                Self { $($field: $zero),* }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

/// Builds a verb's line in `help` from two halves. `[moves=S|game=G]` goes between them if the state
/// lets a request choose its game. The state must be the type parameter `S` where this is used.
macro_rules! usage {
    ($before:literal, $after:literal) => {
        match S::TAKES_GAME {
            true => concat!($before, " [moves=S|game=G] ", $after),
            false => concat!($before, " ", $after),
        }
    };
}

pub(super) use {usage, verb};

verb! {
    /// `win HEAP… [moves=S|game=G] [misere]`: the result for the player to move.
    Win { outcome: Outcome = Outcome::Lose }
}

impl<S: Source> Verb<S> for Win {
    const USAGE: &str = usage!("win HEAP...", "[misere] - who wins");

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        self.outcome = state.read_sum(words, Question::WINNER)?.outcome();
        Ok(())
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.text(if self.outcome.is_win() { " win" } else { " lose" });
    }

    fn verdict(&self) -> Option<Outcome> {
        Some(self.outcome)
    }
}

verb! {
    /// `grundy HEAP… [moves=S|game=G]`: the XOR of the heaps' Grundy values.
    Grundy { value: u64 = 0 }
}

impl<S: Source> Verb<S> for Grundy {
    const USAGE: &str = usage!("grundy HEAP...", "- nim-value");

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        self.value = state.read_sum(words, Question::VALUE)?.value();
        Ok(())
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.number(" ", self.value);
    }
}

verb! {
    /// `move HEAP… [moves=S|game=G] [misere]`: a winning move. It is in the first heap that has one,
    /// and takes as many counters as a winning move there can.
    FindMove { heap: usize = 0, take: u64 = 0, leave: Leave = Leave::NOTHING }
}

impl<S: Source> Verb<S> for FindMove {
    const USAGE: &str = usage!("move HEAP...", "[misere] - how to win");

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        self.keep(state.read_sum(words, Question::WINNER)?.winning_move());
        Ok(())
    }

    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        self.write_kept(matches!(state.game().rule(), Rule::Named(_)), reply);
    }
}

impl FindMove {
    /// Stores the winning move, if there is one, for the reply. `heap` is stored counting from 1, as
    /// the reply does, so 0 means no move. The fields are set one by one because copying a whole
    /// `Option<Move>` would link `memcpy`, which takes 600 bytes of flash.
    pub(super) fn keep(&mut self, best: Option<Move>) {
        self.heap = 0;
        if let Some(best) = best {
            (self.heap, self.take) = (best.heap + 1, best.take);
            self.leave = best.leave.unwrap_or(Leave::NOTHING);
        }
    }

    pub(super) fn kept(&self) -> Option<Move> {
        Some(Move { heap: self.heap.checked_sub(1)?, take: self.take, leave: Some(self.leave) })
    }

    pub(super) fn write_kept(&self, with_leave: bool, reply: &mut Writer<'_>) {
        if self.heap == 0 {
            return reply.text(" none");
        }
        reply.small(" heap=", self.heap as u32);
        reply.number(" take=", self.take);
        if with_leave {
            let mut label = " leave=";
            if self.leave.left != 0 {
                // `left` is the smaller of the two heaps that the move leaves. The search for a split
                // tries it only as far as the game's table is long, so it fits a `u32`.
                reply.small(replace(&mut label, ","), self.leave.left as u32);
            }
            reply.number(label, self.leave.right);
        }
    }
}

verb! {
    /// `table FROM COUNT [moves=S|game=G]`: the values of up to 256 heaps.
    ListValues {}
}

impl<S: Source> Verb<S> for ListValues {
    const USAGE: &str = usage!("table FROM COUNT", "- nim-values");

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.read_sum(words, Question::SPAN).map(drop)
    }

    /// The values are looked up as they are sent, so the longest reply needs no buffer.
    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        let [first, last] = *state.numbers() else { return };
        let heap = first + reply.part((last - first) as u16 + 1) as u64;
        if let Some(value) = state.game().value(heap) {
            reply.number(" ", value);
        }
    }
}

verb! {
    /// `period [moves=S|game=G]`: the game, how many heaps come before its values begin to repeat (the
    /// preperiod), and the length that repeats (the period).
    Period {}
}

impl<S: Source> Verb<S> for Period {
    const USAGE: &str = usage!("period", "- how they repeat");

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.read(words, Question::PERIOD)?;
        state.game().period().map(drop).ok_or(NO_PERIOD)
    }

    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        if let Some(cycle) = state.game().period() {
            state.write_game(reply);
            reply.number(" preperiod=", cycle.preperiod);
            reply.number(" period=", cycle.period);
        }
    }
}

verb! {
    /// `games`: the games that are baked in.
    ListGames {}
}

impl<S: Source> Verb<S> for ListGames {
    const USAGE: &str = "games - baked S and G";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        words.end()
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        if let Some(game) = S::CATALOG.get(reply.part(S::CATALOG.len() as u16)) {
            list::write(reply, " ", game.rule());
        }
    }
}

verb! {
    /// `summer N NAME`: one case of [Summer](puzzles::Summer).
    Summer { outcome: Outcome = Outcome::Lose }
}

impl<S: Source> Verb<S> for Summer {
    const USAGE: &str = "summer N NAME - a puzzle";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.read(words, Question::numbers(1))?;
        // The name is the rest of the line, and only its initial matters.
        let friend = match words.initial() {
            Some(b'A'..=b'Z') => Friend::Girl,
            Some(b'a'..=b'z') => Friend::Boy,
            _ => return Err(Error::BAD_ARGS),
        };
        let gallons =
            state.numbers().first().copied().and_then(NonZeroU64::new).ok_or(Error::BAD_NUMBER)?;
        self.outcome = puzzles::Summer { gallons, friend }.outcome();
        Ok(())
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.text(if self.outcome.is_win() { " Yes!" } else { " Nooo!!!" });
    }

    fn verdict(&self) -> Option<Outcome> {
        Some(self.outcome)
    }
}

verb! {
    /// `checkers N1 N2 N3 A B C D`: one case of [Checkers](puzzles::Checkers).
    Checkers { bosses: Bosses = Bosses { gevjon: Outcome::Lose, tyr: Outcome::Lose, hoder: Outcome::Lose } }
}

impl<S: Source> Verb<S> for Checkers {
    const USAGE: &str = "checkers N1 N2 N3 A B C D - a puzzle";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.read(words, Question::numbers(7))?;
        words.end()?;
        self.bosses = Bosses::of_row(state.numbers()).ok_or(Error::BAD_NUMBER)?;
        Ok(())
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.text(if self.bosses.outcome().is_win() { " YES" } else { " NO" });
        let Bosses { gevjon, tyr, hoder } = self.bosses;
        for (boss, outcome) in [" gevjon=", " tyr=", " hoder="].iter().zip(&[gevjon, tyr, hoder]) {
            reply.text(boss);
            reply.text(if outcome.is_win() { "win" } else { "lose" });
        }
    }

    fn verdict(&self) -> Option<Outcome> {
        Some(self.bosses.outcome())
    }
}
