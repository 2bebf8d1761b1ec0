//! The moves of any subtraction game that a computer can play. They may mix single amounts, ranges, and
//! endless sets such as the primes, as in `1,10..20,primes`.

use std::fmt;

use super::sets::{self, TOO_MANY_MOVES};
use crate::console::Error;
use crate::game::subtraction::Stored;
use crate::game::subtraction::solver::MAX_MOVES;
use crate::game::subtraction::syntax::{self, EndlessSet, Item};
use crate::host::solver::memory;
use crate::sealed::Sealed;
use crate::{Game, MoveRange, Moves, Periodicity, Rule};

/// The most moves that are ever listed one by one.
pub const MAX_LISTED: usize = 1 << 24;

const BAD_LIST: Error = Error::new(
    &"bad-number write moves=1,3,7 or 2..5 or 3.., or name nim, squares, primes, fibonacci or powers",
);

/// The moves of a subtraction game. It displays as a request writes them after `moves=`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveList {
    /// The single moves and the ranges, merged into runs of consecutive amounts, in rising order.
    /// `1,2,3,7` is the two runs 1 to 3 and 7 to 7.
    runs: Vec<MoveRange>,
    sets: Vec<EndlessSet>,
    /// Whether the list was given as a single range. If so it displays as one, `1..3` and not `1,2,3`.
    is_range: bool,
}

impl MoveList {
    /// Whether there is no largest move, and so no period to prove.
    pub fn is_endless(&self) -> bool {
        self.has_sets() || self.runs.last().is_some_and(|run| run.most() == u64::MAX)
    }

    /// A `Game` that serves to list or test the moves of heaps up to `heap`. It need not know any
    /// Grundy values.
    pub fn rules(&self, heap: u64) -> Result<Box<dyn Game>, Error> {
        // Only a list with an endless set is cut off at `heap`. Any other keeps its larger moves, so
        // that trying one is refused as too large for the heap, and not as no move of the game.
        let last = if self.has_sets() { heap } else { u64::MAX };
        if let Some(&range) = self.as_range_up_to(last) {
            return Ok(Box::new(range));
        }
        if !self.has_sets() && !self.is_short() {
            return Ok(Box::new(MovesAlone::Ranges(self.try_clone()?.runs)));
        }
        let mut moves = Vec::new();
        self.expand(last, &mut moves)?;
        Ok(Box::new(MovesAlone::List(moves)))
    }

    /// Reads a list in the serial protocol's strict grammar, where a number has only digits and a range
    /// is written with `..`.
    pub fn from_wire(word: &[u8]) -> Result<Self, Error> {
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_strict = |text: &str| {
            text.bytes().all(|byte| byte.is_ascii_alphabetic())
                || text.splitn(2, "..").all(is_digits)
        };
        let item = |text: &str| syntax::item(text).ok().filter(|_| is_strict(text));
        let items = str::from_utf8(word).or(Err(BAD_LIST))?.split([',']).map(item);
        Ok(Self::union(&items.collect::<Option<Vec<_>>>().ok_or(BAD_LIST)?))
    }

    pub fn union(items: &[Item]) -> Self {
        let (mut ends, mut sets) = (Vec::with_capacity(items.len()), Vec::new());
        for &item in items {
            match item {
                Item::Move(take) => ends.push((take.into(), take.into())),
                Item::Range(least, most) => ends.push((least, most)),
                Item::Set(set) => sets.push(set),
            }
        }
        sets.sort_unstable();
        sets.dedup();
        ends.sort_unstable();
        ends.dedup_by(|(least, most), (_, end)| {
            let joins = *least - 1 <= *end;
            if joins {
                *end = (*end).max(*most);
            }
            joins
        });
        let runs = ends.into_iter().filter_map(|(least, most)| MoveRange::new(least, most));
        Self { runs: runs.collect(), sets, is_range: matches!(items, [Item::Range(..)]) }
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        let runs = memory::collect(self.runs.iter().copied())?;
        Ok(Self { runs, sets: self.sets.clone(), ..*self })
    }

    pub fn has_sets(&self) -> bool {
        !self.sets.is_empty()
    }

    /// All the moves, as runs of consecutive amounts, or `None` if the list has an endless set.
    pub fn ranges(&self) -> Option<&[MoveRange]> {
        (!self.has_sets()).then_some(&self.runs)
    }

