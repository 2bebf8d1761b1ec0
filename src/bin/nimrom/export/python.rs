//! An export as a module, for CPython and MicroPython.
//!
//! The micro:bit v1's MicroPython refuses an assignment with a type, such as `x: int = 1`, so the
//! templates give those types in `# type:` comments. It also has stack for only a few nested calls, so
//! the templates' functions call each other as little as they can.

use super::packed::Extent;
use super::{Blanks, Valuation, read, rows, times};

/// Two placeholder lines in `game.py`. The first is replaced by the template that looks up values, and
/// the second by the template that chooses moves.
const LOOKUP: &str = "from range import _lookup, _read_most";
const OPPONENT: &str = "from subtraction import *  # noqa: E402, F403";

pub fn source(valuation: &Valuation, mut blanks: Blanks, about: &str) -> String {
    blanks.set("ABOUT", textwrap::fill(about, 96));
    let part = match valuation {
        Valuation::Range(range) => {
            let (least, is_open) = (range.least(), range.most() == u64::MAX);
            let offset = format!("heap % ({least} + most)");
            blanks.set("LEAST", least);
            blanks.set("MOST", range.most());
            blanks.set("REACH", if is_open { "heap" } else { "min(heap, most)" });
            blanks.set("OFFSET", if is_open { "heap" } else { &offset });
            blanks.set("FIRST_OF_VALUE", times("value", least, ""));
            include_str!("python/range.py")
        }
        Valuation::Table(table) => {
            match table.extent {
                Extent::UpTo(last) => blanks.set("LAST", last),
                Extent::Periodic(cycle) => {
                    blanks.set("PREPERIOD", cycle.preperiod);
                    blanks.set("PERIOD", cycle.period);
                }
            }
            let names = [("VALUES", "READ_VALUE"), ("RULES", "READ_RULE")];
            for (packed, (array, reader)) in table.arrays().zip(names) {
                let escaped =
                    |row: &[u8]| String::from_iter(row.iter().map(|byte| format!("\\x{byte:02x}")));
                blanks.set(array, rows(&packed.bytes, 20, |row| format!("b\"{}\"", escaped(row))));
                blanks.set(reader, read(packed.bits, |at| format!("_{array}[{at}]"), " | "));
            }
            include_str!("python/table.py")
        }
    };
    let opponent = match valuation.is_named() {
        true => include_str!("python/named.py"),
        false => include_str!("python/subtraction.py"),
    };
    let game = include_str!("python/game.py").replace(LOOKUP, part.trim_end());
    blanks.fill(&game.replace(OPPONENT, opponent.trim_end()), "")
}
