//! What the tests of every emulated board share.

use kit::wire::{Port, Wire};
use nimrom::host::Client;

/// Runs the conformance suite, and gives what it says that it checked.
pub fn conforms(board: &mut dyn Wire) -> String {
    let mut report = String::new();
    let checked =
        Client::new(Port::new(board)).unwrap().check(|group| report += &format!("{group}\n"));
    checked.unwrap_or_else(|fault| panic!("{report}{fault}"));
    report
}

/// Runs the conformance suite on a stock image, which then plays whole games of each kind.
pub fn conforms_and_plays(board: &mut dyn Wire) {
    let report = conforms(board);
    assert!(!report.contains("skipped") && !report.contains("not learnt"), "{report}");
    assert!(report.contains("ok: the levels") && report.contains("pins"), "{report}");
    kit::duel::play_each_kind(&mut |request| board.ask(request));
}

/// What the level easy leaves of a billion counters. Two runs agree only if the dice do.
pub fn easy_opening(board: &mut dyn Wire) -> String {
    assert_eq!(board.ask("new 1000000000 nim easy"), "ok");
    board.ask("pass")
}
