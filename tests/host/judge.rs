//! Judge files, clean, as people save them, and wrong.

use std::io::{self, Read};

use kit::wire::{Process, Wire};
use kit::{brute, files};
use nimrom::host::{Backend, Error, Problem, Shim};

use crate::{Ran, finish, nimrom, run};

const SUMMER: (&str, &str) = ("8\nConda\n8\nnoka\n", "Nooo!!!\nYes!\n");
const CHECKERS: (&str, &str) =
    ("3\n7 11 15 2 6 3 5\n7 10 15 2 6 3 5\n6 11 18 2 6 3 5\n", "YES\nNO\nNO\n");

/// Gives one byte a read.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// The output, and the error if any. Reading a byte at a time must give the same.
fn judge(problem: Problem, file: impl AsRef<[u8]>) -> (String, Option<(u64, String)>) {
    let inputs: [&mut dyn Read; 2] = [&mut file.as_ref(), &mut Trickle(file.as_ref())];
    let [whole, trickled] = inputs.map(|input| {
        let mut output = Vec::new();
        let error = Shim::new().judge(problem, input, &mut output).err().map(|error| match error {
            Error::Malformed { line, cause } => (line, cause),
            other => panic!("{other}"),
        });
        (String::from_utf8(output).unwrap(), error)
    });
    assert_eq!(whole, trickled);
    whole
}

#[test]
fn both_samples_from_standard_input_and_from_a_file() {
    for (problem, (input, output)) in [("summer", SUMMER), ("checkers", CHECKERS)] {
        assert_eq!(run(&format!("judge {problem}"), input), Ran::ok(output));
        assert_eq!(run(&format!("judge {problem} -"), input), Ran::ok(output));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, input).unwrap();
        assert_eq!(finish(nimrom("judge").arg(problem).arg(file.path()), ""), Ran::ok(output));
    }
    run("judge summer no-such-file", "").assert_failed("cannot open no-such-file");
}

#[test]
fn every_summer_case() {
    for (name, girl) in [("noka", false), ("Conda", true)] {
        let input: String = (1..=10_000).map(|n| format!("{n}\n{name}\n")).collect();
        let wins = brute::summer(girl, 10_001).split_off(1);
        let output: String =
            wins.iter().map(|&wins| if wins { "Yes!\n" } else { "Nooo!!!\n" }).collect();
        assert_eq!(run("judge summer", &input), Ran::ok(&output));
    }
}

#[test]
fn each_case_is_answered_before_the_next_arrives() {
    let mut process = Process::spawn(&mut nimrom("judge summer"), "\n");
    assert_eq!(process.ask("8\nConda"), "Nooo!!!");
    assert_eq!(process.ask("8 noka"), "Yes!");
}

