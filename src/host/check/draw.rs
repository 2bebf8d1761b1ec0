//! *Drawing* requests, which is making them up at random from a grammar, with no thought for whether
//! the device should accept them.

use std::collections::HashMap;

use crate::game::Dice;

/// The grammar of requests. Each line has a name, and then some of that name's *choices* with `|`
/// between them. A choice is picked at random, so one that is listed twice is twice as likely. In a
/// choice, each pair of braces is then replaced:
///
/// - `{name}` becomes one of that name's choices, and `{name*}` becomes one or more of them.
/// - `{3-9}` becomes a number in that range.
/// - `{wide}` becomes a number of 1 to 64 bits.
/// - `{edge}` becomes a number at or near 2^8, 2^16 and so on up to 2^64.
/// - `{same}` repeats the last number.
///
/// For example, `win {small} {same}` may become `win 7 7`. `stream` adds the names that depend on the
/// device or on the game in play. `zq` is a nonsense word.
const GRAMMAR: &str = "\
question win {position}|win {position}|win {position}|move {position}|move {position}|move {position}
question grundy {heaps} {game}|grundy {heaps} {game}|table {number} {count} {game}|period {game}|{puzzle}|{odd}
question table {edge} {count} {baked}|period {baked}|{asking} {small} {baked} moves={list}
asking win|grundy|move
odd move {position} all|period {game} outcome|period {game} misere|grundy {position}|{verb}|{verb} {junk}
puzzle summer {number} {name}|summer {number} {name}|checkers {row} {row} {row} {step} {step} {step} {step}
row {1-12}|{1-300}|{wide}|{number}
step {1-9}|{1-9}|{1-9}|{1-40}|{take-any}
name {letter}|{letter}{letter}|{letter}da {letter}|{letter} {number}|{letter}-{junk}|misere|Moves=1
count {1-3}|{1-9}|{1-9}|{0-40}|{number}
position {heaps} {game} {misere}|{heaps} {game} {misere}|{misere} {game} {heaps}
misere ||misere
heaps {number}|{number}|{number} {number}|{number} {same}|{small} {small}|{small} {small} {small}
heaps {number} {same} {0-3}|{0-2*}|{small*}|{0-3*} {number}
number {small}|{small}|{small}|{0-130}|{0-1200}|{wide}|{wide}|{edge}|{limit}
small {0-3}|{1-9}|{1-9}|{0-24}
game ||{baked}|{baked}|{baked}|moves={moves}|moves={moves}|game={any-game}|moves={moves}|{baked}
moves {list}|{list}|{item},{list}|{item},{item},{list}|{1-3}..{3-9}|{range}|{range}|nim|{set}
moves {1-6}..{7-16},{1-6}..{7-16}
list {item}|{item},{list}|{item},{item}
item {1-4}|{1-9}|{1-9}|{1-16}|{1-16}|{1-40}|{take-any}|{1-5}..{4-9}
take-any {1-9}|{1-300}|{1-70000}|{1-4294967295}|{number}
range {1-4}..|{1-9}..{same}|{1-9}..{number}|{1-999}..{wide}|{number}..|{number}..{number}
set {endless}|{item},{endless}|{item},{range}
endless squares|primes|fibonacci|powers|nim
any-game nim|nim|kayles|dawsons-kayles|dawsons-chess|officers|treblecross|grundy|0.{0-7}{0-7}{0-8}|4.{0-7}|0.77|{junk}
new new {start-heaps} {game} {misere} {level}|new {start-heaps} {start} {misere} {level}|new {start} {level}
new new {start-heaps} {baked} {misere} {level}|new {start-heaps} {start} {game}|new {misere} {level}
start-heaps |{small}|{1-9}|{small} {small}|{1-5} {1-5} {0-5}|{0-1} {0-3} {1-5}|{1-4}|{1-4}|{number}|{heaps}
level |||||{a-level}|level={a-level}
a-level easy|medium|hard|perfect
opening {new}|{new}|{new}|{new}|{new}|{new}|new {1-4} {start}|again
aside {view}|{view}|{view}|{view}|{new} {junk}|{new} {junk}|again {junk}|pass|pass|{view} {junk}
of-play {view}|{view}|{move}|{pin-move}|pass|again
change {new}|{move}|{pin-move}|pass|again
typed win {small} {small}|grundy {number}|{question}|echo off
view board|hint|hint
move take {heap} {take}|take {heap} {take}|{heap} {take}|{heap} {take}|take {take}|{take}|{take}|{odd-move}
odd-move {split-move}|{split-move}|{pin-move}|pass|{take} {heap}|{take},000|1,000
split-move take {heap} {take} {leave}|take {heap} {take} {leave}|take {take} {leave}|{heap} {take} {leave}
split-move {heap} {left},{right}|{left},{right}|take {heap} {take}|{heap} {take}|{move}
leave leave={left},{right}|leave={left},{right}|leave={right},{left}|leave={rest}|leave={small},{small}
pin-move pins {pins}|pins {pins}|{pins}|{pins}|{pins}|pins {pins}|{split-move}|{split-move}|take {take}|{move}
pins {each-pin}|{each-pin}|{each-pin}|{first}..{last}|{first}..{last}|{each-pin} {1-20}|{each-pin} {same}|{last}..{first}
pins {each-pin}|{1-12} {each-pin}|{1-12} {1-12}|{1-9} {1-9} {1-9}|{1-12}..{1-12}
junk zq|ZQ|zq=1|-{small}|+{small}|,000|{1-9},000|1e{0-9}|{1-9}.5|0x{small}|{small}zq|1_000|{wide}{wide}|.|,|..|=
junk 18446744073709551616|misere|{a-level}|level=zq|level=|moves=|game=|leave=|leave={small}|id=1|all
junk {number}|{number}|{game}|{start}";

