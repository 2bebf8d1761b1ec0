//! Games whose heaps can split: one heap, and the opponent.

use kit::misere::Oracle;
use kit::rules::{Rule, long_codes, short_codes};
use nimrom::host::Shim;
use nimrom::{Level, Match, Play};

use crate::{C, CPP, Folder, UNO_C};

/// Each game, and the last heap to store if it is not periodic. The last has values past a byte.
const GAMES: [(&str, Option<u64>); 5] = [
    ("kayles", None),
    ("0.4", None),
    ("0.0", None),
    ("grundy", Some(300)),
    ("4.77777777777777777777777777777777", Some(600)),
];

#[test]
fn every_compiler_and_interpreter_agrees_with_the_brute_force() {
    for ((name, upto), outcomes) in GAMES.into_iter().flat_map(|game| [(game, false), (game, true)])
    {
        let bound = upto.map(|last| format!("--upto={last}")).unwrap_or_default();
        let flag = if outcomes { "--outcomes" } else { "" };
        let folder = Folder::with(&format!("game={name} {bound} {flag}"));
        let values = Rule::of(name).unwrap().values(upto.map_or(200, |last| last as usize + 1));
        let heaps = Vec::from_iter((0..=601).step_by(15).chain([301, 601, 1 << 32, u64::MAX]));
        let answer = |&heap: &u64| {
            let known = values.get(heap).filter(|_| upto.is_none_or(|last| heap <= last));
            let numbers = known.map_or([-1; 2], |value| [value as i64, (value != 0).into()]);
            kit::join(&numbers[usize::from(outcomes)..], " ")
        };

        for (compiler, bits) in [(C, 64), (CPP, 8), (UNO_C, 16)] {
            let fitting = Vec::from_iter(heaps.iter().filter(|&heap| heap >> 1 >> (bits - 1) == 0));
            let list = kit::join(fitting.iter().map(|heap| format!("{heap}U")), ",");
            let mut macros = vec![format!("HEAPS={list}"), "NO_MOVE".to_owned()];
            macros.extend(outcomes.then(|| "OUTCOMES".to_owned()));
            let expected = Vec::from_iter(fitting.into_iter().map(answer));
            assert_eq!(folder.run_c(compiler, "driver.c", bits, &macros), expected, "{name}");
        }
        for python in ["python3", "micropython"] {
            let printed = folder.run_python(python, "driver.py", &format!("HEAPS = {heaps:?}"));
            assert_eq!(printed, Vec::from_iter(heaps.iter().map(answer)), "{name}");
        }
    }
}

#[test]
fn misere_outcomes_of_one_heap() {
    for (name, words) in
        [("kayles", ""), ("kayles", "--outcomes"), ("0.354", "--outcomes --upto 24")]
    {
        let (folder, heaps) =
            (Folder::with(&format!("game={name} --misere {words}")), Vec::from_iter(0..25));
        let mut oracle = Oracle::searching(&Rule::of(name).unwrap());
        let expected =
            Vec::from_iter(heaps.iter().map(|&heap| u8::from(oracle.wins(&[heap])).to_string()));
        let macros =
            [format!("HEAPS={}", kit::join(&heaps, ",")), "NO_MOVE".into(), "OUTCOMES".into()];
        assert_eq!(folder.run_c(C, "driver.c", 8, &macros), expected, "{name} {words}");
        let printed = folder.run_python("python3", "driver.py", &format!("HEAPS = {heaps:?}"));
        assert!(
            printed.iter().map(|line| line.rsplit(' ').next().unwrap()).eq(&expected),
            "{name}"
        );
    }
}

/// An export, and the heaps to try it on: below `top`, and one of them shifted by up to `shift` bits.
struct Case {
    name: String,
    misere: bool,
    upto: Option<u64>,
    top: u32,
    shift: u32,
}

impl Case {
    fn new(name: &str, misere: bool, upto: Option<u64>, top: u32) -> Self {
        Self { name: name.to_owned(), misere, upto, top, shift: 0 }
    }

    fn export(&self) -> Folder {
        let upto = self.upto.map(|last| format!("--upto={last}")).unwrap_or_default();
        Folder::with(&format!(
            "game={} {upto} {}",
            self.name,
            if self.misere { "--misere" } else { "" }
        ))
    }

