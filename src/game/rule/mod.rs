//! Named games: any game in which a move replaces a heap with none, one or two smaller heaps.
//!
//! [`bake_octal!`](crate::bake_octal) solves an octal game for every heap, and
//! [`bake_rule!`](crate::bake_rule) solves a rule of your own up to a bound. Each gives a
//! [`HeapGame`], which is a [`Game`](crate::Game) like any other.
//!
//! ```
//! use nimrom::rule::{HeapGame, Options};
//! use nimrom::{Game, Play, Sum};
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
//! assert_eq!(Sum::new(&KAYLES, &[5, 7], Play::Normal)?.value(), 6);
//! assert_eq!((HALVES.value(7), HALVES.value(101)), (Some(0), None));
//! # Ok::<(), nimrom::Unsolved>(())
//! ```

mod bake;
mod named;
pub(crate) mod octal;
mod options;
pub(crate) mod period;
pub(crate) mod values;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub use bake::Draft as __Draft;
pub use named::HeapGame;
#[cfg(feature = "std")]
pub(crate) use named::Law;
pub(crate) use options::Splits;
pub use options::{Options, grundy};
