//! A game between any two players, whose heaps may each have their own game.

use core::ops::Range;

use super::position::{Position, put, room_after, taking};
use super::{Game, Heap, Illegal, Level, Move, Play, Sum, Unsolved};

/// One side of a [`Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Player {
    /// The one who started.
    First,
    /// The other.
    Second,
}

impl Player {
    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A game in progress, with room for `ROOM` heaps.
///
/// ```
/// use nimrom::{Illegal, Level, Match, Move, Play, Player};
///
/// let mut game: Match = Match::new(&nimrom::bake!(1..=3), &[7], Play::Normal)?;
/// assert_eq!(game.make(Move { heap: 0, take: 4, leave: None }), Err(Illegal::NotAMove));
/// game.make(Move { heap: 0, take: 1, leave: None })?;
///
/// let random = 0x5EED; // From your chip's generator.
/// while let Some(chosen) = game.choose(Level::Perfect, random)? {
///     game.make(chosen)?;
/// }
/// assert_eq!(game.winner(), Some(Player::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// When a move splits a heap, the two parts replace it in the list of heaps, in the order of the move's
/// [`Leave`](crate::Leave). A heap that is emptied stays in the list, with size 0.
///
/// Each counter also has a numbered place in one long row, and never moves from it. So a match can be
/// played as a row of pins, where a move names the places that it knocks down:
///
/// ```
/// use nimrom::{Level, Match, Play};
///
/// let mut game: Match = Match::new(&nimrom::bake_octal!("kayles"), &[7], Play::Normal)?;
/// game.make(game.taking(5..6)?)?;
/// assert!(game.heaps().iter().map(|heap| heap.places()).eq([0..5, 6..7]));
///
/// let reply = game.choose(Level::Perfect, 0)?.unwrap();
/// assert_eq!(game.taken_by(reply)?, 0..1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match<'a, const ROOM: usize = 32> {
    heaps: heapless::Vec<Heap<'a>, ROOM>,
    play: Play,
    mover: Player,
}

impl<'a, const ROOM: usize> Match<'a, ROOM> {
    /// The start of a game, with [`Player::First`] to move. The heaps stand in a row from place 0,
    /// with one empty place after each.
    ///
    /// # Errors
    /// If some line of play could make over `ROOM` heaps, or [`Heap::new`] refuses a size.
    pub fn new(game: &'a dyn Game, sizes: &[u64], play: Play) -> Result<Self, Unsolved> {
        let heaps = sizes.iter().scan(0, |next, &size| {
            let heap = Heap { game, size, start: *next };
            *next = heap.places().end.saturating_add(1);
            Some(heap)
        });
        Self::mixed(heaps, play)
    }

    /// The start of a game whose heaps each have their own game, and [their own place](Heap::at).
    ///
    /// # Errors
    /// If some line of play could make over `ROOM` heaps.
    pub fn mixed(heaps: impl IntoIterator<Item = Heap<'a>>, play: Play) -> Result<Self, Unsolved> {
        let (mut kept, mut room) = (heapless::Vec::new(), ROOM);
        for heap in heaps {
            room = room_after(room, heap.game, heap.size)?;
            kept.push(heap).or(Err(Unsolved::NoRoom))?;
        }
        Ok(Self { heaps: kept, play, mover: Player::First })
    }

    /// The heaps as they are now.
    pub fn heaps(&self) -> &[Heap<'a>] {
        &self.heaps
    }

    /// Whose turn it is.
    pub const fn mover(&self) -> Player {
        self.mover
    }

    /// Who won, or `None` while a move is left.
    pub fn winner(&self) -> Option<Player> {
        let mover_won = self.play.outcome_with_no_move().is_win();
        let winner = if mover_won { self.mover } else { self.mover.other() };
        self.heaps().first_move().is_none().then_some(winner)
    }

    /// Every legal move: those of the first heap, then those of the second, and so on. Each heap's
    /// moves come in the order of [`Heap::moves`].
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps.iter().enumerate();
        heaps.flat_map(|(index, &heap)| {
            heap.moves().map(move |leave| heap.game.rule().leaving(index, heap.size, leave))
        })
    }

    /// The move that takes the counters in these `places`.
    ///
    /// # Errors
    /// If they are not all in one heap, or the move is illegal.
    pub fn taking(&self, places: Range<u64>) -> Result<Move, Illegal> {
        let made = taking(self.heaps.iter().map(|heap| heap.places()), places)?;
        self.heaps().check(&made).map(|_| made)
    }

    /// The places of the counters that a move would take.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn taken_by(&self, made: Move) -> Result<Range<u64>, Illegal> {
        let start = self.heaps.get(made.heap).map_or(0, |heap| heap.start);
        let first = start.saturating_add(self.heaps().check(&made)?.left);
        Ok(first..first.saturating_add(made.take))
    }

    /// Makes a move, and passes the turn.
    ///
    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn make(&mut self, made: Move) -> Result<(), Illegal> {
        let (leave, taken) = (self.heaps().check(&made)?, self.taken_by(made)?);
        let heap = *self.heaps.get(made.heap).ok_or(Illegal::NoSuchHeap)?;
        let right = Heap { size: leave.right, ..heap.at(taken.end) };
        put(&mut self.heaps, made.heap, &leave, Heap { size: leave.left, ..heap }, right);
        self.mover = self.mover.other();
        Ok(())
    }

    /// Chooses a legal move, playing as well as `level` says, or gives `None` once the game is over.
    /// Pass a fresh random number as `random`: every choice by chance is made from it.
    ///
    /// If no move wins, the move that counts as best takes as little as it can from the largest heap.
    /// That leaves the opponent the most room to go wrong.
    ///
    /// # Errors
    /// If a heap lies past what is solved of its game.
    pub fn choose(&self, level: Level, random: u32) -> Result<Option<Move>, Unsolved> {
        let winning = Sum::mixed(&self.heaps, self.play)?.winning_move();
        Ok(self.heaps().choose(winning, level, random))
    }
}

#[cfg(feature = "defmt")]
impl<const ROOM: usize> defmt::Format for Match<'_, ROOM> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Match {{ heaps: {}, mover: {} }}", self.heaps(), self.mover);
    }
}
