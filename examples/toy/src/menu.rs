//! What the buttons can choose.

use nimrom::verbs::{Catalog, Start};
use nimrom::{DEFAULT_GAME, Game, MoveRange, bake, rule};

use crate::picture::Picture;

/// The toy's games. The first is the console's default.
#[derive(Debug)]
pub struct Games;

impl Catalog for Games {
    const GAMES: &[&dyn Game] = &[&DEFAULT_GAME, &bake!(1..=3), &MoveRange::NIM, &rule::KAYLES];
    const STARTS: &[Start] = &[
        // The console's bare `new`. The menu has all the other starts.
        Start::new("stones", &DEFAULT_GAME, &[20]),
        Start::new("sticks", Self::GAMES[1], &[21]).misere(),
        Start::new("nim", &MoveRange::NIM, &[3, 4, 5]),
        Start::new("eight", &DEFAULT_GAME, &[25]),
        Start::new("kayles", &rule::KAYLES, &[10]),
    ];
}

/// The icon of each start after the first.
pub static GAMES: [Picture; Games::STARTS.len() - 1] = [
    Picture::drawn(["##..#", "..#.#", ".#..#", "#...#", "###.#"]),
    Picture::drawn(["#...#", "##..#", "#.#.#", "#..##", "#...#"]),
    Picture::drawn([".###.", "#...#", ".###.", "#...#", ".###."]),
    Picture::drawn(["#..#.", "#.#..", "##...", "#.#..", "#..#."]),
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
