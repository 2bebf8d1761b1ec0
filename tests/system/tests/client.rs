//! The command, as a client of the micro:bit's image.

use kit::emulator::Emulator;
use kit::firmware::{Board, fail, nimrom};
use kit::model;
use kit::wire::{Process, Wire};

#[test]
fn it_relays_requests_and_makes_its_own() {
    let (_board, port) = Emulator::boot_on_pty(&Board::Microbit.image(), &[]);
    let run = |words: &[&str]| Process::spawn(nimrom().args(["--port", &port]).args(words), "\n");

    let mut relay = run(&[]);
    let exchanges =
        Vec::from_iter(model::exchanges(5).take(500).chain(model::colliding_exchanges(500)));
    exchanges.iter().for_each(|(request, _)| relay.send(format!("{request}\n").as_bytes()));
    exchanges.iter().for_each(|(request, reply)| assert_eq!(&relay.reply(), reply, "{request}"));
    assert!(relay.ask("win x").starts_with("err bad-number "));
    assert!(
        relay.ask("info").contains(" protocol=1 line=192 rx=255 heaps=16 moves=16 workspace=1024")
    );
    assert_eq!(relay.ask("help"), "ok");
    drop(relay);

    assert_eq!(run(&["move", "10", "25", "moves=1,4,10"]).reply(), "heap=1 take=4");
    assert_eq!(run(&["chart", "moves=1,4,10"]).reply(), "moves=1,4,10 preperiod=16 period=11");
    assert_eq!(run(&["judge", "summer"]).ask("8\nnoka"), "Yes!");
}

#[test]
fn it_explains_that_a_game_is_not_baked() {
    let (_board, port) = Emulator::boot_on_pty(&Board::Microbit.image(), &[]);
    for verb in ["win 5", "table 0 9", "period", "play", "chart", "export c"] {
        let error = fail(nimrom().args(["--port", &port]).args(verb.split(' ')).arg("game=0.6"));
        let opening =
            if verb == "play" { "There is no such game here" } else { "err unknown-game " };
        let words = kit::join(error.split_whitespace(), " ");
        assert!(error.starts_with(opening) && words.contains("has baked 1,3,7,8"), "{error}");
    }
}