    /// What a driver should print, beside what it has `printed`: the library's moves, once the best
    /// ones have been seen to be right. Where heaps are too large for a `Match`, a move that need not
    /// win has only to be legal.
    fn expected(&self, rounds: u32, printed: &[String]) -> Vec<String> {
        let (rule, name, mut shim) =
            (Rule::of(&self.name).unwrap(), self.name.parse().unwrap(), Shim::new());
        let last = self.upto.unwrap_or(u64::MAX);
        let game =
            if self.misere { shim.misere_game(&name, last) } else { shim.heap_game(&name, last) };
        let (game, values) = (game.unwrap(), rule.values(200));
        let mut oracle =
            if self.shift > 0 { Oracle::of_kayles() } else { Oracle::searching(&rule) };
        let mut state = 0_u32;
        let mut next = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state
        };
        let round = |round: u32| {
            let tops = [self.top, self.top, self.top, self.shift + 1, 4, 4, 2, self.top];
            let [a, b, c, shift, count, level, misere, part] =
                tops.map(|top| u64::from((next() >> 8) % top));
            let (heaps, random) = (&[a, b, c << shift][..count as usize], next());
            let is_legal = u8::from(rule.allows(a, (b.min(part), b.max(part))));
            if heaps.iter().any(|&heap| heap > last) || (misere == 1 && !self.misere) {
                return format!("-1 {is_legal} -1");
            }
            let (play, wins, winning) = match misere {
                0 => {
                    let winning = values.moves_to(&rule, heaps, 0);
                    (Play::Normal, !winning.is_empty(), winning)
                }
                _ => (Play::Misere, oracle.wins(heaps), oracle.winning_moves(heaps)),
            };
            let chosen = match Match::<256>::new(&game, heaps, play) {
                Ok(game) => {
                    let made = game.choose(Level::ALL[level as usize], random).unwrap();
                    made.map(|made| (made.heap, made.leave.map(|to| (to.left, to.right)).unwrap()))
                }
                Err(_) if level == 3 && !winning.is_empty() => Some(winning[0]),
                Err(_) => {
                    let numbers = printed[round as usize].split(' ').map(|n| n.parse().unwrap());
                    let [_, _, heap, a, b] = Vec::<u64>::from_iter(numbers).try_into().unwrap();
                    assert!(rule.allows(heaps[heap as usize], (a, b)), "{heaps:?}");
                    Some((heap as usize, (a, b)))
                }
            };
            assert!(level < 3 || winning.is_empty() || chosen == Some(winning[0]), "{heaps:?}");
            let chosen = chosen.map(|(heap, (a, b))| format!(" {heap} {a} {b}"));
            format!("{} {is_legal}{}", u8::from(wins), chosen.unwrap_or_default())
        };
        (0..rounds).map(round).collect()
    }

    fn check(&self, compilers: &[(&[&str], u32)], pythons: &[&str], rounds: u32) {
        let (folder, Self { name, top, shift, .. }) = (self.export(), self);
        let macros = [format!("ROUNDS={rounds}"), format!("TOP={top}"), format!("SHIFT={shift}")];
        for &(compiler, bits) in compilers {
            let printed = folder.run_c(compiler, "named.c", bits, &macros);
            assert_eq!(printed, self.expected(rounds, &printed), "{name} by {compiler:?}");
        }
        for python in pythons {
            let constants = format!("ROUNDS, TOP, SHIFT = {rounds}, {top}, {shift}");
            let printed = folder.run_python(python, "named.py", &constants);
            assert_eq!(printed, self.expected(rounds, &printed), "{name} in {python}");
        }
    }
}

#[test]
fn the_opponent_makes_the_librarys_move_in_each_named_game() {
    for case in [
        Case::new("kayles", true, None, 11),
        Case::new("kayles", false, None, 150),
        Case::new("kayles", true, Some(9), 11),
        Case::new("dawsons-kayles", true, Some(24), 14),
        Case::new("dawsons-chess", true, Some(32), 14),
        Case::new("officers", true, Some(10), 12),
        Case::new("treblecross", true, Some(31), 18),
        Case::new("grundy", true, Some(20), 14),
        Case::new("0.0", true, None, 3),
    ] {
        case.check(&[(C, 64), (CPP, 16), (C, 8)], &["python3", "micropython"], 1500);
    }
    Case::new("kayles", true, None, 11).check(&[(UNO_C, 8)], &[], 100);
    Case::new("kayles", false, None, 11).check(&[], &["microbit"], 100);
    Case { shift: 58, ..Case::new("kayles", true, None, 26) }.check(&[(C, 64)], &["python3"], 1500);
}

#[test]
fn the_opponent_makes_the_librarys_move_in_seeded_codes() {
    let mut solved = 0;
    for code in short_codes().step_by(41).chain(long_codes(5).take(8)) {
        let has_quotient =
            Shim::new().with_effort(0.002).misere_game(&code.parse().unwrap(), 8).is_ok();
        Case::new(&code, has_quotient, Some(8), 10).check(&[(C, 8)], &["python3"], 400);
        solved += usize::from(has_quotient);
    }
    assert!(solved > 15, "only {solved}");
}
