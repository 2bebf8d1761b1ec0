//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, Parser, Subcommand, ValueEnum, arg, value_parser};
use encoding_rs::Encoding;
use nimrom::Level;
use nimrom::host::{Backend, Client, Error, Problem, Sample, Shim};

const ABOUT_MOVES: &str = "\
S is a list of moves, ranges and names, such as 2,5,7 or 1..3,10 or nim. The names are nim, squares,
primes, fibonacci and powers. The default is 1,3,7,8, or a board's own game.
G, in place of S, is a game whose heaps can split: an octal code such as 0.77, or kayles,
dawsons-kayles, dawsons-chess, officers, treblecross or grundy.
A number may be written 1000, 1_000 or 1e3. Put \"10^3\" and \"{1, 3}\" in quotes: cmd.exe drops a bare
^, and PowerShell takes braces for its own.";

/// The share of the usual work that `chart` spends in search of a period: about half a second.
pub const GRID_EFFORT: f64 = 0.025;

/// Perfect play for heap games, here or on a board.
///
/// With no command, answers requests on standard input, one a line. With --port, any other word is
/// sent to the board, so `new`, `take 3` and `hint` play a game there, a command at a time.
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

impl Cli {
    pub fn open(&self) -> Result<Box<dyn Backend>, Error> {
        Ok(match &self.port {
            Some(port) => Box::new(self.client(port)?),
            None => Box::new(self.shim()),
        })
    }

    pub fn client(&self, port: &str) -> Result<Client, Error> {
        Ok(Client::open_with_timeout(port, self.baud, self.timeout)?)
    }

    pub fn shim(&self) -> Shim {
        let is_grid = matches!(self.command, Some(Command::Chart { upto: None }));
        self.shim_with(if is_grid { GRID_EFFORT } else { 1.0 })
    }

    /// A shim that may do this `share` of the work that was asked for.
    pub fn shim_with(&self, share: f64) -> Shim {
        Shim::new().with_effort(self.effort * share).with_progress(crate::progress::watch)
    }
}

/// A request's own arguments have no fields here: [`words`](crate::words) lists them.
#[derive(Subcommand)]
pub enum Command {
    /// Whether the player to move wins
    #[command(args = position(), after_help = "Example: nimrom win 21 --moves 1-3 --misere")]
    Win,
    /// The Grundy value of a sum
    #[command(args = [heaps(), moves(), game()], after_help = "Example: nimrom grundy 5 7 9 moves=nim")]
    Grundy,
    /// A winning move, or with `all` every one
    #[command(args = position(), after_help = "Example: nimrom move 7 6 9 3 moves=1,2 all")]
    #[command(arg = arg!(--all "Count the winning moves, and list the first 256 as heap:take"))]
    Move,
    /// The Grundy values of COUNT heaps, starting at FROM
    #[command(args = [words("FROM COUNT", "The first heap, and how many"), moves(), game()])]
    #[command(arg = arg!(--outcomes "Print W or L for each heap instead"))]
    #[command(arg = misere().requires("outcomes").help("With --outcomes: whoever makes the last move loses"))]
    #[command(after_help = "Example: nimrom table 0 1e6 moves=squares --outcomes")]
    Table,
    /// The least preperiod and period
    #[command(args = [words("OPTION", "moves=S or game=G, and `outcome` for wins and losses alone")])]
    #[command(args = [moves(), game(), misere().help("Those of the misère quotient, and its order")])]
    #[command(arg = arg!(outcome: --outcomes "The same as `outcome`").alias("outcome"))]
    #[command(after_help = "Example: nimrom period moves=1,8,22,23 outcome")]
    Period,
    /// One case of Summer
    #[command(arg = words("N NAME", "The gallons, and the friend's name"))]
    #[command(after_help = "Example: nimrom summer 8 Émilie")]
    Summer,
    /// One case of Checkers
    #[command(arg = words("N1 N2 N3 A B C D", "The three boards' lengths, and the four moves"))]
    #[command(after_help = "Example: nimrom checkers 7 11 15 2 6 3 5")]
    Checkers,
    /// List the baked games
    #[command(arg = extra(), after_help = "Example: nimrom --port /dev/ttyACM0 games")]
    Games,
    /// Show the engine's version and limits
    #[command(arg = extra(), after_help = "Example: nimrom --port /dev/ttyACM0 info")]
    Info,
    /// Answer a contest's input file
    #[command(after_help = "Example: nimrom judge summer cases.txt --encoding gbk")]
    Judge {
        /// The contest problem
        #[arg(value_parser = problems())]
        problem: Problem,
        /// The input; standard input if absent or -
        file: Option<PathBuf>,
        /// The file's encoding, such as gbk, big5 or latin1, if it is not UTF-8
        #[arg(long, value_name = "LABEL", value_parser = encoding)]
        encoding: Option<&'static Encoding>,
    },
    /// Start a game on the board at --port
    #[command(args = position(), after_help = "Example: nimrom --port /dev/ttyACM0 new 21 --moves 1-3 --misere")]
    New,
    /// Send words to the board as they stand, even a firmware's verb with a command's name
    #[command(after_help = "Example: nimrom --port /dev/ttyACM0 send play jingle")]
    Send {
        /// The request
        #[arg(required = true, allow_hyphen_values = true)]
        request: Vec<String>,
    },
    /// Play against the engine: stones, sticks, nim, kayles, or any heaps of any game
    #[command(args = position(), after_help = "Example: nimrom play sticks --level easy")]
    Play {
        /// Let the engine start
        #[arg(long)]
        engine_first: bool,
        /// How well the engine plays; perfect by default
        #[arg(long, value_parser = levels())]
        level: Option<Level>,
    },
    /// Explain who wins a position, and why
    #[command(args = position(), after_help = "Example: nimrom why 3 4 5 moves=nim")]
    Why,
    /// Run the conformance suite on the board at --port. It ends any game in play there
    #[command(after_help = "Example: nimrom --port /dev/ttyACM0 check")]
    Check {
        /// A verb of the firmware's own that has the name of one of nimrom's
        #[arg(long, value_name = "VERB", value_delimiter = ',')]
        own: Vec<String>,
        /// Draw the requests of the run that printed this seed; by default each run draws anew
        #[arg(long, value_name = "N")]
        seed: Option<u32>,
        /// How many starts to draw, each with some moves and questions; raise it for a soak test
        #[arg(long, value_name = "N", default_value_t = Sample::USUAL.rounds)]
        #[arg(value_parser = value_parser!(u32).range(1..))]
        rounds: u32,
    },
    /// Draw a game's Grundy values, or its misère quotient
    #[command(arg = misere().help("Show the misère quotient of a named game"))]
    #[command(args = one_game(), after_help = "Example: nimrom chart game=grundy --upto 1e5")]
    Chart {
        /// Plot the values against the heaps 0 to N, on one screen; or solve the quotient that far
        #[arg(long, value_name = "N")]
        upto: Option<String>,
    },
    /// Write a game and an opponent as source code, for firmware that is not Rust
    #[command(after_help = "Example: nimrom export c moves=2,5,7 --name stones --output stones.h")]
    #[command(args = one_game(), arg = misere().help("Have `wins` and `move` play misère, and add a named game's quotient"))]
    #[command(arg = arg!(--outcomes "Store only who wins one heap, at one bit each"))]
    Export(Export),
    /// List serial ports
    #[command(after_help = "Example: nimrom ports")]
    Ports,
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example: nimrom completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print this help, or a command's; with --port, the board's verbs too
    #[command(after_help = "Example: nimrom help play")]
    Help {
        /// The command to explain
        command: Option<String>,
    },
    /// Any other verb is passed on as it stands, since it may be a firmware's own.
    #[command(external_subcommand)]
    Other(Vec<String>),
}

