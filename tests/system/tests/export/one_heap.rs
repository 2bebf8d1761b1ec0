//! `grundy`, `wins` and `move`.

use kit::brute;
use kit::firmware::{fail, succeed, tool};
use kit::sets::Set;

use crate::{C, CPP, Folder, UNO_C, UNO_CPP};

/// Each game, and the last heap to store if it is not periodic. Between them they have every width
/// of value and move, a preperiod, every kind of range, and no move at all.
const GAMES: [(&str, Option<u64>); 13] = [
    ("1,3,7,8", None),
    ("1", None),
    ("1,4,10", None),
    ("4,6,11,14", None),
    ("1..20", None),
    ("3..300", None),
    ("260..270", None),
    ("3,300", None),
    ("9,11", Some(5)),
    ("squares", Some(100)),
    ("5,8,17,20,25", None),
    ("1..", Some(700)),
    ("squares", Some(2000)),
];
/// How many of those fit the 8 KiB of a micro:bit v1's script.
const SMALL_GAMES: usize = 11;

struct Case {
    folder: Folder,
    outcomes: bool,
    /// Each heap, and what a driver prints for it.
    expected: Vec<(u64, String)>,
}

impl Case {
    fn new((list, upto): (&str, Option<u64>), options: &str) -> Self {
        let bound = upto.map(|last| format!("--upto={last}")).unwrap_or_default();
        let folder = Folder::with(&format!("moves={list} {options} {bound}"));
        let (outcomes, misere) = (options.contains("outcomes"), options.contains("misere"));

        let moves = Set::parse(list).unwrap().up_to(upto.unwrap_or(1000));
        let values = brute::wide_values(&moves, 3000);
        let mut search = brute::Search::new(&moves, misere);
        let wins = Vec::from_iter((0..3000).map(|heap| search.wins(&[heap])));
        let cycle =
            upto.is_none().then(|| brute::cycle(&values, *moves.last().unwrap() as usize).unwrap());
        let index = |heap: u64| match cycle {
            Some((_, period)) if heap >= 1500 => (1500 + (heap - 1500) % period) as usize,
            _ => heap as usize,
        };
        let edges = [255, 256, 65_535, u32::MAX.into(), 1 << 32, 10_u64.pow(18), u64::MAX];
        let last = upto.unwrap_or(1200);
        let heaps = (0..40).chain((41..last).step_by(37)).chain([last, last + 1]).chain(edges);
        let answer = |heap: u64| {
            let numbers = if upto.is_some_and(|last| heap > last) {
                [-1; 3]
            } else {
                let mut takes = moves.iter().rev().map(|&take| u64::from(take));
                let take = takes.find(|&take| take <= heap && !wins[index(heap - take)]);
                [values[index(heap)] as i64, wins[index(heap)].into(), take.unwrap_or(0) as i64]
            };
            (heap, kit::join(&numbers[usize::from(outcomes)..], " "))
        };
        Self { folder, outcomes, expected: heaps.map(answer).collect() }
    }

    /// For a game whose answers are known without a search.
    fn known(words: &str, expected: &[(u64, &str)]) -> Self {
        let expected = expected.iter().map(|&(heap, answer)| (heap, answer.to_owned())).collect();
        Self { folder: Folder::with(words), outcomes: false, expected }
    }

    fn check_c(&self, compiler: &[&str], bits: u32) {
        let fitting = self.expected.iter().filter(|(heap, _)| heap >> 1 >> (bits - 1) == 0);
        let (heaps, expected): (Vec<_>, Vec<_>) =
            fitting.map(|(heap, answer)| (format!("{heap}U"), answer.clone())).unzip();
        let mut macros = vec![format!("HEAPS={}", heaps.join(","))];
        macros.extend(self.outcomes.then(|| "OUTCOMES".to_owned()));
        assert_eq!(self.folder.run_c(compiler, "driver.c", bits, &macros), expected);
    }

    fn check_python(&self, python: &str) {
        let (heaps, expected): (Vec<u64>, Vec<_>) = self.expected.iter().cloned().unzip();
        let constants = format!("HEAPS = {heaps:?}");
        assert_eq!(self.folder.run_python(python, "driver.py", &constants), expected);
    }
}

