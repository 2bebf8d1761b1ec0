//! `play` and `chart`.

use kit::brute::{self, Search};
use kit::wire::Wire;

use crate::run;

#[test]
fn play_explains_hints_and_can_be_beaten() {
    let ran = run("play 8", "2\nx\n2 1\n１2\nHint\ntake 8\nnew sticks easy\nhelp\nexit\n1\n");
    let expected = "\
Type quit to leave.
Take 1, 3, 7 or 8 from a heap.
Whoever makes the last move wins.
I play perfectly. Try new stones easy, or help for other games.
heap 1: ooooo ooo (8)
Type pass to let me start, or hint at any time.
Your move. Give how many, as in: 1
Not allowed. Take 1, 3, 7 or 8 from a heap.
That is not a command. Try help, or give how many, as in: 1
There is no such heap. You could type: 1
That has a character that is not plain ASCII. Please retype the line.
To win, type: 8
heap 1: (0)
You win! Type again to play again, or help for other games.
Take 1 to 3 from a heap.
Whoever makes the last move loses.
heap 1: ooooo ooooo ooooo ooooo o (21)
Type pass to let me start, or hint at any time.
Your move. Give how many, as in: 1
board - the game in play
hint - how to win from here
pass - lets me start
again - starts the last game anew
new GAME - starts a game; add easy, medium or hard for a weaker opponent
quit - leaves
The rules of this game:
Take 1 to 3 from a heap.
Whoever makes the last move loses.
The games are: stones, sticks, nim, kayles, dawsons-kayles, dawsons-chess.
";
    assert_eq!((ran.status, ran.out.as_str()), (0, expected));
}

#[test]
fn play_lets_either_side_start_and_ends_with_the_input() {
    for (args, input) in [("play 8 --engine-first", ""), ("play 8", "pass\n")] {
        assert!(run(args, input).out.contains("I take 8 from heap 1.\nheap 1: (0)\nI win."));
    }
    let out = run("play 2 9", "1 3\n2 1\npass\n").out;
    assert!(out.contains("holds fewer than that") && out.contains("too late to pass"), "{out}");
    assert!(run("play 18446744073709551615", "quit\n").out.contains("ooooo ... ("));
    // A comma never makes a smaller number of a larger one.
    let out = run("play 5000 --moves nim", "1,000\n1,200\n\n").out;
    assert_eq!((out.matches("Not a move").count(), out.matches("(5000)").count()), (2, 2));
    run("play 2049 game=kayles", "").assert_failed("over 1024 heaps; a heap alone may hold 2048");
    run("play 5 moves=0", "").assert_failed("err bad-number");
    run("play x", "").assert_failed("No such start or level; try new stones, sticks, nim, kayles");
}

#[test]
fn the_engine_wins_every_game_that_it_can() {
    // The person tries each of these in turn, and one is legal whenever any move is.
    let attempts = "1 5\n2 2\n1 2\n".repeat(40);
    for misere in [false, true] {
        let mut search = Search::new(&[2, 5, 7], misere);
        for heap in (0..20).filter(|&heap| search.wins(&[heap, 9])) {
            let args = format!(
                "play --engine-first {heap} 9 moves=7,2,5{}",
                if misere { " MISERE" } else { "" }
            );
            assert!(run(&args, &attempts).out.contains("\nI win."), "{args}");
        }
    }
}

#[test]
fn play_takes_every_kind_of_game_and_a_level() {
    let attempts = "1 4\n2 4\n1 2\n2 2\n1 1\n2 1\n".repeat(60);
    for (list, opening) in [
        ("nim", "1 or more"),
        ("2-5", "2 to 5"),
        ("squares", "any square"),
        ("1,primes", "1 or any prime"),
    ] {
        let moves = kit::sets::Set::parse(&list.replace("nim", "1..").replace('-', ".."))
            .unwrap()
            .up_to(20);
        let heap = (5..).find(|&heap| Search::new(&moves, false).wins(&[heap, 9])).unwrap();
        let out = run(&format!("play {heap} 9 --moves {list} --engine-first"), &attempts).out;
        assert!(out.contains(&format!("Take {opening} from")) && out.contains("\nI win."), "{out}");
    }
    // Perfect play, or dice that start alike, would take as many in every run.
    let takes = [(); 5].map(|()| {
        let ran = run("play 1000 moves=nim --engine-first --level easy", "");
        let (_, said) = ran.out.split_once("I take ").unwrap();
        assert_eq!(ran.status, 0);
        said.split(' ').next().unwrap().parse::<u64>().unwrap()
    });
    assert!(
        takes.iter().all(|take| (1..=1000).contains(take)) && takes != [takes[0]; 5],
        "{takes:?}"
    );
}