/// Makes random requests. It has a source of random numbers, and the choices for each name in
/// [`GRAMMAR`].
pub struct Draw {
    pub dice: Dice,
    choices: HashMap<String, Vec<String>>,
    /// The most items that a `{name*}` expands to.
    pub most: u64,
}

impl Draw {
    pub fn new(seed: u32) -> Self {
        let mut draw = Self { dice: Dice(seed), choices: HashMap::new(), most: 1 };
        for (name, choices) in GRAMMAR.lines().filter_map(|line| line.split_once(' ')) {
            draw.choices
                .entry(name.to_owned())
                .or_default()
                .extend(choices.split('|').map(str::to_owned));
        }
        draw.set("letter", ('a'..='z').chain('A'..='Z'));
        draw
    }

    /// Sets the choices that `{name}` can become, in place of any that it had.
    pub fn set(&mut self, name: &str, choices: impl IntoIterator<Item = impl ToString>) {
        self.choices
            .insert(name.to_owned(), choices.into_iter().map(|one| one.to_string()).collect());
    }

    /// A random number from 0 to `last`, both included.
    pub fn up_to(&mut self, last: u64) -> u64 {
        let number = u64::from(self.dice.roll()) << 32 | u64::from(self.dice.roll());
        last.checked_add(1).map_or(number, |end| number % end)
    }

    pub fn one_in(&mut self, times: u64) -> bool {
        self.up_to(times - 1) == 0
    }

    /// A random index into a list of `len` items. `len` must not be 0.
    pub fn index(&mut self, len: usize) -> usize {
        self.up_to(len as u64 - 1) as usize
    }

    /// A random number that is exactly this many `bits` long. `bits` is from 1 to 64.
    pub fn of_width(&mut self, bits: u64) -> u64 {
        (self.up_to(u64::MAX) | 1 << 63) >> (64 - bits)
    }

    /// Expands a `choice` such as `win {heaps}` to plain text, by replacing each pair of braces at
    /// random, as [`GRAMMAR`] describes.
    pub fn text(&mut self, choice: &str) -> String {
        let mut text = String::new();
        self.add(choice, &mut text);
        Vec::from_iter(text.split_whitespace()).join(" ")
    }

