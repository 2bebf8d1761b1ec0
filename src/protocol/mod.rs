//! The console with every verb, and a way to drive it a byte at a time.
//!
//! ```
//! use nimrom::protocol::Engine;
//!
//! let mut engine: Engine = Engine::new();
//! let mut sent = Vec::new();
//! for &byte in b"win 8\r" {
//!     if let Some(output) = engine.push(byte) {
//!         output.write(|bytes| sent.extend_from_slice(bytes));
//!     }
//! }
//! assert_eq!(sent, b"ok win\r\n");
//! ```
//!
//! To choose the verbs and games, or to work in packets, see [`console`](crate::console).

mod engine;
mod output;

pub use engine::Engine;
pub use output::Output;
