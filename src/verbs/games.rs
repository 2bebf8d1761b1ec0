//! A firmware's games: its own, and perhaps any other that a request names.

use core::fmt;
use core::marker::PhantomData;

use super::list::{self, BAD_LIST, TOO_MANY_MOVES};
use super::others::{CatalogOnly, Others, UNKNOWN_GAME};
use super::source::{Question, Source, Store, TOO_MANY_HEAPS};
use crate::console::{Error, State, Words, Writer};
use crate::game::formula::Pair;
use crate::game::{Kind, LISTED};
use crate::sealed::Sealed;
use crate::{Game, MoveRange, MoveSet, Moves, Periodicity, Play};

/// The games that a firmware has baked in. The first is played unless a request names another.
///
/// It is a type, rather than a value, so that it takes no RAM and its lookups are inlined.
pub trait Catalog {
    /// One or more games, each from [`bake!`](crate::bake).
    const GAMES: &'static [&'static dyn Game];
}

/// [`DEFAULT_GAME`](crate::DEFAULT_GAME), then the games that `NIMROM_GAMES` named.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Baked;

impl Catalog for Baked {
    const GAMES: &'static [&'static dyn Game] = LISTED;
}

/// The least state: only the first game of `C`, and no `moves=`.
pub type OneGame<C, const HEAPS: usize = 16> = Games<C, CatalogOnly, HEAPS, 0>;

/// The game that a request plays. A `&dyn Game` could not point into the state that holds it.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // The default game must be all zeros, for a `static` to take no flash.
enum Choice {
    /// The one with this index in the catalog.
    Listed(usize),
    Range(MoveRange),
    /// A list of moves, with the workspace's values.
    Solved,
    Pair(Pair),
}

/// The state for the game verbs: the games in `C`, and through `O` any others.
///
/// A request may have up to `HEAPS` numbers and list up to `MOVES` moves.
#[repr(C)] // The workspace goes last, so that the other fields are reached by short offsets.
pub struct Games<C, O = CatalogOnly, const HEAPS: usize = 16, const MOVES: usize = 16> {
    play: Play,
    choice: Choice,
    numbers: heapless::Vec<u64, HEAPS>,
    set: MoveSet<MOVES>,
    others: O,
    catalog: PhantomData<fn() -> C>,
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize>
    Games<C, O, HEAPS, MOVES>
{
    const DEFAULT: &dyn Game = *C::GAMES.first().expect("a catalog lists at least one game");

    const TAKES_MOVES: bool = MOVES > 0;

    /// With nothing solved yet.
    pub const fn new() -> Self {
        Self {
            play: Play::Normal,
            choice: Choice::Listed(0),
            numbers: heapless::Vec::new(),
            set: MoveSet::EMPTY,
            others: O::EMPTY,
            catalog: PhantomData,
        }
    }

    /// With only one game listed, the compiler sees which it is, and inlines its lookups.
    fn listed(index: usize) -> &'static dyn Game {
        if C::GAMES.len() == 1 {
            Self::DEFAULT
        } else {
            *C::GAMES.get(index).unwrap_or(&Self::DEFAULT)
        }
    }

