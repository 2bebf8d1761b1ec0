//! A firmware's games: its own, and perhaps any other that a request names.

use core::fmt;
use core::marker::PhantomData;

use super::choice::{Choice, Values, listed};
use super::others::UNKNOWN_GAME;
use super::{CatalogOnly, Others, Question, Source, list, request};
use crate::console::{Error, State, Words, Writer};
use crate::game::subtraction::formula::Pair;
use crate::game::subtraction::{LISTED, STOCK};
use crate::sealed::Sealed;
use crate::{Game, Periodicity, Play, Rule};

/// The games that a firmware has baked in. The first is played unless a request names another.
///
/// It is a type, rather than a value, so that it takes no RAM and its lookups are inlined.
pub trait Catalog {
    /// One or more games, of any kinds.
    const GAMES: &'static [&'static dyn Game];
}

/// [`DEFAULT_GAME`](crate::DEFAULT_GAME), then the games that `NIMROM_GAMES` named.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Baked;

impl Catalog for Baked {
    const GAMES: &'static [&'static dyn Game] = LISTED;
}

/// The games of the stock images: the [`Baked`] ones, and then Kayles and Dawson's two.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stock;

impl Catalog for Stock {
    const GAMES: &'static [&'static dyn Game] = STOCK;
}

/// The least state: only the first game of `C`, with no `moves=` or `game=`.
pub type OneGame<C, const HEAPS: usize = 16> = Games<C, CatalogOnly, HEAPS, 0>;

/// The state for the game verbs: the games in `C`, and through `O` any others.
///
/// A request may have up to `HEAPS` numbers and list up to `MOVES` moves. As a [`Game`], this is the
/// last request's.
#[repr(C)] // The workspace goes last, so that the other fields are reached by short offsets.
pub struct Games<C, O = CatalogOnly, const HEAPS: usize = 16, const MOVES: usize = 16> {
    pub(super) choice: Choice<MOVES>,
    numbers: heapless::Vec<u64, HEAPS>,
    others: O,
    catalog: PhantomData<fn() -> C>,
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize>
    Games<C, O, HEAPS, MOVES>
{
    /// With nothing solved yet.
    pub const fn new() -> Self {
        let numbers = heapless::Vec::new();
        Self { choice: Choice::DEFAULT, numbers, others: O::EMPTY, catalog: PhantomData }
    }

    /// Acts as if a request had named the game with this `index`, and these `heaps`.
    pub(super) fn choose_listed(&mut self, index: usize, heaps: &[u64]) -> Result<(), Error> {
        C::GAMES.get(index).ok_or(UNKNOWN_GAME)?;
        self.choice.values = Values::Listed(index);
        self.numbers.clear();
        heaps.iter().try_for_each(|&heap| self.numbers.push(heap)).or(Err(request::TOO_MANY_HEAPS))
    }

    /// Goes back to the game of an earlier request, for these `heaps`.
    pub(super) fn recall(&mut self, choice: &Choice<MOVES>, heaps: &[u64]) -> &Self {
        self.choice.clone_from(choice);
        self.numbers.clear();
        // That request had a number and was solved, and heaps only shrink. So neither call fails.
        let _ = self.numbers.push(heaps.iter().copied().max().unwrap_or(0));
        let _ = self.solve();
        self
    }

    /// Solves a list of moves for the numbers, or for its period if there are none.
    fn solve(&mut self) -> Result<(), Error> {
        if !O::PLAYS_OTHERS || !matches!(self.choice.values, Values::Solved) {
            return Ok(());
        }
        if let Some(pair) = Pair::of(self.choice.set.as_slice()) {
            self.choice.values = Values::Pair(pair);
            return Ok(());
        }
        // Any heap past 32 bits needs the period too.
        let mut reach = if self.numbers.is_empty() { u32::MAX } else { 0 };
        for &heap in &self.numbers {
            reach = reach.max(heap.try_into().unwrap_or(u32::MAX));
        }
        self.others.solve(&self.choice.set, reach.into())
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Source
    for Games<C, O, HEAPS, MOVES>
{
    const GAMES: &'static [&'static dyn Game] = C::GAMES;
    const TAKES_GAME: bool = MOVES > 0;

    fn game(&self) -> &impl Game {
        self
    }

    fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    fn write_game(&self, reply: &mut Writer<'_>) {
        match self.rule() {
            Rule::Named(game) => {
                let name = game.code().filter(|_| self.choice.by_code).unwrap_or(game.name());
                reply.text(" game=");
                reply.covered(name.as_bytes());
            }
            rule => list::write(reply, " moves=", rule),
        }
    }

    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        let Self { choice, numbers, .. } = self;
        (choice.values, choice.by_code) = (Values::Listed(0), false);
        let choose = |key, words: &mut Words<'_>| choice.read::<C, O>(key, words);
        let play = request::read(words, question, numbers, choose, option)?;
        self.solve().map(|()| play)
    }
}

impl<C, O, const HEAPS: usize, const MOVES: usize> Sealed for Games<C, O, HEAPS, MOVES> {}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Game
    for Games<C, O, HEAPS, MOVES>
{
    fn value(&self, heap: u64) -> Option<u64> {
        match &self.choice.values {
            Values::Listed(index) => listed::<C>(*index).value(heap),
            _ if !O::PLAYS_OTHERS => None,
            Values::Range(range) => range.value(heap),
            Values::Pair(pair) => Some(pair.grundy(heap).into()),
            Values::Solved => self.others.solved()?.value(heap),
        }
    }

    fn period(&self) -> Option<Periodicity> {
        match &self.choice.values {
            Values::Listed(index) => listed::<C>(*index).period(),
            _ if !O::PLAYS_OTHERS => None,
            Values::Range(range) => range.period(),
            Values::Pair(pair) => Some(pair.periodicity()),
            Values::Solved => self.others.solved()?.period(),
        }
    }

    #[inline(always)]
    fn rule(&self) -> Rule<'_> {
        if C::GAMES.len() == 1 { self.choice.rule::<C>() } else { self.choice.any_rule::<C>() }
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> State
    for Games<C, O, HEAPS, MOVES>
{
    fn info(&self, reply: &mut Writer<'_>) {
        reply.small(" heaps=", HEAPS as u32);
        if MOVES > 0 {
            reply.small(" moves=", MOVES as u32);
        }
        if O::PLAYS_OTHERS {
            reply.small(" workspace=", O::CAPACITY as u32);
        }
        list::write(reply, " game=", listed::<C>(0).rule());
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
