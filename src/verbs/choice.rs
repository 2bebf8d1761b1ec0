//! Which game a request chooses on a board, with `moves=` or `game=`, and where that game's values are
//! found.
//!
//! They may be in a game of the firmware's [`Catalog`]. They may come from a *closed form*, which is a
//! formula: there is one for a range of moves, and one for any one or two moves. Or they may be solved
//! at run time, in a buffer called the *workspace*.

use super::list::{self, BAD_LIST, TOO_MANY_MOVES};
use super::others::UNKNOWN_GAME;
use super::request::GameKey;
use super::{Catalog, Others};
use crate::console::{Error, Words};
use crate::game::subtraction::Stored;
use crate::game::subtraction::formula::Pair;
use crate::{Game, MoveRange, MoveSet, Moves, Rule};

/// Where the chosen game's Grundy values are found. This is an enum and not a `&dyn Game`, since the
/// workspace lies in the same struct as the choice, and a struct cannot hold a reference to its own
/// field.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // `Listed(0)` must be all zeros, so that a `static` needs no first value in flash.
pub enum Lookup {
    /// In the [`listed`] game with this index.
    Listed(usize),
    /// In the closed form of one range.
    Range(MoveRange),
    /// In the workspace, which solves the moves in [`Choice::set`].
    Workspace,
    /// In the closed form for [`Choice::set`], when that has just one or two moves.
    Pair(Pair),
}

/// How a request named its game: not at all, by its moves or its name (`game=kayles`), or by its octal
/// code (`game=0.77`). The reply to `period` names the game in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    NotAtAll,
    ByMovesOrName,
    ByCode,
}

/// The game that a request has chosen: one of the catalog's, a range of moves, or a list of up to
/// `MOVES` moves.
#[derive(Clone, Debug)]
#[repr(C)] // Small fields first, where short load instructions reach them. Saves about 250 B of flash.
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

/// The catalog's game with this `index`. The indices count through `C::GAMES`, and then on through the
/// game of each of `C::STARTS`. An index past both gives the default game.
#[inline(always)] // So that where the catalog has just one game, the compiler sees which it is.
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

    /// The chosen game's rule. If the catalog has just one game (see [`is_alone`]), the lookup is
    /// inlined, so that the compiler sees the kind of rule and drops the code for other kinds. With any
    /// other catalog, a call to one shared copy takes less flash.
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
            // This firmware can also answer moves that it has not baked, and answers any range by
            // formula. So the catalog helps only if it has a table for this very list. Comparing two
            // lists takes less code than the general comparison below.
            (Rule::Take(Moves(Stored::List(moves))), _) if O::PLAYS_OTHERS => {
                moves.iter().eq(self.set.as_slice())
            }
            (Rule::Take(listed), Rule::Take(chosen)) if !O::PLAYS_OTHERS => listed == chosen,
            _ => false,
        }
    }

    /// If the next word is the name or the octal code of a game in the catalog, reads it, chooses that
    /// game, and returns `true`.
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

    /// Reads a list of moves, such as `1,3..5`. A list that is just one range is kept as a range,
    /// however long. In any other list, each move of each range is put into `set`.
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