fn words(name: &'static str, help: &'static str) -> Arg {
    Arg::new("words")
        .value_name(name)
        .help(help)
        .action(clap::ArgAction::Append)
        .allow_negative_numbers(true)
}

fn heaps() -> Arg {
    words("HEAP", "The heaps, or - to read them from standard input")
}

fn moves() -> Arg {
    let moves = arg!(--moves <S> "The moves; the same as moves=S");
    moves.long_help(ABOUT_MOVES).allow_negative_numbers(true)
}

fn game() -> Arg {
    arg!(--game <G> "An octal code such as 0.77, or a name such as kayles; the same as game=G")
}

fn misere() -> Arg {
    arg!(--misere "Whoever makes the last move loses; the same as `misere`").alias("misère")
}

fn position() -> [Arg; 4] {
    [heaps(), moves(), game(), misere()]
}

fn one_game() -> [Arg; 3] {
    [words("moves=S|game=G", "The game"), moves(), game()]
}

/// Accepts extra words, so that the engine refuses them in its own way.
fn extra() -> Arg {
    words("WORD", "").hide(true)
}

#[derive(Args)]
pub struct Export {
    /// The language to print
    pub language: Language,
    /// Write to this file, if it is new or an export. In Windows PowerShell, > would make UTF-16, which no compiler reads
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// What the names in a C header start with
    #[arg(long, default_value = "nimrom")]
    pub name: String,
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

fn problems() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(["summer", "checkers"])
        .map(|name| if name == "summer" { Problem::Summer } else { Problem::Checkers })
}

fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse())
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

/// The program's arguments, put in the form that clap expects: the command's name is made lower case, and
/// is split from any words that were quoted with it. So `nimrom "WIN 8"` becomes `nimrom win 8`. A request
/// that ends in a `*` and a checksum is left alone, since any change would spoil the checksum.
pub fn normalised() -> Vec<OsString> {
    let mut arguments = Vec::from_iter(std::env::args_os());
    let texts =
        Vec::from_iter(arguments.iter().map(|argument| argument.to_string_lossy().into_owned()));
    // The argument after `--port`, say, is that option's value and not the command. Every long option
    // that may stand before the command takes a value, either as the next argument or after `=`.
    let is_value = |at: usize| texts[at - 1].starts_with("--") && !texts[at - 1].contains('=');
    if let Some(at) = (1..texts.len()).find(|&at| !texts[at].starts_with('-') && !is_value(at))
        && let mut words = texts[at].split(' ').filter(|word| !word.is_empty())
        && let Some(command) = words.next().map(str::to_lowercase)
        && Cli::command().find_subcommand(&command).is_some()
        && !texts.iter().any(|text| text.contains('*'))
    {
        arguments.splice(at..=at, [&*command].into_iter().chain(words).map(OsString::from));
    }
    arguments
}
