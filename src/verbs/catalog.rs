//! A firmware's *catalog*: the games that are compiled into it, and its *starts*. A start is a game and
//! its first heaps under a name, so that a person can type `new sticks`.

use crate::game::rule::is_same;
use crate::game::subtraction::{LISTED, STOCK, STOCK_HAS_ONLY_ROWS};
use crate::{DEFAULT_GAME, Game, Level, MoveRange, Play, bake, rule};

/// The games that a firmware has baked in. The first is played unless a request names another.
///
/// It is a type, rather than a value, so that it takes no RAM and its lookups are inlined.
pub trait Catalog {
    /// One or more games, of any kinds.
    const GAMES: &'static [&'static dyn Game];

    /// The [`Start`]s that `new NAME` can begin. A `new` that names no start and no game begins the
    /// first.
    const STARTS: &'static [Start] = &[];

    /// Whether every named game in the catalog is played as a row of pins, as Kayles is. The code for
    /// typing and describing any other kind of split is then left out. That saves the stock images over
    /// a kilobyte, and the build script works it out for them.
    #[doc(hidden)]
    const HAS_ONLY_ROWS: bool = false;
}

/// A ready-made way to begin a game: the game, its first heaps and its kind of play, under a name. For
/// example, `new sticks` begins with one heap of 21, moves of 1 to 3, and misère play.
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
    /// A start in normal play, from one or more `heaps`.
    ///
    /// Its `name` starts with a letter, and has only letters, digits, `-` and `_`. `new` ignores case,
    /// and takes `easy`, `medium`, `hard`, `perfect` and `misere` as options. So one of those names, or
    /// a name that differs from another start's only in case or not at all, stops the build of a
    /// [`Playing`](super::Playing) that has this start.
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

/// Stops the build if `new NAME` would not begin one of these `starts`.
pub(super) const fn check_starts(mut starts: &[Start]) {
    while let [Start { name, heaps, .. }, later @ ..] = starts {
        let mut rest = name.as_bytes();
        while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_', after @ ..] = rest {
            rest = after;
        }
        assert!(
            matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', ..]) && rest.is_empty(),
            "a start's name must be one word for new to read: a letter, then letters, digits, - and _"
        );
        assert!(
            !is_same(name, "misere"),
            "no start can be named misere, which new reads as the kind of play"
        );
        let mut levels = Level::ALL.as_slice();
        while let [level, harder @ ..] = levels {
            assert!(
                !is_same(name, level.name()),
                "no start can be named easy, medium, hard or perfect, which new reads as the level"
            );
            levels = harder;
        }
        let mut others = later;
        while let [other, rest @ ..] = others {
            assert!(
                !is_same(name, other.name),
                "two starts have the same name, since new ignores case"
            );
            others = rest;
        }
        assert!(!heaps.is_empty(), "a start has one or more heaps");
        starts = later;
    }
}

/// The bytes in the longest name of these `starts`.
pub(super) const fn longest_name(mut starts: &[Start]) -> usize {
    let mut longest = 0;
    while let [Start { name, .. }, later @ ..] = starts {
        (longest, starts) = (if name.len() > longest { name.len() } else { longest }, later);
    }
    longest
}

/// A catalog of [`DEFAULT_GAME`], and then the games that the environment variable `NIMROM_GAMES` named
/// when nimrom was built.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Baked;

impl Catalog for Baked {
    const GAMES: &'static [&'static dyn Game] = LISTED;
}

/// The catalog of the *stock images*, which are the boards' firmware in `examples/`. It has the
/// [`Baked`] games, then Kayles, Dawson's Kayles and Dawson's chess. Its starts are `stones`, `sticks`,
/// `nim` and `kayles`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stock;

impl Catalog for Stock {
    const GAMES: &'static [&'static dyn Game] = STOCK;
    const HAS_ONLY_ROWS: bool = STOCK_HAS_ONLY_ROWS;
    const STARTS: &'static [Start] = &[
        Start::new("stones", &DEFAULT_GAME, &[20]),
        Start::new("sticks", &bake!(1..=3), &[21]).misere(),
        Start::new("nim", &MoveRange::NIM, &[3, 4, 5]),
        Start::new("kayles", &rule::KAYLES, &[12]),
    ];
}
