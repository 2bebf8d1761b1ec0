//! The traits that users expect of each type.

use std::collections::HashSet;
use std::hash::Hash;

use nimrom::puzzles::{Bosses, Checkers, Friend, Summer};
use nimrom::verbs::Question;
use nimrom::*;

const _: fn() = || {
    fn plain<T: Clone + Eq + Hash + Send + Sync>() {}
    plain::<(Outcome, Play, Move, Take, Periodicity, Player, Level, Illegal, TooBig, Question)>();
    plain::<(MoveSet, MoveSetError, ParseMovesError, MoveRange, Table, Moves)>();
    plain::<(Friend, Summer, Checkers, Bosses, console::Error, serial::Error<u8>)>();
    plain::<(rule::Leave, rule::HeapMove)>();
};

/// A match can be shared with an interrupt.
const _: fn() = || {
    static MATCH: std::sync::Mutex<Match<[u64; 1]>> =
        std::sync::Mutex::new(Match::new(&DEFAULT_GAME, [21], Play::Normal));
    fn shared(_: impl Send + Sync) {}
    shared((&MATCH, Sum::new(&DEFAULT_GAME, &[]), rule::HeapMatch::<1>::new([])));
};

#[cfg(feature = "defmt")]
const _: fn() = || {
    fn logged<T: defmt::Format>() {}
    logged::<(Outcome, Play, Move, Take, Periodicity, Player, Level, Illegal, TooBig, Question)>();
    logged::<(MoveSet, MoveSetError, ParseMovesError, MoveRange, Table, Moves, Workspace)>();
    logged::<(Position, Sum, Match<[u64; 3]>, &dyn Game, Friend, Summer, Checkers, Bosses)>();
    logged::<(rule::Leave, rule::HeapMove, rule::Heap, rule::HeapGame, rule::Options)>();
    logged::<(
        rule::HeapSum<core::iter::Empty<rule::Heap>>,
        rule::HeapMatch<1>,
        verbs::HeapGames<()>,
    )>();
    logged::<(console::Error, console::Words, console::Writer, protocol::Engine)>();
    logged::<(verbs::Games<verbs::Baked>, verbs::Baked, verbs::All)>();
    logged::<(serial::Error<u8>, serial::RxQueue, serial::VerdictLed<u8>)>();
};

#[test]
fn the_same_moves_have_one_hash_however_they_are_stored() {
    let (list, range, other) = (bake!(1, 2, 3), bake!(1..=3), bake!(1, 2, 4));
    assert_eq!(HashSet::from([list.takes(), range.takes(), other.takes()]).len(), 2);
}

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
