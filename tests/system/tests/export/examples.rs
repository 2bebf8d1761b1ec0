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

/// Boots a sketch on an Uno after these `edits`, and reads its greeting up to the picture.
fn boot(path: &str, edits: &[(&str, &str)]) -> Process {
    let mut uno = start(path, edits, "");
    while !uno.receive().contains("Type a ") {}
    uno
}

/// Starts a sketch after these `edits`, with the export of these `words` if there are any.
fn start(path: &str, edits: &[(&str, &str)], words: &str) -> Process {
    let (source, folder) = example(path);
    if !words.is_empty() {
        folder.export(&format!("c --name game --output game.h {words}"));
    }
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
    // Until then, the folder must stay.
    while !uno.receive().contains("# loaded") {}
    uno
}

/// Types a move in one of the ways that people do: `\x01` is a pause of a second and a half.
fn type_move(uno: &mut Process, words: &str, turn: usize) {
    let slowly = String::from_iter(words.chars().flat_map(|key| [key, '\x01']));
    let ways = [
        format!("{slowly}7\x01\x08\r"),
        format!("\0\x11\u{FEFF}x\x7F{words}\r\n"),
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
            assert_eq!(
                uno.reply(),
                format!("Heap {number} has {heap}:{}", " o".repeat(heap as usize))
            );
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
            "1\0 1",
            &"1 ".repeat(20),
        ] {
            shows(uno, &[3, 4, 5]);
            assert_eq!(uno.ask(wrong), "That is not a move.", "{wrong}");
            assert_eq!(uno.reply(), "Take 1 to 5 from a heap. Whoever makes the last move wins.");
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
        while !uno.reply().contains("Type a ") {}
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
        for wrong in ["0", "13", "12 13", "4 6", "4 4", "4 5 6", "x", "-4", "4-", "4--5", "4-6"] {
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

/// A port that drops all output until it is opened, as a Leonardo's does. simavr has no USB host. Its
/// `operator bool` is explicit, as a Nano Every's is.
const NATIVE_USB: &str = "struct : Print {
    bool isOpen;
    void begin(long baud) { Serial.begin(baud); }
    int available() { return Serial.available(); }
    int read() { isOpen = true; return Serial.read(); }
    size_t write(uint8_t byte) { return isOpen ? Serial.write(byte) : 0; }
    explicit operator bool() { return isOpen; }
} usb;
#define Serial usb
#define game_HEAP";

#[test]
fn each_sketch_greets_a_port_that_opens_late_and_asks_for_a_line_end() {
    for (path, first) in [(NIM, "Heap 1 has 3: o o o"), (KAYLES, "  1  2  3")] {
        let mut uno = start(path, &[("#define game_HEAP", NATIVE_USB)], "");
        let greets = |uno: &mut Process| {
            while !uno.receive().contains("Type a ") {}
            assert!(uno.reply().starts_with(first));
        };
        // A key opens the port. An empty line then shows the game, once for each CR LF.
        for keys in [&b" "[..], b"\r\n", b"\n"] {
            uno.send(keys);
            greets(&mut uno);
        }
        uno.send(b"1");
        while !uno.reply().contains("whole move again") {}
        // Joined to the first key, this would be the heap or the pin 11.
        assert!(uno.ask("1 2").starts_with("I "));

        let (source, folder) = example(path);
        folder.write("sketch.ino", &source);
        arduino::build(&folder, "arduino:avr:leonardo");
    }
}

#[test]
fn no_sketch_drops_bytes_to_make_another_move() {
    let long = format!("{}\x082", "1".repeat(25));
    for (path, edits) in [(NIM, &[("{3, 4, 5}", "{50}")][..]), (KAYLES, &[])] {
        let uno = &mut boot(path, edits);
        let picture = uno.reply();
        // A 1 as several scripts write it, a minus sign, and Backspace after keys of several bytes.
        let utf8 = [
            "１2",
            "١2",
            "𝟏2",
            "−2",
            "\u{FEFF}１2",
            "1１\x08\x08\x082",
            "1\x1B[D\x08\x08\x082",
            &long,
        ];
        // The full-width 1 of GBK, and the superscript 1 of Latin-1.
        for line in utf8.map(str::as_bytes).into_iter().chain([&b"\xA3\xB12"[..], b"\xB92"]) {
            uno.send(&[line, b"\n"].concat());
            assert_eq!(uno.reply(), "That is not a move.", "{}", line.escape_ascii());
            while !uno.reply().contains("Type a ") {}
            assert_eq!(uno.reply(), picture);
        }
        uno.send(b"\xFF\x002\n");
        assert!(uno.reply().starts_with("I "));
    }
}

#[test]
fn the_kayles_sketch_takes_a_dash_between_pins() {
    let uno = &mut boot(KAYLES, &[("PINS = 12", "PINS = 2")]);
    for pins in ["1-2", "1 - 2", "2-1"] {
        assert_eq!([uno.reply(), uno.ask(pins)], ["  1  2", "You win!"]);
        while !uno.reply().contains("Type a ") {}
    }
}

/// Each of these games has about 100 first moves or more, so three that agree are no accident.
#[test]
fn a_sketch_that_starts_opens_differently_after_each_reset() {
    for (path, size) in [(NIM, ("{3, 4, 5}", "{250}")), (KAYLES, ("PINS = 12", "PINS = 99"))] {
        let edits = [size, ("LEVEL = 3", "LEVEL = 0"), ("YOU_START = true", "YOU_START = false")];
        let openings = ["\n", "\x01\n", "\x01\x01\n"].map(|keys| {
            let mut uno = boot(path, &edits);
            uno.send(keys.as_bytes());
            let is_move = |line: &String| line.starts_with("I take") || line.starts_with("I knock");
            std::iter::repeat_with(|| uno.reply()).find(is_move).unwrap()
        });
        assert!(openings.iter().any(|opening| *opening != openings[0]), "{openings:?}");
    }
}

#[test]
fn the_nim_sketch_becomes_21_sticks_by_its_constants() {
    let edits = [
        ("{3, 4, 5}", "{21}"),
        ("#define game_MOST 255", "#define game_MOST 3"),
        ("MISERE = false", "MISERE = true"),
        ("YOU_START = true", "YOU_START = false"),
    ];
    let uno = &mut start(NIM, &edits, "");
    while uno.reply() != "Take 1 to 3 from a heap. Whoever makes the last move loses." {}
    uno.send(b"\n");
    // Whoever leaves one more than a multiple of four wins.
    for _ in 0..5 {
        while uno.reply() != "I take 1 from heap 1" {}
        uno.send(b"3\n");
    }
    assert!(std::iter::repeat_with(|| uno.reply()).take(3).any(|line| line == "You win!"));
}

#[test]
fn each_sketch_plays_another_export_or_says_why_not() {
    let uno = &mut start(KAYLES, &[("PINS = 12", "PINS = 3")], "game=dawsons-kayles");
    while !uno.reply().ends_with("as in: 1 2") {}
    assert_eq!([uno.reply(), uno.ask("2")], ["  1  2  3", "That is not a move."]);
    assert_eq!([uno.reply(), uno.reply(), uno.ask("2 3")][2], "You win!");

    let no_most = ("#define game_MOST 255", "");
    for (path, edit, words, says) in [
        (KAYLES, ("MISERE = false", "MISERE = true"), "game=kayles", "game.h needs --misere"),
        (KAYLES, ("12", "12"), "game=grundy --upto 20", "splits with no pin down"),
        (NIM, no_most, "moves=1,4 --upto 4", "past game.h's --upto"),
        (NIM, no_most, "moves=7", "START allows no move"),
        (NIM, no_most, "moves=1,2,5", "Take 1 to 2 or 5 from a heap."),
    ] {
        let uno = &mut start(path, &[edit], words);
        assert!(
            std::iter::repeat_with(|| uno.receive()).take(4).any(|line| line.contains(says)),
            "{words}"
        );
    }
}

fn boot_micropython(heaps: &str) -> Player<kit::emulator::Emulator> {
    let (source, folder) = example(MICROPYTHON);
    let mut python = MicroPython::boot("", &kit::emulator::Emulator::TRACE_PINS);
    python.save("game.py", &fs::read_to_string(folder.path("game.py")).unwrap());
    python.save("main.py", &source.replace("(3, 4, 5)", heaps));
    Player::new(python.restart(), Matrix::v1())
}

#[test]
fn the_micropython_program_shows_any_heaps_that_fit_or_says_why_not() {
    boot_micropython("(21,)").shows_next(&["#####/#####/#####/#####/#...."]);
    boot_micropython("(1, 3, 5, 7)").shows_next(&["#..../###../#####/#####/##..."]);
    let mut board = boot_micropython("(26,)").board;
    while !board.receive().contains("START needs over 5 rows") {}
}

#[test]
fn the_micropython_program_plays_on_the_buttons() {
    let mut player = boot_micropython("(3, 4, 5)");
    let drawn = |heaps: &[u64]| toy::picture(heaps, &[0, 2, 4]);

    for (is_careful, face) in [(true, toy::SMILE), (false, toy::FROWN)] {
        let mut heaps = vec![3, 4, 5];
        for (turn, (heap, take, left)) in game(is_careful).into_iter().enumerate() {
            if turn % 2 == 0 {
                let mut first_offer = heaps.clone();
                *first_offer.iter_mut().find(|heap| **heap > 0).unwrap() -= 1;
                player.shows_next(&[&drawn(&heaps), &drawn(&first_offer), &drawn(&heaps)]);
                (1..heaps[..heap].iter().sum::<u64>() + take).for_each(|_| player.press(Button::A));
            }
            player.shows_next(&[&drawn(&left), &drawn(&heaps), &drawn(&left)]);
            if turn % 2 == 0 {
                player.press(Button::B);
            }
            heaps = left;
        }
        player.shows_next(&[face]);
    }
}
