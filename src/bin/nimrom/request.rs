//! Reading a request as people type it, and writing it in the strict grammar of the serial protocol.

use std::fmt;
use std::iter::Peekable;
use std::vec::IntoIter;

use nimrom::Play;
use nimrom::host::{Error, GameName, parse_number};

use crate::typed::{self, refusal};
use crate::words::{Flag, Word};

type Remaining = Peekable<IntoIter<Word>>;

/// What a verb takes besides its game: how many numbers, and which flags. A count of `None` means a
/// list of heaps of any length.
fn form(verb: &str) -> (Option<usize>, &'static [Flag]) {
    match verb {
        "win" | "new" | "play" | "why" => (None, &[Flag::Misere]),
        "grundy" => (None, &[]),
        "move" => (None, &[Flag::Misere, Flag::All]),
        "table" => (Some(2), &[Flag::Misere, Flag::Outcomes]),
        "period" => (Some(0), &[Flag::Misere, Flag::Outcomes]),
        "chart" => (Some(0), &[Flag::Misere]),
        "checkers" => (Some(7), &[]),
        "export" => (Some(0), &[Flag::Misere, Flag::Outcomes]),
        _ => (Some(0), &[]),
    }
}

#[derive(Default)]
pub struct Request {
    pub verb: String,
    pub numbers: Vec<u64>,
    pub game: Option<GameName>,
    /// The words after `new` or `play` that start with a letter, such as a level or the name of a
    /// starting position. They are passed on unchecked, since only the back end knows which are valid.
    pub names: Vec<String>,
    flags: Vec<Flag>,
    /// Whether `-` was given in place of the heaps, which are then read from standard input.
    pub piped: bool,
}

impl Request {
    pub fn parse(verb: &str, words: Vec<Word>) -> Result<Self, Error> {
        let ((count, flags), starts_game) = (form(verb), matches!(verb, "new" | "play"));
        let mut request = Self { verb: verb.to_owned(), ..Self::default() };
        let (mut words, mut numbers, mut doubt) = (words.into_iter().peekable(), Vec::new(), None);
        while let Some(word) = words.next() {
            match word {
                Word::Moves(text) | Word::Game(text) if request.game.is_some() => {
                    let cause =
                        "the game is given twice; write one game=, or one list, as moves=1,3,4";
                    return Err(refusal("bad-args", &text, cause));
                }
                Word::Moves(list) => {
                    if let (Ok(_), Some(Word::Other(next))) = (parse_number(&list), words.peek())
                        && next != "-"
                    {
                        doubt = Some(format!("moves={list} {next}"));
                    }
                    request.game = Some(read_moves(list, &mut words)?);
                }
                Word::Game(name) => request.game = Some(read_game(name, &mut words)?),
                Word::Flag(flag) if flags.contains(&flag) && !request.has(flag) => {
                    request.flags.push(flag);
                }
                Word::Flag(flag) => {
                    let cause = "it is repeated, or not for this command";
                    return Err(refusal("bad-args", flag.name(), cause));
                }
                Word::Other(word) if word == "-" && count.is_none() => request.piped = true,
                Word::Other(word) if starts_game && word.starts_with(char::is_alphabetic) => {
                    request.names.push(word)
                }
                Word::Other(word) => numbers.push(word),
            }
        }
        let too_many =
            |word: &str| refusal("bad-args", word, "it is one word too many; see --help");
        if let (Some(0), Some(word), None) = (count, numbers.first(), &doubt) {
            return Err(too_many(word));
        }
        typed::list(&numbers.join(" "), &mut request.numbers)?;

        // `doubt` is set if one move is followed by a bare number, as in `moves=1 3`, where the 3 could
        // be a heap or a second move. That is accepted if the verb needs every number that it got, and
        // otherwise refused as unclear.
        let needed = count.unwrap_or(usize::from(!starts_game && !request.piped));
        if let Some(doubt) = doubt.filter(|_| request.numbers.len() > needed) {
            let cause = "the numbers after this move could be more moves; put commas between \
                         moves, as in moves=1,3,4, or put the heaps first";
            return Err(refusal("bad-args", &doubt, cause));
        }
        if let Some(extra) = count.and_then(|count| request.numbers.get(count)) {
            return Err(too_many(&extra.to_string()));
        }
        if request.piped && !request.numbers.is_empty() {
            return Err(refusal("bad-args", "-", "it stands in place of all the heaps"));
        }
        Ok(request)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    pub fn play(&self) -> Play {
        if self.has(Flag::Misere) { Play::Misere } else { Play::Normal }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.verb)?;
        self.names.iter().try_for_each(|name| write!(f, " {name}"))?;
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.game.iter().try_for_each(|game| write!(f, " {game}"))?;
        self.flags.iter().try_for_each(|flag| write!(f, " {}", flag.name()))
    }
}

/// Reads a list of moves that starts with `text`. The shell may have cut the list at its spaces, so
/// more of `words` are joined on while it ends with a comma or has a bracket open.
fn read_moves(mut text: String, words: &mut Remaining) -> Result<GameName, Error> {
    let is_open = |text: &str| text.contains(['{', '[', '(']) && !text.contains(['}', ']', ')']);
    while let Some(Word::Other(more)) = words.peek()
        && (text.ends_with(',') || is_open(&text))
    {
        text.extend([" ", more]);
        words.next();
    }
    text.split(',').try_for_each(typed::check_groups)?;
    // A blank between two items stands for a comma.
    let list = text.split_whitespace().fold(String::new(), |list, word| {
        let parts =
            list.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric);
        list + if parts { "," } else { "" } + word
    });
    let refuse = |cause| refusal("bad-number", &format!("moves={text}"), cause);
    format!("moves={list}").parse().map_err(refuse)
}

/// Reads the name or code of a game from `text`. It takes the next of `words` too if the two make one
/// name.
fn read_game(text: String, words: &mut Remaining) -> Result<GameName, Error> {
    // Only a known name, such as Dawson's chess, parses with a space in it.
    if let Some(Word::Other(more)) = words.peek()
        && let Ok(game) = format!("game={text} {more}").parse()
    {
        words.next();
        return Ok(game);
    }
    let word = format!("game={text}");
    word.parse().map_err(|cause| refusal("bad-number", &word, cause))
}
