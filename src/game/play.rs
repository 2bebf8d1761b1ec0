//! The rules of play: whose turn it is, what is legal, who won, and what to play.

use core::mem::replace;
use core::ops::Range;
use core::slice::IterMut;
use core::{error, fmt};

use super::rule::Splits;
use super::sum::Heaps;
use super::{Game, Heap, Leave, Level, Move, Play, Sum, Unsolved, divide};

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
    /// What is taken and what is left are not the whole heap.
    WrongTotal,
    /// There would be more heaps than the [`Match`] has room for.
    NoRoom,
}

/// A game in progress, with room for `ROOM` heaps at a time.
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
/// A split puts both parts in its heap's place, in the order of its [`Leave`]. An empty heap stays,
/// unless a split needs its room. Every counter keeps its place, so a match is also a row of pins:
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
pub struct Match<'a, const ROOM: usize = 16> {
    pub(super) heaps: heapless::Vec<Heap<'a>, ROOM>,
    play: Play,
    mover: Player,
}

impl<'a, const ROOM: usize> Match<'a, ROOM> {
    /// The start of a game, with [`Player::First`] to move. The heaps stand in a row from place 0,
    /// with one empty place after each.
    ///
    /// # Errors
    /// If there are over `ROOM` heaps, or [`Heap::new`] refuses one.
    pub fn new(game: &'a dyn Game, sizes: &[u64], play: Play) -> Result<Self, Unsolved> {
        let (mut new, mut start) = (Self::empty(play), 0);
        for &size in sizes {
            let heap = Heap::new(game, size)?.at(start);
            new.heaps.push(heap).or(Err(Unsolved::NoRoom))?;
            start = heap.places().end.saturating_add(1);
        }
        Ok(new)
    }

    /// The same for heaps that each have their own game, and [their own place](Heap::at).
    ///
    /// # Errors
    /// If there are over `ROOM` heaps.
    pub fn mixed(heaps: impl IntoIterator<Item = Heap<'a>>, play: Play) -> Result<Self, Unsolved> {
        let mut new = Self::empty(play);
        heaps.into_iter().try_for_each(|heap| new.heaps.push(heap)).or(Err(Unsolved::NoRoom))?;
        Ok(new)
    }

    pub(super) const fn empty(play: Play) -> Self {
        Self { heaps: heapless::Vec::new(), play, mover: Player::First }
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
        self.playable(Splits::Allowed).next().is_none().then_some(match self.play {
            Play::Normal => self.mover.other(),
            Play::Misere => self.mover,
        })
    }

