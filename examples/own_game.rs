//! Bakes a game of its own and plays it: `cargo run --example own_game`.

use nimrom::{Move, Periodicity, Play, Sum, Table, Unsolved};

const GAME: Table = nimrom::bake!(1, 4, 10);

// Queries are `const fn`, so the compiler can check a claim about the game.
const _: () = assert!(GAME.grundy(16) == 0);

fn main() -> Result<(), Unsolved> {
    let Periodicity { preperiod, period } = GAME.periodicity();
    println!("preperiod {preperiod}, period {period}: {} bytes for every heap", GAME.packed_len());

    let heaps = [10, 24, 1_000_000_000_000];
    for play in [Play::Normal, Play::Misere] {
        match Sum::new(&GAME, &heaps, play)?.winning_move() {
            Some(Move { heap, take, .. }) => println!("{play:?}: take {take} from {}", heaps[heap]),
            None => println!("{play:?}: no move wins"),
        }
    }
    Ok(())
}
