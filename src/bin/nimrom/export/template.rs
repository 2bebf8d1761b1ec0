//! Filling in the C and Python files beside this one.
//!
//! Each is valid source, which linters check. A name that starts with `T_` is replaced, and `NAME_`
//! stands for a C header's prefix. The comments `@if a !b`, `@else` and `@end` keep the lines
//! between them if the flag `a` is set and `b` is not.
//!
//! The functions pass along `most`, a range's largest take. Without the flag `dial` there is no such
//! setting, so that parameter is dropped, and so is each line that reads it.

use std::collections::{HashMap, HashSet};

/// The parameter in C and in Python, and the argument in both.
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

    /// Each word is replaced once, so no text that is filled in is taken for a blank.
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
