//! Thin adapters between a [`Console`](crate::console::Console) and the hardware.
//!
//! No one serial trait covers every HAL, so there is a module for each: [`blocking`] for
//! embedded-io and, behind features, `asynch` for embedded-io-async and `nb` for embedded-hal-nb.
//!
//! | Function | Does | For |
//! |---|---|---|
//! | `serve` | reads once, and sends the replies to what it read | a driver that buffers what it receives |
//! | `reply` | sends the console's output | firmware that receives in an interrupt, through an [`RxQueue`] |
//!
//! Your firmware calls these from its own main loop. If the driver fails, they return its error to that
//! loop, and neither retry nor panic.
//!
//! `serve` also returns a verdict: who wins, if a reply answered a request such as `win`. A
//! [`VerdictLed`] shows it.

#[cfg(feature = "embedded-io-async")]
pub mod asynch;
pub mod blocking;
mod error;
mod feeding;
mod led;
#[cfg(feature = "embedded-hal-nb")]
pub mod nb;
mod queue;

pub use error::Error;
pub use led::VerdictLed;
pub use queue::RxQueue;
