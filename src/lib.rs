//! Perfect play for heap games, from tables baked into flash.
//!
//! In a subtraction game, two players take turns removing counters from a heap, in amounts from a
//! fixed set of moves. [`bake!`] solves one at compile time, for every heap that fits a `u64`:
//!
//! ```
//! use nimrom::{Outcome, Play, Sum, Table, Take};
//!
//! static GAME: Table = nimrom::bake!(1, 3, 7, 8);
//!
//! assert_eq!(GAME.grundy(u64::MAX), 0);
//! assert_eq!(Sum::new(&GAME, &[8, 100])?.outcome(Play::Normal), Outcome::Lose);
//!
//! let best = Sum::new(&GAME, &[8])?.winning_move(Play::Normal);
//! assert_eq!(best, Some(Take { heap: 0, count: 8 }));
//! # Ok::<(), nimrom::TooBig>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | solve a game known at compile time | [`bake!`], [`Table`], [`MoveRange`] |
//! | solve a game chosen at run time | [`MoveSet`], [`Workspace`] |
//! | ask who wins, and how | [`Sum`], or [`Position`] in a `const fn` |
//! | play by the rules, at a level | [`Match`] |
//! | solve and play Kayles, or any rule of your own | [`bake_octal!`], [`bake_rule!`], [`rule`] |
//! | answer Summer and Checkers | [`puzzles`] |
//! | serve your own games and verbs, without I/O | [`console`], [`verbs`] |
//! | serve every verb and game | [`protocol`] |
//! | connect that to a UART and an LED | [`serial`] |
//! | serve requests, judge files or query a board from a computer | `host` |
//!
//! `docs/architecture.md` is a tour of how these fit together.
//!
//! # Features
//!
//! With `default-features = false` the crate is `no_std`. It then has no allocator, no unsafe
//! code, no path to a panic, and no need of a divider.
//!
//! | Feature | Adds | Depends on |
//! |---|---|---|
//! | `defmt` | `defmt::Format` on the public types outside `host`; log points on bare-metal targets | defmt |
//! | `embedded-hal-nb` | `serial::nb` | embedded-hal-nb |
//! | `embedded-io-async` | `serial::asynch` | embedded-io-async |
//! | `std` | `host`, and a [`Storage`] that grows | encoding_rs, thiserror |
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
struct Firmware;

/// The same.
#[cfg(doctest)]
#[doc = include_str!("../docs/rules.md")]
struct Rules;

mod compat;
pub mod console;
mod game;
#[cfg(feature = "std")]
pub mod host;
mod log;
pub mod protocol;
pub mod puzzles;
pub mod rule;
pub mod serial;
pub mod verbs;

mod sealed {
    /// Keeps a trait's implementations in this crate, so that the trait can grow.
    pub trait Sealed {}
}

pub use game::{
    BAKED_GAMES, DEFAULT_GAME, Game, Illegal, Level, Match, Move, MoveRange, MoveSet, MoveSetError,
    Moves, Outcome, ParseMovesError, Periodicity, Play, Player, Position, Storage, Sum, Table,
    Take, TooBig, Workspace,
};

/// What [`bake!`] expands to. Not part of the API.
#[doc(hidden)]
pub use game::Draft as __Draft;
