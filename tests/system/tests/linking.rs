//! What linking proves: no panic, no formatting, no division routine, and each chip's layout.

use std::process::Command;

use kit::elf::Elf;
use kit::firmware::{Board, Image, cargo, succeed};

fn link_no_panic(target: &str, level: &str) -> Command {
    let mut cargo = cargo(&kit::root().join("tests/no-panic"));
    cargo.args(["build", "--release", "--locked", "--target", target]);
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level);
    cargo
}

#[test]
fn no_panic_can_be_reached() {
    for target in ["thumbv6m-none-eabi", "thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"] {
        for level in ["z", "s", "3"] {
            succeed(&mut link_no_panic(target, level));
        }
    }
}

#[test]
fn a_panic_breaks_that_link() {
    let errors =
        kit::firmware::fail(link_no_panic("thumbv6m-none-eabi", "z").arg("--features=canary"));
    assert!(errors.contains("undefined symbol: a_panic_can_be_reached"), "{errors}");
}

fn names(image: &Image) -> Vec<String> {
    let names = Vec::from_iter(Elf::of(image).symbols().into_iter().map(|(name, _)| name));
    assert!(names.iter().any(|name| name.contains("6nimrom")), "the symbols are not readable");
    names
}

#[test]
fn the_microbit_images_have_no_formatting_panics_or_division() {
    let stock = Board::Microbit.image_with(&["--no-default-features"], "");
    let examples =
        ["tiny", "own-verbs", "kayles", "queries"].map(|name| Board::Microbit.example(name));
    // A game in play is copied whole, so the stock image alone may have `memcpy`.
    let all = ["memcpy", "3fmt", "panicking", "ldivmod", "idiv", "divdi", "moddi", "div_rem"];
    for (image, banned) in
        examples.iter().map(|image| (image, &all[..])).chain([(&stock, &all[1..])])
    {
        let names = names(image);
        for banned in banned {
            assert_eq!(names.iter().find(|name| name.contains(banned)), None);
        }
    }
}

#[test]
fn a_verb_that_is_not_listed_is_not_linked() {
    let has = |image: &Image, text: &str| {
        Elf::of(image).section(".rodata").1.windows(text.len()).any(|part| part == text.as_bytes())
    };
    let (full, tiny) = (Board::Microbit.example("queries"), Board::Microbit.example("tiny"));
    for text in ["grundy", " take=", " preperiod=", "Nooo!!!", "gevjon", "workspace"] {
        assert!(has(&full, text) && !has(&tiny, text), "{text}");
    }
    let kayles = Board::Microbit.example("kayles");
    let has_rules = |image| names(image).iter().any(|name| name.contains("4game4rule"));
    assert_eq!([&kayles, &full, &tiny].map(has_rules), [true, false, false]);
    assert!(has(&kayles, "dawsons-chess") && !has(&tiny, "dawsons-chess"));
}

/// The target allows them, but the chip would trap.
#[test]
fn the_hifive1_image_has_no_lr_or_sc() {
    let count = |mut code: &[u8]| {
        let mut found = 0;
        while let Some(&word) = code.first_chunk() {
            let word = u32::from_le_bytes(word);
            found += usize::from(word & 0x7F == 0x2F && matches!(word >> 27, 2 | 3));
            // Only a 32-bit instruction has both its lowest bits set.
            code = &code[if word & 3 == 3 { 4 } else { 2 }..];
        }
        found
    };
    // `c.nop`, `lr.w a0, (a1)`, `sc.w a0, a2, (a1)` and `amoadd.w a0, a2, (a1)`.
    assert_eq!(count(b"\x01\x00\x2F\xA5\x05\x10\x2F\xA5\xC5\x18\x2F\xA5\xC5\x00"), 2);
    assert_eq!(count(Elf::of(&Board::Hifive1.image()).section(".text").1), 0);
}

#[test]
fn the_microbit_v2_image_starts_in_flash_and_receives_into_ram() {
    let elf = Elf::of(&Board::MicrobitV2.image());
    let address =
        |part: &str| elf.symbols().into_iter().find(|(name, _)| name.contains(part)).expect(part).1;
    let (start, vectors) = elf.section(".vector_table");
    let vector = |index: usize| u32::from_le_bytes(vectors[4 * index..][..4].try_into().unwrap());
    assert_eq!((start, vector(0)), (0, 0x2002_0000), "128 KiB of RAM, and no SoftDevice");
    // UARTE0 is interrupt 2.
    assert_ne!(vector(16 + 2), vector(16 + 1), "that is the default handler");
    assert!((0x2000_0000..0x2002_0000).contains(&address("8RECEIVED")));
}

#[test]
fn the_esp32c3_image_has_the_bootloaders_descriptor_and_logs_over_rtt() {
    let image = Board::Esp32c3.image();
    assert!(
        Elf::of(&image).section(".flash.appdesc").1.starts_with(&0xABCD_5432_u32.to_le_bytes())
    );
    assert!(names(&image).contains(&"_SEGGER_RTT".to_owned()));
}
