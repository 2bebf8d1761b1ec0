//! Which game a request plays on a board.

use super::list::{self, BAD_LIST, TOO_MANY_MOVES};
use super::others::UNKNOWN_GAME;
use super::request::Key;
use super::{Catalog, Others};
use crate::console::{Error, Words};
use crate::game::subtraction::Kind;
use crate::game::subtraction::formula::Pair;
use crate::{Game, MoveRange, MoveSet, Moves, Rule};

/// Where the game's values are. A `&dyn Game` could not point into the state that holds it.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // The default game must be all zeros, for a `static` to take no flash.
pub enum Values {
    /// In the game with this index in the catalog.
    Listed(usize),
    Range(MoveRange),
    /// In the workspace.
    Solved,
    Pair(Pair),
}

/// A game of the catalog, or a list of up to `MOVES` moves.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Choice<const MOVES: usize> {
    /// Whether the request gave the game's octal code, and not its name.
    pub by_code: bool,
    pub values: Values,
    pub set: MoveSet<MOVES>,
}

/// With only one game listed, the compiler sees which it is, and inlines its lookups.
pub fn listed<C: Catalog>(index: usize) -> &'static dyn Game {
    let default = const { *C::GAMES.first().expect("a catalog lists at least one game") };
    if C::GAMES.len() == 1 { default } else { *C::GAMES.get(index).unwrap_or(&default) }
}

impl<const MOVES: usize> Choice<MOVES> {
    pub const DEFAULT: Self =
        Self { by_code: false, values: Values::Listed(0), set: MoveSet::EMPTY };

    /// Where it is inlined, the compiler sees whether the catalog's one game is named, and drops the
    /// code for the other kind.
    #[inline(always)]
    pub fn rule<C: Catalog>(&self) -> Rule<'_> {
        match &self.values {
            Values::Listed(index) => listed::<C>(*index).rule(),
            _ if MOVES == 0 => listed::<C>(0).rule(),
            Values::Range(range) => Rule::Take(Moves::range(range)),
            Values::Pair(_) | Values::Solved => Rule::Take(Moves::list(self.set.as_slice())),
        }
    }

    /// The same as a call, which is smaller where there are several games.
    #[inline(never)]
    pub fn any_rule<C: Catalog>(&self) -> Rule<'_> {
        self.rule::<C>()
    }

    /// Reads what follows `moves=` or `game=`.
    pub fn read<C: Catalog, O: Others<MOVES>>(
        &mut self,
        key: Key,
        words: &mut Words<'_>,
    ) -> Result<(), Error> {
        if MOVES == 0 {
            return Err(UNKNOWN_GAME);
        }
        if key == Key::Game && self.read_name::<C>(words) {
            return Ok(());
        }
        self.set.clear();
        match key {
            _ if words.keyword("nim") => self.values = Values::Range(MoveRange::NIM),
            Key::Moves => self.read_moves(words)?,
            Key::Game => return Err(UNKNOWN_GAME),
        }
        let is_chosen = |&index: &usize| match (listed::<C>(index).rule(), self.rule::<C>()) {
            // Only a table is worth finding, where any range is answered in closed form.
            (Rule::Take(Moves(Kind::List(moves))), _) if O::PLAYS_OTHERS => {
                moves.iter().eq(self.set.as_slice())
            }
            (Rule::Take(listed), Rule::Take(chosen)) => !O::PLAYS_OTHERS && listed == chosen,
            _ => false,
        };
        match (0..C::GAMES.len()).find(is_chosen) {
            Some(index) => self.values = Values::Listed(index),
            None if O::PLAYS_OTHERS => {}
            None => return Err(UNKNOWN_GAME),
        }
        Ok(())
    }

    /// Reads the name or the code of a game in the catalog, if that comes next.
    fn read_name<C: Catalog>(&mut self, words: &mut Words<'_>) -> bool {
        (0..C::GAMES.len()).any(|index| {
            let Rule::Named(game) = listed::<C>(index).rule() else { return false };
            let by_name = words.keyword(game.name());
            self.by_code = !by_name && game.code().is_some_and(|code| list::code(words, code));
            self.values = Values::Listed(index);
            by_name || self.by_code
        })
    }

    /// A lone range stays a range, and one in a longer list is expanded.
    ///
    /// The parser behind `MoveSet::from_str` would add 4 KB of flash if it served here as well.
    fn read_moves(&mut self, list: &mut Words<'_>) -> Result<(), Error> {
        loop {
            let (range, is_range) = list::item(list).ok_or(BAD_LIST)?;
            let more = list.punctuation(b',');
            if !more && !list.end_word() {
                return Err(BAD_LIST);
            }
            if is_range && !more && !matches!(self.values, Values::Solved) {
                self.values = Values::Range(range);
                return Ok(());
            }
            self.values = Values::Solved;
            let mut take = range.least();
            while take <= range.most() {
                self.set.insert(take.try_into().or(Err(BAD_LIST))?).or(Err(TOO_MANY_MOVES))?;
                take += 1;
            }
            if !more {
                return Ok(());
            }
        }
    }
}
