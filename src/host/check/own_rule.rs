//! A rule that only the device knows. Its answers must agree with each other.

use super::exam::{Due, Exam, Reach, fault};
use crate::Play;
use crate::host::{Error, wire};

/// How many positions are tried.
const ROUNDS: u64 = 40;

pub fn check(exam: &mut Exam<'_>, reach: &Reach) -> Result<(), Error> {
    for round in 0..ROUNDS {
        let heaps = [exam.up_to(reach.last), round.min(reach.last)];
        // A split needs room for one more heap.
        let heaps = &heaps[usize::from(round % 2 == 0 || exam.limits.heaps < 3)..];
        if reach.play == Play::Normal {
            values(exam, reach, heaps)?;
        }
        if exam.has("win") && exam.has("move") {
            winning_move(exam, reach, heaps)?;
        }
    }
    Ok(())
}

/// Equal heaps cancel out, a sum's value is the XOR of its heaps', and 0 loses.
fn values(exam: &mut Exam<'_>, reach: &Reach, heaps: &[u64]) -> Result<(), Error> {
    exam.hold([reach.request("win", &[heaps[0]; 2])], Due::Just("ok lose"))?;
    if !exam.has("grundy") {
        return Ok(());
    }
    let mut sum = 0;
    for &heap in heaps {
        let request = reach.request("grundy", &[heap]);
        let (reply, table) = (exam.ask(&request)?, reach.request("table", &[heap, 1]));
        let value = reply.strip_prefix("ok ").and_then(|value| value.parse::<u64>().ok());
        sum ^= value.ok_or_else(|| fault(&request, &reply, "ok, and a value"))?;
        if exam.takes(&table) {
            exam.expect(&table, &reply)?;
        }
    }
    exam.expect(&reach.request("grundy", heaps), &format!("ok {sum}"))?;
    exam.hold([reach.request("win", heaps)], Due::Just(if sum == 0 { "ok lose" } else { "ok win" }))
}

/// A position that has a winning move is won, and what the move leaves is lost.
fn winning_move(exam: &mut Exam<'_>, reach: &Reach, heaps: &[u64]) -> Result<(), Error> {
    let (request, win) = (reach.request("move", heaps), reach.request("win", heaps));
    let reply = exam.ask(&request)?;
    let wrong = || fault(&request, &reply, "ok, and a move to a position that it calls lost");
    let Some(best) = reply.strip_prefix("ok ").and_then(wire::best_move).ok_or_else(wrong)? else {
        // In misère play a position with no move at all is won.
        return if reach.play == Play::Normal { exam.expect(&win, "ok lose") } else { Ok(()) };
    };
    exam.expect(&win, "ok win")?;
    let (&size, leave) = heaps.get(best.heap).zip(best.leave).ok_or_else(wrong)?;
    let after = [&heaps[..best.heap], &heaps[best.heap + 1..], &[leave.left, leave.right]].concat();
    let after = reach.request("win", &after);
    let is_legal = leave.taken_from(size) == best.take && leave.right < size;
    if is_legal && (!exam.takes(&after) || exam.ask(&after)? == "ok lose") {
        Ok(())
    } else {
        Err(wrong())
    }
}