#[test]
fn files_as_people_save_them() {
    for (problem, (clean, output)) in [(Problem::Summer, SUMMER), (Problem::Checkers, CHECKERS)] {
        let crlf = clean.replace('\n', "\r\n");
        let padded =
            |blank: &str| clean.replace(' ', blank).replace('\n', &format!("{blank}\n{blank}"));
        let forms = [
            clean.replace('\n', "\r"),
            clean.trim_end().to_owned(),
            format!("{crlf}\x1A"),
            format!("{}\x1A", clean.trim_end()),
            format!("\n \n{}", clean.replace('\n', "\n\n\t\r\n")),
            padded("  \t"),
            padded("\u{A0}"),
            padded("\u{3000}"),
            crlf,
        ];
        for form in forms {
            let marked = format!("\u{FEFF}{form}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
            for file in [form.clone().into_bytes(), marked.into_bytes(), little, big] {
                assert_eq!(judge(problem, file), (output.to_owned(), None), "{form:?}");
            }
        }
    }
}

#[test]
fn utf16_may_have_a_second_mark() {
    let file = Vec::from_iter("\u{FEFF}\u{FEFF}8 Ada".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(judge(Problem::Summer, file), ("Nooo!!!\n".to_owned(), None));
}

#[test]
fn summer_names() {
    let (girl, boy) = ("Nooo!!!\n", "Yes!\n");
    for (file, output) in [
        ("", ""),
        ("8 Conda", girl),
        ("8\n  Mary jane", girl),
        ("8\nmary Jane", boy),
        ("8\nR2-D2 the 2nd", girl),
        ("8\nÉmilie", girl),
        ("8\némilie", boy),
        ("8\u{3000}Ольга", girl),
        ("8\n小明", boy),
        ("8\n\n", boy),
        ("8\n ", boy),
        ("8\n\n\nConda", girl),
        ("8\n\n8\nConda", "Yes!\nNooo!!!\n"),
        ("18446744073709551614\nbob", boy),
    ] {
        assert_eq!(judge(Problem::Summer, file), (output.to_owned(), None), "{file:?}");
    }
}

#[test]
fn a_file_in_another_encoding_is_read_once_that_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let judge = |bytes: &[u8], options: &str| {
        std::fs::write(&file, bytes).unwrap();
        finish(nimrom(&format!("judge summer {options}")).arg(file.path()), "")
    };
    // This is 小明 in GBK. Its first two bytes are the UTF-8 of a Cyrillic capital.
    let gbk = b"8\r\n\xD0\xA1\xC3\xF7\r\n";
    judge(gbk, "").assert_failed("not UTF-8; name the file's encoding, as in --encoding gbk");
    assert_eq!(judge(gbk, "--encoding GBK"), Ran::ok("Yes!\n"));
    assert_eq!(judge(b"8\n\xC9milie", "--encoding latin1"), Ran::ok("Nooo!!!\n"));
    assert_eq!(judge(b"8\nAda\xD0\xA1\xC3\xF7", ""), Ran::ok("Nooo!!!\n"));
    assert_eq!(judge(gbk, "--encoding klingon").status, 2);
}

#[test]
fn checkers_numbers_may_be_wrapped() {
    let (clean, output) = CHECKERS;
    let halves = "3 7 11 15\n2 6 3 5\n7 10 15\n\n2 6 3 5\n6 11 18 2 6 3 5";
    for file in [
        &clean.replace('\n', " "),
        &clean.replace(' ', "\n"),
        &clean.trim().replace([' ', '\n'], ","),
        halves,
    ] {
        assert_eq!(judge(Problem::Checkers, file), (output.to_owned(), None), "{file:?}");
    }
    let long = format!("10000{}", " 7 11 15 2 6 3 5".repeat(10_000));
    assert_eq!(run("judge checkers", &long), Ran::ok(&"YES\n".repeat(10_000)));
}

#[test]
fn a_missing_number_never_shifts_an_answer() {
    let numbers = Vec::from_iter(CHECKERS.0.split_whitespace());
    for (width, missing) in
        [1, 7, 21].into_iter().flat_map(|width| (1..22).map(move |at| (width, at)))
    {
        let lines = (1..22).step_by(width).map(|start| {
            kit::join((start..start + width).filter(|&at| at != missing).map(|at| numbers[at]), " ")
        });
        let (printed, error) = judge(Problem::Checkers, format!("3\n{}", kit::join(lines, "\n")));
        let sure = if width == 7 { (missing - 1) / 7 } else { 0 };
        assert!(
            printed.lines().eq(CHECKERS.1.lines().take(sure)) && error.unwrap().1.contains("seven")
        );
    }
    assert_stops(
        Problem::Checkers,
        "2\n7 11 15 2 6 3\n5 7 10 15 2 6 3 5",
        "",
        2,
        "this case has 6",
    );
}

#[test]
fn checkers_separators_and_large_values() {
    for file in [
        "1\n7,11,15,2,6,3,5",
        "1\n7; 11 ; 15;2;6;3;5",
        "1\n7,11;15 2,6 3,5",
        "1,,,,,,\n,,,,,,\n7,111,15,2,6,3,5,",
        "1\n2 2 4294967296 1 1 4294967295 4294967295",
    ] {
        let expected = if file.contains("111") {
            brute::checkers([7, 111, 15, 2, 6, 3, 5])
        } else {
            [true; 3]
        };
        let answer = if expected == [true; 3] { "YES\n" } else { "NO\n" };
        assert_eq!(judge(Problem::Checkers, file), (answer.to_owned(), None), "{file:?}");
    }
}

#[track_caller]
fn assert_stops(problem: Problem, file: impl AsRef<[u8]>, output: &str, line: u64, cause: &str) {
    let (printed, error) = judge(problem, &file);
    let (at, why) =
        error.unwrap_or_else(|| panic!("accepted {:?}", file.as_ref().escape_ascii().to_string()));
    assert!(
        printed == output && at == line && why.contains(cause),
        "{printed:?}, line {at}: {why}"
    );
}

#[test]
fn a_bad_summer_file_stops_after_the_good_cases() {
    assert_stops(Problem::Summer, "Summer cases\n8\nConda", "", 1, "expected N");
    for (rest, line, cause) in [
        (&b"1,000\nAda"[..], 3, "1,000"),
        (b"-5\nAda", 3, "-5"),
        (b"0\nAda", 3, "expected N"),
        (b"8Ada", 3, "expected N"),
        (b"18446744073709551616\nAda", 3, "expected N"),
        (b"1 000\nAda", 3, "starts with a letter"),
        (b"Ada", 3, "expected N"),
        (b"8", 3, "no name"),
        (b"8\r\n", 3, "no name"),
        (b"8\r\n\x1A", 3, "no name"),
        (b"8\n9\nAda", 3, "no name"),
        (b"8\n\n\"Ada\"", 5, "starts with a letter"),
        (b"8\n\xC9milie", 4, "UTF-8"),
        (b"8\n\xD0\xA1\xC3\xF7", 4, "--encoding"),
        (b"8 noka 8 Conda 9 x", 3, "a number follows the name"),
        (b"8\nnoka 8\nConda", 4, "a number follows the name"),
        (b"8\nnoka,8,Conda", 4, "a number follows the name"),
        (b"8\nnoka\xE3\x80\x808", 4, "a number follows the name"),
        (b"\x1A\n8 Ada", 3, "expected N"),
    ] {
        assert_stops(Problem::Summer, [b"8\r\nConda\r\n", rest].concat(), "Nooo!!!\n", line, cause);
    }
    let ran = run("judge summer", "8 Conda\n1,000\n");
    ran.assert_failed("line 2: ");
    assert_eq!(ran.out, "Nooo!!!\n");
}

#[test]
fn a_bad_checkers_file_stops_after_the_good_rows() {
    for (file, cause) in [
        ("", "before T"),
        ("Cases\n1", "T"),
        ("0", "T"),
        ("1,000", "thousands"),
        ("7 11 15 2 6 3 5", "seven"),
    ] {
        assert_stops(Problem::Checkers, file, "", 1, cause);
    }
    for (row, cause) in [
        ("", "fewer rows"),
        ("7 11 15 2 6 3", "seven"),
        ("7 11 15 2 6 3 5 1", "seven"),
        ("7,,11,15,2,6,3,5", "n2"),
        ("7 11 0 2 6 3 5", "n3"),
        ("7 11 15 -2 6 3 5", "expected a,"),
        ("7 11 15 2 6 3 5.0", "expected d,"),
        ("7 11 15 2 6 3 4294967296", "at most"),
        ("1,500 11 15 2 6 3", "thousands"),
    ] {
        assert_stops(Problem::Checkers, format!("2\n7 11 15 2 6 3 5\n{row}"), "YES\n", 3, cause);
    }
    assert_stops(Problem::Checkers, "1\n7 11 15 2 6 3 5\n\n1 1 1 1 1 1 1", "YES\n", 4, "more rows");
}

#[test]
fn a_line_may_be_64_kib() {
    let file = |len: usize, end: &str| format!("8 Ada\n8\n{}{end}", "a".repeat(len));
    for end in ["", "\x1A", "\r\n"] {
        assert_eq!(judge(Problem::Summer, file(65_536, end)), ("Nooo!!!\nYes!\n".to_owned(), None));
        for len in [65_537, 200_000] {
            assert_stops(Problem::Summer, file(len, end), "Nooo!!!\n", 3, "64 KiB");
        }
    }
}

#[test]
fn damaged_files_match_the_plain_reader() {
    let pieces = ["\n", "\r", " ", "\u{A0}", ",", ";", "0", "7", "100", "-", "A", "é", "\x1A", ""];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        for (problem, clean) in [(Problem::Summer, SUMMER.0), (Problem::Checkers, CHECKERS.0)] {
            let mut file: Vec<String> = clean.chars().map(String::from).collect();
            for _ in 0..rng.u8(1..4) {
                let at = rng.usize(..file.len());
                file[at] = (*rng.choice(&pieces).unwrap()).to_owned();
            }
            let file = file.concat();
            let plain = if problem == Problem::Summer { files::summer } else { files::checkers };
            let (output, error) = judge(problem, &file);
            println!("{file:?}");
            plain(file.as_bytes()).check(output.as_bytes(), error.is_none());
        }
    }
}
