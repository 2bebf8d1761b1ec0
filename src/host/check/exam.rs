//! Sending requests to the device, and judging its replies.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;

use super::device::{BARE, Device};
use super::draw::Draw;
use super::reading::{Reading, verb_of};
use super::{Checked, Subject};
use crate::console::keys::is_printable;
use crate::host::usage::{self, Kind};
use crate::host::wire::{field, request};
use crate::host::{Backend, Error, Shim};
use crate::{Leave, Level, Move, Play};

/// How many requests a fault shows, where no game has been started.
const RECENT: usize = 8;

pub struct Exam<'a> {
    pub subject: &'a mut dyn Subject,
    pub device: Device,
    pub draw: Draw,
    /// A shim keeps its work on just one game, so each named game has its own. Lists of moves share one.
    shims: HashMap<Option<String>, Shim>,
    /// A shim that gives up soon, and whose game in play does not matter.
    pub quick: Shim,
    /// The start of the game in play, or `None` while the shim cannot follow that game.
    pub in_play: Option<Reading>,
    /// The number of the next change to the game, and the last change as it was sent, with its reply.
    pub next_id: u64,
    pub last_change: Option<(String, String)>,
    /// The requests since the last game was started.
    history: Vec<String>,
    /// How many requests this group has made, and which of the device's verbs they had.
    pub sent: (usize, BTreeSet<String>),
    /// What was not checked.
    pub notes: Vec<Checked>,
}

impl<'a> Exam<'a> {
    pub fn new(subject: &'a mut dyn Subject, seed: u32) -> Result<Self, Error> {
        let reply = subject.ask(&["info".to_owned()])?.concat();
        let (request, right) = ("info".to_owned(), "ok nimrom protocol=1 ...".to_owned());
        let unknown = Error::Fault { request, reply: reply.clone(), right, before: Vec::new() };
        let device = Device::new(reply).ok_or(unknown)?;
        let (draw, quick) = (Draw::new(seed), Shim::new().with_effort(0.001));
        let sent = (2, ["help", "info"].map(str::to_owned).into());
        let (shims, in_play, next_id, last_change, history, notes) = Default::default();
        Ok(Self {
            subject,
            device,
            draw,
            shims,
            quick,
            in_play,
            next_id,
            last_change,
            history,
            sent,
            notes,
        })
    }

    /// Ends a group of checks. If it has made no request, that is for this `reason`.
    pub fn finding(&mut self, subject: String, reason: &'static str) -> Checked {
        match take(&mut self.sent) {
            (0, _) => Checked::Skipped { subject, reason },
            (requests, verbs) => {
                Checked::Passed { subject, verbs: Vec::from_iter(verbs), requests }
            }
        }
    }

    pub fn note(&mut self, note: Checked) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn trust(&mut self, bound: impl ToString) {
        self.note(Checked::Trusted(bound.to_string()));
    }

    pub fn fault(&self, request: &str, reply: &str, right: &str) -> Error {
        let [request, reply, right] = [request, reply, right].map(str::to_owned);
        Error::Fault { request, reply, right, before: self.history.clone() }
    }

    /// The shim that has the game of a `reading`.
    pub fn shim(&mut self, reading: &Reading) -> &mut Shim {
        let name = reading.game.as_ref().and_then(|game| game.name());
        let shim = self.shims.entry(name.map(str::to_owned)).or_default();
        shim.in_play.own_rules = Vec::from_iter(reading.rule.clone().filter(|_| name.is_some()));
        if let Some(rule) =
            reading.rule.as_ref().filter(|_| name.is_some() && !self.device.is_computer)
            && reading.is_misere
        {
            // A board has a quotient for what it answers. With that, the shim need not search.
            let _ = shim.misere_game(rule, reading.heaps.iter().copied().max().unwrap_or(0));
        }
        shim
    }

    /// The device's replies, which are not judged.
    pub fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error> {
        let verbs = requests.iter().map(|request| verb_of(request));
        self.sent.1.extend(verbs.filter(|verb| self.device.has(verb)));
        self.sent.0 += requests.len();
        self.subject.ask(requests)
    }

