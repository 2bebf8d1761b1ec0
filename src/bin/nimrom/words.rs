//! The words of a request on the command line, where `moves=S` and `--moves S` mean the same. Their
//! order matters, as in `--moves 1, 3`, so clap's separate arguments are put back into one list.

use clap::ArgMatches;
use clap::parser::ValueSource;

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Misere,
    All,
    Outcomes,
}

impl Flag {
    /// How the flag is spelled in a request of the serial protocol.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Misere => "misere",
            Self::All => "all",
            Self::Outcomes => "outcome",
        }
    }
}

pub enum Word {
    Moves(String),
    Game(String),
    Flag(Flag),
    /// A number, or the rest of a list or a name that the shell cut at a blank.
    Other(String),
}

/// The positional arguments, as they were typed.
pub fn positional(matches: &ArgMatches) -> Vec<String> {
    matches.try_get_many("words").into_iter().flatten().flatten().cloned().collect()
}

/// Whether any part of the request was given as an option, such as `--moves` or `--misere`.
pub fn has_options(matches: &ArgMatches) -> bool {
    typed_ids(matches).any(|id| id == "moves" || id == "game" || flag(id).is_some())
}

fn typed_ids(matches: &ArgMatches) -> impl Iterator<Item = &str> {
    let ids = matches.ids().map(clap::Id::as_str);
    ids.filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine))
}

/// The arguments and the options, in the order that they were typed.
pub fn all(matches: &ArgMatches) -> Vec<Word> {
    let mut words = Vec::new();
    for id in typed_ids(matches) {
        let texts = matches.get_raw(id).into_iter().flatten().map(|text| text.to_string_lossy());
        for (place, text) in matches.indices_of(id).into_iter().flatten().zip(texts) {
            let found = match id {
                "words" => split(&text),
                "moves" => vec![Word::Moves(text.into_owned())],
                "game" => vec![Word::Game(text.into_owned())],
                id => Vec::from_iter(flag(id).map(Word::Flag)),
            };
            words.extend(found.into_iter().map(|word| (place, word)));
        }
    }
    words.sort_by_key(|&(place, _)| place);
    words.into_iter().map(|(_, word)| word).collect()
}

/// Splits one shell argument into words, since a quoted argument may hold several. If it starts with
/// `moves=`, the numbers that follow are all moves: `"moves=1 3 4"` is one list, not a move and two
/// heaps.
fn split(argument: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for text in argument.to_lowercase().split_ascii_whitespace() {
        let bare = text.strip_prefix("--").unwrap_or(text);
        match (bare.split_once('='), flag(bare), &mut words[..]) {
            (Some(("moves", list)), ..) => words.push(Word::Moves(list.to_owned())),
            (Some(("game", name)), ..) => words.push(Word::Game(name.to_owned())),
            (_, Some(flag), _) => words.push(Word::Flag(flag)),
            (.., [Word::Moves(list)]) => list.extend([" ", text]),
            _ => words.push(Word::Other(text.to_owned())),
        }
    }
    words
}

fn flag(word: &str) -> Option<Flag> {
    match word {
        "misere" | "misère" | "mise\u{300}re" => Some(Flag::Misere),
        "all" => Some(Flag::All),
        "outcome" | "outcomes" => Some(Flag::Outcomes),
        _ => None,
    }
}
