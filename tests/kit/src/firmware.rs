//! Builds firmware as a user would, with `cargo build --release` in its folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};
use std::{env, fs};

use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Microbit,
    Stm32f405,
    Hifive1,
    Pico,
    Pico2,
    MicrobitV2,
    Esp32c3,
}

impl Board {
    /// The folder under `examples/`, and the Rust target.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Microbit => ("microbit", "thumbv6m-none-eabi"),
            Self::Stm32f405 => ("stm32f405", "thumbv7em-none-eabihf"),
            Self::Hifive1 => ("hifive1", "riscv32imac-unknown-none-elf"),
            Self::Pico => ("pico", "thumbv6m-none-eabi"),
            Self::Pico2 => ("pico2", "thumbv8m.main-none-eabihf"),
            Self::MicrobitV2 => ("microbit-v2", "thumbv7em-none-eabihf"),
            Self::Esp32c3 => ("esp32c3", "riscv32imc-unknown-none-elf"),
        }
    }

    pub fn folder(self) -> PathBuf {
        crate::root().join("examples").join(self.names().0)
    }

    /// The image that `cargo run --release` would flash.
    pub fn image(self) -> Image {
        self.image_with(&[], "")
    }

    /// The image for these cargo `flags` and this value of `NIMROM_GAMES`.
    pub fn image_with(self, flags: &[&str], games: &str) -> Image {
        let (name, target) = self.names();
        let mut build = cargo(&self.folder());
        build.args(["build", "--release", "--locked"]).args(flags).env("NIMROM_GAMES", games);
        Image::build(self, &mut build, &format!("{target}/release/nimrom-{name}"))
    }

    /// The image for `--example name`, without logs.
    pub fn example(self, name: &str) -> Image {
        let mut build = cargo(&self.folder());
        build.args(["build", "--release", "--locked", "--no-default-features", "--example", name]);
        Image::build(self, &mut build, &format!("{}/release/examples/{name}", self.names().1))
    }
}

/// Builds share a target folder.
static BUILDING: Mutex<()> = Mutex::new(());

/// A private copy of an ELF file, which later builds leave alone.
pub struct Image {
    pub board: Board,
    pub path: PathBuf,
    _folder: TempDir,
}

impl Image {
    /// A Pico's image as the UF2 that `cargo uf2` makes.
    pub fn uf2(&self) -> PathBuf {
        let (mut alias, copy) = (cargo(&self.board.folder()), self.path.with_extension("uf2"));
        let _alone = BUILDING.lock();
        succeed(alias.args(["uf2", "--locked"]));
        let made = match self.board {
            Board::Pico => target_dir().join("thumbv6m-none-eabi/release/nimrom-pico.uf2"),
            board => board.folder().join("nimrom-pico2.uf2"),
        };
        // It is moved, so that it cannot pass for the next one.
        fs::copy(&made, &copy).and_then(|_| fs::remove_file(made)).unwrap();
        copy
    }

    /// Runs `build`, which leaves `product` in the firmware target folder.
    pub fn build(board: Board, build: &mut Command, product: &str) -> Self {
        let _alone = BUILDING.lock();
        succeed(build);
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("image");
        fs::copy(target_dir().join(product), &path).unwrap();
        Self { board, path, _folder: folder }
    }
}

pub fn target_dir() -> PathBuf {
    crate::root().join("target/firmware")
}

/// The `nimrom` command of this checkout.
pub fn nimrom() -> Command {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = crate::root().join("target");
        succeed(cargo(crate::root()).args(["build", "--locked"]).env("CARGO_TARGET_DIR", &target));
        target.join("debug/nimrom")
    });
    Command::new(&*PROGRAM)
}

/// A program on the path, or one that `tests/setup` installed.
pub fn tool(name: &str) -> Command {
    let path = env::var_os("PATH").unwrap();
    let folders =
        [crate::root().join("target/tools/bin")].into_iter().chain(env::split_paths(&path));
    let mut command = Command::new(name);
    command.env("PATH", env::join_paths(folders).unwrap());
    command.env("PYTHONPATH", crate::root().join("target/tools/python"));
    command
}

/// Cargo in `folder`, with none of the caller's build settings.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = tool("cargo");
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target_dir()).env("NIMROM_GAMES", "");
    cargo.env_remove("RUSTFLAGS").env_remove("DEFMT_LOG");
    cargo
}

/// Runs `command` to its end, and returns its standard output. Panics if it fails.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [text, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {text}{errors}");
    text.into_owned()
}

/// Runs `command` to its end, and returns its standard error. Panics if it succeeds.
pub fn fail(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(!output.status.success(), "{command:?} should have failed");
    String::from_utf8_lossy(&output.stderr).into_owned()
}
