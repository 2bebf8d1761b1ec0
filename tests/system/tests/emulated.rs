//! The flashable images, in emulators.

use std::fs;
use std::io::{Read, Write};
use std::time::Duration;

use kit::elf::Elf;
use kit::emulator::{Emulator, pico_script};
use kit::faults::FaultInjector;
use kit::firmware::{self, Board};
use kit::wire::{Process, REPLY_TIME, Wire};
use kit::{model, oracle};
use nimrom::host::{Backend, Client};
use system::{conforms, conforms_and_plays};
use tempfile::NamedTempFile;

const NO_LOG: &[&str] = &["--no-default-features"];

#[test]
fn microbit_conforms_with_and_without_logs() {
    for image in [Board::Microbit.image(), Board::Microbit.image_with(NO_LOG, "")] {
        let mut board = Emulator::boot(&image, &[]);
        conforms_and_plays(&mut board);
        oracle::check_lost_bytes(&mut board);
    }
}

#[test]
fn a_person_who_types_what_the_microbit_says_wins_each_start() {
    let mut board = Emulator::boot(&Board::Microbit.image(), &[]);
    kit::duel::win_by_the_prompts(&mut |line| {
        board.send(format!("{line}\r").as_bytes());
        let mut screen = vec![board.receive().trim_end().to_owned()];
        while screen[screen.len() - 1].starts_with('#') {
            screen.push(board.receive().trim_end().to_owned());
        }
        screen
    });
}

#[test]
fn the_sticks_gadget_conforms_and_plays_again() {
    let mut board = Emulator::boot(&Board::Microbit.example("sticks"), &[]);
    conforms(&mut board);
    for start in ["new", "again"] {
        assert_eq!(board.ask(start), "ok");
        // Whoever moves from 21 loses, since the reply can always leave 4 fewer.
        for left in [17, 13, 9, 5, 1] {
            assert_eq!(board.ask("2"), format!("ok heaps={left} turn=you"));
        }
        assert_eq!(board.ask("1"), "ok heaps=0 winner=board");
    }
}

#[test]
fn easy_plays_another_game_after_each_reset() {
    let (uart, usb) = (&[][..], &["--usb"][..]);
    let others = [Board::Microbit, Board::Stm32f405, Board::Hifive1].map(|board| (board, uart));
    let both =
        [Board::Pico, Board::Pico2, Board::Esp32c3].map(|board| [(board, uart), (board, usb)]);
    for (board, port) in others.into_iter().chain(both.concat()) {
        let image = board.image();
        let [first, second] =
            [(); 2].map(|()| system::easy_opening(&mut Emulator::boot(&image, port)));
        assert_ne!(first, second, "{board:?} {port:?}");
    }
}

#[test]
fn stm32f405_conforms() {
    conforms_and_plays(&mut Emulator::boot(&Board::Stm32f405.image(), &[]));
}

#[test]
fn hifive1_conforms() {
    conforms_and_plays(&mut Emulator::boot(&Board::Hifive1.image(), &[]));
}

#[test]
fn esp32c3_conforms_on_both_ports() {
    let image = Board::Esp32c3.image();
    conforms_and_plays(&mut Emulator::boot(&image, &[]));
    conforms_and_plays(&mut Emulator::boot(&image, &["--usb"]));
    oracle::check_lost_bytes(&mut Emulator::boot(&image, &[Emulator::BREAKS]));
}

#[test]
fn esp32c3_says_nothing_was_cut_to_a_port_that_is_opened_late() {
    let image = Board::Esp32c3.image();
    let mut board = Emulator::start(&image, "stdio", &["--usb", "--late"]);
    board.send(b"grundy 9\n");
    assert_eq!([board.receive(), board.receive()], ["\r\n", "ok 3\r\n"]);
}