    /// Makes one request, which must get this reply.
    pub fn expect(&mut self, request: &str, right: &str) -> Result<(), Error> {
        let reply = self.ask(&[request.to_owned()])?.concat();
        agrees(&reply, right).then_some(()).ok_or_else(|| self.fault(request, &reply, right))?;
        self.history.push(request.to_owned());
        Ok(())
    }

    /// Makes each of the `requests` that can be sent, and judges its reply.
    pub fn hold(&mut self, requests: &[String]) -> Result<(), Error> {
        for group in requests.chunk_by(|a, b| !is_change(a) && !is_change(b)) {
            if is_change(&group[0]) {
                self.change(&group[0], true)?;
                continue;
            }
            let read =
                group.iter().filter_map(|request| Some((request.clone(), self.read(request)?)));
            let (requests, readings): (Vec<_>, Vec<_>) = read.unzip();
            for (index, reply) in self.ask(&requests)?.iter().enumerate() {
                self.judge(&requests[index], &readings[index], reply)?;
            }
        }
        Ok(())
    }

    /// Asks for a change to the game, perhaps with no `id`, and tells whether the device has made it.
    pub fn change(&mut self, request: &str, has_id: bool) -> Result<bool, Error> {
        let Some(reading) = self.read(request) else { return Ok(false) };
        let sent = if has_id { with_id(request, self.next_id) } else { request.to_owned() };
        let repeats = self.subject.repeats();
        let reply = self.ask(std::slice::from_ref(&sent))?.concat();
        if !has_id && self.subject.repeats() > repeats {
            // It was sent again, so it may have counted twice.
            (self.in_play, self.last_change) = (None, None);
            return self.learn_id().map(|()| false);
        }
        let is_made = reply.starts_with("ok");
        if is_made {
            (self.next_id, self.last_change) =
                (self.next_id + 1, Some((sent.clone(), reply.clone())));
        }
        if is_made && reading.is_watched {
            self.in_play = Some(reading.clone()).filter(|start| start.rule.is_some());
        }
        self.judge(&sent, &reading, &reply)?;
        if is_made && verb_of(request) == "new" {
            self.history = vec![sent];
        }
        Ok(is_made)
    }

    /// Asks for the number of the next change.
    pub fn learn_id(&mut self) -> Result<(), Error> {
        let reply = self.ask(&["new id=0".to_owned()])?.concat();
        let next = usage::next_id(&reply).filter(|&next| next > 0);
        self.next_id = next.ok_or_else(|| self.fault("new id=0", &reply, "err wrong-id next=N"))?;
        Ok(())
    }

    /// Fails at a wrong `reply`, unless the rule was only a guess. The guess was wrong then, and is dropped.
    pub fn judge(&mut self, request: &str, reading: &Reading, reply: &str) -> Result<(), Error> {
        if let Some(right) = self.other_reply(request, reading, reply)? {
            let Some(game) = reading.game.as_ref().filter(|_| reading.is_guess) else {
                return Err(self.fault(request, reply, &right));
            };
            if self.device.rules.insert(game.clone(), None).is_none() {
                let proof = format!("{request:?} got {reply:?}, where nimrom's gives {right:?}");
                self.note(Checked::UnlearntGame(format!("{game}, a rule of its own: {proof}")));
            }
            self.in_play = None;
        }
        if self.last_change.is_none() {
            self.history.drain(..self.history.len().saturating_sub(RECENT - 1));
        }
        self.history.push(request.to_owned());
        Ok(())
    }

