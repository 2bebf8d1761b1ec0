//! The conformance suite. It learns what a device offers, draws requests for that, and holds each
//! reply against a shim's.
//!
//! A request goes from `draw`, which makes it up, through `reading`, which works out what the device's
//! limits mean for it, to `exam`, which sends it and judges the reply.

mod device;
mod draw;
mod edges;
mod exam;
mod lines;
mod reading;
mod stream;
mod trials;

use std::fmt;

use exam::Exam;

use super::Error;
use crate::Game;
use crate::console::Serve;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Which requests the conformance suite draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    /// The same seed draws the same requests, but for the moves that follow a device's random ones.
    pub seed: u32,
    /// How many rounds are drawn. Each is a start, and some moves with questions between them.
    pub rounds: u32,
}

impl Sample {
    /// The sample of [`check`]. A stock image takes under 30 seconds over it at 115200 baud.
    pub const USUAL: Self = Self { seed: 0, rounds: 100 };
}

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
    /// The device has this version of nimrom, which is not the suite's.
    OtherVersion(String),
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
            Self::OtherVersion(version) => {
                write!(f, "note: the device has nimrom {version}, and this check is {VERSION}'s")
            }
        }
    }
}

/// Runs the conformance suite on a console, for your own `cargo test`, and gives its findings.
/// `Client::check` runs it on a board.
///
/// A pass means that the console answered a sample of requests rightly. The seed is fixed, so a test
/// is steady. The suite sees the whole catalog, and solves any rule of your own there anew. It never
/// sends a verb of your own, and does not check the text of `#` lines. It ends any game in play.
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
    check_sample(console, own, Sample::USUAL)
}

/// [`check_with_own`], with another seed or length.
///
/// # Errors
/// As for [`check`].
pub fn check_sample(
    console: &mut impl Serve,
    own: &[&str],
    sample: Sample,
) -> Result<Vec<Checked>, Error> {
    let (mut console, mut findings) = (InProcess(console), Vec::new());
    console.start_afresh()?;
    run(&mut console, own, sample, &mut |finding| findings.push(finding.clone()))?;
    Ok(findings)
}

/// The device that is checked.
pub trait Subject {
    /// The reply to each request. A client may send them in any order, and more than once.
    fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error>;

    /// How many requests have been sent to it more than once.
    fn repeats(&self) -> usize {
        0
    }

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
    sample: Sample,
    each: &mut dyn FnMut(&Checked),
) -> Result<(), Error> {
    let exam = &mut Exam::new(subject, sample.seed)?;
    let mut group = |subject: &str, reason, check: &dyn Fn(&mut Exam<'_>) -> Result<(), Error>| {
        check(exam).map(|()| each(&exam.finding(subject.to_owned(), reason)))
    };
    group("its verbs, games and bounds", "", &|exam| {
        device::learn(exam, own).map(|()| stream::prepare(exam))
    })?;
    group("line editing, checksums, line and rx", "it is on a two-wire bus", &lines::check)?;
    group("each table and quotient", "no question reaches one", &edges::tables)?;
    group("drawn requests", "no round was asked for", &|exam| stream::check(exam, sample))?;
    group("each limit, and one past it", "none of its verbs has one", &edges::limits)?;
    group("the levels", "it played no game that could show them", &trials::levels)?;
    if exam.device.games.iter().any(|game| exam.device.rule(game).is_none()) {
        let check = trials::unknown_rules(exam);
        each(&check.map(|()| exam.finding("rules that only it knows".to_owned(), "no verb asks"))?);
    }
    exam.notes.iter().for_each(each);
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
