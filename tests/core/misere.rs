//! The classics in misère play, against the game tree and Sibert and Conway's rule.

use kit::misere::{Oracle, kayles_positions, positions};
use kit::rules::Rule;
use nimrom::rule::{DAWSONS_CHESS, DAWSONS_KAYLES, HeapGame, KAYLES};
use nimrom::{Game, Heap, Level, Match, Play, Player, Sum, Unsolved, bake, bake_octal};

#[track_caller]
fn check(game: &HeapGame<'_>, oracle: &mut Oracle, heaps: &[u64]) {
    let sum = Sum::new(game, heaps, Play::Misere).unwrap();
    let best = sum.winning_move().map(|best| (best.heap, best.leave.unwrap()));
    let best = best.map(|(heap, leave)| (heap, (leave.left, leave.right)));
    let expected = (oracle.wins(heaps), oracle.winning_moves(heaps).first().copied());
    assert_eq!((sum.outcome().is_win(), best), expected, "{}: {heaps:?}", game.name());
}

#[test]
fn the_classics_agree_with_a_game_search() {
    for (game, last) in [(&KAYLES, 24), (&DAWSONS_KAYLES, 24), (&DAWSONS_CHESS, 23)] {
        let rule = Rule::of(game.name()).unwrap();
        let (oracle, values) = (&mut Oracle::searching(&rule), rule.values(200));
        positions(last).iter().for_each(|heaps| check(game, oracle, heaps));
        check(game, oracle, &[]);
        assert!((0..300).chain([u64::MAX]).all(|heap| game.value(heap) == values.get(heap)));
    }
    let oracle = &mut Oracle::of_kayles();
    kayles_positions(2).take(2000).for_each(|heaps| check(&KAYLES, oracle, &heaps));
}

/// Each sum starts with heaps that have no move, so that the winning heap may stand anywhere.
#[test]
fn long_sums_agree_with_sibert_and_conway() {
    let (mut rng, oracle) = (fastrand::Rng::with_seed(3), &mut Oracle::of_kayles());
    for len in 30..140 {
        let empty = rng.usize(..len);
        let heaps =
            Vec::from_iter((0..len).map(|index| if index < empty { 0 } else { rng.u64(..30) }));
        check(&KAYLES, oracle, &heaps);
    }
}

#[test]
fn what_is_not_solved_is_refused() {
    for (game, heap) in [(&DAWSONS_KAYLES, 25), (&DAWSONS_CHESS, 24)] {
        assert_eq!(Sum::new(game, &[1, heap], Play::Misere).err(), Some(Unsolved::TooBig));
    }
    let (normal_only, nim) = (bake_octal!("kayles"), bake!(1..));
    let pairs: [[&dyn Game; 2]; 4] =
        [[&normal_only; 2], [&KAYLES, &DAWSONS_CHESS], [&KAYLES, &nim], [&nim, &KAYLES]];
    for games in pairs {
        let heaps = games.map(|game| Heap::new(game, 5).unwrap());
        assert_eq!(Sum::mixed(&heaps, Play::Misere).err(), Some(Unsolved::NoMisere), "{games:?}");
    }
}

#[test]
fn perfect_play_wins_every_won_match() {
    let (mut rng, mut oracle) = (fastrand::Rng::with_seed(1), Oracle::of_kayles());
    for other in Level::ALL.into_iter().cycle().take(200) {
        let heaps = [(); 3].map(|()| rng.u64(..27));
        let ahead = if oracle.wins(&heaps) { Player::First } else { Player::Second };
        let mut game = Match::<42>::new(&KAYLES, &heaps, Play::Misere).unwrap();
        while game.winner().is_none() {
            let level = if game.mover() == ahead { Level::Perfect } else { other };
            game.make(game.choose(level, rng.u32(..)).unwrap().unwrap()).unwrap();
        }
        assert_eq!(game.winner(), Some(ahead), "{heaps:?}");
    }
}
