//! Which game a request plays on a board.

use super::list::{self, BAD_LIST, TOO_MANY_MOVES};
use super::others::UNKNOWN_GAME;
use super::request::GameKey;
use super::{Catalog, Others};
use crate::console::{Error, Words};
use crate::game::subtraction::Stored;
use crate::game::subtraction::formula::Pair;
use crate::{Game, MoveRange, MoveSet, Moves, Rule};

/// Where the game's values are. A `&dyn Game` could not point into the state that holds it.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // The default game must be all zeros, for a `static` to take no flash.
pub enum Lookup {
    /// In the [`listed`] game with this index.
    Listed(usize),
    /// In the closed form of one range.
    Range(MoveRange),
    /// In the workspace, which solves the choice's `set`.
    Workspace,
    /// In the closed form of a `set` of one or two moves.
    Pair(Pair),
}

/// How a request named its game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    NotAtAll,
    ByMovesOrName,
    ByCode,
}

/// A game of the catalog, a range, or a list of up to `MOVES` moves.
#[derive(Clone, Debug)]
#[repr(C)] // With the small fields first, short offsets reach them, which saves about 250 bytes of flash.
pub struct Choice<const MOVES: usize> {
    pub naming: Naming,
    pub lookup: Lookup,
    pub set: MoveSet<MOVES>,
}

/// Whether a catalog has just one game, and one start at most. The compiler can then see which kind of
/// game is played, and leave out the code for every other kind.
const fn is_alone<C: Catalog>() -> bool {
    C::GAMES.len() == 1 && C::STARTS.len() <= 1
}

/// A game of the catalog. The games of its starts are numbered after those that it lists.
#[inline(always)] // So that the compiler sees the game of a catalog that is alone.
pub fn listed<C: Catalog>(index: usize) -> &'static dyn Game {
    match C::STARTS {
        _ if !is_alone::<C>() => look_up::<C>(index),
        [start] if index == 1 => start.game,
        _ => default::<C>(),
    }
}

fn look_up<C: Catalog>(index: usize) -> &'static dyn Game {
    let of_start = || C::STARTS.get(index.wrapping_sub(C::GAMES.len())).map(|start| start.game);
    C::GAMES.get(index).copied().or_else(of_start).unwrap_or(default::<C>())
}

/// The game of a request that names none.
pub const fn default<C: Catalog>() -> &'static dyn Game {
    const { *C::GAMES.first().expect("a catalog lists at least one game") }
}

impl<const MOVES: usize> Choice<MOVES> {
    pub const DEFAULT: Self =
        Self { naming: Naming::NotAtAll, lookup: Lookup::Listed(0), set: MoveSet::EMPTY };

    /// The chosen game's rule. For a catalog that [is alone](is_alone) all of this is inlined, which shows
    /// the compiler the kind of rule. For any other, a call takes less flash.
    #[inline(always)]
    pub fn rule<C: Catalog>(&self) -> Rule<'_> {
        if is_alone::<C>() { self.rule_inlined::<C>() } else { self.rule_called::<C>() }
    }

    #[inline(always)]
    fn rule_inlined<C: Catalog>(&self) -> Rule<'_> {
        match &self.lookup {
            Lookup::Listed(index) => listed::<C>(*index).rule(),
            _ if MOVES == 0 => listed::<C>(0).rule(),
            Lookup::Range(range) => Rule::Take(Moves::range(range)),
            Lookup::Pair(_) | Lookup::Workspace => Rule::Take(Moves::list(self.set.as_slice())),
        }
    }

    fn rule_called<C: Catalog>(&self) -> Rule<'_> {
        self.rule_inlined::<C>()
    }

    /// Reads what follows `moves=` or `game=`.
    pub fn read<C: Catalog, O: Others<MOVES>>(
        &mut self,
        key: GameKey,
        words: &mut Words<'_>,
    ) -> Result<(), Error> {
        if MOVES == 0 {
            return Err(UNKNOWN_GAME);
        }
        self.naming = Naming::ByMovesOrName;
        if key == GameKey::Game && self.read_name::<C>(words) {
            return Ok(());
        }
        self.set.clear();
        match key {
            _ if words.keyword("nim") => self.lookup = Lookup::Range(MoveRange::NIM),
            GameKey::Moves => self.read_moves(words)?,
            GameKey::Game => return Err(UNKNOWN_GAME),
        }
        match (0..C::GAMES.len()).find(|&index| self.is_answered_by::<C, O>(index)) {
            Some(index) => self.lookup = Lookup::Listed(index),
            None if O::PLAYS_OTHERS => {}
            None => return Err(UNKNOWN_GAME),
        }
        Ok(())
    }

    /// Whether the catalog's game with this `index` should answer for the moves that were just read.
    fn is_answered_by<C: Catalog, O: Others<MOVES>>(&self, index: usize) -> bool {
        match (listed::<C>(index).rule(), self.rule::<C>()) {
            // With closed forms, only a baked table is worth finding, and comparing lists is less code.
            (Rule::Take(Moves(Stored::List(moves))), _) if O::PLAYS_OTHERS => {
                moves.iter().eq(self.set.as_slice())
            }
            (Rule::Take(listed), Rule::Take(chosen)) if !O::PLAYS_OTHERS => listed == chosen,
            _ => false,
        }
    }

    /// Reads the name or the code of a game in the catalog, if that comes next.
    fn read_name<C: Catalog>(&mut self, words: &mut Words<'_>) -> bool {
        (0..C::GAMES.len()).any(|index| {
            let Rule::Named(game) = listed::<C>(index).rule() else { return false };
            if game.code().is_some_and(|code| list::code(words, code)) {
                self.naming = Naming::ByCode;
            } else if !words.keyword(game.name()) {
                return false;
            }
            self.lookup = Lookup::Listed(index);
            true
        })
    }

    /// Reads a list of moves. A lone range stays a range, and one in a longer list goes into `set`.
    ///
    /// The parser behind `MoveSet::from_str` would add 4 KB of flash if it served here as well.
    fn read_moves(&mut self, list: &mut Words<'_>) -> Result<(), Error> {
        let mut is_first = true;
        loop {
            let (range, is_range) = list::item(list).ok_or(BAD_LIST)?;
            let more = list.punctuation(b',');
            if !more && !list.end_word() {
                return Err(BAD_LIST);
            }
            if is_range && !more && is_first {
                self.lookup = Lookup::Range(range);
                return Ok(());
            }
            (self.lookup, is_first) = (Lookup::Workspace, false);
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
