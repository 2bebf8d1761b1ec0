//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use encoding_rs::Encoding;

const ABOUT_MOVES: &str = "\
S is a list of moves, ranges and names, such as 2,5,7 or 1..3,10 or nim. The names are nim, squares,
primes, fibonacci and powers. The default is 1,3,7,8, or a board's own game.
A number may be written 1000, 1_000 or 1e3. Put \"10^3\" and \"{1, 3}\" in quotes: cmd.exe drops a bare
^, and PowerShell takes braces for its own.";

/// Perfect play for subtraction games, here or on a board.
///
/// With no command, answers requests on standard input, one a line.
#[derive(Parser)]
#[command(version, after_help = ABOUT_MOVES, disable_help_subcommand = true)]
pub struct Cli {
    /// Have the board on this serial port answer
    #[arg(long, value_name = "DEV", global = true, help_heading = "Who answers")]
    pub port: Option<String>,
    /// The port's speed
    #[arg(long, value_name = "N", global = true, requires = "port", default_value_t = 115_200)]
    #[arg(value_parser = value_parser!(u32).range(1..), help_heading = "Who answers")]
    pub baud: u32,
    /// How long the board may go without a good reply
    #[arg(long, value_name = "SECONDS", global = true, requires = "port", default_value = "5")]
    #[arg(value_parser = seconds, help_heading = "Who answers")]
    pub timeout: Duration,
    /// Let this computer do N times the usual work, which takes up to about 20 seconds
    #[arg(long, value_name = "N", global = true, conflicts_with = "port", default_value = "1")]
    #[arg(value_parser = positive, help_heading = "Who answers")]
    pub effort: f64,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Whether the player to move wins
    #[command(after_help = "Example: nimrom win 21 --moves 1-3 --misere")]
    Win(Position),
    /// The Grundy value of a sum
    #[command(after_help = "Example: nimrom grundy 5 7 9 moves=nim")]
    Grundy {
        /// The heaps, or - to read them from standard input
        #[arg(value_name = "HEAP", allow_negative_numbers = true)]
        words: Vec<String>,
        #[command(flatten)]
        game: Game,
    },
    /// A winning move, or with `all` every one
    #[command(after_help = "Example: nimrom move 7 6 9 3 moves=1,2 all")]
    Move {
        #[command(flatten)]
        position: Position,
        /// Count the winning moves, and list the first 256 as heap:take
        #[arg(long)]
        all: bool,
    },
    /// The Grundy values of COUNT heaps, starting at FROM
    #[command(after_help = "Example: nimrom table 0 1e6 moves=squares --outcomes")]
    Table {
        /// The first heap, and how many
        #[arg(value_name = "FROM COUNT", allow_negative_numbers = true)]
        words: Vec<String>,
        #[command(flatten)]
        game: Game,
        /// Print W or L for each heap instead
        #[arg(long)]
        outcomes: bool,
        /// With --outcomes: whoever cannot move wins
        #[arg(long, requires = "outcomes", alias = "misère")]
        misere: bool,
    },
    /// The least preperiod and period
    #[command(after_help = "Example: nimrom period moves=1,8,22,23 outcome")]
    Period {
        /// moves=S, and `outcome` for wins and losses alone
        #[arg(value_name = "OPTION", allow_negative_numbers = true)]
        words: Vec<String>,
        #[command(flatten)]
        game: Game,
        /// The same as `outcome`
        #[arg(long, alias = "outcome")]
        outcomes: bool,
    },
    /// One case of Summer
    #[command(after_help = "Example: nimrom summer 8 Émilie")]
    Summer {
        /// The gallons, and the friend's name
        #[arg(value_name = "N NAME", allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// One case of Checkers
    #[command(after_help = "Example: nimrom checkers 7 11 15 2 6 3 5")]
    Checkers {
        /// The three boards' lengths, and the four moves
        #[arg(value_name = "N1 N2 N3 A B C D", allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// List the baked games
    #[command(after_help = "Example: nimrom --port /dev/ttyACM0 games")]
    Games(Nothing),
    /// Show the engine's version and limits
    #[command(after_help = "Example: nimrom --port /dev/ttyACM0 info")]
    Info(Nothing),
    /// Answer a contest's input file
    #[command(after_help = "Example: nimrom judge summer cases.txt --encoding gbk")]
    Judge {
        /// The contest problem
        problem: Problem,
        /// The input; standard input if absent or -
        file: Option<PathBuf>,
        /// The file's encoding, such as gbk, big5 or latin1, if it is not UTF-8
        #[arg(long, value_name = "LABEL", value_parser = encoding)]
        encoding: Option<&'static Encoding>,
    },
    /// Play against the engine, from one heap of 20 by default
    #[command(after_help = "Example: nimrom play 3 5 7 moves=nim --level easy")]
    Play {
        #[command(flatten)]
        position: Position,
        /// Let the engine start
        #[arg(long)]
        engine_first: bool,
        /// How well the engine plays
        #[arg(long, default_value = "perfect")]
        level: Level,
    },
    /// Draw a game's Grundy values
    #[command(after_help = "Example: nimrom chart moves=1,4,10")]
    Chart(OneGame),
    /// Write a game and an opponent as source code, for firmware that is not Rust
    #[command(after_help = "Example: nimrom export c moves=2,5,7 --name stones --output stones.h")]
    Export(Export),
    /// List serial ports
    #[command(after_help = "Example: nimrom ports")]
    Ports,
    /// Print this help, or a command's; with --port, the board's verbs too
    #[command(after_help = "Example: nimrom help play")]
    Help {
        /// The command to explain
        command: Option<String>,
    },
    /// Any other verb is the engine's to judge: `WIN` is fine, and so is a firmware's own.
    #[command(external_subcommand)]
    Other(Vec<String>),
}

#[derive(Args)]
pub struct Game {
    /// The moves; the same as moves=S
    #[arg(long, value_name = "S", long_help = ABOUT_MOVES, allow_negative_numbers = true)]
    moves: Option<String>,
}

impl Game {
    /// `words`, with this option spelled as one of them.
    pub fn with(&self, words: &[String]) -> Vec<String> {
        words
            .iter()
            .cloned()
            .chain(self.moves.iter().map(|moves| format!("moves={moves}")))
            .collect()
    }
}

#[derive(Args)]
pub struct Position {
    /// The heaps, or - to read them from standard input
    #[arg(value_name = "HEAP", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    game: Game,
    /// Whoever cannot move wins; the same as `misere`
    #[arg(long, alias = "misère")]
    misere: bool,
}

impl Position {
    pub fn words(&self) -> Vec<String> {
        with_flag(self.game.with(&self.words), "misere", self.misere)
    }
}

/// `words`, and `flag` if it is `set`.
pub fn with_flag(mut words: Vec<String>, flag: &str, set: bool) -> Vec<String> {
    words.extend(set.then(|| flag.to_owned()));
    words
}

#[derive(Args)]
pub struct OneGame {
    /// The moves
    #[arg(value_name = "moves=S", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    game: Game,
}

impl OneGame {
    pub fn words(&self) -> Vec<String> {
        self.game.with(&self.words)
    }
}

/// Extra words are the engine's to refuse.
#[derive(Args)]
pub struct Nothing {
    #[arg(hide = true, allow_negative_numbers = true)]
    pub words: Vec<String>,
}

#[derive(Args)]
pub struct Export {
    /// The language to print
    pub language: Language,
    #[command(flatten)]
    pub game: OneGame,
    /// Write to this file. In Windows PowerShell, > would make UTF-16, which no compiler reads
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Have `wins` and `move` play misère; the same as `misere`
    #[arg(long, alias = "misère")]
    pub misere: bool,
    /// What the names in a C header start with
    #[arg(long, default_value = "nimrom")]
    pub name: String,
    /// Store only who wins one heap, at one bit each
    #[arg(long)]
    pub outcomes: bool,
    /// Store the heaps 0 to N, for a game with no short period
    #[arg(long, value_name = "N")]
    pub upto: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    /// One header, for C99 and C++
    C,
    /// A module, for CPython and MicroPython
    Python,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Problem {
    Summer,
    Checkers,
}

impl From<Problem> for nimrom::host::Problem {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Summer => Self::Summer,
            Problem::Checkers => Self::Checkers,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Perfect,
}

impl From<Level> for nimrom::Level {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Medium => Self::Medium,
            Level::Hard => Self::Hard,
            Level::Perfect => Self::Perfect,
        }
    }
}

fn positive(word: &str) -> Result<f64, &'static str> {
    word.parse().ok().filter(|&n: &f64| n > 0.0 && n.is_finite()).ok_or("expected a number above 0")
}

