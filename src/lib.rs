//! Perfect play for heap games, on microcontrollers.
//!
//! Two players take turns to remove counters from a heap, by default 1, 3, 7 or 8 at a time, and the
//! last move wins. [`bake!`] has the compiler solve such a game, and bakes a table into flash that
//! answers for any 64-bit heap:
//!
//! ```
//! static TABLE: nimrom::Table = nimrom::bake!(1, 3, 7, 8); // Its values take 4 bytes.
//!
//! const _: () = assert!(TABLE.wins(8) && !TABLE.wins(u64::MAX));
//! assert_eq!(TABLE.winning_take(10), Some(8));
//! # assert_eq!(TABLE.packed_len(), 4);
//! ```
//!
//! In a checkout, `cargo run -- win 8` asks the same on your computer, and `cargo test` runs the tests.
//! The README shows how to flash a board, which then answers the line `win 8` with `ok win` over its UART.
//!
//! Such a game, with a fixed set of amounts to take, is a *subtraction game*. A [`Sum`] is several heaps,
//! of which each move changes one. Its play may be *misère*, where the last move loses.
//!
//! ```
//! use nimrom::{Move, Outcome, Play, Sum};
//!
//! let table = nimrom::bake!(1, 3, 7, 8);
//! assert_eq!(Sum::new(&table, &[8, 100], Play::Normal)?.outcome(), Outcome::Lose);
//!
//! let best = Sum::new(&table, &[8], Play::Misere)?.winning_move();
//! assert_eq!(best, Some(Move { heap: 0, take: 7, leave: None }));
//! # Ok::<(), nimrom::Unsolved>(())
//! ```
//!
//! In other games a move may also split a heap in two. One is Kayles, where a move knocks down one pin,
//! or two that stand together, in a row of pins. Such a game, or a rule of your own, is a [`Game`] in
//! just the same way.
//!
//! | To | Use |
//! |---|---|
//! | solve a subtraction game at compile time | [`bake!`], [`Table`], [`MoveRange`] |
//! | solve one that is chosen at run time | [`MoveSet`], [`Workspace`] |
//! | solve Kayles, or any rule of your own | [`bake_octal!`], [`bake_rule!`], [`rule`] |
//! | ask who wins any of them, and how | [`Sum`] |
//! | play any of them by the rules, at a level | [`Match`] |
//! | run a person's game against the engine | [`Duel`] |
//! | answer the contest problems Summer and Checkers | [`puzzles`] |
//! | serve your own games and *verbs* (kinds of request), without I/O | [`console`], [`verbs`] |
//! | serve every verb and game | [`protocol`] |
//! | connect that to a UART and an LED | [`serial`] |
//! | serve requests, judge files or query a board from a computer | `host` |
//!
//! `docs/architecture.md` is a tour of how these fit together.
//!
//! # Features
//!
//! With `default-features = false` the crate is `no_std`. It then has no allocator, no unsafe code, no
//! path to a panic, and no need of a divide instruction.
//!
//! | Feature | Adds | Depends on |
//! |---|---|---|
//! | `defmt` | `defmt::Format` on the public types outside `host`; log points on bare-metal targets | defmt |
//! | `embedded-hal-nb` | `serial::nb` | embedded-hal-nb |
//! | `embedded-io-async` | `serial::asynch` | embedded-io-async |
//! | `std` | `host` | encoding_rs, thiserror |
//! | `client` | `host::Client`; implies `std` | serialport, and nix on Unix |
//! | `cli` (default) | the `nimrom` binary; implies `client` | clap, indicatif and others |

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![deny(missing_debug_implementations)]

const _: () = assert!(usize::BITS >= 32, "nimrom indexes tables by 32-bit moves");

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/firmware.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/rules.md")]
struct Manual;

pub mod console;
mod game;
#[cfg(feature = "std")]
pub mod host;
mod log;
pub mod protocol;
pub mod puzzles;
pub mod serial;
pub mod verbs;

mod sealed {
    /// Keeps a trait's implementations in this crate, so that the trait can grow.
    pub trait Sealed {}
}

pub use game::subtraction::{
    BAKED_GAMES, DEFAULT_GAME, MoveRange, MoveSet, MoveSetError, Moves, Storage, Table, Workspace,
};
pub use game::{
    Duel, Game, Heap, Illegal, Leave, Level, Match, Move, Outcome, ParseLevelError, Periodicity,
    Play, Player, Rule, Sum, Turn, Unsolved, rule,
};

/// What [`bake!`] expands to. Not part of the API.
#[doc(hidden)]
pub use game::subtraction::Draft as __Draft;

/// `core`, under a name that nimrom's macros can rely on. Not part of the API.
///
/// The names in a macro are looked up where the user calls it, and there even `Some`, `u64` or `core`
/// may be the user's own. So the macros reach everything through `$crate`, import nothing, and start
/// the names that they declare with `__nimrom` or `__NIMROM`.
#[doc(hidden)]
pub use core as __core;
