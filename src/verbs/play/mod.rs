//! The verbs that play a game: `new`, `take` and `board`.

mod arena;
mod once;
mod playing;
pub mod say;

pub use arena::{Arena, View, explain, round};
pub use once::Changes;
pub use playing::{Playing, Watcher};

use super::Question;
use super::standard::{usage, verb};
use crate::console::{Error, Verb, Words, Writer};
use crate::{Leave, Level, Move, Turn};

const BAD_LEVEL: Error = Error::new(&"bad-args give one level: easy, medium, hard or perfect");
const WHICH_HEAP: Error = Error::new(&"bad-args give the heap and then how many, as in take 2 1");
const NO_GAME: Error = Error::new(&"no-game type new to start one");
const OVER: Error = Error::new(&"illegal-move the game is over, type new");
const NOT_YOUR_TURN: Error = Error::new(&"illegal-move the board is to move");

verb! {
    /// `new [HEAP…] [moves=S|game=G] [misere] [level=L]`: starts a game, with you to move.
    NewGame {}
}

impl<S: Arena> Verb<S> for NewGame {
    const USAGE: &str =
        usage!("new [HEAP...]", "[misere] [level=easy|medium|hard] - starts a game");

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        once::change(state, "new", words, |state, words| {
            let mut level = None;
            let play = state.read_with(words, Question::START, |words| {
                if !words.key("level=") {
                    return Ok(false);
                }
                let named = Level::ALL.into_iter().find(|level| words.keyword(level.name()));
                level = Some(named.filter(|_| level.is_none()).ok_or(BAD_LEVEL)?);
                Ok(true)
            })?;
            state.begin(play, level.unwrap_or_default())
        })
    }

    fn comment(&self, state: &S, out: &mut Writer<'_>) {
        out.comment(|out| {
            state.write_rule(out);
            say::ending(state.view().play, out);
        });
        ShowBoard::new().comment(state, out);
    }
}

verb! {
    /// `take [HEAP] COUNT [leave=A,B]`: makes your move and then the engine's, and replies as `board`.
    MakeMove { has_replied: bool = false, reply: Move = Move { heap: 0, take: 0, leave: None } }
}

impl<S: Arena> Verb<S> for MakeMove {
    const USAGE: &str = "take [HEAP] COUNT [leave=A,B] - makes your move";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        once::change(state, "take", words, |state, words| {
            let made = match state.view() {
                View { turn: Turn::NoGame, .. } => Err(NO_GAME),
                View { turn: Turn::Yours, heaps, .. } => read_move(words, heaps),
                View { turn: Turn::Engines, .. } => Err(NOT_YOUR_TURN),
                _ => Err(OVER),
            };
            let reply = state.round(made?)?;
            (self.has_replied, self.reply) = (reply.is_some(), reply.unwrap_or(self.reply));
            Ok(())
        })
    }

    fn comment(&self, state: &S, out: &mut Writer<'_>) {
        if self.has_replied {
            out.comment(|out| say::reply(self.reply, out));
        }
        ShowBoard::new().comment(state, out);
    }

    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        ShowBoard::new().write(state, reply);
    }
}

/// The heap's number may be left out while only one heap has counters.
fn read_move(words: &mut Words<'_>, heaps: &[u64]) -> Result<Move, Error> {
    let first = words.number()?;
    let (heap, take) = if matches!(words.initial(), Some(..=b'9')) {
        (usize::try_from(first).unwrap_or(0).wrapping_sub(1), words.number()?)
    } else {
        let heap = heaps.iter().position(|&size| size > 0);
        let only = heap.filter(|_| heap == heaps.iter().rposition(|&size| size > 0));
        (only.ok_or(WHICH_HEAP)?, first)
    };
    let mut leave = None;
    if words.key("leave=") {
        let first = words.digits().ok_or(Error::BAD_NUMBER)?;
        leave = Some(match words.punctuation(b',') {
            true => Leave::two(first, words.digits().ok_or(Error::BAD_NUMBER)?),
            false => Leave::one(first),
        });
        words.end_word().then_some(()).ok_or(Error::BAD_NUMBER)?;
    }
    words.end().map(|()| Move { heap, take, leave })
}

verb! {
    /// `board`: the heaps of the game in play, and whose turn it is or who has won.
    ShowBoard {}
}

impl<S: Arena> Verb<S> for ShowBoard {
    const USAGE: &str = "board - the game in play";

    fn answer(&mut self, state: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        words.end()?;
        if state.view().turn == Turn::NoGame { Err(NO_GAME) } else { Ok(()) }
    }

    fn comment(&self, state: &S, out: &mut Writer<'_>) {
        say::position(&state.view(), out);
    }

    fn write(&self, state: &S, reply: &mut Writer<'_>) {
        let View { heaps, turn, .. } = state.view();
        for (index, &size) in heaps.iter().enumerate() {
            reply.number(if index == 0 { " heaps=" } else { "," }, size);
        }
        reply.text(match turn {
            Turn::NoGame | Turn::Yours => " turn=you",
            Turn::Engines => " turn=board",
            Turn::YouWon => " winner=you",
            Turn::EngineWon => " winner=board",
        });
        state.write_more(reply);
    }
}