fn cases() -> impl Iterator<Item = Case> {
    let options = ["", "--outcomes", "--misere", "--outcomes misere"];
    let searched =
        GAMES.into_iter().flat_map(move |game| options.map(|some| Case::new(game, some)));
    searched.chain(huge_moves())
}

fn huge_moves() -> [Case; 4] {
    [
        // With odd moves alone, the odd heaps win, by any move.
        Case::known(
            "moves=1,4294967295",
            &[(7, "1 1 1"), (4_294_967_295, "1 1 4294967295"), (1 << 32, "0 0 0")],
        ),
        Case::known(
            "moves=nim",
            &[(0, "0 0 0"), (9, "9 1 9"), (1 << 40, "1099511627776 1 1099511627776")],
        ),
        Case::known("moves=5..", &[(4, "0 0 0"), (255, "51 1 255")]),
        Case::known(
            "moves=1..3000000000",
            &[(9, "9 1 9"), (3_000_000_001, "0 0 0"), (6_000_000_001, "3000000000 1 3000000000")],
        ),
    ]
}

#[test]
fn the_header_is_right_in_c_and_cpp_at_any_width() {
    for case in cases() {
        for (compiler, bits) in [(C, 64), (CPP, 64), (C, 32), (CPP, 16), (C, 8)] {
            case.check_c(compiler, bits);
        }
    }
}

#[test]
fn the_header_is_right_on_an_arduino_uno() {
    for case in cases() {
        case.check_c(UNO_C, 64);
        case.check_c(UNO_CPP, 32);
    }
}

#[test]
fn the_module_is_right_in_cpython_and_micropython_and_passes_the_linters() {
    let all = Vec::from_iter(cases());
    for case in &all {
        ["python3", "micropython"].into_iter().for_each(|python| case.check_python(python));
    }
    // mypy wants a name for each module.
    let linted = Folder::with("");
    for (number, case) in all.iter().enumerate() {
        std::fs::copy(case.folder.path("game.py"), linted.path(&format!("game{number}.py")))
            .unwrap();
    }
    for linter in [["ruff", "check"], ["mypy", "--strict"]] {
        succeed(tool("python3").arg("-m").args(linter).arg(".").current_dir(&linted.0));
    }
}

#[test]
fn the_module_is_right_on_a_microbit_v1() {
    let options = ["", "--outcomes misere", "--misere"].into_iter().cycle();
    let small = GAMES.into_iter().take(SMALL_GAMES).zip(options);
    for case in small.map(|(game, options)| Case::new(game, options)).chain(huge_moves()) {
        case.check_python("microbit");
    }
}

#[test]
fn the_default_win_table_takes_at_most_512_bytes_of_an_unos_flash_and_no_ram() {
    let (flash, ram) = Folder::with("--outcomes").weigh("smallest.c", 32);
    println!("{flash} B of flash");
    // Its heap is a variable.
    assert!(flash <= 512 && ram == 4, "{flash} B, {ram} B");
}

#[test]
fn two_games_under_one_name_do_not_compile() {
    let folder = Folder::with("");
    let both = folder.write("both.c", "#include \"game.h\"\n#include \"other.h\"\n");
    for other in ["moves=2,5,7", "--misere", "--upto 9"] {
        folder.export(&format!("c --name game --output other.h {other}"));
        assert!(fail(folder.compiler(C, &both, 64).arg("-c")).contains("its own with --name"));
        folder.export(&format!("c --name other --output other.h {other}"));
        succeed(folder.compiler(C, &both, 64).arg("-c"));
    }
}

#[test]
fn a_table_too_large_for_avr_says_what_to_do() {
    let mega = ["avr-gcc", "-std=c99", "-mmcu=atmega2560"];
    let build = |last: u32| Folder::with(&format!("--outcomes --upto {last}"));
    let (fits, too_large) = (build(8 * 32_767 - 1), build(8 * 32_767));
    succeed(&mut fits.compiler(&mega, "smallest.c", 32));
    succeed(&mut too_large.compiler(C, "smallest.c", 32));
    let errors = fail(&mut too_large.compiler(&mega, "smallest.c", 32));
    let first = errors.lines().find(|line| line.contains("error")).unwrap();
    assert!(["#error", "--outcomes", "--upto"].iter().all(|part| first.contains(part)), "{errors}");
}
