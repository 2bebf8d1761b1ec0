//! Sending requests to the device, and judging its replies. The folder's `mod.rs` defines the terms.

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

/// How many earlier requests the report of a fault lists, if no game has been started.
const RECENT: usize = 8;

/// One run of the suite: the device, what has been learnt about it, and the shims that predict its
/// replies.
pub struct Exam<'a> {
    pub subject: &'a mut dyn Subject,
    pub device: Device,
    pub draw: Draw,
    /// The shims that give the right replies, by the name of their game. A shim remembers its solution
    /// of only the last game, so each named game has its own shim, to save solving it again. All lists
    /// of moves share the one under `None`.
    shims: HashMap<Option<String>, Shim>,
    /// A shim with a very low limit of work, for side questions such as whether a request is well
    /// formed. Its game in play need not match the device's.
    pub quick: Shim,
    /// The reading of the `new` that began the game in play, or `None` while the shim cannot follow
    /// that game, as when it does not know the rule.
    pub in_play: Option<Reading>,
    /// The `id` that the next change to the game must have. `last_change` has the last change as it was
    /// sent, and its reply.
    pub next_id: u64,
    pub last_change: Option<(String, String)>,
    /// The change before the last, as it was sent, or nothing if there was none.
    pub change_before: String,
    /// The requests since the last game was started.
    history: Vec<String>,
    /// How many requests the present group has made, and which of the device's verbs they used.
    pub sent: (usize, BTreeSet<String>),
    /// Findings about what could not be checked, which are reported at the end.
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
        let (shims, in_play, next_id, last_change, change_before, history, notes) =
            Default::default();
        Ok(Self {
            subject,
            device,
            draw,
            shims,
            quick,
            in_play,
            next_id,
            last_change,
            change_before,
            history,
            sent,
            notes,
        })
    }

    /// Ends a group of checks, and gives its finding: that it passed, or if it made no request, that it
    /// was skipped for this `reason`.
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

    /// The shim that should answer the request of this `reading`, made ready to play its game.
    pub fn shim(&mut self, reading: &Reading) -> &mut Shim {
        let name = reading.game.as_ref().and_then(|game| game.name());
        let shim = self.shims.entry(name.map(str::to_owned)).or_default();
        shim.in_play.own_rules = Vec::from_iter(reading.rule.clone().filter(|_| name.is_some()));
        if let Some(rule) =
            reading.rule.as_ref().filter(|_| name.is_some() && !self.device.is_computer)
            && reading.is_misere
        {
            // Have the shim work out the game's misère quotient, the table that decides misère play.
            // One exists for any heap that a board answers, and with it the shim need not search the
            // position.
            let _ = shim.misere_game(rule, reading.heaps.iter().copied().max().unwrap_or(0));
        }
        shim
    }

    /// Sends the `requests`, counts them, and returns the device's replies without judging them.
    pub fn ask(&mut self, requests: &[String]) -> Result<Vec<String>, Error> {
        let verbs = requests.iter().map(|request| verb_of(request));
        self.sent.1.extend(verbs.filter(|verb| self.device.has(verb)));
        self.sent.0 += requests.len();
        self.subject.ask(requests)
    }

    /// Makes one request, and fails unless its reply [`agrees`] with the `right` one.
    pub fn expect(&mut self, request: &str, right: &str) -> Result<(), Error> {
        let reply = self.ask(&[request.to_owned()])?.concat();
        agrees(&reply, right).then_some(()).ok_or_else(|| self.fault(request, &reply, right))?;
        self.history.push(request.to_owned());
        Ok(())
    }

    /// Makes each of the `requests` and judges its reply. It skips those that [`Self::read`] says are
    /// not to be sent. Each change goes alone, and the requests between changes go as a batch.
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

    /// Sends a request that changes the game in play, judges the reply, and returns whether the device
    /// made the change. The next `id` is added to the request if `has_id` is true.
    pub fn change(&mut self, request: &str, has_id: bool) -> Result<bool, Error> {
        let Some(reading) = self.read(request) else { return Ok(false) };
        let sent = if has_id { with_id(request, self.next_id) } else { request.to_owned() };
        let repeats = self.subject.repeats();
        let reply = self.ask(std::slice::from_ref(&sent))?.concat();
        if !has_id && self.subject.repeats() > repeats {
            // The client had to send the request again, and with no `id` the device may have carried it
            // out twice. So the state of its game is no longer known.
            (self.in_play, self.last_change) = (None, None);
            return self.learn_id().map(|()| false);
        }
        let is_made = reply.starts_with("ok");
        if is_made {
            self.change_before = self.last_change.take().unwrap_or_default().0;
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

    /// Learns the `id` of the next change, by sending `id=0`. That is never right, and the refusal
    /// names the one that is.
    pub fn learn_id(&mut self) -> Result<(), Error> {
        let reply = self.ask(&["new id=0".to_owned()])?.concat();
        let next = usage::next_id(&reply).filter(|&next| next > 0);
        self.next_id = next.ok_or_else(|| self.fault("new id=0", &reply, "err wrong-id next=N"))?;
        Ok(())
    }

    /// Fails if the device's `reply` to `request` is wrong. The exception is a game whose rule was only
    /// guessed from its name. A difference there is taken to show that the firmware has a rule of its
    /// own, so the guess is dropped and the suite goes on.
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
        // A reply must never quote its request. The nonsense words in our requests contain `zq`, which
        // no reply has any other reason to say.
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
            // A firmware's `Watcher` may refuse a `new` with any code. But it sees only the heaps, so
            // if this refusal was the watcher's, a plain `new` with the same heaps must be refused too.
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

/// Makes the shim's game follow the device's, when the device has chosen another move than the shim, as
/// it may below the level `perfect`. It takes back the shim's own move, and makes the one that the
/// device's `reply` shows. It returns `None` if no legal move leads to that reply.
fn follow(shim: &mut Shim, start: &Reading, reply: &str) -> Option<()> {
    let before = shim.in_play.before_reply.clone()?;
    let heaps = field::<String>(reply, "heaps=")?;
    let after: Vec<u64> = heaps.split(',').map(|size| size.parse().ok()).collect::<Option<_>>()?;
    let heap = before.heaps().iter().zip(&after).position(|(old, new)| old != new)?;
    let (size, part) = (before.heaps()[heap], after[heap]);
    let other = if after.len() > before.heaps().len() { after[heap + 1] } else { 0 };
    let rules = start.rule.as_ref()?.rules(size).ok()?;
    // If the move left just one heap, the sizes do not show whether that stands to the left or the
    // right of the pins that fell. So try both.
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

/// The shim's reply to `request` as a device would send it, with its `ok` or `err`.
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

/// Whether a device's `reply` matches the `right` one. A refusal need only have the same code, except
/// for `wrong-id`, whose text is fixed. A reply that shows the heaps may have more keys at its end,
/// which a firmware can add. Any other reply must be exactly the same.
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
