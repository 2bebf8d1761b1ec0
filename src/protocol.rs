//! [`Engine`], a ready-made console that answers every *verb* (kind of request) of nimrom's line
//! protocol, in every game that a board can play.
//!
//! ```
//! use nimrom::console::Serve;
//! use nimrom::protocol::Engine;
//!
//! let (mut engine, mut sent): (Engine, _) = (Engine::new(), Vec::new());
//! engine.answer(b"win 8");
//! engine.drain(|bytes| sent.extend_from_slice(bytes));
//! assert_eq!(sent, b"ok win\r\n");
//! ```
//!
//! To choose the verbs and games, see [`console`](crate::console).

use crate::console::Console;
use crate::verbs::{
    Checkers, FindMove, Grundy, ListGames, ListValues, Period, PlayVerbs, Playing, Stock, Summer,
    Win,
};
use crate::{Storage, Workspace};

/// The console with every verb, the [stock games](Stock), and a [`Workspace`] in which it solves any
/// other set of moves at run time.
///
/// The parameters are the limits that `info` reports. Their defaults suit a small board.
///
/// | Parameter | Limit |
/// |---|---|
/// | `S` | the [`Workspace`]'s storage |
/// | `LINE` | bytes in a line |
/// | `RX` | bytes that a client may send before it reads a reply, which your receive buffer must hold |
/// | `HEAPS` | heaps in a request; `checkers` needs 7 |
/// | `MOVES` | moves in a game; at most 255 |
pub type Engine<
    S = [u8; 1024],
    const LINE: usize = 192,
    const RX: usize = 255,
    const HEAPS: usize = 16,
    const MOVES: usize = 16,
> = Console<Playing<Stock, Workspace<S, MOVES>, (), HEAPS, MOVES>, Every, LINE, RX>;

pub(crate) type Every =
    (Win, Grundy, FindMove, ListValues, Period, Summer, Checkers, ListGames, PlayVerbs);

impl<S: Storage, const LINE: usize, const RX: usize, const HEAPS: usize, const MOVES: usize>
    Engine<S, LINE, RX, HEAPS, MOVES>
{
    /// A new engine, with nothing typed yet and echo off. It is all zero bytes, so a `static` that
    /// holds it needs no first value in flash.
    pub const fn new() -> Self {
        let (win, grundy, find, table, period, summer, checkers, games) = crate::verbs::ALL;
        Self::serving(
            Playing::new(),
            (win, grundy, find, table, period, summer, checkers, games, PlayVerbs::new()),
        )
    }
}

impl<S: Storage, const LINE: usize, const RX: usize, const HEAPS: usize, const MOVES: usize> Default
    for Engine<S, LINE, RX, HEAPS, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}