/// Its UART has no queue, so a flood overflows the FIFO.
#[test]
fn esp32c3_reports_an_overflow() {
    let mut board = Emulator::boot(&Board::Esp32c3.image(), &[]);
    board.send(&[b"help\n", "# a comment ".repeat(20).as_bytes(), b"\n"].concat());
    assert_eq!(board.reply(), "ok");
    assert!(board.ask("win 8").starts_with("err line-error "));
    assert_eq!(board.ask("win 8"), "ok win");
}

const PICOS: [Board; 2] = [Board::Pico, Board::Pico2];

#[test]
fn both_picos_conform() {
    for image in PICOS.map(Board::image) {
        conforms_and_plays(&mut Emulator::boot(&image, &[]));
        oracle::check_lost_bytes(&mut Emulator::boot(&image, &[Emulator::BREAKS]));
    }
}

#[test]
fn both_picos_conform_over_usb() {
    PICOS
        .into_iter()
        .for_each(|board| conforms_and_plays(&mut Emulator::boot(&board.image(), &["--usb"])));
}

#[test]
fn each_picos_usb_port_is_opened_stalled_and_unplugged() {
    for image in PICOS.map(Board::image) {
        let mut node = Process::spawn(&mut pico_script("usb.test.js", &image), "\n");
        let report = String::from_iter(std::iter::from_fn(|| node.receive_within(4 * REPLY_TIME)));
        assert!(report.contains(" pass 12\n") && report.contains(" fail 0\n"), "{report}");
    }
}

/// The families are from the UF2 specification's list. A boot ROM takes only whole pages.
#[test]
fn each_picos_uf2_carries_its_chips_family() {
    for (board, family) in PICOS.into_iter().zip([0xE48B_FF56, 0xE48B_FF59]) {
        let file = fs::read(board.image().uf2()).unwrap();
        assert!(file.len() > 50 * 512);
        let (first, rest) = file.split_at(if board == Board::Pico2 { 512 } else { 0 });
        if let Some(first) = first.first_chunk::<512>() {
            // The block for erratum RP2350-E10, with the fields of picotool's `gen_abs_block`.
            let fields = [0x0A32_4655, 0x9E5D_5157, 0xA000, 0x10FF_FF00, 256, 0, 2, 0xE48B_FF57];
            let words = [&fields[..], &[0xEFEF_EFEF; 64], &[0x9957_E304], &[0; 54], &[0x0AB1_6F30]];
            assert!(
                first.iter().copied().eq(words.concat().into_iter().flat_map(u32::to_le_bytes))
            );
        }
        for block in rest.chunks(512) {
            let word =
                |index: usize| u32::from_le_bytes(block[4 * index..][..4].try_into().unwrap());
            assert_eq!([word(2), word(4), word(7)], [0x2000, 256, family], "{board:?}");
        }
    }
}

#[test]
fn the_microbits_examples_conform() {
    for (name, game) in [("tiny", "2,5,7"), ("own-verbs", "2,5,7"), ("queries", "1,3,7,8")] {
        let mut board = Emulator::boot(&Board::Microbit.example(name), &[]);
        assert!(board.ask("info").ends_with(&format!(" game={game}")));
        conforms(&mut board);
        oracle::check_lost_bytes(&mut board);
    }
}

