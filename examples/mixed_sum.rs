//! Plays out a sum in which each heap has its own game: `cargo run --example mixed_sum`.

use std::error::Error;

use nimrom::rule::{HeapGame, Options, grundy};
use nimrom::{Heap, Level, Match, Play, Player, Table, bake, bake_octal, bake_rule};

/// Take a square number of counters.
const fn squares(heap: u64, to: &mut Options<'_>) {
    let mut root = 1;
    while root * root <= heap {
        to.leave(heap - root * root);
        root += 1;
    }
}

static SQUARES: HeapGame = bake_rule!(squares, 1000);
static STONES: Table = bake!(2, 5, 7);
static GRUNDY: HeapGame = bake_rule!(grundy, 50);
static KAYLES: HeapGame = bake_octal!("0.77");

fn main() -> Result<(), Box<dyn Error>> {
    let heaps = [
        Heap::new(&SQUARES, 30)?,
        Heap::new(&STONES, 12)?,
        Heap::new(&GRUNDY, 9)?,
        Heap::new(&KAYLES, 11)?,
    ];
    let mut game: Match = Match::mixed(heaps, Play::Normal)?;
    loop {
        let mover = game.mover();
        let level = if mover == Player::First { Level::Perfect } else { Level::Easy };
        let Some(chosen) = game.choose(level, fastrand::u32(..))? else {
            println!("{mover:?} cannot move, and loses");
            return Ok(());
        };
        println!("{mover:?} plays {chosen}, in {}", game.heaps()[chosen.heap].game().rule());
        game.make(chosen)?;
    }
}
