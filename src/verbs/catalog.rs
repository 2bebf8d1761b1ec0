//! What a firmware has baked in: its games, and the starts that a person can name.

use crate::game::subtraction::{LISTED, STOCK};
use crate::{DEFAULT_GAME, Game, MoveRange, Play, bake, rule};

/// The games that a firmware has baked in. The first is played unless a request names another.
///
/// It is a type, rather than a value, so that it takes no RAM and its lookups are inlined.
pub trait Catalog {
    /// One or more games, of any kinds.
    const GAMES: &'static [&'static dyn Game];

    /// What `new NAME` can start. A `new` that names no start and no game starts the first.
    const STARTS: &'static [Start] = &[];
}

/// A game with its heaps, which a person starts by name.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Start {
    pub(crate) name: &'static str,
    pub(crate) game: &'static dyn Game,
    pub(crate) heaps: &'static [u64],
    pub(crate) play: Play,
    pub(crate) rules: Option<&'static str>,
}

impl Start {
    /// A start in normal play. Its `name` starts with a letter, and has only letters, digits, `-` and `_`.
    pub const fn new(name: &'static str, game: &'static dyn Game, heaps: &'static [u64]) -> Self {
        Self { name, game, heaps, play: Play::Normal, rules: None }
    }

    /// This start in misère play, where whoever makes the last move loses.
    #[must_use]
    pub const fn misere(self) -> Self {
        Self { play: Play::Misere, ..self }
    }

    /// This start, with a sentence of your own that says what a move may do.
    #[must_use]
    pub const fn with_rules(self, rules: &'static str) -> Self {
        Self { rules: Some(rules), ..self }
    }
}

/// [`DEFAULT_GAME`], then the games that `NIMROM_GAMES` named.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Baked;

impl Catalog for Baked {
    const GAMES: &'static [&'static dyn Game] = LISTED;
}

/// The stock images' catalog: the [`Baked`] games, then Kayles and Dawson's two; and four starts.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stock;

impl Catalog for Stock {
    const GAMES: &'static [&'static dyn Game] = STOCK;
    const STARTS: &'static [Start] = &[
        Start::new("stones", &DEFAULT_GAME, &[20]),
        Start::new("sticks", &bake!(1..=3), &[21]).misere(),
        Start::new("nim", &MoveRange::NIM, &[3, 4, 5]),
        Start::new("kayles", &rule::KAYLES, &[12]),
    ];
}
