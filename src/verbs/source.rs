//! Where the game verbs get their game, and the words that they all read alike.

use core::mem::replace;

use super::list;
use crate::console::{Error, State, Words, Writer};
use crate::{Game, Play, Sum, TooBig};

pub const TOO_MANY_HEAPS: Error = Error::new(&"too-big too many heaps");
pub const NO_MEMORY: Error = Error::new(&"too-big out of memory");
/// The most values in one `table` reply.
pub const MAX_COUNT: u64 = 256;

impl From<TooBig> for Error {
    fn from(_: TooBig) -> Self {
        Self::new(&"too-big no period within the workspace")
    }
}

/// What a verb asks: which words it takes, and so how far its game must be solved. `moves=S` and
/// `misere` may stand anywhere among the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Question {
    count: Count,
    options: Options,
}

/// How many numbers a verb takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Count {
    Exactly(u8),
    OneOrMore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Options {
    None,
    Moves,
    MovesAndPlay,
}

impl Question {
    /// `HEAP… [moves=S] [misere]`: who wins, and how.
    pub const WINNER: Self = Self { count: Count::OneOrMore, options: Options::MovesAndPlay };
    /// `HEAP… [moves=S]`: the heaps' values.
    pub const VALUE: Self = Self { count: Count::OneOrMore, options: Options::Moves };
    /// `FROM COUNT [moves=S]`: the values of up to 256 heaps. The numbers that are kept are the
    /// first heap and the last.
    pub const SPAN: Self = Self { count: Count::Exactly(2), options: Options::Moves };
    /// `[moves=S]`: the period.
    pub const PERIOD: Self = Self { count: Count::Exactly(0), options: Options::Moves };

    /// `count` numbers, and no game. What follows them is left unread.
    pub const fn numbers(count: u8) -> Self {
        Self { count: Count::Exactly(count), options: Options::None }
    }
}

/// Where [`read_request`] keeps what it reads. Users can reach it through [`Source`], but need not.
#[doc(hidden)]
pub trait Store {
    /// Forgets the last request.
    fn clear(&mut self) {}

    fn push(&mut self, number: u64) -> Result<(), Error>;

    fn numbers_mut(&mut self) -> &mut [u64];

    fn play_mut(&mut self) -> &mut Play;

    /// Reads what follows `moves=`.
    fn choose(&mut self, list: &mut Words<'_>) -> Result<(), Error>;

    /// Solves the game for the numbers, or for its period if there are none.
    fn solve(&mut self, _: Question) -> Result<(), Error> {
        Ok(())
    }
}

/// What the game verbs share: the last request's numbers and game. [`Games`](super::Games) is one.
///
/// As a [`Game`], it is that request's, with no value past what the request needed.
pub trait Source: Game + State + Store + Sized {
    /// The games that `games` lists. The first is the default.
    const GAMES: &'static [&'static dyn Game];

    /// The numbers that were read.
    fn numbers(&self) -> &[u64];

    /// Writes `label`, then the game's moves.
    fn write_moves(&self, reply: &mut Writer<'_>, label: &'static str) {
        list::write(reply, label, self.takes());
    }

    /// Reads a request's words, and solves its game as far as `question` needs.
    ///
    /// # Errors
    /// For the first word at fault, if a number is missing, or if the answer is out of reach.
    fn read(&mut self, words: &mut Words<'_>, question: Question) -> Result<(), Error> {
        read_request(self, words, question, |_| Ok(false))
    }

    /// [`Self::read`], for a verb with options of its own. `option` is offered each word that is
    /// not a number, `moves=` or `misere`, and tells whether it has read it. Gives the play.
    ///
    /// # Errors
    /// The same, or that of `option`.
    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        read_request(self, words, question, option).map(|()| *self.play_mut())
    }

    /// [`Self::read`], for a question about the sum of the request's heaps.
    ///
    /// # Errors
    /// The same.
    fn read_sum(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
    ) -> Result<(Sum<'_>, Play), Error> {
        self.read(words, question)?;
        let play = *self.play_mut();
        Ok((Sum::new(self, self.numbers())?, play))
    }
}

/// A console's state that holds the games, and so can serve the game verbs.
///
/// [`Games`](super::Games) is one. So is the pair of it and a state of your own, which your verbs
/// then share.
pub trait HasGames {
    /// A [`Games`](super::Games).
    type Games: Source;

    /// The games.
    fn games(&self) -> &Self::Games;

    /// The same, to read a request into.
    fn games_mut(&mut self) -> &mut Self::Games;
}

impl<G: Source> HasGames for G {
    type Games = G;

    fn games(&self) -> &G {
        self
    }

    fn games_mut(&mut self) -> &mut G {
        self
    }
}

impl<G: Source, T> HasGames for (G, T) {
    type Games = G;

    fn games(&self) -> &G {
        &self.0
    }

    fn games_mut(&mut self) -> &mut G {
        &mut self.0
    }
}

/// [`Source::read_with`], for any store.
pub fn read_request(
    store: &mut impl Store,
    words: &mut Words<'_>,
    question: Question,
    mut option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
) -> Result<(), Error> {
    let Question { count, options } = question;
    let (least, most) = match count {
        Count::Exactly(count) => (count.into(), count.into()),
        Count::OneOrMore => (1, usize::MAX),
    };
    let mut may_choose = options != Options::None;
    store.clear();
    while let Some(initial) = words.initial() {
        let is_full = store.numbers_mut().len() == most;
        // Digits sort before letters, so most numbers are known by their first byte.
        if initial <= b'9' && !is_full {
            store.push(words.number()?)?;
        } else if is_full && options == Options::None {
            break;
        } else if words.keyword("misere") {
            let is_repeated = replace(store.play_mut(), Play::Misere) == Play::Misere;
            if is_repeated || options != Options::MovesAndPlay {
                return Err(Error::BAD_ARGS);
            }
        } else if words.key("moves=") {
            if !replace(&mut may_choose, false) {
                return Err(Error::BAD_ARGS);
            }
            store.choose(words)?;
        } else if !option(words)? {
            return Err(if is_full { Error::BAD_ARGS } else { Error::BAD_NUMBER });
        }
    }
    match store.numbers_mut() {
        numbers if numbers.len() < least => return Err(Error::BAD_ARGS),
        [from, count @ 1..=MAX_COUNT] if question == Question::SPAN => {
            *count = from.checked_add(*count - 1).ok_or(Error::BAD_NUMBER)?;
        }
        _ if question == Question::SPAN => return Err(Error::BAD_NUMBER),
        _ => {}
    }
    store.solve(question)
}
