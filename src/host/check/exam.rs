//! What is known of the device, and how one of its replies is judged.

use std::collections::BTreeSet;
use std::mem::take;

use super::{Checked, Subject};
use crate::Play;
use crate::game::Dice;
use crate::host::wire::{field, request};
use crate::host::{Backend, Error, GameName, Limits, Shim};

/// The bytes that a client may add to a request: an `id` and a checksum.
const MARGIN: usize = 16;

/// What a request must get.
#[derive(Clone, Copy)]
pub enum Due {
    /// The shim's reply.
    Answer,
    /// The shim's reply, or a refusal with this code.
    AnswerOr(&'static str),
    /// This reply, or a refusal with its code.
    Just(&'static str),
}

/// One game in one kind of play, and the `last` heap that the device answers for.
#[derive(Clone)]
pub struct Reach {
    /// `None` for the default.
    pub game: Option<GameName>,
    pub play: Play,
    pub last: u64,
}

impl Reach {
    pub fn request(&self, verb: &str, numbers: &[u64]) -> String {
        request(verb, numbers, self.game.as_ref(), self.play)
    }
}

pub struct Exam<'a> {
    pub subject: &'a mut dyn Subject,
    each: &'a mut dyn FnMut(&Checked),
    pub shim: Shim,
    pub dice: Dice,
    /// The reply to `info`, and what it says.
    pub info: String,
    pub limits: Limits,
    /// Which of nimrom's own verbs it has.
    pub verbs: Vec<String>,
    /// The games that a request can name, the default first.
    pub games: Vec<GameName>,
    /// The games whose rules the shim knows, in each kind of play that the device has.
    pub reaches: Vec<Reach>,
    /// The name of each start, and the words of `new` that it stands for.
    pub starts: Vec<(String, String)>,
    /// The number of the next change to its game, or 0 until that is known.
    pub next_id: u64,
    /// The verb of each request that this group has made.
    pub sent: Vec<String>,
    /// What was not checked.
    notes: Vec<Checked>,
}

impl<'a> Exam<'a> {
    pub fn new(
        subject: &'a mut dyn Subject,
        each: &'a mut dyn FnMut(&Checked),
    ) -> Result<Self, Error> {
        let info = subject.ask(&["info".to_owned()])?.concat();
        let limits =
            Limits::parse(&info).ok_or_else(|| fault("info", &info, "ok nimrom protocol=1 ..."))?;
        let (shim, dice, sent) = (Shim::new(), Dice(0), vec!["info".to_owned()]);
        let (verbs, games, reaches, starts, next_id, notes) = Default::default();
        Ok(Self {
            subject,
            each,
            shim,
            dice,
            info,
            limits,
            verbs,
            games,
            reaches,
            starts,
            next_id,
            sent,
            notes,
        })
    }

    /// Runs a group of checks and reports it. If it makes no request, that is for this `reason`.
    pub fn group(
        &mut self,
        subject: &str,
        reason: &'static str,
        check: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        check(self)?;
        let (subject, sent) = (subject.to_owned(), take(&mut self.sent));
        let (requests, verbs) = (sent.len(), Vec::from_iter(BTreeSet::from_iter(sent)));
        let finding = match requests {
            0 => Checked::Skipped { subject, reason },
            _ => Checked::Passed { subject, verbs, requests },
        };
        (self.each)(&finding);
        Ok(())
    }

    pub fn note(&mut self, note: Checked) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn trust(&mut self, bound: impl ToString) {
        self.note(Checked::Trusted(bound.to_string()));
    }

    pub fn finish(&mut self) {
        self.notes.iter().for_each(&mut self.each);
    }

    pub fn has(&self, verb: &str) -> bool {
        self.verbs.iter().any(|own| own == verb)
    }

    pub fn is_computer(&self) -> bool {
        field::<u64>(&self.info, "work=").is_some()
    }

    /// A `game` with its rule, if the shim knows that. `None` stands for the default game.
    pub fn known(&self, game: Option<&GameName>) -> Option<GameName> {
        let game = self.shim.in_play.with_own_rule(game.or(self.limits.game.as_ref())?.clone());
        game.rules(0).is_ok().then_some(game.clone())
    }

    /// Whether a request may name this `game`, which it cannot if it has too many moves.
    pub fn can_name(&self, game: &GameName) -> bool {
        game.to_string().split(',').count() <= self.limits.moves
    }

