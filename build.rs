//! Bakes the games named in `NIMROM_GAMES`, with the library's own solver.

/// The files of the library that need nothing else, at their own paths.
#[path = "src/game"]
#[expect(dead_code, reason = "games are only solved whole here, and tables only written")]
mod game {
    pub mod number;
    pub mod packing;
    pub mod subtraction {
        pub mod solver;
        pub mod syntax;
    }
}

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use game::packing;
use game::subtraction::solver::{Cycle, DEFAULT_MOVES, MAX_MOVES, PlainSolver};
use game::subtraction::syntax::{self, Item, MoveSetError};

/// The most values that are computed for one game.
const HOST_VALUES: usize = 1 << 26;
/// A game with a closed form gets a table too, while its largest move is below this.
const SMALL_MOVE: u32 = 1 << 12;

#[derive(PartialEq)]
enum Game {
    List(Vec<u32>),
    Range(u64, u64),
}

fn main() {
    println!("cargo::rerun-if-env-changed=NIMROM_GAMES");
    if let Err(cause) = bake_all() {
        println!("cargo::error=NIMROM_GAMES: {cause}");
    }
}

/// Writes `games.rs`, which lists the tables, and then every game.
fn bake_all() -> Result<(), String> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    let variable = env::var_os("NIMROM_GAMES").unwrap_or_default();
    let mut games = vec![Game::List(DEFAULT_MOVES.to_vec())];
    for set in variable.to_string_lossy().split(';').map(str::trim).filter(|set| !set.is_empty()) {
        let game = parse(set).map_err(|cause| match cause {
            MoveSetError::TooMany => {
                format!("the set {set:?} has over {MAX_MOVES} moves, and is not one range")
            }
            cause => format!("in the set {set:?}, {cause}; put ; between sets"),
        })?;
        if !games.contains(&game) {
            games.push(game);
        }
    }

    let (mut source, mut tables) = (String::new(), "&DEFAULT_GAME,".to_owned());
    let mut listed = "&DEFAULT_TABLE,".to_owned();
    for (number, game) in games.iter().enumerate().skip(1) {
        match game {
            Game::Range(least, most) => listed += &format!("&crate::bake!({least}..={most}),"),
            Game::List(moves) => {
                let table = table(moves, &out, &format!("{number}.bin"))?;
                source += &format!("static GAME_{number}: Table = {table};\n");
                tables += &format!("&GAME_{number},");
                listed += &format!("&GAME_{number},");
            }
        }
    }
    source += &format!("const TABLES: &[&Table] = &[{tables}];\n");
    source += &format!("pub const LISTED: &[&dyn Game] = &[{listed}];\n");
    write(&out.join("games.rs"), source.as_bytes())
}

fn parse(set: &str) -> Result<Game, MoveSetError> {
    if let [Item::Range(least, most)] = syntax::items(set).collect::<Result<Vec<_>, _>>()?[..] {
        return Ok(Game::Range(least, most));
    }
    let mut moves = BTreeSet::new();
    syntax::for_each_move(set, |take| !moves.insert(take) || moves.len() <= MAX_MOVES)?;
    Ok(Game::List(moves.into_iter().collect()))
}

/// An expression for the game's `Table`. Its values go to `file`, in the folder `out`.
fn table(moves: &[u32], out: &Path, file: &str) -> Result<String, String> {
    let closed = moves.len() <= 2 || moves.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    if closed && moves.last() >= Some(&SMALL_MOVE) {
        return Ok(format!("Table::closed(&{moves:?})"));
    }
    let (values, Cycle { preperiod, period }) = solve(moves)?;
    let largest = values.iter().copied().max().unwrap_or(0);
    let bits = packing::bits_for(largest.into()).next_power_of_two();
    let mut packed = vec![0; packing::bytes_for(values.len(), bits)];
    for (heap, &value) in values.iter().enumerate() {
        packing::store(&mut packed, bits, heap, value.into());
    }
    write(&out.join(file), &packed)?;
    Ok(format!(
        "Table::new(&{moves:?}, Cycle {{ preperiod: {preperiod}, period: {period} }}, \
         {bits}, include_bytes!({file:?}))"
    ))
}

/// The first preperiod + period Grundy values.
fn solve(moves: &[u32]) -> Result<(Vec<u8>, Cycle), String> {
    let mut solver = PlainSolver::new();
    let mut values = Vec::new();
    while let Some(len) = solver.next_len(HOST_VALUES, HOST_VALUES) {
        values.resize(len, 0);
        solver.extend(moves, &mut values, HOST_VALUES);
    }
    let cycle = solver.cycle().ok_or_else(|| {
        let set: Vec<String> = moves.iter().map(u32::to_string).collect();
        format!(
            "the set \"{}\" has no period within the limit of {HOST_VALUES} values; \
             leave it out, and ask for it at run time with moves=",
            set.join(",")
        )
    })?;
    values.truncate(cycle.len());
    Ok((values, cycle))
}

fn write(path: &Path, contents: &[u8]) -> Result<(), String> {
    fs::write(path, contents).map_err(|error| format!("cannot write {}: {error}", path.display()))
}
