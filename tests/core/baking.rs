//! Baked tables, against brute force and against the other routes.

use kit::brute::Sequence;
use nimrom::{DEFAULT_GAME, Move, MoveSet, Play, Sum, Table, Workspace, bake};

const _: () = assert!(bake!(1, 4, 10).grundy(16) == 0);

const FIVE: u32 = 5;

/// Each table, and the bits that its largest value needs.
static TABLES: [(Table, u64); 10] = [
    (DEFAULT_GAME, 2),
    (bake!(1), 1),
    (bake!(3, 9), 1),
    (bake!(FIVE, 2, FIVE,), 2),
    (bake!(1, 4, 10), 2),
    (bake!(2, 3, 5, 6, 9, 10, 12, 15), 4),
    (bake!(5, 8, 17, 20, 25), 4),
    (bake!(3, 12, 28, 37, 40), 4),
    (bake!(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), 4),
    (bake!(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16), 8),
];

#[test]
fn tables_are_minimal_and_agree_with_every_other_route() {
    let (mut workspace, mut rng) = (Workspace::<[u8; 16_384]>::new(), fastrand::Rng::with_seed(1));
    for (table, bits) in &TABLES {
        let (moves, found) = (table.moves(), table.periodicity());
        let (set, expected) = (MoveSet::new(moves).unwrap(), Sequence::new(moves, 20_000));
        assert_eq!(moves, set.as_slice());
        assert_eq!(Some((found.preperiod, found.period)), expected.cycle, "{moves:?}");
        assert_eq!(workspace.game(&set, u64::MAX).unwrap().period(), Some(found));
        assert_eq!(
            table.packed_len() as u64,
            ((found.preperiod + found.period) * bits).div_ceil(8),
            "{moves:?}"
        );

        let large = (0..640).map(|i| rng.u64(..) >> (i % 64));
        for heap in (0..30_000).chain(large).chain([u64::MAX]) {
            assert_eq!(Some(table.grundy(heap)), expected.get(heap), "{moves:?} at {heap}");
            assert_eq!(
                workspace.game(&set, heap).unwrap().value(heap),
                Some(table.grundy(heap).into())
            );
        }
    }
}

#[test]
fn a_game_with_a_closed_form_may_have_moves_of_any_size() {
    const ONE: Table = bake!(4_294_967_295);
    assert_eq!((ONE.packed_len(), ONE.periodicity().period), (0, 8_589_934_590));
    assert_eq!([u64::MAX - 1, u64::MAX].map(|heap| ONE.grundy(heap)), [0, 1]);
    assert_eq!(
        Sum::new(&ONE, &[u64::MAX], Play::Normal).unwrap().winning_move(),
        Some(Move { heap: 0, take: u32::MAX.into(), leave: None })
    );

    for table in [bake!(9_000, 20_000), bake!(9_000, 27_000), bake!(9_000, 9_001, 9_002)] {
        let values = kit::brute::grundy_values(table.moves(), 100_000);
        assert!(
            table.packed_len() == 0
                && (0..).zip(&values).all(|(heap, &value)| table.grundy(heap) == value)
        );
        let repeats = |period: &usize| values[*period..] == values[..values.len() - period];
        assert_eq!(
            (table.periodicity().preperiod, (1..).find(repeats)),
            (0, Some(table.periodicity().period as usize))
        );
    }
}

static TABLE: Table = bake!(1, 3, 7, 8);
const _: () = assert!(TABLE.wins(8) && !TABLE.wins(u64::MAX));
const _: () =
    assert!(matches!((TABLE.winning_take(8), bake!(1..).winning_take(5)), (Some(8), Some(5))));

#[test]
fn one_heap_is_won_by_the_largest_take_that_leaves_a_loss() {
    let check = |moves: &[u32], answer: &dyn Fn(u64) -> (bool, Option<u64>)| {
        let values = kit::brute::grundy_values(moves, 30_000);
        for heap in 0..30_000 {
            let takes = moves.iter().map(|&take| u64::from(take));
            let best =
                takes.filter(|&take| take <= heap && values[(heap - take) as usize] == 0).max();
            assert_eq!(answer(heap), (best.is_some(), best), "{moves:?} at {heap}");
        }
    };
    for table in TABLES.iter().map(|(table, _)| table).chain([&bake!(9_000, 20_000)]) {
        check(table.moves(), &|heap| (table.wins(heap), table.winning_take(heap)));
    }
    for range in [bake!(1..=3), bake!(4..=4), bake!(3..=14)] {
        let moves = Vec::from_iter(range.least() as u32..=range.most() as u32);
        check(&moves, &|heap| (range.wins(heap), range.winning_take(heap)));
    }
    // 2^64 - 1 is a multiple of the period 15, so the heap below it is played as 14 is.
    assert_eq!([u64::MAX, u64::MAX - 1].map(|heap| TABLE.winning_take(heap)), [None, Some(8)]);
    assert_eq!([2, u64::MAX].map(|heap| bake!(3..).winning_take(heap)), [None, Some(u64::MAX)]);
}
