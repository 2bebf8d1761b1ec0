//! The command line takes what people type, and names what it cannot take.

use kit::{brute, join};

use crate::{Ran, finish, nimrom, run};

#[test]
fn every_spelling_gives_the_same_answer() {
    for args in [
        "win 21 moves=1..3 misere",
        "win 21 --moves 1-3 --misere",
        "win --moves=1..=3 misère 21",
        "win 21 moves={1, 2, 3} --misère",
        "win 21 --moves 1, 2, 3 MISERE",
        "win 2.1e1 moves=1.0,2,3 misere",
        "WIN 2_1 --moves 1-3 --misere",
    ] {
        assert_eq!(run(args, ""), Ran::ok("lose\n"), "{args}");
    }
    assert_eq!(finish(nimrom("win 21 misere --moves").arg("{1, 2, 3}"), ""), Ran::ok("lose\n"));
    for (heap, value) in [
        ("1e18", 10_u64.pow(18)),
        ("10^18", 10_u64.pow(18)),
        ("2^32", 1 << 32),
        ("1_000", 1000),
        ("1.8446744073709551615e19", u64::MAX),
    ] {
        assert_eq!(run(&format!("grundy {heap} moves=nim"), ""), Ran::ok(&format!("{value}\n")));
    }
    for (name, answer) in [
        ("Émilie", "Nooo!!!\n"),
        ("émilie", "Yes!\n"),
        ("小明", "Yes!\n"),
        ("Zoë Smith", "Nooo!!!\n"),
    ] {
        assert_eq!(run(&format!("summer 8 {name}"), ""), Ran::ok(answer));
    }
}

#[test]
fn what_may_have_been_meant_otherwise_gets_a_note() {
    for (args, input, answer, note) in [
        ("win 5 moves=1 3 4", "", "lose\n", "3 heaps with moves=1;"),
        ("win 5 --moves 1 3 4", "", "lose\n", "3 heaps with moves=1;"),
        ("grundy 2 moves=1 moves=1..2", "", "2\n", "are read as one, moves=1,2"),
        ("win 21 moves=1 moves=2 moves=3 misere", "", "lose\n", "as one, moves=1,2,3"),
        ("grundy - moves=nim", "3\r\n1 2 3\r\n", "3\n", "the first line, 3, is read as a heap"),
    ] {
        let ran = run(args, input);
        assert_eq!((ran.status, &*ran.out, ran.err.lines().count()), (0, answer, 1), "{args}");
        assert!(ran.err.contains(note), "{ran:?}");
    }
    assert_eq!(run("grundy - moves=nim", "3 1 2 3\n"), Ran::ok("3\n"));
    assert_eq!(
        [run("win 5 3 4 moves=1", ""), run("win moves=1 5 3 4", "")],
        [Ran::ok("lose\n"), Ran::ok("lose\n")]
    );
}

