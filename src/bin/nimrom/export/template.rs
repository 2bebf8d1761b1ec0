//! Filling in the templates in the folders `c/` and `python/`.
//!
//! Each template is valid source code, so that linters can check it. A word that starts with `T_` is a
//! blank: `T_PERIOD` is replaced by the text that was set for `PERIOD`. In a word that starts with
//! `NAME_`, `NAME` is replaced by the prefix that the user chose for a C header.
//!
//! Comments choose which lines are kept. The lines after `@if a !b` are kept if the flag `a` is set and
//! `b` is not, and otherwise those after an `@else` are, up to the `@end`.
//!
//! If a game's moves are a range with two ends, the user of the export may change the largest take at
//! run time. The flag `dial` says so, and the templates' functions pass that take along as the
//! parameter `most`. Without the flag, that parameter is removed, and so is each line that calls
//! `_read_most()`.

use std::collections::{HashMap, HashSet};

/// The texts that are removed when the flag `dial` is not set: `most` as a parameter in C, as one in
/// Python, and as an argument in both.
const MOST: [&str; 3] = [", NAME_HEAP most", ", most: int", ", most"];

#[derive(Default)]
pub struct Blanks {
    flags: HashSet<&'static str>,
    texts: HashMap<&'static str, String>,
}

impl Blanks {
    pub fn flag(&mut self, name: &'static str, is_set: bool) {
        self.flags.extend(is_set.then_some(name));
    }

    pub fn set(&mut self, name: &'static str, text: impl ToString) {
        self.texts.insert(name, text.to_string());
    }

    /// Gives `template` with its blanks filled and its `@if` lines applied. `prefix` replaces `NAME`.
    /// Text that is filled in is not scanned again, so it is safe even if it contains `T_` or `NAME_`.
    pub fn fill(&self, template: &str, prefix: &str) -> String {
        let (mut source, mut keeping) = (String::new(), Vec::new());
        let holds =
            |test: &str| self.flags.contains(test.trim_start_matches('!')) != test.starts_with('!');
        for line in template.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [_, "@if", ref tests @ ..] => keeping.push(tests.iter().copied().all(holds)),
                [_, "@else"] => keeping.last_mut().into_iter().for_each(|keep| *keep = !*keep),
                [_, "@end"] => _ = keeping.pop(),
                _ if keeping.contains(&false) => {}
                _ if holds("dial") => self.fill_line(line, prefix, &mut source),
                _ if line.contains("_read_most()") => {}
                _ => {
                    let line =
                        MOST.iter().fold(line.to_owned(), |line, most| line.replace(most, ""));
                    self.fill_line(&line, prefix, &mut source);
                }
            }
        }
        source.truncate(source.trim_end().len());
        source + "\n"
    }

    fn fill_line(&self, line: &str, prefix: &str, source: &mut String) {
        let is_mark = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        for piece in line.split_inclusive(is_mark) {
            let (word, mark) = piece.split_at(piece.trim_end_matches(is_mark).len());
            match (word.strip_prefix("T_"), word.strip_prefix("NAME_")) {
                (Some(name), _) => source.push_str(&self.texts[name]),
                (_, Some(rest)) => source.extend([prefix, "_", rest]),
                _ => source.push_str(word),
            }
            source.push_str(mark);
        }
        source.push('\n');
    }
}