#[test]
fn play_takes_ranges_too_long_to_list() {
    let out = run("play 1e9 moves=1..2e9,3e9 --engine-first", "").out;
    assert!(out.contains("take 1000000000 from") && out.contains("\nI win."), "{out}");
    let out = run("play 2e7 moves=1,3..", "2\n2e7\n").out;
    assert!(out.contains("Not allowed. Take 1 or 3 or more") && out.contains("You win!"), "{out}");
}

#[test]
fn play_keeps_little_of_a_long_line() {
    let mut process = kit::wire::Process::spawn(&mut crate::nimrom("play 8"), "\n");
    (0..100).for_each(|_| process.send(&[b'8'; 1 << 20]));
    #[cfg(target_os = "linux")]
    assert!(process.peak_memory() < 30 << 20);
    process.send(b"\n8\nquit\n");
    let out =
        String::from_iter(std::iter::from_fn(|| process.receive_within(kit::wire::REPLY_TIME)));
    assert!(out.contains("over 256 bytes") && out.contains("You win!"), "{out}");
}

/// Checks every cell of a chart against the brute force. Gives the chart, and its count of rows.
fn chart(list: &str) -> (String, usize) {
    let ran = run(&format!("chart moves={list}"), "");
    assert_eq!(ran.status, 0);
    let values = brute::wide_values(&kit::sets::Set::parse(list).unwrap().up_to(2000), 2000);
    let rows = Vec::from_iter(ran.out.lines().filter_map(|line| line.split_once(" |")));
    for (start, cells) in &rows {
        for (cell, value) in cells.split_whitespace().zip(&values[start.trim().parse().unwrap()..])
        {
            assert_eq!(
                cell,
                if *value == 0 { "0*".to_owned() } else { value.to_string() },
                "{list}"
            );
        }
    }
    let count = rows.len();
    (ran.out, count)
}

#[test]
fn chart_draws_ranges_and_named_sets() {
    for (list, title, least_rows) in [
        ("1..3", "moves=1..3 preperiod=0 period=4", 3),
        ("squares", "moves=squares has no largest move, and no period to prove", 15),
        ("1..", "moves=1.. has no largest move, and no period to prove", 15),
    ] {
        let (out, rows) = chart(list);
        assert!(out.lines().next() == Some(title) && rows >= least_rows, "{out}");
    }
}

#[test]
fn chart_does_not_search_long_for_a_period() {
    // The usual effort proves each of these, in over a second.
    for game in ["game=0.376", "moves=624,2496,7489,9985"] {
        let out = run(&format!("chart {game}"), "").out;
        assert!(out.contains("no period was found") && out.contains("first values"), "{out}");
    }
}

#[test]
fn chart_sets_the_preperiod_apart() {
    let expected = "\
moves=1,4,10 preperiod=16 period=11
Each row starts at the heap on its left; 0* marks a losing heap.

preperiod
 0 | 0* 1  0* 1  2  0* 1  0* 1  2  3
11 | 2  3  0* 1  3

period, repeating for ever
16 |                0* 1  0* 1  2  0*
22 | 1  2  0* 1  2  0* 1  0* 1  2  0*
33 | 1  2  0* 1  2  0* 1  0* 1  2  0*
";
    assert_eq!(run("chart moves=1,4,10", "").out, expected);
    assert_eq!(chart("1,4,10").1, 5);
    run("chart 5", "").assert_failed("err bad-args");
}

#[test]
fn a_charts_rows_line_up_with_the_period() {
    // Kayles has the period 12, and Dawson's Kayles 34, which takes two rows.
    for (game, columns) in [("kayles", 12), ("dawsons-kayles", 17)] {
        let out = run(&format!("chart game={game}"), "").out;
        let rows = Vec::from_iter(out.lines().filter_map(|line| line.split_once(" | ")));
        for (heap, cells) in &rows {
            let column = (cells.len() - cells.trim_start().len()) / 3;
            assert_eq!(heap.trim().parse::<usize>().unwrap() % columns, column, "{out}");
        }
        assert_eq!(rows[0].1.split_whitespace().count(), columns, "{out}");
    }
}

#[test]
fn the_server_tells_a_person_how_to_leave() {
    assert_eq!(
        run("", "Quit\n").out,
        "err unknown-command to leave, press Ctrl-C or end the input\n"
    );
}

#[test]
fn a_long_chart_is_cut_to_a_screen_and_says_so() {
    for moves in [
        &[3_u32, 12, 28, 37, 40][..],
        &[2, 3, 5, 6, 9, 10, 12, 15],
        &[1000],
        &[1, 2, 4_000_000_000],
    ] {
        let (out, rows) = chart(&kit::join(moves, ","));
        assert!(out.contains("cut to the screen") && out.lines().count() < 24, "{out}");
        assert!(out.lines().all(|line| line.len() <= 80) && rows > 10, "{out}");
    }
}
