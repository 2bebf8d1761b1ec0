//! The *verbs of play*, with which a person plays a game against the engine: `new`, `take`, `hint` and
//! so on.
//!
//! The files in this folder use these words:
//!
//! - **game in play**: The game that the last `new` began. Questions such as `win` do not disturb it.
//! - **seat**: A [`Seat`] holds the game in play, and carries out the requests about it.
//! - **arena**: An [`Arena`] is a console's state that has a seat, and a way to solve its game. It is a
//!   [`Playing`] on a board, and a `Host` on a computer.
//! - **start**: A game and its first heaps under a name, such as `sticks`. See [`Start`](super::Start).
//! - **named game**: A game that has a name or an octal code, such as Kayles, and not just a list of
//!   amounts to take. Its moves may split a heap into two *parts*.
//! - **row**: A named game that is shown as a row of numbered pins. Each heap is a run of standing
//!   pins, and a move knocks some down.
//! - **place**: A position in a row, counted from 0. Pin number 1 stands in place 0.
//! - **bare move**: A move that is typed with no verb, such as `2` or `4 5`.

mod new;
mod once;
mod playing;
mod read;
mod refuse;
pub mod say;
mod seat;
mod show;

pub use new::NewWords;
pub use playing::{Playing, Watcher};
#[cfg(feature = "std")]
pub use read::only_heap;
pub use say::Describe;
pub use seat::Seat;
pub use show::list_starts;

use super::standard::{usage, verb};
use crate::console::{Comments, Console, Error, State, Verb, Words, Writer};

/// The line that greets a person on a console that has `new`.
const BANNER: &str = "# nimrom: type new to play, help for more, or echo on to see your typing\r\n";

/// One request about the game in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Request {
    New,
    Take,
    Board,
    Pins,
    Hint,
    Pass,
    Again,
    /// A move with no verb before it.
    Bare,
}

impl Request {
    /// Whether it begins a game.
    pub const fn begins(self) -> bool {
        matches!(self, Self::New | Self::Again)
    }
}

/// Which verbs of play a console has, and so which its prompts and refusals may name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offered {
    /// Some of `new`, `take` and `board`.
    Few,
    /// All of [`PlayVerbs`].
    All,
}

/// The state for the verbs that play: a [`Playing`], or the pair of one and a state of your own.
///
/// You never implement it. You meet it as the bound on [`PlayVerbs`] and on [`Console::stir`]: if the
/// compiler says that your state is no `Arena`, give the console a `Playing` in place of a `Games`.
pub trait Arena: Referee {}

impl<S: Referee> Arena for S {}

/// What an [`Arena`] must do. The verbs of play are thin wrappers that call these methods with their
/// [`Request`]. `answer`, `comment` and `write` mean the same as in [`Verb`]. Users cannot name this
/// trait, so its methods are not part of the API.
pub trait Referee: State {
    /// Whether a request may name its game.
    const TAKES_GAME: bool;

