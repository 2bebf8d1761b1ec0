//! Numbers and lists of them, as people type them and as spreadsheets save them.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::mem::take;
use std::sync::LazyLock;

use nimrom::host::{BadNumber, Error, Text, parse_number};
use regex::Regex;

const MAX_HEAPS: usize = 10_000_000;
/// The most bytes in a line. It is enough for `MAX_HEAPS` heaps of 20 digits, each with quotes and a
/// separator.
const MAX_LINE: u64 = 1 << 28;
const GROUPED: &str = "this could be one number in groups; write that in plain digits, or put \
                       ordinary spaces between heaps, with no leading zeros";

/// Matches text that could be either several numbers, or one number with a thousands separator or a
/// decimal comma. `12,000` could be the heaps 12 and 0, or twelve thousand. Such text is refused, not
/// guessed at.
static ONE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
        \d+ (?u:[\u00A0\u2007-\u200A\u202F]) \d{3} \b     # 1 200, with a no-break or thin space
      | \b [1-9]\d{0,2} \x20 0\d\d \b                     # 1 000
      | \d+ , 0\d+                                        # 1,00,000
      | " \d+ , \d+ "                                     # "1,5" in a spreadsheet's cell
      | \d+ , \d [\d,.\s"]* ; [\s"]* \d+                  # 1,5;2, where semicolons part the cells
      | ; [\s"]* \d+ , \d+
      | (^|[\s"]) \d+ , \d+ [eE] \+? \d+ ,* ($|[\s"])     # 1,5E+3
      | (^|[\s"]) [1-9]\d{0,2} (,\d{3}){1,6} ([.eE][+\d]+)? [,;\])}]* ($|[\s"])   # 12,000
      | [\[({] [1-9]\d{0,2} (,\d{3}){1,6} ,* ($|[\s"])    # the same, in a list with other blanks
    "#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Builds an error in the form of the protocol's replies, `err CODE "word": cause`. `word` is the input
/// at fault, and is shortened if it is long.
pub fn refusal(code: &str, word: &str, cause: impl fmt::Display) -> Error {
    let shown: String = word.chars().take(60).collect();
    let cut = if shown.len() < word.len() { "..." } else { "" };
    Error::Refused(format!("err {code} {shown:?}{cut}: {cause}"))
}

pub fn number(word: &str) -> Result<u64, Error> {
    parse_number(word).map_err(|fault| match fault {
        BadNumber::Malformed => {
            refusal("bad-number", word, "write a whole number, as 1000, 1_000 or 1e3")
        }
        BadNumber::Grouped => refusal("bad-number", word, GROUPED),
        BadNumber::TooLarge => {
            refusal("bad-number", word, format_args!("the limit is {}", u64::MAX))
        }
    })
}

/// Refuses a list if some of its numbers could be read as one number with separators, as in `12,000` or
/// `1 000`.
pub fn check_groups(list: &str) -> Result<(), Error> {
    // Every match of `ONE_NUMBER` has a comma, a space before a 0, or a space that is not ASCII. Most
    // lists have none of those, and skip the regex.
    let may_join = list.contains(',') || list.contains(" 0") || !list.is_ascii();
    match may_join.then(|| ONE_NUMBER.find(list)).flatten() {
        Some(found) => Err(refusal("bad-number", found.as_str().trim_matches(is_blank), GROUPED)),
        None => Ok(()),
    }
}

/// Adds the numbers in a line such as `3 4 5`, `3,4,5`, `"3";"4";"5"` or `[3, 4, 5]`.
pub fn list(line: &str, numbers: &mut Vec<u64>) -> Result<(), Error> {
    check_groups(line)?;
    let (is_separator, mut is_filled) = (|c| c == ',' || c == ';', false);
    // A spreadsheet pads its rows with empty cells.
    let line = line.trim_end_matches(|c| is_blank(c) || is_separator(c));
    let is_mark = |c: char| !c.is_ascii_digit() && (is_blank(c) || is_separator(c));
    for piece in line.split_inclusive(is_mark) {
        let word = piece.trim_end_matches(is_mark);
        if !word.is_empty() {
            push(numbers, number(word)?)?;
            is_filled = true;
        }
        if piece.ends_with(is_separator) && !take(&mut is_filled) {
            let cause = "the list has a gap; write 0 for an empty heap";
            return Err(refusal("bad-number", line, cause));
        }
    }
    Ok(())
}

fn push(heaps: &mut Vec<u64>, heap: u64) -> Result<(), Error> {
    if heaps.len() == MAX_HEAPS {
        let cause = format!("too many heaps; the limit is {MAX_HEAPS}");
        return Err(refusal("too-big", "-", cause));
    }
    heaps.try_reserve(1).map_err(|_| refusal("too-big", "-", "out of memory"))?;
    heaps.push(heap);
    Ok(())
}

/// Whether `c` means nothing but that a number ends: white space, brackets, quotes, and the marks
/// with which some editors start and end a file.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\u{FEFF}' | '\x1A')
}

/// Reads the sizes of heaps from a file, whose lines each hold a list or a single number. A line with
/// one number before a line with several is refused, since that number could be a count and not a heap.
pub fn heaps(input: impl Read) -> Result<Vec<u64>, Error> {
    let (mut input, mut line) = (BufReader::new(Text::new(input)), String::new());
    let (mut heaps, mut alone) = (Vec::new(), None);
    for count in 1_u64.. {
        line.clear();
        match (&mut input).take(MAX_LINE).read_line(&mut line).map_err(Error::Input)? as u64 {
            0 => break,
            MAX_LINE => return Err(refusal("too-big", &line, "a line may be 256 MiB at most")),
            _ => {}
        }
        let before = heaps.len();
        list(line.trim_end(), &mut heaps)?;
        match (heaps.len() - before, alone) {
            (1, None) => alone = Some(count),
            (2.., Some(alone)) => {
                let cause = format!(
                    "line {alone} has one number and line {count} has several, so the one could \
                     be a count; give only the heaps, all on one line or one to a line"
                );
                return Err(refusal("bad-args", "-", cause));
            }
            _ => {}
        }
    }
    Ok(heaps)
}
