//! The deprecated API, in what `tests/released` does not show: errors, and each kind of game.

#![expect(deprecated)]

use kit::brute::Search;
use nimrom::protocol::Engine;
use nimrom::serial::{Error, RxQueue, blocking, nb};
use nimrom::{MoveSet, Play, TooBig, Workspace};

use crate::adapters::{Fault, Uart};
use crate::engine::take_line;

#[test]
fn a_split_queue_carries_bytes_and_errors() {
    let (mut engine, mut uart, mut queue) = (<Engine>::new(), Uart::new(), <RxQueue>::new());
    let (mut producer, mut consumer) = queue.split();
    uart.incoming
        .extend(b"win 1?8\rwin 8\r".map(|byte| if byte == b'?' { Err(Fault) } else { Ok(byte) }));
    (0..20).for_each(|_| nb::receive(&mut uart, &mut producer));
    while !consumer.is_empty() {
        if let Some(output) = consumer.step(&mut engine) {
            nb::send(&output, &mut uart).unwrap();
        }
    }
    assert!(take_line(&mut uart.sent).starts_with("err line-error "));
    assert_eq!(uart.sent, b"ok win\r\n");
}

#[test]
fn a_step_reads_one_byte_and_reports_its_error() {
    let (mut engine, mut uart) = (<Engine>::new(), Uart::new());
    uart.incoming.extend([Err(Fault), Ok(b'\r')]);
    assert_eq!(blocking::step(&mut engine, &mut uart), Err(Error::Read(Fault)));
    assert_eq!(blocking::step(&mut engine, &mut uart), Ok(None));
    assert!(take_line(&mut uart.sent).starts_with("err line-error "));
}

#[test]
fn a_workspace_gives_positions_that_are_baked_closed_or_solved() {
    let mut workspace: Workspace = Workspace::new();
    for moves in [&[1, 4, 10][..], &[1, 3, 7, 8], &[2, 7], &[2, 3, 4]] {
        let set = MoveSet::new(moves).unwrap();
        for play in [Play::Normal, Play::Misere] {
            let mut search = Search::new(moves, play == Play::Misere);
            for heaps in (0..900).map(|n| [n % 30, n / 30]) {
                let position = workspace.position(&set, &heaps).unwrap();
                let best = position.winning_move(play).map(|best| (best.heap, best.take));
                assert_eq!(position.outcome(play).is_win(), search.wins(&heaps));
                assert_eq!(best, search.winning_move(&heaps));
            }
        }
    }
    let long = MoveSet::new(&[42, 146, 188, 247]).unwrap();
    assert_eq!(workspace.position(&long, &[0, 1024]).err(), Some(TooBig));
}
