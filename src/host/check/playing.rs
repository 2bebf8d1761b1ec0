//! Whole games, which the device and the shim play side by side.

use super::answers::{self, Solved};
use super::exam::{Due, Exam, fault};
use crate::host::{Error, GameName, usage};
use crate::{Game, Level, Move, MoveRange, Play, Turn};

/// They fit a toy's LEDs, and in this much room no split ever has to drop an empty heap.
const HEAPS: [u64; 2] = [5, 4];
const ROOM: usize = 12;
/// The most of the device's own games that are played.
const GAMES: usize = 4;

pub fn check(exam: &mut Exam<'_>) -> Result<String, Error> {
    let nim = exam.limits.workspace.map(|_| GameName::from(MoveRange::NIM.rule()));
    let names = Vec::from_iter(exam.games.iter().take(GAMES).cloned().chain(nim));
    let (heaps, mut games) = (&HEAPS[..exam.limits.heaps.min(2)], 0);
    for name in &names {
        let Ok(rules) = name.rules(HEAPS[0]) else { continue };
        if name.name().is_some() && exam.limits.heaps < ROOM {
            continue;
        }
        for play in [Play::Normal, Play::Misere] {
            if let Some(solved) = answers::solved(exam, name, play)?
                && solved.last >= HEAPS[0]
            {
                whole_game(exam, solved, &*rules, heaps)?;
                games += 1;
            }
        }
    }
    Ok(format!("{games} games in play, with illegal moves, questions and repeated lines between"))
}

fn whole_game(
    exam: &mut Exam<'_>,
    solved: Solved<'_>,
    rules: &dyn Game,
    heaps: &[u64],
) -> Result<(), Error> {
    let has_workspace = exam.limits.workspace > Some(9) && exam.limits.moves >= 3;
    let question = if has_workspace { "win 9 moves=1,4,10" } else { "period 1" };
    let start = [&solved.request("new", heaps), question, "take 1 99", "board"];
    exam.hold(start.map(|request| (request.to_owned(), Due::Answer)).into())?;
    while exam.has("take") && exam.shim.seat.duel.turn() == Turn::Yours {
        let chosen =
            exam.shim.seat.duel.position(rules).choose_knowing(None, Level::Easy, exam.dice.roll());
        let Ok(Some(Move { heap, take, leave })) = chosen else { break };
        let leave = leave.map(|leave| format!(" leave={leave}")).unwrap_or_default();
        let words = format!("{} {take}{leave}", heap + 1);

        let (probe, right) =
            (format!("take id=0 {words}"), exam.right_reply(&format!("take {words}"))?);
        let reply = exam.ask(&probe)?;
        let id =
            usage::next_id(&reply).ok_or_else(|| fault(&probe, &reply, "err wrong-id next=N"))?;
        // The second is a repeat, which must change nothing.
        (0..2).try_for_each(|_| exam.expect(&format!("take id={id} {words}"), &right))?;
    }
    Ok(())
}
