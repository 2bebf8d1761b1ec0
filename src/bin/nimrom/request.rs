//! A request as people type it, and the same in the wire's strict grammar.

use std::fmt;
use std::io::{self, Write};
use std::iter::Peekable;

use nimrom::Play;
use nimrom::host::{Error, GameName, MoveList};

use crate::heaps;
use crate::number::{self, BadNumber};

const FLAGS: [&str; 4] = ["misere", "all", "outcome", "outcomes"];
pub const GROUPED: &str = "this could be one number in groups; write that in plain digits, or \
                           put ordinary spaces between heaps";

/// What a verb takes besides its game: how many numbers, or `None` for heaps, and which flags.
fn form(verb: &str) -> (Option<usize>, &'static [&'static str]) {
    match verb {
        "win" | "play" => (None, &["misere"]),
        "grundy" => (None, &[]),
        "move" => (None, &["misere", "all"]),
        "table" => (Some(2), &["misere", "outcomes"]),
        "period" => (Some(0), &["outcome"]),
        "checkers" => (Some(7), &[]),
        "export" => (Some(0), &["misere", "outcomes"]),
        _ => (Some(0), &[]),
    }
}

#[derive(Default)]
pub struct Request {
    pub verb: String,
    pub numbers: Vec<u64>,
    pub moves: Option<MoveList>,
    pub game: Option<GameName>,
    flags: Vec<&'static str>,
    /// `-` stands in place of the heaps.
    pub piped: bool,
}

impl Request {
    pub fn parse(verb: &str, words: &[String]) -> Result<Self, Error> {
        let (count, flags) = form(verb);
        let mut request = Self { verb: verb.to_owned(), ..Self::default() };
        let (mut heaps_before, mut lists) = (0, 0);
        let words = words.iter().flat_map(|word| word.split(heaps::is_blank)).map(heaps::ungrouped);
        let words = words.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let mut words = words.map(str::to_lowercase).peekable();
        while let Some(word) = words.next() {
            let bare =
                word.strip_prefix("--").unwrap_or(&word).replace("è", "e").replace("e\u{300}", "e");
            if bare.starts_with("moves=") || word == "--moves" {
                let moves;
                (moves, lists) = read_moves(&word, &mut words)?;
                if request.moves.replace(moves).is_some() {
                    return Err(refusal("bad-args", &word, "the moves are given twice"));
                }
                heaps_before = request.numbers.len();
            } else if bare.starts_with("game=") || word == "--game" {
                if request.game.replace(read_game(&word, &mut words)?).is_some() {
                    return Err(refusal("bad-args", &word, "the game is given twice"));
                }
            } else if let Some(flag) = FLAGS.into_iter().find(|&flag| flag == bare) {
                if !flags.contains(&flag) || request.has(flag) {
                    return Err(refusal(
                        "bad-args",
                        &word,
                        "it is repeated, or not for this command",
                    ));
                }
                request.flags.push(flag);
            } else {
                match count {
                    None if word == "-" => request.piped = true,
                    None => heaps::parse(&word, &mut request.numbers)?,
                    Some(count) if request.numbers.len() < count => {
                        request.numbers.push(parse_number(&word)?)
                    }
                    Some(_) => {
                        return Err(refusal(
                            "bad-args",
                            &word,
                            "it is one word too many; see --help",
                        ));
                    }
                }
            }
        }
        if request.piped && !request.numbers.is_empty() {
            return Err(refusal("bad-args", "-", "it stands in place of all the heaps"));
        }
        request.check_game()?;
        let heaps = if count.is_none() { request.numbers.len() } else { 0 };
        match &request.moves {
            // The heaps after the moves may have been meant as more moves.
            Some(moves) if (1..heaps).contains(&heaps_before) => {
                note(&format!("that is {heaps} heaps with moves={moves}; put commas between moves"))
            }
            Some(moves) if lists > 1 => {
                note(&format!("{lists} lists are read as one, moves={moves}"))
            }
            _ => {}
        }
        Ok(request)
    }

