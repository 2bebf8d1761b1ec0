//! `nimrom export`: a baked table as source code.

mod c;
mod python;

use std::io::Write;

use anyhow::{Result, bail, ensure};
use nimrom::host::{Backend, Code};
use nimrom::{Periodicity, Play};

use crate::args::{Export, Language};
use crate::effort;
use crate::request::{Form, Request, parse_number};

/// The most bytes of values and moves.
const MAX_BYTES: u64 = 1 << 20;
const WAY_OUT: &str = "--upto N stores only the heaps 0 to N";

/// What the generated functions look things up in.
struct Table {
    /// What it is, for a comment.
    about: String,
    outcomes: bool,
    extent: Extent,
    /// The moves, largest first.
    moves: Vec<u64>,
    /// The bits in a value: 1, 2, 4, 8, 16 or 32. Values are packed lowest bits first.
    bits: u32,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Extent {
    Periodic(Periodicity),
    UpTo(u64),
}

pub fn run(backend: &mut dyn Backend, export: &Export) -> Result<()> {
    let name = &export.name;
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
        "--name {name:?} is no identifier; use ASCII letters, digits and _, and start with a letter"
    );
    let table = Table::new(backend, export)?;
    let source = match export.language {
        Language::C => c::source(&table, name),
        Language::Python => python::source(&table),
    };
    Ok(effort::stdout().write_all(source.as_bytes())?)
}

impl Table {
    fn new(backend: &mut dyn Backend, export: &Export) -> Result<Self> {
        let Request { moves: named, .. } = Request::parse(&export.game.words(), Form::GAME)?;
        let (game, outcomes) = (named.as_ref(), export.outcomes);
        let extent = match &export.upto {
            Some(last) => Extent::UpTo(parse_number(last)?),
            None => {
                match if outcomes { backend.outcome_period(game) } else { backend.period(game) } {
                    Err(error) if error.code() == Some(Code::TooBig) => bail!("{error}; {WAY_OUT}"),
                    cycle => Extent::Periodic(cycle?),
                }
            }
        };
        let (last, way_out) = match extent {
            Extent::Periodic(Periodicity { preperiod, period }) => {
                (preperiod + (period - 1), WAY_OUT)
            }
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

        let values = if outcomes {
            backend
                .outcomes(game, 0..=last, Play::Normal)?
                .iter()
                .map(|outcome| outcome.is_win().into())
                .collect()
        } else {
            backend.table(game, 0..=last)?
        };
        let bits =
            (values.iter().fold(1, |all, value| all | value).ilog2() + 1).next_power_of_two();
        let bytes = pack(&values, bits);

        let list = named.map_or_else(|| backend.limits().map(|limits| limits.game), Ok)?;
        let reach = if let Extent::UpTo(last) = extent { last } else { u64::MAX };
        let rules = list.rules(reach)?;
        let moves: Vec<u64> =
            rules.takes().up_to(reach).rev().take(MAX_BYTES as usize + 1).collect();
        let covers = match extent {
            Extent::Periodic(Periodicity { preperiod, period }) => {
                format!("any heap: preperiod {preperiod}, period {period}")
            }
            Extent::UpTo(last) => format!("the heaps 0 to {last}"),
        };
        let about = format!("Normal play of the subtraction game with moves {list}, for {covers}.");
        let table = Self { about, outcomes, extent, moves, bits, bytes };
        check((table.bytes.len() + table.move_bytes().len()) as u64)?;
        Ok(table)
    }

    /// The bytes in a move.
    fn move_width(&self) -> usize {
        self.moves.first().map_or(1, |largest| largest.ilog2() as usize / 8 + 1)
    }

    /// The moves, each with its lowest byte first.
    fn move_bytes(&self) -> Vec<u8> {
        self.moves
            .iter()
            .flat_map(|take| take.to_le_bytes().into_iter().take(self.move_width()))
            .collect()
    }

    /// How many values there are.
    fn len(&self) -> u64 {
        match self.extent {
            Extent::Periodic(Periodicity { preperiod, period }) => preperiod + period,
            Extent::UpTo(last) => last + 1,
        }
    }
}

fn pack(values: &[u64], bits: u32) -> Vec<u8> {
    let bits = bits as usize;
    if bits >= 8 {
        return values
            .iter()
            .flat_map(|value| value.to_le_bytes().into_iter().take(bits / 8))
            .collect();
    }
    values
        .chunks(8 / bits)
        .map(|group| group.iter().rev().fold(0, |byte, &value| byte << bits | value as u8))
        .collect()
}
