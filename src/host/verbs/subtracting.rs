//! Each verb's reply about a subtraction game.

use std::fmt::Write as _;

use super::{Reply, Request};
use crate::Take;
use crate::console::Error;
use crate::host::solver::{Solver, Work};

pub fn win(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Reply {
    let outcome = solver.outcome(request.list(), &request.numbers, request.play, work)?;
    Ok(if outcome.is_win() { " win" } else { " lose" }.to_owned())
}

pub fn grundy(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Reply {
    Ok(format!(" {}", solver.value(request.list(), &request.numbers, work)?))
}

pub fn find_move(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Reply {
    let (list, heaps, play) = (request.list(), &request.numbers, request.play);
    if request.flag {
        return Ok(format!(" {}", solver.winning_moves(list, heaps, play, work)?));
    }
    Ok(match solver.winning_move(list, heaps, play, work)? {
        Some(Take { heap, count }) => format!(" heap={} take={count}", heap + 1),
        None => " none".to_owned(),
    })
}

pub fn table(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Reply {
    let (heaps, mut reply) = (request.numbers[0]..=request.numbers[1], String::new());
    solver.table(request.list(), heaps, work, |values| {
        // Writing to a string cannot fail.
        values.iter().for_each(|value| _ = write!(reply, " {value}"));
        Ok::<(), Error>(())
    })?;
    Ok(reply)
}

pub fn period(request: &Request, solver: &mut Solver, work: &mut Work<'_>) -> Reply {
    let list = request.list();
    let cycle = solver.period(list, request.depth(), work)?;
    Ok(format!(" moves={list} preperiod={} period={}", cycle.preperiod, cycle.period))
}
