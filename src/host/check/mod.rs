//! The conformance suite, which tests that a device follows the protocol. It learns what the device
//! offers, makes up requests for that, and compares each reply with this computer's own.
//!
//! The files in this folder use these words:
//!
//! - **device, subject**: The board or console that is being checked.
//! - **shim**: A [`Shim`](super::Shim), which answers requests on this computer. Its replies count as
//!   right.
//! - **draw**: To make up a request at random. To *spoil* one is to put a random mistake in it.
//! - **start**: A game and its first heaps under a name, such as `sticks`. A device's `help` lists
//!   them.
//! - **game in play**: The game that the last `new` began.
//! - **change**: A request that changes the game in play, such as `new` or a move. Changes are
//!   numbered, and one that has `id=N` is carried out only if N is the next number.
//! - **bound**: The largest heap for which a device has solved a named game, such as Kayles.
//! - **room**: The most heaps that the game in play may have. A move that splits a heap adds one.
//! - **guess**: The assumption that a device's game is the one that nimrom knows by the same name. It
//!   may be wrong, since a firmware can give any name to a rule of its own.
//! - **group**: A part of the suite that is reported on one line, as passed or skipped.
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
use super::wire::field;
use crate::Game;
use crate::console::Serve;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Which random requests the conformance suite makes, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    /// The seed of the random choices. The same seed gives the same requests, except where they depend
    /// on a random move that the device has made.
    pub seed: u32,
    /// How many rounds to run. Each round begins a game, and makes some moves with questions between
    /// them.
    pub rounds: u32,
}

impl Sample {
    /// The sample that [`check`] uses. With a board's stock firmware it takes under 30 seconds at
    /// 115200 baud.
    pub const USUAL: Self = Self { seed: 0, rounds: 84 };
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
    /// A group of checks was left out, since the device has nothing that it could test.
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
    /// The suite could not test this, and assumed that the device is right. An example is the largest
    /// heap for which a game is baked.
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
/// A pass means that the console answered a sample of requests rightly. The seed is fixed, so a test is
/// steady. The suite can read the console's list of games, so it solves any rule of your own itself,
/// and checks those answers too. It never sends a verb of your own, and does not check the text of `#`
/// lines. It ends any game in play.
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

/// [`check`], for a console that has given verbs of its own the same names as some of nimrom's. `own`
/// lists those names, and the suite does not send them.
///
/// # Errors
/// As for [`check`].
pub fn check_with_own(console: &mut impl Serve, own: &[&str]) -> Result<Vec<Checked>, Error> {
    check_sample(console, own, Sample::USUAL)
}

/// [`check_with_own`], with a [`Sample`] that sets the random seed and the number of rounds.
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

/// The device that is checked: a console in this process, or a board behind a `Client`.
pub trait Subject {
    /// The reply to each request. A client may send them in any order, and more than once.
    fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error>;

    /// How many times so far a request has had to be sent again, as on a noisy serial line.
    fn repeats(&self) -> usize {
        0
    }

    /// The lines of its `help`.
    fn help(&mut self) -> Result<Vec<String>, Error>;

    /// The device's games, if it is a console in this process. A board gives none, since its rules
    /// cannot be read over a port.
    fn catalog(&self) -> &'static [&'static dyn Game] {
        &[]
    }

    /// Whether [`Self::type_in`] can work. It cannot if both directions share a wire, so that what is
    /// sent comes back.
    fn takes_typing(&self) -> bool {
        true
    }

    /// Has the device drop any half-typed line, and turn echo off.
    fn start_afresh(&mut self) -> Result<(), Error>;

    /// Sends exactly these `bytes`, with no checksum added and no retry, and returns the lines that
    /// come back. `replies` is how many `ok` or `err` lines to wait for.
    fn type_in(&mut self, bytes: &[u8], replies: usize) -> Result<Vec<String>, Error>;
}

pub fn run(
    subject: &mut dyn Subject,
    own: &[&str],
    sample: Sample,
    each: &mut dyn FnMut(&Checked),
) -> Result<(), Error> {
    let exam = &mut Exam::new(subject, sample.seed)?;
    // This is said first, since it may explain a fault.
    if let Some(version) = field(&exam.device.info, "version=").filter(|version| version != VERSION)
    {
        each(&Checked::OtherVersion(version));
    }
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
