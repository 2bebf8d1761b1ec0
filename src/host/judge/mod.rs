//! The contests' file formats, as people save them.

mod checkers;
mod lines;
mod summer;
mod text;

use std::io::{Read, Write};

use super::Error;
use lines::Lines;

/// A contest problem, for [`Backend::judge`](super::Backend::judge).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Problem {
    /// A line with N and a line with a name, until the input ends.
    Summer,
    /// T, then T cases `n1 n2 n3 a b c d`.
    Checkers,
}

/// One case of a problem.
pub trait Case {
    /// The contest's words for a loss and a win.
    const ANSWERS: [&str; 2];

    fn is_win(&self) -> bool;

    /// The request whose reply starts with one of [`Self::ANSWERS`].
    #[cfg(feature = "client")]
    fn request(&self) -> String;
}

/// Whatever answers the cases.
pub trait Solve {
    /// Writes one line a case, and flushes.
    fn solve<C: Case>(&mut self, cases: &[C], output: &mut dyn Write) -> Result<(), Error>;
}

struct Line<'a> {
    number: u64,
    text: &'a [u8],
    /// If it has none, a parser need not look for a number in it.
    may_have_digits: bool,
}

/// Turns a file's lines into cases.
trait Parser: Default {
    type Case: Case;
    /// The most bytes in a line, and how to say that.
    const MAX_LINE: (usize, &str);

    fn line(&mut self, line: Line<'_>, cases: &mut Vec<Self::Case>) -> Result<(), Error>;

    /// Takes the end of a file that had this many `lines`.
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

/// Answers what each read brings before it waits for more, or reports a fault.
fn stream<P: Parser>(
    input: &mut dyn Read,
    output: &mut dyn Write,
    solver: &mut impl Solve,
) -> Result<(), Error> {
    let (mut lines, mut parser, mut cases) = (Lines::new(input), P::default(), Vec::new());
    loop {
        let more = lines.read(&mut parser, &mut cases);
        solver.solve(&cases, output)?;
        cases.clear();
        if !more? {
            return Ok(());
        }
    }
}

#[cold]
fn malformed(line: u64, cause: impl Into<String>) -> Error {
    Error::Malformed { line, cause: cause.into() }
}
