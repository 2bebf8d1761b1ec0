//! The serial client, against a board's engine in this process.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};

use kit::faults::FaultInjector;
use kit::model;
use nimrom::console::Serve;
use nimrom::host::{Backend, Client, Error, PortError, Problem, Shim};
use nimrom::protocol::Engine;

/// A board that works only while its replies are being read, so that `incoming` is what a client
/// has in flight.
#[derive(Default)]
pub struct Board {
    engine: Engine,
    incoming: VecDeque<u8>,
    outgoing: VecDeque<u8>,
    most_in_flight: usize,
    pub most_lines_in_flight: usize,
    received: usize,
    /// How many bytes have crossed, in both directions.
    pub bytes: usize,
    /// It restarts once it has received this many bytes.
    reset_at: Option<usize>,
}

impl Read for Board {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.outgoing.is_empty() {
            let byte = self.incoming.pop_front().ok_or(ErrorKind::TimedOut)?;
            self.received += 1;
            if self.reset_at == Some(self.received) {
                self.engine = Engine::new();
                self.incoming.clear();
                self.engine.greet();
            } else {
                assert_eq!(self.engine.feed(&[byte]), []);
            }
            self.engine.drain(|bytes| self.outgoing.extend(bytes));
            self.bytes += 1 + self.outgoing.len();
        }
        self.outgoing.read(buffer)
    }
}

