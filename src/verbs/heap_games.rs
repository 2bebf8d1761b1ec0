//! A firmware's heap games, and the words of a request about one.

use core::fmt;
use core::marker::PhantomData;

use super::others::UNKNOWN_GAME;
use super::source::{Question, Store, TOO_MANY_HEAPS, read_request};
use crate::Play;
use crate::console::{Error, State, Words, Writer};
use crate::rule::{HeapGame, HeapMove};

pub const NO_MISERE: Error = Error::new(&"bad-args no misere play in this game");
pub(super) const PAST_BOUND: Error = Error::new(&"too-big baked only to a bound");

/// The heap games that a firmware has baked in. The first is played unless `game=` names another.
pub trait HeapCatalog {
    /// One or more games, each from [`bake_octal!`](crate::bake_octal) or
    /// [`bake_rule!`](crate::bake_rule).
    const GAMES: &'static [&'static HeapGame<'static>];
}

/// The state for the game verbs, in place of [`Games`](super::Games), when they play the heap games
/// in `C`. A request may have up to `HEAPS` numbers.
///
/// ```
/// use nimrom::console::{Console, Serve};
/// use nimrom::rule::HeapGame;
/// use nimrom::verbs::{HEAP_VERBS, HeapCatalog, HeapGames};
///
/// struct Mine;
///
/// impl HeapCatalog for Mine {
///     const GAMES: &[&HeapGame<'_>] = &[&nimrom::bake_octal!("0.77")];
/// }
///
/// let mut console: Console<HeapGames<Mine>, _> = Console::serving(HeapGames::new(), HEAP_VERBS);
/// let mut packet = [0; 64];
///
/// console.answer(b"move 5 game=kayles");
/// let len = console.fill(&mut packet);
/// assert_eq!(&packet[..len], b"ok heap=1 take=1 leave=2,2\r\n");
/// ```
pub struct HeapGames<C, const HEAPS: usize = 16> {
    play: Play,
    /// Whether the request gave the game's code, and not its name.
    by_code: bool,
    index: usize,
    /// The answer to the last `move`.
    pub(super) best: Option<HeapMove>,
    pub(super) numbers: heapless::Vec<u64, HEAPS>,
    catalog: PhantomData<fn() -> C>,
}

impl<C: HeapCatalog, const HEAPS: usize> HeapGames<C, HEAPS> {
    const DEFAULT: &HeapGame<'_> = C::GAMES.first().expect("a catalog lists at least one game");

    /// With no request read yet.
    pub const fn new() -> Self {
        Self {
            play: Play::Normal,
            by_code: false,
            index: 0,
            best: None,
            numbers: heapless::Vec::new(),
            catalog: PhantomData,
        }
    }

    /// The last request's game.
    pub(super) fn game(&self) -> &'static HeapGame<'static> {
        C::GAMES.get(self.index).unwrap_or(&Self::DEFAULT)
    }

    /// Reads a request's words, and gives the value of its heaps.
    pub(super) fn read(&mut self, words: &mut Words<'_>, question: Question) -> Result<u16, Error> {
        let mut named = None;
        read_request(self, words, question, |words| {
            let is_game = words.key("game=");
            if is_game && named.replace(Self::find(words)?).is_some() {
                return Err(Error::BAD_ARGS);
            }
            Ok(is_game)
        })?;
        (self.index, self.by_code) = named.unwrap_or_default();
        if self.play == Play::Misere {
            return Err(NO_MISERE);
        }
        Ok(self.game().sum(&self.numbers).or(Err(PAST_BOUND))?.value() as u16)
    }

    /// Reads what follows `game=`. Gives the game's index, and whether that was its code.
    fn find(words: &mut Words<'_>) -> Result<(usize, bool), Error> {
        for (index, game) in C::GAMES.iter().enumerate() {
            if words.keyword(game.name()) {
                return Ok((index, false));
            }
            let mut rest = words.clone();
            if game.code().is_some_and(|code| rest.key(code)) {
                while rest.punctuation(b'0') {}
                if rest.end_word() {
                    *words = rest;
                    return Ok((index, true));
                }
            }
        }
        Err(UNKNOWN_GAME)
    }

    /// What the last request called its game.
    pub(super) fn name(&self) -> &'static str {
        self.game().code().filter(|_| self.by_code).unwrap_or(self.game().name())
    }
}

impl<C, const HEAPS: usize> Store for HeapGames<C, HEAPS> {
    fn clear(&mut self) {
        self.play = Play::Normal;
        self.numbers.clear();
    }

    fn push(&mut self, number: u64) -> Result<(), Error> {
        self.numbers.push(number).or(Err(TOO_MANY_HEAPS))
    }

    fn numbers_mut(&mut self) -> &mut [u64] {
        &mut self.numbers
    }

    fn play_mut(&mut self) -> &mut Play {
        &mut self.play
    }

    fn choose(&mut self, _: &mut Words<'_>) -> Result<(), Error> {
        Err(UNKNOWN_GAME)
    }
}

impl<C: HeapCatalog, const HEAPS: usize> State for HeapGames<C, HEAPS> {
    fn info(&self, reply: &mut Writer<'_>) {
        reply.small(" heaps=", HEAPS as u32);
        reply.text(" game=");
        reply.text(Self::DEFAULT.name());
    }
}

impl<C: HeapCatalog, const HEAPS: usize> Default for HeapGames<C, HEAPS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C, const HEAPS: usize> fmt::Debug for HeapGames<C, HEAPS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, numbers, .. } = self;
        f.debug_struct("HeapGames").field("index", index).field("numbers", numbers).finish()
    }
}

#[cfg(feature = "defmt")]
impl<C, const HEAPS: usize> defmt::Format for HeapGames<C, HEAPS> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "HeapGames {{ numbers: {}, .. }}", self.numbers.as_slice());
    }
}
