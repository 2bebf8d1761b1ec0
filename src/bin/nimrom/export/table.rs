//! A game's values and moves, packed for an export.

use anyhow::{Result, bail, ensure};
use nimrom::host::{Code, GameName};
use nimrom::{Periodicity, Play, Rule};

use super::packing;
use crate::session::Session;

/// The most bytes of values and moves.
const MAX_BYTES: u64 = 1 << 20;
const WAY_OUT: &str = "--upto N stores only the heaps 0 to N";

/// What is stored for each heap.
#[derive(Clone, Copy, PartialEq)]
pub enum Stored {
    Values,
    Outcomes(Play),
}

#[derive(Clone, Copy)]
pub enum Extent {
    Periodic(Periodicity),
    UpTo(u64),
}

/// Numbers of one width, lowest bits first.
pub struct Packed {
    pub count: u64,
    pub bits: u32,
    pub bytes: Vec<u8>,
}

pub struct Table {
    pub extent: Extent,
    pub values: Packed,
    /// A heap game has none, and so no opponent.
    pub moves: Option<Moves>,
}

pub struct Moves {
    /// In rising order.
    pub packed: Packed,
    pub largest: u64,
    /// Whether the game has more, past `--upto`.
    pub is_cut: bool,
}

impl Table {
    pub fn new(
        session: &mut Session,
        game: &GameName,
        stored: Stored,
        upto: Option<u64>,
    ) -> Result<Self> {
        let mut extent = match upto {
            Some(last) => Extent::UpTo(last),
            None => Extent::Periodic(period(session, game, stored)?),
        };
        let (last, way_out) = match extent {
            Extent::Periodic(cycle) => (cycle.preperiod.saturating_add(cycle.period - 1), WAY_OUT),
            Extent::UpTo(last) => (last, "lower --upto"),
        };
        let check = |bytes: u64| {
            ensure!(
                bytes <= MAX_BYTES,
                "the table would take at least {bytes} bytes, and the limit is {MAX_BYTES}; {way_out}"
            );
            Ok(())
        };
        check(last / 8 + 1)?;

        let values = match stored {
            Stored::Values => {
                let values = session.explained(|backend, game, _| backend.table(game, 0..=last))?;
                let bits = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
                Packed::new(values.into_iter(), bits.next_power_of_two())
            }
            Stored::Outcomes(play) => {
                let mut outcomes =
                    session.explained(|backend, game, _| backend.outcomes(game, 0..=last, play))?;
                // The preperiod of misère play was only bounded.
                while let Extent::Periodic(Periodicity { preperiod: start @ 1.., .. }) = &mut extent
                    && outcomes.get(*start as usize - 1) == outcomes.last()
                {
                    *start -= 1;
                    outcomes.pop();
                }
                Packed::new(outcomes.iter().map(|outcome| outcome.is_win().into()), 1)
            }
        };

        let moves = Moves::new(game, upto.unwrap_or(u64::MAX), last)?;
        let move_bytes = moves.as_ref().map_or(0, |moves| moves.packed.bytes.len());
        check((values.bytes.len() + move_bytes) as u64)?;
        Ok(Self { extent, values, moves })
    }

    /// Each array: the values, and perhaps the moves.
    pub fn arrays(&self) -> impl Iterator<Item = &Packed> {
        [&self.values].into_iter().chain(self.moves.iter().map(|moves| &moves.packed))
    }
}

impl Moves {
    /// Those up to `reach`, beside the values up to the heap `last`.
    fn new(game: &GameName, reach: u64, last: u64) -> Result<Option<Self>> {
        let rules = game.name().is_none().then(|| game.rules(reach)).transpose()?;
        let Some(Rule::Take(takes)) = rules.as_deref().map(|game| game.rule()) else {
            return Ok(None);
        };
        let mut moves = Vec::from_iter(takes.up_to(reach).take(MAX_BYTES as usize + 1));
        // C has no empty array. A move that no heap allows gives the same answers as none.
        let largest = moves.pop().unwrap_or(last + 1);
        let bits = 8 * (largest.ilog2() / 8 + 1);
        let is_cut = game.is_endless() || takes.up_to(u64::MAX).next_back() > Some(reach);
        moves.push(largest);
        Ok(Some(Self { packed: Packed::new(moves.into_iter(), bits), largest, is_cut }))
    }
}

fn period(session: &mut Session, game: &GameName, stored: Stored) -> Result<Periodicity> {
    let found = session.explained(|backend, game, _| match stored {
        Stored::Values => backend.period(game),
        Stored::Outcomes(_) => backend.outcome_period(game),
    });
    let mut cycle = match found {
        Err(error) if error.code() == Some(Code::TooBig) => bail!("{error}; {WAY_OUT}"),
        found => found?,
    };
    // In misère play a heap fares as one smaller by the least move does in normal play.
    if stored == Stored::Outcomes(Play::Misere)
        && let Rule::Take(moves) = game.rules(u64::MAX)?.rule()
    {
        cycle.preperiod += moves.up_to(u64::MAX).next().unwrap_or(0);
    }
    Ok(cycle)
}

impl Packed {
    fn new(numbers: impl ExactSizeIterator<Item = u64>, bits: u32) -> Self {
        let (count, width) = (numbers.len(), bits as usize);
        let mut bytes = vec![0; packing::bytes_for(count, width)];
        numbers
            .enumerate()
            .for_each(|(index, number)| packing::store(&mut bytes, width, index, number));
        Self { count: count as u64, bits, bytes }
    }
}
