//! The conformance suite. It learns what a device offers, and holds its replies against a shim's.

mod answers;
mod exam;
mod lines;
mod own_rule;
mod playing;
mod survey;

use std::fmt;

use exam::Exam;

use super::Error;
use crate::console::Serve;
use crate::{Game, Play};

/// One finding of the conformance suite. It displays as the line that `nimrom check` prints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Checked {
    /// The device gave the right reply to every request of a group.
    Passed {
        /// What the group was about.
        subject: String,
        /// The verbs that it sent.
        verbs: Vec<String>,
        /// How many requests it made.
        requests: usize,
    },
    /// A group made no request.
    Skipped {
        /// What the group is about.
        subject: String,
        /// What the device lacks for it.
        reason: &'static str,
    },
    /// The firmware has this verb of its own, which was never sent.
    OwnVerb(String),
    /// The device has, or may have, a game whose rule could not be learnt.
    UnlearntGame(String),
    /// This bound or setting was taken on the device's word.
    Trusted(String),
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passed { subject, verbs, requests } => {
                write!(f, "ok: {subject} ({requests} requests: {})", verbs.join(", "))
            }
            Self::Skipped { subject, reason } => write!(f, "skipped: {subject}, since {reason}"),
            Self::OwnVerb(verb) => write!(f, "not checked: the firmware's own verb {verb}"),
            Self::UnlearntGame(game) => write!(f, "not learnt: {game}"),
            Self::Trusted(bound) => write!(f, "taken on trust: {bound}"),
        }
    }
}

/// Runs the conformance suite on a console, for your own `cargo test`, and gives its findings.
/// `Client::check` runs it on a board.
///
/// It sees the console's whole catalog, and solves any rule of your own anew. It never sends a verb
/// of your own. If the console has `new`, it ends the game in play.
///
/// ```
/// use nimrom::console::Console;
/// use nimrom::verbs::{Baked, Games, Win};
///
/// let mut console: Console<Games<Baked>, _> = Console::serving(Games::new(), (Win::new(),));
/// for finding in nimrom::host::check(&mut console)? {
///     println!("{finding}");
/// }
/// # Ok::<(), nimrom::host::Error>(())
/// ```
///
/// # Errors
/// [`Error::Fault`] at the first wrong reply, or [`Error::UnknownVerb`].
pub fn check(console: &mut impl Serve) -> Result<Vec<Checked>, Error> {
    check_with_own(console, &[])
}

/// [`check`], for a console whose `own` verbs have the names of some of nimrom's.
///
/// # Errors
/// As for [`check`].
pub fn check_with_own(console: &mut impl Serve, own: &[&str]) -> Result<Vec<Checked>, Error> {
    let (mut console, mut findings) = (InProcess(console), Vec::new());
    console.start_afresh()?;
    run(&mut console, own, &mut |finding| findings.push(finding.clone()))?;
    Ok(findings)
}

/// The device that is checked.
pub trait Subject {
    /// The reply to each request. A client may send them in any order, and more than once.
    fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error>;

    /// The lines of its `help`.
    fn help(&mut self) -> Result<Vec<String>, Error>;

    /// Its games, if they can be seen without asking.
    fn catalog(&self) -> &'static [&'static dyn Game] {
        &[]
    }

    /// Whether [`Self::type_in`] can work.
    fn takes_typing(&self) -> bool {
        true
    }

    /// Drops any half line, and turns echo off.
    fn start_afresh(&mut self) -> Result<(), Error>;

    /// The lines that it says to these very bytes, of which so many should be `replies`.
    fn type_in(&mut self, bytes: &[u8], replies: usize) -> Result<Vec<String>, Error>;
}

pub fn run(
    subject: &mut dyn Subject,
    own: &[&str],
    each: &mut dyn FnMut(&Checked),
) -> Result<(), Error> {
    let exam = &mut Exam::new(subject, each)?;
    exam.group("its verbs, games and limits", "", |exam| survey::learn(exam, own))?;
    exam.group("line editing, checksums, line and rx", "it is on a two-wire bus", lines::check)?;
    exam.group(
        "malformed and oversized requests",
        "it has none of nimrom's verbs",
        answers::refusals,
    )?;
    for game in exam.games.clone() {
        for (play, kind) in [(Play::Normal, "normal"), (Play::Misere, "misere")] {
            let subject = format!("{game} in {kind} play");
            exam.group(&subject, "no verb asks about it", |exam| answers::game(exam, &game, play))?;
        }
    }
    exam.group("moves that it does not list", "no question takes moves=", answers::other_moves)?;
    exam.group("what only a computer answers", "it is no computer", answers::on_a_computer)?;
    exam.group("the puzzles", "it has no summer, and no checkers with 7 heaps", answers::puzzles)?;
    exam.group("games in play", "it started no game whose rule is known", playing::games)?;
    exam.group("the levels", "no game could be played with take", playing::levels)?;
    exam.finish();
    Ok(())
}

struct InProcess<'a, C>(&'a mut C);

impl<C: Serve> Subject for InProcess<'_, C> {
    fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error> {
        let lines =
            requests.iter().map(|request| self.type_in(format!("{request}\n").as_bytes(), 1));
        lines.map(|lines| Ok(lines?.pop().unwrap_or_default())).collect()
    }

    fn help(&mut self) -> Result<Vec<String>, Error> {
        self.type_in(b"help\n", 1)
    }

    fn catalog(&self) -> &'static [&'static dyn Game] {
        C::CATALOG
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
