//! The errors of the code that runs on a computer.

use std::io;

/// Why a [`Backend`](super::Backend) stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request got this `err` line.
    #[error("{0}")]
    Refused(String),
    /// A contest's input file, as given to [`judge`](super::Backend::judge), is not in that contest's
    /// format.
    #[error("line {line}: {cause}")]
    Malformed {
        /// The line at fault, from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// This reply is not of the form that its request calls for.
    #[error("unexpected reply: {0:?}")]
    Unexpected(String),
    /// A device has failed the conformance suite.
    #[error(
        "the device is at fault\n  request: {request:?}\n  reply:   {reply:?}\n  right:   {right:?}{}",
        String::from_iter(before.iter().map(|earlier| format!("\n  before:  {earlier:?}")))
    )]
    #[non_exhaustive]
    Fault {
        /// What it was sent.
        request: String,
        /// What it said.
        reply: String,
        /// What it should have said.
        right: String,
        /// The requests that led up to it, the oldest first: those since the last game was started,
        /// or the last few if none was.
        before: Vec<String>,
    },
    /// A device has a verb with the name of one of nimrom's, but with another line in `help`.
    #[error(
        "the verb {0} has nimrom's name but not its line in help, so it cannot be checked; if it is \
         the firmware's own, say so with --own {0}, or with check_with_own"
    )]
    UnknownVerb(String),
    /// Reading the input failed.
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    /// Writing the output failed.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    /// The board could not be reached.
    #[cfg(feature = "client")]
    #[error(transparent)]
    Port(#[from] super::PortError),
}

impl Error {
    /// The code of a refusal.
    pub fn code(&self) -> Option<Code> {
        let Self::Refused(line) = self else { return None };
        Some(match line.strip_prefix("err ")?.split([' ', '*']).next()? {
            "unknown-command" => Code::UnknownCommand,
            "unknown-game" => Code::UnknownGame,
            "bad-number" => Code::BadNumber,
            "bad-args" => Code::BadArgs,
            "bad-byte" => Code::BadByte,
            "too-long" => Code::TooLong,
            "too-big" => Code::TooBig,
            "line-error" => Code::LineError,
            "bad-checksum" => Code::BadChecksum,
            "no-game" => Code::NoGame,
            "illegal-move" => Code::IllegalMove,
            "wrong-id" => Code::WrongId,
            _ => Code::Other,
        })
    }
}

impl From<crate::console::Error> for Error {
    fn from(refusal: crate::console::Error) -> Self {
        Self::Refused(format!("err {refusal}"))
    }
}

/// The code of an `err` reply. `docs/protocol.md` gives their causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Code {
    /// There is no such verb.
    UnknownCommand,
    /// The device does not have this game, and cannot solve it at run time.
    UnknownGame,
    /// A number or a list of moves is malformed or out of range.
    BadNumber,
    /// A word is missing, extra, repeated, or not for this verb.
    BadArgs,
    /// A control or non-ASCII byte stands inside the line.
    BadByte,
    /// The line is too long.
    TooLong,
    /// There are too many heaps or moves, or the answer is out of reach.
    TooBig,
    /// A byte was lost or damaged.
    LineError,
    /// The checksum does not match.
    BadChecksum,
    /// No game is in play.
    NoGame,
    /// The game in play does not allow that move.
    IllegalMove,
    /// The `id` is not that of the next change to the game.
    WrongId,
    /// A code of the firmware's own.
    Other,
}
