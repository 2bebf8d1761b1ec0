//! [`Playing`], the state of a board that plays games as well as answering questions, and the
//! [`Watcher`] through which a firmware sees the game.

use core::fmt;

use super::{Describe, NewWords, Offered, Referee, Request, Seat, list_starts, say};
use crate::console::{Comments, Error, State, Words, Writer};
use crate::verbs::catalog::{check_starts, longest_name};
use crate::verbs::choice::{Choice, Lookup, Naming};
use crate::verbs::request::NO_ROOM;
use crate::verbs::{Catalog, CatalogOnly, Games, Others, Question, Source, Start};
use crate::{Duel, Game, Level, Play, Rule};

/// A firmware's hook into the game in play. It sees the game after each change, so it can show it on
/// LEDs or keep a score. `()` is a watcher that does nothing.
pub trait Watcher {
    /// Whether the console describes the game too, in `#` lines, and says after a refused move what to
    /// type instead. That takes about 4 KiB of flash.
    const COMMENTS: bool = true;

    /// Sees the heaps of a game that is about to start.
    ///
    /// # Errors
    /// If it cannot show them. The start is then refused, and the last game goes on.
    fn admit(&self, heaps: &[u64]) -> Result<(), Error> {
        let _ = heaps;
        Ok(())
    }

    /// Is called when a game has begun, with `is_new` true, and after each later request that has
    /// changed the game, with `is_new` false.
    fn follow<const ROOM: usize>(&mut self, duel: &Duel<ROOM>, is_new: bool);

    /// Adds to the reply to `board`, to `pass` and to each move, in the form ` key=value`.
    fn write(&self, reply: &mut Writer<'_>) {
        let _ = reply;
    }
}

impl Watcher for () {
    fn follow<const ROOM: usize>(&mut self, _: &Duel<ROOM>, _: bool) {}
}

/// The most heaps in a game on a board.
const ROOM: usize = 32;

/// The state for a console that plays games as well as answering questions. It is a [`Games`], whose
/// parameters `C`, `O`, `HEAPS` and `MOVES` it shares, together with the game in play and a [`Watcher`]
/// `W` of that game.
///
/// The game has room for 32 heaps. Questions between its moves do not disturb it.
pub struct Playing<C, O = CatalogOnly, W = (), const HEAPS: usize = 16, const MOVES: usize = 16> {
    games: Games<C, O, HEAPS, MOVES>,
    /// Which game is in play.
    chosen: Choice<MOVES>,
    seat: Seat<ROOM>,
    watcher: W,
}

