//! Misère play in named games on a computer, against the game tree and published results.

use std::thread;

use kit::misere::{Oracle, kayles_positions, positions};
use kit::rules::{Left, Rule, long_codes, short_codes};
use nimrom::host::{Backend, Code, GameName, Shim};
use nimrom::rule::Options;
use nimrom::{Game, Move, Periodicity, Play, Sum};

use crate::typed::Textual;
use crate::{Ran, run};

fn left(Move { heap, leave, .. }: Move) -> (usize, Left) {
    (heap, leave.map(|leave| (leave.left, leave.right)).unwrap())
}

#[track_caller]
fn check(backend: &mut dyn Backend, game: &GameName, oracle: &mut Oracle, heaps: &[u64]) {
    let outcome = backend.outcome(Some(game), heaps, Play::Misere).unwrap();
    let best = backend.winning_move(Some(game), heaps, Play::Misere).unwrap();
    let expected = (oracle.wins(heaps), oracle.winning_moves(heaps).first().copied());
    assert_eq!((outcome.is_win(), best.map(left)), expected, "{game}: {heaps:?}");
}

/// Every position of up to this many `counters`.
fn check_all(shim: &mut dyn Backend, name: &str, counters: u64) {
    let (game, oracle) = (name.parse().unwrap(), &mut Oracle::searching(&Rule::of(name).unwrap()));
    positions(counters).iter().for_each(|heaps| check(shim, &game, oracle, heaps));
}

#[test]
fn some_codes_agree_with_a_game_search() {
    let codes = short_codes().step_by(23).chain(long_codes(4).take(12));
    codes.for_each(|code| check_all(&mut Shim::new(), &code, 9));
    for name in ["kayles", "dawsons-chess", "treblecross", "grundy"] {
        check_all(&mut Textual(Shim::new()), name, 14);
    }
}

#[test]
#[ignore = "a long sweep"]
fn every_short_code_agrees_with_a_game_search_up_to_20_counters() {
    assert_eq!(positions(20).len(), 2713);
    thread::scope(|scope| {
        for part in 0..2 {
            let codes = short_codes().skip(part).step_by(2);
            scope.spawn(|| codes.for_each(|code| check_all(&mut Shim::new(), &code, 20)));
        }
    });
}

#[test]
fn kayles_agrees_with_sibert_and_conway_at_any_heap() {
    let (kayles, oracle) = (Rule::of("kayles").unwrap(), &mut Oracle::of_kayles());
    let mut search = Oracle::searching(&kayles);
    assert!(positions(26).iter().all(|heaps| oracle.wins(heaps) == search.wins(heaps)));

    let (shim, game) = (&mut Shim::new(), "kayles".parse().unwrap());
    kayles_positions(1).take(1500).for_each(|heaps| check(shim, &game, oracle, &heaps));
    let many = [vec![5; 20_001], vec![1; 301]].concat();
    assert!(!shim.outcome(Some(&game), &many, Play::Misere).unwrap().is_win());
    assert!(!oracle.wins(&many));
}

#[test]
fn all_the_winning_moves_are_listed_by_quotient_and_by_search() {
    // The quotient of 0.354 gives out at the heap 4.
    for (name, heaps) in [("kayles", &[9, 13, 4][..]), ("0.354", &[15, 8]), ("4.7", &[7, 7, 3])] {
        let mut expected = Oracle::searching(&Rule::of(name).unwrap()).winning_moves(heaps);
        expected.sort_by_key(|&(heap, (a, b))| (heap, heaps[heap] - a - b, a));
        let found = Shim::new().winning_moves(Some(&name.parse().unwrap()), heaps, Play::Misere);
        assert!(!expected.is_empty(), "{name}");
        assert_eq!(Vec::from_iter(found.unwrap().first.into_iter().map(left)), expected, "{name}");
    }
}

/// 0.123 is from Plambeck, "Taming the Wild in Impartial Combinatorial Games". The orders of Kayles
/// and of Dawson's Kayles are from Plambeck and Siegel, "Misère Quotients for Impartial Games".
#[test]
fn the_published_quotients() {
    let (shim, game) = (&mut Shim::new(), |name: &str| name.parse::<GameName>().unwrap());
    for (name, preperiod, period, order) in [("kayles", 71, 12, 40), ("0.123", 5, 5, 20)] {
        let found = shim.misere_period(Some(&game(name))).unwrap();
        assert_eq!(found, (Periodicity { preperiod, period }, order), "{name}");
    }
    let dawson = game("dawsons-kayles");
    for (last, order) in [(24, 24), (33, 638)] {
        assert_eq!(shim.misere_game(&dawson, last).unwrap().quotient().unwrap().order(), order);
    }
}

