//! The running of a game between a person and the engine.

use super::{Dice, Game, Heap, Illegal, Level, Match, Move, Play, Sum, Unsolved};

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

/// A person's game against the engine, with room for `ROOM` heaps at a time.
///
/// Unlike a [`Match`] it borrows nothing, so it can be kept from one request to the next. Each call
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
#[derive(Clone, Copy, Debug)]
pub struct Duel<const ROOM: usize = 16> {
    turn: Turn,
    play: Play,
    level: Level,
    /// They roll on from one game to the next, so that no two games at a low level are alike.
    dice: Dice,
    /// The first legal move, while there is one.
    first: Move,
    /// How many heaps there are, the size of each, and the place of its first counter.
    count: usize,
    sizes: [u64; ROOM],
    starts: [u64; ROOM],
}

impl<const ROOM: usize> Duel<ROOM> {
    /// With no game yet. In a `static` it takes no flash.
    pub const fn new() -> Self {
        let first = Move { heap: 0, take: 0, leave: None };
        let (turn, play, level) = (Turn::NoGame, Play::Normal, Level::Easy);
        Self {
            turn,
            play,
            level,
            dice: Dice(0),
            first,
            count: 0,
            sizes: [0; ROOM],
            starts: [0; ROOM],
        }
    }

    /// Starts a game from heaps of these `sizes`, with the person to move.
    ///
    /// # Errors
    /// As for [`Match::new`]. The last game then goes on.
    pub fn start(
        &mut self,
        game: &dyn Game,
        sizes: &[u64],
        play: Play,
        level: Level,
    ) -> Result<(), Unsolved> {
        let position = Match::new(game, sizes, play)?;
        (self.play, self.level) = (play, level);
        self.keep(&position, true);
        Ok(())
    }

    /// Drops the game.
    pub fn end(&mut self) {
        (self.turn, self.count) = (Turn::NoGame, 0);
    }

    /// Gives the move to the other side, as when the engine is to start.
    pub fn pass(&mut self) {
        self.turn = match self.turn {
            Turn::NoGame => Turn::NoGame,
            Turn::Yours => Turn::Engines,
            Turn::Engines => Turn::Yours,
            Turn::YouWon => Turn::EngineWon,
            Turn::EngineWon => Turn::YouWon,
        };
    }

    /// Mixes a number from a random generator into the engine's chances. Without one, they are the
    /// same after each reset.
    pub fn stir(&mut self, random: u32) {
        self.dice.0 ^= random;
    }

    /// Whose move it is, or who has won.
    pub const fn turn(&self) -> Turn {
        self.turn
    }

    /// Which play the game has.
    pub const fn play(&self) -> Play {
        self.play
    }

    /// The size of each heap.
    pub fn heaps(&self) -> &[u64] {
        self.sizes.get(..self.count).unwrap_or_default()
    }

    /// The least move of the first heap that has one, unless the game is over or none has room.
    pub fn first_move(&self) -> Option<Move> {
        Some(self.first).filter(|first| first.heap < self.count)
    }

    /// The heaps as they stand, with whoever is to move as the first [`Player`](crate::Player).
    pub fn position<'a>(&self, game: &'a dyn Game) -> Match<'a, ROOM> {
        let mut position = Match::empty(self.play);
        for (&size, &start) in self.heaps().iter().zip(&self.starts) {
            // Both have the same room.
            let _ = position.heaps.push(Heap { game, size, start });
        }
        position
    }

    /// Makes a move for whoever is to move.
    ///
    /// # Errors
    /// As for [`Match::make`].
    pub fn make(&mut self, game: &dyn Game, made: Move) -> Result<(), Illegal> {
        let mut position = self.position(game);
        position.make(made)?;
        self.keep(&position, self.turn == Turn::Engines);
        Ok(())
    }

    /// The move that the engine would make at its level, or `None` once the game is over.
    ///
    /// # Errors
    /// As for [`Match::choose`].
    pub fn choose(&mut self, game: &impl Game) -> Result<Option<Move>, Unsolved> {
        let winning = self.position(game).winning_move(&Sum::new(game, self.heaps(), self.play)?);
        self.choose_knowing(game, winning)
    }

    /// The same, where something else has named the `winning` move, so `game` needs no values.
    ///
    /// # Errors
    /// As for [`Match::choose_knowing`].
    pub fn choose_knowing(
        &mut self,
        game: &dyn Game,
        winning: Option<Move>,
    ) -> Result<Option<Move>, Unsolved> {
        self.position(game).choose_knowing(winning, self.level, self.dice.roll())
    }

    fn keep(&mut self, position: &Match<'_, ROOM>, is_yours: bool) {
        self.count = position.heaps().len();
        for (index, (size, start)) in self.sizes.iter_mut().zip(&mut self.starts).enumerate() {
            (*size, *start) =
                position.heaps().get(index).map_or((0, 0), |heap| (heap.size, heap.start));
        }
        self.first = position.first_move().unwrap_or(Move { heap: ROOM, ..self.first });
        self.turn = match position.winner().map(|winner| winner == position.mover()) {
            None if is_yours => Turn::Yours,
            None => Turn::Engines,
            Some(mover_won) if mover_won == is_yours => Turn::YouWon,
            Some(_) => Turn::EngineWon,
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
