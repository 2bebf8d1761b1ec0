//! What the source that a build script writes is made of. Not part of the API.

pub use super::grundy;
pub use super::named::Law;
use super::octal::Octal;
pub use super::values::Numbers::Packed;
pub use super::values::{Numbers, Values};
use super::{HeapGame, Quotient};

/// Takes in a game that your build script has solved with `host::Shim::bake`, giving its
/// [`HeapGame`](crate::rule::HeapGame).
///
/// It takes the game's name or code, as in `baked!("0.123")`. A rule of your own needs its function
/// too, which must be the one that was solved: `baked!("divisors", rules::divisors)`.
#[macro_export]
macro_rules! baked {
    ($name:literal $(, $rule:path)? $(,)?) => {
        const {
            use $crate::rule::__baked::*;
            $(const RULE_AFTER_THE_NAME: fn(u64, &mut $crate::rule::Options<'_>) = $rule;)?
            include!(concat!(env!("OUT_DIR"), "/nimrom-", $name, ".rs"))
        }
    };
}

pub const fn octal(code: &'static str) -> Law<'static> {
    Law::octal(Octal::parse(code).expect("the code was solved"))
}

pub const fn quotient(
    columns: Values<'static>,
    [next, lost]: [Numbers<'static>; 2],
    order: u16,
) -> Quotient<'static> {
    Quotient { columns, next, lost, order }
}

pub const fn game(
    name: &'static str,
    law: Law<'static>,
    values: Values<'static>,
    quotient: Option<Quotient<'static>>,
) -> HeapGame<'static> {
    HeapGame { name, law, values, quotient }
}
