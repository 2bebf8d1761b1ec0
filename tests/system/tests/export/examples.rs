//! A game against each example that plays by an export.

use std::fs;

use kit::brute::Search;
use kit::firmware::{succeed, tool};
use kit::matrix::Matrix;
use kit::microbit::Player;
use kit::micropython::MicroPython;
use kit::misere::Oracle;
use kit::rules::Rule;
use kit::toy::{self, Button, Toy};
use kit::wire::{Process, Wire};

use crate::{Folder, arduino, drivers};

const NIM: &str = "arduino/nim/nim.ino";
const KAYLES: &str = "arduino/kayles/kayles.ino";
const MICROPYTHON: &str = "micropython/main.py";

/// An example's source, and a folder with the export that is checked in beside it.
fn example(path: &str) -> (String, Folder) {
    let (path, folder) = (kit::root().join("examples").join(path), Folder::with(""));
    let name = if path.ends_with(MICROPYTHON) { "game.py" } else { "game.h" };
    fs::copy(path.with_file_name(name), folder.path(name)).unwrap();
    (fs::read_to_string(path).unwrap(), folder)
}

#[test]
fn each_checked_in_export_is_what_its_examples_first_lines_make() {
    for path in [NIM, KAYLES, MICROPYTHON] {
        let (source, folder) = example(path);
        let words = source.split_once("nimrom export ").unwrap().1.lines().next().unwrap();
        let read = || fs::read(folder.path(words.rsplit(' ').next().unwrap())).unwrap();
        let checked_in = read();
        folder.export(words);
        assert!(checked_in == read(), "run `nimrom export {words}` beside {path}");
    }
}

/// Boots a sketch on an Uno, after these `edits`.
fn boot(path: &str, edits: &[(&str, &str)]) -> Process {
    let (source, folder) = example(path);
    let edit = |source: String, (old, new): &(&str, &str)| {
        assert!(source.contains(old));
        source.replacen(old, new, 1)
    };
    folder.write("sketch.ino", &edits.iter().fold(source, edit));
    let (program, monitor) = (arduino::build(&folder, arduino::UNO), folder.path("monitor"));
    let mut gcc = tool("gcc");
    gcc.args(["-O2", "-Wall", "-Wextra", "-Werror"]).arg(drivers().join("monitor.c"));
    succeed(gcc.args(["-lsimavr", "-lelf", "-o"]).arg(&monitor));
    let mut uno = Process::spawn(tool(monitor.to_str().unwrap()).arg(program), "\r\n");
    // A key opens the port of `NATIVE_USB`.
    uno.send(b"\n");
    while !uno.receive().contains("Type a ") {}
    uno
}

/// Types a move in one of the ways that people do: `\x01` is a pause of a second and a half.
fn type_move(uno: &mut Process, words: &str, turn: usize) {
    let slowly = String::from_iter(words.chars().flat_map(|key| [key, '\x01']));
    let ways = [
        format!("{slowly}7\x01\x08\r"),
        format!("x\x7F{words}\r\n"),
        format!(" {}\n", words.replace(' ', ", ")),
    ];
    uno.send(ways[turn % 3].as_bytes());
}

/// A game of Nim from 3, 4 and 5: each move, as its heap and take, and the heaps after it. The
/// player starts, and if careless takes 1 each time. The opponent plays its best.
fn game(is_careful: bool) -> Vec<(usize, u64, Vec<u64>)> {
    let (mut heaps, mut search, mut moves) =
        (vec![3, 4, 5], Search::new(&[1, 2, 3, 4, 5], false), Vec::new());
    while heaps.iter().any(|&heap| heap > 0) {
        let largest = (0..3).max_by_key(|&heap| heaps[heap]).unwrap();
        let best = search.winning_move(&heaps).filter(|_| is_careful || moves.len() % 2 == 1);
        let (heap, take) = best.unwrap_or((largest, 1));
        heaps[heap] -= u64::from(take);
        moves.push((heap, take.into(), heaps.clone()));
    }
    assert_eq!(moves.len() % 2 == 1, is_careful, "who moves last");
    moves
}

#[test]
fn the_nim_sketch_plays_in_the_serial_monitor() {
    let uno = &mut boot(NIM, &[]);
    let shows = |uno: &mut Process, heaps: &[u64]| {
        for (number, &heap) in (1..).zip(heaps) {
            assert_eq!(uno.reply(), format!("{number}:{}", " o".repeat(heap as usize)));
        }
    };
    for (is_careful, verdict) in [(true, "You win!"), (false, "I win.")] {
        for wrong in [
            "1 4",
            "4 1",
            "0 1",
            "1 0",
            "1 258",
            "11",
            "1 1 1",
            "x",
            "1 -255",
            "1 1x",
            &"1 ".repeat(20),
        ] {
            shows(uno, &[3, 4, 5]);
            assert_eq!(uno.ask(wrong), "That is not a move.", "{wrong}");
            uno.reply();
        }
        shows(uno, &[3, 4, 5]);
        for (turn, (heap, take, left)) in game(is_careful).into_iter().enumerate() {
            if turn % 2 == 0 {
                type_move(uno, &format!("{} {take}", heap + 1), turn / 2);
                continue;
            }
            assert_eq!(uno.reply(), format!("I take {take} from heap {}", heap + 1));
            shows(uno, if left == [0; 3] { &[] } else { &left });
        }
        assert_eq!([uno.reply(), uno.reply()], [verdict, "A new game."]);
        uno.reply();
    }
}

