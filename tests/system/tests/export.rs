//! What `nimrom export` prints, compiled and run against the brute force.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use kit::brute;
use kit::firmware::{nimrom, succeed, tool};
use kit::sets::Set;
use tempfile::TempDir;

const STRICT: [&str; 7] =
    ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror", "-Os"];
const UNO: &str = "-mmcu=atmega328p";

/// Each game, and the last heap to store if it is not periodic. Between them they have every width
/// of value and move, a preperiod, and no move at all.
const GAMES: [(&str, Option<u64>); 10] = [
    ("1,3,7,8", None),
    ("1", None),
    ("1,4,10", None),
    ("4,6,11,14", None),
    ("5,8,17,20,25", None),
    ("1..20", None),
    ("3,300", None),
    ("1..", Some(700)),
    ("squares", Some(2000)),
    ("9,11", Some(5)),
];

struct Case {
    folder: TempDir,
    heaps: Vec<u64>,
    outcomes: bool,
    /// What a driver prints for each heap.
    expected: Vec<String>,
}

impl Case {
    fn new(language: &str, file: &str, game: (&str, Option<u64>), outcomes: bool) -> Self {
        let (list, upto) = game;
        let mut export = nimrom();
        export.args(["export", language, "--name", "game", &format!("moves={list}")]);
        export.args(outcomes.then_some("--outcomes"));
        export.args(upto.map(|last| format!("--upto={last}")));
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(file), succeed(&mut export)).unwrap();

        let moves = Set::parse(list).unwrap().up_to(upto.unwrap_or(1000));
        let values = brute::wide_values(&moves, 3000);
        let cycle =
            upto.is_none().then(|| brute::cycle(&values, *moves.last().unwrap() as usize).unwrap());
        let value = |heap: u64| match cycle {
            Some((start, period)) if heap >= start => {
                values[(start + (heap - start) % period) as usize]
            }
            _ => values[heap as usize],
        };
        let edges = [255, 256, 65_535, u32::MAX.into(), 1 << 32, 10_u64.pow(18), u64::MAX];
        let last = upto.unwrap_or(1200);
        let heaps = Vec::from_iter(
            (0..40).chain((41..last).step_by(37)).chain([last, last + 1]).chain(edges),
        );
        let answer = |&heap: &u64| {
            let numbers = if upto.is_some_and(|last| heap > last) {
                [-1; 3]
            } else {
                let mut takes = moves.iter().rev().map(|&take| u64::from(take));
                let take = takes.find(|&take| take <= heap && value(heap - take) == 0);
                [value(heap) as i64, (value(heap) != 0).into(), take.unwrap_or(0) as i64]
            };
            kit::join(&numbers[usize::from(outcomes)..], " ")
        };
        Self { folder, expected: heaps.iter().map(answer).collect(), heaps, outcomes }
    }

    /// Compiles the C driver, for the heaps that fit `bits`. Gives the program, and what it prints.
    fn compile(&self, compiler: &[&str], bits: u32) -> (PathBuf, Vec<&str>) {
        let fitting = self
            .heaps
            .iter()
            .zip(&self.expected)
            .filter(|(heap, _)| **heap >> 1 >> (bits - 1) == 0);
        let (heaps, expected): (Vec<_>, Vec<_>) =
            fitting.map(|(heap, answer)| (format!("{heap}U"), answer.as_str())).unzip();
        let mut command = self.compiler(compiler, "driver.c");
        command
            .arg(format!("-DHEAPS={}", heaps.join(",")))
            .args(self.outcomes.then_some("-DOUTCOMES"));
        succeed(command.args((bits < 64).then(|| format!("-Dgame_HEAP=uint{bits}_t"))));
        (self.folder.path().join("a.out"), expected)
    }

    fn compiler(&self, compiler: &[&str], source: &str) -> Command {
        let mut command = tool(compiler[0]);
        command.args(&compiler[1..]).args(STRICT).arg("-I.").arg(drivers().join(source));
        command.current_dir(self.folder.path());
        command
    }
}

fn cases(language: &str, file: &str) -> impl Iterator<Item = Case> {
    GAMES.into_iter().flat_map(move |game| {
        [false, true].map(|outcomes| Case::new(language, file, game, outcomes))
    })
}

fn drivers() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("export")
}

fn answers(printed: &str) -> Vec<&str> {
    printed.lines().filter_map(|line| Some(line.split_once('=')?.1.split_once(';')?.0)).collect()
}

#[test]
fn the_header_is_right_in_c_and_cpp_at_any_width() {
    let (c, cpp) = (
        ["gcc", "-std=c99", "-fsanitize=undefined", "-fno-sanitize-recover"],
        ["g++", "-std=c++11", "-xc++"],
    );
    for case in cases("c", "game.h") {
        for (compiler, bits) in [(&c[..], 64), (&cpp, 64), (&c, 32), (&cpp, 16), (&c, 8)] {
            let (program, expected) = case.compile(compiler, bits);
            assert_eq!(answers(&succeed(&mut Command::new(program))), expected);
        }
    }
}

#[test]
fn the_header_is_right_on_an_arduino_uno() {
    for case in cases("c", "game.h") {
        for (compiler, bits) in [
            (["avr-gcc", "-std=c99", UNO, "-xc"], 64),
            (["avr-g++", "-std=c++11", UNO, "-xc++"], 32),
        ] {
            let (program, expected) = case.compile(&compiler, bits);
            let mut simavr = tool("timeout");
            let output = simavr
                .args(["60", "simavr", "-m", "atmega328p", "-f", "16000000"])
                .arg(program)
                .output()
                .unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(answers(&printed), expected, "{printed}");
        }
    }
}

#[test]
fn the_default_win_table_takes_at_most_512_bytes_of_an_unos_flash_and_no_ram() {
    let case = Case::new("c", "game.h", GAMES[0], true);
    succeed(case.compiler(&["avr-gcc", "-std=c99", UNO], "smallest.c").arg("-Dgame_HEAP=uint32_t"));
    let sizes = succeed(tool("avr-size").arg(case.folder.path().join("a.out")));
    let mut numbers = sizes.split_whitespace().filter_map(|word| word.parse::<u32>().ok());
    let (flash, data) = (numbers.next().unwrap(), numbers.next().unwrap());
    println!("{flash} B of flash");
    assert!(flash <= 512 && data == 0, "{sizes}");
}

#[test]
fn the_module_is_right_in_cpython_and_micropython() {
    for case in cases("python", "game.py") {
        let driver = case.folder.path().join("driver.py");
        fs::copy(drivers().join("driver.py"), &driver).unwrap();
        for python in ["python3", "micropython"] {
            let heaps = case.heaps.iter().map(u64::to_string);
            assert_eq!(answers(&succeed(tool(python).arg(&driver).args(heaps))), case.expected);
        }
    }
}
