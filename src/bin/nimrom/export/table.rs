//! A game's values and moves, packed for an export.

use anyhow::{Result, bail, ensure};
use nimrom::host::{Code, MoveList};
use nimrom::{Periodicity, Play};

use crate::session::{Rules, Session};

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
        rules: &Rules,
        stored: Stored,
        upto: Option<u64>,
    ) -> Result<Self> {
        let mut extent = match upto {
            Some(last) => Extent::UpTo(last),
            None => Extent::Periodic(period(session, rules, stored)?),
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
                let values = session.table(0..=last)?;
                let bits = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
                Packed::new(values.into_iter(), bits.next_power_of_two())
            }
            Stored::Outcomes(_) => {
                let mut outcomes = Vec::new();
                session.outcomes_in_parts(0..=last, &mut |part| {
                    outcomes.extend_from_slice(part);
                    Ok(())
                })?;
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

        let moves = match rules {
            Rules::Moves(list) => Some(Moves::new(list, upto.unwrap_or(u64::MAX), last)?),
            Rules::Game(_) => None,
        };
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
    fn new(list: &MoveList, reach: u64, last: u64) -> Result<Self> {
        let rules = list.rules(reach)?;
        let mut moves = Vec::from_iter(rules.takes().up_to(reach).take(MAX_BYTES as usize + 1));
        // C has no empty array. A move that no heap allows gives the same answers as none.
        let largest = moves.pop().unwrap_or(last + 1);
        let bits = 8 * (largest.ilog2() / 8 + 1);
        let is_cut = list.is_endless() || rules.takes().up_to(u64::MAX).next_back() > Some(reach);
        Ok(Self { packed: Packed::new(moves.into_iter().chain([largest]), bits), largest, is_cut })
    }
}

fn period(session: &mut Session, rules: &Rules, stored: Stored) -> Result<Periodicity> {
    let mut cycle = match session.period() {
        Err(error) if error.code() == Some(Code::TooBig) => bail!("{error}; {WAY_OUT}"),
        found => found?,
    };
    // In misère play a heap fares as one smaller by the least move does in normal play.
    if let (Stored::Outcomes(Play::Misere), Rules::Moves(list)) = (stored, rules) {
        cycle.preperiod += list.rules(u64::MAX)?.takes().up_to(u64::MAX).next().unwrap_or(0);
    }
    Ok(cycle)
}

impl Packed {
    /// `bits` is 1, 2, 4 or a multiple of 8.
    fn new(numbers: impl Iterator<Item = u64>, bits: u32) -> Self {
        let (mut count, mut bytes) = (0, Vec::new());
        for number in numbers {
            match (count * u64::from(bits) % 8, bytes.last_mut()) {
                (shift @ 1.., Some(byte)) => *byte |= (number as u8) << shift,
                _ => bytes.extend_from_slice(&number.to_le_bytes()[..bits.div_ceil(8) as usize]),
            }
            count += 1;
        }
        Self { count, bits, bytes }
    }
}
