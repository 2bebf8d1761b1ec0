//! The rules of play.

use std::collections::BTreeSet;

use kit::brute::Search;
use nimrom::{Game, Illegal, Level, Match, MoveRange, MoveSet, Play, Player, Take, TooBig, bake};

use crate::sums::sums;

const GAMES: [(&dyn Game, &[u32]); 3] = [
    (&bake!(2, 5, 7), &[2, 5, 7]),
    (&bake!(2..=4), &[2, 3, 4]),
    (&bake!(1..), &[1, 2, 3, 4, 5, 6, 7, 8]),
];

#[test]
fn legal_moves_are_those_that_can_be_made() {
    for ((game, moves), heaps) in
        GAMES.into_iter().flat_map(|game| sums(9).map(move |heaps| (game, heaps)))
    {
        let (start, mut legal) = (Match::new(game, heaps.clone(), Play::Normal), Vec::new());
        for take in (0..4).flat_map(|heap| (0..9).map(move |count| Take { heap, count })) {
            let expected = match heaps.get(take.heap) {
                None => Err(Illegal::NoSuchHeap),
                Some(_) if !moves.contains(&(take.count as u32)) => Err(Illegal::NotAMove),
                Some(&size) => size.checked_sub(take.count).ok_or(Illegal::TooFew),
            };
            let mut after = start.clone();
            assert_eq!(after.make(take).map(|()| after.heaps()[take.heap]), expected);
            assert_eq!(
                (after.mover() == Player::Second, after.heaps() != heaps),
                (expected.is_ok(), expected.is_ok())
            );
            legal.extend(expected.map(|_| take));
        }
        assert_eq!(Vec::from_iter(start.legal_moves()), legal);
        assert_eq!(start.winner(), legal.is_empty().then_some(Player::Second));
    }
}

#[test]
fn perfect_play_wins_whatever_can_be_won_against_every_level() {
    let mut rng = fastrand::Rng::with_seed(1);
    for ((game, moves), play) in
        GAMES.into_iter().flat_map(|game| [(game, Play::Normal), (game, Play::Misere)])
    {
        let mut search = Search::new(moves, play == Play::Misere);
        for heaps in sums(9) {
            let winner = if search.wins(&heaps) { Player::First } else { Player::Second };
            let loser =
                *rng.choice(&[Level::Easy, Level::Medium, Level::Hard, Level::Perfect]).unwrap();
            let mut game = Match::new(game, heaps, play);
            while let Some(take) = game
                .choose(if game.mover() == winner { Level::Perfect } else { loser }, rng.u32(..))
                .unwrap()
            {
                game.make(take).unwrap();
            }
            assert_eq!(game.winner(), Some(winner));
        }
    }
}

#[test]
fn each_level_errs_less_than_the_last_and_easy_tries_every_move() {
    let (game, mut rng) =
        (Match::new(&MoveRange::NIM, [3, 6, 9], Play::Normal), fastrand::Rng::with_seed(2));
    let choices = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect].map(|level| {
        Vec::from_iter((0..4000).map(|_| game.choose(level, rng.u32(..)).unwrap().unwrap()))
    });
    let best = choices
        .each_ref()
        .map(|all| all.iter().filter(|&&take| take == Take { heap: 2, count: 4 }).count());
    assert!(
        best.is_sorted() && best[0] < 400 && (1900..2300).contains(&best[1]) && best[3] == 4000,
        "{best:?}"
    );
    assert_eq!(
        BTreeSet::from_iter(choices[0].iter().map(|take| (take.heap, take.count))).len(),
        18
    );
}

#[test]
fn a_lost_position_is_dragged_out_and_an_unsolved_one_refused() {
    let lost = Match::new(&bake!(2..=4), [6, 12], Play::Normal).choose(Level::Perfect, 0);
    assert_eq!(lost, Ok(Some(Take { heap: 1, count: 2 })));
    let unsolved: MoveSet = MoveSet::new(&[1, 4, 10]).unwrap();
    assert_eq!(Match::new(&unsolved, [5], Play::Normal).choose(Level::Easy, 0), Err(TooBig));
}
