//! Tests that run every method on the same games. They cannot go through requests, since a request gets
//! only the one method that is chosen for its game.

use kit::brute;

use super::solution::Held;
use super::*;
use crate::Periodicity;

fn unlimited<T>(job: impl FnOnce(&mut Work<'_>) -> Result<T, Error>) -> T {
    job(&mut Work::new(u64::MAX, &mut |_| {})).unwrap()
}

fn read(held: impl Held, len: usize) -> Vec<u64> {
    let mut values = vec![0; len];
    held.read(0, &mut values);
    values
}

fn check_every_method(moves: &[u32]) {
    let (values, window) = (brute::wide_values(moves, 600), moves[moves.len() - 1] as usize);
    let mut short = Short::default();
    assert!(short.solve(moves, u64::MAX));
    assert_eq!(read(&short, 600), values, "{moves:?}");
    let list = MoveList::from(Moves::list(moves));
    let sliding = unlimited(|work| Sliding::new(list.ranges().unwrap(), 600, work));
    assert_eq!(read(&sliding, 600), values, "{moves:?}");

    let outcomes = Vec::from_iter(values.iter().map(|&value| value.min(1)));
    for (depth, expected) in [(Depth::Outcomes, outcomes), (Depth::Values, values)] {
        let (preperiod, period) = brute::cycle(&expected, window).unwrap();
        let (mut stream, mut streamed) = (Stream::new(moves, depth).unwrap(), vec![0; 600]);
        unlimited(|work| stream.extend(u64::MAX, work));
        unlimited(|work| stream.read(0, &mut streamed, work));
        let found = [unlimited(|work| stream.least_period(work)), (&short).period(depth)];
        assert_eq!(found, [Some(Periodicity { preperiod, period }); 2], "{moves:?}");
        let sieve = unlimited(|work| Sieve::new(moves, 600, depth, work));
        assert_eq!([&streamed, &read(&sieve, 600)], [&expected; 2], "{moves:?}");
    }
}

fn check_every_set(top: u32) {
    for bits in 1_u32..1 << top {
        check_every_method(&Vec::from_iter((1..=top).filter(|take| bits >> (take - 1) & 1 == 1)));
    }
}

#[test]
fn every_method_agrees_on_every_set_of_moves_up_to_10() {
    check_every_set(10);
}

#[test]
#[ignore = "a long sweep"]
fn every_method_agrees_on_every_set_of_moves_up_to_14() {
    check_every_set(14);
}

/// `Sieve::serves` assumes that a sieve of fewer heaps never takes over twice the work of a larger one.
#[test]
fn a_smaller_sieve_never_costs_twice_a_larger() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let mut moves = Vec::from_iter(
            (0..4 << (round % 7)).map(|_| (1 + (rng.u32(..40_000) >> rng.u8(..10))) | (round % 2)),
        );
        moves.sort_unstable();
        moves.dedup();
        let depth = if round % 3 == 0 { Depth::Values } else { Depth::Outcomes };
        let mut costliest = [0; 2];
        for count in std::iter::successors(Some(256), |count| Some(count * 5 / 4)).take(24) {
            let moves = &moves[..moves.partition_point(|&take| u64::from(take) < count).max(1)];
            let steps = unlimited(|work| Sieve::new(moves, count, depth, work)).steps;
            let costliest = &mut costliest[usize::from(parity::Parity::suits(moves))];
            assert!(*costliest <= 2 * steps, "{moves:?}: {costliest}, then {steps} for {count}");
            *costliest = steps.max(*costliest);
        }
    }
}
