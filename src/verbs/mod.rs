//! nimrom's own verbs, and the games that they play.
//!
//! A firmware lists its games in a [`Catalog`], and its verbs in a tuple. What it leaves out is not
//! linked.
//!
//! ```
//! use nimrom::console::{Console, Serve};
//! use nimrom::verbs::{Catalog, FindMove, Games, Win};
//! use nimrom::{Game, bake};
//!
//! struct Mine;
//!
//! impl Catalog for Mine {
//!     const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(1..)];
//! }
//!
//! let verbs = (Win::new(), FindMove::new());
//! let mut console: Console<Games<Mine>, _> = Console::serving(Games::new(), verbs);
//! let mut packet = [0; 64];
//!
//! console.answer(b"move 3 6 9 moves=1..");
//! let len = console.fill(&mut packet);
//! assert_eq!(&packet[..len], b"ok heap=3 take=4\r\n");
//! ```

mod games;
pub(crate) mod heap_games;
mod heap_verbs;
mod list;
mod others;
pub(crate) mod source;
mod standard;

pub use games::{Baked, Catalog, Games, OneGame};
pub use heap_games::{HeapCatalog, HeapGames};
pub use heap_verbs::{HEAP_VERBS, HeapVerbs};
pub use others::{CatalogOnly, ClosedForms, Others};
pub use source::{HasGames, Question, Source};
pub use standard::{
    ALL, All, Checkers, FindMove, Grundy, ListGames, ListValues, Move, Period, Summer, Table, Win,
};
