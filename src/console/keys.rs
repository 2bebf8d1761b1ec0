//! Decoding escape sequences, which are the several bytes that a terminal sends for one special key.
//!
//! A sequence is `ESC`, then `[` or `O`, then any *parameters* (numbers with `;` between them), and
//! then one final byte. For example, Up is `ESC [ A` and Delete is `ESC [ 3 ~`. Most such keys are
//! ignored, and a keypad's keys become plain characters. A few are *unsafe*. After Left, say, a person
//! expects to type into the middle of the line, while the console only appends. So the line is refused,
//! and not misread.

pub const ESCAPE: u8 = 0x1B;

/// What an unsafe key, such as Left, is decoded as. It is a control byte, for which the line is
/// refused.
const UNSAFE: u8 = 0;

/// Where the decoder stands after the bytes so far: in plain text, or part of the way through a
/// sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Begun {
    Text,
    /// After a CR, so that an LF now would be the rest of a CRLF. Plain typing skips the decoder and
    /// leaves this state as it is, so the caller also checks that the line is still empty.
    Return,
    /// After `ESC`.
    Escape,
    /// After `ESC [` or `ESC O`.
    Opened,
    /// In a sequence's first parameter.
    First,
    /// Past a sequence's first parameter.
    Later,
}

/// The decoder of escape sequences, which is given one byte at a time.
#[derive(Debug)]
pub struct Keys {
    state: Begun,
    /// The byte after `ESC`, which is `[` or `O`. It becomes 0 if a second `[` follows, as in
    /// `ESC [ [ D`. The Linux console sends that for F4, which must not be mistaken for Left,
    /// `ESC [ D`.
    kind: u8,
    /// The sequence's first parameter, modulo 256.
    code: u8,
}

impl Keys {
    pub const fn new() -> Self {
        Self { state: Begun::Text, kind: 0, code: 0 }
    }

    /// Whether no sequence is under way, so that a printable byte needs no [`decode`](Self::decode).
    pub fn is_idle(&self) -> bool {
        self.state <= Begun::Return
    }

    pub fn is_after_return(&self) -> bool {
        self.state == Begun::Return
    }

    pub fn after_return(&mut self) {
        self.state = Begun::Return;
    }

    pub fn reset(&mut self) {
        self.state = Begun::Text;
    }

    pub fn after_escape(&mut self) {
        self.state = Begun::Escape;
    }

    /// Whether `byte` breaks off an unfinished sequence in a way that may have lost some typing. In
    /// `ESC [ 1` and then a line end, say, the `1` may have been meant as a digit. `byte` itself is
    /// still handled as usual.
    pub fn is_cut_by(&self, byte: u8) -> bool {
        match self.state {
            Begun::Escape => !matches!(byte, b'[' | b'O'),
            Begun::First | Begun::Later => !is_printable(byte),
            _ => false,
        }
    }

    /// Takes the next `byte`, and returns the byte that the line should get. That is `byte` itself
    /// outside a sequence, and `None` inside one. At a sequence's end it is a keypad key's character,
    /// [`UNSAFE`] for an unsafe key, or `None` for a key that is ignored.
    pub fn decode(&mut self, byte: u8) -> Option<u8> {
        let state = core::mem::replace(&mut self.state, Begun::Text);
        if state < Begun::Opened || !is_printable(byte) {
            if state == Begun::Escape && matches!(byte, b'[' | b'O') {
                (self.state, self.kind, self.code) = (Begun::Opened, byte, 0);
                return None;
            }
            return Some(byte);
        }
        match byte {
            b'0'..=b'9' if state != Begun::Later => {
                self.code = self.code.wrapping_mul(10).wrapping_add(byte - b'0');
                self.state = Begun::First;
            }
            b'0'..=b'?' => self.state = Begun::Later,
            b'[' => (self.state, self.kind) = (state, 0),
            _ => return self.key(byte),
        }
        None
    }

    /// Decodes the sequence that has just ended with the byte `last`, as [`Self::decode`] describes.
    fn key(&self, last: u8) -> Option<u8> {
        // A terminal's keypad in "application mode" sends `ESC O` and then the key's character plus
        // 0x40, so 5 is `ESC O u`. That holds for `*+,-./`, the digits, tab and Enter.
        if self.kind == b'O' && matches!(last, b'j'..=b'y' | b'I' | b'M') {
            return Some(last - 0x40);
        }
        let is_unsafe = match last | 0x20 {
            // The final byte is compared in lower case. `d` is Left and `h` is Home. `u` ends a typed
            // character that the terminal has sent as a sequence, and `x` and the space are a keypad's
            // `=` and space. To ignore those three would lose something that was typed.
            b'd' | b'h' | b'u' | b'x' | b' ' => self.kind != 0,
            b'a'..=b'z' => false,
            // In a sequence such as `ESC [ 1 ~`, the first parameter says which key it is. 1 and 7 are
            // Home, and 27 is a typed character that the terminal has sent as a sequence.
            _ => matches!(self.code, 1 | 7 | 27),
        };
        is_unsafe.then_some(UNSAFE)
    }
}

/// Whether `byte` is printable ASCII, which runs from the space to `~`.
pub fn is_printable(byte: u8) -> bool {
    u32::from(byte).wrapping_sub(0x20) < 0x5F
}
