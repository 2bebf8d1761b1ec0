//! Plays the files in `tests/transcripts`.
//!
//! | Line | Meaning |
//! |---|---|
//! | `> TEXT` | send the text and LF |
//! | `>> TEXT` | send only the text |
//! | `< TEXT` | expect this reply; a final ` ...` stands for any printable words |
//! | `<= REQUEST` | expect what the model gives for this request, on this device |
//! | `!` | lose a byte |
//!
//! Text may hold `\r`, `\n`, `\t` and `\xHH`. `{TEXT*KEY-N}` repeats its text as often as the
//! `info` reply's `KEY`, less `N`. `{verb}` is `grundy`, or `win` on a device without it. Other
//! lines are comments.

use std::fs;

use crate::device::Device;
use crate::model;
use crate::wire::Wire;

fn script(name: &str) -> String {
    fs::read_to_string(crate::root().join("tests/transcripts").join(name)).unwrap()
}

/// The whole lines that a transcript sends, where they are plain text.
pub fn requests(device: &Device, name: &str) -> Vec<String> {
    let script = script(name);
    let lines = script
        .lines()
        .filter_map(|line| String::from_utf8(expand(line.strip_prefix("> ")?, device)).ok());
    lines
        .filter(|line| {
            !line.contains(|c: char| c.is_control() && c != '\t') && !line.starts_with('#')
        })
        .collect()
}

pub fn play(wire: &mut dyn Wire, device: &Device, name: &str) {
    let script = script(name);
    assert!(script.contains("\n<"), "{name} expects nothing");
    for (line, number) in script.lines().zip(1..) {
        let (marker, text) = line.split_once(' ').unwrap_or((line, ""));
        match marker {
            ">" => wire.send(&[expand(text, device), vec![b'\n']].concat()),
            ">>" => wire.send(&expand(text, device)),
            "<=" => {
                let request = String::from_utf8(expand(text, device)).unwrap();
                let expected = model::expect_of(device, &request);
                assert!(
                    matches!(expected, model::Expected::Reply(_)),
                    "{name}:{number}: {expected:?}"
                );
                expected.check(&format!("{name}:{number}"), &wire.reply());
            }
            "!" => wire.lose_byte(),
            "<" => {
                let (expected, reply) =
                    (String::from_utf8(expand(text, device)).unwrap(), wire.reply());
                let matches = match expected.strip_suffix("...") {
                    Some(start) => reply.strip_prefix(start).is_some_and(is_words),
                    None => reply == expected,
                };
                assert!(matches, "{name}:{number}: expected {expected:?}, got {reply:?}");
            }
            _ => assert!(matches!(marker, "" | "#"), "{name}:{number}: unknown marker"),
        }
    }
    assert!(wire.ask("info").starts_with("ok nimrom "), "{name}: one reply too many");
}

fn is_words(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'*')
}

fn expand(text: &str, device: &Device) -> Vec<u8> {
    let text = text.replace("{verb}", device.value_verb());
    let (mut bytes, mut rest) = (Vec::new(), text.as_str());
    while let Some(at) = rest.find(['\\', '{']) {
        bytes.extend(rest[..at].bytes());
        let (piece, after) = match (&rest[at..at + 2], &rest[at + 2..]) {
            ("\\r", after) => (vec![b'\r'], after),
            ("\\n", after) => (vec![b'\n'], after),
            ("\\t", after) => (vec![b'\t'], after),
            ("\\x", after) => (vec![u8::from_str_radix(&after[..2], 16).unwrap()], &after[2..]),
            _ => {
                let (repeat, after) = rest[at + 1..].split_once('}').unwrap();
                let (unit, count) = repeat.split_once('*').unwrap();
                let (key, less) = count.split_once('-').unwrap_or((count, "0"));
                (
                    unit.repeat(device.limit(key) - less.parse::<usize>().unwrap()).into_bytes(),
                    after,
                )
            }
        };
        bytes.extend(piece);
        rest = after;
    }
    bytes.extend(rest.bytes());
    bytes
}
