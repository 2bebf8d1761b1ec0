//! The functions that a build script's generated source calls. Not part of the API.

use super::bake::is_same;
pub use super::grundy;
pub use super::named::Law;
use super::octal::Octal;
pub use super::values::Numbers::Packed;
pub use super::values::{HeapTable, Numbers};
use super::{HeapGame, Options, Quotient};
use crate::game::subtraction::solver::{Cycle, MAX_MOVES};
use crate::{MoveSet, Table};

/// Takes in a game that your build script has solved with `host::Shim::bake`.
///
/// | Write | For | It gives |
/// |---|---|---|
/// | `baked!("0.123")` | a name or a code | a [`HeapGame`](crate::rule::HeapGame) |
/// | `baked!("divisors", rules::divisors)` | a rule of your own, and the function that was solved | a `HeapGame` |
/// | `baked!([10, 13, 47, 50, 60])` | a list of moves | a [`Table`](crate::Table) |
#[macro_export]
macro_rules! baked {
    ([$($take:expr),+ $(,)?]) => {
        const {
            use $crate::rule::__baked::*;
            find_table(&[$($take),+], &include!(concat!(env!("OUT_DIR"), "/nimrom-tables.rs")))
        }
    };
    ($name:literal $(, $rule:path)? $(,)?) => {
        const {
            use $crate::rule::__baked::*;
            find_game($name, &[$($rule)?], &include!(concat!(env!("OUT_DIR"), "/nimrom-games.rs")))
        }
    };
}

/// The last of the `baked` games that has this name or code. `rule` has the function of an own rule.
pub const fn find_game(
    name: &str,
    rule: &[fn(u64, &mut Options<'_>)],
    baked: &[HeapGame<'static>],
) -> HeapGame<'static> {
    let [earlier @ .., game] = baked else {
        panic!(
            "baked!: build.rs has baked no such game; write its code, or a name such as dawsons-chess"
        )
    };
    let has_code = matches!((game.code(), Octal::parse(name)), (Some(own), Some(code)) if is_same(own, code.text()));
    match (game.law, rule) {
        _ if !is_same(game.name, name) && !has_code => find_game(name, rule, earlier),
        (Law::Function(_, splits), &[rule]) => {
            HeapGame { law: Law::Function(rule, splits), ..*game }
        }
        (Law::Function(..), _) => {
            panic!("baked!: give a rule of your own its function, after its name")
        }
        _ => *game,
    }
}

/// The last of the `baked` tables that has these moves, in any order.
pub const fn find_table(moves: &[u32], baked: &[Table]) -> Table {
    let (Ok(set), [earlier @ .., table]) = (MoveSet::<MAX_MOVES>::new(moves), baked) else {
        panic!("baked!: build.rs has baked no game with these moves")
    };
    let (mut wanted, mut own) = (set.as_slice(), table.moves());
    while let ([a, later @ ..], [b, own_later @ ..]) = (wanted, own)
        && *a == *b
    {
        (wanted, own) = (later, own_later);
    }
    if wanted.is_empty() && own.is_empty() { *table } else { find_table(moves, earlier) }
}

/// With no `packed` values, the moves must have a closed form.
pub const fn table(
    moves: &'static [u32],
    [preperiod, period, bits]: [usize; 3],
    packed: &'static [u8],
) -> Table {
    if packed.is_empty() {
        Table::closed(moves)
    } else {
        Table::new(moves, Cycle { preperiod, period }, bits, packed)
    }
}

pub const fn octal(code: &'static str) -> Law<'static> {
    Law::octal(Octal::parse(code).expect("the code was solved"))
}

pub const fn quotient(
    columns: HeapTable<'static>,
    [next, lost]: [Numbers<'static>; 2],
    order: u16,
) -> Quotient<'static> {
    Quotient { columns, next, lost, order }
}

pub const fn game(
    name: &'static str,
    law: Law<'static>,
    values: HeapTable<'static>,
    quotient: Option<Quotient<'static>>,
) -> HeapGame<'static> {
    HeapGame { name, law, values, quotient }
}
