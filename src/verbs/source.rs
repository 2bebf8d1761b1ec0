//! The trait through which a verb such as `win` reads its request, and gets the game that the request
//! chose.

use super::Question;
use crate::console::{Error, State, Words, Writer};
use crate::{Game, Play, Sum};

/// A state that can read a request about a game. It then holds that request's numbers and game, for the
/// verb to answer from.
///
/// [`Games`](super::Games) is a source. So is the pair of it and a state of your own, which your
/// verbs then share.
pub trait Source: State + Sized {
    /// Whether a request may name its game.
    const TAKES_GAME: bool = true;

    /// The last request's game. A game that is solved at run time may have no values for heaps larger
    /// than that request's.
    fn game(&self) -> &impl Game;

    /// The last request's numbers.
    fn numbers(&self) -> &[u64];

    /// Writes ` moves=S` or ` game=G`, as the last request named its game.
    fn write_game(&self, reply: &mut Writer<'_>);

    /// [`Self::read`], for a verb with options of its own. `option` is offered each word that is
    /// not a number, a game or `misere`, and tells whether it has read it.
    ///
    /// # Errors
    /// As for [`Self::read`], or if `option` refuses a word.
    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error>;

    /// Reads a request's words, solves its game as far as `question` needs, and returns whether the
    /// request asks for normal or misère play.
    ///
    /// # Errors
    /// For the first word at fault, if a number is missing, or if the game cannot be solved so far.
    fn read(&mut self, words: &mut Words<'_>, question: Question) -> Result<Play, Error> {
        self.read_with(words, question, |_| Ok(false))
    }

    /// [`Self::read`], which then gives the request's heaps as a [`Sum`], ready to be asked who wins.
    ///
    /// # Errors
    /// As for [`Self::read`], or if a heap lies past what is baked.
    fn read_sum(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
    ) -> Result<Sum<(&impl Game, &[u64])>, Error> {
        let play = self.read(words, question)?;
        sum_of(self.game(), self.numbers(), play)
    }
}

/// [`Sum::new`], with its error converted to a console's [`Error`]. This is a function of its own
/// because a caller that converted the error itself would also copy the sum, which costs a Cortex-M0
/// 120 instructions.
pub(super) fn sum_of<'a, G: Game>(
    game: &'a G,
    heaps: &'a [u64],
    play: Play,
) -> Result<Sum<(&'a G, &'a [u64])>, Error> {
    Ok(Sum::new(game, heaps, play)?)
}

impl<G: Source, T: State> Source for (G, T) {
    const TAKES_GAME: bool = G::TAKES_GAME;

    fn game(&self) -> &impl Game {
        self.0.game()
    }

    fn numbers(&self) -> &[u64] {
        self.0.numbers()
    }

    fn write_game(&self, reply: &mut Writer<'_>) {
        self.0.write_game(reply);
    }

    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        self.0.read_with(words, question, option)
    }
}
