//! The toy on a micro:bit v1 in QEMU, by its buttons and its LEDs' pins.

use std::{env, fs};

use kit::emulator::Emulator;
use kit::firmware::{Board, Image};
use kit::matrix::Matrix;
use kit::microbit::Player;
use kit::toy::{self, Button, Toy};

fn boot(image: &Image) -> Player<Emulator> {
    let mut player = Player::new(Emulator::boot(image, &Emulator::TRACE_PINS), Matrix::v1());
    // A button that is down before the first picture is no press.
    while !player.pictures().concat().contains('#') {}
    player
}

#[test]
fn whole_games() {
    toy::play_every_game(&mut boot(&Board::Microbit.example("nim")));
}

/// QEMU gives every timer 32 bits, which on the chip only TIMER0 has.
#[test]
fn only_timer0_interrupts() {
    let player = boot(&Board::Microbit.example("nim"));
    let enabled =
        [0x4000_8304, 0x4000_9304, 0x4000_A304].map(|at| player.board.memory(at, 4) != [0; 4]);
    assert_eq!(enabled, [true, false, false]);
}

#[test]
fn its_console_conforms() {
    system::conforms(&mut Emulator::boot(&Board::Microbit.example("nim"), &[]));
}

#[test]
fn the_easy_level_takes_its_chances_from_the_chip() {
    let mut player = boot(&Board::Microbit.example("nim"));
    let mut reply = || {
        player.ask("new 25 moves=1.. level=easy");
        player.press(Button::B);
        std::iter::repeat_with(|| (player.pictures(), player.ask("board")).1)
            .find(|board| !board.contains("turn=board"))
    };
    // One of 24 moves, so the same ten times running is chance once in 10^12.
    let first = reply();
    assert!((0..9).any(|_| reply() != first));
}

/// With `NIMROM_REDRAW` set, it writes the picture instead.
#[test]
fn the_manuals_picture_is_what_the_leds_show() {
    let mut player = boot(&Board::Microbit.example("nim"));
    let mut frames: Vec<String> = Vec::new();
    let mut capture = |player: &mut Player<Emulator>, is_wanted: &dyn Fn(&str) -> bool| {
        let mut pictures = std::iter::repeat_with(|| player.pictures()).take(2000).flatten();
        frames.push(pictures.find(|picture| !picture.contains('+') && is_wanted(picture)).unwrap());
    };
    let lit = |count: usize| move |picture: &str| picture.matches('#').count() == count;
    player.press(Button::A);
    capture(&mut player, &|picture| picture == "#...#/##..#/#.#.#/#..##/#...#");
    toy::choose_level(&mut player, 3);
    capture(&mut player, &lit(12));
    player.press(Button::A);
    player.press(Button::B);
    capture(&mut player, &lit(10));
    capture(&mut player, &lit(9));
    while !player.ask("board").contains("turn=you") {
        player.pictures();
    }
    let rest = toy::Game { heaps: &[1, 4, 4], ..toy::GAMES[1] };
    assert!(rest.play(&mut player, true));
    capture(&mut player, &lit(7));

    let captions = ["Nim", "3, 4 and 5", "you take 2", "it takes 1", "you win"];
    let mut svg = String::from(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"450\" height=\"100\" \
         font-family=\"sans-serif\" font-size=\"12\" text-anchor=\"middle\">\n",
    );
    for ((frame, caption), left) in frames.iter().zip(captions).zip((5..).step_by(90)) {
        svg += &format!("<rect x=\"{left}\" width=\"80\" height=\"80\" rx=\"8\" fill=\"#222\"/>\n");
        for (led, mark) in frame.replace('/', "").chars().enumerate() {
            let (x, y) = (left + 12 + led % 5 * 14, 12 + led / 5 * 14);
            let colour = if mark == '#' { "#f33" } else { "#444" };
            svg += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"{colour}\"/>");
        }
        svg += &format!("\n<text x=\"{}\" y=\"95\" fill=\"#888\">{caption}</text>\n", left + 40);
    }
    let (svg, path) = (svg + "</svg>\n", kit::root().join("docs/toy.svg"));
    if env::var_os("NIMROM_REDRAW").is_some() {
        fs::write(&path, &svg).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == svg, "{frames:?}");
}