    /// Every legal move that has room, by heap and then [in its order](Heap::moves).
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let splits = self.splits();
        self.heaps.iter().enumerate().flat_map(move |(index, &heap)| {
            heap.moves_with(splits).map(move |leave| heap.leaving(index, leave))
        })
    }

    /// The move that takes the counters in these `places`.
    ///
    /// # Errors
    /// If they are not all in one heap, or the move is illegal.
    pub fn taking(&self, places: Range<u64>) -> Result<Move, Illegal> {
        let mut heaps = self.heaps.iter().map(|heap| heap.places()).enumerate();
        let (heap, all) =
            heaps.find(|(_, all)| all.contains(&places.start)).ok_or(Illegal::NoSuchHeap)?;
        let right = all.end.checked_sub(places.end).ok_or(Illegal::TooFew)?;
        let leave = Some(Leave::two(places.start - all.start, right));
        let made = Move { heap, take: places.end.saturating_sub(places.start), leave };
        self.check(made).map(|_| made)
    }

    /// The places of the counters that a move would take.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn taken_by(&self, made: Move) -> Result<Range<u64>, Illegal> {
        let (heap, leave) = self.check(made)?;
        let first = heap.start.saturating_add(leave.left);
        Ok(first..first.saturating_add(made.take))
    }

    /// Makes a move, and passes the turn.
    ///
    /// # Errors
    /// If the move is illegal, or is a split that has no room. Nothing changes then.
    pub fn make(&mut self, made: Move) -> Result<(), Illegal> {
        let (heap, leave) = self.check(made)?;
        let left = Heap { size: leave.left, ..heap };
        let right = Heap { size: leave.right, ..heap.at(self.taken_by(made)?.end) };
        let slot = self.heaps.get_mut(made.heap).ok_or(Illegal::NoSuchHeap)?;
        *slot = if leave.left == 0 && leave.right != 0 { right } else { left };
        if leave.is_split() {
            self.insert_after(made.heap, right);
        }
        self.mover = self.mover.other();
        Ok(())
    }

    /// A move at this `level` that [`make`](Self::make) accepts, or `None` once the game is over.
    /// `random` decides all that is left to chance.
    ///
    /// The best move in a lost position is the least, from the largest heap: it leaves the opponent
    /// the most room to go wrong.
    ///
    /// # Errors
    /// If a heap lies past what is solved of its game. [`Unsolved::NoRoom`] if no move has room, or
    /// if the engine sets out to play its best and no winning move has.
    pub fn choose(&self, level: Level, random: u32) -> Result<Option<Move>, Unsolved> {
        self.choose_knowing(self.winning_move(&Sum::mixed(&self.heaps, self.play)?), level, random)
    }

    /// The winning move of these heaps' `sum`: one that has room, if any has.
    pub(super) fn winning_move(&self, sum: &Sum<impl Heaps>) -> Option<Move> {
        sum.winning_move_with(self.splits()).or_else(|| sum.winning_move())
    }

    pub(super) fn first_move(&self) -> Option<Move> {
        self.nth_move(self.playable(self.splits()).next()?, 0)
    }

    /// [`Self::choose`], where something else, such as a board, has named the `winning` move.
    ///
    /// # Errors
    /// [`Unsolved::NoRoom`], in the same cases.
    pub fn choose_knowing(
        &self,
        winning: Option<Move>,
        level: Level,
        random: u32,
    ) -> Result<Option<Move>, Unsolved> {
        let (splits, is_best) = (self.splits(), level.plays_its_best(random));
        let chosen = match winning.filter(|_| is_best) {
            Some(winning) => {
                Some(winning).filter(|&best| self.check(best).err() != Some(Illegal::NoRoom))
            }
            None if is_best => (self.playable(splits).max_by_key(|(_, heap)| heap.size))
                .and_then(|largest| self.nth_move(largest, 0)),
            None => self.any_move(random / 8, splits),
        };
        if chosen.is_none() && self.winner().is_none() { Err(Unsolved::NoRoom) } else { Ok(chosen) }
    }

    fn any_move(&self, random: u32, splits: Splits) -> Option<Move> {
        let (random, nth) = divide(random.into(), self.playable(splits).count().max(1) as u64);
        let (index, heap) = self.playable(splits).nth(nth as usize)?;
        self.nth_move((index, heap), divide(random, heap.count(splits)).1)
    }

    fn nth_move(&self, (index, heap): (usize, &Heap<'a>), nth: u64) -> Option<Move> {
        Some(heap.leaving(index, heap.nth(nth, self.splits())?))
    }

    /// The heap that a legal move is made in, and what the move leaves of it.
    fn check(&self, Move { heap, take, leave }: Move) -> Result<(Heap<'a>, Leave), Illegal> {
        let heap = *self.heaps.get(heap).ok_or(Illegal::NoSuchHeap)?;
        let rest = heap.size.checked_sub(take).ok_or(Illegal::TooFew)?;
        match leave.unwrap_or(Leave::two(rest, 0)) {
            leave if leave.taken_from(heap.size) != take => Err(Illegal::WrongTotal),
            leave if !heap.allows(leave) => {
                Err(if leave.total() > heap.size { Illegal::WrongTotal } else { Illegal::NotAMove })
            }
            leave if leave.is_split() && self.splits() == Splits::NoRoom => Err(Illegal::NoRoom),
            leave => Ok((heap, leave)),
        }
    }

    fn splits(&self) -> Splits {
        let has_room = !self.heaps.is_full() || self.heaps.iter().any(|heap| heap.size == 0);
        if has_room { Splits::Allowed } else { Splits::NoRoom }
    }

    /// Adds `heap` after the one at `index`. If there is no free slot, the first empty heap goes.
    fn insert_after(&mut self, mut index: usize, mut heap: Heap<'a>) {
        // `heapless` would do this with `remove` and `insert`, but those can panic.
        if self.heaps.is_full()
            && let Some(empty) = self.heaps.iter().position(|heap| heap.size == 0)
            && let Some(last) = self.heaps.pop()
        {
            self.heaps_from(empty).rfold(last, |later, slot| replace(slot, later));
            index -= usize::from(empty < index);
        }
        self.heaps_from(index + 1).for_each(|slot| heap = replace(slot, heap));
        let _ = self.heaps.push(heap);
    }

    /// The heaps from this index on. `skip` would link a routine to divide by their size.
    fn heaps_from(&mut self, index: usize) -> IterMut<'_, Heap<'a>> {
        self.heaps.get_mut(index..).unwrap_or_default().iter_mut()
    }

    /// Each heap that allows a move, and its index.
    fn playable(&self, splits: Splits) -> impl Iterator<Item = (usize, &Heap<'a>)> {
        let heaps = (0..ROOM).map_while(|index| Some((index, self.heaps.get(index)?)));
        heaps.filter(move |(_, heap)| heap.count(splits) > 0)
    }
}

#[cfg(feature = "defmt")]
impl<const ROOM: usize> defmt::Format for Match<'_, ROOM> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Match {{ heaps: {}, mover: {} }}", self.heaps(), self.mover);
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchHeap => "there is no such heap",
            Self::NotAMove => "that is not a move of this game",
            Self::TooFew => "the heap holds fewer than that",
            Self::WrongTotal => "what is taken and what is left must make up the heap",
            Self::NoRoom => "there is no room for another heap",
        })
    }
}

impl error::Error for Illegal {}
