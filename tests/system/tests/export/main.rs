//! What `nimrom export` writes, compiled and run against the brute force.

mod arduino;
mod cores;
mod defaults;
mod examples;
mod heap_games;
mod one_heap;
mod opponent;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use kit::firmware::{nimrom, succeed, tool};
use kit::micropython::MicroPython;
use tempfile::TempDir;

const STRICT: [&str; 8] =
    ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Werror", "-Os"];
const C: &[&str] = &["gcc", "-std=c99", "-fsanitize=undefined", "-fno-sanitize-recover"];
const CPP: &[&str] = &["g++", "-std=c++11", "-xc++"];
const UNO_C: &[&str] = &["avr-gcc", "-std=c99", "-mmcu=atmega328p"];
const UNO_CPP: &[&str] = &["avr-g++", "-std=c++11", "-mmcu=atmega328p", "-xc++"];

/// A folder for exports, and the programs that use them.
struct Folder(TempDir);

impl Folder {
    /// With `game.h` and `game.py`, exported with these `words`.
    fn with(words: &str) -> Self {
        // The Arduino builder passes over a folder whose name starts with a dot.
        let folder = Self(TempDir::with_prefix("export").unwrap());
        folder.export(&format!("c --name game --output game.h {words}"));
        folder.export(&format!("python --output game.py {words}"));
        folder
    }

    fn export(&self, words: &str) {
        succeed(nimrom().arg("export").args(words.split_whitespace()).current_dir(&self.0));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// Compiles `source`, which is a driver or a whole path, for heaps of this many `bits`.
    fn compiler(&self, compiler: &[&str], source: impl AsRef<Path>, bits: u32) -> Command {
        let mut command = tool(compiler[0]);
        command.args(&compiler[1..]).args(STRICT).arg("-I.").arg(drivers().join(source));
        command.args((bits < 64).then(|| format!("-Dgame_HEAP=uint{bits}_t"))).current_dir(&self.0);
        command
    }

    /// What a C driver prints, with these `macros`.
    fn run_c(&self, compiler: &[&str], driver: &str, bits: u32, macros: &[String]) -> Vec<String> {
        succeed(
            self.compiler(compiler, driver, bits).args(macros.iter().map(|m| format!("-D{m}"))),
        );
        answers(&match compiler[0].starts_with("avr") {
            true => simulate("atmega328p", &self.path("a.out")),
            false => succeed(&mut Command::new(self.path("a.out"))),
        })
    }

    /// What a Python driver prints, with these `constants`. `microbit` is one `python`.
    fn run_python(&self, python: &str, driver: &str, constants: &str) -> Vec<String> {
        let source = fs::read_to_string(drivers().join(driver)).unwrap();
        if python == "microbit" {
            let mut board =
                MicroPython::boot(&fs::read_to_string(self.path("game.py")).unwrap(), &[]);
            // The flashed script is the main module, and shares its names with the REPL.
            let body = source.split_once("from case").unwrap().1.split_once('\n').unwrap().1;
            return answers(&board.run(&format!("import __main__ as game\n{constants}\n{body}")));
        }
        self.write("case.py", constants);
        answers(&succeed(tool(python).arg(self.write("driver.py", &source))))
    }

    /// The flash and the static RAM of a whole program for the Uno.
    fn weigh(&self, driver: &str, bits: u32) -> (u32, u32) {
        succeed(&mut self.compiler(UNO_C, driver, bits));
        self.size(&self.path("a.out"))
    }

    fn size(&self, program: &Path) -> (u32, u32) {
        let sizes = succeed(tool("avr-size").arg(program));
        let numbers: Vec<u32> = sizes.split_whitespace().filter_map(|n| n.parse().ok()).collect();
        (numbers[0] + numbers[1], numbers[1] + numbers[2])
    }
}

fn drivers() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("export")
}

/// All that a program prints in simavr.
fn simulate(chip: &str, program: &Path) -> String {
    let mut simavr = tool("timeout");
    let output = simavr.args(["60", "simavr", "-m", chip, "-f", "16000000"]).arg(program).output();
    let output = output.unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn answers(printed: &str) -> Vec<String> {
    let answer = |line: &str| Some(line.split_once('=')?.1.split_once(';')?.0.to_owned());
    printed.lines().filter_map(answer).collect()
}
