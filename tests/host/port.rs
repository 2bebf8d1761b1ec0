//! The binary with a pseudo-terminal as its serial port.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use kit::wire::{Process, REPLY_TIME, Wire};
use nimrom::console::{Comments, Console, Error, Serve, Verb, Words};
use nimrom::protocol::Engine;
use nimrom::verbs::{PlayVerbs, Playing};
use rustix::pty::{self, OpenptFlags};

use crate::{Ran, finish, nimrom, run};

/// A pseudo-terminal's path, with a device at its far end until this is dropped.
pub struct Device {
    pub path: String,
    _near_end: File,
}

impl Device {
    /// `respond` adds to its output for each byte, and returns `false` to pull the plug.
    pub fn new(mut respond: impl FnMut(u8, &mut Vec<u8>) -> bool + Send + 'static) -> Self {
        // If a child process inherited the far end, closing it here would unplug nothing.
        let far_end =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&far_end).unwrap();
        let path = pty::ptsname(&far_end, []).unwrap().into_string().unwrap();
        let near_end = File::open(&path).unwrap();
        thread::spawn(move || {
            let (mut far_end, mut byte, mut output) = (File::from(far_end), [0], Vec::new());
            while far_end.read_exact(&mut byte).is_ok()
                && respond(byte[0], &mut output)
                && far_end.write_all(&output).is_ok()
            {
                output.clear();
            }
        });
        Self { path, _near_end: near_end }
    }

    /// A board's engine, which takes `delay` for each reply and is unplugged after `replies`.
    pub fn board(delay: Duration, mut replies: usize) -> Self {
        let mut engine: Engine = Engine::new();
        Self::new(move |byte, sent| {
            if engine.feed(&[byte]).is_empty() && engine.has_output() {
                thread::sleep(delay);
                engine.drain(|bytes| sent.extend(bytes));
                replies -= 1;
            }
            replies > 0
        })
    }
}

#[test]
fn every_command_gives_the_same_output_through_a_board() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    for (args, input) in [
        ("grundy 9", ""),
        ("win -1", ""),
        ("", "win 8\nwin x\nperiod moves=1,4,10"),
        ("judge summer", "8\nConda\n8\nnoka\nx\n"),
        ("judge checkers", "2\n7 11 15 2 6 3 5\n7 11 3 2 6 1 3\n"),
        ("play 9 12 misere", "hint\n1 8\n2 1\n"),
        ("table 1e3 600 --moves {1, 4, 10}", ""),
        ("table 0 300 --outcomes --misere moves=2-5", ""),
        ("move 3 6 9 moves=nim", ""),
        ("summer 8 Émilie", ""),
        ("why 5 1 game=kayles misere", ""),
        ("chart moves=2,3,5,6,9,10,12,15", ""),
    ] {
        let local = run(args, input);
        assert_ne!(local.out.len() + local.err.len(), 0);
        assert_eq!(run(&format!("--port {} --baud 9600 {args}", board.path), input), local);
    }
    assert!(run(&format!("--port {} info", board.path), "").out.contains(" line=192 "));
}

#[test]
fn a_board_is_checked_and_played_a_command_at_a_time() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    let there = |words: &str| run(&format!("--port {} {words}", board.path), "");
    let checked = there("check");
    assert!(
        checked.status == 0 && checked.out.contains("\nThe device passed a sample of "),
        "{checked:?}"
    );
    assert_eq!(there("new 9 moves=1").status, 0);
    assert_eq!(
        [there("take 1").out, there("take 1").out],
        ["heaps=7 turn=you\n", "heaps=5 turn=you\n"]
    );
    there("take 2").assert_failed("err illegal-move ");
    assert_eq!(there("new 21 --moves 1-3 --misere").status, 0);
    assert_eq!([there("pass").out, there("3").out], ["heaps=20 turn=you\n", "heaps=16 turn=you\n"]);
    run("check", "").assert_failed("--port");
}

#[test]
fn a_boards_own_rule_is_not_taken_for_nimroms_game_of_its_name() {
    use nimrom::verbs::{ALL, Catalog, Games};

    const fn one_or_two(heap: u64, to: &mut nimrom::rule::Options<'_>) {
        let mut take = 1;
        while take <= 2 && take <= heap {
            to.leave(heap - take);
            take += 1;
        }
    }

    struct Namesakes;

    impl Catalog for Namesakes {
        const GAMES: &[&dyn nimrom::Game] = &[
            &nimrom::bake_rule!(one_or_two as "grundy", 20),
            &nimrom::bake_rule!(one_or_two as "officers", 20),
            &nimrom::rule::KAYLES,
        ];
    }

    let mut console = Console::<Games<Namesakes>, _>::serving(Games::new(), ALL);
    let board = Device::new(move |byte, sent| {
        let is_taken = console.feed(&[byte]).is_empty();
        console.drain(|bytes| sent.extend(bytes));
        is_taken
    });
    let there = |words: &str| run(&format!("--port {} {words}", board.path), "");
    for command in ["why 7", "why 7 game=officers", "export c --upto 9", "chart --misere"] {
        there(command).assert_failed("is a rule of its own, not nimrom's game of that name");
    }
    assert_eq!(there("move 7 game=officers"), Ran::ok("heap=1 take=1 leave=6\n"));
    assert_eq!(there("why 7 game=kayles"), run("why 7 game=kayles", ""));
}

