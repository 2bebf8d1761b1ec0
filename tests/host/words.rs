//! The command line takes what people type, and names what it cannot take.

use std::fs;

use kit::wire::{Process, Wire};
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
fn numbers_that_could_be_more_moves_are_refused() {
    for args in [
        "win 5 moves=1 3 4",
        "win 5 --moves 1 3 4",
        "win --moves 1 3 4 5",
        "WIN 5 --moves=1 3",
        "move --moves 1e1 3,4",
        "win --moves 1 3 misere 4",
        "win - --moves 1 3",
        "play --moves 1 3",
        "table 0 9 --moves 1 3",
        "period --moves 1 3 4",
        "chart moves=1 3",
        "export c --moves 1 3",
    ] {
        run(args, "").assert_failed("put commas between moves");
    }
    finish(nimrom("").arg("win 5 moves=1 3 4"), "").assert_failed("put commas between moves");
    // With the one move 1, an odd total wins.
    for (args, input, answer) in [
        ("win 5 3 4 moves=1", "", "lose\n"),
        ("win --moves 1 5", "", "win\n"),
        ("win --moves {1} 5 3 4", "", "lose\n"),
        ("win --moves 1 misere 5 3 4", "", "win\n"),
        ("win --moves 1 -", "5 3 4", "lose\n"),
        ("table --moves 1 3 4", "", "1 0 1 0\n"),
        ("grundy --moves nim 1 2 4", "", "7\n"),
    ] {
        assert_eq!(run(args, input), Ran::ok(answer), "{args}");
    }
}

#[test]
fn one_argument_is_one_list_and_there_is_only_one() {
    let value = Ran::ok(&format!("{}\n", brute::grundy_values(&[1, 3, 4], 6)[5]));
    for words in [
        &["--moves", "1 3 4"][..],
        &["--moves=1  3\t4"],
        &["moves=1 3 4"],
        &["moves=1,3 4"],
        &["--moves", "{ 1 3..4 }"],
        &["--moves", "1 3 .. 4"],
        &["moves={1", "3", "4}"],
        &["moves=1,", "3,", "4"],
    ] {
        assert_eq!(finish(nimrom("grundy 5").args(words), ""), value, "{words:?}");
    }
    assert_eq!(finish(nimrom("win 5 --moves").arg("1 3 4"), ""), Ran::ok("win\n"));
    finish(nimrom("win 5 --moves").arg("1 2 050"), "").assert_failed("could be one number");
    for args in ["win 7 moves=2 moves=3", "win 7 moves=2 --moves 3", "win 7 moves=1 moves=1..2"] {
        run(args, "").assert_failed("the game is given twice");
    }
}

#[test]
fn a_file_is_read_by_its_layout_alone() {
    for file in ["3\n1 2 3\n", "9\r1,2\r", "2\r\n1\r\n5\r\n2\r\n7 8", "1 2\n3\n\n4 5"] {
        let ran = run("win - moves=nim", file);
        ran.assert_failed("so the one could be a count");
        assert_eq!(ran.out, "");
    }
    for file in
        ["2\n3\n4\n", "2 3 4", "2 3\n4\n", "[\n 2,\n 3,\n 4\n]", "2,,\r\n,,\r\n3,,\r\n4\x1A"]
    {
        assert_eq!(run("grundy - moves=nim", file), Ran::ok("5\n"), "{file:?}");
    }
}

#[test]
fn standard_input_may_be_utf16() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (args, text, ending) in [
        ("", "win 8\r\ngrundy 9\r\n", "ok win\nok 3\n"),
        ("grundy - moves=nim", "2\r\n3\r\n4\r\n", "5\n"),
        ("play 8", "8\r\n", "You win! Type again to play again, or help for other games.\n"),
    ] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(order));
            fs::write(&file, bytes).unwrap();
            let output = nimrom(args).stdin(file.reopen().unwrap()).output().unwrap();
            assert!(output.stdout.ends_with(ending.as_bytes()), "{output:?}");
        }
    }
}

