//! Consoles large and small, against a plain model over the brute force.
//!
//! The first byte picks the console, and the second the size of its packets.

#![no_main]

use std::collections::VecDeque;

use kit::device::Device;
use kit::editing;
use kit::wire::Wire;
use nimrom::console::{Console, Serve};
use nimrom::host::{Backend, Shim};
use nimrom::protocol::Engine;
use nimrom::rule::{DAWSONS_CHESS, KAYLES, grundy};
use nimrom::verbs::{ALL, Catalog, CatalogOnly, Games, Win};
use nimrom::{Game, Workspace, bake, bake_octal, bake_rule};

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(2..=5), &bake!(1, 4, 10)];
}

struct Mixed;

impl Catalog for Mixed {
    const GAMES: &[&dyn Game] = &[
        &KAYLES,
        &DAWSONS_CHESS,
        &bake!(1..),
        &bake!(2, 5, 7),
        &bake_octal!("4.3"),
        &bake_rule!(grundy, 100),
    ];
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [kind, size, input @ ..] = data else { return };
    let size = usize::from(*size) + 1;
    match kind % 6 {
        0 => compare(input, in_packets(<Engine>::new(), size)),
        1 => {
            compare(input, in_packets(Console::<Games<Mine>, _>::serving(Games::new(), ALL), size))
        }
        2 => {
            let games: Games<Mine, Workspace<[u8; 0]>> = Games::new();
            compare(input, in_packets(Console::<_, _>::serving(games, ALL), size));
        }
        3 => {
            let games: Games<Mine, CatalogOnly, 2, 0> = Games::new();
            compare(
                input,
                in_packets(Console::<_, _, 64, 65>::serving(games, (Win::new(),)), size),
            );
        }
        4 => {
            let games: Games<Mixed> = Games::new();
            compare(input, in_packets(Console::<_, _>::serving(games, ALL), size));
        }
        _ => {
            // It is given whole lines, and enough effort for all that the model can answer.
            let end = input.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            let mut shim = Shim::new().with_effort(1e-3);
            compare(&input[..end], |mut bytes| {
                let mut sent = Vec::new();
                shim.serve(&mut bytes, &mut sent).unwrap();
                sent
            });
        }
    }
});

fn in_packets(mut console: impl Serve, size: usize) -> impl FnMut(&[u8]) -> Vec<u8> {
    move |input| {
        let (mut sent, mut packet) = (Vec::new(), vec![0; size]);
        for mut bytes in input.chunks(size) {
            while !bytes.is_empty() {
                bytes = console.feed(bytes);
                while let len @ 1.. = console.fill(&mut packet) {
                    sent.extend_from_slice(&packet[..len]);
                }
            }
        }
        sent
    }
}

/// Whatever gives the bytes that are sent back for some input.
struct Exchange<F>(F, VecDeque<String>);

impl<F: FnMut(&[u8]) -> Vec<u8>> Wire for Exchange<F> {
    fn send(&mut self, bytes: &[u8]) {
        let sent = String::from_utf8((self.0)(bytes)).unwrap();
        self.1.extend(sent.lines().filter(|line| !line.starts_with('#')).map(str::to_owned));
    }

    fn receive(&mut self) -> String {
        self.1.pop_front().unwrap()
    }

    fn line_end(&self) -> &'static str {
        ""
    }
}

fn compare(input: &[u8], exchange: impl FnMut(&[u8]) -> Vec<u8>) {
    let mut wire = Exchange(exchange, VecDeque::new());
    let device = Device::of(&mut wire);
    wire.send(input);
    // An echo could pass for a reply, so it is left to the transcripts.
    if !editing::turns_echo_on(&device, input) {
        editing::check(&device, input, &Vec::from_iter(wire.1.iter().map(String::as_str)));
    }
}
