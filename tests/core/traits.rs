//! The traits that users expect of each type.

use std::hash::Hash;

use nimrom::puzzles::{Bosses, Checkers, Friend, Summer};
use nimrom::verbs::Question;
use nimrom::*;

const _: fn() = || {
    fn plain<T: Clone + Eq + Hash + Send + Sync>() {}
    plain::<(Outcome, Play, Move, Leave, Periodicity, Player, Level, Illegal, Unsolved, Question)>(
    );
    plain::<(MoveSet, MoveSetError, MoveRange, Table, ParseLevelError, Turn)>();
    plain::<(Friend, Summer, Checkers, Bosses, console::Error, serial::Error<u8>)>();
};

/// A match can be shared with an interrupt.
const _: fn() = || {
    static MATCH: std::sync::Mutex<Option<Match>> = std::sync::Mutex::new(None);
    fn shared(_: impl Send + Sync) {}
    shared((&MATCH, Sum::new(&DEFAULT_GAME, &[], Play::Normal), Sum::mixed(&[], Play::Normal)));
};

#[cfg(feature = "defmt")]
const _: fn() = || {
    fn logged<T: defmt::Format>() {}
    logged::<(Outcome, Play, Move, Leave, Periodicity, Player, Level, Illegal, Unsolved, Question)>(
    );
    logged::<(MoveSet, MoveSetError, MoveRange, Table, Moves, Rule, Workspace, ParseLevelError)>();
    logged::<(Sum<&[Heap]>, Match, &dyn Game, Friend, Summer, Checkers, Bosses)>();
    logged::<(Heap, rule::HeapGame, rule::Options, rule::Quotient, Duel, Turn)>();
    logged::<(console::Error, console::Words, console::Writer, protocol::Engine)>();
    logged::<(verbs::Games<verbs::Baked>, verbs::Baked, verbs::All)>();
    logged::<(serial::Error<u8>, serial::RxQueue, serial::VerdictLed<u8>)>();
};

#[test]
fn a_range_is_baked_from_any_constant_expressions() {
    mod cfg {
        pub const MAX: u64 = 5;
    }
    assert_eq!(Some(bake!(1..=cfg::MAX + 1)), MoveRange::new(1, 6));
    assert_eq!(Some(bake!(cfg::MAX - 2..=1 << 40)), MoveRange::new(3, 1 << 40));
    assert_eq!(Some(bake!(u64::pow(2, 3)..)), MoveRange::new(8, u64::MAX));
    assert_eq!(bake!(cfg::MAX as u32 + 1).moves(), [6]);
    assert_eq!(bake!(7,).moves(), [7]);
}
