//! The running of a game between a person and the engine.

use core::ops::Range;

use heapless::Vec;

use super::position::{Position, put, room_after, taking};
use super::{Dice, Game, Illegal, KeptMove, Level, Move, Play, Rule, Sum, Unsolved};

/// Where a [`Duel`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Turn {
    /// No game has been started.
    NoGame,
    /// The person is to move.
    Yours,
    /// The engine is to move.
    Engines,
    /// The game is over, and the person has won.
    YouWon,
    /// The game is over, and the engine has won.
    EngineWon,
}

/// A person's game against the engine, with room for `ROOM` heaps.
///
/// Unlike a [`Match`](crate::Match) it borrows nothing, so it can be kept from one request to the next. Each call
/// is given the game again, which must be the one that the duel was started with.
///
/// ```
/// use nimrom::{Duel, Level, Move, Play, Turn};
///
/// let (game, mut duel): (_, Duel) = (nimrom::bake!(1..=3), Duel::new());
/// duel.start(&game, &[4], Play::Normal, Level::Perfect)?;
/// duel.make(&game, Move { heap: 0, take: 1, leave: None })?;
/// while let Some(reply) = duel.choose(&game)? {
///     duel.make(&game, reply)?;
/// }
/// assert_eq!(duel.turn(), Turn::EngineWon);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)] // Small fields first, where short load instructions reach them. Saves about 90 B of flash.
pub struct Duel<const ROOM: usize = 32> {
    turn: Turn,
    play: Play,
    pub(crate) level: Level,
    /// Whether no move has been made yet.
    pub(crate) is_opening: bool,
    /// Whether some sequence of moves from the first heaps splits a heap.
    pub(crate) can_split: bool,
    /// If the game is shown as a row of pins, as Kayles is, the length of that row, counting the empty
    /// places between heaps. Otherwise it is 0.
    pub(crate) pins: u32,
    /// The source of the engine's random moves. A new game does not reset it, so that games at a low
    /// level differ.
    dice: Dice,
    pub(crate) first_move: KeptMove,
    /// The place (see [`Self::places`]) of each heap's first counter. `sizes` has each heap's size.
    starts: Vec<u32, ROOM>,
    sizes: Vec<u64, ROOM>,
}

impl<const ROOM: usize> Duel<ROOM> {
    /// A duel with no game yet. It is all zero bytes, so a `static` that holds it needs no first value
    /// in flash.
    pub const fn new() -> Self {
        Self {
            turn: Turn::NoGame,
            play: Play::Normal,
            level: Level::Easy,
            is_opening: false,
            can_split: false,
            pins: 0,
            dice: Dice(0),
            first_move: KeptMove::NONE,
            starts: Vec::new(),
            sizes: Vec::new(),
        }
    }

    /// Starts a game from heaps of these `sizes`, with the person to move.
    ///
    /// # Errors
    /// As for [`Match::new`](crate::Match::new). The last game then goes on.
    pub fn start(
        &mut self,
        game: &(impl Game + ?Sized),
        sizes: &[u64],
        play: Play,
        level: Level,
    ) -> Result<(), Unsolved> {
        let spare = sizes.iter().try_fold(ROOM, |room, &size| room_after(room, game, size))?;
        self.end();
        let mut next = 0_u32;
        for &size in sizes {
            // No push can fail, since `room_after` has just found room for every heap.
            let _ = (self.starts.push(next), self.sizes.push(size));
            next = next.wrapping_add(size as u32).wrapping_add(1);
        }
        let is_row = matches!(game.rule(), Rule::Named(game) if game.is_row());
        self.pins = if is_row { next.saturating_sub(1) } else { 0 };
        (self.play, self.level, self.is_opening) = (play, level, true);
        self.can_split = spare + sizes.len() < ROOM;
        self.give_turn(game, true);
        Ok(())
    }

    /// Abandons the game, so that the turn is [`Turn::NoGame`] and there are no heaps.
    pub fn end(&mut self) {
        self.turn = Turn::NoGame;
        self.starts.clear();
        self.sizes.clear();
    }

    /// Gives the move to the other side, as when the engine is to start. A game that is over stays so.
    pub fn pass(&mut self) {
        self.turn = match self.turn {
            Turn::Yours => Turn::Engines,
            Turn::Engines => Turn::Yours,
            over => over,
        };
    }

