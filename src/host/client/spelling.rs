//! Giving each request a checksum that no recent request had, so that the checksum works like a serial
//! number. The ways to write one request, such as `win 8` and `WiN 8 `, are called its *spellings*.
//!
//! A reply is tied to its request only by the request's 16-bit checksum, so a repeated or late line
//! would pass for the reply to any request with the same one. But every board ignores the case of a
//! verb and blanks after the last word, and the checksum does not. So those are varied until the
//! checksum is one that no recent request had.

use std::hash::{BuildHasher, RandomState};

use crate::console::checksum::Checksum;

/// A checksum is not used again within this many requests: half of all that there are.
const HORIZON: u64 = 1 << 15;
/// The most blanks that are added to a request. Each is a space or a tab, so 16 of them give 2^16
/// spellings, which is as many as there are checksums.
pub const MOST_BLANKS: usize = 16;
/// This many requests at the start get at least `FIRST_BLANKS` random blanks, if they have room. Their
/// checksums are then unlikely to match those of the last program that used the port, whose replies may
/// still arrive.
const FIRST_REQUESTS: u64 = 32;
const FIRST_BLANKS: usize = 12;
const TRIES_PER_LENGTH: usize = 6;

/// A request as it is sent, without its line end.
#[derive(Debug)]
pub struct Frame {
    pub bytes: Vec<u8>,
    checksum: Checksum,
    /// Whether no recent request had the same checksum. In practice it is false only for a request that
    /// nearly fills a line, and so has few spellings.
    pub is_unique: bool,
}

impl Frame {
    /// The text of `line`, if it is an intact reply to this request.
    pub fn verify<'a>(&self, mut line: &'a [u8]) -> Option<&'a str> {
        let claimed = Checksum::split_off(&mut line)?;
        let is_reply = line.starts_with(b"ok") || line.starts_with(b"err ");
        (is_reply && claimed == self.checksum.then(line)).then(|| str::from_utf8(line).ok())?
    }
}

#[derive(Debug)]
pub struct Speller {
    /// For each checksum, the number of the last request that had it, or 0.
    last_use: Vec<u64>,
    count: u64,
    random: RandomState,
}

impl Speller {
    pub fn new() -> Self {
        Self { last_use: vec![0; 1 << 16], count: 0, random: RandomState::new() }
    }

    /// A spelling of `request` in at most `room` bytes, with its checksum after it.
    pub fn spell(&mut self, request: &str, room: usize) -> Frame {
        self.count += 1;
        let most = room.saturating_sub(request.len()).min(MOST_BLANKS);
        let least = if self.count <= FIRST_REQUESTS { FIRST_BLANKS.min(most) } else { 0 };
        let lengths = (least..most).flat_map(|blanks| [blanks; TRIES_PER_LENGTH]);
        let mut best = (u64::MAX, Checksum(0), Vec::new());
        for (attempt, blanks) in lengths.chain([most; 8 * TRIES_PER_LENGTH]).enumerate() {
            let bytes = vary(request, blanks, self.random.hash_one((self.count, attempt)));
            let checksum = Checksum::of(&bytes);
            let last_use = self.last_use[usize::from(checksum.0)];
            if last_use < best.0 {
                best = (last_use, checksum, bytes);
            }
            if self.is_old(last_use) {
                break;
            }
        }
        let (last_use, checksum, mut bytes) = best;
        self.last_use[usize::from(checksum.0)] = self.count;
        checksum.print(|byte| bytes.push(byte));
        Frame { bytes, checksum, is_unique: self.is_old(last_use) }
    }

    fn is_old(&self, last_use: u64) -> bool {
        last_use == 0 || last_use + HORIZON < self.count
    }
}

/// One spelling of `request`, with this many `blanks` after it. The bits of `choices` decide the case
/// of each letter of the verb, and whether each blank is a space or a tab.
fn vary(request: &str, blanks: usize, mut choices: u64) -> Vec<u8> {
    let mut choose = || {
        choices = choices.rotate_left(1);
        choices & 1 == 1
    };
    let mut bytes = request.as_bytes().to_vec();
    for letter in bytes.iter_mut().take_while(|byte| byte.is_ascii_alphabetic()) {
        *letter ^= if choose() { 0x20 } else { 0 };
    }
    bytes.extend((0..blanks).map(|_| if choose() { b'\t' } else { b' ' }));
    bytes
}
