//! Baked heap games, their moves and their matches, against the brute force.

use kit::rules::{Left, Rule, Search, long_codes, short_codes};
use nimrom::rule::{__Draft, Heap, HeapGame, HeapMatch, HeapMove, HeapSum, Leave, Options};
use nimrom::{Illegal, Level, Player, TooBig, bake_octal, bake_rule};

pub const fn halves(heap: u64, to: &mut Options<'_>) {
    let mut take = 1;
    while take <= heap / 2 {
        to.leave(heap - take);
        take += 1;
    }
}

/// Kayles as a row of pins. It names the small take first, and most options twice.
const fn pins(heap: u64, to: &mut Options<'_>) {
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
const fn doubling(heap: u64, to: &mut Options<'_>) {
    if heap > 0 {
        to.split(heap - 1, heap - 1);
        to.leave(heap / 2);
    }
}

static KAYLES: HeapGame = bake_octal!("0.770");
static HALVES: HeapGame = bake_rule!(halves, 100);
static PINS: HeapGame = bake_rule!(self::pins as "row-of-pins", 40);
static GRUNDY: HeapGame = bake_rule!(nimrom::rule::grundy, 100);

const _: () = assert!(matches!(KAYLES.heap(5), Ok(heap) if heap.value() == 4));

fn left(leave: Leave) -> Left {
    (leave.smaller(), leave.larger())
}

/// What the macros do, at run time.
fn finish<const N: usize>(draft: __Draft<N>) -> HeapGame<'static> {
    draft.game(&Box::leak(Box::new(draft.words::<N>()))[..draft.word_count()])
}

