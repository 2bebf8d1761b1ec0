//! What the verbs that play need of their state, on a board and on a computer.

use super::once::{Changes, WRONG_ID};
use crate::console::{Error, State, Writer};
use crate::sealed::Sealed;
use crate::verbs::Source;
use crate::{Duel, Game, Illegal, Level, Move, Play, Turn, Unsolved};

const NOT_A_MOVE: Error = Error::new(&"illegal-move that is no move of this game");
const NO_ROOM: Error = Error::new(&"too-big no room for another heap, try another move");

/// A [`Source`] that has a game in play, for [`NewGame`](super::NewGame), [`MakeMove`](super::MakeMove) and
/// [`ShowBoard`](super::ShowBoard): a [`Playing`](super::Playing), or the pair of one and a state of your own.
pub trait Arena: Source + Sealed {
    /// Starts a game from the last request's game and numbers.
    #[doc(hidden)]
    fn begin(&mut self, play: Play, level: Level) -> Result<(), Error>;

    /// Makes the person's move and then the engine's, which it gives. A refusal changes nothing.
    #[doc(hidden)]
    fn round(&mut self, made: Move) -> Result<Option<Move>, Error>;

    #[doc(hidden)]
    fn view(&self) -> View<'_>;

    #[doc(hidden)]
    fn changes(&mut self) -> &mut Changes;

    /// Says what a move may do in the game in play.
    #[doc(hidden)]
    fn write_rule(&self, out: &mut Writer<'_>);

    /// Adds keys to the reply to `board`.
    #[doc(hidden)]
    fn write_more(&self, _: &mut Writer<'_>) {}
}

/// A [`Duel`] of any room, as the verbs show it.
#[derive(Debug)]
pub struct View<'a> {
    pub heaps: &'a [u64],
    pub turn: Turn,
    pub play: Play,
    pub example: Option<Move>,
    pub changes: Changes,
}

impl<'a> View<'a> {
    pub fn new<const ROOM: usize>(duel: &'a Duel<ROOM>, changes: Changes) -> Self {
        Self {
            heaps: duel.heaps(),
            turn: duel.turn(),
            play: duel.play(),
            example: duel.first_move(),
            changes,
        }
    }
}

/// Makes a move in `duel`, and then the reply that `choose` gives. A refusal may leave it half done.
pub fn round<const ROOM: usize>(
    duel: &mut Duel<ROOM>,
    game: &dyn Game,
    made: Move,
    choose: impl FnOnce(&mut Duel<ROOM>) -> Result<Result<Option<Move>, Unsolved>, Error>,
) -> Result<Option<Move>, Error> {
    duel.make(game, made).map_err(refusal)?;
    if duel.turn() != Turn::Engines {
        return Ok(None);
    }
    // The game was solved for its first heaps, and heaps only shrink. So only room can be lacking.
    let reply = choose(duel)?.ok().flatten().ok_or(NO_ROOM)?;
    duel.make(game, reply).map(|()| Some(reply)).map_err(refusal)
}

fn refusal(illegal: Illegal) -> Error {
    match illegal {
        Illegal::NoSuchHeap => Error::new(&"illegal-move there is no such heap"),
        Illegal::NotAMove => NOT_A_MOVE,
        Illegal::TooFew => Error::new(&"illegal-move the heap holds fewer than that"),
        Illegal::WrongTotal => Error::new(&"illegal-move what you take and leave is not the heap"),
        Illegal::NoRoom => NO_ROOM,
    }
}

/// Finishes the text of a `refusal`.
pub fn explain<S: Arena>(state: &S, refusal: Error, reply: &mut Writer<'_>) {
    if refusal == WRONG_ID {
        reply.number("", state.view().changes.next());
    } else if refusal == NOT_A_MOVE && S::COMMENTS {
        reply.text(". ");
        state.write_rule(reply);
    }
}

impl<A: Arena, T: State> Arena for (A, T) {
    fn begin(&mut self, play: Play, level: Level) -> Result<(), Error> {
        self.0.begin(play, level)
    }

    fn round(&mut self, made: Move) -> Result<Option<Move>, Error> {
        self.0.round(made)
    }

    fn view(&self) -> View<'_> {
        self.0.view()
    }

    fn changes(&mut self) -> &mut Changes {
        self.0.changes()
    }

    fn write_rule(&self, out: &mut Writer<'_>) {
        self.0.write_rule(out);
    }

    fn write_more(&self, reply: &mut Writer<'_>) {
        self.0.write_more(reply);
    }
}
