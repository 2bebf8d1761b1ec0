//! Cutting a console's output (an echo and a reply) into packets, with no buffer for the whole of it.
//!
//! The output is written in one or more *parts*: see [`Writer::part`]. When a packet fills up in the
//! middle of a part, that part is written again for the next packet, and the bytes that were sent
//! already are skipped.

use super::Writer;
use super::checksum::Checksum;

/// How much of an output has been sent.
#[derive(Clone, Copy, Debug)]
pub struct Sent {
    pub unfinished: bool,
    /// The running checksum of the request and of the parts that are wholly sent, or `None` if the
    /// request had no checksum.
    pub checksum: Option<Checksum>,
    /// The index of the part that is being sent. `sent` is how many of its bytes have gone into
    /// packets.
    part: u16,
    sent: usize,
}

impl Sent {
    pub const DONE: Self = Self { unfinished: false, checksum: None, part: 0, sent: 0 };

    /// Fills `packet` from the parts that `speak` writes, and returns how much of it is used.
    pub fn fill(&mut self, packet: &mut [u8], speak: impl Fn(&mut Writer<'_>)) -> usize {
        let mut len = 0;
        while self.unfinished {
            // `speak` always writes a whole part. `keep` skips the bytes that earlier packets took, and
            // drops those that do not fit this one.
            let (mut skip, mut overflowed, before) = (self.sent, false, len);
            let mut keep = |bytes: &[u8]| {
                let due = bytes.get(skip..).unwrap_or_default();
                skip = skip.saturating_sub(bytes.len());
                for &byte in due {
                    let Some(slot) = packet.get_mut(len) else { return overflowed = true };
                    (*slot, len) = (byte, len + 1);
                }
            };
            let mut out = Writer::new(&mut keep, self.checksum);
            out.part = self.part.into();
            speak(&mut out);
            let (checksum, unfinished) = (out.checksum, out.part < out.last);
            if overflowed {
                self.sent += len - before;
                break;
            }
            *self = Self { unfinished, checksum, part: self.part.wrapping_add(1), sent: 0 };
        }
        len
    }

    /// Whether there is output, and none of it has been sent.
    pub fn is_at_start(&self) -> bool {
        self.unfinished && self.part == 0 && self.sent == 0
    }
}