fn check(game: &HeapGame<'_>, rule: &Rule, heaps: impl Iterator<Item = u64>) {
    let (values, name) = (rule.values(200), game.name());
    for size in heaps {
        let heap = game.heap(size).unwrap();
        assert_eq!(Some(heap.value()), values.get(size), "{name} at {size}");
        for value in [0, 1, heap.value(), heap.value() + 1, heap.value() / 2, 1 << 16] {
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
            let heap = game.heap(size).unwrap();
            assert_eq!(Some(heap.value()), values.get(size), "{code} at {size}");
            assert!(size > 9 || !search.wins(&[(0, size)], heap.value()), "{code} at {size}");
            assert!(size > 12 || heap.moves().map(left).eq(rule.moves(size, size)), "{code}");
        }
        for sizes in (0..6).flat_map(|a| (0..5).map(move |b| [a, b])) {
            let (sum, mut heaps) =
                (game.sum(&sizes).unwrap(), sizes.map(|size| (0, size)).to_vec());
            assert_eq!(sum.outcome().is_win(), search.wins(&heaps, 0), "{code}: {sizes:?}");
            assert_eq!(sum.outcome().is_win(), sum.winning_move().is_some(), "{code}: {sizes:?}");
            if let Some(HeapMove { heap, leave }) = sum.winning_move() {
                heaps.splice(heap..=heap, [(0, leave.smaller()), (0, leave.larger())]);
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
    // 83 values of 4 bits, and 101 of 6 bits, in whole words.
    assert_eq!([KAYLES.packed_len(), HALVES.packed_len()], [42, 76]);

    check(&KAYLES, &Rule::of("kayles").unwrap(), (0..300).chain(u64::MAX - 30..=u64::MAX));
    for (game, name, bound) in [
        (&HALVES, "halves", 100),
        (&PINS, "kayles", 40),
        (&GRUNDY, "grundy", 100),
        (games[5], "0.6", 99),
    ] {
        check(game, &Rule::of(name).unwrap(), 0..=bound);
        assert!(game.period().is_none() && game.sum(&[1, bound + 1]).is_err());
        assert_eq!(game.heap(bound + 1).map(Heap::size), Err(TooBig));
    }
}

#[test]
fn moves_have_one_order_however_the_rule_names_them() {
    let rule = Rule::of("kayles").unwrap();
    for size in 0..=40 {
        let heap = PINS.heap(size).unwrap();
        assert!(heap.moves().map(left).eq(rule.moves(size, size)), "{size}");
        for (a, b) in (0..22).flat_map(|a| (a..42).map(move |b| (a, b))) {
            assert_eq!(heap.allows(Leave::two(b, a)), rule.allows(size, (a, b)));
        }
    }
    let largest = bake_octal!("4.3");
    let largest = largest.heap(u64::MAX).unwrap();
    assert!(largest.allows(Leave::two(1 << 63, (1 << 63) - 1)));
    assert!(!largest.allows(Leave::two(u64::MAX, 5)) && !largest.allows(Leave::one(u64::MAX)));
}

#[test]
fn a_move_may_leave_more_counters_than_it_found() {
    static GAME: HeapGame = bake_rule!(doubling, 9);
    let heap = GAME.heap(9).unwrap();
    assert_eq!(Vec::from_iter(heap.moves()), [Leave::one(4), Leave::two(8, 8)]);
    assert_eq!(heap.move_to(0).map(|leave| leave.taken_from(9)), Some(0));
}

#[test]
fn each_heap_of_a_sum_may_have_its_own_rule() {
    let games = [&KAYLES, &HALVES, &GRUNDY];
    let mut search =
        Search::new(&["kayles", "halves", "grundy"].map(|name| Rule::of(name).unwrap()));
    for sizes in (0..7 * 9 * 9).map(|n| [n / 81, n / 9 % 9, n % 9]) {
        let sum = HeapSum::new([0, 1, 2].map(|rule| games[rule].heap(sizes[rule]).unwrap()));
        let heaps = Vec::from_iter(sizes.into_iter().enumerate());
        assert!(!search.wins(&heaps, sum.value()), "{sizes:?}");
        for wanted in 0..8 {
            let Some(HeapMove { heap, leave }) = sum.move_to(wanted) else {
                assert!(wanted >= sum.value(), "{sizes:?} to {wanted}");
                continue;
            };
            let mut next = heaps.clone();
            next.splice(heap..=heap, [(heap, leave.smaller()), (heap, leave.larger())]);
            assert!(!search.wins(&next, wanted), "{sizes:?} to {wanted}");
        }
    }
}

fn sizes<const ROOM: usize>(game: &HeapMatch<'_, ROOM>) -> Vec<u64> {
    game.heaps().iter().map(|heap| heap.size()).collect()
}

#[test]
fn a_match_refuses_what_is_illegal_or_has_no_room() {
    let heaps = [9, 2].map(|size| KAYLES.heap(size).unwrap());
    assert_eq!(HeapMatch::<1>::new(heaps).err(), Some(Illegal::NoRoom));
    let mut game = HeapMatch::<3>::new(heaps).unwrap();
    assert_eq!(game.legal_moves().count(), 4 + 5 + 2);
    for (heap, leave, made, after) in [
        (2, Leave::NOTHING, Err(Illegal::NoSuchHeap), &[9, 2][..]),
        (0, Leave::two(3, 3), Err(Illegal::NotAMove), &[9, 2]),
        (0, Leave::two(5, 3), Ok(()), &[3, 5, 2]),
        (1, Leave::two(2, 2), Err(Illegal::NoRoom), &[3, 5, 2]),
        (2, Leave::NOTHING, Ok(()), &[3, 5]),
        (1, Leave::two(2, 2), Ok(()), &[3, 2, 2]),
    ] {
        let mover = game.mover();
        assert_eq!(game.make(HeapMove { heap, leave }), made);
        assert_eq!((&sizes(&game)[..], game.mover() != mover), (after, made.is_ok()));
    }
}

#[test]
fn perfect_play_wins_every_won_match_against_any_level() {
    let (mut rng, games) = (fastrand::Rng::with_seed(2), [&KAYLES, &HALVES, &GRUNDY, &PINS]);
    for round in 0..300 {
        let heaps = [(); 3].map(|()| games[rng.usize(..4)].heap(rng.u64(..25)).unwrap());
        let ahead =
            if HeapSum::new(heaps).outcome().is_win() { Player::First } else { Player::Second };
        let other = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect][round % 4];
        let mut game = HeapMatch::<80>::new(heaps).unwrap();
        while game.winner().is_none() {
            let level = if game.mover() == ahead { Level::Perfect } else { other };
            game.make(game.choose(level, rng.u32(..)).unwrap()).unwrap();
        }
        assert_eq!((game.winner(), game.choose(other, 0)), (Some(ahead), None));
    }
}

#[test]
fn the_levels_play_their_best_as_often_as_they_say_and_else_any_move() {
    let game = HeapMatch::<2>::new([KAYLES.heap(9).unwrap(), HALVES.heap(7).unwrap()]).unwrap();
    let marker = HeapMove { heap: 9, leave: Leave::NOTHING };
    for (level, eighths) in
        [(Level::Easy, 0), (Level::Medium, 4), (Level::Hard, 7), (Level::Perfect, 8)]
    {
        let chosen = (0..800).map(|random| game.choose_knowing(Some(marker), level, random));
        assert_eq!(chosen.filter(|&chosen| chosen == Some(marker)).count(), 100 * eighths);
    }
    let chosen: std::collections::HashSet<_> =
        (0..8000).filter_map(|random| game.choose(Level::Easy, random)).collect();
    assert_eq!(chosen, game.legal_moves().collect());

    let mut huge = HeapMatch::<2>::new([KAYLES.heap(u64::MAX).unwrap()]).unwrap();
    assert_eq!(huge.make(huge.choose(Level::Easy, u32::MAX).unwrap()), Ok(()));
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
