//! Games as people type them, on the command line, in Rust and in `NIMROM_GAMES`.
//!
//! `build.rs` compiles this file too.

use crate::game::rule::octal::{NAMED, Octal};
use crate::game::subtraction::syntax::{self, Item, MoveSetError};

pub enum Spelled {
    Moves(Vec<Item>),
    /// A name or an octal code, as a request writes it.
    Name(String),
}

pub enum Misspelled {
    Moves(MoveSetError),
    /// The text after `moves=` is the name or code of this game, which should have come after `game=`.
    NotMoves(Spelled),
    /// `game=` is followed by no name or code.
    Name,
}

/// Reads a list of moves, a code or a name, with or without `moves=` or `game=`.
pub fn parse(text: &str) -> Result<Spelled, Misspelled> {
    let text = text.trim().to_lowercase();
    if let Some(name) = text.strip_prefix("game=") {
        return named(name).ok_or(Misspelled::Name);
    }
    let (word, has_key) = text.strip_prefix("moves=").map_or((&*text, false), |list| (list, true));
    let is_known = |game: &Spelled| match game {
        Spelled::Name(name) => code_of(name).is_some() || name == "grundy",
        Spelled::Moves(_) => true,
    };
    match (syntax::items(word).collect(), named(word)) {
        (Err(_), Some(game)) if !has_key => Ok(game),
        (Err(_), Some(game)) if is_known(&game) => Err(Misspelled::NotMoves(game)),
        // `4.0` parses both as an octal code and as the single move 4. Without `moves=` it is taken as
        // the code.
        (Ok(_), Some(Spelled::Name(code))) if !has_key && code_of(&code).is_some() => {
            Ok(Spelled::Name(code))
        }
        (items, _) => items.map(Spelled::Moves).map_err(Misspelled::Moves),
    }
}

/// The octal code that `name` is, or stands for.
pub fn code_of(name: &str) -> Option<Octal<'_>> {
    Octal::parse(NAMED.into_iter().find(|&(known, _)| known == name).map_or(name, |(_, code)| code))
}

/// Checks that `word` is a name or an octal code in the serial protocol's strict grammar. Gives its
/// standard form, which is in lower case and has no needless zeros at the end of a code.
pub fn strict(word: &str) -> Option<String> {
    let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    Some(if is_name { word } else { Octal::parse(word)?.text() }.to_ascii_lowercase())
}

fn named(text: &str) -> Option<Spelled> {
    // Books write the code `0.77` as `·77`, with a raised point and no 0. Apostrophes are dropped too,
    // as in "Dawson's".
    let text = text.trim().replace('·', ".").replace(['\'', '’'], "");
    let text = if text.starts_with('.') { format!("0{text}") } else { text };
    let dashed = text.replace([' ', '_'], "-");
    let word = match &*dashed {
        "grundys" | "grundys-game" => "grundy",
        name if NAMED.iter().any(|&(known, _)| known == name) => name,
        word if word == "nim" || is_nims_code(word) => {
            return Some(Spelled::Moves(vec![Item::Range(1, u64::MAX)]));
        }
        _ => &text,
    };
    strict(word).map(Spelled::Name)
}

/// Whether `code` is Nim's octal code, which has an endless row of threes: `0.(3)`, `0.[3]` or
/// `0.333…`, with any number of threes written out.
fn is_nims_code(code: &str) -> bool {
    let rest = code.strip_prefix("0.").map(|digits| digits.replace('3', ""));
    code.contains('3') && matches!(rest.as_deref(), Some("()" | "[]" | "..." | "…"))
}
