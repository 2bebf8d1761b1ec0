//! A firmware's games, and the one that is in play.

use core::fmt;

use super::{Arena, Changes, View, explain, round, say};
use crate::console::{Error, State, Words, Writer};
use crate::sealed::Sealed;
use crate::verbs::choice::Choice;
use crate::verbs::{Catalog, CatalogOnly, Games, Others, Question, Source};
use crate::{Duel, Game, Level, Move, Play, Sum};

/// What shows the game in play somewhere else too, such as on LEDs. `()` shows it nowhere.
pub trait Watcher {
    /// Whether the console describes the game too, in `#` lines. They take about 2 KiB of flash.
    const COMMENTS: bool = true;

    /// Sees the game as it is about to stand, when it `is_new` or after a `take`.
    ///
    /// # Errors
    /// If it cannot show that. The request is then refused, and the game stays as it was.
    fn follow<const ROOM: usize>(&mut self, next: &Duel<ROOM>, is_new: bool) -> Result<(), Error>;

    /// Adds to the reply to `board`, in the form ` key=value`.
    fn write(&self, reply: &mut Writer<'_>) {
        let _ = reply;
    }
}

impl Watcher for () {
    fn follow<const ROOM: usize>(&mut self, _: &Duel<ROOM>, _: bool) -> Result<(), Error> {
        Ok(())
    }
}

/// The state for every verb: [`Games`] with the same parameters, and a game in play that `W` watches.
///
/// The game has room for `HEAPS` heaps. Questions between its moves do not disturb it.
#[repr(C)] // What questions use goes first, so that it is reached by short offsets.
pub struct Playing<C, O = CatalogOnly, W = (), const HEAPS: usize = 16, const MOVES: usize = 16> {
    games: Games<C, O, HEAPS, MOVES>,
    /// The game in play.
    chosen: Choice<MOVES>,
    changes: Changes,
    duel: Duel<HEAPS>,
    watcher: W,
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize>
    Playing<C, O, (), HEAPS, MOVES>
{
    /// With no game in play.
    pub const fn new() -> Self {
        Self::watched_by(())
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize>
    Playing<C, O, W, HEAPS, MOVES>
{
    /// The same, with a `watcher`.
    pub const fn watched_by(watcher: W) -> Self {
        let (chosen, changes) = (Choice::DEFAULT, Changes::NONE);
        Self { games: Games::new(), chosen, changes, duel: Duel::new(), watcher }
    }

    /// Starts the game with this index in the catalog as `new` does, for a firmware that has buttons
    /// too. Call it only while the console has no output.
    ///
    /// # Errors
    /// If there is no such game, or as for `new`. The last game then goes on.
    pub fn start(
        &mut self,
        game: usize,
        heaps: &[u64],
        play: Play,
        level: Level,
    ) -> Result<(), Error> {
        self.games.choose_listed(game, heaps)?;
        self.begin(play, level)
    }

    /// The duel and the watcher, for the rest of your firmware.
    pub const fn parts_mut(&mut self) -> (&mut Duel<HEAPS>, &mut W) {
        (&mut self.duel, &mut self.watcher)
    }

    /// The same with the duel's game, which is solved again if a question has used the workspace.
    /// Call it only while the console has no output.
    pub fn resume(&mut self) -> (&mut Duel<HEAPS>, &impl Game, &mut W) {
        let game = self.games.recall(&self.chosen, self.duel.heaps());
        (&mut self.duel, game, &mut self.watcher)
    }
}

impl<C, O, W, const HEAPS: usize, const MOVES: usize> Sealed for Playing<C, O, W, HEAPS, MOVES> {}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> Arena
    for Playing<C, O, W, HEAPS, MOVES>
{
    fn begin(&mut self, play: Play, level: Level) -> Result<(), Error> {
        let Self { games, duel, watcher, .. } = self;
        Sum::new(games, games.numbers(), play)?;
        let mut next = *duel;
        next.start(games, games.numbers(), play, level)?;
        watcher.follow(&next, true)?;
        (*duel, self.chosen) = (next, games.choice.clone());
        Ok(())
    }

    fn round(&mut self, made: Move) -> Result<Option<Move>, Error> {
        let (duel, game, watcher) = self.resume();
        let mut next = *duel;
        let reply = round(&mut next, game, made, |duel| Ok(duel.choose(game)))?;
        watcher.follow(&next, false)?;
        *duel = next;
        Ok(reply)
    }

    fn view(&self) -> View<'_> {
        View::new(&self.duel, self.changes)
    }

    fn changes(&mut self) -> &mut Changes {
        &mut self.changes
    }

    fn write_rule(&self, out: &mut Writer<'_>) {
        say::rule(self.chosen.any_rule::<C>(), out);
    }

    fn write_more(&self, reply: &mut Writer<'_>) {
        self.watcher.write(reply);
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> State
    for Playing<C, O, W, HEAPS, MOVES>
{
    const COMMENTS: bool = W::COMMENTS;

    fn info(&self, reply: &mut Writer<'_>) {
        self.games.info(reply);
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        explain(self, refusal, reply);
    }

    fn guide(&self, out: &mut Writer<'_>) {
        say::guide(C::GAMES, O::PLAYS_OTHERS, out);
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> Source
    for Playing<C, O, W, HEAPS, MOVES>
{
    const GAMES: &'static [&'static dyn Game] = C::GAMES;
    const TAKES_GAME: bool = MOVES > 0;

    fn game(&self) -> &impl Game {
        &self.games
    }

    fn numbers(&self) -> &[u64] {
        self.games.numbers()
    }

    fn write_game(&self, reply: &mut Writer<'_>) {
        self.games.write_game(reply);
    }

    fn read_with(
        &mut self,
        words: &mut Words<'_>,
        question: Question,
        option: impl FnMut(&mut Words<'_>) -> Result<bool, Error>,
    ) -> Result<Play, Error> {
        self.games.read_with(words, question, option)
    }
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize> Default
    for Playing<C, O, (), HEAPS, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<C, O, W, const HEAPS: usize, const MOVES: usize> fmt::Debug
    for Playing<C, O, W, HEAPS, MOVES>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playing").field("duel", &self.duel).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<C, O, W, const HEAPS: usize, const MOVES: usize> defmt::Format
    for Playing<C, O, W, HEAPS, MOVES>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Playing {{ duel: {}, .. }}", self.duel);
    }
}