    fn answer(
        &mut self,
        request: Request,
        offered: Offered,
        words: &mut Words<'_>,
    ) -> Result<(), Error>;
    fn comment(&self, request: Request, offered: Offered, comments: &mut Comments<'_, '_>);
    fn write(&self, request: Request, reply: &mut Writer<'_>);
    /// Finishes the refusal of a move, with what to type instead.
    fn advise(&self, refusal: Error, offered: Offered, reply: &mut Writer<'_>);
    /// Adds the last lines of `help`: the rules of the game in play, and the starts that `new` can
    /// name.
    fn guide(&self, offered: Offered, comments: &mut Comments<'_, '_>);
    fn stir(&mut self, random: u32);

    /// The refusal of a line that starts with no verb.
    fn unknown(_: &mut Words<'_>) -> Error {
        Error::UNKNOWN_COMMAND
    }
}

impl<A: Referee, T: State> Referee for (A, T) {
    const TAKES_GAME: bool = A::TAKES_GAME;

    fn answer(
        &mut self,
        request: Request,
        offered: Offered,
        words: &mut Words<'_>,
    ) -> Result<(), Error> {
        self.0.answer(request, offered, words)
    }

    fn comment(&self, request: Request, offered: Offered, comments: &mut Comments<'_, '_>) {
        self.0.comment(request, offered, comments);
    }

    fn write(&self, request: Request, reply: &mut Writer<'_>) {
        self.0.write(request, reply);
    }

    fn advise(&self, refusal: Error, offered: Offered, reply: &mut Writer<'_>) {
        self.0.advise(refusal, offered, reply);
    }

    fn guide(&self, offered: Offered, comments: &mut Comments<'_, '_>) {
        self.0.guide(offered, comments);
    }

    fn stir(&mut self, random: u32) {
        self.0.stir(random);
    }
}

impl<S: Arena, V, const LINE: usize, const RX: usize> Console<S, V, LINE, RX> {
    /// Mixes a random number into the generator from which the engine picks its moves below the level
    /// `perfect`. Without that, the engine makes the same choices after each reset. It is safe to call
    /// while a reply is being sent, since that reply's move has been chosen already.
    pub fn stir(&mut self, random: u32) {
        self.state.stir(random);
    }
}

verb! {
    /// All the verbs that play a game: `new`, `take`, `board`, `pins`, `hint`, `pass`, `again`, and a
    /// move with no verb before it.
    PlayVerbs { last: Request = Request::New }
}

impl<S: Arena> Verb<S> for PlayVerbs {
    const USAGE: &str = <NewGame as Verb<S>>::USAGE;
    const MORE_USAGES: &[&str] = &[
        <MakeMove as Verb<S>>::USAGE,
        <ShowBoard as Verb<S>>::USAGE,
        "pins PIN... - knocks down pins",
        "hint - how to win from here",
        "pass - lets me start",
        "again - starts the last game anew",
    ];
    const BANNER: Option<&str> = Some(BANNER);

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        use Request::{Again, Bare, Board, Hint, New, Pass, Pins, Take};
        let mut named =
            <Self as Verb<S>>::MORE_USAGES.iter().zip([Take, Board, Pins, Hint, Pass, Again]);
        self.last = match named.find(|(usage, _)| words.keyword(usage)) {
            Some((_, request)) => request,
            None if words.keyword("new") => New,
            None if read::is_bare_move(words) => Bare,
            None => return Err(S::unknown(words)),
        };
        state.answer(self.last, Offered::All, words)
    }

    fn comment(&self, state: &S, comments: &mut Comments<'_, '_>) {
        state.comment(self.last, Offered::All, comments);
    }

    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        state.write(self.last, reply);
    }

    fn explain(state: &S, refusal: Error, reply: &mut Writer<'_>) {
        state.advise(refusal, Offered::All, reply);
    }

    fn help(state: &S, comments: &mut Comments<'_, '_>) {
        state.guide(Offered::All, comments);
    }
}

/// Declares a verb that handles just one kind of [`Request`], for a firmware that wants only some of
/// [`PlayVerbs`].
macro_rules! one_request {
    ($doc:literal, $name:ident, $request:ident, $usage:expr, $banner:expr) => {
        verb! { #[doc = $doc] $name {} }

        impl<S: Arena> Verb<S> for $name {
            const USAGE: &str = $usage;
            const BANNER: Option<&str> = $banner;

            fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
                state.answer(Request::$request, Offered::Few, words)
            }

            fn comment(&self, state: &S, comments: &mut Comments<'_, '_>) {
                state.comment(Request::$request, Offered::Few, comments);
            }

            fn write(&self, state: &S, reply: &mut Writer<'_>) {
                state.write(Request::$request, reply);
            }

            fn explain(state: &S, refusal: Error, reply: &mut Writer<'_>) {
                if Request::$request == Request::Take {
                    state.advise(refusal, Offered::Few, reply);
                }
            }

            fn help(state: &S, comments: &mut Comments<'_, '_>) {
                if Request::$request == Request::New {
                    state.guide(Offered::Few, comments);
                }
            }
        }
    };
}

one_request!(
    "Of [`PlayVerbs`], only `new`, which starts a game.",
    NewGame,
    New,
    usage!("new [HEAP...]", "[misere] [level=easy|medium|hard] - starts a game"),
    Some(BANNER)
);
one_request!(
    "Of [`PlayVerbs`], only `take`, which makes your move and then the engine's.",
    MakeMove,
    Take,
    "take [HEAP] COUNT [leave=A,B] - makes your move",
    None
);
one_request!(
    "Of [`PlayVerbs`], only `board`, which shows the game in play.",
    ShowBoard,
    Board,
    "board - the game in play",
    None
);