    /// The comma-separated items that the list displays as. A list of up to 255 moves gives them one by
    /// one, unless it was given as a single range, since that is the form that every board reads and
    /// writes. A longer list gives its runs as ranges.
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone {
        let spelled_out = self.is_short() && !self.is_range;
        let runs = self.runs.iter().flat_map(move |run| {
            let (least, most) = (run.least(), run.most());
            let is_single = least == most && most <= u32::MAX.into() && !self.is_range;
            let moves = (spelled_out || is_single).then_some(least as u32..=most as u32);
            let range = moves.is_none().then_some(Item::Range(least, most));
            moves.into_iter().flatten().map(Item::Move).chain(range)
        });
        runs.chain(self.sets.iter().copied().map(Item::Set))
    }

    /// The least move.
    pub fn least(&self) -> u64 {
        let set = self.sets.iter().map(|&set| if set == EndlessSet::Primes { 2 } else { 1 });
        set.chain(self.runs.first().map(MoveRange::least)).min().unwrap_or(u64::MAX)
    }

    /// Whether firmware could store these moves one by one: there are at most 255, and each fits a
    /// `u32`.
    fn is_short(&self) -> bool {
        self.runs.iter().map(|run| run.count_up_to(u64::MAX)).sum::<u64>() <= MAX_MOVES as u64
            && self.runs.last().is_some_and(|run| run.most() <= u32::MAX.into())
            && !self.has_sets()
    }

    /// The one range that has the same moves as this list up to `heap`, if there is one.
    pub fn as_range_up_to(&self, heap: u64) -> Option<&MoveRange> {
        let alone = !self.has_sets() && self.runs.get(1).is_none_or(|next| next.least() > heap);
        self.runs.first().filter(|first| alone || (first.least() == 1 && first.most() >= heap))
    }

    /// Sets `moves` to those up to `heap`, in order.
    pub fn expand(&self, heap: u64, moves: &mut Vec<u32>) -> Result<(), Error> {
        const TOO_LARGE: Error = Error::new(&"too-big a move past 2^32 must be in a lone range");
        moves.clear();
        if self.runs.iter().map(|run| run.count_up_to(heap)).sum::<u64>() > MAX_LISTED as u64 {
            return Err(TOO_MANY_MOVES);
        }
        let narrow = |take: u64| u32::try_from(take).or(Err(TOO_LARGE));
        for run in self.runs.iter().take_while(|run| run.least() <= heap) {
            memory::extend(moves, narrow(run.least())?..=narrow(run.most().min(heap))?)?;
        }
        for &set in &self.sets {
            sets::extend(moves, set, narrow(heap)?)?;
        }
        if self.has_sets() && self.sets.len() + self.runs.len() > 1 {
            moves.sort_unstable();
            moves.dedup();
        }
        Ok(())
    }
}

impl From<Moves<'_>> for MoveList {
    fn from(moves: Moves<'_>) -> Self {
        let item = |range: &MoveRange| Item::Range(range.least(), range.most());
        Self::union(&match moves.0 {
            Stored::List(moves) => moves.iter().copied().map(Item::Move).collect(),
            Stored::Range(range) => vec![item(range)],
            Stored::Ranges(ranges) => ranges.iter().map(item).collect(),
        })
    }
}

impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items().enumerate().try_for_each(|(index, item)| {
            f.write_str(if index == 0 { "" } else { "," })?;
            match item {
                Item::Move(take) => write!(f, "{take}"),
                Item::Range(least, u64::MAX) => write!(f, "{least}.."),
                Item::Range(least, most) => write!(f, "{least}..{most}"),
                Item::Set(set) => f.write_str(set.name()),
            }
        })
    }
}

/// A game's moves, with none of its values.
enum MovesAlone {
    List(Vec<u32>),
    Ranges(Vec<MoveRange>),
}

impl Sealed for MovesAlone {}

impl Game for MovesAlone {
    fn value(&self, _: u64) -> Option<u64> {
        None
    }

    fn rule(&self) -> Rule<'_> {
        Rule::Take(match self {
            Self::List(moves) => Moves::list(moves),
            Self::Ranges(ranges) => Moves::ranges(ranges),
        })
    }

    fn period(&self) -> Option<Periodicity> {
        None
    }
}
