//! Sizes and instruction counts on a Cortex-M0.

use kit::elf::Elf;
use kit::firmware::{Board, Image, cargo};
use kit::wire::Wire;

use crate::Row;
use crate::trace::{Cost, Trace};

/// Every verb at its deepest: solving, 64-bit printing, checksums and echo.
const DEEP_REQUESTS: [&str; 16] = [
    "echo on",
    "move 18446744073709551615 9 misere moves=1,4,10",
    "win 18446744073709551615 moves=3,4294967295",
    "move 18446744073709551615 moves=3,4294967295",
    "move 18446744073709551615 9 misere moves=3..4294967296",
    "table 18446744073709551610 3 moves=1..",
    "period moves=1..3,10",
    "grundy 18446744073709551615",
    "table 18446744073709551610 3 moves=2,5,7",
    "table 18446744073709551610 3 moves=2,4294967295",
    "period moves=4294967295",
    "summer 18446744073709551615 bob",
    "checkers 18446744073709551615 11 15 2 6 3 5",
    "games",
    "info",
    "help",
];

/// The verbs of play at their deepest.
const DEEP_FOR_PLAY: [&str; 13] = [
    "echo on",
    "new 18446744073709551615 moves=1,4,10",
    "take 1",
    "new 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 12 game=kayles misere",
    "hint",
    "pass",
    "new 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 12 kayles misere easy",
    "take 1 1",
    "new 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 12 kayles misere",
    "35 36",
    "again",
    "board",
    "help",
];

/// The verbs of `sticks` at their deepest.
const DEEP_FOR_STICKS: [&str; 9] = [
    "echo on",
    "new 18446744073709551615 9 9 9",
    "hint",
    "pass",
    "1 3",
    "new 18446744073709551615 9 easy",
    "take 1 3",
    "again",
    "help",
];

/// The verbs of `tiny` at their deepest.
const DEEP_FOR_TINY: [&str; 4] = ["echo on", "win 18446744073709551615 9 misere", "info", "help"];

/// A row with no peer.
fn row(figure: &str, value: u64, budget: u64, unit: &str) -> Row {
    Row::at_most(figure, value, budget, unit, String::new())
}

/// One program of `benches/firmware`.
fn build(name: &str, features: &str) -> Image {
    build_with(name, features, "")
}

fn build_with(name: &str, features: &str, part: &str) -> Image {
    let mut cargo = cargo(&kit::root().join("benches/firmware"));
    cargo.env("PART", part);
    cargo.args(["build", "--release", "--locked", "--bin", name, "--features", features]);
    Image::build(Board::Microbit, &mut cargo, &format!("thumbv6m-none-eabi/release/{name}"))
}

/// A program's flash, and the costliest of its rounds after the first. Its output must hold `says`.
fn measure(name: &str, features: &str, says: &str) -> (u64, Cost) {
    let image = build(name, features);
    let mut trace = Trace::start(&image);
    let worst = trace.rounds(8).into_iter().skip(1).max_by_key(|cost| cost.instructions).unwrap();
    while !trace.emulator.receive().contains(says) {}
    (Elf::of(&image).flash(), worst)
}

/// The instructions for one `win 10000`, typed into an interrupt-driven image.
fn typed_request(trace: &mut Trace, reply: &str) -> u64 {
    trace.settle(&mut Cost::default());
    let [_, first, second] = [(); 3].map(|()| {
        let cost = trace.type_in("win 10000\n");
        while trace.emulator.receive().trim_end() != reply {}
        cost.instructions
    });
    assert_eq!(first, second, "instruction counts must repeat");
    first
}

/// The deepest request with an interrupt on top of it.
fn peak_stack(trace: &mut Trace, requests: &[&str]) -> u64 {
    let sealed = requests.iter().map(|request| kit::model::sealed(request, "").0 + "\n");
    let cost = trace.type_in(&String::from_iter(sealed));
    let replies = std::iter::repeat_with(|| trace.emulator.reply()).take(2 * requests.len() - 1);
    assert_eq!(replies.filter(|line| line.starts_with("ok")).count(), requests.len());
    cost.stack + cost.interrupt_stack
}

/// What each verb and each way to answer `moves=` adds to a console with only `win`.
pub fn print_parts() {
    let flash = |part| Elf::of(&build_with("parts", "", part)).flash();
    let base = flash("win");
    println!("| Part | Flash |\n|---|---|\n| A console with `win`, for one table | {base} B |");
    for verb in ["grundy", "move", "table", "period", "games", "summer", "checkers"] {
        println!("| `{verb}` | +{} B |", flash(verb) - base);
    }
    for (part, name) in [
        ("baked", "`moves=`, for baked games"),
        ("closed", "`moves=`, for closed forms too"),
        ("workspace", "`moves=`, with a workspace too"),
        ("classics", "`game=`, with the three classics"),
        ("three", "`new`, `take` and `board`"),
        ("play", "All of play, as `PlayVerbs`"),
        ("engine", "Everything, as `Engine`"),
    ] {
        println!("| {name} | +{} B |", flash(part) - base);
    }
    println!();
}

