//! Heaps as people list them, in a word or on standard input.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use nimrom::host::Error;

use crate::request::{GROUPED, note, parse_number, refusal};

const MAX_HEAPS: usize = 10_000_000;
/// No number is spelled in more bytes than this.
const MAX_WORD: usize = 256;
/// The spaces that group digits: no-break, figure, punctuation, thin, hair and narrow no-break.
const GROUPING_SPACES: [char; 6] =
    ['\u{A0}', '\u{2007}', '\u{2008}', '\u{2009}', '\u{200A}', '\u{202F}'];

/// Whether `c` parts two words, and cannot be grouping the digits of one.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() && !GROUPING_SPACES.contains(&c)
}

/// The words between the grouping spaces of `text`, unless those may be grouping digits.
pub fn ungrouped(text: &str) -> Result<impl Iterator<Item = &str>, Error> {
    let parts = text.split(GROUPING_SPACES);
    let groups = |(before, after): (&str, &str)| {
        before.ends_with(|c: char| c.is_ascii_digit()) && leading_digits(after) == 3
    };
    if parts.clone().zip(parts.clone().skip(1)).any(groups) {
        return Err(refusal("bad-number", text, GROUPED));
    }
    Ok(parts.filter(|part| !part.is_empty()))
}

/// Adds the heaps in a word such as `3`, `3,4,5` or `3;4;5`, or in a piece of `[3, 4, 5]`.
pub fn parse(word: &str, heaps: &mut Vec<u64>) -> Result<(), Error> {
    let is_whole_list = word.starts_with(['[', '(', '{']) && word.ends_with([']', ')', '}']);
    let list = word.trim_start_matches(['[', '(', '{', '"']);
    let list = list.trim_end_matches([']', ')', '}', ',', ';', '"']);
    let items = list.split([',', ';']).map(|item| item.trim_matches('"'));
    let is_padded = |item: &str| item.starts_with('0') && leading_digits(item) > 1;
    // Where semicolons part the numbers, a comma is inside one.
    if list.contains(',')
        && (list.contains(';')
            || items.clone().skip(1).any(is_padded)
            || (!is_whole_list && could_be_one_number(list)))
    {
        return Err(refusal("bad-number", word, GROUPED));
    }
    items.filter(|_| !list.is_empty()).try_for_each(|item| match item {
        "" => Err(refusal("bad-number", word, "the list has a gap; write 0 for an empty heap")),
        _ => push(heaps, parse_number(item)?),
    })
}

/// As `12,000` could.
fn could_be_one_number(list: &str) -> bool {
    let Some((first, rest)) = list.split_once(',') else { return false };
    let is_first_group = first.len() <= 3 && first.parse().is_ok_and(|group: u16| group > 0);
    // No heap has more than seven groups.
    is_first_group
        && rest.split(',').count() < 7
        && rest.split(',').all(|group| leading_digits(group) == 3)
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn push(heaps: &mut Vec<u64>, heap: u64) -> Result<(), Error> {
    if heaps.len() == MAX_HEAPS {
        return Err(refusal(
            "too-big",
            "-",
            format_args!("too many heaps; the limit is {MAX_HEAPS}"),
        ));
    }
    heaps.try_reserve(1).map_err(|_| refusal("too-big", "-", "out of memory"))?;
    heaps.push(heap);
    Ok(())
}

/// Reads such words, with any white space between them.
pub fn read(input: &mut dyn Read) -> Result<Vec<u64>, Error> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut input = BufReader::with_capacity(1 << 16, decoded);
    let (mut heaps, mut text, mut on_first_line) = (Vec::new(), Vec::new(), None);
    loop {
        let fresh = input.fill_buf().map_err(Error::Input)?;
        let len = fresh.len();
        text.extend_from_slice(fresh);
        input.consume(len);
        let whole = if len == 0 { text.len() } else { whole_words(&text)? };
        for piece in text[..whole].split_inclusive(u8::is_ascii_whitespace) {
            add(piece.trim_ascii_end(), &mut heaps)?;
            if on_first_line.is_none() && !heaps.is_empty() && matches!(piece, [.., b'\r' | b'\n'])
            {
                on_first_line = Some(heaps.len());
            }
        }
        text.drain(..whole);
        if len == 0 {
            break;
        }
    }
    if let (Some(1), [first, rest @ ..]) = (on_first_line, &heaps[..])
        && *first == rest.len() as u64
        && !rest.is_empty()
    {
        note(&format!(
            "the first line, {first}, is read as a heap; leave out a count of the heaps"
        ));
    }
    Ok(heaps)
}

/// How much of `text` can be read now. Its last word may go on in the next read.
fn whole_words(text: &[u8]) -> Result<usize, Error> {
    let end = text.iter().rposition(u8::is_ascii_whitespace).map_or(0, |blank| blank + 1);
    if text.len() - end <= 4 * MAX_WORD {
        return Ok(end);
    }
    // A long list is cut where each side is still too long to pass for one grouped number.
    let from = text.len() - 2 * MAX_WORD;
    let cut = text[from..][..MAX_WORD].iter().position(|byte| b",;".contains(byte));
    cut.map(|cut| from + cut + 1).ok_or_else(|| {
        let word = String::from_utf8_lossy(&text[end..]);
        refusal("bad-number", &word, "put blanks or line ends between heaps")
    })
}

fn add(text: &[u8], heaps: &mut Vec<u64>) -> Result<(), Error> {
    // Nearly every word is a few digits, which cannot overflow.
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u64::from(byte - b'0'));
    if (1..20).contains(&text.len())
        && let Some(heap) = text.iter().try_fold(0, |sum, &byte| Some(sum * 10 + digit(byte)?))
    {
        return push(heaps, heap);
    }
    for text in String::from_utf8_lossy(text).split(is_blank) {
        ungrouped(text)?.try_for_each(|word| parse(word, heaps))?;
    }
    Ok(())
}
