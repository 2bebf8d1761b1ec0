//! The rules of play: whose turn it is, what is legal, who won, and what to play.

use core::{error, fmt};

use super::divide::divide;
use super::{Game, Play, Sum, Take, TooBig};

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

/// How often [`Match::choose`] sets out to play its best. Otherwise it plays any legal move, which
/// may be the best by chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Level {
    /// Never.
    Easy,
    /// Four times in eight.
    Medium,
    /// Seven times in eight.
    Hard,
    /// Always.
    #[default]
    Perfect,
}

impl Level {
    /// Whether it does so this time. That uses up the three lowest bits of `random`.
    pub(crate) const fn plays_its_best(self, random: u32) -> bool {
        let eighths = match self {
            Self::Easy => 0,
            Self::Medium => 4,
            Self::Hard => 7,
            Self::Perfect => 8,
        };
        random % 8 < eighths
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Illegal {
    /// There is no heap with that index.
    NoSuchHeap,
    /// The game has no such move.
    NotAMove,
    /// The heap holds fewer than that.
    TooFew,
    /// There would be more heaps than a [`HeapMatch`](crate::rule::HeapMatch) has room for.
    NoRoom,
}

/// A game in progress, on heaps that it owns or borrows: an array, a slice or a `Vec`.
///
/// ```
/// use nimrom::{Illegal, Level, Match, Play, Player, Take};
///
/// let mut game = Match::new(&nimrom::bake!(1..=3), [7], Play::Normal);
/// assert_eq!(game.make(Take { heap: 0, count: 4 }), Err(Illegal::NotAMove));
/// game.make(Take { heap: 0, count: 1 })?;
///
/// let random = 0x5EED; // From your chip's generator.
/// while let Some(take) = game.choose(Level::Perfect, random)? {
///     game.make(take)?;
/// }
/// assert_eq!(game.winner(), Some(Player::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Match<'a, H> {
    game: &'a dyn Game,
    heaps: H,
    play: Play,
    mover: Player,
}

impl<'a, H: AsRef<[u64]> + AsMut<[u64]>> Match<'a, H> {
    /// The start of a game, with [`Player::First`] to move.
    pub const fn new(game: &'a dyn Game, heaps: H, play: Play) -> Self {
        Self { game, heaps, play, mover: Player::First }
    }

    /// What is left in each heap.
    pub fn heaps(&self) -> &[u64] {
        self.heaps.as_ref()
    }

    /// Whose turn it is.
    pub const fn mover(&self) -> Player {
        self.mover
    }

    /// Every legal move, by heap and then by amount.
    pub fn legal_moves(&self) -> impl Iterator<Item = Take> {
        self.heaps().iter().enumerate().flat_map(|(heap, &size)| {
            self.game.takes().up_to(size).map(move |count| Take { heap, count })
        })
    }

    /// Makes a move, and passes the turn.
    ///
    /// # Errors
    /// If the move is illegal. Nothing changes then.
    pub fn make(&mut self, Take { heap, count }: Take) -> Result<(), Illegal> {
        let size = self.heaps.as_mut().get_mut(heap).ok_or(Illegal::NoSuchHeap)?;
        if !self.game.takes().contains(count) {
            return Err(Illegal::NotAMove);
        }
        *size = size.checked_sub(count).ok_or(Illegal::TooFew)?;
        self.mover = self.mover.other();
        Ok(())
    }

    /// Who won, or `None` while a move is left.
    pub fn winner(&self) -> Option<Player> {
        self.playable().next().is_none().then_some(match self.play {
            Play::Normal => self.mover.other(),
            Play::Misere => self.mover,
        })
    }

    /// A legal move at this `level`, or `None` once the game is over. `random` decides all that is
    /// left to chance.
    ///
    /// The best move in a lost position is the least, from the largest heap: it leaves the
    /// opponent the most room to go wrong.
    ///
    /// # Errors
    /// If a heap lies past what has been proved of the game.
    pub fn choose(&self, level: Level, random: u32) -> Result<Option<Take>, TooBig> {
        let winning = Sum::new(self.game, self.heaps())?.winning_move(self.play);
        Ok(self.choose_knowing(winning, level, random))
    }

    /// [`Self::choose`], where something else, such as a board, has named the `winning` move.
    pub fn choose_knowing(&self, winning: Option<Take>, level: Level, random: u32) -> Option<Take> {
        let moves = self.game.takes();
        if level.plays_its_best(random) {
            let (heap, _) = self.playable().max_by_key(|&(_, size)| size)?;
            return winning.or(Some(Take { heap, count: moves.get(0)? }));
        }
        let (random, index) = divide((random / 8).into(), self.playable().count().max(1) as u64);
        let (heap, size) = self.playable().nth(index as usize)?;
        Some(Take { heap, count: moves.get(divide(random, moves.count_up_to(size)).1)? })
    }

    /// The index and size of each heap that allows a move.
    fn playable(&self) -> impl Iterator<Item = (usize, u64)> {
        let least = self.game.takes().get(0);
        let heaps = self.heaps().iter().copied().enumerate();
        heaps.filter(move |&(_, size)| least.is_some_and(|least| least <= size))
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchHeap => "there is no such heap",
            Self::NotAMove => "that is not a move of this game",
            Self::TooFew => "the heap holds fewer than that",
            Self::NoRoom => "there is no room for another heap",
        })
    }
}

impl error::Error for Illegal {}