    fn add(&mut self, choice: &str, text: &mut String) {
        let Some((before, (name, after))) =
            choice.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        else {
            return text.push_str(choice);
        };
        text.push_str(before);
        let bits = 1 + self.up_to(63);
        let range = name
            .split_once('-')
            .and_then(|(a, b)| a.parse::<u64>().ok().zip(b.parse::<u64>().ok()));
        let drawn = match (name, range) {
            (_, Some((least, most))) => (least + self.up_to(most - least)).to_string(),
            ("wide", _) => self.of_width(bits).to_string(),
            ("edge", _) => {
                ((1 << bits.next_multiple_of(8)) - 2 + u128::from(self.up_to(3))).to_string()
            }
            ("same", _) => text
                .rsplit(|c: char| !c.is_ascii_digit())
                .find(|digits| !digits.is_empty())
                .unwrap_or("0")
                .to_owned(),
            _ if name.ends_with('*') => format!("{{{}}} ", name.trim_end_matches('*'))
                .repeat(1 + self.up_to(self.most - 1) as usize),
            _ => {
                let index = self.index(self.choices[name].len());
                self.choices[name][index].clone()
            }
        };
        self.add(&(drawn + after), text);
    }

    /// A request made by expanding `choice`. Its options may then be moved, and its case, blanks or
    /// leading zeros changed. One time in `odds` it is also *spoilt*: a word is dropped, doubled,
    /// mangled or added, or a number is changed.
    pub fn request(&mut self, choice: &str, odds: u64) -> String {
        let mut words = Vec::from_iter(self.text(choice).split(' ').map(str::to_owned));
        let first = usize::from(words[0].starts_with(char::is_alphabetic));
        // Move some options to random places, since they may stand anywhere after the verb. `leave=` is
        // valid only at the end, so it is seldom moved.
        for from in first..words.len() {
            let is_option = words[from].starts_with(char::is_alphabetic);
            if is_option && self.one_in(if words[from].starts_with("leave=") { 20 } else { 3 }) {
                let word = words.remove(from);
                words.insert(1 + self.index(words.len()), word);
            }
        }
        if self.one_in(odds) {
            let (at, junk) = (self.index(words.len()), self.text("{junk}"));
            let (word, cut) = (words[at].clone(), self.index(words[at].len()));
            match self.up_to(10) {
                0 if at > 0 => _ = words.remove(at),
                1 if !junk.is_empty() => words[at] = junk,
                2 => words.insert(at + 1, word),
                3 => words[at] += &junk,
                4 if word.len() > 1 => _ = words[at].remove(cut),
                5 => words.insert(at + 1, junk),
                _ => {
                    let at = words.len() - 1 - self.index((words.len() - first).max(1));
                    words[at] = self.nudged(&words[at]);
                }
            }
        }
        self.respelt(&words.join(" "))
    }

    /// The same request, but now and then with upper-case letters, other blanks or leading zeros, none
    /// of which may change its meaning.
    fn respelt(&mut self, words: &str) -> String {
        let mut request = String::new();
        let style = self.up_to(15);
        for (at, c) in words.char_indices() {
            let starts_number =
                c.is_ascii_digit() && !request.ends_with(|c: char| c.is_ascii_digit());
            match (style, c) {
                (0 | 1, _) if c.is_alphabetic() && (style == 0 || at % 2 == 0) => {
                    request.push(c.to_ascii_uppercase())
                }
                (2, ' ') => request += ["\t", "  ", " \t "][self.index(3)],
                (3, _) if starts_number => {
                    request += &format!("{}{c}", "0".repeat([0, 1, 2, 21][self.index(4)]))
                }
                _ => request.push(c),
            }
        }
        request.trim().to_owned()
    }

    /// `word` with the number at its end changed: by one, to 0, or by adding 2^8, 2^16, 2^32 or 2^64. A
    /// device that keeps the number in too narrow a type would miss that last kind of change.
    fn nudged(&mut self, word: &str) -> String {
        let (start, digits) =
            word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let Ok(number) = digits.parse::<u64>().map(u128::from) else { return word.to_owned() };
        let near = [
            number + 1,
            number + 1,
            number.saturating_sub(1),
            number.saturating_sub(1),
            0,
            number + (1 << (8 << self.up_to(3))),
        ];
        format!("{start}{}", near[self.index(near.len())])
    }
}
