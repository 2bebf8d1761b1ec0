//! Reading the input files of the contest problems Summer and Checkers (see `puzzles`), and writing an
//! answer for each case. It accepts the files as editors and spreadsheets really save them.

mod checkers;
mod summer;

use std::io::{Read, Write};
use std::num::NonZeroU64;

use super::solver::memory::NO_MEMORY;
use super::{Error, Text};

/// The old DOS end-of-file character, which some editors still put at the end of a file.
const CTRL_Z: char = '\x1A';

/// A contest problem, for [`Backend::judge`](super::Backend::judge).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Problem {
    /// [`Summer`](crate::puzzles::Summer). Each case is a line with the gallons N and a line with the
    /// friend's name, and cases follow until the input ends.
    Summer,
    /// [`Checkers`](crate::puzzles::Checkers). The file has the number of cases T, and then T cases of
    /// seven numbers, `n1 n2 n3 a b c d`.
    Checkers,
}

/// One case of a problem.
pub trait Case {
    /// The contest's words for a loss and a win.
    const ANSWERS: [&str; 2];

    fn is_win(&self) -> bool;

    /// The protocol request that asks a board about this case. Its reply starts with one of
    /// [`Self::ANSWERS`].
    #[cfg(feature = "client")]
    fn request(&self) -> String;
}

/// Something that answers cases: this computer, or a board on a serial port.
pub trait Solve {
    /// Writes each case's answer to `output` on a line of its own, and then flushes it.
    fn solve<C: Case>(&mut self, cases: &[C], output: &mut dyn Write) -> Result<(), Error>;
}

/// Turns a file's lines into cases.
trait Parser: Default {
    type Case: Case;
    /// The most bytes in a line, as a number and as text for the error message.
    const MAX_LINE: (usize, &str);

    /// Parses one line, and adds to `cases` any that are now ready to answer. `line` is its number,
    /// from 1, and `text` has had its leading blanks removed.
    fn line(&mut self, line: u64, text: &str, cases: &mut Vec<Self::Case>) -> Result<(), Error>;

    /// Called at the end of the file, which had this many `lines`. It adds any cases that were still
    /// waiting, or fails if the file is incomplete.
    fn end(&mut self, lines: u64, cases: &mut Vec<Self::Case>) -> Result<(), Error>;
}

pub fn run(
    problem: Problem,
    input: &mut dyn Read,
    output: &mut dyn Write,
    solver: &mut impl Solve,
) -> Result<(), Error> {
    match problem {
        Problem::Summer => stream::<summer::SummerFile>(input, output, solver),
        Problem::Checkers => stream::<checkers::CheckersFile>(input, output, solver),
    }
}

/// Reads `input` piece by piece. The cases that each piece completes are answered before the next is
/// read, so that someone who types sees answers at once. If a line is faulty, the cases that were ready
/// before it are answered, and then the error is returned.
fn stream<P: Parser>(
    input: &mut dyn Read,
    output: &mut dyn Write,
    solver: &mut impl Solve,
) -> Result<(), Error> {
    let mut input = Text::new(input);
    let mut file = File { parser: P::default(), cases: Vec::new(), lines: 0, held: String::new() };
    loop {
        let text = input.piece().map_err(Error::Input)?;
        let read = match &text {
            Some(text) => file.read(text),
            None => file.end(),
        };
        solver.solve(&file.cases, output)?;
        file.cases.clear();
        if read.is_err() || text.is_none() {
            return read;
        }
    }
}

/// A file, as far as it has been read.
struct File<P: Parser> {
    parser: P,
    /// The cases that are yet to be answered.
    cases: Vec<P::Case>,
    /// `lines` counts the complete lines so far, and `held` is the text of the line that has not ended
    /// yet.
    lines: u64,
    held: String,
}

impl<P: Parser> File<P> {
    fn read(&mut self, text: &str) -> Result<(), Error> {
        self.held.try_reserve(text.len()).or(Err(NO_MEMORY))?;
        self.held.push_str(text);
        if text.contains('\n') {
            let held = std::mem::take(&mut self.held);
            let (whole, rest) = held.rsplit_once('\n').unwrap_or_default();
            whole.split(['\n']).try_for_each(|line| self.line(line))?;
            self.held.push_str(rest);
        }
        // The unfinished line may be one byte over the limit, since that byte could be a final Ctrl-Z,
        // which does not count.
        self.check_length(self.held.len().saturating_sub(1))
    }

    fn end(&mut self) -> Result<(), Error> {
        let held = std::mem::take(&mut self.held);
        match held.strip_suffix(CTRL_Z).unwrap_or(&held) {
            "" => {}
            last => self.line(last)?,
        }
        self.parser.end(self.lines, &mut self.cases)
    }

    fn line(&mut self, text: &str) -> Result<(), Error> {
        self.check_length(text.len())?;
        self.lines += 1;
        // Converting a file, or joining two, can leave a byte order mark at the start of a line.
        let text = text.trim_start_matches(|c| is_blank(c) || c == '\u{FEFF}');
        self.parser.line(self.lines, text, &mut self.cases)
    }

    fn check_length(&self, len: usize) -> Result<(), Error> {
        let (most, limit) = P::MAX_LINE;
        if len > most {
            return Err(malformed(self.lines + 1, format!("the line is longer than {limit}")));
        }
        Ok(())
    }
}

/// The space and the tab, the no-break spaces, and the full-width one.
fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{A0}' | '\u{2007}' | '\u{202F}' | '\u{3000}')
}

/// Reads a number of 1 or more, written in plain digits. `line` and `name` say in the error message
/// which number it was.
fn number(line: u64, name: &str, word: &str) -> Result<NonZeroU64, Error> {
    word.parse().ok().filter(|_| !word.starts_with('+')).ok_or_else(|| {
        let (max, found) = (u64::MAX, quote(word));
        malformed(
            line,
            format!("expected {name}, a number from 1 to {max} in plain digits; found {found}"),
        )
    })
}

/// The start of `text`, safe to show on a terminal.
fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

#[cold]
fn malformed(line: u64, cause: impl Into<String>) -> Error {
    Error::Malformed { line, cause: cause.into() }
}
