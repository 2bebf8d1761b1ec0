//! Any set of moves that a computer can play: a union of moves, ranges and named sets.

use std::fmt;
use std::str::FromStr;

use super::solver::TOO_MANY_MOVES;
use crate::console::{self, Words};
use crate::game::Kind;
use crate::game::solver::MAX_MOVES;
use crate::game::syntax::{self, Item, Named};
use crate::sealed::Sealed;
use crate::verbs::list;
use crate::verbs::source::NO_MEMORY;
use crate::{Game, MoveRange, Moves, ParseMovesError, Periodicity};

/// The most moves that are ever listed one by one.
pub const MAX_LISTED: usize = 1 << 24;

const BAD_LIST: console::Error = console::Error::new(
    &"bad-number write moves=1,3,7 or 2..5 or 3.., or name squares, primes, fibonacci or powers",
);

/// The moves of any game, as a [`Backend`](super::Backend) takes them.
///
/// It parses what people type, and displays as the protocol wants it.
///
/// ```
/// use nimrom::host::MoveList;
///
/// assert_eq!("{7, 1-3}".parse::<MoveList>()?.to_string(), "1,2,3,7");
/// assert_eq!("nim".parse::<MoveList>()?.to_string(), "1..");
/// assert_eq!("primes, 1".parse::<MoveList>()?.to_string(), "1,primes");
/// # Ok::<(), nimrom::ParseMovesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveList {
    /// The least and largest move of each run, in order, with gaps between them.
    runs: Vec<(u64, u64)>,
    names: Vec<Named>,
    /// It was written as one range, and so is written back as one.
    is_range: bool,
}

impl MoveList {
    /// Not a game yet: a list for the crate to fill in place.
    pub(super) const EMPTY: Self = Self { runs: Vec::new(), names: Vec::new(), is_range: false };

    /// Whether there is no largest move, and so no period to prove.
    pub fn is_endless(&self) -> bool {
        self.has_names() || self.runs.last().is_some_and(|&(_, most)| most == u64::MAX)
    }

    /// The game as far as its rules go, for a [`Match`](crate::Match) whose heaps are at most
    /// `heap`. Its values are left to a back end.
    ///
    /// # Errors
    /// If that takes over 2^24 moves, and they are not one range.
    pub fn rules(&self, heap: u64) -> Result<Box<dyn Game>, super::Error> {
        if let Some(range) = self.as_range_up_to(u64::MAX) {
            return Ok(Box::new(range));
        }
        // A short list is kept whole, so that a move too large for its heap is still a move.
        let mut moves = Vec::new();
        self.expand(if self.is_short() { u64::MAX } else { heap }, &mut moves)?;
        Ok(Box::new(Unsolved(moves)))
    }

    /// Reads the rest of a word, in the wire's strict grammar.
    pub(super) fn read(&mut self, words: &mut Words<'_>) -> Result<(), console::Error> {
        self.runs.clear();
        self.names.clear();
        let mut items = 0;
        loop {
            let names: &[Named] = if words.initial() > Some(b'9') { &Named::ALL } else { &[] };
            let item = match names.iter().copied().find(|named| words.key(named.name())) {
                Some(named) => Item::Named(named),
                None => match list::item(words).ok_or(BAD_LIST)? {
                    (range, true) => Item::Range(range.least(), range.most()),
                    (range, false) => Item::Move(range.least().try_into().or(Err(BAD_LIST))?),
                },
            };
            self.add(item, &mut items);
            if !words.punctuation(b',') {
                self.tidy();
                return if words.end_word() { Ok(()) } else { Err(BAD_LIST) };
            }
        }
    }

    fn add(&mut self, item: Item, items: &mut usize) {
        *items += 1;
        self.is_range = *items == 1 && matches!(item, Item::Range(..));
        match item {
            Item::Move(take) => self.runs.push((take.into(), take.into())),
            Item::Range(least, most) => self.runs.push((least, most)),
            Item::Named(named) => self.names.push(named),
        }
    }

