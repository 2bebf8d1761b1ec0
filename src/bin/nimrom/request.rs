//! A request as people type it, and the same in the wire's strict grammar.

use std::fmt;
use std::io::{self, Write};

use nimrom::Play;
use nimrom::host::{Error, MoveList};

use crate::heaps;
use crate::number::{self, BadNumber};

pub const GROUPED: &str = "this could be one number in groups; write that in plain digits, or \
                           put ordinary spaces between heaps";

/// The words that a verb takes, besides `moves=S`.
#[derive(Clone, Copy)]
pub struct Form {
    /// How many numbers, or `None` for heaps.
    pub count: Option<usize>,
    pub flags: &'static [&'static str],
}

impl Form {
    pub const POSITION: Self = Self { count: None, flags: &["misere"] };
    pub const GAME: Self = Self { count: Some(0), flags: &[] };
}

#[derive(Default)]
pub struct Request {
    pub numbers: Vec<u64>,
    pub moves: Option<MoveList>,
    flags: Vec<&'static str>,
    /// `-` stands in place of the heaps.
    pub piped: bool,
}

impl Request {
    pub fn parse(words: &[String], form: Form) -> Result<Self, Error> {
        let (mut request, mut heaps_before, mut lists) = (Self::default(), 0, 1);
        let words = words.iter().flat_map(|word| word.split(heaps::is_blank)).map(heaps::ungrouped);
        let words = words.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let mut words = words.map(str::to_lowercase).peekable();
        while let Some(word) = words.next() {
            let bare =
                word.strip_prefix("--").unwrap_or(&word).replace("è", "e").replace("e\u{300}", "e");
            if let Some(list) = bare.strip_prefix("moves=").or((word == "--moves").then_some("")) {
                let mut list = list.to_owned();
                while let Some(more) = words
                    .next_if(|_| is_unfinished(&list) || (list.is_empty() && word == "--moves"))
                {
                    list = list + " " + &more;
                }
                // A shell makes `moves=1 moves=3` of `moves={1,3}`.
                while let Some(more) = words.next_if(|next| {
                    next.starts_with("moves=")
                        && *next != word
                        && !(list.is_empty() || word.contains(',') || next.contains(','))
                }) {
                    list = list + "," + &more["moves=".len()..];
                    lists += 1;
                }
                let moves = list
                    .parse()
                    .map_err(|cause| refusal("bad-number", &format!("moves={list}"), cause))?;
                if request.moves.replace(moves).is_some() {
                    return Err(refusal("bad-args", &word, "the moves are given twice"));
                }
                heaps_before = request.numbers.len();
            } else if let Some(flag) =
                ["misere", "all", "outcome"].into_iter().find(|&flag| flag == bare)
            {
                if !form.flags.contains(&flag) || request.has(flag) {
                    return Err(refusal(
                        "bad-args",
                        &word,
                        "it is repeated, or not for this command",
                    ));
                }
                request.flags.push(flag);
            } else if form.count == Some(request.numbers.len()) {
                return Err(refusal("bad-args", &word, "it is one word too many; see --help"));
            } else if word == "-" && form.count.is_none() {
                request.piped = true;
            } else if form.count.is_none() {
                heaps::parse(&word, &mut request.numbers)?;
            } else {
                request.numbers.push(parse_number(&word)?);
            }
        }
        if request.piped && !request.numbers.is_empty() {
            return Err(refusal("bad-args", "-", "it stands in place of all the heaps"));
        }
        let heaps = if form.count.is_none() { request.numbers.len() } else { 0 };
        match &request.moves {
            // The heaps after the moves may have been meant as more moves.
            Some(moves) if (1..heaps).contains(&heaps_before) => {
                note(format_args!(
                    "that is {heaps} heaps with moves={moves}; put commas between moves"
                ));
            }
            Some(moves) if lists > 1 => {
                note(format_args!("the {lists} lists of moves are read as one, moves={moves}"));
            }
            _ => {}
        }
        Ok(request)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    pub fn play(&self) -> Play {
        if self.has("misere") { Play::Misere } else { Play::Normal }
    }
}

/// The words after the verb, each with a space before it.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.moves.iter().try_for_each(|moves| write!(f, " moves={moves}"))?;
        self.flags.iter().try_for_each(|flag| write!(f, " {flag}"))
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
pub fn note(reading: fmt::Arguments<'_>) {
    // The answer matters more than the note.
    let _ = writeln!(io::stderr(), "note: {reading}");
}

/// An `err` line that names the word at fault.
pub fn refusal(code: &str, word: &str, cause: impl fmt::Display) -> Error {
    let shown: String = word.chars().take(60).collect();
    let cut = if shown.len() < word.len() { "..." } else { "" };
    Error::Refused(format!("err {code} {shown:?}{cut}: {cause}"))
}
