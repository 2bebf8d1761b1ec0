//! Octal games and Grundy's game on a computer: the solver, the typed calls and the commands.

use kit::rules::{Rule, Search, long_codes, short_codes};
use nimrom::host::{Backend, Code, GameName, Shim};
use nimrom::{Outcome, Periodicity, Play};

use crate::typed::Textual;
use crate::{Ran, finish, nimrom, run};

fn game(name: &str) -> GameName {
    name.parse().unwrap()
}

/// Checks `len` values, and if they prove a period, that and some moves at large heaps.
fn check(backend: &mut dyn Backend, name: &str, len: usize) {
    let (rule, game) = (Rule::of(name).unwrap(), &game(name));
    let (values, mut rng) = (rule.values(len), fastrand::Rng::with_seed(1));
    assert_eq!(backend.table(Some(game), 0..=len as u64 - 1).unwrap(), values.values, "{name}");
    let mut sums = vec![[rng.u64(..len as u64), rng.u64(..20)], [len as u64 - 1, 0]];
    if let Some((preperiod, period)) = values.cycle {
        let cycle = Periodicity { preperiod: preperiod as u64, period: period as u64 };
        assert_eq!(backend.period(Some(game)).unwrap(), cycle, "{name}");
        sums.extend([[u64::MAX, 3], [rng.u64(..), rng.u64(..)]]);
    }
    for heaps in sums {
        let sum = values.get(heaps[0]).unwrap() ^ values.get(heaps[1]).unwrap();
        assert_eq!(backend.value(Some(game), &heaps).unwrap(), sum, "{name}: {heaps:?}");
        assert_eq!(backend.outcome(Some(game), &heaps, Play::Normal).unwrap().is_win(), sum != 0);
        let best = backend.winning_move(Some(game), &heaps, Play::Normal).unwrap();
        let best = best
            .map(|best| (best.heap, best.leave.map(|leave| (leave.left, leave.right)).unwrap()));
        assert_eq!(best.as_ref(), values.moves_to(&rule, &heaps, 0).first(), "{name}: {heaps:?}");
        assert_eq!(best.is_some(), sum != 0);
    }
}

#[test]
fn every_short_code_and_some_long_ones_agree_with_a_game_search() {
    let shim = &mut Shim::new();
    for name in short_codes().chain(long_codes(2).take(60)).chain(["grundy".to_owned()]) {
        check(shim, &name, 140);
        let mut search = Search::new(&[Rule::of(&name).unwrap()]);
        for (heap, value) in (0..).zip(shim.table(Some(&game(&name)), 0..=9).unwrap()) {
            assert!(!search.wins(&[(0, heap)], value), "{name} at {heap}");
        }
    }
}

#[test]
fn games_with_few_rare_heaps_agree_far_out() {
    for name in ["0.16", "0.56", "0.127", "0.376", "officers", "treblecross", "grundy"] {
        check(&mut Shim::new(), name, 2500);
    }
}

#[test]
#[ignore = "a long sweep"]
fn every_short_code_and_some_long_ones_agree_far_out() {
    short_codes().for_each(|code| check(&mut Shim::new(), &code, 1300));
    long_codes(3).take(150).for_each(|code| check(&mut Shim::new(), &code, 1100));
    for name in ["0.127", "officers", "grundy"] {
        check(&mut Shim::new(), name, 25_000);
    }
}

#[test]
fn the_typed_calls_work_over_text_too() {
    for name in ["kayles", "0.137", "4.3", "grundy"] {
        check(&mut Textual(Shim::new()), name, 300);
    }
    let outcomes = Textual(Shim::new()).outcome_period(Some(&game("kayles"))).unwrap();
    assert_eq!(outcomes, Periodicity { preperiod: 1, period: 1 });
    assert_eq!(
        Shim::new().value(Some(&game("kayles")), &[]).unwrap_err().code(),
        Some(Code::BadArgs)
    );
    assert_eq!(
        Shim::new().outcome(Some(&game("kayles")), &[7; 5000], Play::Normal).unwrap(),
        Outcome::Lose
    );
}

fn check_periods(published: &[(&str, u64, u64)]) {
    for &(code, preperiod, period) in published {
        let found = Shim::new().period(Some(&game(code))).unwrap();
        assert_eq!(found, Periodicity { preperiod, period }, "{code}");
    }
}

