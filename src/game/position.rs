//! The rules of play: what is legal, what a move leaves, and what the engine plays.

use core::mem::replace;
use core::ops::{Range, Sub};
use core::{error, fmt};

use heapless::VecView;

use super::heap::Heaps;
use super::{Game, Leave, Level, Move, Rule, Unsolved, divide};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Illegal {
    /// There is no heap with that index.
    NoSuchHeap,
    /// The game has no such move.
    NotAMove,
    /// The heap holds fewer counters than the move takes.
    TooFew,
    /// The counters that the move takes and those that it leaves do not add up to the heap.
    WrongTotal,
}

/// The rules of play, for any heaps: which moves are legal, and which of them the engine picks. A `Match`
/// and a `Duel` both use them, while each keeps its own heaps, turn and source of chance.
pub trait Position: Heaps {
    /// Checks that a move is legal, and returns what it leaves of its heap.
    fn check(&self, made: &Move) -> Result<Leave, Illegal> {
        let (game, size) = self.get(made.heap).ok_or(Illegal::NoSuchHeap)?;
        let rest = size.checked_sub(made.take).ok_or(Illegal::TooFew)?;
        let leave = made.leave.unwrap_or(Leave::two(rest, 0));
        // What is left must be the heap less what is taken. A user's rule may leave two heaps that
        // together hold more than the old one. Such a move counts as taking 0, which `min` allows for.
        match (game.rule().allows(size, leave), leave.total()) {
            (true, total) if total.min(size) == rest => Ok(leave),
            (false, total) if total == rest => Err(Illegal::NotAMove),
            _ => Err(Illegal::WrongTotal),
        }
    }

    /// The first move of the first heap that has any, or `None` if the game is over. In a subtraction
    /// game it is the smallest take.
    fn first_move(&self) -> Option<Move> {
        (0..self.count()).find_map(|index| self.nth_move(index, 0))
    }

    /// The engine's move at this `level`, or `None` if the game is over. `random` first decides whether
    /// the engine plays its best. Its best is the `winning` move, or if there is none, the first move
    /// of the largest heap that has any. Otherwise `random` picks a heap and a move in it.
    fn choose(&self, winning: Option<Move>, level: Level, random: u32) -> Option<Move> {
        let is_best = level.plays_its_best(random);
        if is_best && winning.is_some() {
            return winning;
        }
        let mut playable = (0..self.count()).filter(|&index| self.nth_move(index, 0).is_some());
        let (mut count, mut largest) = (0_u32, (0, 0));
        for index in playable.clone() {
            let size = self.get(index)?.1;
            (count, largest) = (count + 1, if size >= largest.1 { (index, size) } else { largest });
        }
        if is_best || count == 0 {
            return self.nth_move(largest.0, 0);
        }
        let (random, nth) = divide((random / 8).into(), count.into());
        self.nth_move(playable.nth(nth as usize)?, random)
    }

    /// The move number `nth`, from 0, in the heap with this `index`, or `None` if that heap has no
    /// move. `nth` is taken modulo the number of moves, so any random number picks a legal one.
    fn nth_move(&self, index: usize, nth: u64) -> Option<Move> {
        let (game, size) = self.get(index)?;
        let rule = game.rule();
        Some(rule.leaving(index, size, rule.nth(size, divide(nth, rule.count(size).max(1)).1)?))
    }
}

impl<H: Heaps> Position for H {}

/// The move that takes the counters in `places`, where all the counters stand in one row and `heaps`
/// gives the places of each heap. For example, taking `2..3` from a heap at `0..5` takes 1 and leaves 2
/// and 2. It fails unless `places` lies within one heap. It does not check that the game allows the
/// move.
pub fn taking<T>(heaps: impl Iterator<Item = Range<T>>, places: Range<T>) -> Result<Move, Illegal>
where
    T: Copy + Ord + Sub<Output = T> + Into<u64>,
{
    let Range { start, end } = places;
    let (heap, all) =
        heaps.enumerate().find(|(_, all)| all.contains(&start)).ok_or(Illegal::NoSuchHeap)?;
    (start <= end && end <= all.end).then_some(()).ok_or(Illegal::TooFew)?;
    let leave = Some(Leave::two((start - all.start).into(), (all.end - end).into()));
    Ok(Move { heap, take: (end - start).into(), leave })
}

/// Reserves slots in a list of heaps that has `room` free ones, and returns how many stay free. A heap
/// of this `size` needs one slot for itself, and one for each split that play could ever make in it. It
/// fails if there are too few, or if the game is not solved as far as `size`.
pub fn room_after(room: usize, game: &(impl Game + ?Sized), size: u64) -> Result<usize, Unsolved> {
    let splits = match game.rule() {
        Rule::Named(game) if game.is_past_bound(size) => return Err(Unsolved::TooBig),
        Rule::Named(game) => game.most_splits(size),
        Rule::Take(_) => 0,
    };
    if splits < room as u64 { Ok(room - 1 - splits as usize) } else { Err(Unsolved::NoRoom) }
}

/// Updates a list that has one item for each heap, such as its size, after a move in the heap at
/// `index`. If the move leaves two heaps, that item is replaced by `left` and `right`. If it leaves
/// one, the item becomes `left` or `right`, for the side of `leave` that is not 0. If it leaves
/// nothing, the item becomes `right`, and stands for an empty heap.
///
/// The later items are shifted by hand, since `Vec::insert` can panic.
pub fn put<T>(items: &mut VecView<T>, index: usize, leave: &Leave, left: T, right: T) {
    let Some([item, later @ ..]) = items.get_mut(index..) else { return };
    if leave.left == 0 {
        return *item = right;
    }
    *item = left;
    if leave.right != 0 {
        let last = later.iter_mut().fold(right, |moved, item| replace(item, moved));
        // A game starts only if there is room for every split.
        let _ = items.push(last);
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchHeap => "there is no such heap",
            Self::NotAMove => "that is not a move of this game",
            Self::TooFew => "the heap holds fewer than that",
            Self::WrongTotal => "what is taken and what is left must make up the heap",
        })
    }
}

impl error::Error for Illegal {}
