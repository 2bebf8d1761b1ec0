//! The host's solver: for each request, the cheapest way that is exact.
//!
//! | The moves that can be played | The way |
//! |---|---|
//! | a baked game, one range, or one or two moves | its table or closed form |
//! | small, with a short table | a value at a time |
//! | nearly as large as the heaps, as in a named set | a sieve of all the heaps, in memory |
//! | any other | a stream, which ends at the heaps or once its period is proved |

mod cursor;
mod marks;
mod parity;
mod planes;
mod recurrence;
mod short;
mod sift;
mod stream;
mod work;

use std::ops::RangeInclusive;

pub use planes::Depth;
use planes::Planes;
use short::Short;
use stream::Stream;
pub use work::{Progress, STEPS_PER_EFFORT, Work};

use super::MoveList;
use crate::console::Error;
use crate::game::formula;
use crate::sealed::Sealed;
use crate::{BAKED_GAMES, DEFAULT_GAME, Game, MoveRange, Moves, Periodicity, Table};

/// The heaps that a sieve may hold, and the largest move of a stream, once the moves' common
/// factor is taken out.
pub const MAX_HEAPS: u64 = 1 << 28;
const MAX_MOVE: u32 = 1 << 27;

const ENDLESS: Error = Error::new(&"too-big a set with no largest move has no period to prove");
const NAMED_TOO_FAR: Error = Error::new(&"too-big a named set is solved only for heaps below 2^28");
const TOO_FAR: Error =
    Error::new(&"too-big heaps past 2^28 need a period, and so no move past 2^27");
pub const TOO_MANY_MOVES: Error =
    Error::new(&"too-big too many moves: over 2^24, and not one range");

/// Where the last request's values are.
#[derive(Clone, Copy, Debug, Default)]
enum Way {
    #[default]
    Nowhere,
    Baked(&'static Table),
    Range(MoveRange),
    Formula,
    Short,
    Sieve,
    Stream(Depth),
}

#[derive(Debug)]
struct Sieve {
    list: MoveList,
    depth: Depth,
    /// It holds the heaps below this.
    end: u64,
    moves: Vec<u32>,
    factor: u64,
    values: Planes,
}

/// As a [`Game`], it is the last request's, for the heaps that it asked about.
#[derive(Debug, Default)]
pub struct Solver {
    way: Way,
    /// The moves that can be played, their common factor, and what is left without it. The factor
    /// only stretches a game: `g(n) = g'(n / factor)`.
    moves: Vec<u32>,
    factor: u64,
    reduced: Vec<u32>,
    short: Short,
    /// The last of each is kept, so that one kind of question does not evict another's work.
    sieve: Option<Sieve>,
    streams: [Option<Stream>; 2],
}

/// The first heap that has the same value by the period.
pub fn first_alike(Periodicity { preperiod, period }: Periodicity, heap: u64) -> u64 {
    if heap < preperiod { heap } else { preperiod + (heap - preperiod) % period }
}

impl Solver {
    /// Solves `list`, or the default game, for `heaps`, or for its period if there are none.
    ///
    /// To the depth of outcomes, a value above 2 may read as 2. That is enough to play one heap.
    pub fn solve(
        &mut self,
        list: Option<&MoveList>,
        heaps: &[u64],
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        self.way = Way::Nowhere;
        let reach = heaps.iter().copied().max();
        // A table's period is that of its values, which may be longer than that of its outcomes.
        let values_serve = depth == Depth::Values || reach.is_some();
        self.way = match list {
            None if values_serve => Way::Baked(&DEFAULT_GAME),
            None => self.choose(&MoveList::from(DEFAULT_GAME.takes()), None, depth, work)?,
            Some(list) => self.choose(list, reach, depth, work)?,
        };
        if let (Way::Stream(depth), [_, _, _, ..]) = (self.way, heaps)
            && let Some(stream) = &mut self.streams[depth as usize]
        {
            stream.fetch(heaps.iter().map(|heap| heap / self.factor));
        }
        Ok(())
    }

