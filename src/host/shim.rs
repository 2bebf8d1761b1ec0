//! [`Shim`], which answers the line protocol on a computer, with no board attached.

use std::cell::RefCell;
use std::fmt;
use std::hint::select_unpredictable;
use std::io::{Read, Write};
use std::ops::RangeInclusive;

use super::game_name::DEFAULT;
use super::judge::{self, Case, Solve};
use super::solver::{Depth, Each, Questions, STEPS_PER_EFFORT, Solver, Work, memory, source};
use super::state::{Host, InPlay, Metered};
use super::{Backend, Error, GameName, Problem, Progress, WinningMoves, chunks, verbs};
use crate::console::{self, Console, Serve};
use crate::rule::HeapGame;
use crate::{Move, MoveSet, Outcome, Periodicity, Play};

pub(super) const LINE: usize = 65_536;
const RX: usize = 65_536;
const NO_TABLE: console::Error = console::Error::new(
    &"too-big a baked list has up to 255 moves and a period within 2^26 values; bake! takes any range",
);

/// A stand-in for a board, which runs on this computer. It answers requests with the same console code
/// as a board does, but with a stronger solver and larger limits.
///
/// Its typed calls, such as [`Backend::outcome`], go straight to the solver and are never made into
/// text. So they take any number of heaps.
pub struct Shim {
    solver: Box<Solver>,
    pub(super) in_play: Box<InPlay>,
    echo: bool,
    /// The most steps of work for one request.
    limit: u64,
    watch: Box<dyn FnMut(Progress) + Send + Sync>,
}

impl Shim {
    /// The line that greets a person at a computer's terminal.
    pub const BANNER: &str = "# nimrom: type new to play, help for more, or Ctrl-C to leave";

    /// A shim with echo off, nothing solved yet, and an [effort](Self::with_effort) of 1.
    pub fn new() -> Self {
        Self {
            solver: Box::default(),
            in_play: Box::new(InPlay::new()),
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

    /// Solves a named game, such as Kayles, and gives it as a game for a [`Sum`](crate::Sum) or a
    /// [`Match`](crate::Match). It is solved up to the heap `last`, or for every heap if its period is
    /// proved before that. For a list of moves, use a [`Workspace`](crate::Workspace) instead.
    ///
    /// # Errors
    /// If a computer does not know the name, or the heap is out of reach.
    pub fn heap_game<'a>(
        &'a mut self,
        game: &'a GameName,
        last: u64,
    ) -> Result<HeapGame<'a>, Error> {
        self.solve(game, last, None)?;
        Ok(self.solver.named(game)?.game(game, false)?)
    }

    /// [`Self::heap_game`], but solved for misère play as well as normal play.
    ///
    /// # Errors
    /// As for `heap_game`. The refusal says how far the game's misère play is solved.
    pub fn misere_game<'a>(
        &'a mut self,
        game: &'a GameName,
        last: u64,
    ) -> Result<HeapGame<'a>, Error> {
        self.solve(game, last, Some(last))?;
        Ok(self.solver.named(game)?.game(game, true)?)
    }

    /// In a build script, solves a game for [`baked!`](crate::baked): up to the heap `last`, and in
    /// misère play up to the heap `misere` if that is given. `u64::MAX` asks for a period. A list of
    /// moves always gets its period, and so every heap in both kinds of play.
    ///
    /// # Errors
    /// If a computer does not know the name, a heap is out of reach, or cargo's `OUT_DIR` cannot be
    /// written to.
    pub fn bake(&mut self, game: &GameName, last: u64, misere: Option<u64>) -> Result<(), Error> {
        if let Some(list) = game.to_string().strip_prefix("moves=") {
            let table =
                list.parse::<MoveSet<255>>().ok().and_then(|set| source::table(set.as_slice()));
            return source::save(None, Some(table.ok_or(NO_TABLE)?)).map_err(Error::Output);
        }
        // Start with a fresh solver. One that earlier requests had taken past `last` would bake larger
        // tables than were asked for.
        *self.solver = Solver::default();
        self.solve(game, last.max(misere.unwrap_or(0)), misere).map_err(|refusal| {
            Error::Refused(refusal.to_string().replace("--effort", "Shim::with_effort"))
        })?;
        source::save(Some(self.solver.named(game)?.source(game, misere.is_some())), None)
            .map_err(Error::Output)
    }

    fn solve(&mut self, game: &GameName, last: u64, misere: Option<u64>) -> Result<(), Error> {
        let work = &mut Work::new(self.limit, &mut self.watch);
        self.solver.solve(game, (last, misere), work).map_err(|refusal| self.in_full(refusal))
    }

    fn in_full(&self, refusal: console::Error) -> Error {
        Error::Refused(format!("err {refusal}{}", self.solver.detail(refusal)))
    }

    /// Puts a `question` about a game to the solver.
    fn put<T>(
        &mut self,
        game: Option<&GameName>,
        question: impl FnMut(&mut dyn Questions) -> Result<T, console::Error>,
    ) -> Result<T, Error> {
        let work = &mut Work::new(self.limit, &mut self.watch);
        self.solver
            .ask(game.unwrap_or(&DEFAULT), work, question)
            .map_err(|refusal| self.in_full(refusal))
    }

    /// Runs `scan`, which computes a result for each of `heaps` and passes those to `each` a slice at a
    /// time. If the solver runs out of memory, it frees what it holds and runs `scan` again. That run
    /// begins at the first heap that `each` has not had, so no result is passed twice.
    fn scan<T>(
        &mut self,
        game: Option<&GameName>,
        mut heaps: RangeInclusive<u64>,
        each: &mut dyn FnMut(&[T]) -> Result<(), Error>,
        scan: impl Fn(
            &mut dyn Questions,
            RangeInclusive<u64>,
            Each<'_, T>,
        ) -> Result<(), console::Error>,
    ) -> Result<(), Error> {
        let mut taken = Ok(());
        let scanned = self.put(game, |game| {
            scan(game, heaps.clone(), &mut |part| {
                heaps.nth(part.len() - 1);
                taken = each(part);
                // The solver cannot carry an error of `each`. So any refusal is returned just to stop
                // the scan, and the real error, in `taken`, replaces it below.
                taken.as_ref().copied().or(Err(console::Error::BAD_ARGS))
            })
        });
        taken.and(scanned)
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
            self.sent = chunks::send(self.output, &self.text);
        }
        self.text.clear();
    }
}

