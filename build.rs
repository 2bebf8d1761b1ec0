//! Bakes the classics and the games named in `NIMROM_GAMES`, with the library's own solvers.

// These are the files of the library that the solvers need, at their own paths.
#[path = "src/console"]
#[expect(dead_code, reason = "nothing is served here")]
mod console {
    mod error;
    pub use error::Error;
}
#[path = "src/game"]
#[expect(dead_code, reason = "games are only solved whole here, and tables only written")]
mod game {
    pub mod number;
    pub mod packing;
    pub mod rule {
        pub mod octal;
        pub mod period;
    }
    pub mod subtraction {
        pub mod solver;
        pub mod syntax;
    }
}
#[path = "src/host"]
#[expect(dead_code, reason = "no progress is shown here")]
mod host {
    pub mod solver {
        pub mod memory;
        mod work;
        pub use work::*;
        pub mod named {
            pub mod misere;
            pub mod octal;
            pub mod runs;
            pub mod source;
            pub mod takes;
        }
    }
}

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use game::packing;
use game::rule::octal::{NAMED, Octal};
use game::subtraction::solver::{Cycle, DEFAULT_MOVES, MAX_MOVES, PlainSolver};
use game::subtraction::syntax::{self, Item, MoveSetError};
use host::solver::Work;
use host::solver::named::misere::Growing;
use host::solver::named::octal::Sequence;
use host::solver::named::source;
use host::solver::named::takes::Takes;

/// The most values that are computed for one game.
const HOST_VALUES: usize = 1 << 26;
/// A game with a closed form gets a table too, while its largest move is below this.
const SMALL_MOVE: u32 = 1 << 12;

/// Each classic's name, its `static`, and the last heap of its misère play.
const CLASSICS: [(&str, &str, u64); 3] = [
    ("kayles", "KAYLES", u64::MAX),
    ("dawsons-kayles", "DAWSONS_KAYLES", 24),
    ("dawsons-chess", "DAWSONS_CHESS", 23),
];
/// The steps of work for a named game's period, and again for its quotient. This script is not
/// optimised, so they take a few seconds.
const NAMED_STEPS: u64 = 150_000_000;
/// The last heap of a named game that has no period within that work.
const NAMED_LAST: u64 = 1023;
/// Its quotient stops before it has more elements than this, which keeps it to about a kilobyte.
const MAX_ORDER: u16 = 64;

#[derive(PartialEq)]
enum Game {
    /// A name, or a code that has none.
    Named(String),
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
    for (name, _, misere) in CLASSICS {
        bake_named(name, Some(misere), &out)?;
    }
    let variable = env::var_os("NIMROM_GAMES").unwrap_or_default();
    let mut games = vec![Game::List(DEFAULT_MOVES.to_vec())];
    for set in variable.to_string_lossy().split(';').map(str::trim).filter(|set| !set.is_empty()) {
        let game = parse(set).map_err(|cause| match cause {
            MoveSetError::TooMany => {
                format!("the set {set:?} has over {MAX_MOVES} moves, and is not one range")
            }
            MoveSetError::Malformed => format!(
                "{set:?} is no game; write moves as 1,3,4 or 1..3 or nim, a code as 0.77, or a name \
                 such as kayles, and put ; between games"
            ),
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
            Game::Named(name) => match CLASSICS.iter().find(|classic| classic.0 == name) {
                Some((_, item, _)) => listed += &format!("&crate::rule::{item},"),
                None => {
                    bake_named(name, None, &out)?;
                    listed += &format!("&crate::baked!({name:?}),");
                }
            },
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
    for (name, item, _) in CLASSICS {
        if !games.contains(&Game::Named(name.to_owned())) {
            listed += &format!("&crate::rule::{item},");
        }
    }
    source += &format!("pub const STOCK: &[&dyn Game] = &[{listed}];\n");
    write(&out.join("games.rs"), source.as_bytes())
}

fn parse(set: &str) -> Result<Game, MoveSetError> {
    let lower = set.to_lowercase().replace(['\'', '’'], "").replace('·', ".");
    let word = lower.trim_start_matches("game=").replace([' ', '_'], "-");
    let word = if word.starts_with('.') { format!("0{word}") } else { word };
    let code = Octal::parse(&word).map(Octal::text);
    let known = NAMED.into_iter().find(|&(name, own)| name == word || Some(own) == code);
    if let Some(name) =
        known.map(|(name, _)| name).or(code).or((word == "grundy").then_some("grundy"))
    {
        return Ok(Game::Named(name.to_owned()));
    }
    let set = lower.trim_start_matches("game=").trim_start_matches("moves=");
    if let [Item::Range(least, most)] = syntax::items(set).collect::<Result<Vec<_>, _>>()?[..] {
        return Ok(Game::Range(least, most));
    }
    let mut moves = BTreeSet::new();
    syntax::for_each_move(set, |take| !moves.insert(take) || moves.len() <= MAX_MOVES)?;
    Ok(Game::List(moves.into_iter().collect()))
}

/// Writes a named game for `baked!`, with misère play up to the heap `misere`, or else as far as it is
/// small and quick.
fn bake_named(name: &str, misere: Option<u64>, out: &Path) -> Result<(), String> {
    let code = NAMED.into_iter().find(|named| named.0 == name).map_or(name, |named| named.1);
    let code = Octal::parse(code);
    let takes = code.map_or_else(Takes::of_grundys_game, Takes::of);
    let (watch, failed) = (&mut |_| {}, |cause| format!("{name}: {cause}"));

    let mut values_to = |last, steps| {
        let mut sequence = Sequence::new(takes.clone())?;
        sequence.extend(last, &mut Work::new(steps, watch)).map(|()| sequence)
    };
    let periodic = code.and_then(|_| values_to(u64::MAX, NAMED_STEPS).ok());
    let values = periodic.map_or_else(|| values_to(NAMED_LAST, u64::MAX), Ok).map_err(failed)?;

    let work = &mut Work::new(if misere.is_some() { u64::MAX } else { NAMED_STEPS }, watch);
    let (mut quotient, mut small) = (Growing::new(), None);
    for heap in 0..=misere.unwrap_or(NAMED_LAST) {
        if !quotient.reaches(&takes, heap, work).map_err(failed)?
            || quotient.monoid.order() > MAX_ORDER
        {
            break;
        }
        if small.insert((quotient.monoid.clone(), quotient.cycle)).1.is_some() {
            break;
        }
    }
    let misere = small.as_ref().map(|(monoid, cycle)| (monoid, *cycle));
    let game =
        source::game(name, code.map(Octal::text), &[], (&values.values, values.cycle), misere);
    write(&out.join(source::file_name(name)), game.as_bytes())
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
