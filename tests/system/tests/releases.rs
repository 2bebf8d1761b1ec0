//! Each client with the other's micro:bit image: this checkout's, and each release's.

use std::process::Command;

use kit::emulator::Emulator;
use kit::firmware::{
    Board, Image, RELEASES, cargo, fail, nimrom, released_nimrom, released_source,
};
use kit::model;
use kit::wire::{Process, Wire};

fn check(client: impl Fn() -> Command, image: &Image) {
    let (_board, port) = Emulator::boot_on_pty(image, &[]);
    let run = |words: &[&str]| Process::spawn(client().args(["--port", &port]).args(words), "\n");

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

/// None of these images has heap games.
fn check_refusals(image: &Image) {
    let (_board, port) = Emulator::boot_on_pty(image, &[]);
    for verb in ["win 5", "table 0 9", "period", "play", "chart", "export c"] {
        let error = fail(nimrom().args(["--port", &port]).args(verb.split(' ')).arg("game=kayles"));
        assert!(
            error.starts_with("err unknown-game this board has only subtraction games"),
            "{error}"
        );
    }
}

#[test]
fn each_released_client_works_with_the_new_image() {
    for release in RELEASES {
        let program = released_nimrom(release, "dev");
        check(|| Command::new(&program), &Board::Microbit.image());
    }
}

#[test]
fn the_new_client_explains_the_new_images_refusal() {
    check_refusals(&Board::Microbit.image());
}

#[test]
fn the_new_client_works_with_each_released_image() {
    for release in RELEASES {
        // Its own target folder, since the images have one name.
        let mut build = cargo(&released_source(release).join("examples/microbit"));
        build.args(["build", "--release", "--locked", "--no-default-features", "--target-dir"]);
        build.arg(kit::firmware::target_dir().join(release));
        let product = format!("{release}/thumbv6m-none-eabi/release/nimrom-microbit");
        let image = Image::build(Board::Microbit, &mut build, &product);
        check(nimrom, &image);
        check_refusals(&image);
    }
}
