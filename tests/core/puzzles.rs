//! Summer and Checkers, against brute force.

use std::num::NonZero;

use kit::brute;
use nimrom::puzzles::{Checkers, Friend, Summer};
use nimrom::{DEFAULT_GAME, Play, Sum};

#[test]
fn summer_for_every_n() {
    for friend in [Friend::Boy, Friend::Girl] {
        let expected = brute::summer(friend == Friend::Girl, 10_001);
        for n in 1..=10_000 {
            let case = Summer { gallons: NonZero::new(n).unwrap(), friend };
            assert_eq!(case.outcome().is_win(), expected[n as usize], "{case:?}");
        }
    }
}

#[test]
fn the_girls_rule_is_not_misere_play() {
    let differs = |&n: &u64| {
        let case = Summer { gallons: NonZero::new(n).unwrap(), friend: Friend::Girl };
        // In misère play YSY reaches his aim by not taking the last gallon.
        case.outcome() == Sum::new(&DEFAULT_GAME, &[n], Play::Misere).unwrap().outcome()
    };
    assert_eq!((1..=10_000).filter(differs).count(), 2664);
}

#[test]
fn checkers_for_all_moves_up_to_30_and_boards_up_to_300() {
    for (c, d) in (1..=30).flat_map(|c| (1..=30).map(move |d| (c, d))) {
        for n in 1..=300 {
            let squares = [n, 301 - n, n];
            let bosses = Checkers {
                squares: squares.map(|n| NonZero::new(n).unwrap()),
                steps: [c, d, c, d].map(|step| NonZero::new(step as u32).unwrap()),
            }
            .bosses();
            let expected = brute::checkers([n, 301 - n, n, c, d, c, d]);
            let found = [bosses.gevjon, bosses.tyr, bosses.hoder].map(|race| race.is_win());
            assert_eq!(found, expected, "n = {n}, c = {c}, d = {d}");
            assert_eq!(bosses.outcome().is_win(), expected == [true; 3]);
        }
    }
}
