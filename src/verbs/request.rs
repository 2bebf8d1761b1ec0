//! Reading the arguments that the verbs about games have in common: numbers, `moves=` or `game=`, and
//! `misere`. A board and a computer both use this code.

use core::mem::replace;

use heapless::VecView;

use crate::console::{Error, Words};
use crate::{Play, Unsolved};

pub const TOO_MANY_HEAPS: Error = Error::new(&"too-big too many heaps");
/// The refusal of a game whose splits could make more heaps than the device can hold. Its text is
/// unfinished: `Seat::write_limits` appends that number of heaps, and the largest single heap that is
/// safe.
pub const NO_ROOM: Error = Error::new(&"too-big play could make over ");
pub const NO_PERIOD: Error = Error::new(&"too-big no period is proved");
/// The most values in one `table` reply.
pub const MAX_COUNT: u64 = 256;

impl From<Unsolved> for Error {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::TooBig => Self::new(&"too-big past what is baked"),
            Unsolved::NoMisere => Self::new(&"bad-args no misere play in this game"),
            Unsolved::NoRoom => NO_ROOM,
        }
    }
}

/// The form of a verb's arguments: how many numbers it takes, and whether it takes a game and `misere`.
/// The game is written `moves=S` or `game=G`, and is shown as `GAME` below. It and `misere` may stand
/// anywhere among the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Question {
    count: Count,
    options: Accepts,
}

/// How many numbers a verb takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Count {
    Exactly(u8),
    OneOrMore,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Accepts {
    None,
    Game,
    GameAndPlay,
}

impl Question {
    /// `HEAP… [GAME] [misere]`: who wins, and how.
    pub const WINNER: Self = Self { count: Count::OneOrMore, options: Accepts::GameAndPlay };
    /// `HEAP… [GAME]`: the heaps' values.
    pub const VALUE: Self = Self { count: Count::OneOrMore, options: Accepts::Game };
    /// `FROM COUNT [GAME]`: the values of up to 256 heaps. Once read, the two numbers are the first
    /// heap and the last, so `10 3` is kept as 10 and 12.
    pub const SPAN: Self = Self { count: Count::Exactly(2), options: Accepts::Game };
    /// `[GAME]`: the period.
    pub const PERIOD: Self = Self { count: Count::Exactly(0), options: Accepts::Game };

    /// `[HEAP…] [GAME] [misere]`: the arguments of `new`, which begins a game.
    pub(crate) const START: Self = Self { count: Count::Any, ..Self::WINNER };

    /// `[GAME] [misere]`: the arguments of `period` on a computer, which also has periods for misère
    /// play.
    #[cfg(feature = "std")]
    pub(crate) const ANY_PERIOD: Self = Self { options: Accepts::GameAndPlay, ..Self::PERIOD };

    /// `count` numbers, and no game. What follows them is left unread.
    pub const fn numbers(count: u8) -> Self {
        Self { count: Count::Exactly(count), options: Accepts::None }
    }
}

/// The word that a request names its game with.
#[derive(Clone, Copy, PartialEq)]
pub enum GameKey {
    Moves,
    Game,
}

/// A callback for a verb's own options. It is called at a word that is no number, game or `misere`. It
/// reads the word and returns `true` if it knows it, and otherwise returns `false`.
pub type ReadOption<'a> = &'a mut dyn FnMut(&mut Words<'_>) -> Result<bool, Error>;

/// Reads a request's arguments in the form that `question` gives. It puts the numbers in `numbers`, and
/// returns whether play is normal or misère. `choose` is called to read what follows `moves=` or
/// `game=`, and `option` to read any other word.
pub fn read(
    words: &mut Words<'_>,
    question: Question,
    numbers: &mut VecView<u64>,
    mut choose: impl FnMut(GameKey, &mut Words<'_>) -> Result<(), Error>,
    option: ReadOption<'_>,
) -> Result<Play, Error> {
    let Question { count, options } = question;
    let (least, most) = match count {
        Count::Exactly(count) => (count.into(), count.into()),
        Count::OneOrMore => (1, usize::MAX),
        Count::Any => (0, usize::MAX),
    };
    let (mut play, mut may_choose) = (Play::Normal, options != Accepts::None);
    numbers.clear();
    while let Some(initial) = words.initial() {
        let is_full = numbers.len() == most;
        // In ASCII the digits come before the letters, so one comparison tells a number from a keyword.
        // Punctuation such as `-` passes it too, and `number` then refuses that.
        if initial <= b'9' && !is_full {
            numbers.push(words.number()?).or(Err(TOO_MANY_HEAPS))?;
        } else if is_full && options == Accepts::None {
            break;
        } else if words.keyword("misere") {
            if replace(&mut play, Play::Misere) == Play::Misere || options != Accepts::GameAndPlay {
                return Err(Error::BAD_ARGS);
            }
        } else if let Some(key) = key(words) {
            if !replace(&mut may_choose, false) {
                return Err(Error::BAD_ARGS);
            }
            choose(key, words)?;
        } else if !option(words)? {
            return Err(if is_full { Error::BAD_ARGS } else { Error::BAD_NUMBER });
        }
    }
    match &mut numbers[..] {
        numbers if numbers.len() < least => return Err(Error::BAD_ARGS),
        [from, count @ 1..=MAX_COUNT] if question == Question::SPAN => {
            *count = from.checked_add(*count - 1).ok_or(Error::BAD_NUMBER)?;
        }
        _ if question == Question::SPAN => return Err(Error::BAD_NUMBER),
        _ => {}
    }
    Ok(play)
}

fn key(words: &mut Words<'_>) -> Option<GameKey> {
    if words.key("moves=") {
        Some(GameKey::Moves)
    } else {
        words.key("game=").then_some(GameKey::Game)
    }
}
