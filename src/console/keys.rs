//! What terminals send for one key: escape sequences.

pub const ESCAPE: u8 = 0x1B;

/// Stands for a key after which the line would differ from what its typist sees.
const UNSAFE: u8 = 0;

/// What the last bytes have begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Begun {
    Text,
    /// After CR, and perhaps some plain typing.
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

#[derive(Debug)]
pub struct Keys {
    state: Begun,
    /// The sequence's `[` or `O`, or 0 once the Linux console's second `[` names a function key.
    kind: u8,
    /// Its first parameter, modulo 256.
    code: u8,
}

impl Keys {
    pub const fn new() -> Self {
        Self { state: Begun::Text, kind: 0, code: 0 }
    }

    /// Whether the next byte stands for itself, with no need to [`decode`](Self::decode) it.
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

    /// Whether `byte` cuts a sequence short, which may have hidden a digit. It keeps its meaning.
    pub fn is_cut_by(&self, byte: u8) -> bool {
        match self.state {
            Begun::Escape => !matches!(byte, b'[' | b'O'),
            Begun::First | Begun::Later => !is_printable(byte),
            _ => false,
        }
    }

    /// The plain byte that this one stands for, if any. An unsafe key becomes a control byte.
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

    /// The key whose sequence ends with `last`.
    fn key(&self, last: u8) -> Option<u8> {
        // In application mode a keypad sends `*+,-./`, digits, tab and Enter 64 codes up.
        if self.kind == b'O' && matches!(last, b'j'..=b'y' | b'I' | b'M') {
            return Some(last - 0x40);
        }
        let is_unsafe = match last | 0x20 {
            // In either case, `d` is Left and `h` is Home. `u` ends text that is sent as a sequence,
            // and `x` and the space are a keypad's `=` and space.
            b'd' | b'h' | b'u' | b'x' | b' ' => self.kind != 0,
            b'a'..=b'z' => false,
            // A key that goes by its number: 1 and 7 are Home, and 27 is text sent as a sequence.
            _ => matches!(self.code, 1 | 7 | 27),
        };
        is_unsafe.then_some(UNSAFE)
    }
}

/// From the space to `~`.
pub fn is_printable(byte: u8) -> bool {
    u32::from(byte).wrapping_sub(0x20) < 0x5F
}
