//! The rules of play.

use std::collections::BTreeSet;

use kit::brute::Search;
use nimrom::{
    Duel, Game, Illegal, Level, Match, Move, MoveRange, MoveSet, Play, Player, Turn, Unsolved, bake,
};

use crate::sums::sums;

const GAMES: [(&dyn Game, &[u32]); 3] = [
    (&bake!(2, 5, 7), &[2, 5, 7]),
    (&bake!(2..=4), &[2, 3, 4]),
    (&bake!(1..), &[1, 2, 3, 4, 5, 6, 7, 8]),
];

fn new<'a>(game: &'a dyn Game, heaps: &[u64], play: Play) -> Match<'a> {
    Match::new(game, heaps, play).unwrap()
}

fn take(heap: usize, take: u64) -> Move {
    Move { heap, take, leave: None }
}

pub fn sizes<const ROOM: usize>(game: &Match<'_, ROOM>) -> Vec<u64> {
    game.heaps().iter().map(|heap| heap.size()).collect()
}

#[test]
fn a_level_parses_as_it_displays() {
    assert_eq!(Level::ALL.map(|level| level.to_string()), ["easy", "medium", "hard", "perfect"]);
    assert_eq!(
        ["Easy", " medium", "HARD", "perfect"].map(|name| name.parse::<Level>().unwrap()),
        Level::ALL
    );
    assert!("best".parse::<Level>().is_err());
}

#[test]
fn legal_moves_are_those_that_can_be_made() {
    for ((game, moves), heaps) in
        GAMES.into_iter().flat_map(|game| sums(9).map(move |heaps| (game, heaps)))
    {
        let (start, mut legal) = (new(game, &heaps, Play::Normal), Vec::new());
        for made in (0..4).flat_map(|heap| (0..9).map(move |count| take(heap, count))) {
            let expected = match heaps.get(made.heap) {
                None => Err(Illegal::NoSuchHeap),
                Some(&size) if size < made.take => Err(Illegal::TooFew),
                Some(_) if !moves.contains(&(made.take as u32)) => Err(Illegal::NotAMove),
                Some(&size) => Ok(size - made.take),
            };
            let mut after = start.clone();
            assert_eq!(after.make(made).map(|()| sizes(&after)[made.heap]), expected);
            assert_eq!(
                (after.mover() == Player::Second, sizes(&after) != heaps),
                (expected.is_ok(), expected.is_ok())
            );
            legal.extend(expected.map(|_| made));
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
            let mut game = new(game, &heaps, play);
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
        (new(&MoveRange::NIM, &[3, 6, 9], Play::Normal), fastrand::Rng::with_seed(2));
    let choices = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect].map(|level| {
        Vec::from_iter((0..4000).map(|_| game.choose(level, rng.u32(..)).unwrap().unwrap()))
    });
    let best = choices.each_ref().map(|all| all.iter().filter(|&&made| made == take(2, 4)).count());
    assert!(
        best.is_sorted() && best[0] < 400 && (1900..2300).contains(&best[1]) && best[3] == 4000,
        "{best:?}"
    );
    assert_eq!(BTreeSet::from_iter(choices[0].iter().map(|take| (take.heap, take.take))).len(), 18);
}

#[test]
fn a_lost_position_is_dragged_out_and_an_unsolved_one_refused() {
    let lost = new(&bake!(2..=4), &[6, 12], Play::Normal).choose(Level::Perfect, 0);
    assert_eq!(lost, Ok(Some(take(1, 2))));
    let unsolved: MoveSet = MoveSet::new(&[1, 4, 10]).unwrap();
    assert_eq!(new(&unsolved, &[5], Play::Normal).choose(Level::Easy, 0), Err(Unsolved::TooBig));
}

#[test]
fn a_pass_after_the_end_leaves_the_winner() {
    for (play, winner) in [(Play::Normal, Turn::YouWon), (Play::Misere, Turn::EngineWon)] {
        let mut duel = Duel::<1>::new();
        duel.start(&MoveRange::NIM, &[1], play, Level::Perfect).unwrap();
        duel.make(&MoveRange::NIM, take(0, 1)).unwrap();
        duel.pass();
        assert_eq!(duel.turn(), winner);
    }
}
