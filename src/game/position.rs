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
    /// The heap holds fewer than that.
    TooFew,
    /// What is taken and what is left are not the whole heap.
    WrongTotal,
}

/// The rules of play, for any heaps: which moves are legal, and which of them the engine picks. A `Match`
/// and a `Duel` both use them, while each keeps its own heaps, turn and source of chance.
pub trait Position: Heaps {
    /// What a legal move leaves of its heap.
    fn check(&self, made: &Move) -> Result<Leave, Illegal> {
        let (game, size) = self.get(made.heap).ok_or(Illegal::NoSuchHeap)?;
        let rest = size.checked_sub(made.take).ok_or(Illegal::TooFew)?;
        let leave = made.leave.unwrap_or(Leave::two(rest, 0));
        // A rule of your own may leave more than it found, and then takes nothing.
        match (game.rule().allows(size, leave), leave.total()) {
            (true, total) if total.min(size) == rest => Ok(leave),
            (false, total) if total == rest => Err(Illegal::NotAMove),
            _ => Err(Illegal::WrongTotal),
        }
    }

    /// The least move of the first heap that has one.
    fn first_move(&self) -> Option<Move> {
        (0..self.count()).find_map(|index| self.nth_move(index, 0))
    }

    /// The engine's move at this `level`, given the `winning` move if there is one.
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

    /// A move in the heap with this `index`. Past its last move, `nth` counts from the first again.
    fn nth_move(&self, index: usize, nth: u64) -> Option<Move> {
        let (game, size) = self.get(index)?;
        let rule = game.rule();
        Some(rule.leaving(index, size, rule.nth(size, divide(nth, rule.count(size).max(1)).1)?))
    }
}

impl<H: Heaps> Position for H {}

/// The move that takes the counters in some `places`, if one of the `heaps` stands in them all.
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

/// How much of the `room` for heaps is left after one heap, and every heap that splitting it could add.
pub fn room_after(room: usize, game: &(impl Game + ?Sized), size: u64) -> Result<usize, Unsolved> {
    let splits = match game.rule() {
        Rule::Named(game) if game.is_past_bound(size) => return Err(Unsolved::TooBig),
        Rule::Named(game) => game.most_splits(size),
        Rule::Take(_) => 0,
    };
    if splits < room as u64 { Ok(room - 1 - splits as usize) } else { Err(Unsolved::NoRoom) }
}

/// Puts an item for each part that a move leaves in the place of the item at `index`. If it leaves
/// nothing, `right` stays as an empty heap. The items are moved by hand, since `Vec::insert` can panic.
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
