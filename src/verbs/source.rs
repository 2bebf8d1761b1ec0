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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Question {
    /// How many numbers it takes, or [`HEAPS`].
    count: isize,
    options: Options,
}

/// As a count of numbers: never reached, and met by one.
const HEAPS: isize = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Options {
    None,
    Moves,
    MovesAndPlay,
}

impl Question {
    /// `HEAP… [moves=S] [misere]`: who wins, and how.
    pub const WINNER: Self = Self { count: HEAPS, options: Options::MovesAndPlay };
    /// `HEAP… [moves=S]`: the heaps' values.
    pub const VALUE: Self = Self { count: HEAPS, options: Options::Moves };
    /// `FROM COUNT [moves=S]`: the values of up to 256 heaps. The numbers that are kept are the
    /// first heap and the last.
    pub const SPAN: Self = Self { count: 2, options: Options::Moves };
    /// `[moves=S]`: the period.
    pub const PERIOD: Self = Self { count: 0, options: Options::Moves };

    /// `count` numbers, and no game. What follows them is left unread.
    pub const fn numbers(count: u8) -> Self {
        Self { count: count as isize, options: Options::None }
    }
}

/// The half of [`Source`] that is not for users.
pub trait Store {
    /// Forgets the last request.
    fn clear(&mut self);

    fn push(&mut self, number: u64) -> Result<(), Error>;

    fn numbers_mut(&mut self) -> &mut [u64];

    fn play_mut(&mut self) -> &mut Play;

    /// Reads what follows `moves=`.
    fn choose(&mut self, list: &mut Words<'_>) -> Result<(), Error>;

    /// Solves the game for the numbers, or for its period if there are none.
    fn solve(&mut self, question: Question) -> Result<(), Error>;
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
        read_words(self, words, question)?;
        self.solve(question)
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

/// The first half of [`Source::read`], which solves nothing.
pub fn read_words(
    source: &mut impl Source,
    words: &mut Words<'_>,
    question: Question,
) -> Result<(), Error> {
    let Question { count, options } = question;
    let mut may_choose = options != Options::None;
    source.clear();
    while let Some(initial) = words.initial() {
        let full = source.numbers().len().cast_signed() == count;
        if initial <= b'9' && !full {
            source.push(words.number()?)?;
        } else if full && options == Options::None {
            break;
        } else if words.keyword("misere") {
            if replace(source.play_mut(), Play::Misere) == Play::Misere
                || options != Options::MovesAndPlay
            {
                return Err(Error::BAD_ARGS);
            }
        } else if !words.key("moves=") {
            return Err(if full { Error::BAD_ARGS } else { Error::BAD_NUMBER });
        } else if replace(&mut may_choose, false) {
            source.choose(words)?;
        } else {
            return Err(Error::BAD_ARGS);
        }
    }
    if source.numbers().len() < count.unsigned_abs() {
        return Err(Error::BAD_ARGS);
    }
    if question == Question::SPAN
        && let [from, count] = source.numbers_mut()
    {
        let past_first = Some(count.wrapping_sub(1)).filter(|&past| past < MAX_COUNT);
        *count = past_first.and_then(|past| from.checked_add(past)).ok_or(Error::BAD_NUMBER)?;
    }
    Ok(())
}
