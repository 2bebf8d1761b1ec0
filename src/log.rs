//! The one way that the crate logs.

/// Logs through defmt on a bare-metal target with the feature `defmt`, and otherwise logs nothing. It
/// logs nothing on a computer even with the feature on, since a defmt call links only in a program that
/// has a global logger.
macro_rules! log {
    ($level:ident, $format:literal $(, $argument:expr)*) => {{
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::$level!($format $(, $argument)*);
        $(let _ = &$argument;)*
    }};
}

pub(crate) use log;