/// The player always takes the first pin, and the sketch must never miss a win.
#[test]
fn the_kayles_sketch_plays_in_both_kinds_of_play() {
    let rule = Rule::of("kayles").unwrap();
    let (values, mut oracle) = (rule.values(13), Oracle::searching(&rule));
    for misere in [false, true] {
        let uno = &mut boot(KAYLES, &[("MISERE = false", &format!("MISERE = {misere}"))]);
        let mut wins = |pins: &[usize]| {
            let heaps =
                Vec::from_iter(pins.chunk_by(|a, b| a + 1 == *b).map(|run| run.len() as u64));
            if misere { oracle.wins(&heaps) } else { !values.moves_to(&rule, &heaps, 0).is_empty() }
        };
        let row =
            |pins: &[usize]| {
                String::from_iter((1..=12).map(|pin| {
                    if pins.contains(&pin) { format!("{pin:3}") } else { "  .".to_owned() }
                }))
            };
        let mut pins = Vec::from_iter(1..=12);
        for wrong in ["0", "13", "12 13", "4 6", "4 4", "4 5 6", "x"] {
            assert_eq!(
                [uno.reply(), uno.ask(wrong)],
                [&*row(&pins), "That is not a move."],
                "{wrong}"
            );
            uno.reply();
        }
        for turn in 0.. {
            assert_eq!(uno.reply(), row(&pins));
            let falling = Vec::from_iter(pins.drain(..if turn == 0 { 2 } else { 1 }));
            type_move(uno, &kit::join(falling, " "), turn);
            if pins.is_empty() {
                break;
            }
            let (could_win, before, said) = (wins(&pins), pins.len(), uno.reply());
            let falling = Vec::from_iter(
                said.strip_prefix("I knock down ")
                    .unwrap()
                    .split(' ')
                    .map(|pin| pin.parse::<usize>().unwrap()),
            );
            pins.retain(|pin| !falling.contains(pin));
            assert!(
                matches!(falling[..], [_] | [_, _])
                    && falling.windows(2).all(|two| two[0] + 1 == two[1])
            );
            assert!(pins.len() + falling.len() == before && !(could_win && wins(&pins)), "{said}");
            if pins.is_empty() {
                break;
            }
        }
        assert_eq!(uno.reply(), "I win.");
    }
}

/// A port that drops all output until it is opened, as a Leonardo's does. simavr has no USB host.
const NATIVE_USB: &str = "struct : Print {
    bool isOpen;
    void begin(long baud) { Serial.begin(baud); }
    int available() { return Serial.available(); }
    int read() { isOpen = true; return Serial.read(); }
    size_t write(uint8_t byte) { return isOpen ? Serial.write(byte) : 0; }
    operator bool() { return isOpen; }
} usb;
#define Serial usb
#define game_HEAP";

#[test]
fn each_sketch_greets_a_port_that_opens_late_and_asks_for_a_line_end() {
    for (path, first) in [(NIM, "1: o o o"), (KAYLES, "  1  2  3")] {
        let mut uno = boot(path, &[("#define game_HEAP", NATIVE_USB)]);
        assert!(uno.reply().starts_with(first));
        uno.send(b"1 2");
        while !uno.reply().contains("set the line ending to New Line") {}
        assert!(uno.ask("").starts_with("I "));

        let (source, folder) = example(path);
        folder.write("sketch.ino", &source);
        arduino::build(&folder, "arduino:avr:leonardo");
    }
}

#[test]
fn the_micropython_program_plays_on_the_buttons() {
    let (source, folder) = example(MICROPYTHON);
    let mut python = MicroPython::boot("", &kit::emulator::Emulator::TRACE_PINS);
    python.save("game.py", &fs::read_to_string(folder.path("game.py")).unwrap());
    python.save("main.py", &source);
    let mut player = Player::new(python.restart(), Matrix::v1());
    let drawn = |heaps: &[u64]| toy::picture(heaps, &[0, 2, 4]);

    for (is_careful, face) in [(true, toy::SMILE), (false, toy::FROWN)] {
        let mut heaps = vec![3, 4, 5];
        for (turn, (heap, take, left)) in game(is_careful).into_iter().enumerate() {
            if turn % 2 == 0 {
                let mut first_offer = heaps.clone();
                *first_offer.iter_mut().find(|heap| **heap > 0).unwrap() -= 1;
                player.shows(&[&drawn(&heaps), &drawn(&first_offer), &drawn(&heaps)]);
                (1..heaps[..heap].iter().sum::<u64>() + take).for_each(|_| player.press(Button::A));
            }
            player.shows(&[&drawn(&left), &drawn(&heaps), &drawn(&left)]);
            if turn % 2 == 0 {
                player.press(Button::B);
            }
            heaps = left;
        }
        player.shows(&[face]);
    }
}
