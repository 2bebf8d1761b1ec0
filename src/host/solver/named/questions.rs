//! What a request can ask about a named game, and which method answers it.
//!
//! Normal play is answered from the Grundy values. Misère play is answered from the game's quotient
//! (see `misere`) if that can be computed as far as the largest heap, and otherwise by a search of the
//! position (see `search`).

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::Kept;
use super::analysis::{Analysis, Method};
use super::misere::Monoid;
use super::search::Search;
use crate::console::Error;
use crate::host::WinningMoves;
use crate::host::solver::{Depth, Each, PAST_EFFORT, Questions, Work, outcome_period, parts};
use crate::verbs::request::NO_PERIOD;
use crate::{Move, Outcome, Periodicity, Play};

/// The refusal of a misère position that is too hard. `Solver::detail` ends its text with the largest
/// heap that the quotient covers.
pub const PAST_QUOTIENT: Error = Error::new(
    &"too-big past the limit of work, which --effort raises; misere sums are solved for heaps up to",
);

/// A misère position with at most this many counters in all is first tried by each method with a small
/// share of the work. A search may settle it quickly, whereas the quotient could use its whole share
/// and still fail.
const FEW_COUNTERS: u64 = 64;
/// The share of the work that each method gets, as the numbers to divide the limit by: first for the
/// quotient, then for the search. The short shares are for the quick first try, and the long ones for
/// the full try.
const SHORT_SHARES: [u64; 2] = [200, 8];
const LONG_SHARES: [u64; 2] = [2, 3];

/// A named game that is being asked about.
pub struct Asked<'a, 'w> {
    pub kept: &'a mut Kept,
    pub work: &'a mut Work<'w>,
}

impl Asked<'_, '_> {
    /// Solves the values up to the heap `last`, and the quotient up to `misere` if that is given.
    pub fn solve(&mut self, last: u64, misere: Option<u64>) -> Result<(), Error> {
        self.kept.solve(last, self.work)?;
        misere.map_or(Ok(()), |last| self.solve_quotient(last))
    }

    fn solve_quotient(&mut self, last: u64) -> Result<(), Error> {
        self.quotient_reaches(last, LONG_SHARES[0])?.then_some(()).ok_or(PAST_QUOTIENT)
    }

    fn quotient_reaches(&mut self, last: u64, share: u64) -> Result<bool, Error> {
        self.work.restart_with(share);
        self.kept.quotient.reaches(self.kept.rule.runs(), last, self.work)
    }

    /// Solves the game far enough for the heap `last`, which must be at least as large as each of
    /// `heaps`. Then calls `question` with an analysis of the position `heaps`. In misère play, it goes
    /// on to the next method whenever one runs out of work.
    fn decide<T>(
        &mut self,
        (heaps, last): (&[u64], u64),
        play: Play,
        mut question: impl FnMut(&mut Analysis<'_, '_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut ask = |kept: &Kept, method, work: &mut Work<'_>| {
            question(&mut Analysis::new(
                kept.rule.runs(),
                heaps,
                method_of(kept, method, last)?,
                work,
            )?)
        };
        if play == Play::Normal {
            self.kept.solve(last, self.work)?;
            self.work.restart();
            return ask(self.kept, By::Values, self.work);
        }
        let counters = heaps.iter().fold(0_u64, |sum, &heap| sum.saturating_add(heap)).max(last);
        let short = (counters <= FEW_COUNTERS).then_some((SHORT_SHARES, By::Search));
        for ([quotient, search], by) in
            short.into_iter().chain([(LONG_SHARES, By::SearchToQuotient)])
        {
            if self.quotient_reaches(last, quotient)? {
                self.work.restart_with(LONG_SHARES[1]);
                return ask(self.kept, By::Quotient, self.work);
            }
            self.work.restart_with(search);
            match ask(self.kept, by, self.work) {
                Err(PAST_EFFORT) => {}
                answer => return answer,
            }
        }
        Err(PAST_QUOTIENT)
    }
}