#[test]
fn a_board_runs_a_rule_that_only_it_knows_and_a_verb_that_a_command_hides() {
    struct Jingle;

    impl<S> Verb<S> for Jingle {
        const USAGE: &str = "play TUNE - plays a tune";

        fn answer(&mut self, _: &mut S, _: &mut Words<'_>) -> Result<(), Error> {
            Ok(())
        }

        fn comment(&self, _: &S, comments: &mut Comments<'_, '_>) {
            comments.text("La la la.");
        }
    }
    let verbs = (PlayVerbs::new(), Jingle);
    let mut console: Console<Playing<crate::check::Mine>, _> =
        Console::serving(Playing::new(), verbs);
    let board = Device::new(move |byte, sent| {
        assert_eq!(console.feed(&[byte]), []);
        console.drain(|bytes| sent.extend(bytes));
        true
    });
    let there = |words: &str, input: &str| run(&format!("--port {} {words}", board.path), input);
    let played = there("play 3", "1,2\n2 1\n1 1\n").out;
    assert!(played.contains("the rule of thirds") && played.contains("heap 2: o"), "{played}");
    there("play jingle", "").assert_failed(" send play ...");
    assert_eq!(there("send play jingle", ""), Ran::ok("\n"));
    assert_eq!(there("", "play jingle\n"), Ran::ok("# La la la.\nok\n"));
}

#[test]
fn help_adds_the_boards_verbs() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    let both = run(&format!("--port {} help", board.path), "").out;
    let verbs = both.strip_prefix(&run("--help", "").out).unwrap();
    assert!(verbs.contains("\n# games - baked S and G\n"), "{verbs}");
    assert_eq!(run("help play", ""), run("play --help", ""));
}

#[test]
fn a_missing_or_unsuitable_port() {
    run("--port /dev/no-such-port win 8", "")
        .assert_failed("/dev/no-such-port: no such port; plug");
    let file = tempfile::NamedTempFile::new().unwrap();
    finish(nimrom("win 8 --port").arg(file.path()), "").assert_failed("as a serial port");
}

/// The binary as someone who is not root, whom nothing stops. Root runs a copy, in `folder`.
fn unprivileged(folder: &Path) -> Command {
    if fs::metadata(folder).unwrap().uid() != 0 {
        return nimrom("");
    }
    let program = folder.join("nimrom");
    fs::set_permissions(folder, Permissions::from_mode(0o755)).unwrap();
    if !program.exists() {
        kit::firmware::succeed(Command::new("cp").arg(nimrom("").get_program()).arg(&program));
    }
    let mut command = Command::new(program);
    command.uid(65_534);
    command
}

#[test]
fn a_port_without_permission() {
    let folder = tempfile::tempdir().unwrap();
    let port = folder.path().join("port");
    File::create(&port).unwrap().set_permissions(Permissions::from_mode(0o000)).unwrap();
    finish(unprivileged(folder.path()).args(["win", "8", "--port"]).arg(port), "")
        .assert_failed("dialout");
}

#[test]
fn a_client_that_is_killed_leaves_the_port_free() {
    let (folder, board) = (tempfile::tempdir().unwrap(), Device::board(Duration::ZERO, usize::MAX));
    fs::set_permissions(&board.path, Permissions::from_mode(0o666)).unwrap();
    let client = || {
        let mut command = unprivileged(folder.path());
        command.args(["--port", &board.path]);
        command
    };
    let mut first = Process::spawn(&mut client(), "\n");
    assert_eq!(first.ask("win 8"), "ok win");
    finish(&mut client(), "win 8").assert_failed("busy; close");
    drop(first);
    assert_eq!(finish(&mut client(), "win 8"), Ran::ok("ok win\n"));
}

#[test]
fn another_reader_on_the_port_never_hangs_the_client() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    let mut client =
        Process::spawn(&mut nimrom(&format!("--port {} --timeout 1", board.path)), "\n");
    assert_eq!(client.ask("win 8"), "ok win");
    let _cat = Process::spawn(Command::new("cat").arg(&board.path), "\n");
    client.send("win 8\n".repeat(200).as_bytes());
    let answers = std::iter::from_fn(|| client.receive_within(REPLY_TIME)).take(200);
    if answers.inspect(|answer| assert_eq!(answer, "ok win\n")).count() < 200 {
        assert!(client.errors.recv_timeout(REPLY_TIME).unwrap().contains("no other reader"));
    }
}