/// From 0.45 on they are as tczajka/octal-games tabulates them, after Kenyon, Austin, and Gangolli and
/// Plambeck. The first four are short enough for the kit's plain solver to prove too.
#[test]
fn the_published_periods() {
    check_periods(&[
        ("kayles", 71, 12),
        ("dawsons-kayles", 53, 34),
        ("dawsons-chess", 52, 34),
        ("0.4", 54, 34),
        ("0.45", 498, 20),
        ("0.156", 3479, 349),
        ("0.356", 7315, 142),
        ("0.644", 3256, 442),
        ("0.165", 5181, 1550),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
    ]);
}

/// From the same tables: the periods of Gangolli and Plambeck, 1989, and Flammenkamp, 2002, and the
/// largest values that are listed for three unsolved games.
#[test]
#[ignore = "a long sweep"]
fn the_longest_published_periods_and_values_past_a_byte() {
    check_periods(&[("0.376", 2_268_248, 4), ("0.354", 10_061_916, 1180)]);
    for (name, heap, value) in
        [("grundy", 763_622, 231), ("officers", 1_274_955, 319), ("0.04", 109_363, 1024)]
    {
        assert_eq!(Shim::new().value(Some(&game(name)), &[heap]).unwrap(), value, "{name}");
    }
}

#[test]
fn project_euler_306() {
    let outcomes = run("table 1 1e6 game=0.07 --outcomes", "").out;
    assert_eq!((outcomes.matches('W').count(), outcomes.len()), (852_938, 1_000_001));
}

#[test]
fn all_the_winning_moves_of_a_large_heap_are_counted_from_the_period() {
    for name in ["kayles", "0.4", "4.3", "4.0", "0.33"] {
        let rule = Rule::of(name).unwrap();
        let mut values = rule.values(200);
        values.values = (0..9000).map(|heap| values.get(heap).unwrap()).collect();
        for heaps in [[8998, 5], [700, 8191]] {
            let mut all = values.moves_to(&rule, &heaps, 0);
            all.sort_by_key(|&(heap, (a, b))| (heap, heaps[heap] - a - b, a));
            let first = all.iter().take(256).map(|&(heap, (a, b))| {
                let smaller = if a == 0 { String::new() } else { format!("{a},") };
                format!(" {}:{}:{smaller}{b}", heap + 1, heaps[heap] - a - b)
            });
            let reply = Shim::new().ask(&format!("move {} {} game={name} all", heaps[0], heaps[1]));
            assert_eq!(reply.unwrap(), format!("count={}{}", all.len(), String::from_iter(first)));
        }
    }
    // In 4.0 an even heap has the value 1, and each of its splits wins.
    let reply = Shim::new().ask(&format!("move {} game=4.0 all", u64::MAX - 1)).unwrap();
    assert!(reply.starts_with(&format!("count={} 1:0:1,", u64::MAX / 2)), "{reply}");
}

#[test]
fn a_reply_at_the_limit_of_work_does_not_depend_on_what_came_before() {
    let shim = || Shim::new().with_effort(1e-4);
    let ask = |shim: &mut Shim, request: &String| shim.ask(request).map_err(|e| e.to_string());
    let far =
        (1..40).flat_map(|n| ["grundy", "move"].map(|verb| format!("{verb} {} game=0.6", n * 199)));
    let mut requests =
        Vec::from_iter(far.chain(["period game=officers", "win 99 game=0.77"].map(String::from)));
    fastrand::Rng::with_seed(1).shuffle(&mut requests);
    let used = &mut shim();
    let replies = Vec::from_iter(requests.iter().map(|request| ask(used, request)));
    assert!(requests.iter().map(|request| ask(&mut shim(), request)).eq(replies.iter().cloned()));
    let refused = replies.iter().filter_map(|reply| reply.as_ref().err());
    assert!(refused.clone().all(|error| error.contains("limit of work")));
    assert!((10..70).contains(&refused.count()));
}