    /// Refuses what cannot go with `game=`.
    pub fn check_game(&self) -> Result<(), Error> {
        match &self.game {
            Some(game) if self.moves.is_some() => {
                Err(refusal("bad-args", &format!("game={game}"), "give moves= or game=, not both"))
            }
            Some(game) if self.has("misere") => {
                let cause = format!("game={game} is solved only for normal play");
                Err(refusal("bad-args", "misere", cause))
            }
            _ => Ok(()),
        }
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    pub fn play(&self) -> Play {
        if self.has("misere") { Play::Misere } else { Play::Normal }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.verb)?;
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.moves.iter().try_for_each(|moves| write!(f, " moves={moves}"))?;
        self.game.iter().try_for_each(|game| write!(f, " game={game}"))?;
        self.flags.iter().try_for_each(|flag| write!(f, " {flag}"))
    }
}

/// The moves that start at `word`, and how many lists they were given as.
fn read_moves(
    word: &str,
    words: &mut Peekable<impl Iterator<Item = String>>,
) -> Result<(MoveList, usize), Error> {
    let mut list = value_of(word, words);
    while let Some(more) = words.next_if(|_| is_unfinished(&list)) {
        list = list + " " + &more;
    }
    // A shell makes `moves=1 moves=3` of `moves={1,3}`.
    let is_braced =
        |next: &String| next.starts_with("moves=") && next != word && !next.contains(',');
    let mut lists = vec![list];
    while let Some(more) = words.next_if(|next| is_braced(next) && !word.contains(',')) {
        lists.push(more.replacen("moves=", "", 1));
    }
    let list = lists.join(",");
    let moves = list.parse().map_err(|cause| match list.parse::<GameName>() {
        Ok(game) if game.code().is_some() || list == "grundy" => {
            refusal("bad-number", &format!("moves={list}"), format_args!("write game={game}"))
        }
        _ => refusal("bad-number", &format!("moves={list}"), cause),
    })?;
    Ok((moves, lists.len()))
}

/// The heap game that starts at `word`.
fn read_game(
    word: &str,
    words: &mut Peekable<impl Iterator<Item = String>>,
) -> Result<GameName, Error> {
    let mut text = value_of(word, words);
    // Only a known name, such as Dawson's chess, parses with a space in it.
    if let Some(more) = words.next_if(|more| format!("{text} {more}").parse::<GameName>().is_ok()) {
        text = text + " " + &more;
    }
    text.parse().map_err(|cause| refusal("bad-number", &format!("game={text}"), cause))
}

/// What follows the `=` in `word`, or else the next word.
fn value_of(word: &str, words: &mut impl Iterator<Item = String>) -> String {
    match word.split_once('=') {
        Some((_, value)) => value.to_owned(),
        None => words.next().unwrap_or_default(),
    }
}

/// Whether a list of moves goes on in the next word.
pub fn is_unfinished(list: &str) -> bool {
    list.ends_with(',') || (list.contains(['{', '[', '(']) && !list.contains(['}', ']', ')']))
}

pub fn parse_number(word: &str) -> Result<u64, Error> {
    number::parse(word).map_err(|fault| match fault {
        BadNumber::Malformed => {
            refusal("bad-number", word, "write a whole number, as 1000, 1_000 or 1e3")
        }
        BadNumber::Grouped => refusal("bad-number", word, GROUPED),
        BadNumber::TooLarge => {
            refusal("bad-number", word, format_args!("the limit is {}", u64::MAX))
        }
    })
}

/// Says how something was read that could have been meant another way.
pub fn note(reading: &str) {
    // The answer matters more than the note.
    let _ = writeln!(io::stderr(), "note: {reading}");
}

/// An `err` line that names the word at fault.
pub fn refusal(code: &str, word: &str, cause: impl fmt::Display) -> Error {
    let shown: String = word.chars().take(60).collect();
    let cut = if shown.len() < word.len() { "..." } else { "" };
    Error::Refused(format!("err {code} {shown:?}{cut}: {cause}"))
}
