//! The solver, the closed form and sums, against brute force.

use kit::brute::{self, Search, Sequence};
use nimrom::Unsolved::TooBig;
use nimrom::{MoveSet, MoveSetError, Periodicity, Play, Workspace};

/// Every set of moves up to `largest`.
fn sets(largest: u32) -> impl Iterator<Item = Vec<u32>> {
    (1_u32..1 << largest)
        .map(move |bits| (1..=largest).filter(|take| bits >> (take - 1) & 1 == 1).collect())
}

fn check(workspace: &mut Workspace<[u8; 8192], 255>, moves: &[u32], rng: &mut fastrand::Rng) {
    let (set, expected) = (MoveSet::new(moves).unwrap(), Sequence::new(moves, 8192));
    // Small heaps first, so that the solver is resumed many times.
    for heap in (0..300).chain((0..64).map(|shift| rng.u64(..) >> shift)).chain([u64::MAX]) {
        let value = workspace.game(&set, heap).map(|game| game.value(heap).unwrap() as u8);
        assert_eq!(value, expected.get(heap).ok_or(TooBig), "{moves:?} at {heap}");
    }
    let cycle = expected.cycle.map(|(preperiod, period)| Periodicity { preperiod, period });
    assert_eq!(
        workspace.game(&set, u64::MAX).map(|game| game.period().unwrap()),
        cycle.ok_or(TooBig),
        "{moves:?}"
    );
}

#[test]
fn every_set_of_moves_up_to_12() {
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(1));
    sets(12).for_each(|moves| check(&mut workspace, &moves, &mut rng));
}

#[test]
fn every_pair_of_moves_up_to_60() {
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(2));
    for large in 1..=60 {
        (1..=large).for_each(|small| check(&mut workspace, &[large, small], &mut rng));
    }
}

#[test]
fn random_sets_with_and_without_a_period_in_reach() {
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(3));
    for _ in 0..200 {
        let moves: Vec<u32> = (0..rng.usize(3..8)).map(|_| rng.u32(1..100)).collect();
        check(&mut workspace, &moves, &mut rng);
    }
}

#[test]
fn values_up_to_255() {
    let (mut workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(4));
    for count in [31, 32, 33, 64, 255] {
        check(&mut workspace, &Vec::from_iter(1..=count), &mut rng);
    }
}

#[test]
fn every_set_of_moves_up_to_16_fits_1024_values() {
    let mut workspace: Workspace = Workspace::new();
    let lengths = sets(16).map(|moves| {
        let found = workspace
            .game(&MoveSet::new(&moves).unwrap(), u64::MAX)
            .map(|game| game.period().unwrap());
        found.map(|found| found.preperiod + found.period).unwrap_or_else(|_| panic!("{moves:?}"))
    });
    assert_eq!(lengths.max(), Some(363 + 122));
}

/// 1,4,10 takes 16 + 11 + 10 values to prove.
#[test]
fn a_period_is_found_exactly_when_its_proof_fits() {
    let moves = MoveSet::new(&[1, 4, 10]).unwrap();
    let proved = Periodicity { preperiod: 16, period: 11 };
    assert_eq!(
        Workspace::<[u8; 37]>::new().game(&moves, u64::MAX).map(|game| game.period().unwrap()),
        Ok(proved)
    );

    let mut short = Workspace::<[u8; 36]>::new();
    assert_eq!(short.game(&moves, u64::MAX).map(|game| game.period().unwrap()), Err(TooBig));
    assert_eq!(
        short.game(&moves, 35).unwrap().value(35).unwrap() as u8,
        brute::grundy_values(&[1, 4, 10], 36)[35]
    );
    assert_eq!(short.game(&moves, 36).err(), Some(TooBig));
    assert_eq!(Workspace::<[u8; 0]>::new().game(&moves, 0).err(), Some(TooBig));
}

/// The search names only legal moves to lost positions, so agreeing with it proves both.
#[test]
fn sums_of_up_to_three_heaps_in_both_plays() {
    let mut workspace: Workspace = Workspace::new();
    let named = [vec![1, 3, 7, 8], vec![1, 4, 10], vec![2, 3, 5, 6, 9, 10, 12, 15]];
    for (moves, top) in sets(7).map(|moves| (moves, 12)).chain(named.map(|moves| (moves, 26))) {
        let set = MoveSet::new(&moves).unwrap();
        for play in [Play::Normal, Play::Misere] {
            let mut search = Search::new(&moves, play == Play::Misere);
            let sums = (0..=3).flat_map(|count| {
                (0..u64::pow(top, count))
                    .map(move |n| Vec::from_iter((0..count).map(|i| n / top.pow(i) % top)))
            });
            for heaps in sums {
                let position =
                    nimrom::Sum::new(workspace.game(&set, top).unwrap(), &heaps, play).unwrap();
                let choice =
                    position.winning_move().map(|choice| (choice.heap, choice.take as u32));
                assert_eq!(
                    (position.outcome().is_win(), choice),
                    (search.wins(&heaps), search.winning_move(&heaps)),
                    "{moves:?} {play:?} {heaps:?}"
                );
            }
        }
    }
}

#[test]
fn a_move_set_is_sorted_and_checked() {
    assert_eq!(MoveSet::<3>::new(&[9, 1, 9, u32::MAX, 1]).unwrap().as_slice(), [1, 9, u32::MAX]);
    assert_eq!(MoveSet::<3>::new(&[]), Err(MoveSetError::Empty));
    assert_eq!(MoveSet::<3>::new(&[1, 0]), Err(MoveSetError::Zero));
    assert_eq!(MoveSet::<3>::new(&[4, 3, 2, 1]), Err(MoveSetError::TooMany));
}

#[test]
fn a_solved_game_has_no_value_past_what_was_proved() {
    let mut workspace: Workspace = Workspace::new();
    let [before, long] =
        [[3, 12, 28, 37], [42, 146, 188, 247]].map(|moves| MoveSet::new(&moves).unwrap());
    workspace.game(&before, 1000).unwrap();
    let game = workspace.game(&long, 50).unwrap();
    assert_eq!([50, 51, u64::MAX].map(|heap| game.value(heap)), [Some(1), None, None]);
    assert_eq!(
        (game.period(), nimrom::Sum::new(game, &[51], Play::Normal).err()),
        (None, Some(TooBig))
    );
}
