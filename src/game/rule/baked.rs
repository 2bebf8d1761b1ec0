//! Turns what a build script has saved into games. Not part of the API.
//!
//! The saved source is compiled in the user's crate, where any name could be the user's own. So it
//! holds only literals, in tuples of the types below. `host::solver::source` writes it.

use super::bake::is_same;
use super::named::Law;
use super::octal::Octal;
use super::values::{HeapTable, Numbers};
use super::{HeapGame, Options, Quotient, grundy};
use crate::game::subtraction::solver::{Cycle, MAX_MOVES};
use crate::{MoveSet, Table};

/// Packed numbers, and the bits of each.
type SavedNumbers = (&'static [u8], usize);
/// The fields of a [`HeapTable`]: `numbers`, `len` and `period`.
type SavedHeaps = (SavedNumbers, usize, usize);
/// The fields of a [`Quotient`]: `columns`, `next`, `lost` and `order`.
type SavedQuotient = (SavedHeaps, SavedNumbers, SavedNumbers, u16);
/// A game's name, its octal code, the most splits from each heap, its values, and one quotient or
/// none. Only an octal game has a code, and only a rule of the user's own has splits. The game with
/// neither is Grundy's.
pub type SavedGame =
    (&'static str, &'static str, &'static [u8], SavedHeaps, &'static [SavedQuotient]);
/// The sorted moves, then the preperiod and the period, then the values. Moves that have a closed
/// form may have no values.
pub type SavedTable = (&'static [u32], (usize, usize), SavedNumbers);

/// Takes in a game that your build script has solved with `host::Shim::bake`.
///
/// | Write | For | It gives |
/// |---|---|---|
/// | `baked!("0.123")` | a name or a code | a [`HeapGame`](crate::rule::HeapGame) |
/// | `baked!("divisors", rules::divisors)` | a rule of your own, and the function that was solved | a `HeapGame` |
/// | `baked!([10, 13, 47, 50, 60])` | a list of moves | a [`Table`](crate::Table) |
#[macro_export]
macro_rules! baked {
    // Outside a `const` item, Clippy would take a long list for an array on the stack.
    (@saved $file:literal, $entry:ident) => {{
        const __NIMROM_SAVED: &[$crate::rule::__baked::$entry] = &$crate::__core::include!(
            $crate::__core::concat!($crate::__core::env!("OUT_DIR"), $file)
        );
        __NIMROM_SAVED
    }};
    ([$($take:expr),+ $(,)?]) => {
        const {
            $crate::rule::__baked::find_table(
                &[$($take),+],
                $crate::baked!(@saved "/nimrom-tables.rs", SavedTable),
            )
        }
    };
    ($name:literal $(, $rule:path)? $(,)?) => {
        const {
            $crate::rule::__baked::find_game(
                $name,
                &[$($rule)?],
                $crate::baked!(@saved "/nimrom-games.rs", SavedGame),
            )
        }
    };
}

/// The last of the `saved` games whose name or code is `wanted`. `rule` has the function of an own rule.
pub const fn find_game(
    wanted: &str,
    rule: &[fn(u64, &mut Options<'_>)],
    mut saved: &[SavedGame],
) -> HeapGame<'static> {
    let wanted = if let Some(code) = Octal::parse(wanted) { code.text() } else { wanted };
    while let &[ref earlier @ .., (name, code, splits, values, quotients)] = saved {
        if is_same(name, wanted) || !code.is_empty() && is_same(code, wanted) {
            let law = match (Octal::parse(code), splits, rule) {
                (Some(code), ..) => Law::octal(code),
                (None, [], _) => Law::Grundy(grundy),
                (None, _, &[rule]) => Law::Function(rule, splits),
                _ => panic!("baked!: give a rule of your own its function, after its name"),
            };
            return HeapGame { name, law, values: by_heap(values), quotient: quotient(quotients) };
        }
        saved = earlier;
    }
    panic!(
        "baked!: build.rs has baked no such game; write its code, or a name such as dawsons-chess"
    )
}

/// The last of the `saved` tables that has these moves, in any order.
pub const fn find_table(wanted: &[u32], mut saved: &[SavedTable]) -> Table {
    const MISSING: &str = "baked!: build.rs has baked no game with these moves";
    let Ok(set) = MoveSet::<MAX_MOVES>::new(wanted) else { panic!("{}", MISSING) };
    let wanted = set.as_slice();
    while let &[ref earlier @ .., (moves, (preperiod, period), (packed, bits))] = saved {
        match packed {
            _ if !are_same_moves(moves, wanted) => saved = earlier,
            [] => return Table::closed(moves),
            _ => return Table::new(moves, Cycle { preperiod, period }, bits, packed),
        }
    }
    panic!("{}", MISSING)
}

const fn are_same_moves(mut a: &[u32], mut b: &[u32]) -> bool {
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

const fn numbers((packed, bits): SavedNumbers) -> Numbers<'static> {
    Numbers::Packed(packed, bits)
}

const fn by_heap((saved, len, period): SavedHeaps) -> HeapTable<'static> {
    HeapTable { numbers: numbers(saved), len, period }
}

const fn quotient(saved: &[SavedQuotient]) -> Option<Quotient<'static>> {
    let &[(columns, next, lost, order)] = saved else { return None };
    Some(Quotient { columns: by_heap(columns), next: numbers(next), lost: numbers(lost), order })
}
