//! The micro:bit v2's `.hex` files, in Renode.

use kit::firmware::{Board, cargo, succeed};
use kit::matrix::Matrix;
use kit::microbit::Player;
use kit::oracle;
use kit::renode::Renode;
use kit::toy::{self, GAMES};
use kit::wire::Wire;

/// Port 0's OUT and DIR, and the configuration of the UART's RX pin, P1.08.
const OUT: u32 = 0x5000_0504;
const DIR: u32 = 0x5000_0514;
const RX_PIN: u32 = 0x5000_0A20;

/// Boots what `cargo hex` makes with these `flags`.
fn boot(flags: &[&str], commands: &str) -> Renode {
    let folder = Board::MicrobitV2.folder();
    succeed(cargo(&folder).args(["hex", "--locked"]).args(flags));
    Renode::boot(&folder.join("nimrom.hex"), commands)
}

#[test]
#[ignore = "needs Renode: tests/renode"]
fn it_conforms_and_its_led_shows_the_verdict() {
    let mut board = boot(&[], "");
    let (row, column) = (1 << 21, 1 << 28);
    assert_eq!(board.read(DIR) & (row | column), row | column);
    for (request, is_lit) in
        [("info", false), ("win 8", true), ("grundy 0", true), ("summer 8 Conda", false)]
    {
        assert!(board.ask(request).starts_with("ok"));
        assert_eq!(board.read(OUT) & (row | column), if is_lit { row } else { 0 }, "{request}");
    }
    assert_eq!(board.read(RX_PIN) >> 2 & 3, 3, "it has a pull-up");
    system::conforms_and_plays(&mut board);
}

#[test]
#[ignore = "needs Renode: tests/renode"]
fn easy_differs_after_a_reset() {
    let [first, second] = [(); 2].map(|()| system::easy_opening(&mut boot(&[], "")));
    assert_ne!(first, second);
}

#[test]
#[ignore = "needs Renode: tests/renode"]
fn a_receive_error_spoils_its_line_and_no_later_one() {
    let mut board = boot(&[], &Renode::staged_errors());
    board.lose_byte();
    assert_eq!(board.ask("\x03win 8"), "ok win");
    oracle::check_lost_bytes(&mut board);
}

#[test]
#[ignore = "needs Renode: tests/renode"]
fn the_toy_plays_a_whole_game() {
    let mut player = Player::new(boot(&["--example", "nim"], Renode::LOG_PINS), Matrix::v2());
    toy::choose(&mut player, 1, 3);
    assert!(GAMES[1].play(&mut player, true));
}

#[test]
#[ignore = "needs Renode: tests/renode"]
fn the_toys_leds_have_high_drive() {
    let mut board = boot(&["--example", "nim"], "");
    // The configurations of the first row's pin and of the fourth column's.
    for pin in [0x5000_0754, 0x5000_0A14] {
        assert_eq!(board.read(pin) >> 8 & 7, 3);
    }
}
