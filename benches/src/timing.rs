//! Timing programs on this computer, and weighing them.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

use kit::firmware::{cargo, succeed};

use crate::Row;

/// The least time in seconds of each task, over runs that take turns: nine, or as many as start
/// within twenty seconds.
pub fn race<const N: usize>(tasks: [&dyn Fn(); N]) -> [f64; N] {
    let (mut best, begun) = ([f64::MAX; N], Instant::now());
    for _ in (0..9).take_while(|_| begun.elapsed().as_secs() < 20) {
        for (task, best) in tasks.iter().zip(&mut best) {
            let start = Instant::now();
            task();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

pub fn shown(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

pub fn faster(figure: &str, [ours, theirs]: [f64; 2], budget: f64, peer: &str) -> Row {
    Row {
        figure: figure.to_owned(),
        measured: format!("{}, {:.1}× as fast", shown(ours), theirs / ours),
        budget: format!("{budget}×"),
        met: theirs / ours >= budget,
        peer: format!("{peer} {}", shown(theirs)),
    }
}

pub fn within(figure: &str, seconds: f64, budget: f64) -> Row {
    let (figure, measured, met) = (figure.to_owned(), shown(seconds), seconds <= budget);
    Row { figure, measured, budget: shown(budget), met, peer: String::new() }
}

/// Ten times the work in at most fifteen times the time is taken as linear.
pub fn linear(figure: &str, times: [f64; 2]) -> Row {
    ratio(figure, times, 15.0)
}

/// The second time must be at `most` so many times the first.
pub fn ratio(figure: &str, [first, second]: [f64; 2], most: f64) -> Row {
    let measured = format!("{}, {:.1}× the time", shown(second), second / first);
    let (budget, met) = (format!("{most}×"), second / first <= most);
    Row { figure: figure.to_owned(), measured, budget, met, peer: String::new() }
}

/// A program, its arguments, and a file for its input.
pub struct Job {
    program: PathBuf,
    words: String,
    input: PathBuf,
}

impl Job {
    pub fn new(program: &Path, words: &str) -> Self {
        Self { program: program.to_owned(), words: words.to_owned(), input: "/dev/null".into() }
    }

    pub fn nimrom(words: &str) -> Self {
        static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
            let (mut build, target) = (cargo(kit::root()), kit::root().join("target"));
            succeed(
                build.args(["build", "--release", "--locked"]).env("CARGO_TARGET_DIR", &target),
            );
            target.join("release/nimrom")
        });
        Self::new(&PROGRAM, words)
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: input.to_owned(), ..self }
    }

    pub fn command(&self) -> Command {
        self.with_arguments(Command::new(&self.program))
    }

    fn with_arguments(&self, mut command: Command) -> Command {
        command.args(self.words.split_whitespace()).stdin(File::open(&self.input).unwrap());
        command
    }

    pub fn output(&self) -> String {
        succeed(&mut self.command())
    }

    pub fn run(&self) {
        assert!(self.command().stdout(Stdio::null()).status().unwrap().success(), "{}", self.words);
    }

    /// Its time and its peer's, once their outputs have been seen to agree.
    pub fn against(&self, peer: &Self) -> [f64; 2] {
        assert!(self.output() == peer.output(), "the peer disagrees on {}", self.words);
        race([&|| self.run(), &|| peer.run()])
    }

    /// One run, which may be refused: its seconds, its peak memory in MiB, and all that it says.
    pub fn weigh(&self) -> (f64, u64, String) {
        let mut time = Command::new("time");
        time.args(["--quiet", "--format", "%M"]).arg(&self.program);
        let start = Instant::now();
        let output = self.with_arguments(time).output().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let kib: u64 = said.lines().last().unwrap().parse().unwrap();
        (seconds, kib.div_ceil(1024), said)
    }
}

/// Compiles a program of `benches/peers` into `folder`.
pub fn peer(name: &str, folder: &Path) -> PathBuf {
    let (source, program) =
        (kit::root().join(format!("benches/peers/{name}.c")), folder.join(name));
    succeed(Command::new("cc").arg("-O2").arg(source).arg("-o").arg(&program));
    program
}