#[test]
fn a_refusal_names_the_word_and_the_limit() {
    for (args, cause) in [
        ("win 1e20", r#"err bad-number "1e20": the limit is 18446744073709551615"#),
        ("win 2^64", r#""2^64": the limit is"#),
        ("win 1.5e0", r#""1.5e0": write a whole number"#),
        ("win 1,000", r#""1,000": this could be one number"#),
        ("win 5 moves=1;3", r#"err bad-number "moves=1;3": write moves as 1,3,4 or 1..3"#),
        ("win 5 moves=3-1", "runs backwards"),
        ("win 5 moves=4294967296", "at most 4294967295"),
        ("win 5 moves=1,2 moves=3,4", "err bad-args \"moves=3,4\": the moves are given twice"),
        ("grundy 5 misere", r#"err bad-args "misere""#),
        ("period 5", r#"err bad-args "5""#),
        ("table 0 0", r#"err bad-number "0": COUNT is from 1"#),
        (
            "checkers 1 1 1 2^32 1 1 1",
            "(4294967296: each is from 1, and a move is at most 4294967295)",
        ),
        (&format!("win{}", " 1".repeat(1025)), "too many heaps (1025 heaps; the limit is 1024)"),
        ("win 1e9 moves=squares", "only for heaps below 2^28 (heap 1000000000 with moves=squares)"),
        ("period moves=primes", "no largest move"),
    ] {
        run(args, "").assert_failed(cause);
    }
}

#[test]
fn a_table_of_any_length() {
    let values = brute::grundy_values(&[2, 5, 7], 200_007).split_off(7);
    assert_eq!(run("table 7 2e5 moves=2,5,7", ""), Ran::ok(&(join(&values, " ") + "\n")));
    let letters = |losing| {
        String::from_iter(values.iter().map(|&value| if value == losing { 'L' } else { 'W' }))
            + "\n"
    };
    assert_eq!(run("table 7 2e5 moves=2,5,7 --outcomes", ""), Ran::ok(&letters(0)));
    assert_eq!(run("table 7 2e5 moves=2,5,7 --outcomes --misere", ""), Ran::ok(&letters(1)));
    assert_eq!(run("table 18446744073709551614 2", ""), Ran::ok("2 0\n"));
    assert_eq!(run("table 0 1e9 moves=squares", "").out, "", "a refusal comes before any output");
}

#[test]
fn heaps_come_from_standard_input() {
    let mut rng = fastrand::Rng::with_seed(1);
    let heaps = Vec::from_iter((0..100_000).map(|_| rng.u64(..) >> rng.u8(..64)));
    let xor = heaps.iter().fold(0, |xor, heap| xor ^ heap);
    assert_eq!(run("grundy - moves=nim", &join(&heaps, "\r\n")), Ran::ok(&format!("{xor}\n")));
    assert_eq!(run("move - moves=nim", "\u{FEFF}3\u{A0}6\t9e0"), Ran::ok("heap=3 take=4\n"));
    assert_eq!(run("win - moves=nim misere", "1 1 1\n"), Ran::ok("lose\n"));
    assert_eq!(run("move - moves=nim all", "3 6 9"), Ran::ok("count=1 3:4\n"));
    run("win -", "").assert_failed("no heap is given");
    run("win -", "1 2,000").assert_failed(r#""2,000""#);
    run("win -", &"1".repeat(100_000)).assert_failed("put blanks or line ends between heaps");
    assert_eq!(run("win -", &"1 ".repeat(10_000_000)), Ran::ok("lose\n"));
    run("win -", &"1 ".repeat(10_000_001)).assert_failed("the limit is 10000000");
}

/// As words, as one argument and on standard input.
fn with_heaps(text: &str) -> [Ran; 3] {
    let command = || nimrom("move moves=nim");
    [
        finish(command().args(text.split(' ')), ""),
        finish(command().arg(text), ""),
        finish(command().arg("-"), text),
    ]
}

#[test]
fn heaps_as_people_list_them() {
    let lists =
        ["3,6,9", "3;6;9", "[3, 6, 9]", "(3,6,9)", "[ 3 , 6 , 9 ]", "3,6,9,,", "3.0 6.00 9.0"];
    for text in lists.into_iter().chain(["3\u{A0}6\u{2009}9", r#""3","6","9""#]) {
        assert_eq!(with_heaps(text), [(); 3].map(|()| Ran::ok("heap=3 take=4\n")), "{text}");
    }
    for (text, take) in
        [("[100,200]", 100), ("1000,1200", 200), ("0,100", 100), ("0 1000.000", 1000)]
    {
        let best = || Ran::ok(&format!("heap=2 take={take}\n"));
        assert_eq!(with_heaps(text), [best(), best(), best()], "{text}");
    }
    let long = Vec::from_iter((0..100_001).map(|n| 100 + n * n % 900));
    let xor = long.iter().fold(0_u64, |xor, heap| xor ^ heap);
    assert_eq!(run("grundy - moves=nim", &join(long, ",")), Ran::ok(&format!("{xor}\n")));
}

#[test]
fn what_could_be_one_number_is_refused_as_that() {
    let spaced =
        ["\u{A0}", "\u{202F}", "\u{2009}", "\u{2007}"].map(|space| format!("5 1{space}200"));
    let others = ["12,000", "1,200,300", "1,00,000", "[1,200, 3]", "1,5;2", "1.000", "1.200.000"];
    for text in spaced.iter().map(String::as_str).chain(others) {
        with_heaps(text).iter().for_each(|ran| ran.assert_failed("could be one number"));
    }
    ["3,,5", ",4,5"]
        .into_iter()
        .flat_map(with_heaps)
        .for_each(|ran| ran.assert_failed("has a gap"));
    with_heaps("3.5").iter().for_each(|ran| ran.assert_failed("write a whole number"));
    run("table 0 1\u{A0}200", "").assert_failed("err bad-");
}

#[test]
fn each_commands_help_has_an_example_that_parses() {
    let help = run("--help", "").out;
    let commands = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let mut count = 0;
    for command in commands.filter(|&command| command != "help") {
        let help = run(&format!("{command} --help"), "").out;
        let example = help
            .split("Example: nimrom ")
            .nth(1)
            .expect(command)
            .split(" --output")
            .next()
            .unwrap();
        // Status 2 is a usage error. An example that names a port or a file may fail to find it.
        let ran = run(&example.replace("/dev/ttyACM0", "/dev/no-such-port"), "");
        assert!(ran.status < 2 && !ran.err.starts_with("err "), "{example}: {ran:?}");
        count += 1;
    }
    assert_eq!(count, 15);
}

#[test]
fn export_refuses_a_bad_name_and_a_large_table() {
    for name in ["9lives", "a-b", "é", "x*/"] {
        run(&format!("export c --name {name}"), "").assert_failed("is no identifier");
    }
    for game in ["moves=13,24,42,53,66", "moves=squares", "moves=1,3.."] {
        run(&format!("export python {game}"), "").assert_failed("--upto N");
    }
    run("export c --upto 1e18", "").assert_failed("the limit is 1048576; lower --upto");
}

#[test]
fn export_writes_its_file_only_once_it_has_a_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let export = |moves| finish(nimrom(&format!("export c {moves} --output")).arg(file.path()), "");
    assert_eq!(export("moves=2,5,7"), Ran::ok(""));
    export("moves=squares").assert_failed("--upto");
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), run("export c moves=2,5,7", "").out);
    run("export c --output /no/such/folder/a.h", "").assert_failed("cannot write /no/such");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_options() {
    let script = run("completions bash", "").out;
    let complete = |words: &str, last: usize| {
        let ask = format!(
            r#"COMP_WORDS=({words}); COMP_CWORD={last}
            _nimrom nimrom "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}""#
        );
        finish(&mut std::process::Command::new("bash"), &format!("{script}\n{ask}")).out
    };
    assert_eq!(
        [complete("nimrom gru", 1), complete("nimrom play --le", 2)],
        ["grundy\n", "--level\n"]
    );
}
