//! A game's values and rules, packed for an export.

use anyhow::{Result, anyhow, bail, ensure};
use nimrom::host::{Code, GameName, Shim};
use nimrom::{Periodicity, Play, Rule};

use super::packed::{Extent, MAX_BYTES, Packed};
use super::rules::Rules;
use super::template::Blanks;
use crate::session::Session;

const WAY_OUT: &str = "--upto N stores only the heaps 0 to N";

/// What is stored for each heap.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Values,
    Outcomes(Play),
}

pub struct Table {
    pub extent: Extent,
    pub values: Packed,
    /// The game's moves. If this is `None`, the export only looks heaps up, and has no functions that
    /// choose a move.
    pub rules: Option<Rules>,
    pub is_named: bool,
}

impl Table {
    pub fn new(
        session: &mut Session,
        game: &GameName,
        (content, upto): (Content, Option<u64>),
        shim: &mut Shim,
        blanks: &mut Blanks,
    ) -> Result<Self> {
        let mut extent = match upto {
            Some(last) => Extent::UpTo(last),
            None => Extent::Periodic(period(session, game, content)?),
        };
        let (last, way_out) =
            (extent.last(), if upto.is_some() { "lower --upto" } else { WAY_OUT });
        let check = |bytes: u64| {
            ensure!(
                bytes <= MAX_BYTES,
                "the table would take at least {bytes} bytes, and the limit is {MAX_BYTES}; {way_out}"
            );
            Ok(())
        };
        check(last / 8 + 1)?;

        let values = match content {
            Content::Values => {
                let values = session.explained(|backend, game, _| backend.table(game, 0..=last))?;
                let bits = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
                Packed::new(&values, bits.next_power_of_two())
            }
            Content::Outcomes(play) => {
                let mut outcomes =
                    session.explained(|backend, game, _| backend.outcomes(game, 0..=last, play))?;
                // For misère play, the function `period` below may give too long a preperiod. Shorten
                // it for as long as its last outcome equals the last of the period.
                while let Extent::Periodic(Periodicity { preperiod: start @ 1.., .. }) = &mut extent
                    && outcomes.get(*start as usize - 1) == outcomes.last()
                {
                    *start -= 1;
                    outcomes.pop();
                }
                Packed::new(
                    &Vec::from_iter(outcomes.iter().map(|outcome| outcome.is_win().into())),
                    1,
                )
            }
        };

        // A named game's table of outcomes is exported with no rules, and so with no opponent. An
        // export of outcomes offers only `move`, which returns a take and cannot say how a heap is
        // split.
        let (is_named, play) = (game.name().is_some(), session.request.play());
        let rules = match is_named && content != Content::Values {
            true => None,
            false => Rules::new(game, (extent, play), shim, blanks)
                .map_err(|error| anyhow!("{error}; {way_out}"))?,
        };
        let table = Self { extent, values, rules, is_named };
        check(table.arrays().map(|array| array.bytes.len() as u64).sum()).map(|()| table)
    }

    /// Each array: the values, and perhaps the rules.
    pub fn arrays(&self) -> impl Iterator<Item = &Packed> {
        [&self.values].into_iter().chain(self.rules.iter().map(|rules| &rules.packed))
    }
}

fn period(session: &mut Session, game: &GameName, content: Content) -> Result<Periodicity> {
    let found = session.explained(|backend, asked, _| match content {
        Content::Values => backend.period(asked),
        Content::Outcomes(Play::Misere) if game.name().is_some() => {
            Ok(backend.misere_period(asked)?.0)
        }
        Content::Outcomes(_) => backend.outcome_period(asked),
    });
    let mut cycle = match found {
        Err(error) if error.code() == Some(Code::TooBig) => bail!("{error}; {WAY_OUT}"),
        found => found?,
    };
    // A heap n wins in misère play just if n minus the least move wins in normal play.
    if content == Content::Outcomes(Play::Misere)
        && let Rule::Take(moves) = game.rules(u64::MAX)?.rule()
    {
        cycle.preperiod += moves.up_to(u64::MAX).next().unwrap_or(0);
    }
    Ok(cycle)
}