impl<C: Catalog, O: Others<MOVES>, const HEAPS: usize, const MOVES: usize>
    Playing<C, O, (), HEAPS, MOVES>
{
    /// A new state, with no game in play and no watcher.
    pub const fn new() -> Self {
        Self::watched_by(())
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize>
    Playing<C, O, W, HEAPS, MOVES>
{
    /// A new state, with no game in play, whose games this `watcher` will see.
    pub const fn watched_by(watcher: W) -> Self {
        const { check_starts(C::STARTS) };
        Self { games: Games::new(), chosen: Choice::DEFAULT, seat: Seat::new(), watcher }
    }

    /// Begins a game from the catalog's `STARTS[index]`, as `new NAME` would. It is for a firmware in
    /// which a button can begin a game too.
    ///
    /// # Errors
    /// If there is no such start, or as for `new`. The last game then goes on.
    pub fn start(&mut self, index: usize, level: Level) -> Result<(), Error> {
        C::STARTS.get(index).ok_or(Error::BAD_ARGS)?;
        self.games.numbers.clear();
        self.begin(NewWords::of_start::<C>(index, level), false, Play::Normal)
    }

    /// The game in play, as a [`Duel`], and the watcher, for the rest of your firmware to read.
    pub const fn parts(&self) -> (&Duel, &W) {
        (&self.seat.duel, &self.watcher)
    }

    /// Lets the rest of your firmware make moves, as for a button. It gives the game in play as a
    /// [`Duel`], the [`Game`] that the duel's methods need, and the watcher. If a question has since
    /// used the workspace for other moves, this solves the game again first.
    pub fn resume(&mut self) -> (&mut Duel, &impl Game, &mut W) {
        self.recall();
        (&mut self.seat.duel, &self.games, &mut self.watcher)
    }

    /// Has `games` hold the game in play again, since a question may have chosen another.
    fn recall(&mut self) {
        self.games.choice.clone_from(&self.chosen);
        // The game was solved for its first heaps, and no heap is ever larger. So this cannot fail.
        let _ = self.games.solve(Some(self.seat.duel.heaps()));
    }

    /// Begins a game from the request that `games` has just read. `has_game` says whether that request
    /// chose a game with `moves=` or `game=`. If not, `words` chooses it. After a refusal, the last
    /// game goes on.
    fn begin(&mut self, mut words: NewWords, has_game: bool, play: Play) -> Result<(), Error> {
        let Self { games, chosen, seat, watcher } = self;
        if let Some(index) = words.choose::<C>(has_game)? {
            games.choice.lookup = Lookup::Listed(index);
        }
        games.solve(games.numbers.is_empty().then_some(NewWords::HEAPS))?;
        let setup = words.setup::<C>(&games.numbers, play);
        games.winning_move(setup.heaps, setup.play)?;
        watcher.admit(setup.heaps)?;
        seat.start(games, &setup)?;
        chosen.clone_from(&games.choice);
        watcher.follow(&seat.duel, true);
        Ok(())
    }

    /// Starts the last game anew.
    fn begin_again(&mut self) -> Result<(), Error> {
        self.watcher.admit(self.seat.first_heaps()?)?;
        self.recall();
        self.seat.restart(&self.games)?;
        self.watcher.follow(&self.seat.duel, true);
        Ok(())
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> Describe
    for Playing<C, O, W, HEAPS, MOVES>
{
    const STARTS: &'static [Start] = C::STARTS;
    const HAS_ONLY_ROWS: bool = C::HAS_ONLY_ROWS;

    fn is_named(&self) -> bool {
        matches!(self.chosen.rule::<C>(), Rule::Named(_))
    }

    fn write_rule(&self, as_pins: bool, out: &mut Writer<'_>) {
        say::rule(self.chosen.rule::<C>(), as_pins || C::HAS_ONLY_ROWS, out);
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> Referee
    for Playing<C, O, W, HEAPS, MOVES>
{
    const TAKES_GAME: bool = MOVES > 0;

    fn answer(
        &mut self,
        request: Request,
        offered: Offered,
        words: &mut Words<'_>,
    ) -> Result<(), Error> {
        if request.begins() {
            let Some(changes) = self.seat.changes.after(request, words)? else { return Ok(()) };
            if request == Request::Again {
                words.end().and_then(|()| self.begin_again())?;
            } else {
                let mut new = NewWords::default();
                let option = &mut |words: &mut Words<'_>| new.read::<C>(words);
                let play = self.games.read_unsolved(words, Question::START, option)?;
                self.begin(new, self.games.choice.naming != Naming::NotAtAll, play)?;
            }
            self.seat.changes = changes;
            return Ok(());
        }
        self.recall();
        let (game, form) = (&self.games, self.seat.form(offered, self));
        let best = &mut |duel: &Duel| game.winning_move(duel.heaps(), duel.play());
        if self.seat.play(request, form, words, game, best)? {
            self.watcher.follow(&self.seat.duel, false);
        }
        Ok(())
    }

    fn comment(&self, request: Request, offered: Offered, comments: &mut Comments<'_, '_>) {
        if W::COMMENTS {
            self.seat.comment(request, offered, self, comments);
        }
    }

    fn write(&self, request: Request, reply: &mut Writer<'_>) {
        self.seat.write(request, self.is_named(), reply);
        if !request.begins() && request != Request::Hint {
            self.watcher.write(reply);
        }
    }

    fn advise(&self, refusal: Error, offered: Offered, reply: &mut Writer<'_>) {
        if W::COMMENTS {
            self.seat.advise(refusal, offered, self, reply);
        }
    }

    fn guide(&self, offered: Offered, comments: &mut Comments<'_, '_>) {
        if W::COMMENTS {
            self.seat.recall_rules(offered, self, comments);
        }
        list_starts(C::STARTS, comments);
    }

    fn stir(&mut self, random: u32) {
        self.seat.duel.stir(random);
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> State
    for Playing<C, O, W, HEAPS, MOVES>
{
    const CATALOG: &'static [&'static dyn Game] = C::GAMES;
    const LONGEST_START: usize = "new ".len() + longest_name(C::STARTS);

    fn info(&self, reply: &mut Writer<'_>) {
        self.games.info(reply);
        reply.small(" room=", ROOM as u32);
    }

    fn explain(&self, refusal: Error, reply: &mut Writer<'_>) {
        if refusal == NO_ROOM {
            return Seat::<ROOM>::write_limits(&self.games, reply);
        }
        self.seat.explain::<Self>(refusal, reply);
    }
}

impl<C: Catalog, O: Others<MOVES>, W: Watcher, const HEAPS: usize, const MOVES: usize> Source
    for Playing<C, O, W, HEAPS, MOVES>
{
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
        f.debug_struct("Playing").field("duel", &self.seat.duel).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<C, O, W, const HEAPS: usize, const MOVES: usize> defmt::Format
    for Playing<C, O, W, HEAPS, MOVES>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Playing {{ duel: {}, .. }}", self.seat.duel);
    }
}
