//! Solves some games while nimrom builds, and writes their tables as Rust source for the library to
//! include. That is called *baking* them.
//!
//! The games are the three *classics* (Kayles, Dawson's Kayles and Dawson's chess), and any that the
//! environment variable `NIMROM_GAMES` lists. `src/game/mod.rs` explains the terms of game theory. A
//! *quotient* is the table that decides misère play in a game whose heaps can split: see
//! `docs/rules.md`.

// A build script cannot depend on its own crate. So it compiles the library's solvers from their source
// files, under the same module paths as in the library, so that their `use crate::…` lines still work.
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
    pub mod game_name {
        pub mod spelling;
    }
    pub mod solver {
        pub mod memory;
        pub mod source;
        mod work;
        pub use work::*;
        pub mod named {
            pub mod misere;
            pub mod octal;
            pub mod runs;
            pub mod takes;
        }
    }
}

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs};

use game::rule::octal::{NAMED, Octal};
use game::subtraction::solver::{DEFAULT_MOVES, MAX_MOVES};
use game::subtraction::syntax::{Item, MoveSetError};
use host::game_name::spelling::{self, Misspelled, Spelled};
use host::solver::named::misere::Growing;
use host::solver::named::octal::Sequence;
use host::solver::named::takes::Takes;
use host::solver::{Work, source};

/// For each classic: its name, the name of its `static` in `nimrom::rule`, and the largest heap for
/// which its misère play is solved.
const CLASSICS: [(&str, &str, u64); 3] = [
    ("kayles", "KAYLES", u64::MAX),
    ("dawsons-kayles", "DAWSONS_KAYLES", 24),
    ("dawsons-chess", "DAWSONS_CHESS", 23),
];
/// The most steps of work (see `host::solver::Work`) to spend on finding a named game's period, and the
/// most to spend on its quotient. This script is not optimised, so that many take a few seconds.
const NAMED_STEPS: u64 = 150_000_000;
/// The largest heap that is baked for a named game whose period is not found within [`NAMED_STEPS`].
const NAMED_LAST: u64 = 1023;
/// The most elements that a baked quotient may have, which keeps it to about a kilobyte. A quotient
/// grows as it covers larger heaps, so misère play is baked only up to the last heap that stays within
/// this.
const MAX_ORDER: u16 = 64;

#[derive(PartialEq)]
enum Game {
    /// A named game, by its name, such as `kayles`, or by its octal code, such as `0.123`, if it has no
    /// name.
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

/// Bakes every game, and writes `games.rs`, which has the lists of them that
/// `src/game/subtraction/bake.rs` includes.
fn bake_all() -> Result<(), String> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    for (name, _, misere) in CLASSICS {
        bake_named(name, Some(misere))?;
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
                    bake_named(name, None)?;
                    listed += &format!("&crate::baked!({name:?}),");
                }
            },
            Game::Range(least, most) => listed += &format!("&crate::bake!({least}..={most}),"),
            Game::List(moves) => {
                bake_list(moves)?;
                source += &format!("static GAME_{number}: Table = crate::baked!({moves:?});\n");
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
    // If every named game is played as a row of pins, the firmware can leave out the code for other
    // ways to type a split. The classics are rows. Any other named game is assumed not to be one, and
    // if it is one after all, the firmware only carries some code that it does not need.
    let is_other = |game: &Game| matches!(game, Game::Named(name) if CLASSICS.iter().all(|classic| classic.0 != name));
    source += &format!("pub const STOCK_HAS_ONLY_ROWS: bool = {};\n", !games.iter().any(is_other));
    fs::write(out.join("games.rs"), source).map_err(|error| error.to_string())
}

fn parse(set: &str) -> Result<Game, MoveSetError> {
    let items = match spelling::parse(set) {
        Ok(Spelled::Moves(items)) => items,
        Ok(Spelled::Name(name)) if name == "grundy" => return Ok(Game::Named(name)),
        Ok(Spelled::Name(name)) => {
            let code = spelling::code_of(&name).ok_or(MoveSetError::Malformed)?.text();
            let known = NAMED.into_iter().find(|&(_, own)| own == code);
            return Ok(Game::Named(known.map_or(code, |(name, _)| name).to_owned()));
        }
        Err(Misspelled::Moves(error)) => return Err(error),
        Err(_) => return Err(MoveSetError::Malformed),
    };
    if let [Item::Range(least, most)] = items[..] {
        return Ok(Game::Range(least, most));
    }
    let mut moves = BTreeSet::new();
    for item in items {
        item.for_each_move(|take| !moves.insert(take) || moves.len() <= MAX_MOVES)?;
    }
    Ok(Game::List(moves.into_iter().collect()))
}

/// Solves the named game `name`, and saves its source for `baked!` to include. Misère play is solved up
/// to the heap `misere`. If that is `None`, it is solved as far as [`NAMED_STEPS`] and [`MAX_ORDER`]
/// allow.
fn bake_named(name: &str, misere: Option<u64>) -> Result<(), String> {
    let code = spelling::code_of(name);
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
    source::save(Some(game), None).map_err(|error| error.to_string())
}

/// Solves the subtraction game with these `moves`, and saves its table's source for `baked!` to
/// include.
fn bake_list(moves: &[u32]) -> Result<(), String> {
    let table = source::table(moves).ok_or_else(|| {
        let set = Vec::from_iter(moves.iter().map(u32::to_string)).join(",");
        format!(
            "the set \"{set}\" has no period within the limit of 67108864 values; leave it out, and \
             ask for it at run time with moves="
        )
    })?;
    source::save(None, Some(table)).map_err(|error| error.to_string())
}
