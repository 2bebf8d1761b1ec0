//! The conformance suite. It learns what a device offers, and holds its replies against a shim's.

mod answers;
mod exam;
mod lines;
mod own_rule;
mod playing;

use std::fmt;

use exam::Exam;

use super::Error;
use crate::console::Serve;

/// One group of checks that has passed. It displays as the line that `nimrom check` prints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Checked {
    /// Its number, from 1.
    pub number: usize,
    /// How many groups there are.
    pub groups: usize,
    /// What was checked, and how.
    pub subject: String,
    /// How many requests that took.
    pub requests: usize,
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, groups, subject, requests } = self;
        write!(f, "[{number:2}/{groups}] ok, {requests:4} requests: {subject}")
    }
}

/// Runs the conformance suite on a console, for your own `cargo test`. `Client::check` runs it on a
/// board.
///
/// It never sends a verb of your own. If the console has `new`, it ends the game in play.
///
/// ```
/// use nimrom::console::Console;
/// use nimrom::verbs::{Baked, Games, Win};
///
/// let mut console: Console<Games<Baked>, _> = Console::serving(Games::new(), (Win::new(),));
/// for group in nimrom::host::check(&mut console)? {
///     println!("{group}");
/// }
/// # Ok::<(), nimrom::host::Error>(())
/// ```
///
/// # Errors
/// [`Error::Fault`] at the first wrong reply.
pub fn check(console: &mut impl Serve) -> Result<Vec<Checked>, Error> {
    let (mut console, mut passed) = (InProcess(console), Vec::new());
    console.start_afresh()?;
    run(&mut console, &mut |group| passed.push(group.clone()))?;
    Ok(passed)
}

/// The device that is checked.
pub trait Subject {
    /// All that it says to these lines of requests, by a way that mends any damage.
    fn ask(&mut self, requests: &str) -> Result<String, Error>;

    /// Whether [`Self::type_in`] can work.
    fn takes_typing(&self) -> bool {
        true
    }

    /// Drops any half line, and turns echo off.
    fn start_afresh(&mut self) -> Result<(), Error>;

    /// The lines that it says to these very bytes, of which so many should be `replies`.
    fn type_in(&mut self, bytes: &[u8], replies: usize) -> Result<Vec<String>, Error>;
}

type Group = Box<dyn Fn(&mut Exam<'_>) -> Result<String, Error>>;

pub fn run(subject: &mut dyn Subject, each: &mut dyn FnMut(&Checked)) -> Result<(), Error> {
    let exam = &mut Exam::new(subject)?;
    let mut groups: Vec<Group> = vec![Box::new(|exam| Ok(exam.summary()))];
    groups.extend([Box::new(lines::check) as Group, Box::new(answers::refusals)]);
    for game in exam.games.clone() {
        groups.push(Box::new(move |exam| answers::game(exam, &game)));
    }
    if exam.limits.moves > 0 {
        groups.push(Box::new(answers::other_moves));
    }
    if exam.has("summer") || exam.has("checkers") {
        groups.push(Box::new(answers::puzzles));
    }
    if exam.has("new") {
        groups.push(Box::new(playing::check));
    }
    for (number, group) in (1..).zip(&groups) {
        let (subject, requests) = (group(exam)?, std::mem::take(&mut exam.requests));
        each(&Checked { number, groups: groups.len(), subject, requests });
    }
    Ok(())
}

struct InProcess<'a, C>(&'a mut C);

impl<C: Serve> Subject for InProcess<'_, C> {
    fn ask(&mut self, requests: &str) -> Result<String, Error> {
        Ok(self.type_in(requests.as_bytes(), 0)?.join("\n"))
    }

    fn start_afresh(&mut self) -> Result<(), Error> {
        self.0.greet();
        self.0.discard();
        Ok(())
    }

    fn type_in(&mut self, mut bytes: &[u8], _: usize) -> Result<Vec<String>, Error> {
        let (mut said, mut packet) = (Vec::new(), [0; 64]);
        while !bytes.is_empty() {
            bytes = self.0.feed(bytes);
            while let len @ 1.. = self.0.fill(&mut packet) {
                said.extend_from_slice(&packet[..len]);
            }
        }
        Ok(String::from_utf8_lossy(&said).lines().map(str::to_owned).collect())
    }
}
