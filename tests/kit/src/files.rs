//! A slow, plain reader of judge files, over the brute force.

use crate::model;

const BLANKS: [char; 6] = [' ', '\t', '\u{A0}', '\u{2007}', '\u{202F}', '\u{3000}'];

/// Stands for bytes that fit no character.
const INVALID: char = char::REPLACEMENT_CHARACTER;

/// What a judge must make of a file.
#[derive(Debug, Default)]
pub struct Judged {
    /// `None` where a case is beyond brute force.
    pub answers: Vec<Option<&'static str>>,
    /// Whether the file is good to its end.
    pub complete: bool,
}

impl Judged {
    /// Panics unless a judge that printed `output` agrees.
    pub fn check(&self, output: &[u8], succeeded: bool) {
        let lines: Vec<&str> = str::from_utf8(output).unwrap().lines().collect();
        assert_eq!((lines.len(), succeeded), (self.answers.len(), self.complete));
        for (line, answer) in lines.iter().zip(&self.answers) {
            assert_eq!(*line, answer.unwrap_or(line));
        }
    }
}

pub fn summer(file: &[u8]) -> Judged {
    judge(file, |lines, answers| {
        let mut lines = lines.iter().map(String::as_str).peekable();
        while let Some(line) = lines.find(|line| !line.is_empty()) {
            let (gallons, mut name) = line.split_once(' ').unwrap_or((line, ""));
            let gallons = model::number(gallons).filter(|&gallons| gallons > 0)?;
            if name.is_empty() {
                let blanks = std::iter::from_fn(|| lines.next_if_eq(&"")).count();
                name = lines.next_if(|line| !is_numeric(line)).or((blanks > 0).then_some("boy"))?;
            }
            let initial =
                name.trim_start_matches(' ').chars().next().filter(|c| c.is_alphabetic())?;
            let mut words = name.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
            let is_number = |word: &str| {
                word.contains(|c: char| c.is_ascii_digit())
                    && word.chars().all(|c| c.is_ascii_graphic() && !c.is_alphabetic())
            };
            if words.any(is_number) || (!initial.is_ascii() && name.contains(INVALID)) {
                return None;
            }
            answers.push(Some(model::summer(gallons, initial.is_uppercase())));
        }
        Some(())
    })
}

pub fn checkers(file: &[u8]) -> Judged {
    judge(file, |lines, answers| {
        let rows = lines.iter().map(|line| line.trim_end_matches([' ', ',', ';']));
        let (mut promised, mut done, mut words, mut held) = (None, 0, Vec::new(), None);
        for row in rows.filter(|row| !row.is_empty()) {
            let mut fresh: Vec<&str> =
                row.split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
            let only_commas = row.matches(',').count() + 1 == fresh.len();
            let thousands = row.match_indices(',').any(|(at, _)| {
                let digits = row[at + 1..].chars().take_while(char::is_ascii_digit).count();
                digits == 3 && !row[..at].ends_with(' ')
            });
            if row.split([',', ';']).any(|cell| cell.trim_matches(' ').is_empty())
                || !fresh.iter().all(|word| model::number(word) > Some(0))
            {
                return None;
            }
            let promised = *promised.get_or_insert_with(|| model::number(fresh.remove(0)).unwrap());
            let (begun, whole) = (!words.is_empty(), fresh.len().is_multiple_of(7));
            words.extend(fresh);
            let fits = words.len() <= 7 || (whole && !begun);
            if (thousands && !(only_commas && whole))
                || !fits
                || done + words.len().div_ceil(7) as u64 > promised
            {
                return None;
            }
            if !words.len().is_multiple_of(7) {
                held.get_or_insert_with(Vec::new);
                continue;
            }
            for case in std::mem::take(&mut words).chunks(7) {
                let wins = model::checkers(model::checkers_row(case)?);
                held.as_mut()
                    .unwrap_or(answers)
                    .push(wins.map(|wins| if wins == [true; 3] { "YES" } else { "NO" }));
                done += 1;
            }
        }
        (promised == Some(done)).then(|| answers.extend(held.unwrap_or_default()))
    })
}

fn is_numeric(line: &str) -> bool {
    line.strip_prefix(['-', '+']).unwrap_or(line).starts_with(|c: char| c.is_ascii_digit())
}

/// Gives `read` the trimmed lines, with every blank a space.
fn judge(
    file: &[u8],
    read: impl Fn(&[String], &mut Vec<Option<&'static str>>) -> Option<()>,
) -> Judged {
    let text = match file {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            let mark = |bytes: &[u8]| (!bytes.is_empty()).then_some(INVALID);
            rest.utf8_chunks()
                .flat_map(|chunk| chunk.valid().chars().chain(mark(chunk.invalid())))
                .collect()
        }
    };
    let text = text.strip_suffix('\x1A').unwrap_or(&text);
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(BLANKS, " ");
    let lines: Vec<String> = text
        .lines()
        .map(|line| line.trim_start_matches([' ', '\u{FEFF}']).trim_end_matches(' ').to_owned())
        .collect();
    let mut answers = Vec::new();
    let complete = read(&lines, &mut answers).is_some();
    Judged { answers, complete }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
    String::from_utf16_lossy(&units.collect::<Vec<_>>())
}
