//! The binary with a pseudo-terminal as a person's screen.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use serialport::{SerialPort, TTYPort};

use crate::nimrom;
use crate::port::Device;

/// Runs the command that `attach` sets up on a terminal, and returns what that shows.
fn on_screen(typed: &str, attach: impl FnOnce(&dyn Fn() -> Stdio) -> Command) -> String {
    let (mut screen, terminal) = TTYPort::pair().unwrap();
    let open =
        || File::options().read(true).write(true).open(terminal.name().unwrap()).unwrap().into();
    let mut child = attach(&open).env("TERM", "xterm").env_remove("CLICOLOR").spawn().unwrap();
    screen.write_all(typed.as_bytes()).unwrap();
    let mut shown = Vec::new();
    loop {
        let ended = child.try_wait().unwrap().is_some();
        // Reading ends with a time-out, and keeps what came before it.
        let _ = screen.read_to_end(&mut shown);
        if ended || (!typed.is_empty() && shown.ends_with(b"win\n")) {
            let _ = child.kill();
            child.wait().unwrap();
            return String::from_utf8(shown).unwrap();
        }
    }
}

#[test]
fn a_terminal_gets_the_banner() {
    let shown = on_screen("win 8\n", |terminal| {
        let mut command = nimrom("");
        command.stdin(terminal()).stdout(terminal());
        command
    });
    assert!(shown.starts_with("# nimrom") && shown.ends_with("\nok win\n"), "{shown:?}");
    assert!(shown.contains("Ctrl-C to leave") && !shown.contains("echo"), "{shown:?}");
}

#[test]
fn a_terminal_gets_colour_unless_told_otherwise() {
    for (no_color, coloured) in [("", true), ("1", false)] {
        let shown = on_screen("", |terminal| {
            let mut command = nimrom("chart");
            command.env("NO_COLOR", no_color).stdout(terminal());
            command
        });
        assert!(shown.contains("0*"));
        assert_eq!(shown.contains('\x1B'), coloured, "{shown:?}");
    }
}

#[test]
fn a_long_batch_shows_a_bar_on_a_terminal() {
    let board = Device::board(Duration::from_millis(1), usize::MAX);
    let [input, output] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
    fs::write(&input, "8\nConda\n".repeat(1500)).unwrap();
    let shown = on_screen("", |terminal| {
        let mut command = nimrom(&format!("--port {} judge summer", board.path));
        command.arg(input.path()).stdout(output.reopen().unwrap()).stderr(terminal());
        command
    });
    assert!(shown.contains("% ") && shown.contains(" left"), "{shown:?}");
    assert_eq!(fs::read_to_string(output).unwrap(), "Nooo!!!\n".repeat(1500));
}

#[test]
fn long_work_shows_a_bar_on_a_terminal() {
    let shown = on_screen("", |terminal| {
        let mut command = nimrom("period moves=1000,4000,12001,16001 --effort 0.05");
        command.stderr(terminal());
        command
    });
    assert!(shown.contains("% of the limit of work") && shown.contains("--effort"), "{shown:?}");
}

#[test]
fn a_chart_keeps_to_a_narrow_screen() {
    for words in [
        "moves=1,3,7,8",
        "moves=10,13,47,50,60",
        "moves=nim",
        "moves=squares",
        "moves=4294967295",
        &format!("moves={}", kit::join((1..200).step_by(3), ",")),
        "game=grundy",
        "game=treblecross --upto 5000",
    ] {
        let shown = on_screen("", |terminal| {
            let mut command = Command::new("sh");
            command.args(["-c", r#"stty cols 40 rows 24 && exec "$0" chart $1"#]);
            command.arg(nimrom("").get_program()).arg(words).env("NO_COLOR", "1");
            command.stdin(terminal()).stdout(terminal());
            command
        });
        assert!(shown.contains(" | ") && shown.lines().count() < 24, "{shown}");
        assert!(shown.lines().all(|line| line.len() <= 40), "{shown}");
    }
}