    /// Whether the device has the request's verb, and room for its line and its numbers.
    pub fn takes(&self, request: &str) -> bool {
        let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
        self.fits(request)
            && request.split_whitespace().filter(is_number).count() <= self.limits.heaps
    }

    /// Whether the device has the request's verb, and room for its line.
    pub fn fits(&self, request: &str) -> bool {
        self.has(&verb_of(request)) && request.len() + MARGIN <= self.limits.line
    }

    /// A number from 0 to `last`.
    pub fn up_to(&mut self, last: u64) -> u64 {
        let number = u64::from(self.dice.roll()) << 32 | u64::from(self.dice.roll());
        last.checked_add(1).map_or(number, |end| number % end)
    }

    /// A number of just this many `bits`, from 1 to 64.
    pub fn of_width(&mut self, bits: u32) -> u64 {
        (self.up_to(u64::MAX) | 1 << 63) >> (64 - bits)
    }

    pub fn ask(&mut self, request: &str) -> Result<String, Error> {
        Ok(self.ask_all(&[request.to_owned()])?.concat())
    }

    fn ask_all(&mut self, requests: &[String]) -> Result<Vec<String>, Error> {
        self.sent.extend(requests.iter().map(|request| verb_of(request)));
        self.subject.ask(requests)
    }

    /// Makes each of the `requests` that the device [takes](Self::takes), and judges its reply.
    pub fn hold(
        &mut self,
        requests: impl IntoIterator<Item = String>,
        due: Due,
    ) -> Result<(), Error> {
        let mut cases = Vec::new();
        for request in Vec::from_iter(requests.into_iter().filter(|request| self.takes(request))) {
            let right = match due {
                Due::Just(right) => right.to_owned(),
                _ => self.right_reply(&request)?,
            };
            if agrees(&right, "err too-big") && !matches!(due, Due::Just(_)) && !self.is_computer()
            {
                self.trust("answers that this computer cannot find at its usual effort");
            } else {
                cases.push((request, right));
            }
        }
        let (requests, rights): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        for ((request, right), reply) in requests.iter().zip(rights).zip(self.ask_all(&requests)?) {
            if !matches!(due, Due::AnswerOr(code) if agrees(&reply, code)) {
                judge(request, &reply, &right)?;
            }
        }
        Ok(())
    }

    /// The shim's reply, where a question that names no game is about the device's default.
    pub fn right_reply(&mut self, request: &str) -> Result<String, Error> {
        let has_game = ["win", "grundy", "move", "table", "period"].contains(&&*verb_of(request));
        let default = self.limits.game.as_ref().filter(|_| has_game && !request.contains('='));
        let request =
            default.map_or_else(|| request.to_owned(), |game| format!("{request} {game}"));
        match self.shim.ask(&request) {
            Ok(reply) => Ok(format!("ok {reply}").trim_end().to_owned()),
            Err(Error::Refused(reply)) => Ok(reply),
            Err(error) => Err(error),
        }
    }

    /// Makes one request, which must get this reply.
    pub fn expect(&mut self, request: &str, right: &str) -> Result<(), Error> {
        judge(request, &self.ask(request)?, right)
    }
}

/// A request's first word, or `bare move` if it has no verb.
pub fn verb_of(request: &str) -> String {
    let word =
        request.split_whitespace().next().filter(|word| word.chars().all(char::is_alphabetic));
    word.unwrap_or("bare move").to_lowercase()
}

/// A refusal's explanation may change, and more keys may follow those that `board` must have.
pub fn agrees(reply: &str, right: &str) -> bool {
    let words = match right {
        _ if right.starts_with("err ") && !right.starts_with("err wrong-id") => 2,
        _ if right.starts_with("ok heaps=") => right.split(' ').count(),
        _ => usize::MAX,
    };
    reply.split(' ').take(words).eq(right.split(' ').take(words))
        && reply.contains(" pins=") == right.contains(" pins=")
}

pub fn judge(request: &str, reply: &str, right: &str) -> Result<(), Error> {
    if agrees(reply, right) { Ok(()) } else { Err(fault(request, reply, right)) }
}

pub fn fault(request: &str, reply: &str, right: &str) -> Error {
    Error::Fault { request: request.to_owned(), reply: reply.to_owned(), right: right.to_owned() }
}