/// Asks for a verdict, with these `options`, of a board that takes this many seconds over one.
fn ask_a_thinker(seconds: u64, options: &str) -> Ran {
    let mut engine: Engine = Engine::new();
    let board = Device::new(move |byte, sent| {
        if engine.feed(&[byte]).is_empty() && engine.has_output() {
            thread::sleep(Duration::from_secs(engine.verdict().map_or(0, |_| seconds)));
            engine.drain(|bytes| sent.extend(bytes));
        }
        true
    });
    run(&format!("--port {} {options} win 8", board.path), "")
}

#[test]
fn a_board_that_thinks_is_waited_for_unless_the_timeout_is_short() {
    assert_eq!(ask_a_thinker(1, ""), Ran::ok("win\n"));
    ask_a_thinker(6, "--timeout 0.3").assert_failed("--timeout");
}

#[test]
#[ignore = "waits on a real clock"]
fn the_timeout_is_five_seconds_unless_it_is_raised() {
    let slow = Device::board(Duration::from_secs(2), usize::MAX);
    assert_eq!(run(&format!("--port {} grundy 9", slow.path), ""), Ran::ok("3\n"));
    ask_a_thinker(7, "").assert_failed("silent; check");
    assert_eq!(ask_a_thinker(6, "--timeout 60"), Ran::ok("win\n"));
}

#[test]
#[ignore = "waits on a real clock"]
fn a_client_that_is_suspended_carries_on() {
    let board = Device::board(Duration::from_millis(20), usize::MAX);
    let mut client =
        Process::spawn(&mut nimrom(&format!("--port {} --timeout 2", board.path)), "\n");
    client.send("grundy 9\n".repeat(50).as_bytes());
    assert_eq!(client.reply(), "ok 3");
    client.signal("STOP");
    thread::sleep(Duration::from_secs(3));
    client.signal("CONT");
    (1..50).for_each(|_| assert_eq!(client.reply(), "ok 3"));
}

#[test]
fn play_refuses_at_once_a_game_whose_requests_would_not_fit() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    // `new` and these words just fit, but not with an `id`.
    let ran = run(
        &format!("--port {} play {}100000000000000", board.path, "10000000000000000000 ".repeat(8)),
        "",
    );
    ran.assert_failed(
        "That line is too long; see info (187 bytes; the limit is 192 with a checksum",
    );
    assert_eq!(ran.out, "");
}

#[test]
fn a_boards_refusal_gains_the_word_and_the_limit() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    for (args, cause) in [
        (&*format!("win{}", " 1".repeat(17)), "too many heaps (17 heaps; the limit is 16)"),
        ("win 5 moves=1..20,30", "too many moves (heap 5 with moves=1,2,3,"),
        (
            "win 5000 moves=42,146,188,247",
            "(heap 5000 with moves=42,146,188,247; a list may have 16 moves, and the workspace holds 1024 values)",
        ),
        ("win 5 moves=squares", "(moves=squares: this board cannot take it)"),
        ("move 5 all", "(\"all\": only a computer takes it)"),
    ] {
        run(&format!("--port {} {args}", board.path), "").assert_failed(cause);
    }
}

#[test]
fn a_busy_port() {
    let board = Device::board(Duration::ZERO, usize::MAX);
    let _terminal = serialport::new(&board.path, 115_200).open().unwrap();
    run(&format!("--port {} win 8", board.path), "").assert_failed("busy; close");
}

#[test]
fn a_silent_device() {
    let device = Device::new(|_, _| true);
    run(&format!("--port {} --timeout 0.3 win 8", device.path), "").assert_failed("silent; check");
}

/// A pseudo-terminal has no baud rate, so this device sends what a wrong one makes of text.
#[test]
fn a_wrong_baud_rate() {
    let device = Device::new(|byte, sent| {
        sent.push(byte.rotate_left(3) | 0x80);
        true
    });
    run(&format!("--port {} --timeout 0.3 win 8", device.path), "")
        .assert_failed("garbled, as in \"\\x");
}

#[test]
fn an_unplugged_cable_leaves_the_answers_so_far() {
    let board = Device::board(Duration::from_millis(1), 200);
    let input: String = (1..1000).map(|n| format!("{n} bob\n")).collect();
    let ran = run(&format!("--port {} judge summer", board.path), &input);
    ran.assert_failed("check the cable");
    assert!(ran.out.lines().count() > 100 && run("judge summer", &input).out.starts_with(&ran.out));
}

#[test]
fn ports_lists_some_or_says_there_are_none() {
    let ran = run("ports", "");
    assert_eq!(ran.status, 0);
    assert_eq!(ran.out.is_empty(), ran.err.starts_with("no serial ports"));
}
