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
    // The classics are rows of pins. Any other named game is taken not to be, which costs only flash.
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

/// Writes a named game for `baked!`, with misère play up to the heap `misere`, or else as far as it is
/// small and quick.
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

/// Writes a list's table for `baked!`.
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
