//! The console behind standard streams, with a computer's solver.

use std::cell::RefCell;
use std::fmt;
use std::hint::select_unpredictable;
use std::io::{Read, Write};
use std::ops::RangeInclusive;

use super::judge::{self, Case, Solve};
use super::solver::{DEFAULT_MOVES, Depth, STEPS_PER_EFFORT, Solved, Solver, Work};
use super::{
    Backend, Error, GameName, MoveList, Problem, Progress, WinningMoves, memory, stream, verbs,
};
use crate::console::{self, Console, Serve};
use crate::rule::{HeapGame, HeapMove};
use crate::{Outcome, Periodicity, Play, Take};

pub(super) const LINE: usize = 65_536;
const RX: usize = 65_536;

/// The boards' own console, with a computer's solver and limits.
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

    /// Solves a heap game up to the heap `last`, or to its period if that comes first, to play it
    /// with the types of [`rule`](crate::rule).
    ///
    /// # Errors
    /// If a computer does not know the name, or the heap is out of reach.
    pub fn heap_game<'a>(
        &'a mut self,
        game: &'a GameName,
        last: u64,
    ) -> Result<HeapGame<'a>, Error> {
        Ok(self.solve(game, &[last])?.game)
    }

    fn solve<'a>(&'a mut self, game: &'a GameName, heaps: &[u64]) -> Result<Solved<'a>, Error> {
        let work = &mut Work::new(self.limit, &mut self.watch);
        Ok(self.solver.heap_game(game, some(heaps)?, work)?)
    }

    /// Puts a `question` about a game to the solver.
    fn put<T>(
        &mut self,
        moves: Option<&MoveList>,
        mut question: impl FnMut(&mut Solver, &MoveList, &mut Work<'_>) -> Result<T, console::Error>,
    ) -> Result<T, console::Error> {
        let (work, list) =
            (&mut Work::new(self.limit, &mut self.watch), moves.unwrap_or(&DEFAULT_MOVES));
        self.solver.ask(work, |solver, work| question(solver, list, work))
    }

    /// Has `scan` give `each` the parts for `heaps`. If it starts again, it goes on where it was.
    fn scan<T>(
        &mut self,
        moves: Option<&MoveList>,
        mut heaps: RangeInclusive<u64>,
        each: &mut dyn FnMut(&[T]) -> Result<(), Error>,
        scan: impl Fn(
            &mut Solver,
            &MoveList,
            RangeInclusive<u64>,
            &mut Work<'_>,
            &mut dyn FnMut(&[T]) -> Result<(), console::Error>,
        ) -> Result<(), console::Error>,
    ) -> Result<(), Error> {
        let mut taken = Ok(());
        let scanned = self.put(moves, |solver, list, work| {
            scan(solver, list, heaps.clone(), work, &mut |part| {
                heaps.nth(part.len() - 1);
                taken = each(part);
                // Any refusal stops the scan, and `taken` is given in its place.
                taken.as_ref().copied().or(Err(console::Error::BAD_ARGS))
            })
        });
        taken.and(scanned.map_err(Error::from))
    }
}

/// A sum has a heap at least.
fn some(heaps: &[u64]) -> Result<&[u64], console::Error> {
    if heaps.is_empty() { Err(console::Error::BAD_ARGS) } else { Ok(heaps) }
}

/// Room for an item for each of `heaps`.
fn room_for<T>(heaps: &RangeInclusive<u64>) -> Result<Vec<T>, console::Error> {
    let mut items = Vec::new();
    memory::reserve(&mut items, heaps.size_hint().0).map(|()| items)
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
        let host = verbs::Host::new(&mut self.solver, self.limit, watch);
        let mut console: Console<_, _, LINE, RX> = Console::serving(host, verbs::ALL);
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
        Ok(self.put(moves, |solver, list, work| solver.outcome(list, heaps, play, work))?)
    }

    fn value(&mut self, moves: Option<&MoveList>, heaps: &[u64]) -> Result<u64, Error> {
        Ok(self.put(moves, |solver, list, work| solver.value(list, heaps, work))?)
    }

    fn winning_move(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Option<Take>, Error> {
        Ok(self.put(moves, |solver, list, work| solver.winning_move(list, heaps, play, work))?)
    }

    fn winning_moves(
        &mut self,
        moves: Option<&MoveList>,
        heaps: &[u64],
        play: Play,
    ) -> Result<WinningMoves, Error> {
        Ok(self.put(moves, |solver, list, work| solver.winning_moves(list, heaps, play, work))?)
    }

    fn table(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
    ) -> Result<Vec<u64>, Error> {
        let mut all = room_for(&heaps)?;
        self.table_in_parts(moves, heaps, &mut |part| {
            Ok(memory::extend(&mut all, part.iter().copied())?)
        })?;
        Ok(all)
    }

    fn outcomes(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        play: Play,
    ) -> Result<Vec<Outcome>, Error> {
        let mut all = room_for(&heaps)?;
        self.outcomes_in_parts(moves, heaps, play, &mut |part| {
            Ok(memory::extend(&mut all, part.iter().copied())?)
        })?;
        Ok(all)
    }

    fn table_in_parts(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        each: &mut dyn FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.scan(moves, heaps, each, |solver, list, heaps, work, each| {
            solver.table(list, heaps, work, each)
        })
    }

    fn outcomes_in_parts(
        &mut self,
        moves: Option<&MoveList>,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: &mut dyn FnMut(&[Outcome]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.scan(moves, heaps, each, |solver, list, heaps, work, each| {
            solver.outcomes(list, heaps, play, work, each)
        })
    }

    fn period(&mut self, moves: Option<&MoveList>) -> Result<Periodicity, Error> {
        Ok(self.put(moves, |solver, list, work| solver.period(list, Depth::Values, work))?)
    }

    fn outcome_period(&mut self, moves: Option<&MoveList>) -> Result<Periodicity, Error> {
        Ok(self.put(moves, |solver, list, work| solver.period(list, Depth::Outcomes, work))?)
    }

    fn outcome_of(&mut self, game: &GameName, heaps: &[u64]) -> Result<Outcome, Error> {
        Ok(Outcome::win_if(self.value_of(game, heaps)? != 0))
    }

    fn value_of(&mut self, game: &GameName, heaps: &[u64]) -> Result<u64, Error> {
        Ok(self.solve(game, heaps)?.sum(heaps))
    }

    fn winning_move_of(
        &mut self,
        game: &GameName,
        heaps: &[u64],
    ) -> Result<Option<HeapMove>, Error> {
        let work = &mut Work::new(self.limit, &mut self.watch);
        Ok(self.solver.heap_game(game, some(heaps)?, work)?.winning_move(heaps, work)?)
    }

    fn table_of(&mut self, game: &GameName, heaps: RangeInclusive<u64>) -> Result<Vec<u64>, Error> {
        let solved = self.solve(game, &[*heaps.end()])?;
        Ok(memory::collect(heaps.map(|heap| solved.value(heap)))?)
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
        memory::grow(&mut self.0, 8 * cases.len())?;
        let mut len = 0;
        for case in cases {
            let (word, width) = select_unpredictable(case.is_win(), win, loss);
            self.0[len..len + 8].copy_from_slice(&word.to_ne_bytes());
            len += width;
        }
        stream::send(output, &self.0[..len])
    }
}
