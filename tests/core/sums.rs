//! Ranges, and sums in every kind of game, against a search of the game tree.

use kit::brute::{self, Search};
use nimrom::{Game, Move, MoveRange, MoveSet, Play, Sum, Workspace};

/// Every sum of up to three heaps below `top`.
pub fn sums(top: u64) -> impl Iterator<Item = Vec<u64>> {
    (1..=3).flat_map(move |count| {
        (0..top.pow(count)).map(move |n| Vec::from_iter((0..count).map(|i| n / top.pow(i) % top)))
    })
}

fn check(game: &dyn Game, moves: &[u32], top: u64) {
    for play in [Play::Normal, Play::Misere] {
        let mut search = Search::new(moves, play == Play::Misere);
        for heaps in sums(top) {
            let sum = Sum::new(game, &heaps, play).unwrap();
            let best = sum.winning_move().map(|best| (best.heap, best.take as u32, best.leave));
            let expected = search.winning_move(&heaps).map(|(heap, take)| (heap, take, None));
            assert_eq!(
                (sum.outcome().is_win(), best),
                (search.wins(&heaps), expected),
                "{game:?} {play:?} {heaps:?}"
            );
        }
    }
}

#[test]
fn ranges_and_nim() {
    for least in 1..=5 {
        for most in (least..=8).chain([u64::MAX - least, u64::MAX]) {
            let moves = Vec::from_iter(least as u32..=most.min(30) as u32);
            check(
                &MoveRange::new(least, most).unwrap(),
                &moves,
                if most < 9 { 2 * (least + most).min(9) } else { 14 },
            );
        }
    }
}

#[test]
fn tables_pairs_and_solved_games() {
    let mut workspace: Workspace = Workspace::new();
    for moves in [&[1, 3, 7, 8][..], &[2, 5], &[3], &[2, 3, 4], &[1, 4, 10], &[2, 5, 7]] {
        check(workspace.game(&MoveSet::new(moves).unwrap(), 15).unwrap(), moves, 15);
    }
}

#[test]
fn a_ranges_values_and_period() {
    for (least, most) in (1..=20).flat_map(|least| (least..=40).map(move |most| (least, most))) {
        let (range, values) = (
            MoveRange::new(least.into(), most.into()).unwrap(),
            brute::wide_values(&Vec::from_iter(least..=most), 300),
        );
        assert!((0..).zip(&values).all(|(heap, &value)| range.grundy(heap) == value), "{range}");
        assert_eq!(
            range.period().map(|found| (found.preperiod, found.period)),
            brute::cycle(&values, most as usize)
        );
    }
    assert_eq!([MoveRange::new(0, 1), MoveRange::new(2, 1)], [None; 2]);
}

/// A game whose moves and heaps are all multiplied by one number is the same game. A range gains
/// the moves between, which reach no other value.
#[test]
fn ranges_at_the_top_of_64_bits() {
    const TOP: u64 = 15;
    let scale = u64::MAX / TOP;
    for (least, most) in (1..=TOP).flat_map(|least| (least..=TOP).map(move |most| (least, most))) {
        let range = MoveRange::new(least * scale, most * scale).unwrap();
        let mut search = Search::new(&Vec::from_iter(least as u32..=most as u32), false);
        for heaps in (0..=TOP).flat_map(|a| (0..=TOP).map(move |b| [a, b])) {
            let expected = search.winning_move(&heaps).map(|(heap, take)| Move {
                heap,
                take: u64::from(take) * scale,
                leave: None,
            });
            let scaled = heaps.map(|heap| heap * scale);
            assert_eq!(
                Sum::new(&range, &scaled, Play::Normal).unwrap().winning_move(),
                expected,
                "{range} {heaps:?}"
            );
        }
    }
}
