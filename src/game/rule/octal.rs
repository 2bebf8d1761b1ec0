//! Octal codes, and the games that are known by name.
//!
//! An octal code such as `0.137` is the rule of a game. The digit in the k-th place after the point
//! says what a move that takes k counters may leave, as three bits. The digit before the point is for a
//! move that takes nothing: 4 if that may split a heap, and otherwise 0.

/// The most digits after the point, not counting zeros at the end.
pub const MAX_DIGITS: usize = 32;

/// The three bits of a digit. They allow a move to take the whole heap, to leave one heap, and to leave
/// two heaps.
pub const WHOLE: u8 = 1;
pub const LEAVES_ONE: u8 = 2;
pub const LEAVES_TWO: u8 = 4;

/// The octal games that have a name, each with its code.
pub const NAMED: [(&str, &str); 5] = [
    ("kayles", "0.77"),
    ("dawsons-kayles", "0.07"),
    ("dawsons-chess", "0.137"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
];

/// A code `d0.d1d2d3…`, whose digit `k` says what a take of `k` may leave.
#[derive(Clone, Copy, Debug)]
pub struct Octal<'a>(&'a str);

impl<'a> Octal<'a> {
    /// Reads a code such as `0.77` or `4.0`. Zeros at the end mean nothing and are dropped, but one
    /// digit always stays after the point: `0.770` becomes `0.77`, and `4.00` becomes `4.0`.
    pub const fn parse(code: &'a str) -> Option<Self> {
        let [b'0' | b'4', b'.', digits @ ..] = code.as_bytes() else { return None };
        let (mut index, mut kept) = (0, 1);
        while index < digits.len() {
            match digits[index] {
                b'0' => {}
                b'1'..=b'7' if index < MAX_DIGITS => kept = index + 1,
                _ => return None,
            }
            index += 1;
        }
        match code.split_at_checked(2 + kept) {
            Some((code, _)) => Some(Self(code)),
            None => None,
        }
    }

    pub const fn text(self) -> &'a str {
        self.0
    }

    /// The number of digits after the point. No move takes more counters than that.
    pub const fn most(self) -> usize {
        self.0.len() - 2
    }

    /// The least take that may leave two heaps.
    pub fn least_split(self) -> Option<usize> {
        (0..self.most() + 1).find(|&take| self.allows(take, LEAVES_TWO))
    }

    /// Whether a move may take `take` counters and leave what `kind` says. `kind` is `WHOLE`,
    /// `LEAVES_ONE` or `LEAVES_TWO`.
    pub const fn allows(self, take: usize, kind: u8) -> bool {
        let index = if take == 0 { 0 } else { take + 1 };
        // The lowest three bits of the ASCII digits `0` to `7` are their values, so no conversion is
        // needed.
        index < self.0.len() && self.0.as_bytes()[index] & kind != 0
    }
}