#[test]
fn the_client_asks_the_examples() {
    let (_tiny, port) = Emulator::boot_on_pty(&Board::Microbit.example("tiny"), &[]);
    let through = |port: &str, words: &str| {
        let mut command = firmware::nimrom();
        command.args(["--port", port]).args(words.split(' '));
        command
    };
    let values = kit::brute::Sequence::new(&[2, 5, 7], 64);
    for heap in [1, 2, u64::MAX] {
        let verdict = if values.get(heap) == Some(0) { "lose\n" } else { "win\n" };
        assert_eq!(firmware::succeed(&mut through(&port, &format!("win {heap}"))), verdict);
    }
    assert!(firmware::fail(&mut through(&port, "summer 8 bob")).starts_with("err unknown-command"));

    let log = NamedTempFile::new().unwrap();
    let options = [MICROBIT_LED[0], MICROBIT_LED[1], "-D", log.path().to_str().unwrap()];
    let (_board, port) = Emulator::boot_on_pty(&Board::Microbit.example("own-verbs"), &options);
    assert_eq!(firmware::succeed(&mut through(&port, "games")), "2,5,7 5,8,17,20,25\n");
    assert!(firmware::fail(&mut through(&port, "win 1 moves=4")).starts_with("err unknown-game"));
    assert!(firmware::fail(&mut through(&port, "light up")).starts_with("err bad-args"));
    for (words, is_lit) in [("light on", true), ("light on", true), ("light off", false)] {
        firmware::succeed(&mut through(&port, words));
        let log = fs::read_to_string(log.path()).unwrap();
        assert_eq!(log.lines().rev().find_map(microbit_led), Some(is_lit));
    }
}

#[test]
fn the_kayles_example_conforms_up_to_its_bound() {
    let mut board = Emulator::boot(&Board::Microbit.example("kayles"), &[]);
    assert_eq!(board.ask("games"), "ok kayles dawsons-kayles dawsons-chess halves 1..3 1,3,7,8");
    conforms(&mut board);
    oracle::check_lost_bytes(&mut board);

    let values = kit::rules::Rule::Halves.values(1001).values;
    for (from, part) in (0..).step_by(256).zip(values.chunks(256)) {
        let reply = board.ask(&format!("table {from} {} game=halves", part.len()));
        assert_eq!(reply, format!("ok {}", kit::join(part, " ")));
    }
    assert!(board.ask("win 1001 game=halves").starts_with("err too-big "));
}

#[test]
fn the_client_asks_a_board_about_heap_games() {
    let (_board, port) = Emulator::boot_on_pty(&Board::Microbit.example("kayles"), &[]);
    let here = |words: &str| {
        let mut command = firmware::nimrom();
        command.args(words.split(' '));
        command
    };
    let there = |words: &str| here(&format!("--port {port} {words}"));
    // Its default needs no naming.
    for words in [
        "move 18446744073709551615 9",
        "period",
        "table 0 300 --outcomes",
        "table 0 30 --outcomes --misere",
        "move 18446744073709551615 5 1 misere",
        "chart",
        "chart --upto 300",
        "export python",
    ] {
        let expected = firmware::succeed(&mut here(&format!("{words} game=kayles")));
        assert_eq!(firmware::succeed(&mut there(words)), expected, "{words}");
    }
    assert_eq!(
        firmware::succeed(&mut there("move 1000 --game halves")),
        "heap=1 take=489 leave=511\n"
    );
    assert!(firmware::succeed(&mut there("chart game=halves")).contains("no period was found"));
    for (words, cause) in [
        (
            "win 5 game=officers",
            "(game=officers; this board has baked kayles dawsons-kayles dawsons-chess halves 1..3 1,3,7,8)",
        ),
        ("chart moves=1,2", "(moves=1,2; this board has baked kayles "),
        ("win 1001 game=halves", "(heap 1001 with game=halves)"),
        ("win 9 game=halves misere", "err bad-args no misere play"),
        ("win 24 game=0.137 misere", "err too-big "),
        ("play game=halves", "this board does not play"),
    ] {
        let error = firmware::fail(&mut there(words));
        assert!(error.contains(cause), "{words}: {error}");
    }
}

#[test]
fn a_flood_gets_only_right_answers_and_errors() {
    for board in [Board::Microbit, Board::Stm32f405, Board::Hifive1, Board::Pico, Board::Pico2] {
        let (mut emulator, flood) =
            (Emulator::boot(&board.image(), &[]), oracle::Flood::new(30_000));
        emulator.send(&flood.bytes);
        let mut replies = Vec::new();
        while let Some(line) = emulator.process.receive_within(Duration::from_secs(2)) {
            replies.push(line.trim_end().to_owned());
        }
        flood.check(&replies);
        assert_eq!(emulator.ask("grundy 9"), "ok 3", "{board:?}");
    }
}

