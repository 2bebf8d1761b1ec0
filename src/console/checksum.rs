//! The checksum that a request or a reply may end with: a `*` and four hex digits, as in `win 8*F02C`.

/// The CRC-16/IBM-3740 of some text. [`Self::then`] extends it over more text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(pub u16);

impl Checksum {
    pub fn of(text: &[u8]) -> Self {
        Self(0xFFFF).then(text)
    }

    /// The checksum of the text so far followed by `text`. This kind of CRC has no final step, such as
    /// reversing or inverting its bits, so the computation can go on from a finished checksum.
    pub fn then(self, text: &[u8]) -> Self {
        text.iter().fold(self, |checksum, &byte| checksum.and(byte))
    }

    /// The checksum of the text so far followed by `byte`.
    ///
    /// A CRC is the remainder of a division by a polynomial, here x^16 + x^12 + x^5 + 1, and this does
    /// the division's eight steps for one byte at once. It is written out here because even the crc
    /// crate's smallest routine takes more flash than the smallest firmware has to spare.
    pub fn and(self, byte: u8) -> Self {
        let top = (self.0 >> 8) ^ u16::from(byte);
        let quotient = top ^ (top >> 4);
        Self((self.0 << 8) ^ (quotient << 12) ^ (quotient << 5) ^ quotient)
    }

    /// Gives `put` the `*` and four upper-case hex digits.
    pub fn print(self, mut put: impl FnMut(u8)) {
        put(b'*');
        let mut rest = u32::from(self.0) << 16;
        for _ in 0..4 {
            let digit = (rest >> 28) as u8;
            rest <<= 4;
            put(digit + if digit < 10 { b'0' } else { b'A' - 10 });
        }
    }

    /// If `line` ends with `*` and four hex digits, cuts those off and returns their value. It does not
    /// check that the value is right.
    pub fn split_off(line: &mut &[u8]) -> Option<Self> {
        let (text, [b'*', digits @ ..]) = line.split_last_chunk::<5>()? else { return None };
        let claimed = digits
            .iter()
            .try_fold(0, |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)? as u16))?;
        *line = text;
        Some(Self(claimed))
    }
}