impl Backend for Shim {
    fn serve(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        let outbox = RefCell::new(Outbox { output, text: Vec::new(), sent: Ok(()) });
        // The solver calls this during a slow request. It sends the replies to earlier requests, so
        // that they do not wait for the slow one.
        let watch = &mut |progress| {
            outbox.borrow_mut().flush();
            (self.watch)(progress);
        };
        let solver = Metered { solver: &mut self.solver, limit: self.limit, watch };
        let host = Host::new(solver, &mut self.in_play);
        let mut console: Console<_, _, LINE, RX> = Console::serving(host, verbs::ALL);
        console.echo = self.echo;
        let served = chunks::for_each_chunk(input, |chunk| {
            // Replies can be many times as long as their requests, so they are sent after every 4,096
            // bytes of input, which bounds the memory that they take.
            chunk.chunks(4096).try_for_each(|mut bytes| {
                while !bytes.is_empty() {
                    bytes = console.feed(bytes);
                    console.drain(chunks::with_lf(&mut outbox.borrow_mut().text));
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
        game: Option<&GameName>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Outcome, Error> {
        self.put(game, |game| game.outcome(heaps, play))
    }

    fn value(&mut self, game: Option<&GameName>, heaps: &[u64]) -> Result<u64, Error> {
        self.put(game, |game| game.value(heaps))
    }

    fn winning_move(
        &mut self,
        game: Option<&GameName>,
        heaps: &[u64],
        play: Play,
    ) -> Result<Option<Move>, Error> {
        self.put(game, |game| game.winning_move(heaps, play))
    }

    fn winning_moves(
        &mut self,
        game: Option<&GameName>,
        heaps: &[u64],
        play: Play,
    ) -> Result<WinningMoves, Error> {
        self.put(game, |game| game.winning_moves(heaps, play))
    }

    fn table_in_parts(
        &mut self,
        game: Option<&GameName>,
        heaps: RangeInclusive<u64>,
        each: &mut dyn FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.scan(game, heaps, each, |game, heaps, each| game.table(heaps, each))
    }

    fn outcomes_in_parts(
        &mut self,
        game: Option<&GameName>,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: &mut dyn FnMut(&[Outcome]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.scan(game, heaps, each, |game, heaps, each| game.outcomes(heaps, play, each))
    }

    fn period(&mut self, game: Option<&GameName>) -> Result<Periodicity, Error> {
        self.put(game, |game| game.period(Depth::Values))
    }

    fn outcome_period(&mut self, game: Option<&GameName>) -> Result<Periodicity, Error> {
        self.put(game, |game| game.period(Depth::Outcomes))
    }

    fn misere_period(&mut self, game: Option<&GameName>) -> Result<(Periodicity, u128), Error> {
        self.put(game, |game| game.misere_period())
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

/// Answers a contest's cases on this computer. The `Vec` is a buffer for the answers' text, which is
/// used again for each batch.
struct Local(Vec<u8>);

impl Solve for Local {
    fn solve<C: Case>(&mut self, cases: &[C], output: &mut dyn Write) -> Result<(), Error> {
        // Each of the two answers is padded with LFs to a `u64`. All 8 bytes are copied, and the next
        // answer overwrites the padding. So no branch depends on who wins, which the processor could
        // not predict.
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
        chunks::send(output, &self.0[..len])
    }
}
