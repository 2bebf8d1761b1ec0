//! What `game=` names.

use std::fmt;
use std::str::FromStr;

use crate::console;
use crate::rule::octal::{NAMED, Octal};
use crate::rule::{Rule, grundy};

const MALFORMED: console::Error = console::Error::new(
    &"bad-number write game=0.77, with 0 or 4 and then up to 32 digits from 0 to 7, or a name such \
      as kayles; a subtraction game takes moves=",
);
const UNKNOWN: console::Error = console::Error::new(
    &"unknown-game write a code such as game=0.77, or name kayles, dawsons-kayles, dawsons-chess, \
      officers, treblecross or grundy; a subtraction game takes moves=",
);

/// A [heap game](crate::rule), as a [`Backend`](super::Backend) takes it: an octal code or a name.
///
/// It parses what people type, and displays as the protocol wants it. Any name parses, since a
/// firmware may have given it to a rule of its own.
///
/// ```
/// use nimrom::host::GameName;
///
/// assert_eq!(".770".parse::<GameName>()?.to_string(), "0.77");
/// assert_eq!("Dawson's chess".parse::<GameName>()?.code(), Some("0.137"));
/// # Ok::<(), nimrom::host::ParseGameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameName(String);

/// A text is neither an octal code nor a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{}", MALFORMED.text().trim_start_matches("bad-number "))]
#[non_exhaustive]
pub struct ParseGameError;

impl GameName {
    /// Its octal code, if it is one or is a name for one.
    pub fn code(&self) -> Option<&str> {
        self.octal().map(Octal::text)
    }

    /// Reads the wire's strict grammar.
    pub(super) fn from_wire(word: &[u8]) -> Result<Self, console::Error> {
        let word = str::from_utf8(word).or(Err(MALFORMED))?;
        let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let text = if is_name { word } else { Octal::parse(word).ok_or(MALFORMED)?.text() };
        Ok(Self(text.to_ascii_lowercase()))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    fn octal(&self) -> Option<Octal<'_>> {
        let named = NAMED.into_iter().find(|&(name, _)| name == self.0);
        Octal::parse(named.map_or(&self.0, |(_, code)| code))
    }

    /// Its rule, if a computer knows it.
    pub(super) fn rule(&self) -> Result<Rule<'_>, console::Error> {
        match self.octal() {
            Some(code) => Ok(Rule::Octal(code)),
            None if self.0 == "grundy" => Ok(Rule::Function(grundy)),
            None => Err(UNKNOWN),
        }
    }
}

impl FromStr for GameName {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        // Books write a raised point, and leave out a 0 before it.
        let text = text.trim().to_lowercase().replace('·', ".").replace(['\'', '’'], "");
        let dashed = text.replace([' ', '_'], "-");
        let word = match &*dashed {
            "grundys" | "grundys-game" => "grundy".to_owned(),
            name if NAMED.iter().any(|&(known, _)| known == name) => dashed,
            code if code.starts_with('.') => format!("0{text}"),
            _ => text,
        };
        Self::from_wire(word.as_bytes()).or(Err(ParseGameError))
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
