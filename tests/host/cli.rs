//! Requests, on standard input and as arguments.

use std::io::Write;
#[cfg(target_os = "linux")]
use std::process::Command;
use std::process::Stdio;

use kit::wire::{Process, Wire};
use kit::{brute, join, oracle};
use nimrom::host::{Backend, Shim};

use crate::{Ran, finish, nimrom, run};

#[test]
fn conforms_over_a_pipe() {
    oracle::check(&mut Process::spawn(&mut nimrom(""), "\n"));
}

#[test]
fn a_pipe_gets_no_banner_and_needs_no_last_line_end() {
    assert_eq!(run("", "win 8\ngrundy 9"), Ran::ok("ok win\nok 3\n"));
    assert_eq!(run("", ""), Ran::ok(""));
}

#[test]
fn every_verb_is_a_command() {
    for (args, reply) in [
        ("win 8", "win"),
        ("WIN 1 misere", "lose"),
        ("grundy 9", "3"),
        ("move 8", "heap=1 take=8"),
        ("table 0 4", "0 1 0 1"),
        ("period moves=1,4,10", "moves=1,4,10 preperiod=16 period=11"),
        ("summer 8 Mary Jane", "Nooo!!!"),
        ("checkers 7 11 3 2 6 1 3", "NO gevjon=win tyr=win hoder=lose"),
    ] {
        assert_eq!(run(args, ""), Ran::ok(&format!("{reply}\n")));
    }
    assert!(run("games", "").out.starts_with("1,3,7,8"));
    let limits = "protocol=1 line=65536 rx=65536 heaps=1024 ";
    assert!(
        run("info", "")
            .out
            .starts_with(&format!("nimrom version={} {limits}", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn a_refusal_goes_to_standard_error() {
    for (args, code) in [
        (&["win", "-1"][..], "bad-number"),
        (&["win"], "bad-args"),
        (&["wni", "8"], "unknown-command"),
        (&["#"], "unknown-command"),
        (&["win", "1\nwin 8"], "bad-byte"),
        (&["win", "1\x088"], "bad-byte"),
    ] {
        let ran = finish(nimrom("").args(args), "");
        assert!(ran.err.starts_with(&format!("err {code} ")), "{ran:?}");
        assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    }
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    for (args, input) in [("judge summer", "8\nAda\n"), ("", "win 8\n"), ("play", "1\n1\n")] {
        let mut command = nimrom(args);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        drop(child.stdout.take());
        // The run may have ended already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}

#[test]
fn the_longest_known_tables() {
    let mut shim = Shim::new();
    for (moves, preperiod, period) in [
        ("5,8,17,20,25", 72, 1036),
        ("3,12,28,37,40", 54, 10_191),
        ("10,13,47,50,60", 776, 1_477_328),
        ("53,154,200,253", 739_663, 3),
    ] {
        let expected = format!("moves={moves} preperiod={preperiod} period={period}");
        assert_eq!(shim.ask(&format!("period moves={moves}")).unwrap(), expected);
    }
}

#[test]
fn a_reply_does_not_wait_for_a_slow_request_behind_it() {
    let mut process = Process::spawn(&mut nimrom("--effort 1e6"), "\n");
    // The second would take hours.
    process.send(b"win 8\nperiod moves=10000,40000,120001,160001\n");
    assert_eq!(process.reply(), "ok win");
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_called_that() {
    let mut limited = Command::new("sh");
    limited
        .args(["-c", r#"ulimit -v 60000 && exec "$0" grundy 2e8 moves=powers"#])
        .arg(nimrom("").get_program());
    finish(&mut limited, "").assert_failed("err too-big out of memory");
}

#[test]
#[cfg(target_os = "linux")]
fn a_lookup_that_runs_out_of_memory_is_never_taken_for_a_value() {
    let request = "move 16000258 20000400 moves=42,146,188,247,4000000";
    let (right, mut refusals) = (run(request, ""), 0);
    assert!(right.out.starts_with("heap="), "{right:?}");
    for kib in (14_000..).step_by(3000) {
        let limited = format!(r#"ulimit -v {kib} && exec "$0" {request}"#);
        let ran =
            finish(Command::new("sh").args(["-c", &limited]).arg(nimrom("").get_program()), "");
        if ran == right {
            break;
        }
        ran.assert_failed("err too-big out of memory");
        refusals += 1;
    }
    assert!(refusals > 2, "{refusals}");
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_kept_from_one_request_never_costs_the_next_its_answer() {
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -v 200000 && exec "$0""#]).arg(nimrom("").get_program());
    let ran = finish(&mut limited, "period moves=1,3..16000000\ngrundy 20000000 moves=1,3..\n");
    // Where any take but 2 is allowed, the values go 0 1 0 1, 2 3 2 3, 4 5 4 5, and so on.
    let value = |heap: usize| heap / 4 * 2 + heap % 2;
    let moves = Vec::from_iter([1].into_iter().chain(3..200));
    assert!(brute::grundy_values(&moves, 200).into_iter().map(usize::from).eq((0..200).map(value)));
    assert!(ran.out.starts_with("err too-big"), "{ran:?}");
    assert!(ran.out.ends_with(&format!("\nok {}\n", value(20_000_000))), "{ran:?}");
}

#[test]
fn a_hundred_heaps_with_a_hundred_moves() {
    let mut rng = fastrand::Rng::with_seed(1);
    let [heaps, moves] = [(); 2].map(|()| Vec::from_iter((0..100).map(|_| rng.u32(1..=10_000))));
    let values = brute::grundy_values(&moves, 10_001);
    let xor = heaps.iter().fold(0, |xor, &heap| xor ^ values[heap as usize]);
    let request = format!("grundy {} moves={}", join(heaps, " "), join(moves, ","));
    assert_eq!(run(&request, ""), Ran::ok(&format!("{xor}\n")));
}