    fn choose(
        &mut self,
        list: &MoveList,
        reach: Option<u64>,
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<Way, Error> {
        if reach.is_none() && list.is_endless() {
            return Err(ENDLESS);
        }
        // A move larger than every heap cannot be played.
        let (values_serve, last) =
            (depth == Depth::Values || reach.is_some(), reach.unwrap_or(u64::MAX));
        if let Some(range) = list.as_range_up_to(last) {
            return Ok(Way::Range(range));
        }
        if last >= MAX_HEAPS && list.has_names() {
            return Err(NAMED_TOO_FAR);
        }
        if let Some(sieve) = self.sieve.as_ref().filter(|sieve| sieve.list == *list)
            && last < sieve.end
            && depth <= sieve.depth
        {
            self.factor = sieve.factor;
            return Ok(Way::Sieve);
        }

        list.expand(last, &mut self.moves)?;
        let baked = BAKED_GAMES.iter().find(|table| table.moves() == self.moves);
        if let Some(table) = baked.filter(|_| values_serve) {
            return Ok(Way::Baked(table));
        }
        if self.moves.is_empty() {
            return Ok(MoveRange::new(u64::MAX, u64::MAX).map_or(Way::Nowhere, Way::Range));
        }
        self.reduce();
        let (last, largest) = (last / self.factor, self.reduced[self.reduced.len() - 1]);
        if self.reduced.len() <= 2 {
            return Ok(Way::Formula);
        }
        if values_serve && !self.is_streaming() && self.short.solve(&self.reduced, last) {
            return Ok(Way::Short);
        }
        if list.is_endless() || largest > MAX_MOVE || last / 4 < largest.into() {
            return self.run_sieve(list, reach.ok_or(TOO_FAR)?, depth, work);
        }
        self.run_stream(reach.map(|_| last), depth, work)
    }

    fn reduce(&mut self) {
        let mut factor = 0;
        for &take in &self.moves {
            let mut other = take;
            while other != 0 && factor != 1 {
                (factor, other) = (other, factor % other);
            }
        }
        self.factor = factor.into();
        self.reduced.clone_from(&self.moves);
        if factor > 1 {
            self.reduced.iter_mut().for_each(|take| *take /= factor);
        }
    }

    fn is_streaming(&self) -> bool {
        self.streams[Depth::Values as usize]
            .as_ref()
            .is_some_and(|stream| stream.moves == self.reduced)
    }

    fn run_sieve(
        &mut self,
        list: &MoveList,
        reach: u64,
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<Way, Error> {
        // Rounding up by a sixteenth at most keeps a run of rising questions from starting over
        // each time.
        let grain = 1 << reach.max(1 << 10).ilog2() >> 4;
        let end = (reach / grain + 1).saturating_mul(grain);
        self.sieve = None;
        list.expand(end - 1, &mut self.moves)?;
        self.reduce();
        let count = end.div_ceil(self.factor);
        if count > MAX_HEAPS {
            return Err(TOO_FAR);
        }
        let values = Planes::sieve(&self.reduced, depth, count as usize, work)?;
        self.sieve = Some(Sieve {
            list: list.clone(),
            depth,
            end,
            moves: std::mem::take(&mut self.moves),
            factor: self.factor,
            values,
        });
        Ok(Way::Sieve)
    }

    fn run_stream(
        &mut self,
        last: Option<u64>,
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<Way, Error> {
        // Values that are at hand serve for outcomes too.
        if let (Some(last), Some(stream)) = (last, &self.streams[Depth::Values as usize])
            && stream.moves == self.reduced
            && stream.has(last)
        {
            return Ok(Way::Stream(Depth::Values));
        }
        let kept =
            self.streams[depth as usize].take().filter(|stream| stream.moves == self.reduced);
        let mut stream = kept.map_or_else(|| Stream::new(&self.reduced, depth), Ok)?;
        stream.extend(last.unwrap_or(u64::MAX), work)?;
        self.streams[depth as usize] = Some(stream);
        Ok(Way::Stream(depth))
    }

    /// What is stored for `heap`, and to what depth.
    fn stored(&self, heap: u64) -> Option<(u64, Depth)> {
        let place = if self.factor <= 1 { heap } else { heap / self.factor };
        Some(match self.way {
            Way::Nowhere => return None,
            Way::Baked(table) => (table.grundy(heap).into(), Depth::Values),
            Way::Range(range) => (range.grundy(heap), Depth::Values),
            Way::Formula => (formula::grundy(&self.reduced, place).into(), Depth::Values),
            Way::Short => (self.short.value(place)?, Depth::Values),
            Way::Sieve => {
                let sieve = self.sieve.as_ref().filter(|sieve| heap < sieve.end)?;
                (sieve.values.value(place as usize), sieve.depth)
            }
            Way::Stream(depth) => (self.streams[depth as usize].as_ref()?.value(place)?, depth),
        })
    }

    /// What `read` makes of what is stored for each of `heaps`: to the depth of outcomes, 0 or 1.
    pub fn map<T>(&self, heaps: RangeInclusive<u64>, read: impl Fn(u64) -> T) -> Option<Vec<T>> {
        match (self.way, &self.sieve) {
            (Way::Sieve, Some(sieve)) if self.factor == 1 && *heaps.end() < sieve.end => {
                Some(sieve.values.map(*heaps.start() as usize..*heaps.end() as usize + 1, read))
            }
            (Way::Stream(depth), _) if self.factor == 1 => {
                self.streams[depth as usize].as_ref()?.map(heaps, read)
            }
            _ => heaps.map(|heap| Some(read(self.stored(heap)?.0))).collect(),
        }
    }
}

impl Sealed for Solver {}

impl Game for Solver {
    fn value(&self, heap: u64) -> Option<u64> {
        match self.stored(heap)? {
            // A heap has the value 1 exactly if the least move leads to a 0.
            (1, Depth::Outcomes) => Some(1 + self.stored(heap - self.takes().get(0)?)?.0),
            (value, _) => Some(value),
        }
    }

    fn takes(&self) -> Moves<'_> {
        match &self.way {
            Way::Baked(table) => table.takes(),
            Way::Range(range) => range.takes(),
            Way::Sieve => Moves::list(self.sieve.as_ref().map_or(&[], |sieve| &sieve.moves)),
            _ => Moves::list(&self.moves),
        }
    }

    fn period(&self) -> Option<Periodicity> {
        let Periodicity { preperiod, period } = match self.way {
            Way::Nowhere | Way::Sieve => return None,
            Way::Baked(table) => return table.period(),
            Way::Range(range) => return range.period(),
            Way::Formula => formula::periodicity(&self.reduced),
            Way::Short => self.short.cycle?,
            Way::Stream(depth) => self.streams[depth as usize].as_ref()?.cycle?,
        };
        Some(Periodicity {
            preperiod: preperiod.checked_mul(self.factor)?,
            period: period.checked_mul(self.factor)?,
        })
    }
}
