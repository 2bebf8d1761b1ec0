//! The receive queue, within its limit and far past it.

use std::collections::VecDeque;
use std::thread;

use kit::oracle;
use kit::wire::Wire;
use nimrom::console::Serve;
use nimrom::protocol::Engine;
use nimrom::serial::RxQueue;

use crate::engine::take_line;

/// Runs the engine only when a reply is awaited or the queue is full.
#[derive(Default)]
struct Queued {
    engine: Engine,
    queue: RxQueue,
    sent: VecDeque<u8>,
}

impl Queued {
    /// Runs the engine for up to this many replies.
    fn run(&mut self, replies: usize) {
        for _ in 0..replies {
            self.queue.feed(&mut self.engine);
            self.engine.drain(|bytes| self.sent.extend(bytes));
        }
    }

    fn drain(&mut self) -> Vec<String> {
        self.run(300);
        assert!(self.queue.is_empty());
        String::from_utf8(self.sent.drain(..).collect())
            .unwrap()
            .lines()
            .map(str::to_owned)
            .collect()
    }
}

impl Wire for Queued {
    fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.run(self.queue.is_full().into());
            self.queue.push(byte);
        }
    }

    fn receive(&mut self) -> String {
        while !self.sent.contains(&b'\n') && !self.queue.is_empty() {
            self.run(1);
        }
        take_line(&mut self.sent)
    }

    fn lose_byte(&mut self) {
        self.queue.mark_lost();
    }
}

#[test]
fn conforms() {
    oracle::check(&mut Queued::default());
    oracle::check_lost_bytes(&mut Queued::default());
}

#[test]
fn holds_256_bytes_and_reports_the_next() {
    for (len, last) in [(256, "ok win"), (257, "err line-error"), (1000, "err line-error")] {
        let mut device = Queued::default();
        let input = format!("{}win 8\n", "\n".repeat(len - 6));
        input.bytes().for_each(|byte| _ = device.queue.push(byte));
        assert!(matches!(&device.drain()[..], [reply] if reply.starts_with(last)), "{len}");
        assert_eq!(device.ask("grundy 9"), "ok 3");
    }
}

#[test]
fn an_error_on_a_full_queue_still_spoils_its_line() {
    let mut device = Queued::default();
    (0..300).for_each(|_| _ = device.queue.push(b'\n'));
    device.queue.mark_lost();
    assert!(matches!(&device.drain()[..], [reply] if reply.starts_with("err line-error")));
    device.send(b"win 8\n");
    assert_eq!(device.ask("grundy 9"), "ok 3");
}

#[test]
fn a_flood_gets_only_right_answers_and_errors() {
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut device = Queued::default();
        let flood = oracle::Flood::new(1_000_000);
        for &byte in &flood.bytes {
            device.queue.push(byte);
            // The engine answers singly or in bursts, and always too slowly.
            let burst = 1 << seed;
            if rng.usize(..32 * burst) == 0 {
                device.run(burst);
            }
        }
        let refused = flood.check(&device.drain());
        assert!(refused > 100, "the queue hardly overflowed");
        assert_eq!(device.ask("grundy 9"), "ok 3");
    }
}

#[test]
fn push_tells_when_the_next_byte_would_overflow() {
    let queue = RxQueue::<10>::new();
    let room = Vec::from_iter((0..7).map(|_| (queue.push(b'x'), !queue.is_full())));
    assert_eq!(room, [[(true, true); 6].as_slice(), &[(false, false)]].concat());
}

/// With `paced`, the producer waits for room; without, it floods.
#[test]
fn two_threads_lose_nothing_unnoticed() {
    for paced in [true, false] {
        let (queue, flood, mut engine) =
            (<RxQueue>::new(), oracle::Flood::new(300_000), <Engine>::new());
        let mut sent = Vec::new();
        thread::scope(|scope| {
            let producer = scope.spawn(|| {
                for &byte in &flood.bytes {
                    while paced && queue.is_full() {
                        thread::yield_now();
                    }
                    queue.push(byte);
                }
            });
            while !(producer.is_finished() && queue.is_empty()) {
                if queue.feed(&mut engine) {
                    engine.drain(|bytes| sent.extend_from_slice(bytes));
                }
            }
        });
        let errors = flood
            .check(&Vec::from_iter(String::from_utf8(sent).unwrap().lines().map(str::to_owned)));
        assert!(!paced || errors == 0);
    }
}
