//! Each verb's name, help, arguments, answer and reply.

use core::num::NonZeroU64;

use super::{Question, Source, list};
use crate::console::{Error, Verb, Words, Writer};
use crate::puzzles::{self, Bosses, Friend};
use crate::{Outcome, Take, TooBig};

/// Every verb here. A computer has its own `move` and `period`, which do more.
pub type All<M = Move, P = Period> = (Win, Grundy, M, Table, P, Summer, Checkers, ListGames);

/// Every verb here, for [`Console::serving`](crate::console::Console::serving).
pub const ALL: All = all(Move::new(), Period::new());

pub(crate) const fn all<M, P>(r#move: M, period: P) -> All<M, P> {
    (
        Win::new(),
        Grundy::new(),
        r#move,
        Table::new(),
        period,
        Summer::new(),
        Checkers::new(),
        ListGames::new(),
    )
}

/// Declares a verb with the answer that it keeps, and how that starts: as zeros.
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

verb! {
    /// `win HEAP… [moves=S] [misere]`: the result for the player to move.
    Win { outcome: Outcome = Outcome::Lose }
}

impl<G: Source> Verb<G> for Win {
    const USAGE: &str = "win HEAP... [moves=S] [misere] - who wins";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        let (sum, play) = games.read_sum(words, Question::WINNER)?;
        self.outcome = sum.outcome(play);
        Ok(())
    }

    fn write(&self, _: &G, reply: &mut Writer<'_>) {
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

impl<G: Source> Verb<G> for Grundy {
    const USAGE: &str = "grundy HEAP... [moves=S] - nim-value";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        let (sum, _) = games.read_sum(words, Question::VALUE)?;
        self.value = sum.value();
        Ok(())
    }

    fn write(&self, _: &G, reply: &mut Writer<'_>) {
        reply.number(" ", self.value);
    }
}

verb! {
    /// `move HEAP… [moves=S] [misere]`: the largest winning take, in the first heap that has one.
    Move { take: Take = NO_MOVE }
}

const NO_MOVE: Take = Take { heap: 0, count: 0 };

impl Move {
    pub(crate) fn keep(&mut self, take: Option<Take>) {
        self.take = take.unwrap_or(NO_MOVE);
    }
}

impl<G: Source> Verb<G> for Move {
    const USAGE: &str = "move HEAP... [moves=S] [misere] - how to win";

    #[inline(never)]
    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        let (sum, play) = games.read_sum(words, Question::WINNER)?;
        self.keep(sum.winning_move(play));
        Ok(())
    }

    fn write(&self, _: &G, reply: &mut Writer<'_>) {
        if self.take.count == 0 {
            return reply.text(" none");
        }
        reply.small(" heap=", self.take.heap as u32 + 1);
        reply.number(" take=", self.take.count);
    }
}

verb! {
    /// `table FROM COUNT [moves=S]`: the values of up to 256 heaps.
    Table {}
}

impl<G: Source> Verb<G> for Table {
    const USAGE: &str = "table FROM COUNT [moves=S] - nim-values";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        games.read(words, Question::SPAN)
    }

    /// The values are looked up as they are sent, so the longest reply needs no buffer.
    #[inline(always)]
    fn write(&self, games: &G, reply: &mut Writer<'_>) {
        if let [first, last] = *games.numbers()
            && let Some(value) = games.value(first + reply.part((last - first) as u16 + 1) as u64)
        {
            reply.number(" ", value);
        }
    }
}

verb! {
    /// `period [moves=S]`: the moves, and the least preperiod and period.
    Period {}
}

impl<G: Source> Verb<G> for Period {
    const USAGE: &str = "period [moves=S] - how they repeat";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        games.read(words, Question::PERIOD)?;
        games.period().map(drop).ok_or(TooBig.into())
    }

    fn write(&self, games: &G, reply: &mut Writer<'_>) {
        if let Some(cycle) = games.period() {
            games.write_moves(reply, " moves=");
            reply.number(" preperiod=", cycle.preperiod);
            reply.number(" period=", cycle.period);
        }
    }
}

verb! {
    /// `games`: the games that are baked in.
    ListGames {}
}

impl<G: Source> Verb<G> for ListGames {
    const USAGE: &str = "games - baked S";

    fn answer(&mut self, _: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        words.end()
    }

    fn write(&self, _: &G, reply: &mut Writer<'_>) {
        if let Some(game) = G::GAMES.get(reply.part(G::GAMES.len() as u16)) {
            list::write(reply, " ", game.takes());
        }
    }
}

verb! {
    /// `summer N NAME`: one case of [Summer](puzzles::Summer).
    Summer { outcome: Outcome = Outcome::Lose }
}

impl<G: Source> Verb<G> for Summer {
    const USAGE: &str = "summer N NAME - a puzzle";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        games.read(words, Question::numbers(1))?;
        // The name is the rest of the line, and only its initial matters.
        let friend = match words.initial() {
            Some(b'A'..=b'Z') => Friend::Girl,
            Some(b'a'..=b'z') => Friend::Boy,
            _ => return Err(Error::BAD_ARGS),
        };
        let gallons =
            games.numbers().first().copied().and_then(NonZeroU64::new).ok_or(Error::BAD_NUMBER)?;
        self.outcome = puzzles::Summer { gallons, friend }.outcome();
        Ok(())
    }

    fn write(&self, _: &G, reply: &mut Writer<'_>) {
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

impl<G: Source> Verb<G> for Checkers {
    const USAGE: &str = "checkers N1 N2 N3 A B C D - a puzzle";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        games.read(words, Question::numbers(7))?;
        words.end()?;
        self.bosses = Bosses::of_row(games.numbers()).ok_or(Error::BAD_NUMBER)?;
        Ok(())
    }

    fn write(&self, _: &G, reply: &mut Writer<'_>) {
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
