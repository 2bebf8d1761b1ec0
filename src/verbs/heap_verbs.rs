//! The game verbs, when their state is [`HeapGames`].

use super::heap_games::PAST_BOUND;
use super::{
    FindMove, Grundy, HeapCatalog, HeapGames, ListGames, ListValues, Period, Question, Win,
};
use crate::Outcome;
use crate::console::{Error, Verb, Words, Writer};
use crate::rule::HeapMove;

type Answer = Result<(), Error>;

/// Every verb that plays heap games.
pub type HeapVerbs = (Win, Grundy, FindMove, ListValues, Period, ListGames);

/// Every verb that plays heap games, for [`Console::serving`](crate::console::Console::serving).
pub const HEAP_VERBS: HeapVerbs = (
    Win::new(),
    Grundy::new(),
    FindMove::new(),
    ListValues::new(),
    Period::new(),
    ListGames::new(),
);

impl<C: HeapCatalog, const HEAPS: usize> Verb<HeapGames<C, HEAPS>> for Win {
    const USAGE: &str = "win HEAP... [game=G] - who wins";

    fn answer(&mut self, games: &mut HeapGames<C, HEAPS>, words: &mut Words<'_>) -> Answer {
        self.outcome = Outcome::win_if(games.read(words, Question::WINNER)? != 0);
        Ok(())
    }

    fn write(&self, _: &HeapGames<C, HEAPS>, reply: &mut Writer<'_>) {
        reply.text(if self.outcome.is_win() { " win" } else { " lose" });
    }

    fn verdict(&self) -> Option<Outcome> {
        Some(self.outcome)
    }
}

impl<C: HeapCatalog, const HEAPS: usize> Verb<HeapGames<C, HEAPS>> for Grundy {
    const USAGE: &str = "grundy HEAP... [game=G] - nim-value";

    fn answer(&mut self, games: &mut HeapGames<C, HEAPS>, words: &mut Words<'_>) -> Answer {
        self.value = games.read(words, Question::VALUE)?.into();
        Ok(())
    }

    fn write(&self, _: &HeapGames<C, HEAPS>, reply: &mut Writer<'_>) {
        reply.small(" ", self.value as u32);
    }
}

impl<C: HeapCatalog, const HEAPS: usize> Verb<HeapGames<C, HEAPS>> for FindMove {
    const USAGE: &str = "move HEAP... [game=G] - how to win";

    fn answer(&mut self, games: &mut HeapGames<C, HEAPS>, words: &mut Words<'_>) -> Answer {
        games.read(words, Question::WINNER)?;
        games.best = games.game().sum(&games.numbers).ok().and_then(|sum| sum.winning_move());
        Ok(())
    }

    fn write(&self, games: &HeapGames<C, HEAPS>, reply: &mut Writer<'_>) {
        let Some(HeapMove { heap, leave }) = games.best else { return reply.text(" none") };
        reply.small(" heap=", heap as u32 + 1);
        reply.number(" take=", games.numbers.get(heap).map_or(0, |&size| leave.taken_from(size)));
        let mut label = " leave=";
        if leave.smaller() != 0 {
            // No search goes past the table, so this part is small.
            reply.small(label, leave.smaller() as u32);
            label = ",";
        }
        reply.number(label, leave.larger());
    }
}

impl<C: HeapCatalog, const HEAPS: usize> Verb<HeapGames<C, HEAPS>> for ListValues {
    const USAGE: &str = "table FROM COUNT [game=G] - nim-values";

    fn answer(&mut self, games: &mut HeapGames<C, HEAPS>, words: &mut Words<'_>) -> Answer {
        games.read(words, Question::SPAN).map(drop)
    }

    fn write(&self, games: &HeapGames<C, HEAPS>, reply: &mut Writer<'_>) {
        let [first, last] = games.numbers[..] else { return };
        if let Ok(heap) = games.game().heap(first + reply.part((last - first) as u16 + 1) as u64) {
            reply.small(" ", heap.value() as u32);
        }
    }
}

impl<C: HeapCatalog, const HEAPS: usize> Verb<HeapGames<C, HEAPS>> for Period {
    const USAGE: &str = "period [game=G] - how they repeat";

    fn answer(&mut self, games: &mut HeapGames<C, HEAPS>, words: &mut Words<'_>) -> Answer {
        games.read(words, Question::PERIOD)?;
        games.game().period().map(drop).ok_or(PAST_BOUND)
    }

    fn write(&self, games: &HeapGames<C, HEAPS>, reply: &mut Writer<'_>) {
        if let Some(cycle) = games.game().period() {
            reply.text(" game=");
            reply.text(games.name());
            reply.small(" preperiod=", cycle.preperiod as u32);
            reply.small(" period=", cycle.period as u32);
        }
    }
}

impl<C: HeapCatalog, const HEAPS: usize> Verb<HeapGames<C, HEAPS>> for ListGames {
    const USAGE: &str = "games - baked G";

    fn answer(&mut self, _: &mut HeapGames<C, HEAPS>, words: &mut Words<'_>) -> Answer {
        words.end()
    }

    fn write(&self, _: &HeapGames<C, HEAPS>, reply: &mut Writer<'_>) {
        if let Some(game) = C::GAMES.get(reply.part(C::GAMES.len() as u16)) {
            reply.text(" ");
            reply.text(game.name());
        }
    }
}

/// Lets each verb serve the games from beside a state of your own.
macro_rules! beside_a_state {
    ($($verb:ident),*) => {$(
        impl<C: HeapCatalog, T, const HEAPS: usize> Verb<(HeapGames<C, HEAPS>, T)> for $verb {
            const USAGE: &str = <Self as Verb<HeapGames<C, HEAPS>>>::USAGE;

            fn answer(&mut self, pair: &mut (HeapGames<C, HEAPS>, T), words: &mut Words<'_>) -> Answer {
                self.answer(&mut pair.0, words)
            }

            fn write(&self, pair: &(HeapGames<C, HEAPS>, T), reply: &mut Writer<'_>) {
                self.write(&pair.0, reply);
            }

            fn verdict(&self) -> Option<Outcome> {
                Verb::<HeapGames<C, HEAPS>>::verdict(self)
            }
        }
    )*};
}

beside_a_state!(Win, Grundy, FindMove, ListValues, Period, ListGames);
