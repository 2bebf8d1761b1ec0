//! Baked heap games, their moves and their matches, against the brute force.

use kit::rules::{Left, Rule, Search, long_codes, short_codes};
use nimrom::rule::{__Draft, HeapGame, Options};
use nimrom::{
    Duel, Game, Heap, Illegal, Leave, Level, Match, Move, Play, Player, Sum, Unsolved, bake,
    bake_octal, bake_rule,
};

use crate::matches::sizes;

pub const fn halves(heap: u64, to: &mut Options<'_>) {
    let mut take = 1;
    while take <= heap / 2 {
        to.leave(heap - take);
        take += 1;
    }
}

/// Kayles as a row of pins. It names the small take first, and most options twice.
pub const fn pins(heap: u64, to: &mut Options<'_>) {
    let mut take = 1;
    while take <= 2 {
        let mut before = 0;
        while before + take <= heap {
            to.split(before, heap - take - before);
            before += 1;
        }
        take += 1;
    }
}

/// A heap becomes two that are one smaller, or one of half its size.
pub const fn doubling(heap: u64, to: &mut Options<'_>) {
    if heap > 0 {
        to.split(heap - 1, heap - 1);
        to.leave(heap / 2);
    }
}

pub static KAYLES: HeapGame = bake_octal!("0.770");
pub static HALVES: HeapGame = bake_rule!(halves, 100);
pub static PINS: HeapGame = bake_rule!(self::pins as "row-of-pins", 40);
pub static GRUNDY: HeapGame = bake_rule!(nimrom::rule::grundy, 100);

fn left(leave: Leave) -> Left {
    (leave.left, leave.right)
}

fn heap(game: &dyn Game, size: u64) -> Heap<'_> {
    Heap::new(game, size).unwrap()
}

/// The rule's moves as nimrom lists them: the least take first, and then the least part.
fn listed(rule: &Rule, size: u64) -> Vec<Left> {
    let mut moves = Vec::from_iter(rule.moves(size, size));
    moves.sort_by_key(|&(a, b)| (size - a - b, a));
    moves
}

/// What the macros do, at run time.
pub fn finish<const N: usize>(draft: __Draft<N>) -> HeapGame<'static> {
    let packed = &Box::leak(Box::new(draft.packed::<4096>()))[..draft.packed_len()];
    draft.game(packed, Box::leak(Box::new(draft.splits::<N>())))
}

fn check(game: &HeapGame<'_>, rule: &Rule, heaps: impl Iterator<Item = u64>) {
    let (values, name) = (rule.values(200), game.name());
    for size in heaps {
        let heap = heap(game, size);
        assert_eq!(heap.value(), values.get(size), "{name} at {size}");
        let own = heap.value().unwrap();
        for value in [0, 1, own, own + 1, own / 2, 1 << 16] {
            let expected = values.moves_to(rule, &[size], value).first().map(|first| first.1);
            assert_eq!(heap.move_to(value).map(left), expected, "{name}: {size} to {value}");
        }
    }
}

#[test]
fn every_short_code_and_some_long_ones_agree_with_a_game_search() {
    for code in short_codes().chain(long_codes(1).take(60)) {
        let rule = Rule::of(&code).unwrap();
        let game = finish(__Draft::<41>::bounded(code.clone().leak()));
        let (mut search, values) = (Search::new(std::slice::from_ref(&rule)), rule.values(41));
        for size in 0..=40 {
            let heap = heap(&game, size);
            assert_eq!(heap.value(), values.get(size), "{code} at {size}");
            assert!(
                size > 9 || !search.wins(&[(0, size)], heap.value().unwrap()),
                "{code} at {size}"
            );
            assert!(size > 12 || heap.moves().map(left).eq(listed(&rule, size)), "{code}");
        }
        for sizes in (0..6).flat_map(|a| (0..5).map(move |b| [a, b])) {
            let (sum, mut heaps) = (
                Sum::new(&game, &sizes, Play::Normal).unwrap(),
                sizes.map(|size| (0, size)).to_vec(),
            );
            assert_eq!(sum.outcome().is_win(), search.wins(&heaps, 0), "{code}: {sizes:?}");
            assert_eq!(sum.outcome().is_win(), sum.winning_move().is_some(), "{code}: {sizes:?}");
            if let Some(Move { heap, leave, .. }) = sum.winning_move() {
                let leave = leave.unwrap();
                heaps.splice(heap..=heap, [(0, leave.left), (0, leave.right)]);
                assert!(rule.allows(sizes[heap], left(leave)) && !search.wins(&heaps, 0), "{code}");
            }
        }
    }
}

#[test]
fn a_proved_period_gives_values_and_moves_at_any_heap() {
    let (mut rng, mut periodic) = (fastrand::Rng::with_seed(1), 0);
    for code in short_codes().step_by(5) {
        let rule = Rule::of(&code).unwrap();
        let Some((preperiod, period)) = rule.values(200).cycle else { continue };
        let game = finish(__Draft::<{ __Draft::PROOF }>::periodic(code.clone().leak()));
        let found = game.period().unwrap();
        assert_eq!((found.preperiod, found.period), (preperiod as u64, period as u64), "{code}");
        check(&game, &rule, [u64::MAX, rng.u64(..), rng.u64(..400)].into_iter());
        periodic += 1;
    }
    assert!(periodic > 100, "only {periodic}");
}

