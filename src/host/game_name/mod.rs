//! [`GameName`], the type by which all the code on a computer says which game it means.
//!
//! A game is read from text in two ways. What people type may have many spellings. The strict grammar
//! of the serial protocol, called the wire here, has few.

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
/// It parses what people type, with or without `moves=` or `game=`, and displays as it is written in a
/// request. Even a name that nimrom does not know parses, since a firmware may have given it to a rule
/// of its own.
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
    /// A rule of the user's own: its name, its function, and the table of splits for `Law::Function`.
    /// That table is empty unless the game was baked.
    Own(String, Function, &'static [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(unpredictable_function_pointer_comparisons, reason = "equal addresses are equal code")]
pub struct Function(pub fn(u64, &mut Options<'_>));

/// Why a text names no game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGameError {
    /// The text was read as a list of moves, and has this fault.
    #[error(transparent)]
    Moves(#[from] MoveSetError),
    /// The text after `moves=` is not a list of moves but the name or code of this game, as in
    /// `moves=kayles`.
    #[error("write {0}")]
    NotMoves(GameName),
    /// The text after `game=` is neither an octal code nor a name.
    #[error("{}", MALFORMED.text().trim_start_matches("bad-number "))]
    Name,
    /// The name that was given to [`GameName::with_rule`] is badly formed, or belongs to a game that
    /// nimrom knows.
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

    /// The game with a `rule` of your own, which is a function such as [`bake_rule!`](crate::bake_rule)
    /// takes. A [`Shim`](super::Shim) solves it by calling that function. A board cannot be sent a
    /// function, so it is asked about the game that its firmware has under this `name`.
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

    /// The game's [octal code](crate::rule), if it has one. Both `0.77` and `kayles` give `0.77`.
    pub fn code(&self) -> Option<&str> {
        self.octal().map(Octal::text)
    }

    /// Whether this is a subtraction game with no largest move, such as `3..` or `primes`. No period
    /// can be proved for such a game.
    pub fn is_endless(&self) -> bool {
        matches!(&self.0, Definition::Moves(list) if list.is_endless())
    }

    /// A [`Game`] that serves to list or test the moves of heaps up to `heap`. It is not solved, so ask
    /// a [`Backend`](super::Backend) for Grundy values and winners.
    ///
    /// # Errors
    /// If the name is none that nimrom knows, or an endless set such as `primes` has over 2^24 moves up
    /// to `heap`.
    pub fn rules(&self, heap: u64) -> Result<Box<dyn Game + '_>, super::Error> {
        Ok(self.rules_or_refusal(heap)?)
    }

    pub(super) fn rules_or_refusal(&self, heap: u64) -> Result<Box<dyn Game + '_>, Error> {
        Ok(match &self.0 {
            Definition::Moves(list) => list.rules(heap)?,
            _ => Box::new(self.unsolved()?),
        })
    }

    /// This named game as a `HeapGame` that has its rule but no Grundy values. It fails for a list of
    /// moves, and for a name whose rule only some firmware knows.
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

    /// Reads the `word` that follows `moves=` or `game=` in a request, in the protocol's strict
    /// grammar. `key` says which of the two it follows.
    pub(super) fn from_wire(key: GameKey, word: &[u8]) -> Result<Self, Error> {
        if key == GameKey::Moves || word.eq_ignore_ascii_case(b"nim") {
            return MoveList::from_wire(word).map(|list| Self(Definition::Moves(list)));
        }
        let name = str::from_utf8(word).ok().and_then(spelling::strict);
        Ok(Self(Definition::Named(name.ok_or(MALFORMED)?)))
    }

    /// Reads one word of the reply to `games`, which lists games without `moves=` or `game=`. No list
    /// of moves there looks like a name or a code. Nim is `1..`, so `nim` is a rule of the firmware's own.
    pub(super) fn from_listing(word: &str) -> Option<Self> {
        let named = spelling::strict(word).map(|name| Self(Definition::Named(name)));
        named.or_else(|| Self::from_wire(GameKey::Moves, word.as_bytes()).ok())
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
