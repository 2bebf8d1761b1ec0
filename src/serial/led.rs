//! An LED that shows who wins.

use embedded_hal::digital::{OutputPin, PinState};

use crate::Outcome;

/// An LED that shows the last verdict, which is the answer to a request such as `win`. It is lit for a
/// win and dark for a loss.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct VerdictLed<P> {
    pin: P,
    active_high: bool,
}

impl<P: OutputPin> VerdictLed<P> {
    /// An LED that lights while `pin` is high. The pin keeps its level until the first verdict.
    pub const fn active_high(pin: P) -> Self {
        Self { pin, active_high: true }
    }

    /// An LED that lights while `pin` is low. The pin keeps its level until the first verdict.
    pub const fn active_low(pin: P) -> Self {
        Self { pin, active_high: false }
    }

    /// Shows `verdict`. With none, the LED stays as it is.
    ///
    /// # Errors
    /// If the pin cannot be set.
    pub fn show(&mut self, verdict: Option<Outcome>) -> Result<(), P::Error> {
        let Some(outcome) = verdict else { return Ok(()) };
        self.pin.set_state(PinState::from(outcome.is_win() == self.active_high))
    }
}