    fn tidy(&mut self) {
        self.names.sort_unstable();
        self.names.dedup();
        self.runs.sort_unstable();
        self.runs.dedup_by(|(least, most), (_, end)| {
            let joins = *least - 1 <= *end;
            if joins {
                *end = (*end).max(*most);
            }
            joins
        });
    }

    pub(super) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether a board could hold it as a list.
    fn is_short(&self) -> bool {
        let count = self
            .runs
            .iter()
            .fold(0_u64, |count, (least, most)| count.saturating_add(most - least + 1));
        count <= MAX_MOVES as u64
            && self.runs.last().is_some_and(|&(_, most)| most <= u32::MAX.into())
            && !self.has_names()
    }

    /// One range that plays as this does, on the heaps up to `heap`.
    pub(super) fn as_range_up_to(&self, heap: u64) -> Option<MoveRange> {
        let &(least, most) = self.runs.first()?;
        let covers_all = least == 1 && most >= heap;
        let alone = !self.has_names() && self.runs.get(1).is_none_or(|&(next, _)| next > heap);
        MoveRange::new(least, most).filter(|_| covers_all || alone)
    }

    /// Sets `moves` to those up to `heap`, in order.
    pub(super) fn expand(&self, heap: u64, moves: &mut Vec<u32>) -> Result<(), console::Error> {
        const TOO_LARGE: console::Error =
            console::Error::new(&"too-big a move past 2^32 must be in a lone range");
        moves.clear();
        let narrow = |take: u64| u32::try_from(take).or(Err(TOO_LARGE));
        for &(least, most) in self.runs.iter().take_while(|&&(least, _)| least <= heap) {
            let count = usize::try_from(most.min(heap) - least + 1).ok();
            let count =
                count.filter(|&count| count <= MAX_LISTED - moves.len()).ok_or(TOO_MANY_MOVES)?;
            moves.try_reserve(count).or(Err(NO_MEMORY))?;
            moves.extend(narrow(least)?..=narrow(most.min(heap))?);
        }
        for &named in &self.names {
            super::named::extend(moves, named, narrow(heap)?)?;
        }
        if self.has_names() && self.names.len() + self.runs.len() > 1 {
            moves.sort();
            moves.dedup();
        }
        Ok(())
    }
}

impl FromStr for MoveList {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, ParseMovesError> {
        let (mut list, mut items) = (Self::EMPTY, 0);
        for item in syntax::items(text) {
            list.add(item?, &mut items);
        }
        list.tidy();
        Ok(list)
    }
}

impl From<Moves<'_>> for MoveList {
    fn from(moves: Moves<'_>) -> Self {
        let (mut list, mut items) = (Self::EMPTY, 0);
        match moves.0 {
            Kind::List(moves) => {
                moves.iter().for_each(|&take| list.add(Item::Move(take), &mut items))
            }
            Kind::Range(range) => list.add(Item::Range(range.least(), range.most()), &mut items),
        }
        list.tidy();
        list
    }
}

/// A list of up to 255 moves is written out, as every board writes and reads it.
impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (spelled_out, mut comma) = (self.is_short() && !self.is_range, "");
        let mut item =
            |item: &dyn fmt::Display| write!(f, "{}{item}", std::mem::replace(&mut comma, ","));
        for range in self.runs.iter().filter_map(|&(least, most)| MoveRange::new(least, most)) {
            let single =
                range.least() == range.most() && range.most() <= u32::MAX.into() && !self.is_range;
            if spelled_out || single {
                (range.least()..=range.most()).try_for_each(|take| item(&take))?;
            } else {
                item(&range)?;
            }
        }
        self.names.iter().try_for_each(|named| item(&named.name()))
    }
}

/// Moves, and no values.
struct Unsolved(Vec<u32>);

impl Sealed for Unsolved {}

impl Game for Unsolved {
    fn value(&self, _: u64) -> Option<u64> {
        None
    }

    fn takes(&self) -> Moves<'_> {
        Moves::list(&self.0)
    }

    fn period(&self) -> Option<Periodicity> {
        None
    }
}
