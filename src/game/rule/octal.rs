//! Octal codes, and the games that are known by name.

/// The most digits after the point, not counting zeros at the end.
pub const MAX_DIGITS: usize = 32;

/// What a digit may hold: a take of the whole heap, one that leaves a heap, and one that leaves two.
pub const WHOLE: u8 = 1;
pub const LEAVES_ONE: u8 = 2;
pub const LEAVES_TWO: u8 = 4;

/// Each name, and its code.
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
    /// Reads `0.77` or `4.0`. Zeros at the end mean nothing, and all but a lone one are dropped.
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

    /// No move takes more.
    pub const fn most(self) -> usize {
        self.0.len() - 2
    }

    /// The least take that may leave two heaps.
    pub fn least_split(self) -> Option<usize> {
        (0..self.most() + 1).find(|&take| self.allows(take, LEAVES_TWO))
    }

    /// Whether a move may take this many and leave what `kind` says.
    pub const fn allows(self, take: usize, kind: u8) -> bool {
        let index = if take == 0 { 0 } else { take + 1 };
        // A digit's text has its value in its lowest bits.
        index < self.0.len() && self.0.as_bytes()[index] & kind != 0
    }
}
