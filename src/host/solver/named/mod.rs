//! The solver for named games, in which a move may split a heap. `game::rule` explains them, and their
//! octal codes.
//!
//! Normal play is decided by the heaps' Grundy values. Misère play is decided by a quotient: a table
//! that gives each heap a class, called its element, and multiplies elements to get that of a whole
//! position.
//!
//! | Finds | With |
//! |---|---|
//! | the values of an octal game, or of Grundy's | `octal` |
//! | the values of a rule of the user's own | `own` |
//! | a misère quotient | `misere` |
//! | who wins one misère position, if a heap is larger than the quotient covers | `search` |
//!
//! `build.rs` compiles `octal`, `misere`, `runs` and `takes` too.

mod analysis;
pub mod misere;
mod octal;
mod own;
mod questions;
mod runs;
mod search;
mod takes;

use misere::Growing;
use octal::Sequence;
use own::OwnValues;
pub use questions::{Asked, PAST_QUOTIENT};
use runs::Runs;
use takes::Takes;

use super::{MAX_HEAPS, Work, source};
use crate::console::Error;
use crate::game::subtraction::solver::Cycle;
use crate::host::GameName;
use crate::host::game_name::{Definition, Function};
use crate::rule::values::{HeapTable, Numbers};
use crate::rule::{HeapGame, Law, Quotient};

const NO_THEOREM: Error = Error::new(
    &"too-big no period is sought in this game, so it is solved only for heaps below 2^28",
);

#[derive(Debug, PartialEq)]
enum Moveset {
    Takes(Takes),
    Own(Function),
}

impl Moveset {
    fn of(game: &GameName) -> Result<Self, Error> {
        Ok(match (&game.0, game.unsolved()?.law) {
            (Definition::Own(_, function, _), _) => Self::Own(*function),
            (_, Law::Octal(code, _)) => Self::Takes(Takes::of(code)),
            _ => Self::Takes(Takes::of_grundys_game()),
        })
    }

    fn runs(&self) -> &dyn Runs {
        match self {
            Self::Takes(takes) => takes,
            Self::Own(function) => function,
        }
    }
}

/// All that has been computed for one named game, kept for later requests about it.
#[derive(Debug)]
pub struct Kept {
    rule: Moveset,
    sequence: Option<Sequence>,
    own: OwnValues,
    quotient: Growing,
}

impl Kept {
    /// Gives the results in `kept` if they belong to `game`. Otherwise it replaces them with an empty
    /// start for `game`, and gives that.
    pub fn of<'a>(kept: &'a mut Option<Self>, game: &GameName) -> Result<&'a mut Self, Error> {
        let rule = Moveset::of(game)?;
        kept.take_if(|kept| kept.rule != rule);
        let fresh =
            || Self { rule, sequence: None, own: OwnValues::default(), quotient: Growing::new() };
        Ok(kept.get_or_insert_with(fresh))
    }

    /// Finds the values up to the heap `last`, or to their period if that comes first.
    fn solve(&mut self, last: u64, work: &mut Work<'_>) -> Result<(), Error> {
        match &self.rule {
            rule if last >= MAX_HEAPS && rule.runs().most().is_none() => Err(NO_THEOREM),
            Moveset::Own(function) => function.extend(&mut self.own, last, work),
            Moveset::Takes(takes) => {
                // The sequence is put back only if all goes well, since a failure may leave it half
                // changed.
                let mut sequence =
                    self.sequence.take().map_or_else(|| Sequence::new(takes.clone()), Ok)?;
                sequence.extend(last, work)?;
                self.sequence = Some(sequence);
                Ok(())
            }
        }
    }

    fn solved(&self) -> source::Solved<'_> {
        self.sequence
            .as_ref()
            .map_or((&self.own.values, None), |octal| (&octal.values, octal.cycle))
    }

    fn values(&self) -> HeapTable<'_> {
        by_heap(self.solved().0, self.solved().1)
    }

    /// The misère tables as the `Quotient` type that the rest of the crate plays from. That type maps
    /// each heap to a column of a multiplication table. The solver's `Monoid` has a column for every
    /// element, so here a heap's column number is simply its element.
    fn quotient(&self) -> Quotient<'_> {
        let Growing { monoid, cycle, .. } = &self.quotient;
        let [next, lost] = [&monoid.products, &monoid.lost].map(|table| Numbers::Plain(table));
        Quotient { columns: by_heap(&monoid.of_heap, *cycle), next, lost, order: monoid.order() }
    }

    /// The largest heap whose element in the misère quotient has been computed.
    pub fn misere_reach(&self) -> usize {
        self.quotient.monoid.of_heap.len() - 1
    }

    /// `game` as a `HeapGame`, with the values that are solved so far. It has the misère quotient too
    /// if `is_misere` is set.
    pub fn game<'a>(&'a self, game: &'a GameName, is_misere: bool) -> Result<HeapGame<'a>, Error> {
        let quotient = is_misere.then(|| self.quotient());
        let mut game = HeapGame { values: self.values(), quotient, ..game.unsolved()? };
        if let Law::Function(_, splits) = &mut game.law {
            *splits = &self.own.splits;
        }
        Ok(game)
    }

    /// [`Self::game`], as Rust source.
    pub fn source(&self, game: &GameName, is_misere: bool) -> String {
        let misere = is_misere.then_some((&self.quotient.monoid, self.quotient.cycle));
        let name = game.name().unwrap_or_default();
        source::game(name, game.code(), &self.own.splits, self.solved(), misere)
    }
}

fn by_heap(numbers: &[u16], cycle: Option<Cycle>) -> HeapTable<'_> {
    let (len, period) = cycle.map_or((numbers.len(), 0), |cycle| (cycle.len(), cycle.period));
    HeapTable { numbers: Numbers::Plain(numbers), len, period }
}
