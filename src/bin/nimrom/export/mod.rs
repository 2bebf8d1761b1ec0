//! `nimrom export`, which writes a solved game as a C header or a Python module.
//!
//! The export has functions that tell who wins and, for most games, an opponent: functions that test
//! and choose moves. It is made by filling in the blanks of the templates in `c/` and `python/`, as
//! `template.rs` describes.

mod c;
mod output;
mod packed;
mod python;
mod rules;
mod table;
mod template;

use std::io::Write;

use anyhow::{Context, Result, ensure};
use nimrom::host::{GameName, Shim};
use nimrom::{Game, MoveRange, Periodicity, Play, Rule};
use packed::Extent;
use table::{Content, Table};
use template::Blanks;

use crate::args::{Export, Language};
use crate::progress;
use crate::session::Session;
use crate::typed;
use crate::words::Flag;

/// Where the exported functions get a heap's Grundy value: from a formula if the moves are one range,
/// and otherwise from a stored table.
enum Valuation {
    Range(MoveRange),
    Table(Table),
}

impl Valuation {
    fn is_named(&self) -> bool {
        matches!(self, Self::Table(Table { is_named: true, .. }))
    }
}

/// Runs the command. The values come from the `session`, which may be a board. `shim` is this
/// computer's solver, and computes a named game's misère tables, since the protocol has no request that
/// returns those.
pub fn run(mut session: Session, mut shim: Shim, export: &Export) -> Result<()> {
    let name = &export.name;
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
        "--name {name:?} is no identifier; use ASCII letters, digits and _, and start with a letter"
    );
    let (game, play) = (session.game_with_rule()?, session.request.play());
    let upto = export.upto.as_deref().map(typed::number).transpose()?;
    let is_outcomes = session.request.has(Flag::Outcomes);
    let content = if is_outcomes { Content::Outcomes(play) } else { Content::Values };
    let mut blanks = Blanks::default();
    let valuation = match as_range(&game).filter(|_| upto.is_none()) {
        Some(range) => Valuation::Range(range),
        None => Valuation::Table(Table::new(
            &mut session,
            &game,
            (content, upto),
            &mut shim,
            &mut blanks,
        )?),
    };

    describe(&valuation, content, play, &mut blanks);
    let about = about(&game, &valuation);
    let source = output::sealed(&match export.language {
        Language::C => c::source(&valuation, blanks, &about, name),
        Language::Python => python::source(&valuation, blanks, &about),
    });
    match &export.output {
        Some(path) if path.as_os_str() != "-" => {
            output::write(path, &source).with_context(|| format!("cannot write {}", path.display()))
        }
        _ => Ok(progress::stdout().write_all(source.as_bytes())?),
    }
}

fn as_range(game: &GameName) -> Option<MoveRange> {
    let game = game.rules(u64::MAX).ok()?;
    let Rule::Take(moves) = game.rule() else { return None };
    let range = MoveRange::new(moves.up_to(u64::MAX).next()?, moves.up_to(u64::MAX).next_back()?)?;
    matches!(range.rule(), Rule::Take(all) if all == moves).then_some(range)
}

fn about(game: &GameName, valuation: &Valuation) -> String {
    let covers = match valuation {
        Valuation::Range(_) => "any heap".to_owned(),
        Valuation::Table(Table { extent: Extent::UpTo(last), .. }) => {
            format!("the heaps 0 to {last}")
        }
        Valuation::Table(Table { extent: Extent::Periodic(cycle), .. }) => {
            format!("any heap: preperiod {}, period {}", cycle.preperiod, cycle.period)
        }
    };
    format!("The heap game with {game}, for {covers}.")
}

/// Sets the flags and texts of the templates that are the same for C and for Python.
fn describe(valuation: &Valuation, content: Content, play: Play, blanks: &mut Blanks) {
    blanks.flag("opponent", !matches!(valuation, Valuation::Table(Table { rules: None, .. })));
    blanks.flag("named", valuation.is_named());
    blanks.flag("outcomes", content != Content::Values);
    blanks.set("PLAY", if play == Play::Misere { "misere" } else { "normal" });
    blanks.set("MISERE", if play == Play::Misere { "True" } else { "False" });
    // `LOSING` is the number that the export's lookup gives for a lost heap. Among Grundy values that
    // is 0 in normal play and 1 in misère play. A table of outcomes has 0 for a loss in both.
    let has_values = content == Content::Values || matches!(valuation, Valuation::Range(_));
    blanks.set("LOSING", u8::from(play == Play::Misere && has_values));
    match valuation {
        Valuation::Range(range) => {
            blanks.flag("dial", range.most() != u64::MAX);
            blanks.flag("from_one", range.least() == 1);
        }
        Valuation::Table(Table { extent, values, rules, is_named }) => {
            blanks.flag(
                "refuses",
                matches!(extent, Extent::UpTo(_)) || (*is_named && rules.is_some()),
            );
            blanks.flag("bounded", matches!(extent, Extent::UpTo(_)));
            blanks.flag(
                "preperiod",
                matches!(extent, Extent::Periodic(Periodicity { preperiod: 1.., .. })),
            );
            blanks.set("BITS", values.bits);
            if let bits @ ..8 = values.bits {
                blanks.flag("packed", true);
                blanks.set("PER_BYTE", 8 / bits);
                blanks.set("SHIFT", times(&format!("at % {}", 8 / bits), bits, ""));
                blanks.set("MASK", (1 << bits) - 1);
            }
        }
    }
}

/// The source text `term * factor`, or just `term` if the factor is 1. `suffix` is put after the
/// factor, such as C's `U`.
fn times(term: &str, factor: impl Into<u64>, suffix: &str) -> String {
    match factor.into() {
        1 => term.to_owned(),
        factor => format!("{term} * {factor}{suffix}"),
    }
}

/// The source text that reads item number `at` from an array of bytes, where an item has this many
/// `bits`, lowest byte first. `byte` gives the text that reads the byte at an index, and `or` is the
/// text that joins the bytes. For 16 bits it is like `a[at * 2] | a[at * 2 + 1] << 8`.
fn read(bits: u32, byte: impl Fn(&str) -> String, or: &str) -> String {
    let first = times("at", bits.div_ceil(8), "");
    let later =
        (1..bits / 8).map(|k| format!("{or}{} << {}", byte(&format!("{first} + {k}")), 8 * k));
    byte(&first) + &String::from_iter(later)
}

/// The source text of an array's items, with `per_line` bytes on each line. `row` formats one line.
fn rows(bytes: &[u8], per_line: usize, row: impl Fn(&[u8]) -> String) -> String {
    Vec::from_iter(bytes.chunks(per_line).map(row)).join("\n    ")
}
