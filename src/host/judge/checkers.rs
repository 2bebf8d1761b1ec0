//! Checkers files: the number of cases T, and then T cases of seven numbers each.
//!
//! A line holds either whole cases or a part of one, so a case may be split over several lines. A line
//! with a number missing looks like the start of such a split case. It is caught if the next line is a
//! full case, which would make too many numbers. But if the next lines are short too, the numbers just
//! shift from case to case, and only the count at the end of the file shows the fault. So from the
//! first split case on, no answer is given until the file has ended.

use std::num::{NonZeroU32, NonZeroU64};

use super::{Case, Parser, is_blank, malformed, number, quote};
use crate::host::Error;
use crate::host::solver::memory;
use crate::puzzles::Checkers;

const COLUMNS: [&str; 7] = ["n1", "n2", "n3", "a", "b", "c", "d"];
const CASE: usize = COLUMNS.len();
/// The most cases whose answers wait for the end of the file.
const MAX_HELD: usize = 1 << 20;
const SEPARATORS: [char; 2] = [',', ';'];

impl Case for Checkers {
    const ANSWERS: [&str; 2] = ["NO", "YES"];

    fn is_win(&self) -> bool {
        self.bosses().outcome().is_win()
    }

    #[cfg(feature = "client")]
    fn request(&self) -> String {
        let ([n1, n2, n3], [a, b, c, d]) = (self.squares, self.steps);
        format!("checkers {n1} {n2} {n3} {a} {b} {c} {d}")
    }
}

#[derive(Default)]
pub struct CheckersFile {
    /// T, the number of cases that the file says it has. It is 0 until it is read.
    promised: u64,
    /// How many complete cases have been read.
    rows: u64,
    /// The numbers that have been read but not yet made into a case. `start` is the line of the first
    /// of them.
    numbers: Vec<NonZeroU64>,
    start: u64,
    /// The cases whose answers wait for the end of the file: the first that was split over several
    /// lines, and all after it. It is `None` while no case has been split.
    held: Option<Vec<Checkers>>,
}

impl Parser for CheckersFile {
    type Case = Checkers;
    const MAX_LINE: (usize, &str) = (1 << 24, "16 MiB");

    fn line(&mut self, number: u64, text: &str, cases: &mut Vec<Checkers>) -> Result<(), Error> {
        let wrong = |cause: &str| malformed(number, format!("{cause}; found {}", quote(text)));
        let begun = self.numbers.len();
        self.read_numbers(number, text)?;
        let count = self.numbers.len();
        if begun > 0 && count > CASE {
            return Err(self.short_row(begun));
        }
        if count > CASE && !count.is_multiple_of(CASE) {
            return Err(wrong("expected seven numbers for each case on a line, n1 n2 n3 a b c d"));
        }
        if self.rows + count.div_ceil(CASE) as u64 > self.promised {
            return Err(malformed(number, format!("more rows than T = {}", self.promised)));
        }
        if begun == 0 {
            self.start = number;
        }
        if count < CASE {
            if count > 0 {
                self.held.get_or_insert_default();
            }
            return Ok(());
        }
        for &[n1, n2, n3, ref steps @ ..] in self.numbers.as_chunks::<CASE>().0 {
            let [Ok(a), Ok(b), Ok(c), Ok(d)] = steps.map(NonZeroU32::try_from) else {
                return Err(wrong("a, b, c and d must be at most 4294967295"));
            };
            let case = Checkers { squares: [n1, n2, n3], steps: [a, b, c, d] };
            memory::push(self.held.as_mut().unwrap_or(cases), case)?;
            self.rows += 1;
        }
        self.numbers.clear();
        if self.held.as_ref().is_some_and(|held| held.len() > MAX_HELD) {
            return Err(malformed(
                number,
                "over 2^20 cases follow one that is split; put each case on one line",
            ));
        }
        Ok(())
    }

    fn end(&mut self, lines: u64, cases: &mut Vec<Checkers>) -> Result<(), Error> {
        let cause = match *self {
            Self { promised: 0, .. } => "the input ends before T, the number of rows".to_owned(),
            _ if !self.numbers.is_empty() => return Err(self.short_row(self.numbers.len())),
            Self { promised, rows, .. } if rows < promised => {
                format!("fewer rows than T = {promised}: the input ends after {rows}")
            }
            _ => return Ok(memory::extend(cases, self.held.take().unwrap_or_default())?),
        };
        Err(malformed(lines + 1, cause))
    }
}

impl CheckersFile {
    /// Parses a line's numbers onto the end of `self.numbers`. The first number in the file is T, and
    /// goes to `self.promised` instead.
    fn read_numbers(&mut self, line: u64, text: &str) -> Result<(), Error> {
        // `1,500 11 15 2 6 3` could be six numbers or seven.
        let ambiguous = || {
            let cause =
                "a comma may group thousands here; use blanks between numbers, and none inside";
            malformed(line, format!("{cause}; found {}", quote(text)))
        };
        // A spreadsheet pads its rows with empty cells.
        let row = text.trim_end_matches(|c| is_blank(c) || SEPARATORS.contains(&c));
        let may_group = row.match_indices(',').any(|(at, _)| {
            let digits = row[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
            digits == 3 && !row[..at].ends_with(is_blank)
        });
        let (before, mut count) = (self.numbers.len(), 0);
        for cell in row.split_terminator(SEPARATORS) {
            let mut words = cell.split(is_blank).filter(|word| !word.is_empty());
            // An empty cell gives one empty word, so that the error names the number that is missing
            // there.
            for word in [words.next().unwrap_or_default()].into_iter().chain(words) {
                let name =
                    if self.promised == 0 { "T" } else { COLUMNS[self.numbers.len() % CASE] };
                let number = number(line, name, word)
                    .map_err(|error| if may_group { ambiguous() } else { error })?;
                match self.promised {
                    0 => self.promised = number.get(),
                    _ => memory::push(&mut self.numbers, number)?,
                }
                count += 1;
            }
        }
        let only_commas = row.matches(',').count() + 1 == count;
        let whole_cases = (self.numbers.len() - before).is_multiple_of(CASE);
        if may_group && !(only_commas && whole_cases) { Err(ambiguous()) } else { Ok(()) }
    }

    fn short_row(&self, count: usize) -> Error {
        malformed(
            self.start,
            format!("expected seven numbers, n1 n2 n3 a b c d; this case has {count}"),
        )
    }
}