#[derive(Clone, Copy)]
enum By {
    Values,
    Quotient,
    /// A search to the end of the game, with no help from the quotient. This is for the quick first
    /// try. At that point an earlier request may have taken the quotient further than this one did, and
    /// using it would make the reply depend on that request.
    Search,
    /// A search that stops at any position whose heaps the quotient covers.
    SearchToQuotient,
}

/// The method that `by` names, and how many heaps it has computed a value or an element for.
fn method_of(kept: &Kept, by: By, last: u64) -> Result<(Method<'_>, usize), Error> {
    static TRIVIAL: LazyLock<Monoid> = LazyLock::new(Monoid::trivial);
    let (rule, monoid) = (kept.rule.runs(), &kept.quotient.monoid);
    Ok(match by {
        By::Values => (Method::Values(kept.values()), kept.solved().0.len()),
        By::Quotient => (Method::Quotient(kept.quotient().columns, monoid), monoid.of_heap.len()),
        By::Search => (Method::Search(Box::new(Search::new(rule, last, &TRIVIAL)?)), 0),
        By::SearchToQuotient => (Method::Search(Box::new(Search::new(rule, last, monoid)?)), 0),
    })
}

/// `heaps`, and the largest of them.
fn with_largest(heaps: &[u64]) -> Result<(&[u64], u64), Error> {
    Ok((heaps, *heaps.iter().max().ok_or(Error::BAD_ARGS)?))
}

impl Questions for Asked<'_, '_> {
    fn value(&mut self, heaps: &[u64]) -> Result<u64, Error> {
        self.solve(with_largest(heaps)?.1, None)?;
        let values = self.kept.values();
        Ok(heaps.iter().fold(0, |xor, &heap| xor ^ u64::from(values.get(heap))))
    }

    fn outcome(&mut self, heaps: &[u64], play: Play) -> Result<Outcome, Error> {
        self.decide(with_largest(heaps)?, play, |position| {
            Ok(Outcome::win_if(!position.is_lost_with(0)?))
        })
    }

    fn winning_move(&mut self, heaps: &[u64], play: Play) -> Result<Option<Move>, Error> {
        self.decide(with_largest(heaps)?, play, |position| position.winning_move())
    }

    fn winning_moves(&mut self, heaps: &[u64], play: Play) -> Result<WinningMoves, Error> {
        self.decide(with_largest(heaps)?, play, |position| position.winning_moves())
    }

    fn table(&mut self, heaps: RangeInclusive<u64>, each: Each<'_, u64>) -> Result<(), Error> {
        self.solve(*heaps.end(), None)?;
        let values = self.kept.values();
        parts(heaps)
            .try_for_each(|part| each(&Vec::from_iter(part.map(|heap| values.get(heap).into()))))
    }

    fn outcomes(
        &mut self,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: Each<'_, Outcome>,
    ) -> Result<(), Error> {
        // `decide` calls this closure again if a method runs out of work, yet `each` never gets a part
        // twice. Only a search can run out here, and it handles only heaps below 128, which all fit the
        // first part.
        self.decide((&[], *heaps.end()), play, |position| {
            parts(heaps.clone()).try_for_each(|part| {
                let outcomes = part.map(|heap| Ok(Outcome::win_if(!position.is_lost_with(heap)?)));
                each(&outcomes.collect::<Result<Vec<_>, Error>>()?)
            })
        })
    }

    fn period(&mut self, depth: Depth) -> Result<Periodicity, Error> {
        self.solve(u64::MAX, None)?;
        let values = self.kept.values();
        let cycle = values.periodicity().ok_or(NO_PERIOD)?;
        Ok(outcome_period::to_depth(cycle, depth, |heap| values.get(heap).into()))
    }

    fn misere_period(&mut self) -> Result<(Periodicity, u128), Error> {
        self.kept.rule.runs().most().ok_or(NO_PERIOD)?;
        self.solve_quotient(u64::MAX)?;
        let quotient = self.kept.quotient();
        Ok((quotient.period().ok_or(NO_PERIOD)?, quotient.order().into()))
    }
}