#[test]
fn microbit_plays_ranges_and_nim() {
    let mut board = Emulator::boot(&Board::Microbit.image_with(NO_LOG, ""), &[]);
    assert_eq!(board.ask("win 21 moves=1..3 misere"), "ok lose");
    for nim in ["moves=1..", "moves=nim", "game=NIM"] {
        assert_eq!(board.ask(&format!("move 3 6 9 {nim}")), "ok heap=3 take=4");
    }
}

#[test]
fn microbit_answers_from_games_baked_by_the_build_script() {
    let image = Board::Microbit.image_with(&[], "2,5,7;3,12,28,37,40");
    let mut board = Emulator::boot(&image, &[]);
    assert_eq!(
        board.ask("games"),
        "ok 1,3,7,8 2,5,7 3,12,28,37,40 kayles dawsons-kayles dawsons-chess"
    );
    let expected = kit::brute::Sequence::new(&[3, 12, 28, 37, 40], 20_000);
    for heap in [0, 53, 54, 10_244, 10_245, 10_u64.pow(18), u64::MAX] {
        let reply = board.ask(&format!("grundy {heap} moves=40,37,28,12,3"));
        assert_eq!(reply, format!("ok {}", expected.get(heap).unwrap()));
    }
    let mut unbaked = Emulator::boot(&Board::Microbit.image(), &[]);
    assert!(unbaked.ask("period moves=3,12,28,37,40").starts_with("err too-big "));
}

/// Asks for a win, something with no verdict, a loss, and a win.
fn play_for_the_led(board: &mut Emulator) {
    for request in ["win 8", "grundy 0", "summer 8 Conda", "checkers 7 11 15 2 6 3 5"] {
        assert!(board.ask(request).starts_with("ok"));
    }
}

/// Boots QEMU with `options` for its log, and gives the LED's changes from dark. `lit` reads them
/// from a line of the log.
fn led_changes(board: Board, options: [&str; 2], lit: fn(&str) -> Option<bool>) -> Vec<bool> {
    let log = NamedTempFile::new().unwrap();
    let options = [options[0], options[1], "-D", log.path().to_str().unwrap()];
    let mut emulator = Emulator::boot(&board.image(), &options);
    play_for_the_led(&mut emulator);
    let mut levels = vec![false];
    levels.extend(fs::read_to_string(log.path()).unwrap().lines().filter_map(lit));
    levels.dedup();
    levels.split_off(1)
}

const MICROBIT_LED: [&str; 2] = Emulator::TRACE_PINS;

fn microbit_led(line: &str) -> Option<bool> {
    Some(line.split_once("line 13 value ")?.1 == "1")
}

#[test]
fn every_led_shows_the_verdict() {
    let microbit = led_changes(Board::Microbit, MICROBIT_LED, microbit_led);

    // QEMU has no GPIO for this chip, so these are the writes to port C's set/reset register.
    let write = |line: &str| {
        let value = line.strip_prefix("GPIOC: ")?.split_once("offset 0x018, value ")?.1;
        [("0x00000002)", true), ("0x00020000)", false)]
            .iter()
            .find(|bit| bit.0 == value)
            .map(|bit| bit.1)
    };
    let stm32 = led_changes(Board::Stm32f405, ["-d", "unimp"], write);

    let pin_low = |line: &str| {
        let value = line.split_once("offset 0xc value 0x")?.1;
        Some(u32::from_str_radix(value, 16).ok()? >> 19 & 1 == 0)
    };
    let hifive1 = led_changes(Board::Hifive1, ["-trace", "sifive_gpio_write"], pin_low);

    let [pico, pico2] = PICOS.map(|board| {
        let mut board = Emulator::boot(&board.image(), &["--trace-led"]);
        play_for_the_led(&mut board);
        let levels =
            std::iter::repeat_with(|| board.process.errors.recv_timeout(REPLY_TIME).unwrap());
        levels.map(|line| line == "led 1\n").skip_while(|lit| !lit).take(3).collect()
    });

    assert_eq!([microbit, stm32, hifive1, pico, pico2], [[true, false, true]; 5]);
}