#[test]
fn a_first_line_shorter_than_a_byte_order_mark_is_answered_at_once() {
    let mut process = Process::spawn(&mut nimrom(""), "\n");
    process.send(b"?\n");
    assert!(process.reply().starts_with("err unknown-command"));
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
        ("win 5 moves=1,2 moves=3,4", "err bad-args \"3,4\": the game is given twice"),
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
    run("win -", &"1".repeat(100_000)).assert_failed("the limit is 18446744073709551615");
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
    for (text, take) in [
        ("[100,200]", 100),
        ("1000,1200", 200),
        ("0,100", 100),
        ("0 1000.000", 1000),
        ("100 200", 100),
        ("010 020", 10),
        ("1e2,2e2", 100),
    ] {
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
    let saved = [r#""1,250",37"#, r#"37,"1,250,000""#, r#""1,5",2"#, "1,5E+3", "7 1,25e6", "2;1,5"];
    let others = others.into_iter().chain(saved).chain(["1 000 000", "5 12 050", "1 200 000"]);
    for text in spaced.iter().map(String::as_str).chain(others) {
        with_heaps(text).iter().for_each(|ran| ran.assert_failed("could be one number"));
    }
    ["3,,5", ",4,5", "3, , 5"]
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
    assert_eq!(count, 19);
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
    assert_eq!(fs::read_to_string(file.path()).unwrap(), run("export c moves=2,5,7", "").out);
    run("export c --output /no/such/folder/a.h", "").assert_failed("cannot write /no/such");
}

#[test]
fn export_replaces_only_an_export() {
    let folder = tempfile::tempdir().unwrap();
    let export = |words: &str| finish(nimrom(&format!("export {words}")).current_dir(&folder), "");
    let file = folder.path().join("main.py");
    let mention = "\"\"\"The game.\"\"\"\n# Generated by nimrom export.\n";
    for own in [&b"print('mine')\n"[..], b"\xFF\0\x80", mention.as_bytes()] {
        fs::write(&file, own).unwrap();
        export("python --output main.py").assert_failed("is no export");
        assert_eq!(fs::read(&file).unwrap(), own);
    }
    fs::remove_file(&file).unwrap();
    let long = format!("python moves={} --upto 9", join((1..200).step_by(2), ","));
    for words in ["python", &long, "c", "c moves=nim"] {
        assert_eq!(export(&format!("{words} --output main.py")), Ran::ok(""));
        assert_eq!(
            export(&format!("{words} --output -")),
            Ran::ok(&fs::read_to_string(&file).unwrap())
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn export_keeps_any_edit_and_sees_through_line_ends() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for language in ["c", "python"] {
        let export =
            || finish(nimrom(&format!("export {language} moves=nim -o")).arg(file.path()), "");
        let old = run(&format!("export {language}"), "").out;
        let shortened = old[..old.len() / 2].to_owned();
        let edits =
            [old.clone() + "mine()\n", format!("\n{old}"), old.replace("15", "16"), shortened];
        for edited in edits {
            fs::write(&file, &edited).unwrap();
            export().assert_failed("has been edited; keep your own code in another file");
            assert_eq!(fs::read_to_string(&file).unwrap(), edited);
        }
        for untouched in
            [old.replace('\n', " \r\n"), format!("\u{feff}{old}\n"), old.trim().into(), old]
        {
            fs::write(&file, untouched).unwrap();
            assert_eq!(export(), Ran::ok(""));
            let new = run(&format!("export {language} moves=nim"), "").out;
            assert_eq!(fs::read_to_string(&file).unwrap(), new);
        }
    }
}

#[test]
#[cfg(unix)]
fn export_leaves_a_dangling_link_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["g.h", "link.h"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!(finish(nimrom("export c --output").arg(&link), ""), Ran::ok(""));
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), run("export c", "").out);
}

#[test]
#[cfg(unix)]
fn an_export_that_cannot_be_written_leaves_the_old_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["g.h", "link.h"].map(|name| folder.path().join(name));
    assert_eq!(finish(nimrom("export c --output").arg(&file), ""), Ran::ok(""));
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", r#"trap "" XFSZ; ulimit -f 2 && exec "$0" export c moves=nim --output g.h"#]);
    finish(limited.arg(nimrom("").get_program()).current_dir(&folder), "")
        .assert_failed("cannot write");
    assert_eq!(fs::read_to_string(&file).unwrap(), run("export c", "").out);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!(finish(nimrom("export c moves=nim --output").arg(&link), ""), Ran::ok(""));
    assert_eq!(fs::read_to_string(&file).unwrap(), run("export c moves=nim", "").out);
    assert_eq!(run("export c --output /dev/stdout", ""), run("export c", ""));
}
