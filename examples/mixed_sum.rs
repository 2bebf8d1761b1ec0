//! Plays out a sum in which each heap has its own rule: `cargo run --example mixed_sum`.

use std::error::Error;

use nimrom::rule::{HeapGame, HeapMatch, HeapMove, Options, grundy};
use nimrom::{Level, Player, bake_octal, bake_rule};

/// Take a square number of counters.
const fn squares(heap: u64, to: &mut Options<'_>) {
    let mut root = 1;
    while root * root <= heap {
        to.leave(heap - root * root);
        root += 1;
    }
}

static SQUARES: HeapGame = bake_rule!(squares, 1000);
static GRUNDY: HeapGame = bake_rule!(grundy, 50);
static KAYLES: HeapGame = bake_octal!("0.77");

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = HeapMatch::<16>::new([SQUARES.heap(30)?, GRUNDY.heap(9)?, KAYLES.heap(11)?])?;
    loop {
        let mover = game.mover();
        let level = if mover == Player::First { Level::Perfect } else { Level::Easy };
        let Some(chosen @ HeapMove { heap, leave }) = game.choose(level, fastrand::u32(..)) else {
            println!("{mover:?} cannot move, and loses");
            return Ok(());
        };
        let heap = game.heaps()[heap];
        println!("{mover:?} leaves {leave} of {} in {}", heap.size(), heap.game().name());
        game.make(chosen)?;
    }
}
