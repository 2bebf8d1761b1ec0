//! What a device says of itself.

use super::GameName;
use super::wire::field;

/// The reply to `info`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// The most bytes in a line.
    pub line: usize,
    /// The most bytes that a client may send before it reads a reply.
    pub rx: usize,
    /// The most heaps in a request, or 0 if the device has no games.
    pub heaps: usize,
    /// The most moves in a list, or 0 if it takes no `moves=`.
    pub moves: usize,
    /// For moves that it has not baked, the device can answer the heaps below this number even if it
    /// finds no period. It is `None` if the device answers only its baked games.
    pub workspace: Option<u64>,
    /// The game that a request plays unless it names another, or `None` if it plays no game.
    pub game: Option<GameName>,
}

impl Limits {
    /// Reads an `info` reply, if it is of protocol 1.
    pub(super) fn parse(info: &str) -> Option<Self> {
        field::<u32>(info, "protocol=").filter(|&protocol| protocol == 1)?;
        let game = field(info, "game=").and_then(|word: String| GameName::from_listing(&word));
        Some(Self {
            line: field(info, "line=")?,
            rx: field(info, "rx=")?,
            heaps: field(info, "heaps=").unwrap_or(0),
            moves: field(info, "moves=").unwrap_or(0),
            workspace: field(info, "workspace="),
            game,
        })
    }
}