    /// Reads a list of moves. A lone range stays a range, and one in a longer list is expanded.
    ///
    /// The parser behind `MoveSet::from_str` takes too much flash to serve here as well.
    fn parse(&mut self, list: &mut Words<'_>) -> Result<(), Error> {
        self.set.clear();
        loop {
            let (range, is_range) = list::item(list).ok_or(BAD_LIST)?;
            let more = list.punctuation(b',');
            if !more && !list.end_word() {
                return Err(BAD_LIST);
            }
            if is_range && !more && !matches!(self.choice, Choice::Solved) {
                self.choice = Choice::Range(range);
                return Ok(());
            }
            self.choice = Choice::Solved;
            let mut take = range.least();
            while take <= range.most() {
                self.set.insert(take.try_into().or(Err(BAD_LIST))?).or(Err(TOO_MANY_MOVES))?;
                take += 1;
            }
            if !more {
                return Ok(());
            }
        }
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Store
    for Games<C, O, HEAPS, MOVES>
{
    fn clear(&mut self) {
        (self.play, self.choice) = (Play::Normal, Choice::Listed(0));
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

    fn choose(&mut self, list: &mut Words<'_>) -> Result<(), Error> {
        if !Self::TAKES_MOVES {
            return Err(UNKNOWN_GAME);
        }
        self.parse(list)?;
        if !O::PLAYS_OTHERS {
            let index =
                (0..C::GAMES.len()).find(|&index| Self::listed(index).takes() == self.takes());
            self.choice = Choice::Listed(index.ok_or(UNKNOWN_GAME)?);
            return Ok(());
        }
        // Only a table is worth finding now, since any range is answered in closed form.
        let moves = self.set.as_slice();
        let is_named = |&index: &usize| match Self::listed(index).takes().0 {
            Kind::List(listed) => listed.iter().eq(moves),
            _ => false,
        };
        if let Some(index) = (0..C::GAMES.len()).find(is_named) {
            self.choice = Choice::Listed(index);
        }
        Ok(())
    }

    fn solve(&mut self, _: Question) -> Result<(), Error> {
        if O::PLAYS_OTHERS && matches!(self.choice, Choice::Solved) {
            if let Some(pair) = Pair::of(self.set.as_slice()) {
                self.choice = Choice::Pair(pair);
            } else {
                // Any heap past 32 bits needs the period, as does a request with none.
                let mut reach = if self.numbers.is_empty() { u32::MAX } else { 0 };
                for &heap in &self.numbers {
                    reach = reach.max(heap.try_into().unwrap_or(u32::MAX));
                }
                self.others.solve(&self.set, reach.into())?;
            }
        }
        Ok(())
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Source
    for Games<C, O, HEAPS, MOVES>
{
    const GAMES: &'static [&'static dyn Game] = C::GAMES;

    fn numbers(&self) -> &[u64] {
        &self.numbers
    }
}

impl<C, O, const HEAPS: usize, const MOVES: usize> Sealed for Games<C, O, HEAPS, MOVES> {}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Game
    for Games<C, O, HEAPS, MOVES>
{
    fn value(&self, heap: u64) -> Option<u64> {
        match &self.choice {
            Choice::Listed(index) => Self::listed(*index).value(heap),
            _ if !O::PLAYS_OTHERS => None,
            Choice::Range(range) => range.value(heap),
            Choice::Pair(pair) => Some(pair.grundy(heap).into()),
            Choice::Solved => self.others.solved()?.value(heap),
        }
    }

    fn takes(&self) -> Moves<'_> {
        match &self.choice {
            Choice::Listed(index) => Self::listed(*index).takes(),
            Choice::Range(range) => range.takes(),
            Choice::Pair(_) | Choice::Solved => self.set.takes(),
        }
    }

    fn period(&self) -> Option<Periodicity> {
        match &self.choice {
            Choice::Listed(index) => Self::listed(*index).period(),
            _ if !O::PLAYS_OTHERS => None,
            Choice::Range(range) => range.period(),
            Choice::Pair(pair) => Some(pair.periodicity()),
            Choice::Solved => self.others.solved()?.period(),
        }
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> State
    for Games<C, O, HEAPS, MOVES>
{
    fn info(&self, reply: &mut Writer<'_>) {
        reply.small(" heaps=", HEAPS as u32);
        if Self::TAKES_MOVES {
            reply.small(" moves=", MOVES as u32);
        }
        if O::PLAYS_OTHERS {
            reply.small(" workspace=", O::CAPACITY as u32);
        }
        list::write(reply, " game=", Self::DEFAULT.takes());
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Default
    for Games<C, O, HEAPS, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<C, O, const HEAPS: usize, const MOVES: usize> fmt::Debug for Games<C, O, HEAPS, MOVES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { choice, numbers, .. } = self;
        f.debug_struct("Games").field("choice", choice).field("numbers", numbers).finish()
    }
}

#[cfg(feature = "defmt")]
impl<C, O, const HEAPS: usize, const MOVES: usize> defmt::Format for Games<C, O, HEAPS, MOVES> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Games {{ numbers: {}, .. }}", self.numbers.as_slice());
    }
}
