//! The cargo aliases and the script that `docs/boards.md` gives.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use kit::firmware::{Board, cargo, fail, nimrom, succeed, tool};
use kit::wire::{Process, Wire};

/// Cargo locks a target folder while it builds. So if both tests ran at once, one's alias could wait for the
/// other's build for longer than a board may take to boot.
static ALONE: Mutex<()> = Mutex::new(());

fn assert_answers(mut board: Process) {
    while !board.receive().starts_with("# nimrom") {}
    assert_eq!(board.ask("grundy 4294967296"), "ok 1");
}

fn pyserial_script(port: &str) -> Command {
    let manual = fs::read_to_string(kit::root().join("docs/boards.md")).unwrap();
    let script = manual.split("```").find_map(|block| block.strip_prefix("python")).unwrap();
    let mut python = tool("python3");
    python.args(["-c", &script.replace("/dev/ttyACM0", port)]);
    python
}

/// The files are those that Rust's objcopy, elf2uf2-rs 2.2.0 and uf2conv 0.1.0 make.
#[test]
fn each_drag_and_drop_file_is_what_other_tools_make() {
    let _alone = ALONE.lock();
    let objcopy = |format: &str, from: &Path, to: &Path| {
        let print = |what| succeed(tool("rustc").args(["--print", what])).trim().to_owned();
        let mut objcopy = Command::new(format!("{}/../bin/rust-objcopy", print("target-libdir")));
        succeed(
            objcopy
                .env("LD_LIBRARY_PATH", print("sysroot") + "/lib")
                .args(["-O", format])
                .args([from, to]),
        );
    };
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs, binary] =
        ["ours", "theirs.uf2", "binary"].map(|name| folder.path().join(name));
    for (board, format) in [
        (Board::Microbit, "hex"),
        (Board::MicrobitV2, "hex"),
        (Board::Pico, "rp2040"),
        (Board::Pico2, "rp2350"),
    ] {
        let image = board.image();
        let mut write = cargo(&kit::root().join("examples/image"));
        succeed(
            write
                .args(["run", "--locked", "--target=host-tuple", format])
                .args([&ours, &image.path]),
        );
        objcopy("binary", &image.path, &binary);
        match board {
            Board::Pico => drop(succeed(tool("elf2uf2-rs").args([&image.path, &theirs]))),
            Board::Pico2 => {
                let family = ["--base", "0x10000000", "--family", "0xE48BFF59", "--output"];
                succeed(tool("uf2conv").arg(&binary).args(family).arg(&theirs));
                // uf2conv knows nothing of the first block, which has a test of its own.
                fs::write(&ours, &fs::read(&ours).unwrap()[512..]).unwrap();
            }
            // Records may be cut in many ways, so GNU objcopy reads ours back.
            _ => {
                succeed(tool("objcopy").args(["-I", "ihex", "-O", "binary"]).args([&ours, &ours]));
                fs::copy(&binary, &theirs).unwrap();
            }
        }
        assert!(fs::read(&ours).unwrap() == fs::read(&theirs).unwrap(), "{board:?}");
    }
}

/// One test, since the aliases share a target folder.
#[test]
fn every_alias_gives_an_image_that_answers() {
    let _alone = ALONE.lock();
    for board in [Board::Microbit, Board::Stm32f405, Board::Hifive1] {
        // Built first, so that the wait for the banner is only for the boot.
        board.image();
        assert_answers(Process::spawn(cargo(&board.folder()).arg("qemu"), "\r\n"));
    }

    let hex = Board::Microbit.folder().join("nimrom.hex");
    let hex_v2 = Board::MicrobitV2.folder().join("nimrom.hex");
    for stale in [&hex, &hex_v2].into_iter().filter(|file| file.exists()) {
        fs::remove_file(stale).unwrap();
    }

    succeed(cargo(&Board::Microbit.folder()).arg("hex"));
    let mut qemu = tool("qemu-system-arm");
    qemu.args(["-M", "microbit", "-display", "none", "-monitor", "none", "-serial", "stdio"]);
    qemu.arg("-device").arg(format!("loader,file={}", hex.display()));
    assert_answers(Process::spawn(&mut qemu, "\r\n"));

    succeed(cargo(&Board::MicrobitV2.folder()).arg("hex"));
    let records = fs::read_to_string(hex_v2).unwrap();
    // The first gives address 0 the top of RAM, and the last ends the file.
    assert!(
        records.starts_with(":1000000000000220") && records.trim_end().ends_with(":00000001FF")
    );

    let mut qemu = Process::spawn(cargo(&Board::Microbit.folder()).arg("pty"), "\n");
    let notice = qemu.receive();
    let port = notice.split(' ').find(|word| word.starts_with("/dev/")).unwrap();
    assert_eq!(succeed(nimrom().args(["--port", port, "grundy", "9"])), "3\n");
    assert_eq!(succeed(&mut pyserial_script(port)), "ok win\n");
    qemu.signal("STOP");
    assert!(fail(&mut pyserial_script(port)).contains("the board is silent"));

    // The board is still stopped, so these are answered only once the script has opened the port.
    fs::write(port, format!("\x03win 0\n{}\n", kit::model::sealed("win 2", "").0)).unwrap();
    let mut script = Process::spawn(&mut pyserial_script(port), "\n");
    std::thread::sleep(Duration::from_millis(1500));
    qemu.signal("CONT");
    assert_eq!(script.reply(), "ok win");
}
