//! The traits for a verb, which is one kind of request, for the state that verbs share, and for a tuple
//! of verbs.

use super::{Comments, Error, Words, Writer};
use crate::{Game, Outcome};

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

    /// For a verb that answers requests under several names, the lines in `help` of all but the first.
    /// If there are any, [`Self::answer`] is also given each line that no other verb takes. It then
    /// gets every line whole, and must read the first word itself.
    const MORE_USAGES: &'static [&'static str] = &[];

    /// A greeting to replace the console's usual one, for a verb that a person should be told to type
    /// first. It ends with CRLF.
    const BANNER: Option<&'static str> = None;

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

    /// Writes `#` lines for a person, which go before an `ok` reply. Like `write`, it must write the
    /// same each time.
    fn comment(&self, state: &S, comments: &mut Comments<'_, '_>) {
        let _ = (state, comments);
    }

    /// Appends to the text of a `refusal`, which may have come from any verb. The verbs that play a
    /// game use this to say what to type instead. They cannot use [`State::explain`] for that, since
    /// the advice depends on which verbs the console has, and the state does not know.
    #[doc(hidden)]
    fn explain(state: &S, refusal: Error, reply: &mut Writer<'_>) {
        let _ = (state, refusal, reply);
    }

    /// Adds `#` lines at the end of `help`. The verbs that play a game use this rather than
    /// [`State::help`], since their text depends on which verbs the console has.
    #[doc(hidden)]
    fn help(state: &S, comments: &mut Comments<'_, '_>) {
        let _ = (state, comments);
    }

    /// Who wins, if the answer says so. It is for a [`VerdictLed`](crate::serial::VerdictLed).
    fn verdict(&self) -> Option<Outcome> {
        None
    }
}

/// What a console's verbs share, such as [`Games`](crate::verbs::Games), or `()` for nothing.
pub trait State {
    /// The games that are baked into this state. The verb `games` lists them, and `host::check` tests
    /// each.
    const CATALOG: &'static [&'static dyn Game] = &[];

    /// The length in bytes of the longest request `new NAME`, where `NAME` is a
    /// [`Start`](crate::verbs::Start) of this state. A console whose lines are shorter than this does
    /// not build.
    #[doc(hidden)]
    const LONGEST_START: usize = 0;

    /// Adds to the reply to `info`, in the form ` key=value`.
    fn info(&self, reply: &mut Writer<'_>) {
        let _ = reply;
    }

    /// Adds to the explanation of a `refusal` what only the state knows, such as a limit.
    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        let _ = (refusal, reply);
    }

    /// Adds `#` lines at the end of `help`.
    fn help(&self, comments: &mut Comments<'_, '_>) {
        let _ = comments;
    }
}

impl State for () {}

/// Two states side by side: usually the games, and your own.
impl<A: State, B: State> State for (A, B) {
    const CATALOG: &'static [&'static dyn Game] = A::CATALOG;
    const LONGEST_START: usize = A::LONGEST_START;

    fn info(&self, reply: &mut Writer<'_>) {
        self.0.info(reply);
        self.1.info(reply);
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        self.0.explain(refusal, reply);
        self.1.explain(refusal, reply);
    }

    fn help(&self, comments: &mut Comments<'_, '_>) {
        self.0.help(comments);
        self.1.help(comments);
    }
}

/// A tuple of up to 16 [`Verb`]s. Only the verbs in it are linked.
pub trait Verbs<S>: Dispatch<S> {}

impl<S, V: Dispatch<S>> Verbs<S> for V {}

/// The same items as [`Verb`] has, but for a whole tuple of verbs. An `index` is a verb's position in
/// the tuple.
pub trait Dispatch<S> {
    const USAGES: &'static [&'static str];
    /// The index of the verb that has [`Verb::MORE_USAGES`], and those lines. At most one verb may have
    /// any.
    const MORE: (Option<usize>, &'static [&'static str]);
    const BANNER: Option<&'static str>;

    fn answer(&mut self, index: u8, state: &mut S, words: &mut Words<'_>) -> Result<(), Error>;
    fn write(&self, index: u8, state: &S, reply: &mut Writer<'_>);
    fn comment(&self, index: u8, state: &S, comments: &mut Comments<'_, '_>);
    fn explain(state: &S, refusal: Error, reply: &mut Writer<'_>);
    fn help(state: &S, comments: &mut Comments<'_, '_>);
    fn verdict(&self, index: u8) -> Option<Outcome>;
}

/// Implements `Dispatch` for tuples of each length. Its arguments are pairs of a type parameter and its
/// index. It does the tuple in brackets, then moves the next pair into the brackets, and repeats.
macro_rules! tuples {
    ([$($done:tt)*] $next:ident $place:tt $($rest:tt)*) => {
        tuples!([$($done)*]);
        tuples!([$($done)* $next $place] $($rest)*);
    };
    ([$($verb:ident $index:tt)*]) => {
        impl<S, $($verb: Verb<S>),*> Dispatch<S> for ($($verb,)*) {
            const USAGES: &'static [&'static str] = &[$($verb::USAGE),*];
            const MORE: (Option<usize>, &'static [&'static str]) = {
                assert!($(!$verb::MORE_USAGES.is_empty() as u8 +)* 0 < 2, "two verbs have MORE_USAGES");
                $(if !$verb::MORE_USAGES.is_empty() { (Some($index), $verb::MORE_USAGES) } else)* { (None, &[]) }
            };
            const BANNER: Option<&'static str> = $(if $verb::BANNER.is_some() { $verb::BANNER } else)* { None };

            #[inline(never)] // Saves the smallest firmware about 70 bytes of flash.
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

            fn comment(&self, index: u8, state: &S, comments: &mut Comments<'_, '_>) {
                match index {
                    $($index => self.$index.comment(state, comments),)*
                    _ => {}
                }
            }

            fn explain(state: &S, refusal: Error, reply: &mut Writer<'_>) {
                $($verb::explain(state, refusal, reply);)*
            }

            fn help(state: &S, comments: &mut Comments<'_, '_>) {
                $($verb::help(state, comments);)*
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

/// Stops the build if a verb in `list` could never be reached, because its name is malformed, is
/// reserved, or is used again in `list` or in `others`. Both hold lines of `help`, whose first word is
/// the name.
pub(super) const fn check_names(mut list: &[&str], others: &[&str]) {
    const TAKEN: &[&str] = &["ok", "err", "echo", "info", "help"];
    while let [usage, later @ ..] = list {
        let mut rest = usage.as_bytes();
        assert!(matches!(rest, [b'a'..=b'z', ..]), "a verb's name starts with a lower-case letter");
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_', after @ ..] = rest {
            rest = after;
        }
        assert!(matches!(rest, [] | [b' ', ..]), "a verb's name has only a to z, digits, - and _");
        assert!(!is_listed(usage, TAKEN), "ok, err, echo, info and help are the console's own");
        assert!(
            !is_listed(usage, later) && !is_listed(usage, others),
            "two verbs have the same name"
        );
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
