//! The host library and the `nimrom` binary.

mod check;
mod cli;
mod client;
mod heap_games;
mod judge;
mod liars;
mod misere;
mod noise;
#[cfg(target_os = "linux")]
mod output;
#[cfg(target_os = "linux")]
mod own_verbs;
mod people;
mod playing;
#[cfg(target_os = "linux")]
mod port;
mod quotients;
#[cfg(target_os = "linux")]
mod screen;
mod solver;
mod typed;
mod words;

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

fn nimrom(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimrom"));
    command.args(args.split_whitespace()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// How a run ended.
#[derive(Debug, PartialEq, Eq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn ok(out: &str) -> Self {
        Self { status: 0, out: out.to_owned(), err: String::new() }
    }

    #[track_caller]
    fn assert_failed(&self, with: &str) {
        assert!(self.status == 1 && self.err.contains(with), "expected {with:?} in {self:?}");
    }
}

fn run(args: &str, input: &str) -> Ran {
    finish(&mut nimrom(args), input)
}

fn finish(command: &mut Command, input: &str) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A run that fails need not read it all.
        scope.spawn(move || stdin.write_all(input.as_bytes()).is_ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}