#[test]
fn the_macros_bake_names_bounds_and_the_fewest_bits() {
    let games = [&KAYLES, &HALVES, &PINS, &GRUNDY, &bake_octal!("4.30"), &bake_octal!("0.6", 99)];
    let names = ["kayles", "halves", "row-of-pins", "grundy", "4.3", "officers"];
    assert_eq!(games.map(HeapGame::name), names);
    // 83 values of 4 bits, and 101 of 6 bits.
    assert_eq!([KAYLES.packed_len(), HALVES.packed_len()], [42, 76]);

    check(&KAYLES, &Rule::of("kayles").unwrap(), (0..300).chain(u64::MAX - 30..=u64::MAX));
    for (game, name, bound) in [
        (&HALVES, "halves", 100),
        (&PINS, "kayles", 40),
        (&GRUNDY, "grundy", 100),
        (games[5], "0.6", 99),
    ] {
        check(game, &Rule::of(name).unwrap(), 0..=bound);
        assert!(game.period().is_none() && Sum::new(game, &[1, bound + 1], Play::Normal).is_err());
        assert_eq!(Heap::new(game, bound + 1).err(), Some(Unsolved::TooBig));
    }
}

#[test]
fn moves_have_one_order_however_the_rule_names_them() {
    let rule = Rule::of("kayles").unwrap();
    for size in 0..=40 {
        let heap = heap(&PINS, size);
        assert!(heap.moves().map(left).eq(listed(&rule, size)), "{size}");
        for (a, b) in (0..22).flat_map(|a| (a..42).map(move |b| (a, b))) {
            assert_eq!(heap.allows(Leave::two(b, a)), rule.allows(size, (a, b)));
        }
    }
    let largest = bake_octal!("4.3");
    let largest = heap(&largest, u64::MAX);
    assert!(largest.allows(Leave::two(1 << 63, (1 << 63) - 1)));
    assert!(!largest.allows(Leave::two(u64::MAX, 5)) && !largest.allows(Leave::one(u64::MAX)));
}

#[test]
fn a_move_may_leave_more_counters_than_it_found() {
    static GAME: HeapGame = bake_rule!(doubling, 9);
    let heap = heap(&GAME, 9);
    assert_eq!(Vec::from_iter(heap.moves()), [Leave::two(8, 8), Leave::one(4)]);
    assert_eq!(heap.move_to(0).map(|leave| leave.taken_from(9)), Some(0));
}

#[test]
fn each_heap_of_a_sum_may_have_its_own_game_of_either_kind() {
    let games: [&dyn Game; 4] = [&KAYLES, &HALVES, &GRUNDY, &bake!(1, 3)];
    let rules = ["kayles", "halves", "grundy", "0.303"].map(|name| Rule::of(name).unwrap());
    let mut search = Search::new(&rules);
    for sizes in (0..7 * 7 * 8 * 5).map(|n| [n / 280, n / 40 % 7, n / 5 % 8, n % 5]) {
        let heaps = [0, 1, 2, 3].map(|rule| heap(games[rule], sizes[rule]));
        let (sum, mut position) = (
            Sum::mixed(&heaps, Play::Normal).unwrap(),
            Vec::from_iter(sizes.into_iter().enumerate()),
        );
        assert!(!search.wins(&position, sum.value()), "{sizes:?}");
        assert_eq!(sum.winning_move().is_some(), sum.value() != 0, "{sizes:?}");
        if let Some(Move { heap, take, leave }) = sum.winning_move() {
            assert_eq!(leave.is_none(), heap == 3);
            let (a, b) = leave.map_or((0, sizes[heap] - take), left);
            position.splice(heap..=heap, [(heap, a), (heap, b)]);
            assert!(
                rules[heap].allows(sizes[heap], (a, b)) && !search.wins(&position, 0),
                "{sizes:?}"
            );
        }
    }
}

