//! What is known of the device, and how one of its replies is judged.

use super::Subject;
use crate::game::Dice;
use crate::host::{Backend, Error, GameName, Limits, Shim, usage};

/// The bytes that a client may add to a request: an `id` and a checksum.
const MARGIN: usize = 16;

/// What a request must get.
#[derive(Clone, Copy)]
pub enum Due {
    /// The shim's reply.
    Answer,
    /// That, or a refusal with this code.
    AnswerOr(&'static str),
    /// This reply, or a refusal with its code.
    Just(&'static str),
}

pub struct Exam<'a> {
    pub subject: &'a mut dyn Subject,
    pub shim: Shim,
    pub dice: Dice,
    /// The reply to `info`, and what it says.
    pub info: String,
    pub limits: Limits,
    /// Which of nimrom's own verbs it has.
    verbs: Vec<&'static str>,
    /// The games that it lists and that a request can name, the default first.
    pub games: Vec<GameName>,
    /// How many requests this group has made.
    pub requests: usize,
}

impl<'a> Exam<'a> {
    pub fn new(subject: &'a mut dyn Subject) -> Result<Self, Error> {
        let info = subject.ask("info\n")?.trim_end().to_owned();
        let limits =
            Limits::parse(&info).ok_or_else(|| fault("info", &info, "ok nimrom protocol=1 ..."))?;
        let help = Vec::from_iter(subject.ask("help\n")?.lines().map(str::to_owned));
        let all = usage::QUESTIONS.into_iter().chain(["new", "take", "board"]);
        let verbs = all.filter(|verb| usage::is_ours(verb, &help) == Some(true)).collect();
        let games = Vec::from_iter(limits.game.clone());
        let mut exam = Self {
            subject,
            shim: Shim::new(),
            dice: Dice(0),
            info,
            limits,
            verbs,
            games,
            requests: 2,
        };
        if exam.has("games") {
            let reply = exam.ask("games")?;
            let mut listed = reply.split(' ').skip(1).map(GameName::from_listing);
            if listed.next().flatten() != exam.limits.game {
                return Err(fault("games", &reply, "ok, and then the game that info names"));
            }
            let most = exam.limits.moves;
            exam.games.extend(
                listed.flatten().filter(|game| game.to_string().split(',').count() <= most),
            );
        }
        Ok(exam)
    }

    pub fn summary(&self) -> String {
        match &self.verbs[..] {
            [] => "info and help, which lists no game verb of this version of nimrom".to_owned(),
            verbs => format!("info and help, which lists {}", verbs.join(", ")),
        }
    }

    pub fn has(&self, verb: &str) -> bool {
        self.verbs.contains(&verb)
    }

    /// Whether the device has the request's verb, and room for its line and its numbers.
    pub fn takes(&self, request: &str) -> bool {
        let numbers =
            request.split(' ').filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        self.fits(request) && numbers.count() <= self.limits.heaps
    }

    /// The same, however many numbers there are.
    pub fn fits(&self, request: &str) -> bool {
        request.split(' ').next().is_some_and(|verb| self.has(verb))
            && request.len() + MARGIN <= self.limits.line
    }

    /// A number from 0 to `last`, of any length alike.
    pub fn up_to(&mut self, last: u64) -> u64 {
        let [high, low, shift] = [(); 3].map(|()| u64::from(self.dice.roll()));
        let number = (high << 32 | low) >> (shift % 64);
        last.checked_add(1).map_or(number, |end| number % end)
    }

    pub fn ask(&mut self, request: &str) -> Result<String, Error> {
        Ok(self.ask_all(&[request])?.concat())
    }

    fn ask_all(&mut self, requests: &[&str]) -> Result<Vec<String>, Error> {
        self.requests += requests.len();
        let said = self.subject.ask(&(requests.join("\n") + "\n"))?;
        Ok(said.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect())
    }

    /// Makes each request that the device [takes](Self::takes), and judges its reply.
    pub fn hold(&mut self, mut cases: Vec<(String, Due)>) -> Result<(), Error> {
        cases.retain(|(request, _)| self.takes(request));
        let replies = self.ask_all(&Vec::from_iter(cases.iter().map(|(request, _)| &**request)))?;
        for (index, (request, due)) in cases.iter().enumerate() {
            let reply = replies.get(index).map_or("", String::as_str);
            let right = match due {
                Due::Just(right) => (*right).to_owned(),
                Due::AnswerOr(code) if agrees(reply, code) => continue,
                _ => self.right_reply(request)?,
            };
            // A build script may have solved more than the shim can at its usual effort.
            if matches!(due, Due::Just(_)) || !agrees(&right, "err too-big") {
                judge(request, reply, &right)?;
            }
        }
        Ok(())
    }

    /// The shim's reply, where a request that names no game plays the device's default.
    pub fn right_reply(&mut self, request: &str) -> Result<String, Error> {
        let plays = ["win", "grundy", "move", "table", "period", "new"]
            .iter()
            .any(|verb| request.starts_with(verb));
        let default = self.limits.game.as_ref().filter(|_| plays && !request.contains('='));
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

/// A refusal's explanation may change, and more keys may follow those of `board`.
pub fn agrees(reply: &str, right: &str) -> bool {
    let words = match right.split(' ').nth(1) {
        _ if right.starts_with("err ") => 2,
        Some(key) if key.starts_with("heaps=") => 3,
        _ => usize::MAX,
    };
    reply.split(' ').take(words).eq(right.split(' ').take(words))
}

pub fn judge(request: &str, reply: &str, right: &str) -> Result<(), Error> {
    if agrees(reply, right) { Ok(()) } else { Err(fault(request, reply, right)) }
}

pub fn fault(request: &str, reply: &str, right: &str) -> Error {
    Error::Fault { request: request.to_owned(), reply: reply.to_owned(), right: right.to_owned() }
}