#[test]
fn a_game_may_be_typed_as_people_write_it() {
    for words in [
        &["game=0.137"][..],
        &["--game", ".137"],
        &["--game=0.1370"],
        &["game=·137"],
        &["GAME=Dawsons_Chess"],
        &["game=Dawson's chess"],
        &["game=dawsons", "chess"],
        &["--game", "Dawson's chess"],
        &["--game", "Dawson’s Chess"],
    ] {
        assert_eq!(finish(nimrom("grundy 15").args(words), ""), Ran::ok("5\n"), "{words:?}");
    }
    assert_eq!(finish(nimrom("grundy 13 --game").arg("Grundy's game"), ""), Ran::ok("3\n"));
    assert_eq!(run("move - game=kayles", "0\n5\n"), Ran::ok("heap=2 take=1 leave=2,2\n"));
    assert_eq!(run("grundy - game=kayles", &"5 ".repeat(3001)), Ran::ok("4\n"));
    assert_eq!(run("win - game=kayles", "5 5"), Ran::ok("lose\n"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (args, cause) in [
        ("win 5 game=0.8", "\"game=0.8\": write game=0.77"),
        ("win 5 game=0,77", "write game=0.77"),
        ("win 5 game=", "write game=0.77"),
        ("win 5 game=1,3,7,8", "a subtraction game takes moves="),
        ("win 5 moves=0.77", "write game=0.77"),
        ("win 5 --moves kayles", "write game=kayles"),
        ("win 5 moves=grundy", "write game=grundy"),
        ("chart game=kales", "or name nim, kayles,"),
        ("play game=kales", "(game=kales)"),
        ("win 5 game=kayles --game 0.77", "given twice"),
        ("win 5 game=kayles moves=1", "given twice"),
        ("export c game=0.07 --misere --effort 0.01", "solved for heaps up to "),
        ("export c game=grundy", "--upto N"),
        ("win 1e9 game=grundy", "heap 1000000000 with game=grundy"),
        ("table 0 1e9 game=officers --effort 1e-4", "--effort"),
        ("chart --upto 1e9", "at most 100000000"),
    ] {
        let ran = run(args, "");
        ran.assert_failed(cause);
        assert_eq!(ran.out, "", "{args}");
    }
}

#[test]
fn play_takes_a_split_in_any_spelling() {
    for typed in ["3,4", "4, 3", "1 3,4", "take 0 leave=3,4"] {
        let shown = run("play 7 game=grundy", &format!("{typed}\n")).out;
        assert!(shown.contains("I split heap ") && shown.contains("heap 3: "), "{shown}");
    }
    let shown = run("play 7 game=grundy", "1\n3,5\n2 3,3\n3,04\n").out;
    for remark in [
        "as in: 1,6\n",
        "Not allowed. Split a heap into two of different sizes.",
        "does not add up to the heap",
        "There is no such heap",
        "A 0 after a comma",
    ] {
        assert!(shown.contains(remark), "{remark} in {shown}");
    }
}

#[test]
fn the_engine_wins_a_won_game() {
    let each_pin = String::from_iter((1..=23).map(|pin| format!("{pin}\n")));
    let shown = run("play 23 game=0.77 --engine-first", &each_pin).out;
    assert!(shown.contains("\nI win."), "{shown}");
}

#[test]
fn a_plot_has_each_heap_at_its_value() {
    for (words, values) in [
        ("game=grundy", Rule::Grundy.values(61).values),
        ("moves=1,4,10", kit::brute::wide_values(&[1, 4, 10], 61)),
    ] {
        let shown = run(&format!("chart {words} --upto 60"), "").out;
        let rows = shown.lines().filter_map(|line| line.split_once(" |"));
        let mut points = Vec::from_iter(rows.flat_map(|(value, cells)| {
            cells.match_indices('#').map(|(heap, _)| (heap, value.trim().parse::<u64>().unwrap()))
        }));
        points.sort_unstable();
        assert_eq!(points, Vec::from_iter(values.into_iter().enumerate()), "{shown}");
    }
}

#[test]
fn a_plot_of_any_size_fits_one_screen() {
    for words in
        ["game=grundy --upto 2e4", "moves=nim --upto 1e6", "--upto 0", "game=0.0 --upto 77"]
    {
        let Ran { status: 0, out, .. } = run(&format!("chart {words}"), "") else {
            panic!("{words}")
        };
        assert!((3..24).contains(&out.lines().count()) && out.contains('|'), "{out}");
        assert!(out.lines().all(|line| line.len() <= 80), "{out}");
    }
    let lost = Rule::Grundy.values(1301).values.iter().filter(|&&value| value == 0).count();
    assert!(
        run("chart game=grundy --upto 1300", "").out.contains(&format!("and {lost} of them are 0"))
    );
    assert!(run("chart game=kayles", "").out.starts_with("game=kayles preperiod=71 period=12\n"));
}