#[test]
fn a_match_refuses_what_is_illegal_or_has_no_room() {
    assert_eq!(Match::<5>::new(&KAYLES, &[2, 9], Play::Normal).err(), Some(Unsolved::NoRoom));
    assert_eq!(Match::<1>::new(&HALVES, &[101], Play::Normal).err(), Some(Unsolved::TooBig));
    let mut game = Match::<6>::new(&KAYLES, &[2, 9], Play::Normal).unwrap();
    assert_eq!(game.legal_moves().count(), 4 + 5 + 2);
    for (heap, take, leave, made, after) in [
        (2, 1, None, Err(Illegal::NoSuchHeap), &[2, 9][..]),
        (1, 3, Some((3, 3)), Err(Illegal::NotAMove), &[2, 9]),
        (1, 1, Some((3, 3)), Err(Illegal::WrongTotal), &[2, 9]),
        (1, 1, Some((5, 3)), Ok(()), &[2, 5, 3]),
        (0, 2, None, Ok(()), &[0, 5, 3]),
        (1, 1, Some((3, 1)), Ok(()), &[0, 3, 1, 3]),
        (2, 1, None, Ok(()), &[0, 3, 0, 3]),
        (1, 1, Some((1, 1)), Ok(()), &[0, 1, 1, 0, 3]),
    ] {
        let (mover, leave) = (game.mover(), leave.map(|(a, b)| Leave::two(a, b)));
        assert_eq!(game.make(Move { heap, take, leave }), made);
        assert_eq!((&sizes(&game)[..], game.mover() != mover), (after, made.is_ok()));
    }
}

/// The model is the pins themselves.
#[test]
fn a_match_and_a_duel_are_a_row_of_pins() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut game = Match::<12>::new(&KAYLES, &[13, 9], Play::Normal).unwrap();
        let mut duel = Duel::<12>::new();
        duel.start(&KAYLES, &[13, 9], Play::Normal, Level::Easy).unwrap();
        let mut pins = Vec::from_iter((0..25).map(|place| place != 13 && place < 23));
        while game.winner().is_none() {
            let first = rng.u64(..23);
            let mut places = first..first + rng.u64(..4);
            let stand = places.clone().all(|place| pins.get(place as usize) == Some(&true));
            let is_legal = stand && (1..=2).contains(&(places.end - first));
            assert_eq!(game.taking(places.clone()).is_ok(), is_legal, "{pins:?} {places:?}");
            let narrow = places.start as u32..places.end as u32;
            assert_eq!(duel.taking(&KAYLES, narrow), game.taking(places.clone()));
            let made = game.taking(places.clone()).unwrap_or_else(|_| {
                let chosen = game.choose(Level::Medium, rng.u32(..)).unwrap().unwrap();
                places = game.taken_by(chosen).unwrap();
                chosen
            });
            game.make(made).unwrap();
            duel.make(&KAYLES, made).unwrap();
            places.for_each(|place| assert!(std::mem::take(&mut pins[place as usize])));
            let standing = game.heaps().iter().flat_map(|heap| heap.places());
            assert!(standing.eq((0..25).filter(|&place| pins[place as usize])), "{pins:?}");
        }
        assert!(!pins.contains(&true));
    }
}

#[test]
fn perfect_play_wins_every_won_match_against_any_level() {
    let games: [&dyn Game; 5] = [&KAYLES, &HALVES, &GRUNDY, &PINS, &bake!(2, 5, 7)];
    let mut rng = fastrand::Rng::with_seed(2);
    for other in Level::ALL.into_iter().cycle().take(300) {
        let heaps = [(); 3].map(|()| heap(games[rng.usize(..5)], rng.u64(..25)));
        let is_won = Sum::mixed(&heaps, Play::Normal).unwrap().outcome().is_win();
        let ahead = if is_won { Player::First } else { Player::Second };
        let mut game = Match::<80>::mixed(heaps, Play::Normal).unwrap();
        while game.winner().is_none() {
            let level = if game.mover() == ahead { Level::Perfect } else { other };
            game.make(game.choose(level, rng.u32(..)).unwrap().unwrap()).unwrap();
        }
        assert_eq!((game.winner(), game.choose(other, 0)), (Some(ahead), Ok(None)));
    }
}

#[test]
fn the_levels_play_their_best_as_often_as_they_say_and_else_any_move() {
    let game = Match::<6>::mixed([heap(&KAYLES, 9), heap(&HALVES, 7)], Play::Normal).unwrap();
    let best = game.choose(Level::Perfect, 0);
    for (level, eighths) in Level::ALL.into_iter().zip([0, 4, 7, 8]) {
        // With no higher bits, a random move is the least in the first heap, which is not the best.
        assert_eq!((0..8).filter(|&random| game.choose(level, random) == best).count(), eighths);
    }
    let chosen: std::collections::HashSet<_> =
        (0..8000).filter_map(|random| game.choose(Level::Easy, random).unwrap()).collect();
    assert_eq!(chosen, game.legal_moves().collect());
}

/// Const evaluation would take minutes to get there.
#[test]
#[should_panic = "has a value above 65535, which does not fit; keep the bound below 511"]
fn a_value_that_does_not_fit_stops_the_baking() {
    // The heaps up to 255 play as Nim, and each later one is worth 256 more.
    const fn rising(heap: u64, to: &mut Options<'_>) {
        let mut value = if heap < 256 { heap } else { 256 * (heap - 255) };
        while value > 0 {
            value -= 1;
            to.split(value % 256, if value < 256 { 0 } else { 255 + value / 256 });
        }
    }
    let mut draft = __Draft::<600>::new("rising", rising);
    while let Some(heap) = draft.next_heap() {
        rising(heap, &mut draft.options());
        draft.settle();
    }
}
