//! A game against each example that plays by an export.

use std::fs;

use kit::brute::Search;
use kit::firmware::{succeed, tool};
use kit::matrix::Matrix;
use kit::microbit::Player;
use kit::micropython::MicroPython;
use kit::toy::{self, Button, Toy};
use kit::wire::{Process, Wire};

use crate::{Folder, arduino, drivers};

/// An example's source, and a folder with the export that its first lines ask for.
fn example(path: &str) -> (String, Folder) {
    let source = fs::read_to_string(kit::root().join("examples").join(path)).unwrap();
    let folder = Folder::with("");
    folder.export(source.split_once("nimrom export ").unwrap().1.lines().next().unwrap());
    (source, folder)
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
fn the_sketch_plays_in_the_serial_monitor() {
    let (source, folder) = example("arduino/nim/nim.ino");
    folder.write("sketch.ino", &source);
    let (program, monitor) = (arduino::build(&folder, arduino::UNO), folder.path("monitor"));
    let mut gcc = tool("gcc");
    gcc.args(["-O2", "-Wall", "-Wextra", "-Werror"]).arg(drivers().join("monitor.c"));
    succeed(gcc.args(["-lsimavr", "-lelf", "-o"]).arg(&monitor));
    let mut uno = Process::spawn(tool(monitor.to_str().unwrap()).arg(program), "\r\n");
    let shows = |uno: &mut Process, heaps: &[u64]| {
        for (number, &heap) in (1..).zip(heaps) {
            assert_eq!(uno.reply(), format!("{number}:{}", " o".repeat(heap as usize)));
        }
    };

    let mut line_ends = ["\n", "\r\n", "\r", ""].into_iter().cycle();
    for (is_careful, verdict) in [(true, "You win!"), (false, "I win.")] {
        while !uno.receive().contains("A new game.") {}
        shows(&mut uno, &[3, 4, 5]);
        for wrong in
            ["1 4", "4 1", "0 1", "1 0", "1 258", "11", "1 1 1", "x", "1 -255", &"1 ".repeat(20)]
        {
            assert!(uno.ask(wrong).starts_with("That is not a move."), "{wrong}");
        }
        for (turn, (heap, take, left)) in game(is_careful).into_iter().enumerate() {
            if turn % 2 == 0 {
                uno.send(format!("{} {take}{}", heap + 1, line_ends.next().unwrap()).as_bytes());
                continue;
            }
            assert_eq!(uno.reply(), format!("I take {take} from heap {}", heap + 1));
            shows(&mut uno, if left == [0; 3] { &[] } else { &left });
        }
        assert_eq!(uno.reply(), verdict);
    }
}

#[test]
fn the_micropython_program_plays_on_the_buttons() {
    let (source, folder) = example("micropython/main.py");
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