impl Write for Board {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.incoming.extend(bytes);
        self.most_in_flight = self.most_in_flight.max(self.incoming.len());
        let lines = self.incoming.iter().filter(|&&byte| byte == b'\n').count();
        self.most_lines_in_flight = self.most_lines_in_flight.max(lines);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A board behind a function that edits each write.
struct Tampered<F>(Board, F);

impl<F: FnMut(&mut Vec<u8>)> Read for Tampered<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<F: FnMut(&mut Vec<u8>)> Write for Tampered<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut edited = bytes.to_vec();
        self.1(&mut edited);
        self.0.write(&edited).map(|_| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Replaces the first `from` in `bytes`, in either case, and tells whether there was one.
fn replace(bytes: &mut Vec<u8>, from: &str, to: &str) -> bool {
    let found =
        bytes.windows(from.len()).position(|part| part.eq_ignore_ascii_case(from.as_bytes()));
    found.inspect(|&at| drop(bytes.splice(at..at + from.len(), to.bytes()))).is_some()
}

pub fn serve(backend: &mut dyn Backend, input: &str) -> String {
    let mut output = Vec::new();
    backend.serve(&mut input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

pub fn check(port: impl Read + Write, exchanges: &[(String, String)]) {
    let input: String = exchanges.iter().map(|(request, _)| format!("{request}\n")).collect();
    let output = serve(&mut Client::new(port).unwrap(), &input);
    assert_eq!(output.lines().count(), exchanges.len());
    for (line, (request, reply)) in output.lines().zip(exchanges) {
        assert_eq!(line, reply, "{request}");
    }
}

#[test]
fn fills_the_window_and_no_more() {
    let mut board = Board::default();
    check(&mut board, &Vec::from_iter(model::exchanges(1).take(500)));
    assert!((220..=255).contains(&board.most_in_flight), "{}", board.most_in_flight);
}

#[test]
#[ignore = "a long sweep"]
fn a_hundred_thousand_requests_over_a_bad_line() {
    let exchanges = Vec::from_iter(model::exchanges(2).take(100_000));
    for seed in 0..3 {
        let mut line = FaultInjector::new(Board::default(), 1000, seed);
        check(&mut line, &exchanges);
        assert!(line.faults > 5000, "only {} faults", line.faults);
    }
}

#[test]
fn five_thousand_requests_over_a_bad_line() {
    let mut line = FaultInjector::new(Board::default(), 1000, 4);
    check(&mut line, &Vec::from_iter(model::exchanges(2).take(5000)));
    assert!(line.faults > 200, "only {} faults", line.faults);
}

#[test]
fn a_reset_at_any_byte_changes_nothing() {
    let exchanges = Vec::from_iter(model::exchanges(3).take(20));
    for at in 1..500 {
        let mut board = Board { reset_at: Some(at), ..Board::default() };
        check(&mut board, &exchanges);
        assert!(board.received > at);
    }
}

#[test]
fn opening_clears_what_was_left_behind() {
    let stale = ["", "win 1", "echo on\rwin 1", "win \x1B[", "table 0 256\ninfo\n", "win 8*F02C\n"];
    for typed in stale {
        let mut board = Board::default();
        board.incoming.extend(typed.bytes());
        board.outgoing.extend(b"\xFF\x00ok lo");
        assert_eq!(Client::new(&mut board).unwrap().ask("grundy 9").unwrap(), "3", "{typed:?}");
    }
}

/// Damage sometimes leaves the CRC as it was. Numbers of one length that collide do so in any line.
#[test]
fn damage_that_the_checksum_misses_is_caught_by_asking_twice() {
    let crc = |heap: &u64| model::crc(heap.to_string().as_bytes());
    let value = |heap: &u64| model::expect(&format!("grundy {heap}"));
    let other = (10_001..100_000)
        .find(|heap| crc(heap) == crc(&12_881) && value(heap) != value(&12_881))
        .unwrap();
    let mut faults = vec![(" 12881".to_owned(), format!(" {other}")), (" 8".into(), " 9".into())];
    let port = Tampered(Board::default(), |bytes: &mut Vec<u8>| {
        faults.retain(|(from, to)| !replace(bytes, from, to));
    });
    check(port, &[("win 8".into(), "ok win".into()), ("grundy 12881".into(), "ok 3".into())]);
    assert_eq!(faults, []);
}

#[test]
fn a_request_that_never_gets_through_is_given_up() {
    let mut sends = 0;
    let port = Tampered(Board::default(), |bytes: &mut Vec<u8>| {
        sends += usize::from(replace(bytes, " 88888", " 8888"));
    });
    let mut output = Vec::new();
    let result = Client::new(port)
        .unwrap()
        .serve(&mut "grundy 9\nwin 88888\nwin 1\n".as_bytes(), &mut output);
    assert!(matches!(result, Err(Error::Port(PortError::Garbled(_)))), "{result:?}");
    assert_eq!((sends, &output[..]), (40, &b"ok 3\n"[..]));
}

#[test]
fn gives_the_same_output_as_the_local_engine() {
    let input = "win 8\r\n\n# note\n\x1B[Awin 9\x7F8\nwin \x01\nwin x\nok win\necho maybe\nwin 8*F02C\nwin 9*F02C\n*FFFF\n\
                 echo on\ngrundy  9\nwin\x03echo off\ntable 0 256\nsummer 8 Ada*1234*1BC4\nmove 8";
    let mut client = Client::new(Board::default()).unwrap();
    assert_eq!(serve(&mut client, input), serve(&mut Shim::new(), input));

    let mut output = Vec::new();
    let result = client.judge(Problem::Summer, &mut "8 Émilie\n8\n\n0\n".as_bytes(), &mut output);
    assert!(matches!(result, Err(Error::Malformed { line: 4, .. })), "{result:?}");
    assert_eq!(output, b"Nooo!!!\nYes!\n");
}

#[test]
fn help_is_the_boards_own() {
    let (mut engine, mut direct) = (<Engine>::new(), Vec::new());
    engine.answer(b"help");
    engine.drain(|bytes| direct.extend_from_slice(bytes));
    let direct = String::from_utf8(direct).unwrap().replace('\r', "");
    assert_eq!(serve(&mut Client::new(Board::default()).unwrap(), "help\n"), direct);
    let damaged =
        serve(&mut Client::new(FaultInjector::new(Board::default(), 300, 1)).unwrap(), "help\n");
    assert!(damaged.lines().all(|line| direct.lines().any(|intact| intact == line)), "{damaged}");
    assert!(damaged.lines().count() > direct.lines().count() / 2, "{damaged}");
}

#[test]
fn a_checksum_takes_five_bytes_of_the_boards_line() {
    let mut client = Client::new(Board::default()).unwrap();
    assert_eq!(client.ask(&format!("grundy {:300}{:0180}", "", 9)).unwrap(), "3");
    let refusal = client.ask(&format!("grundy {:0181}", 9)).unwrap_err();
    assert!(refusal.to_string().starts_with("err too-long "));
}