/// Misère Nim with heaps up to 3 has a quotient of order 6, as the same paper shows.
#[test]
fn a_subtraction_game_has_the_quotient_of_its_octal_code() {
    assert!(Shim::new().ask("period moves=1..3 misere").unwrap().ends_with(" period=4 order=6"));
    for (moves, code) in
        [("1", "0.3"), ("1,2", "0.33"), ("2,5,7", "0.0300303"), ("1..5", "0.33333")]
    {
        let [by_moves, by_code] = [format!("moves={moves}"), format!("game={code}")]
            .map(|game| Shim::new().misere_period(Some(&game.parse().unwrap())).unwrap());
        assert_eq!(by_moves, by_code, "{moves}");
    }
}

#[test]
fn a_refusal_says_how_far_the_game_is_solved_whatever_came_before() {
    let shim = || Shim::new().with_effort(0.004);
    let ask = |shim: &mut Shim, request: &String| shim.ask(request).map_err(|e| e.to_string());
    let mut requests = Vec::from_iter((1..16).flat_map(|n| {
        [format!("win {} 5 game=0.07 misere", 4 * n), format!("move {n} {n} 25 game=0.07 misere")]
    }));
    requests.extend(["period game=0.07 misere", "win 9 game=0.07"].map(String::from));
    fastrand::Rng::with_seed(1).shuffle(&mut requests);
    let used = &mut shim();
    let replies = Vec::from_iter(requests.iter().map(|request| ask(used, request)));
    assert!(requests.iter().map(|request| ask(&mut shim(), request)).eq(replies.iter().cloned()));

    let refusal = ask(used, &"win 200 game=0.07 misere".to_owned()).unwrap_err();
    let reach: u64 = refusal.rsplit_once("heaps up to ").unwrap().1.parse().unwrap();
    let many = |heap: u64| format!("win{} game=0.07 misere", format!(" {heap}").repeat(50));
    assert!(reach > 20 && ask(used, &many(reach)).is_ok());
    assert_eq!(ask(used, &many(reach + 1)), Err(refusal));
}

#[test]
fn a_build_scripts_refusal_names_the_call_that_allows_more_work() {
    let baked = Shim::new().with_effort(1e-5).bake(&"officers".parse().unwrap(), u64::MAX, None);
    let refusal = baked.unwrap_err().to_string();
    assert!(refusal.contains("Shim::with_effort") && !refusal.contains("--effort"), "{refusal}");
}

#[test]
fn the_commands_play_misere() {
    for name in ["kayles", "0.354"] {
        let mut oracle = Oracle::searching(&Rule::of(name).unwrap());
        let row =
            String::from_iter((0..20).map(|heap| if oracle.wins(&[heap]) { 'W' } else { 'L' }));
        let ran = run(&format!("table 0 20 game={name} --outcomes --misere"), "");
        assert_eq!(ran, Ran::ok(&format!("{row}\n")));
    }
    let shown = run("play 5 1 game=kayles misere", "1\n2\n3\n4\n5\n7\n").out;
    assert!(shown.contains("\nI win."), "{shown}");
}

#[test]
fn a_rule_of_ones_own_is_solved_at_run_time() {
    const fn halves(heap: u64, to: &mut Options<'_>) {
        let mut left = heap.div_ceil(2);
        while left < heap {
            to.leave(left);
            left += 1;
        }
    }
    let (shim, game) = (&mut Shim::new(), GameName::with_rule("halves", halves).unwrap());
    assert_eq!(shim.table(Some(&game), 0..=999).unwrap(), Rule::Halves.values(1000).values);
    let oracle = &mut Oracle::searching(&Rule::Halves);
    positions(14).iter().for_each(|heaps| check(shim, &game, oracle, heaps));
    let solved = shim.misere_game(&game, 14).unwrap();
    let sum = Sum::new(&solved, &[14, 3], Play::Misere).unwrap();
    assert_eq!((sum.outcome().is_win(), solved.period()), (oracle.wins(&[14, 3]), None));

    let endless = GameName::with_rule("pass", |heap, to| to.leave(heap)).unwrap();
    assert_eq!(shim.value(Some(&endless), &[3]).unwrap_err().code(), Some(Code::BadArgs));
    for name in ["kayles", "nim", "0.77", "Halves", "a b", "\"", ""] {
        assert!(GameName::with_rule(name, halves).is_err(), "{name}");
    }
}
