//! [`Games`], the state that the verbs share on a board. It reads which game a request asks about, and
//! finds that game's values.

use core::fmt;
use core::marker::PhantomData;

use super::choice::{Choice, Lookup, Naming, default, listed};
use super::request::{self, ReadOption};
use super::source::sum_of;
use super::{Catalog, CatalogOnly, Others, Question, Source, list};
use crate::console::{Error, State, Words, Writer};
use crate::game::subtraction::formula::Pair;
use crate::sealed::Sealed;
use crate::{Game, Move, Periodicity, Play, Rule};

/// The state that takes the least flash. It answers only for the first game of the catalog `C`, and
/// refuses `moves=` and `game=`.
pub type OneGame<C, const HEAPS: usize = 16> = Games<C, CatalogOnly, HEAPS, 0>;

/// The state for the verbs that ask about games. It answers for the games in the [`Catalog`] `C`. `O`
/// says what it does with any other moves: see [`Others`].
///
/// A request may have up to `HEAPS` numbers and list up to `MOVES` moves. `Games` also implements
/// [`Game`], as whichever game the last request chose.
pub struct Games<C, O = CatalogOnly, const HEAPS: usize = 16, const MOVES: usize = 16> {
    pub(super) choice: Choice<MOVES>,
    pub(super) numbers: heapless::Vec<u64, HEAPS>,
    others: O,
    catalog: PhantomData<fn() -> C>,
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize>
    Games<C, O, HEAPS, MOVES>
{
    /// A new state, in which no request has been read and nothing is solved at run time yet.
    pub const fn new() -> Self {
        let numbers = heapless::Vec::new();
        Self { choice: Choice::DEFAULT, numbers, others: O::EMPTY, catalog: PhantomData }
    }

    /// Reads a request's numbers and its choice of game into `self`, and returns whether it asks for
    /// normal or misère play. It does not solve the game: [`Self::solve`] does that.
    pub(super) fn read_unsolved(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: ReadOption<'_>,
    ) -> Result<Play, Error> {
        let Self { choice, numbers, .. } = self;
        (choice.lookup, choice.naming) = (Lookup::Listed(0), Naming::NotAtAll);
        let choose = |key, words: &mut Words<'_>| choice.read::<C, O>(key, words);
        request::read(words, question, numbers, choose, option)
    }

    /// The winning move in these `heaps` of the chosen game.
    pub(super) fn winning_move(&self, heaps: &[u64], play: Play) -> Result<Option<Move>, Error> {
        sum_of(self, heaps, play).map(|sum| sum.winning_move())
    }

    /// Gets ready to answer for a chosen list of moves that is not baked. Any other game needs nothing
    /// done.
    ///
    /// One or two moves get their formula. More are solved in the workspace, as far as the largest of
    /// `heaps`, or of the request's numbers if `heaps` is `None`. With no heaps at all, as in `period`,
    /// they are solved until the period is proved.
    pub(super) fn solve(&mut self, heaps: Option<&[u64]>) -> Result<(), Error> {
        if !O::PLAYS_OTHERS || !matches!(self.choice.lookup, Lookup::Workspace) {
            return Ok(());
        }
        if let Some(pair) = Pair::of(self.choice.set.as_slice()) {
            self.choice.lookup = Lookup::Pair(pair);
            return Ok(());
        }
        // `reach` is the largest heap to solve. No workspace holds `u32::MAX` values, so that number
        // asks for the period, and serves for every larger heap too.
        let heaps = heaps.unwrap_or(&self.numbers);
        let mut reach = if heaps.is_empty() { u32::MAX } else { 0 };
        for &heap in heaps {
            reach = reach.max(heap.try_into().unwrap_or(u32::MAX));
        }
        self.others.solve(&self.choice.set, reach.into())
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Source
    for Games<C, O, HEAPS, MOVES>
{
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
                let code = game.code().filter(|_| self.choice.naming == Naming::ByCode);
                reply.text(" game=");
                reply.covered(code.unwrap_or(game.name()).as_bytes());
            }
            rule => list::write(reply, " moves=", rule),
        }
    }

    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        mut option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        let play = self.read_unsolved(words, question, &mut option)?;
        self.solve(None).map(|()| play)
    }
}

impl<C, O, const HEAPS: usize, const MOVES: usize> Sealed for Games<C, O, HEAPS, MOVES> {}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Game
    for Games<C, O, HEAPS, MOVES>
{
    fn value(&self, heap: u64) -> Option<u64> {
        match &self.choice.lookup {
            // The default game has an arm of its own because it is a constant. The compiler can then
            // simplify its lookup, to a third of the instructions.
            Lookup::Listed(0) => default::<C>().value(heap),
            Lookup::Listed(index) => listed::<C>(*index).value(heap),
            _ if !O::PLAYS_OTHERS => None,
            Lookup::Range(range) => range.value(heap),
            Lookup::Pair(pair) => Some(pair.grundy(heap).into()),
            Lookup::Workspace => self.others.solved()?.value(heap),
        }
    }

    fn period(&self) -> Option<Periodicity> {
        match &self.choice.lookup {
            Lookup::Listed(index) => listed::<C>(*index).period(),
            _ if !O::PLAYS_OTHERS => None,
            Lookup::Range(range) => range.period(),
            Lookup::Pair(pair) => Some(pair.periodicity()),
            Lookup::Workspace => self.others.solved()?.period(),
        }
    }

    #[inline(always)] // Drops the code for any kind of rule that the catalog lacks.
    fn rule(&self) -> Rule<'_> {
        self.choice.rule::<C>()
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> State
    for Games<C, O, HEAPS, MOVES>
{
    const CATALOG: &'static [&'static dyn Game] = C::GAMES;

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
