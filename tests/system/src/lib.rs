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

/// The same for a stock image, which then plays whole games of each kind.
pub fn conforms_and_plays(board: &mut dyn Wire) {
    let report = conforms(board);
    assert!(
        report.contains("game=kayles, in normal play and misere")
            && report.contains("10 games in play"),
        "{report}"
    );
    kit::duel::play_each_kind(&mut |request| board.ask(request));
}
