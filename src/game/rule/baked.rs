//! Turns what a build script has saved into games. Not part of the API.
//!
//! A build script saves its solved games as Rust source, which `host::solver::source` writes. That
//! source is compiled in the user's crate, where any name that it used could clash with one of the
//! user's own. So it holds only literals, in tuples of the types below.

use super::bake::is_same;
use super::named::Law;
use super::octal::Octal;
use super::values::{HeapTable, Numbers};
use super::{HeapGame, Options, Quotient, grundy};
use crate::game::subtraction::solver::{Cycle, MAX_MOVES};
use crate::{MoveSet, Table};

/// Bytes in the format of `game::packing`, and how many bits each number in them has.
type SavedNumbers = (&'static [u8], usize);
/// The fields of a [`HeapTable`]: `numbers`, `len` and `period`.
type SavedHeaps = (SavedNumbers, usize, usize);
/// The fields of a [`Quotient`]: `columns`, `next`, `lost` and `order`.
type SavedQuotient = (SavedHeaps, SavedNumbers, SavedNumbers, u16);
/// A named game, as five fields:
///
/// - its name;
/// - its octal code, which is empty unless it is an octal game;
/// - the table of splits for `Law::Function`, which is empty unless it is a rule of the user's own;
/// - its Grundy values;
/// - its misère quotient, as a slice of one item or none.
///
/// A game with neither a code nor a table of splits is Grundy's game.
pub type SavedGame =
    (&'static str, &'static str, &'static [u8], SavedHeaps, &'static [SavedQuotient]);
/// A subtraction game: its sorted moves, its preperiod and period, and its Grundy values. The values
/// may be empty if a formula in `game::subtraction::formula` gives them.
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

/// The last of the `saved` games whose name or code is `wanted`. A function cannot be saved as a
/// literal, so for a rule of the user's own, `rule` holds its function. Otherwise `rule` may be empty.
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
