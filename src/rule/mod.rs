//! Any heap game: one in which a move replaces a heap with none, one or two smaller heaps.
//!
//! [`bake_octal!`](crate::bake_octal) solves an octal game for every heap, and
//! [`bake_rule!`](crate::bake_rule) solves a rule of your own up to a bound:
//!
//! ```
//! use nimrom::rule::{HeapGame, HeapMove, HeapSum, Leave, Options};
//!
//! /// Take at most half.
//! const fn halves(heap: u64, to: &mut Options) {
//!     let mut take = 1;
//!     while take <= heap / 2 {
//!         to.leave(heap - take);
//!         take += 1;
//!     }
//! }
//!
//! static HALVES: HeapGame = nimrom::bake_rule!(halves, 100);
//! static KAYLES: HeapGame = nimrom::bake_octal!("0.77");
//!
//! assert_eq!(KAYLES.sum(&[5, 7])?.value(), 6);
//! assert!(HALVES.heap(101).is_err());
//!
//! let mixed = HeapSum::new([HALVES.heap(7)?, KAYLES.heap(5)?]);
//! assert_eq!(mixed.winning_move(), Some(HeapMove { heap: 1, leave: Leave::two(2, 2) }));
//! # Ok::<(), nimrom::TooBig>(())
//! ```
//!
//! [`HeapMatch`] plays such games, and [`HeapGames`](crate::verbs::HeapGames) serves them.
//!
//! Play is always normal: whoever cannot move loses. Values do not decide misère play once heaps
//! can split, so nothing here takes a [`Play`](crate::Play), and these games are no
//! [`Game`](crate::Game).

mod bake;
mod game;
mod heap;
mod leave;
pub(crate) mod octal;
mod options;
pub(crate) mod period;
mod play;
mod sum;
pub(crate) mod values;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub use bake::Draft as __Draft;
pub use game::HeapGame;
#[cfg(feature = "std")]
pub(crate) use game::Rule;
pub use heap::Heap;
pub use leave::{HeapMove, Leave};
pub use options::{Options, grundy};
pub use play::HeapMatch;
pub use sum::HeapSum;