    /// What the device should have said, if its `reply` is wrong.
    fn other_reply(
        &mut self,
        sent: &str,
        reading: &Reading,
        reply: &str,
    ) -> Result<Option<String>, Error> {
        // The draw's nonsense words have `zq`, which no reply has a reason to say.
        if reply.to_lowercase().contains("zq") || !reply.bytes().all(is_printable) {
            return Ok(Some("printable ASCII that does not quote the request".to_owned()));
        }
        let mut refusals =
            reading.must.iter().chain(&reading.may).map(|code| format!("err {code}"));
        let due = refusals.clone().next().filter(|_| !reading.must.is_empty());
        if refusals.any(|refusal| agrees(reply, &refusal)) {
            return Ok(None);
        }
        if reading.is_watched && code(reply).is_some() {
            // A watcher may refuse with any code. But it sees only the heaps, whatever the other words.
            let plain = request("new", &reading.heaps, None, Play::Normal);
            let history = self.history.clone();
            if sent != with_id(&plain, self.next_id) && self.change(&plain, true)? {
                self.history = history;
                return Ok(due.or(Some(format!("ok, as for {plain}"))));
            }
            self.trust("its refusal of some heaps in every start, as a Watcher may refuse them");
            return Ok(None);
        }
        if due.is_some() {
            return Ok(due);
        }
        if let (Some(game), None) = (&reading.game, &reading.rule) {
            self.note(Checked::UnlearntGame(format!("the rule of {game}, and so its play")));
            return Ok((!reply.starts_with("ok")).then(|| "ok, and an answer".to_owned()));
        }
        let shim = self.shim(reading);
        shim.in_play.before_reply = None;
        let right = say(shim, &reading.words);
        let is_right = agrees(reply, &right)
            || (reading.level < Level::Perfect && follow(shim, reading, reply).is_some());
        if reply.starts_with("ok") && code(&right) == Some("too-big") {
            self.trust("answers that this computer cannot find at its usual effort");
            self.in_play = None;
            return Ok(None);
        }
        Ok((!is_right).then_some(right))
    }
}

/// Takes back the shim's last move, and makes a legal one after which it too would give this `reply`.
fn follow(shim: &mut Shim, start: &Reading, reply: &str) -> Option<()> {
    let before = shim.in_play.before_reply.clone()?;
    let heaps = field::<String>(reply, "heaps=")?;
    let after: Vec<u64> = heaps.split(',').map(|size| size.parse().ok()).collect::<Option<_>>()?;
    let heap = before.heaps().iter().zip(&after).position(|(old, new)| old != new)?;
    let (size, part) = (before.heaps()[heap], after[heap]);
    let other = if after.len() > before.heaps().len() { after[heap + 1] } else { 0 };
    let rules = start.rule.as_ref()?.rules(size).ok()?;
    // A lone part may stand on either side of the pins that fell.
    [Leave::two(part, other), Leave::two(other, part)].into_iter().find_map(|leave| {
        let duel = &mut shim.in_play.seat.duel;
        duel.clone_from(&before);
        duel.make(&*rules, Move { heap, take: leave.taken_from(size), leave: Some(leave) }).ok()?;
        agrees(reply, &say(shim, "board")).then_some(())
    })
}

/// Whether a `request` would change the game in play, and so takes an `id`.
pub fn is_change(request: &str) -> bool {
    verb_of(request) == BARE || usage::find(request).is_some_and(|(_, kind)| kind == Kind::Change)
}

/// A `request` with this `id` after its verb.
pub fn with_id(request: &str, id: impl ToString) -> String {
    let (verb, words) =
        request.split_at(request.find(|c: char| !c.is_alphabetic()).unwrap_or(request.len()));
    format!("{verb} id={} {}", id.to_string(), words.trim()).trim().to_owned()
}

/// A shim's whole reply.
pub fn say(shim: &mut Shim, request: &str) -> String {
    match shim.ask(request) {
        Ok(reply) => format!("ok {reply}").trim_end().to_owned(),
        Err(refusal) => refusal.to_string(),
    }
}

/// The code of a refusal.
pub fn code(reply: &str) -> Option<&str> {
    reply.strip_prefix("err ")?.split(' ').next()
}

/// A refusal's explanation may change, and more keys may follow those that `board` must have.
pub fn agrees(reply: &str, right: &str) -> bool {
    match code(right) {
        Some(code) if code != "wrong-id" => reply.starts_with(&format!("err {code} ")),
        _ if right.starts_with("ok heaps=") => {
            let more = reply.strip_prefix(right).filter(|more| !more.contains(" pins="));
            more.is_some_and(|more| more.is_empty() || more.starts_with(' '))
        }
        _ => reply == right,
    }
}
