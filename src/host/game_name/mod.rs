//! The one way to name a game on a computer.

mod describe;
mod moves;
mod sets;
mod spelling;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

pub use moves::{MAX_LISTED, MoveList};
use spelling::{Misspelled, Spelled};

use crate::console::Error;
use crate::rule::octal::{NAMED, Octal};
use crate::rule::values::{HeapTable, Numbers};
use crate::rule::{HeapGame, Law, Options, grundy};
use crate::verbs::request::GameKey;
use crate::{DEFAULT_GAME, Game, MoveSetError, Rule};

const MALFORMED: Error = Error::new(
    &"bad-number write game=0.77, with 0 or 4 and then up to 32 digits from 0 to 7, or a name such \
      as kayles or nim; a subtraction game takes moves=",
);
const UNKNOWN: Error = Error::new(
    &"unknown-game write a code such as game=0.77, or name nim, kayles, dawsons-kayles, \
      dawsons-chess, officers, treblecross or grundy; a subtraction game takes moves=",
);

/// The game of a request that names none.
pub static DEFAULT: LazyLock<GameName> = LazyLock::new(|| DEFAULT_GAME.rule().into());

/// Any game, as a [`Backend`](super::Backend) takes it: a list of moves, an octal code or a name.
///
/// It parses what people type, with or without `moves=` or `game=`, and displays as its word in a
/// request. Any name parses, since a firmware may have given it to a rule of its own.
///
/// ```
/// use nimrom::host::GameName;
///
/// assert_eq!("{7, 1-3}".parse::<GameName>()?.to_string(), "moves=1,2,3,7");
/// assert_eq!("game=nim".parse::<GameName>()?.to_string(), "moves=1..");
/// assert_eq!(".770".parse::<GameName>()?.to_string(), "game=0.77");
/// assert_eq!("Dawson's chess".parse::<GameName>()?.code(), Some("0.137"));
/// # Ok::<(), nimrom::host::ParseGameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameName(pub(super) Definition);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Moves(MoveList),
    /// A name or an octal code.
    Named(String),
    /// A name, a rule of the user's own, and the counts of its splits if they have been baked.
    Own(String, Function, &'static [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(unpredictable_function_pointer_comparisons, reason = "equal addresses are equal code")]
pub struct Function(pub fn(u64, &mut Options<'_>));

/// Why a text names no game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGameError {
    /// It is no list of moves.
    #[error(transparent)]
    Moves(#[from] MoveSetError),
    /// It follows `moves=`, but is this other game.
    #[error("write {0}")]
    NotMoves(GameName),
    /// It follows `game=`, but is no octal code or name.
    #[error("{}", MALFORMED.text().trim_start_matches("bad-number "))]
    Name,
    /// It cannot name a rule of your own.
    #[error(
        "a rule's name starts with a letter, has only a to z, digits, - and _, and is not taken"
    )]
    OwnName,
}

impl GameName {
    /// The names that `game=` takes on a computer.
    pub const NAMES: [&str; 7] = {
        let [(a, _), (b, _), (c, _), (d, _), (e, _)] = NAMED;
        ["nim", a, b, c, d, e, "grundy"]
    };

    /// A rule of your own, as [`bake_rule!`](crate::bake_rule) takes it. A [`Shim`](super::Shim) runs
    /// the rule, and a board is asked for the game that it has under this `name`.
    ///
    /// # Errors
    /// Unless the name starts with a letter, has only a to z, digits, `-` and `_`, and is not that of
    /// a game that nimrom knows.
    pub fn with_rule(name: &str, rule: fn(u64, &mut Options<'_>)) -> Result<Self, ParseGameError> {
        let game = Self::from_wire(GameKey::Game, name.as_bytes()).ok();
        game.filter(|game| game.name() == Some(name) && game.unsolved().is_err())
            .map(|_| Self(Definition::Own(name.to_owned(), Function(rule), &[])))
            .ok_or(ParseGameError::OwnName)
    }

    /// What follows `game=`, or `None` for a list of moves.
    pub fn name(&self) -> Option<&str> {
        if let Definition::Named(name) | Definition::Own(name, ..) = &self.0 {
            Some(name)
        } else {
            None
        }
    }

    /// Its octal code, if it is one or is a name for one.
    pub fn code(&self) -> Option<&str> {
        self.octal().map(Octal::text)
    }

    /// Whether it is a list with no largest move, and so with no period to prove.
    pub fn is_endless(&self) -> bool {
        matches!(&self.0, Definition::Moves(list) if list.is_endless())
    }

    /// The game as far as its rules go, for listing or testing the moves of heaps up to
    /// `heap`. Its values are left to a back end.
    ///
    /// # Errors
    /// If a computer does not know the name, or an endless set has over 2^24 moves up to `heap`.
    pub fn rules(&self, heap: u64) -> Result<Box<dyn Game + '_>, super::Error> {
        Ok(self.rules_or_refusal(heap)?)
    }

    pub(super) fn rules_or_refusal(&self, heap: u64) -> Result<Box<dyn Game + '_>, Error> {
        Ok(match &self.0 {
            Definition::Moves(list) => list.rules(heap)?,
            _ => Box::new(self.unsolved()?),
        })
    }

    /// A named game with no values yet, if a computer knows its rule.
    pub(super) fn unsolved(&self) -> Result<HeapGame<'_>, Error> {
        let name = self.name().ok_or(UNKNOWN)?;
        let law = match (&self.0, self.octal()) {
            (Definition::Own(_, Function(rule), splits), _) => Law::Function(*rule, splits),
            (_, Some(code)) => Law::octal(code),
            _ if name == "grundy" => Law::Grundy(grundy),
            _ => return Err(UNKNOWN),
        };
        Ok(HeapGame {
            name,
            law,
            values: HeapTable { numbers: Numbers::Plain(&[]), len: 0, period: 0 },
            quotient: None,
        })
    }

    fn octal(&self) -> Option<Octal<'_>> {
        spelling::code_of(self.name()?)
    }

    /// Reads what follows a `key` in the wire's strict grammar.
    pub(super) fn from_wire(key: GameKey, word: &[u8]) -> Result<Self, Error> {
        if key == GameKey::Moves || word.eq_ignore_ascii_case(b"nim") {
            return MoveList::from_wire(word).map(|list| Self(Definition::Moves(list)));
        }
        let name = str::from_utf8(word).ok().and_then(spelling::strict);
        Ok(Self(Definition::Named(name.ok_or(MALFORMED)?)))
    }

    /// Reads a game as `games` lists it. No list of moves there looks like a name or a code.
    pub(super) fn from_listing(word: &str) -> Option<Self> {
        [GameKey::Game, GameKey::Moves]
            .into_iter()
            .find_map(|key| Self::from_wire(key, word.as_bytes()).ok())
    }

    fn from_spelled(spelled: Spelled) -> Self {
        Self(match spelled {
            Spelled::Moves(items) => Definition::Moves(MoveList::union(&items)),
            Spelled::Name(name) => Definition::Named(name),
        })
    }
}

impl FromStr for GameName {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        spelling::parse(text).map(Self::from_spelled).map_err(|fault| match fault {
            Misspelled::Moves(error) => ParseGameError::Moves(error),
            Misspelled::NotMoves(game) => ParseGameError::NotMoves(Self::from_spelled(game)),
            Misspelled::Name => ParseGameError::Name,
        })
    }
}

impl From<Rule<'_>> for GameName {
    fn from(rule: Rule<'_>) -> Self {
        Self(match rule {
            Rule::Take(moves) => Definition::Moves(moves.into()),
            Rule::Named(game) => Definition::Named(game.name().to_owned()),
        })
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Definition::Moves(list) => write!(f, "moves={list}"),
            Definition::Named(name) | Definition::Own(name, ..) => write!(f, "game={name}"),
        }
    }
}
