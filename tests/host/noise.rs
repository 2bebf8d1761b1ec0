//! The client on links that repeat, delay, echo or add lines.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::Mutex;

use kit::faults::{FaultInjector, LineFaults};
use kit::model;
use nimrom::console::{Console, Error as Refusal, Serve, Verb, Words};
use nimrom::host::{Backend, Client, PortError};

use crate::client::{Board, check, serve};

/// A board behind a function that makes what is read of each of its lines.
struct Relayed<F> {
    board: Board,
    edit: F,
    line: Vec<u8>,
    passed: VecDeque<u8>,
    /// What is written is read back.
    hears_itself: bool,
}

impl<F: FnMut(&str) -> String> Relayed<F> {
    fn new(edit: F) -> Self {
        Self {
            board: Board::default(),
            edit,
            line: Vec::new(),
            passed: VecDeque::new(),
            hears_itself: false,
        }
    }
}

impl<F: FnMut(&str) -> String> Read for Relayed<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.passed.is_empty() {
            let mut byte = [0];
            self.board.read_exact(&mut byte)?;
            self.line.extend(byte);
            if byte == *b"\n" {
                self.passed.extend(
                    (self.edit)(str::from_utf8(&std::mem::take(&mut self.line)).unwrap()).bytes(),
                );
            }
        }
        self.passed.read(buffer)
    }
}

impl<F> Write for Relayed<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.passed.extend(bytes.iter().filter(|_| self.hears_itself));
        self.board.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn exchanges(count: usize) -> Vec<(String, String)> {
    model::exchanges(4).take(count).collect()
}

#[test]
fn a_repeated_reply_does_not_pass_for_that_of_a_request_with_the_same_checksum() {
    assert_eq!([model::crc(b"win 12881"), model::crc(b"win 18664")], [0xC35D; 2]);
    let pair = [("win 12881", "ok win"), ("win 18664", "ok lose")]
        .map(|(a, b)| (a.to_owned(), b.to_owned()));
    check(
        Relayed::new(|line| line.repeat(2)),
        &Vec::from_iter(pair.into_iter().cycle().take(4000)),
    );
}

/// These lines leave no room for a blank, so only their verb's eight spellings can differ.
#[test]
fn nor_where_the_requests_fill_the_line() {
    let pair = [(12_881, "ok win"), (18_664, "ok lose")]
        .map(|(heap, reply)| (format!("win {heap:0183}"), reply.to_owned()));
    let mut earlier = VecDeque::new();
    let replay = |line: &str| {
        earlier.push_back(line.to_owned());
        (earlier.len() > 8).then(|| earlier.pop_front()).flatten().unwrap_or_default() + line
    };
    check(Relayed::new(replay), &Vec::from_iter(pair.into_iter().cycle().take(8)));
}

#[test]
fn nor_does_one_that_is_left_from_the_last_client() {
    let sent = Mutex::new(String::new());
    let record = |line: &str| {
        *sent.lock().unwrap() += line;
        line.to_owned()
    };
    assert_eq!(Client::new(Relayed::new(record)).unwrap().ask("win 12881").unwrap(), "win");
    let stale = sent.into_inner().unwrap();
    // Two clients spell a request alike once in 2^15, so two such runs in twenty are out of reach.
    let ask = |_| {
        Client::new(Relayed::new(|line| stale.clone() + line)).unwrap().ask("win 18664").unwrap()
    };
    assert!((0..20).map(ask).filter(|reply| reply != "lose").count() < 2);
}

fn soak(requests: usize, seed: u64) {
    let mut link = LineFaults::new(FaultInjector::new(Board::default(), 5000, seed), 10, seed);
    check(&mut link, &model::colliding_exchanges(requests));
    assert!(link.faults() > requests as u64 / 5, "only {} faults", link.faults());
}

#[test]
fn colliding_requests_over_a_link_that_repeats_drops_and_delays_lines() {
    soak(50_000, 0);
}

#[test]
#[ignore = "takes a minute: .ci/run runs it, with --ignored"]
fn the_same_with_600_000_requests_on_three_seeds() {
    (1..=3).for_each(|seed| soak(600_000, seed));
}

#[test]
fn log_lines_and_bursts_of_junk_are_ignored() {
    let mut lines = 0;
    let logged = |line: &str| {
        lines += 1;
        let junk = if lines % 7 == 0 {
            "ok 0 1 0*12AB\r\nerr \u{FF}\r\n".repeat(10)
        } else {
            String::new()
        };
        format!("[{lines}] battery low\r\n{junk}{line}tick\n")
    };
    let mut port = Relayed::new(logged);
    let long = (0..50).map(|from| format!("table {from} 256")).map(|request| {
        match model::expect(&request) {
            model::Expected::Reply(reply) => (request, reply),
            other => panic!("{other:?}"),
        }
    });
    check(&mut port, &Vec::from_iter(long.chain(exchanges(200))));
    // The greeting has two replies, and `help` has twenty-three lines and is asked twice.
    assert_eq!(lines, 250 + 2 + 2 * 23, "no request is sent twice");
}

#[test]
fn an_adapter_that_hears_itself_takes_turns_with_the_board() {
    let mut port = Relayed::new(str::to_owned);
    port.hears_itself = true;
    check(&mut port, &exchanges(200));
    assert_eq!(port.board.most_lines_in_flight, 1);
}

/// A console with one verb, named like one of nimrom's, behind a link that loses every third request.
struct Dial {
    console: Console<(), (Set,)>,
    requests: usize,
    sent: VecDeque<u8>,
}

struct Set(Vec<u64>);

impl<S> Verb<S> for Set {
    const USAGE: &str = "move N - turns the dial";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Refusal> {
        self.0.push(words.number()?);
        words.end()
    }
}

impl Read for Dial {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent.is_empty() { Err(ErrorKind::TimedOut.into()) } else { self.sent.read(buffer) }
    }
}

impl Write for Dial {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for mut line in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.requests += 1;
            while !line.is_empty() && !self.requests.is_multiple_of(3) {
                line = self.console.feed(line);
                self.console.drain(|bytes| self.sent.extend(bytes));
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_firmwares_own_verbs_run_in_order_though_some_run_twice() {
    let mut dial = Dial {
        console: Console::serving((), (Set(Vec::new()),)),
        requests: 0,
        sent: VecDeque::new(),
    };
    let input = String::from_iter((0..30).map(|n| format!("move {n}\n")));
    assert_eq!(serve(&mut Client::new(&mut dial).unwrap(), &input), "ok\n".repeat(30));
    let mut settings = dial.console.parts().1.0.0.clone();
    settings.dedup();
    assert_eq!(settings, Vec::from_iter(0..30));
}

/// On Windows, a write that times out may return `Ok(0)`.
#[test]
fn a_port_that_takes_no_bytes_is_called_that() {
    assert!(matches!(Client::new(io::Cursor::new(&mut [][..])), Err(PortError::Stalled)));
}
