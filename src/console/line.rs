//! Collecting received bytes into lines. This handles editing keys such as Backspace, notes lost or
//! stray bytes, and decides whether a finished line is a request.

use core::slice::Iter;

use super::checksum::Checksum;
use super::keys::{ESCAPE, Keys, is_printable};
use super::{Error, Words};

const CTRL_C: u8 = 0x03;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const DELETE: u8 = 0x7F;

/// What a received byte did to the line: nothing, ended it, erased a character, or added one. It is
/// kept as a single byte, which is 0, LF, Backspace or the added character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    pub const NONE: Self = Self(0);
    /// The line has ended. The caller reads it with [`Line::ended`], and then calls [`Line::clear`].
    pub const ENTER: Self = Self(b'\n');
    const ERASE: Self = Self(BACKSPACE);

    /// The bytes to echo, so that the person's terminal shows what this key did.
    pub fn echo(&self) -> &[u8] {
        match *self {
            Self::NONE => b"",
            Self::ENTER => b"\r\n",
            Self::ERASE => b"\x08 \x08",
            _ => core::slice::from_ref(&self.0),
        }
    }
}

/// The worst fault that a line has had, from the mildest to the gravest. Backspace does not undo a
/// fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Health {
    Intact,
    /// A byte was dropped before the first word. A verb after it is still plain to read, but a number
    /// may have lost its first digit.
    Noisy,
    BadByte,
    TooLong,
    Damaged,
}

/// A line that has ended.
#[derive(Clone, Copy, Debug)]
pub struct Ended<'a> {
    text: &'a [u8],
    health: Health,
}

impl<'a> Ended<'a> {
    /// Wraps a whole line that did not come through a [`Line`], as when a firmware's own shell has read
    /// it. It counts as too long if it has over `limit` bytes.
    pub fn whole(text: &'a [u8], limit: usize) -> Self {
        let text = text.trim_ascii_end();
        let health = match text {
            _ if text.len() > limit => Health::TooLong,
            _ if text.iter().all(|&byte| is_text(byte)) => Health::Intact,
            _ => Health::BadByte,
        };
        Self { text, health }
    }

    /// The request on this line, or `None` if it gets no reply. If the request has a checksum that
    /// matches, `checksum` is set to it.
    #[inline(always)] // Saves about 50 bytes of flash.
    pub fn request(self, checksum: &mut Option<Checksum>) -> Result<Option<Words<'a>>, Error> {
        let mut text = self.text;
        let claimed = Checksum::split_off(&mut text);
        let mut words = Words::new(text);
        // Even a comment or a blank line is refused, since the lost bytes may have held a request.
        if self.health == Health::Damaged {
            return Err(Error::DAMAGED);
        }
        // A terminal driver may echo replies back. Answering those would never end.
        match words.initial() {
            Some(b'#') => return Ok(None),
            Some(b'o' | b'O' | b'e' | b'E') if words.keyword("ok") || words.keyword("err") => {
                return Ok(None);
            }
            _ => {}
        }
        match (self.health, words.initial()) {
            (Health::TooLong, _) => return Err(Error::TOO_LONG),
            (Health::BadByte, _) | (Health::Noisy, Some(..=b'9')) => return Err(Error::BAD_BYTE),
            _ => {}
        }
        match claimed {
            None => Ok(words.initial().map(|_| words)),
            Some(claimed) if claimed != Checksum::of(text) => Err(Error::BAD_CHECKSUM),
            Some(_) => {
                *checksum = claimed;
                Ok(Some(words))
            }
        }
    }
}

/// The line being typed, of up to `N` bytes.
#[derive(Debug)]
#[repr(C)] // Keeps the small fields first, where Arm's short load instructions can reach them.
pub struct Line<const N: usize> {
    keys: Keys,
    health: Health,
    text: heapless::Vec<u8, N>,
}

impl<const N: usize> Line<N> {
    pub const fn new() -> Self {
        Self { keys: Keys::new(), health: Health::Intact, text: heapless::Vec::new() }
    }

    /// Appends the printable bytes at the start of `bytes`, and advances `bytes` past them. This is a
    /// fast path for ordinary typing. It stops at the first byte that needs [`Self::push`].
    pub fn extend(&mut self, bytes: &mut Iter<'_, u8>) {
        if self.keys.is_idle() {
            while let Some(&byte) = bytes.clone().next()
                && is_printable(byte)
                && self.text.push(byte).is_ok()
            {
                bytes.next();
            }
        }
    }

    /// [`Self::extend`] for one byte. It returns whether the byte was appended. If not, the caller must
    /// give the byte to [`Self::push`].
    pub fn push_plain(&mut self, byte: u8) -> bool {
        self.keys.is_idle() && is_printable(byte) && self.text.push(byte).is_ok()
    }

    /// Handles any received byte, including a line end, an editing key or part of an escape sequence,
    /// and returns what it did to the line.
    pub fn push(&mut self, byte: u8) -> Key {
        let after_return = self.keys.is_after_return();
        if self.keys.is_cut_by(byte) {
            self.drop_byte(Health::BadByte, false);
        }
        let Some(byte) = self.keys.decode(byte) else { return Key::NONE };
        match byte {
            // The LF of a CRLF ends no second line.
            b'\n' if after_return && self.text.is_empty() => {}
            b'\n' => return Key::ENTER,
            b'\r' => {
                self.keys.after_return();
                return Key::ENTER;
            }
            _ if is_text(byte) => match self.text.push(byte) {
                Ok(()) => return Key(byte),
                Err(_) => self.drop_byte(Health::TooLong, byte > b' '),
            },
            BACKSPACE | DELETE => return self.text.pop().map_or(Key::NONE, |_| Key::ERASE),
            CTRL_C | CTRL_U => {
                // The discarded line ends as a blank one, which gets no reply.
                self.clear();
                return Key::ENTER;
            }
            ESCAPE => self.keys.after_escape(),
            _ => self.drop_byte(Health::BadByte, self.ends_a_character(byte)),
        }
        Key::NONE
    }

    /// Notes that bytes were lost here.
    pub fn mark_lost(&mut self) {
        self.keys.reset();
        self.health = Health::Damaged;
    }

    pub fn ended(&self) -> Ended<'_> {
        Ended { text: &self.text, health: self.health }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.health = Health::Intact;
    }

    /// Forgets the line, and also any escape sequence that was half received.
    pub fn reset(&mut self) {
        self.keys.reset();
        self.clear();
    }

    /// Whether `byte`, which is about to be dropped, is a later byte of a UTF-8 character that a person
    /// typed before the first word, such as a full-width letter. The line is then refused, whereas
    /// noise before the first word is ignored.
    ///
    /// Such a character has a first byte, which was dropped already and made the line `Noisy`, and then
    /// bytes from 0x80 to 0xBF. The ends of that range do not count here: a glitch on the wire can give
    /// 0x80, and a byte order mark, which is harmless, has 0xBB and 0xBF.
    fn ends_a_character(&self, byte: u8) -> bool {
        self.health == Health::Noisy && matches!(byte, 0x81..=0xBA)
    }

    /// Records that a byte was left out of the line. If the line has a word already, or the byte
    /// `is_of_a_word` itself, the line suffers this `harm`. Otherwise the byte came before the first
    /// word, and only makes the line `Noisy`.
    fn drop_byte(&mut self, harm: Health, is_of_a_word: bool) {
        let has_begun = is_of_a_word || self.text.iter().any(|&byte| byte > b' ');
        self.health = self.health.max(if has_begun { harm } else { Health::Noisy });
    }
}

fn is_text(byte: u8) -> bool {
    is_printable(byte) || byte == b'\t'
}