    /// Mixes a random number into the generator from which the engine picks its moves below the level
    /// `Perfect`. Without that, the engine makes the same choices after each reset.
    pub fn stir(&mut self, random: u32) {
        self.dice.0 = self.dice.0.wrapping_add(random);
    }

    /// Whose move it is, or who has won.
    pub const fn turn(&self) -> Turn {
        self.turn
    }

    /// Whether play is normal or misère.
    pub const fn play(&self) -> Play {
        self.play
    }

    /// The size of each heap.
    pub fn heaps(&self) -> &[u64] {
        &self.sizes
    }

    /// The *places* of each heap's counters, for showing the game as a row of pins. At first the heaps
    /// stand in one row from place 0, with an empty place between each two, so heaps of 3 and 2 have
    /// `0..3` and `4..6`. A counter keeps its place for the whole game. Places are counted modulo 2^32.
    pub fn places(&self) -> impl Iterator<Item = Range<u32>> {
        let heaps = self.starts.iter().zip(&self.sizes);
        heaps.map(|(&start, &size)| start..start.wrapping_add(size as u32))
    }

    pub(crate) fn start_of(&self, heap: usize) -> u32 {
        self.starts.get(heap).copied().unwrap_or(0)
    }

    /// A legal move, to show as an example, or `None` if the game is over or has not begun. It is the
    /// first move of the first heap that has any, which in a subtraction game is the smallest take.
    pub fn first_move(&self) -> Option<Move> {
        self.first_move.get().filter(|_| self.turn != Turn::NoGame).copied()
    }

    /// The move that takes the counters in these [`places`](Self::places).
    ///
    /// # Errors
    /// If they are not all in one heap, or the move is illegal.
    pub fn taking(&self, game: &(impl Game + ?Sized), places: Range<u32>) -> Result<Move, Illegal> {
        let made = taking(self.places(), places)?;
        (game, self.heaps()).check(&made).map(|_| made)
    }

    /// Whether the game has this move now.
    pub fn allows(&self, game: &(impl Game + ?Sized), made: Move) -> bool {
        (game, self.heaps()).check(&made).is_ok()
    }

    /// Makes a move for whoever is to move.
    ///
    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn make(&mut self, game: &(impl Game + ?Sized), made: Move) -> Result<(), Illegal> {
        let (leave, start) = ((game, self.heaps()).check(&made)?, self.start_of(made.heap));
        let after = start.wrapping_add(leave.left as u32).wrapping_add(made.take as u32);
        put(&mut self.sizes, made.heap, &leave, leave.left, leave.right);
        put(&mut self.starts, made.heap, &leave, start, after);
        self.is_opening = false;
        self.give_turn(game, self.turn == Turn::Engines);
        Ok(())
    }

    /// The move that the engine would make at its level, or `None` once the game is over.
    ///
    /// # Errors
    /// If a heap lies past what is solved of the game.
    pub fn choose(&mut self, game: &impl Game) -> Result<Option<Move>, Unsolved> {
        let winning = Sum::new(game, self.heaps(), self.play)?.winning_move();
        Ok(self.choose_knowing(game, winning))
    }

    /// [`Self::choose`], for a caller that has found the `winning` move by other means, or knows that
    /// there is none. Only the rule of `game` is used, so it need not be solved.
    pub fn choose_knowing(
        &mut self,
        game: &(impl Game + ?Sized),
        winning: Option<Move>,
    ) -> Option<Move> {
        let random = self.dice.roll();
        (game, self.heaps()).choose(winning, self.level, random)
    }

    fn give_turn(&mut self, game: &(impl Game + ?Sized), is_yours: bool) {
        self.first_move.set((game, self.heaps()).first_move());
        self.turn = match self.first_move.get() {
            Some(_) if is_yours => Turn::Yours,
            Some(_) => Turn::Engines,
            None if is_yours == self.play.outcome_with_no_move().is_win() => Turn::YouWon,
            None => Turn::EngineWon,
        };
    }
}

impl<const ROOM: usize> Default for Duel<ROOM> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "defmt")]
impl<const ROOM: usize> defmt::Format for Duel<ROOM> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Duel {{ turn: {}, heaps: {} }}", self.turn, self.heaps());
    }
}