fn seconds(word: &str) -> Result<Duration, &'static str> {
    Duration::try_from_secs_f64(positive(word)?).or(Err("that is too long"))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("try a label such as gbk, big5 or latin1")
}

/// The arguments, with each list of moves that the shell split at its blanks made one again.
pub fn rejoined() -> Vec<OsString> {
    let (mut joined, mut in_list): (Vec<OsString>, _) = (Vec::new(), false);
    for argument in std::env::args_os() {
        let follows_flag = joined.last().is_some_and(|last| last == "--moves");
        match joined.last_mut() {
            Some(list) if in_list => list.extend([" ".as_ref(), argument.as_os_str()]),
            _ => joined.push(argument),
        }
        let last = joined
            .last()
            .map(|last| last.to_string_lossy().to_ascii_lowercase())
            .unwrap_or_default();
        let is_list = in_list || follows_flag || last.trim_start_matches('-').starts_with("moves=");
        in_list = is_list && crate::request::is_unfinished(&last);
    }
    // clap would forget that `--moves` stood among the heaps, as in `5 --moves 1 3 4`.
    let is_heap = |word: &OsString| word.as_encoded_bytes().first().is_some_and(u8::is_ascii_digit);
    let amid = joined
        .windows(4)
        .position(|words| is_heap(&words[0]) && words[1] == "--moves" && is_heap(&words[3]));
    if let Some(at) = amid {
        let list = joined.remove(at + 2);
        joined[at + 1] = OsString::from_iter(["moves=".into(), list]);
    }
    joined
}
