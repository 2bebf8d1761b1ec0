//! Each verb's name, help, arguments, answer and reply.

use core::num::NonZeroU64;

use super::{HasGames, Question, Source, list};
use crate::console::{Error, Verb, Words, Writer};
use crate::puzzles::{self, Bosses, Friend};
use crate::{Game, Outcome, Take, TooBig};

/// [`FindMove`], by a name that [`crate::Move`] has too.
pub type Move = FindMove;
/// [`ListValues`], by a name that [`crate::Table`] has too.
pub type Table = ListValues;

/// Every verb here, perhaps with a `move` or `period` of your own.
pub type All<M = FindMove, P = Period> =
    (Win, Grundy, M, ListValues, P, Summer, Checkers, ListGames);

/// Every verb here, for [`Console::serving`](crate::console::Console::serving).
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

/// Declares a verb with the answer that it keeps, and how that starts: as zeros.
macro_rules! verb {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty = $zero:expr),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub struct $name { $(pub(super) $field: $type),* }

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

verb! {
    /// `win HEAP… [moves=S] [misere]`: the result for the player to move.
    Win { outcome: Outcome = Outcome::Lose }
}

impl<S: HasGames> Verb<S> for Win {
    const USAGE: &str = "win HEAP... [moves=S] [misere] - who wins";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        let (sum, play) = state.games_mut().read_sum(words, Question::WINNER)?;
        self.outcome = sum.outcome(play);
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
    /// `grundy HEAP… [moves=S]`: the XOR of the heaps' Grundy values.
    Grundy { value: u64 = 0 }
}

impl<S: HasGames> Verb<S> for Grundy {
    const USAGE: &str = "grundy HEAP... [moves=S] - nim-value";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        let (sum, _) = state.games_mut().read_sum(words, Question::VALUE)?;
        self.value = sum.value();
        Ok(())
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.number(" ", self.value);
    }
}

verb! {
    /// `move HEAP… [moves=S] [misere]`: the largest winning take, in the first heap that has one.
    FindMove { take: Take = NO_MOVE }
}

/// No move takes 0. A `None` would not be all zeros, and so would put a `static` console in flash.
const NO_MOVE: Take = Take { heap: 0, count: 0 };

impl<S: HasGames> Verb<S> for FindMove {
    const USAGE: &str = "move HEAP... [moves=S] [misere] - how to win";

    #[inline(never)]
    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        let (sum, play) = state.games_mut().read_sum(words, Question::WINNER)?;
        self.take = sum.winning_move(play).unwrap_or(NO_MOVE);
        Ok(())
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        if self.take.count == 0 {
            return reply.text(" none");
        }
        reply.small(" heap=", self.take.heap as u32 + 1);
        reply.number(" take=", self.take.count);
    }
}

verb! {
    /// `table FROM COUNT [moves=S]`: the values of up to 256 heaps.
    ListValues {}
}

impl<S: HasGames> Verb<S> for ListValues {
    const USAGE: &str = "table FROM COUNT [moves=S] - nim-values";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.games_mut().read(words, Question::SPAN)
    }

    /// The values are looked up as they are sent, so the longest reply needs no buffer.
    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        let [first, last] = *state.games().numbers() else { return };
        let heap = first + reply.part((last - first) as u16 + 1) as u64;
        if let Some(value) = state.games().value(heap) {
            reply.number(" ", value);
        }
    }
}

verb! {
    /// `period [moves=S]`: the moves, and the least preperiod and period.
    Period {}
}

impl<S: HasGames> Verb<S> for Period {
    const USAGE: &str = "period [moves=S] - how they repeat";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.games_mut().read(words, Question::PERIOD)?;
        state.games().period().map(drop).ok_or(TooBig.into())
    }

    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        if let Some(cycle) = state.games().period() {
            state.games().write_moves(reply, " moves=");
            reply.number(" preperiod=", cycle.preperiod);
            reply.number(" period=", cycle.period);
        }
    }
}

verb! {
    /// `games`: the games that are baked in.
    ListGames {}
}

impl<S: HasGames> Verb<S> for ListGames {
    const USAGE: &str = "games - baked S";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        words.end()
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        if let Some(game) = S::Games::GAMES.get(reply.part(S::Games::GAMES.len() as u16)) {
            list::write(reply, " ", game.takes());
        }
    }
}

verb! {
    /// `summer N NAME`: one case of [Summer](puzzles::Summer).
    Summer { outcome: Outcome = Outcome::Lose }
}

impl<S: HasGames> Verb<S> for Summer {
    const USAGE: &str = "summer N NAME - a puzzle";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.games_mut().read(words, Question::numbers(1))?;
        // The name is the rest of the line, and only its initial matters.
        let friend = match words.initial() {
            Some(b'A'..=b'Z') => Friend::Girl,
            Some(b'a'..=b'z') => Friend::Boy,
            _ => return Err(Error::BAD_ARGS),
        };
        let gallons = state
            .games()
            .numbers()
            .first()
            .copied()
            .and_then(NonZeroU64::new)
            .ok_or(Error::BAD_NUMBER)?;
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

impl<S: HasGames> Verb<S> for Checkers {
    const USAGE: &str = "checkers N1 N2 N3 A B C D - a puzzle";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        state.games_mut().read(words, Question::numbers(7))?;
        words.end()?;
        self.bosses = Bosses::of_row(state.games().numbers()).ok_or(Error::BAD_NUMBER)?;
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