pub fn stock_rows() -> Vec<Row> {
    let image = Board::Microbit.image_with(&["--no-default-features"], "");
    let (elf, mut trace) = (Elf::of(&image), Trace::start(&image));
    let (whole, stack) =
        (typed_request(&mut trace, "ok win"), peak_stack(&mut trace, &DEEP_FOR_PLAY));
    vec![
        row("The stock image: flash", elf.flash(), 27 << 10, " B"),
        row("The stock image: static RAM", elf.static_ram(), 2816, " B"),
        row("The stock image: peak stack in play", stack, 1536, " B"),
        row("The stock image: instructions for `win 10000`", whole, 1950, ""),
    ]
}

pub fn sticks_rows() -> Vec<Row> {
    let image = Board::Microbit.example("sticks");
    let (elf, mut trace) = (Elf::of(&image), Trace::start(&image));
    trace.settle(&mut Cost::default());
    while !trace.emulator.receive().starts_with("# nimrom") {}
    let stack = peak_stack(&mut trace, &DEEP_FOR_STICKS);
    vec![
        row("`sticks`: flash, whole image", elf.flash(), 16 << 10, " B"),
        row("`sticks`: static RAM", elf.static_ram(), 1536, " B"),
        row("`sticks`: peak stack", stack, 1536, " B"),
    ]
}

pub fn toy_rows() -> Vec<Row> {
    let rows = [(Board::Microbit, "v1"), (Board::MicrobitV2, "v2")].map(|(board, name)| {
        let elf = Elf::of(&board.example("nim"));
        [("flash", elf.flash(), 24_064), ("static RAM", elf.static_ram(), 3 << 10)].map(
            |(figure, bytes, budget)| {
                Row::at_most(
                    &format!("The toy on a {name}: {figure}"),
                    bytes,
                    budget,
                    " B",
                    String::new(),
                )
            },
        )
    });
    rows.into_iter().flatten().collect()
}

pub fn kayles_row() -> Row {
    let flash = Elf::of(&Board::Microbit.example("kayles")).flash();
    Row::at_most("`kayles`: flash, whole image", flash, 14 << 10, " B", String::new())
}

pub fn tiny_rows() -> Vec<Row> {
    let image = Board::Microbit.example("tiny");
    let (elf, mut trace) = (Elf::of(&image), Trace::start(&image));
    trace.settle(&mut Cost::default());
    while !trace.emulator.receive().starts_with("# nimrom") {}
    let (ram, stack) = (elf.static_ram(), peak_stack(&mut trace, &DEEP_FOR_TINY));
    let (_, console) = measure("tiny-console", "", "ok win");
    vec![
        row("`tiny`: flash, whole image", elf.flash(), 4160, " B"),
        row("`tiny`: static RAM", ram, 256, " B"),
        row("`tiny`: the same with peak stack", ram + stack, 640, " B"),
        row("`tiny`: instructions for `win 10000`, as one slice", console.instructions, 850, ""),
    ]
}

pub fn rows() -> Vec<Row> {
    let image = Board::Microbit.example("queries");
    let (elf, mut trace) = (Elf::of(&image), Trace::start(&image));
    let (whole, stack) =
        (typed_request(&mut trace, "ok win"), peak_stack(&mut trace, &DEEP_REQUESTS));
    drop(trace);
    let echo = typed_request(&mut Trace::start(&build("echo", "")), "win 10000");

    let (_, engine) = measure("engine", "", "ok win");
    let (cli_flash, cli) = measure("embedded-cli", "embedded-cli/default", "ok win");
    let (bare_flash, bare) = measure("embedded-cli", "", "ok win");
    let (menu_flash, menu) = measure("menu", "", "ok win");

    // The heaps' values, as `lookups` prints them.
    let values = "0 1 3 2 1 0 2 0";
    let (empty_flash, empty) = measure("lookup-nothing", "", "");
    let programs =
        [("lookup-nimrom", values), ("lookup-modulo", values), ("lookup-wins", "0 1 1 1 1 0 1 0")];
    let [ours, modulo, wins] = programs.map(|(name, says)| {
        let (flash, cost) = measure(name, "", says);
        (flash - empty_flash, cost.instructions - empty.instructions)
    });

    let peers = |cli: u64, bare: u64, menu: u64, unit: &str| {
        format!("embedded-cli {cli}{unit}, or {bare}{unit} with macros only; menu {menu}{unit}")
    };
    vec![
        Row::at_most(
            "`queries`: flash, whole image",
            elf.flash(),
            9216,
            " B",
            peers(cli_flash, bare_flash, menu_flash, " B"),
        ),
        Row::at_most("Static RAM, with the workspace", elf.static_ram(), 2048, " B", String::new()),
        Row::at_most(
            "Peak stack, with an interrupt on top",
            stack,
            832,
            " B",
            peers(cli.stack, bare.stack, menu.stack, " B"),
        ),
        Row::at_most(
            "Instructions for `win 10000`, engine alone",
            engine.instructions,
            1150,
            "",
            peers(cli.instructions, bare.instructions, menu.instructions, ""),
        ),
        Row::at_most(
            "Instructions for `win 10000`, whole image",
            whole,
            1900,
            "",
            format!("an interrupt-driven echo {echo}"),
        ),
        Row::at_most(
            "Instructions for one lookup",
            ours.1,
            22,
            "",
            format!("`n % 15` and an array {}", modulo.1),
        ),
        Row::at_most(
            "Flash for that lookup",
            ours.0,
            60,
            " B",
            format!("`n % 15` and an array {} B", modulo.0),
        ),
        row("Instructions for `wins`", wins.1, 24, ""),
        row("Flash for `wins`", wins.0, 64, " B"),
    ]
}
