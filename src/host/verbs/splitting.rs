//! Each verb's reply about a game that `game=` names.

use super::{Reply, Request};
use crate::TooBig;
use crate::host::solver::{Solved, Work};
use crate::rule::HeapMove;

pub fn win(request: &Request, solved: &Solved<'_>, _: &mut Work<'_>) -> Reply {
    Ok(if solved.sum(&request.numbers) != 0 { " win" } else { " lose" }.to_owned())
}

pub fn grundy(request: &Request, solved: &Solved<'_>, _: &mut Work<'_>) -> Reply {
    Ok(format!(" {}", solved.sum(&request.numbers)))
}

pub fn find_move(request: &Request, solved: &Solved<'_>, work: &mut Work<'_>) -> Reply {
    let heaps = &request.numbers;
    let parts = |HeapMove { heap, leave }| (heap + 1, leave.taken_from(heaps[heap]), leave);
    if request.flag {
        let (count, first) = solved.winning_moves(heaps, work)?;
        let first = first.into_iter().map(parts);
        let listed = first.map(|(heap, take, leave)| format!(" {heap}:{take}:{leave}"));
        return Ok(format!(" count={count}{}", String::from_iter(listed)));
    }
    Ok(match solved.winning_move(heaps, work)?.map(parts) {
        Some((heap, take, leave)) => format!(" heap={heap} take={take} leave={leave}"),
        None => " none".to_owned(),
    })
}

pub fn table(request: &Request, solved: &Solved<'_>, _: &mut Work<'_>) -> Reply {
    let heaps = request.numbers[0]..=request.numbers[1];
    Ok(heaps.map(|heap| format!(" {}", solved.value(heap))).collect())
}

pub fn period(request: &Request, solved: &Solved<'_>, _: &mut Work<'_>) -> Reply {
    let (name, cycle) = (solved.game.name(), solved.period(request.depth()).ok_or(TooBig)?);
    Ok(format!(" game={name} preperiod={} period={}", cycle.preperiod, cycle.period))
}