#[test]
fn the_microbits_receive_pin_has_a_pull_up() {
    let board = Emulator::boot(&Board::Microbit.image(), &[]);
    // PIN_CNF[25]: an input, connected, and pulled up.
    assert_eq!(board.memory(0x5000_0764, 4), [0b1100, 0, 0, 0]);
}

#[test]
fn microbit_logs_decode_while_the_uart_carries_requests() {
    let image = Board::Microbit.image();
    let (mut board, elf) = (Emulator::boot(&image, &[]), Elf::of(&image));
    assert_eq!(board.ask("grundy 16 moves=1,4,10"), "ok 0");
    assert!(board.ask("win x").starts_with("err bad-number "));

    // RTT's first channel follows a 24-byte header: name, buffer, size, write, read, flags.
    let (_, header) = elf.symbols().into_iter().find(|(name, _)| name == "_SEGGER_RTT").unwrap();
    let channel = board.memory(header + 24, 24);
    let word = |index: usize| u32::from_le_bytes(channel[4 * index..][..4].try_into().unwrap());
    let table = defmt_decoder::Table::parse(&elf.0).unwrap().unwrap();
    let mut decoder = table.new_stream_decoder();
    decoder.received(&board.memory(word(1).into(), word(3).into()));
    let logs = std::iter::from_fn(|| Some(decoder.decode().ok()?.display_message().to_string()));
    assert_eq!(
        Vec::from_iter(logs),
        [
            "nimrom on the micro:bit",
            "request b\"grundy 16 moves=1,4,10\"",
            "solving [1, 4, 10]",
            "request b\"win x\"",
            "refused: bad-number not digits, or out of range"
        ]
    );
    assert_eq!(board.ask("win 8"), "ok win");
}

#[test]
fn the_command_checks_a_board_through_a_pty() {
    let (_board, port) = Emulator::boot_on_pty(&Board::Microbit.image(), &[]);
    let report = firmware::succeed(firmware::nimrom().args(["--port", &port, "check"]));
    assert!(report.contains("The device passed a sample of "), "{report}");
}

/// Resets the board once this many writes have gone to it.
struct Resetting<'a, P> {
    port: P,
    board: &'a Emulator,
    writes_left: i32,
}

impl<P: Read> Read for Resetting<'_, P> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.port.read(buffer)
    }
}

impl<P: Write> Write for Resetting<'_, P> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = self.port.write(bytes);
        self.writes_left -= 1;
        if self.writes_left == 0 {
            self.board.monitor("system_reset", "");
        }
        written
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.port.flush()
    }
}

#[test]
fn the_client_survives_a_bad_line_and_a_reset() {
    let (board, path) = Emulator::boot_on_pty(&Board::Microbit.image(), &[]);
    let port = serialport::new(path, 115_200).timeout(Duration::from_millis(400)).open().unwrap();
    let mut port = Resetting { port, board: &board, writes_left: 1500 };
    let mut line = FaultInjector::new(&mut port, 1000, 1);

    let (requests, replies): (Vec<_>, Vec<_>) = model::exchanges(3).take(2000).unzip();
    let mut output = Vec::new();
    Client::new(&mut line)
        .unwrap()
        .serve(&mut requests.join("\n").as_bytes(), &mut output)
        .unwrap();
    assert!(String::from_utf8(output).unwrap().lines().eq(&replies));
    assert!(line.faults > 100, "only {} faults", line.faults);
    assert!(port.writes_left < -500, "the reset came too late to matter");
}
