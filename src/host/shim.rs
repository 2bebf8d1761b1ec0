//! The console behind standard streams, with a computer's solver.

use std::cell::RefCell;
use std::fmt;
use std::hint::select_unpredictable;
use std::io::{Read, Write};
use std::ops::RangeInclusive;

use super::games::HostGames;
use super::judge::{self, Case, Solve};
use super::solver::{Depth, STEPS_PER_EFFORT, Solver, Work};
use super::{Backend, Error, MoveList, Problem, Progress, WinningMoves, stream, verbs};
use crate::console::{self, Console, Serve};
use crate::verbs::standard::all;
use crate::{Game, Outcome, Play, Sum, Take, TooBig};

pub(super) const LINE: usize = 65_536;
const RX: usize = 65_536;

/// The boards' own console and verbs, with a computer's solver and limits.
///
/// Its typed calls go straight to the solver, and so take any number of heaps.
pub struct Shim {
    solver: Box<Solver>,
    echo: bool,
    /// The most steps of work for one request.
    limit: u64,
    watch: Box<dyn FnMut(Progress) + Send + Sync>,
}

impl Shim {
    /// A shim with echo off, nothing solved yet, and an effort of 1.
    pub fn new() -> Self {
        Self {
            solver: Box::default(),
            echo: false,
            limit: STEPS_PER_EFFORT,
            watch: Box::new(|_| {}),
        }
    }

    /// Lets a request do `effort` times the usual work before it is refused as `too-big`. The usual
    /// takes up to about 20 seconds. It is counted, not timed, so a reply never depends on the load.
    #[must_use]
    pub fn with_effort(self, effort: f64) -> Self {
        Self { limit: (effort * STEPS_PER_EFFORT as f64) as u64, solver: Box::default(), ..self }
    }

    /// Calls `watch` every few milliseconds while a request takes long.
    #[must_use]
    pub fn with_progress(self, watch: impl FnMut(Progress) + Send + Sync + 'static) -> Self {
        Self { watch: Box::new(watch), ..self }
    }

    fn solve(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        depth: Depth,
    ) -> Result<&Solver, Error> {
        if heaps.is_empty() {
            return Err(console::Error::BAD_ARGS.into());
        }
        let work = &mut Work { done: 0, limit: self.limit, watch: &mut self.watch };
        self.solver.solve(moves, heaps, depth, work)?;
        Ok(&self.solver)
    }

    /// The sum of `heaps`. One heap may be solved only to `depth`.
    fn sum<'a>(
        &'a mut self,
        moves: Option<&MoveList>,
        heaps: &'a [u64],
        depth: Depth,
    ) -> Result<Sum<'a>, Error> {
        let solver =
            self.solve(moves, heaps, if heaps.len() == 1 { depth } else { Depth::Values })?;
        Ok(Sum::new(solver, heaps).map_err(console::Error::from)?)
    }
}

impl Default for Shim {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Shim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shim")
            .field("echo", &self.echo)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}

/// Replies on their way to the output.
struct Outbox<'a> {
    output: &'a mut dyn Write,
    text: Vec<u8>,
    sent: Result<(), Error>,
}

impl Outbox<'_> {
    fn flush(&mut self) {
        if self.sent.is_ok() && !self.text.is_empty() {
            self.sent = stream::send(self.output, &self.text);
        }
        self.text.clear();
    }
}

impl Backend for Shim {
    fn serve(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        let outbox = RefCell::new(Outbox { output, text: Vec::new(), sent: Ok(()) });
        // No reply waits for a slow request behind it.
        let watch = &mut |progress| {
            outbox.borrow_mut().flush();
            (self.watch)(progress);
        };
        let games = HostGames::new(&mut self.solver, self.limit, watch);
        let verbs = all(verbs::Move::default(), verbs::Period::default());
        let mut console: Console<_, _, LINE, RX> = Console::serving(games, verbs);
        console.echo = self.echo;
        let served = stream::for_each_chunk(input, |chunk| {
            // Replies can be many times as long as their requests.
            chunk.chunks(4096).try_for_each(|mut bytes| {
                while !bytes.is_empty() {
                    bytes = console.feed(bytes);
                    console.drain(stream::with_lf(&mut outbox.borrow_mut().text));
                }
                outbox.borrow_mut().flush();
                std::mem::replace(&mut outbox.borrow_mut().sent, Ok(()))
            })
        });
        self.echo = console.echo;
        served
    }

    fn outcome(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Outcome, Error> {
        Ok(self.sum(moves, heaps, Depth::Outcomes)?.outcome(play))
    }

    fn value(&mut self, moves: Option<&MoveList>, heaps: &[u64]) -> Result<u64, Error> {
        Ok(self.sum(moves, heaps, Depth::Values)?.value())
    }

    fn winning_move(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Option<Take>, Error> {
        Ok(self.sum(moves, heaps, Depth::Outcomes)?.winning_move(play))
    }

    fn winning_moves(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<WinningMoves, Error> {
        self.sum(moves, heaps, Depth::Outcomes)?;
        let work = &mut Work { done: 0, limit: self.limit, watch: &mut self.watch };
        Ok(WinningMoves::find(&*self.solver, heaps, play, work)?)
    }

    fn table(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
    ) -> Result<Vec<u64>, Error> {
        let solver = self.solve(moves, &[*heaps.end()], Depth::Values)?;
        Ok(solver.map(heaps, |value| value).ok_or(console::Error::from(TooBig))?)
    }

    fn outcomes(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        play: Play,
    ) -> Result<Vec<Outcome>, Error> {
        let solver = self.solve(moves, &[*heaps.end()], Depth::Outcomes)?;
        let all = match play {
            Play::Normal => solver.map(heaps, |value| Outcome::win_if(value != 0)),
            Play::Misere => {
                heaps.map(|heap| Some(Outcome::win_if(solver.value(heap)? != 1))).collect()
            }
        };
        Ok(all.ok_or(console::Error::from(TooBig))?)
    }

    fn judge(
        &mut self,
        problem: Problem,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        judge::run(problem, input, output, &mut Local(Vec::new()))
    }
}

/// Answers cases with the library's functions, through this buffer.
struct Local(Vec<u8>);

impl Solve for Local {
    fn solve<C: Case>(&mut self, cases: &[C], output: &mut dyn Write) -> Result<(), Error> {
        // Every answer is copied as one padded word, so no branch depends on who wins.
        let [loss, win] = C::ANSWERS.map(|answer| {
            let mut word = [b'\n'; 8];
            word[..answer.len()].copy_from_slice(answer.as_bytes());
            (u64::from_ne_bytes(word), answer.len() + 1)
        });
        self.0.resize(8 * cases.len(), 0);
        let mut len = 0;
        for case in cases {
            let (word, width) = select_unpredictable(case.is_win(), win, loss);
            self.0[len..len + 8].copy_from_slice(&word.to_ne_bytes());
            len += width;
        }
        stream::send(output, &self.0[..len])
    }
}
