//! Named games: any game in which a move replaces a heap with none, one or two smaller heaps.
//!
//! Each is a [`HeapGame`], which is a [`Game`](crate::Game) like any other. [`KAYLES`] and Dawson's
//! two games come baked. For normal play, [`bake_octal!`](crate::bake_octal) solves an octal game for
//! every heap, and [`bake_rule!`](crate::bake_rule) solves a rule of your own up to a bound. A build
//! script solves far more, and misère play too: see [`baked!`](crate::baked).
//!
//! ```
//! use nimrom::rule::{HeapGame, KAYLES, Options};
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
//!
//! assert_eq!(Sum::new(&KAYLES, &[5, 7], Play::Normal)?.value(), 6);
//! assert!(!Sum::new(&KAYLES, &[5, 1], Play::Misere)?.outcome().is_win());
//! assert_eq!((HALVES.value(7), HALVES.value(101)), (Some(0), None));
//! # Ok::<(), nimrom::Unsolved>(())
//! ```

#[doc(hidden)]
#[path = "baked.rs"]
pub mod __baked;
mod bake;
mod named;
pub(crate) mod octal;
mod options;
pub(crate) mod period;
mod quotient;
pub(crate) mod values;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub use bake::Draft as __Draft;
pub(crate) use bake::is_same;
pub use named::HeapGame;
#[cfg(feature = "std")]
pub(crate) use named::Law;
pub(crate) use options::Goal;
pub use options::{Options, grundy};
pub use quotient::Quotient;

/// Kayles, 0.77: knock down one pin, or two that stand together. It answers for any heap, in both
/// kinds of play.
pub static KAYLES: HeapGame<'static> = crate::baked!("kayles");

/// Dawson's Kayles, 0.07: knock down two pins that stand together. It answers for any heap in normal
/// play, and for heaps up to 24 in misère play.
pub static DAWSONS_KAYLES: HeapGame<'static> = crate::baked!("dawsons-kayles");

/// Dawson's chess, 0.137. It answers for any heap in normal play, and for heaps up to 23 in misère
/// play.
pub static DAWSONS_CHESS: HeapGame<'static> = crate::baked!("dawsons-chess");
