//! Verbs, and lists of them.

use super::{Error, Words, Writer};
use crate::Outcome;
use crate::sealed::Sealed;

/// One kind of request, for a console whose verbs share the state `S`.
///
/// A request is [answered](Self::answer) once, and its reply is [written](Self::write) as the
/// driver takes it, so the verb keeps its answer in between.
///
/// The client repeats a request whose reply it missed, and on a noisy line wants the same reply
/// twice. So a verb must be safe to repeat: `light on`, not `light toggle`.
pub trait Verb<S> {
    /// The verb's line in `help`: its name, its arguments, a dash and a few words of meaning, as in
    /// `light on|off - switches the LED`. The name is lower case, and starts with a letter.
    const USAGE: &'static str;

    /// Reads the words after the name, and acts on them.
    ///
    /// # Errors
    /// The refusal, which becomes the reply.
    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error>;

    /// Writes what follows `ok` in the reply, starting with a space. It may be called several
    /// times for one answer, and must write the same each time.
    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        let _ = (state, reply);
    }

    /// Writes the `#` lines that go before a reply that has one part.
    #[doc(hidden)]
    fn comment(&self, _: &S, _: &mut Writer<'_>) {}

    /// Who wins, if the answer says so. It is for a [`VerdictLed`](crate::serial::VerdictLed).
    fn verdict(&self) -> Option<Outcome> {
        None
    }
}

/// What a console's verbs share, such as [`Games`](crate::verbs::Games), or `()` for nothing.
pub trait State {
    /// Whether `#` lines lead a person through a game: the guide, and the verbs' comments.
    #[doc(hidden)]
    const COMMENTS: bool = false;

    /// Adds to the reply to `info`, in the form ` key=value`.
    fn info(&self, reply: &mut Writer<'_>) {
        let _ = reply;
    }

    /// Adds to the explanation of a refusal.
    #[doc(hidden)]
    fn explain(&self, _: Error, _: &mut Writer<'_>) {}

    /// Writes the `#` lines that end `help`.
    #[doc(hidden)]
    fn guide(&self, _: &mut Writer<'_>) {}
}

impl State for () {}

/// Two states side by side: usually the games, and your own.
impl<A: State, B: State> State for (A, B) {
    const COMMENTS: bool = A::COMMENTS;

    fn info(&self, reply: &mut Writer<'_>) {
        self.0.info(reply);
        self.1.info(reply);
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        self.0.explain(refusal, reply);
    }

    fn guide(&self, out: &mut Writer<'_>) {
        self.0.guide(out);
    }
}

/// A tuple of up to 16 [`Verb`]s. Only the verbs in it are linked.
pub trait Verbs<S>: Sealed {
    /// Each verb's usage.
    #[doc(hidden)]
    const LIST: &'static [&'static str];

    #[doc(hidden)]
    fn answer(&mut self, index: u8, state: &mut S, words: &mut Words<'_>) -> Result<(), Error>;

    #[doc(hidden)]
    fn write(&self, index: u8, state: &S, reply: &mut Writer<'_>);

    #[doc(hidden)]
    fn comment(&self, index: u8, state: &S, out: &mut Writer<'_>);

    #[doc(hidden)]
    fn verdict(&self, index: u8) -> Option<Outcome>;
}

/// Implements `Verbs` for the tuple of the verbs in brackets, then with each of the others added.
macro_rules! tuples {
    ([$($done:tt)*] $next:ident $place:tt $($rest:tt)*) => {
        tuples!([$($done)*]);
        tuples!([$($done)* $next $place] $($rest)*);
    };
    ([$($verb:ident $index:tt)*]) => {
        impl<$($verb),*> Sealed for ($($verb,)*) {}

        impl<S, $($verb: Verb<S>),*> Verbs<S> for ($($verb,)*) {
            const LIST: &'static [&'static str] = &[$($verb::USAGE),*];

            #[inline(never)]
            fn answer(&mut self, index: u8, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
                match index {
                    $($index => self.$index.answer(state, words),)*
                    _ => Err(Error::UNKNOWN_COMMAND),
                }
            }

            fn write(&self, index: u8, state: &S, reply: &mut Writer<'_>) {
                match index {
                    $($index => self.$index.write(state, reply),)*
                    _ => {}
                }
            }

            fn comment(&self, index: u8, state: &S, out: &mut Writer<'_>) {
                match index {
                    $($index => self.$index.comment(state, out),)*
                    _ => {}
                }
            }

            fn verdict(&self, index: u8) -> Option<Outcome> {
                match index {
                    $($index => self.$index.verdict(),)*
                    _ => None,
                }
            }
        }
    };
}

tuples!([A 0] B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11 M 12 N 13 O 14 P 15);

/// Stops the build if a verb in `list` could never be reached.
pub(super) const fn check_names(mut list: &[&str]) {
    const TAKEN: &[&str] = &["ok", "err", "echo", "info", "help"];
    while let [usage, later @ ..] = list {
        let mut rest = usage.as_bytes();
        assert!(matches!(rest, [b'a'..=b'z', ..]), "a verb's name starts with a lower-case letter");
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', after @ ..] = rest {
            rest = after;
        }
        assert!(matches!(rest, [] | [b' ', ..]), "a verb's name has only a to z, digits, - and _");
        assert!(!is_listed(usage, TAKEN), "ok, err, echo, info and help are the console's own");
        assert!(!is_listed(usage, later), "two verbs have the same name");
        list = later;
    }
}

const fn is_listed(usage: &str, list: &[&str]) -> bool {
    let [first, rest @ ..] = list else { return false };
    is_same_name(first.as_bytes(), usage.as_bytes()) || is_listed(usage, rest)
}

const fn is_same_name(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([] | [b' ', ..], [] | [b' ', ..]) => true,
        ([x, a @ ..], [y, b @ ..]) => *x == *y && is_same_name(a, b),
        _ => false,
    }
}
