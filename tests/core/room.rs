//! A game that starts has room for every legal move, and a game that would have room may start.

use kit::rules::{Rule, long_codes, short_codes};
use nimrom::rule::{__Draft, HeapGame, Options};
use nimrom::{Duel, Game, Leave, Level, Match, Move, Play, Turn, Unsolved, bake, bake_rule};

use crate::heap_games::{GRUNDY, HALVES, PINS, doubling, finish};

const ROOM: usize = 12;
const LAST: u64 = 80;

/// Only an odd heap splits, so a larger heap may need less room.
const fn odd(heap: u64, to: &mut Options<'_>) {
    if heap % 2 == 1 && heap > 1 {
        to.split(heap - 2, 2);
    } else if heap > 1 {
        to.leave(heap - 2);
    }
}

/// Plays every start up to `last`, always with a move that leads to the most heaps. `options` gives the
/// two parts that each move leaves.
fn split_to_the_utmost(game: &dyn Game, last: u64, options: &dyn Fn(u64) -> Vec<(u64, u64)>) {
    let mut rng = fastrand::Rng::with_seed(last);
    let heaps_after = |most: &[u64], (a, b): (u64, u64)| {
        most[b as usize].saturating_add(if a > 0 { most[a as usize] } else { 0 })
    };
    let mut most: Vec<u64> = Vec::new();
    for heap in 0..=last {
        most.push(
            options(heap).into_iter().map(|left| heaps_after(&most, left)).max().unwrap_or(1),
        );
    }
    for heap in 0..=last {
        let start = &[heap, rng.u64(..=last.min(9))][..rng.usize(1..=2)];
        let needed = start.iter().fold(0_u64, |sum, &heap| sum.saturating_add(most[heap as usize]));
        let mut duel = Duel::<ROOM>::new();
        let started = duel.start(game, start, Play::Normal, Level::Easy);
        let due = if needed <= ROOM as u64 { Ok(()) } else { Err(Unsolved::NoRoom) };
        assert_eq!(started, due, "{game:?} {start:?}");
        let Ok(mut twin) = Match::<ROOM>::new(game, start, Play::Normal) else {
            assert!(due.is_err());
            continue;
        };
        let mut heaps = start.to_vec();
        while matches!(duel.turn(), Turn::Yours | Turn::Engines) {
            let playable = (0..heaps.len()).filter(|&index| !options(heaps[index]).is_empty());
            let index = rng.choice(Vec::from_iter(playable)).unwrap();
            let mut moves = options(heaps[index]);
            rng.shuffle(&mut moves);
            let (a, b) = moves.into_iter().max_by_key(|&left| heaps_after(&most, left)).unwrap();
            let take = heaps[index].saturating_sub(a + b);
            let made = Move { heap: index, take, leave: Some(Leave::two(a, b)) };
            assert_eq!(
                (duel.make(game, made), twin.make(made)),
                (Ok(()), Ok(())),
                "{game:?} {heaps:?}"
            );
            heaps.splice(index..=index, [a, b][usize::from(a == 0)..].iter().copied());
            assert_eq!((duel.heaps(), &crate::matches::sizes(&twin)), (&heaps[..], &heaps));
        }
        assert_eq!(heaps.len() as u64, needed, "{game:?} {start:?}");
    }
}

fn of_rule(game: &dyn Game, last: u64, name: &str) {
    let rule = Rule::of(name).unwrap();
    split_to_the_utmost(game, last, &|heap| rule.moves(heap, heap).collect());
}

#[test]
fn in_octal_games() {
    for code in short_codes().step_by(3).chain(long_codes(1).take(40)) {
        let code: &'static str = code.leak();
        of_rule(&finish(__Draft::<{ LAST as usize + 1 }>::bounded(code)), LAST, code);
    }
}

#[test]
fn in_rules_of_ones_own() {
    static DOUBLING: HeapGame = bake_rule!(doubling, 70);
    static ODD: HeapGame = bake_rule!(odd, 600);
    of_rule(&GRUNDY, 30, "grundy");
    of_rule(&PINS, 40, "kayles");
    split_to_the_utmost(&HALVES, 100, &|heap| {
        (1..=heap / 2).map(|take| (0, heap - take)).collect()
    });
    split_to_the_utmost(&DOUBLING, 70, &|heap| {
        if heap > 0 { vec![(heap - 1, heap - 1), (0, heap / 2)] } else { vec![] }
    });
    split_to_the_utmost(&ODD, 600, &|heap| match heap {
        0 | 1 => vec![],
        _ => vec![(2 * (heap % 2), heap - 2)],
    });
}

#[test]
fn a_game_that_never_splits_has_no_limit() {
    for game in [&bake!(1..=3) as &dyn Game, &nimrom::bake_octal!("0.123")] {
        assert!(Match::<2>::new(game, &[u64::MAX; 2], Play::Normal).is_ok());
        assert_eq!(Match::<1>::new(game, &[0; 2], Play::Normal).err(), Some(Unsolved::NoRoom));
    }
}
