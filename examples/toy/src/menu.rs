//! What the buttons can choose.

use nimrom::verbs::Catalog;
use nimrom::{DEFAULT_GAME, Game, MoveRange, Play, bake, rule};

use crate::picture::Picture;

/// The toy's games. The first is the console's default.
#[derive(Debug)]
pub struct Games;

impl Catalog for Games {
    const GAMES: &[&dyn Game] = &[&DEFAULT_GAME, &bake!(1..=3), &MoveRange::NIM, &rule::KAYLES];
}

pub struct Choice {
    pub icon: Picture,
    /// Its index in [`Games`].
    pub game: usize,
    pub heaps: &'static [u64],
    pub play: Play,
}

pub static GAMES: [Choice; 4] = [
    Choice {
        icon: Picture::drawn(["##..#", "..#.#", ".#..#", "#...#", "###.#"]),
        game: 1,
        heaps: &[21],
        play: Play::Misere,
    },
    Choice {
        icon: Picture::drawn(["#...#", "##..#", "#.#.#", "#..##", "#...#"]),
        game: 2,
        heaps: &[3, 4, 5],
        play: Play::Normal,
    },
    Choice {
        icon: Picture::drawn([".###.", "#...#", ".###.", "#...#", ".###."]),
        game: 0,
        heaps: &[25],
        play: Play::Normal,
    },
    Choice {
        icon: Picture::drawn(["#..#.", "#.#..", "##...", "#.#..", "#..#."]),
        game: 3,
        heaps: &[10],
        play: Play::Normal,
    },
];

/// The icon of each level.
pub static LEVELS: [Picture; 4] = [
    Picture::drawn([".....", ".....", ".....", ".....", "#...."]),
    Picture::drawn([".....", ".....", ".....", ".#...", "##..."]),
    Picture::drawn([".....", ".....", "..#..", ".##..", "###.."]),
    Picture::drawn([".....", "...#.", "..##.", ".###.", "####."]),
];

/// The index after `index`, or after the last the first.
pub fn next_in<T>(choices: &[T], index: usize) -> usize {
    if index + 1 < choices.len() { index + 1 } else { 0 }
}
