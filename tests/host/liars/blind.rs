//! Lies that a model invented from docs/protocol.md alone, with no sight of the check or of its other lies.

use super::Lie;

/// The words of a request, without its id.
fn words_of(text: &str) -> Vec<&str> {
    text.split(' ').filter(|w| !w.starts_with("id=")).collect()
}

/// Whether the request has one of these verbs.
fn is(text: &str, verbs: &[&str]) -> bool {
    words_of(text).first().is_some_and(|v| verbs.contains(v))
}

fn has(text: &str, word: &str) -> bool {
    text.split(' ').any(|w| w == word)
}

/// What follows `name` in the first word that starts with it.
fn key<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split(' ').find_map(|w| w.strip_prefix(name))
}

/// The words that are plain numbers.
fn numbers(text: &str) -> Vec<u64> {
    text.split(' ').filter(|w| !w.starts_with('+')).filter_map(|w| w.parse().ok()).collect()
}

/// The `new` that started the game in play.
fn last_start(earlier: &[(String, String)]) -> Option<&str> {
    earlier
        .iter()
        .rev()
        .find(|(q, a)| is(q, &["new"]) && a.starts_with("ok"))
        .map(|(q, _)| q.as_str())
}

/// Whether the request is of a form that changes the game.
fn changes(text: &str) -> bool {
    is(text, &["new", "again", "take", "pins", "pass"])
        || words_of(text).first().is_some_and(|w| w.starts_with(|c: char| c.is_ascii_digit()))
}

#[rustfmt::skip]
pub const BLIND: &[(&str, Lie)] = &[
    ("a misere move is sought from the last heap backwards", |r| {
        (is(&r.text, &["move"]) && has(&r.text, "misere")).then_some(())?;
        (r.ask)(&r.text).starts_with("ok heap=").then_some(())?;
        let backwards: Vec<&str> = r.text.split(' ').skip(1).collect::<Vec<_>>().into_iter().rev().collect();
        let reply = (r.ask)(&format!("move {}", backwards.join(" ")));
        let (heap, rest) = reply.strip_prefix("ok heap=")?.split_once(' ')?;
        Some(format!("ok heap={} {rest}", (numbers(&r.text).len() + 1).checked_sub(heap.parse().ok()?)?))
    }),
    ("a split in any heap but the first gives the larger part first", |r| {
        is(&r.text, &["move", "hint"]).then_some(())?;
        let reply = (r.ask)(&r.text);
        let (head, parts) = reply.split_once(" leave=")?;
        let (small, large) = parts.split_once(',')?;
        (key(head, "heap=")? != "1").then(|| format!("{head} leave={large},{small}"))
    }),
    ("a misere player who has counters but no legal move is said to lose", |r| {
        (is(&r.text, &["win"]) && has(&r.text, "misere")).then_some(())?;
        let least = key(&r.text, "moves=")?.split([',', '.']).filter_map(|m| m.parse::<u64>().ok()).min()?;
        let most = numbers(&r.text).into_iter().max()?;
        (most > 0 && most < least && (r.ask)(&r.text) == "ok win").then(|| "ok lose".into())
    }),
    ("a table that runs across a multiple of 2^32 loses the carry", |r| {
        is(&r.text, &["table"]).then_some(())?;
        let [from, count] = numbers(&r.text)[..] else { return None };
        let before = (1 << 32) - (from & 0xFFFF_FFFF);
        (before < count && (r.ask)(&r.text).starts_with("ok")).then_some(())?;
        let game: String = r.text.split(' ').filter(|w| w.contains('=')).map(|w| format!(" {w}")).collect();
        let head = (r.ask)(&format!("table {from} {before}{game}"));
        let tail = (r.ask)(&format!("table {} {}{game}", from >> 32 << 32, count - before));
        Some(format!("{head}{}", tail.strip_prefix("ok")?))
    }),
    ("a move that is listed twice counts twice towards the limit of moves", |r| {
        is(&r.text, &["win", "grundy", "move", "table", "period"]).then_some(())?;
        let list = key(&r.text, "moves=").filter(|l| l.contains(','))?;
        let count = list.split(',').try_fold(0u64, |sum, item| {
            let (low, high) = item.split_once("..").unwrap_or((item, item));
            sum.checked_add(high.parse::<u64>().ok()?.checked_sub(low.parse().ok()?)?)?.checked_add(1)
        })?;
        (count > 16 && (r.ask)(&r.text).starts_with("ok")).then(|| "err too-big too many moves".into())
    }),
    ("period does not know a code that has zeros at its end", |r| {
        is(&r.text, &["period"]).then_some(())?;
        key(&r.text, "game=").filter(|g| g.contains('.') && g.ends_with('0'))?;
        (r.ask)(&r.text).starts_with("ok").then(|| "err unknown-game not baked".into())
    }),
    ("moves= after game= overrides it, where the two should exclude each other", |r| {
        is(&r.text, &["win", "grundy", "move", "table", "period"]).then_some(())?;
        (r.text.find(" game=")? < r.text.find(" moves=")?).then_some(())?;
        Some((r.ask)(&r.text.split(' ').filter(|w| !w.starts_with("game=")).collect::<Vec<_>>().join(" ")))
    }),
    ("checkers refuses a move that is given twice among A to D", |r| {
        is(&r.text, &["checkers"]).then_some(())?;
        let [_, _, _, a, b, c, d] = numbers(&r.text)[..] else { return None };
        let twice = [b, c, d].contains(&a) || [c, d].contains(&b) || c == d;
        (twice && (r.ask)(&r.text).starts_with("ok")).then(|| "err bad-args a move is repeated".into())
    }),
    ("sticks forgets that it is misere when the request gives its own heaps", |r| {
        (is(&r.text, &["new"]) && has(&r.text, "sticks") && !numbers(&r.text).is_empty()).then_some(())?;
        (!["misere", "moves=", "game="].iter().any(|w| r.text.contains(w))).then_some(())?;
        Some((r.ask)(&r.text.replacen(" sticks", " moves=1..3", 1)))
    }),
    ("Dawson's chess is given only the room of Dawson's Kayles", |r| {
        (is(&r.text, &["new"]) && (r.text.contains("dawsons-chess") || has(&r.text, "game=0.137"))).then_some(())?;
        let [heap @ 97..=128] = numbers(&r.text)[..] else { return None };
        let larger = r.text.split(' ').map(|w| if w.parse() == Ok(heap) { "129" } else { w });
        Some((r.ask)(&larger.collect::<Vec<_>>().join(" ")))
    }),
    ("a new that is refused as too big ends the game in play", |r| {
        (is(&r.text, &["board", "hint"]) || changes(&r.text) && !is(&r.text, &["new", "again"]))
            .then_some(())?;
        (key(&r.text, "id=") != Some("0")).then_some(())?;
        let mut starts = r.earlier.iter().rev().filter(|(q, _)| is(q, &["new", "again"]));
        let (_, last) = starts.find(|(_, a)| a.starts_with("ok") || a.starts_with("err too-big"))?;
        last.starts_with("err").then(|| "err no-game type new".into())
    }),
    ("again forgets misere once the game has been played to its end", |r| {
        is(&r.text, &["again"]).then_some(())?;
        let game = last_start(r.earlier).filter(|g| has(g, "misere"))?;
        (words_of(&r.text).len() == 1 && (r.ask)("board").contains("winner=")).then_some(())?;
        let rest: Vec<&str> = words_of(game).into_iter().skip(1).filter(|w| *w != "misere").collect();
        Some((r.ask)(format!("{} {}", r.text.replacen("again", "new", 1), rest.join(" ")).trim_end()))
    }),
    ("the perfect level plays as hard when it is named with level=", |r| {
        (is(&r.text, &["new"]) && has(&r.text, "level=perfect")).then_some(())?;
        Some((r.ask)(&r.text.replace("level=perfect", "level=hard")))
    }),
    ("hint counts only the heaps that still have counters", |r| {
        (r.text == "hint").then_some(())?;
        let (reply, board) = ((r.ask)("hint"), (r.ask)("board"));
        let (heap, rest) = reply.strip_prefix("ok heap=")?.split_once(' ')?;
        let heap = key(&board, "heaps=")?.split(',').take(heap.parse().ok()?).filter(|h| *h != "0").count();
        Some(format!("ok heap={heap} {rest}"))
    }),
    ("a pass straight after a pass is answered with the board, and not refused", |r| {
        is(&r.text, &["pass"]).then_some(())?;
        r.earlier.iter().rev().find(|(q, a)| changes(q) && a.starts_with("ok")).filter(|(q, _)| is(q, &["pass"]))?;
        let reply = (r.ask)(&r.text);
        Some(if reply.starts_with("err illegal-move") { (r.ask)("board") } else { reply })
    }),
    ("a pin that is given twice is knocked down once", |r| {
        is(&r.text, &["pins"]).then_some(())?;
        let mut words: Vec<&str> = r.text.split(' ').collect();
        let given = words.len();
        words.dedup_by(|a, b| a == b && a.parse::<u64>().is_ok());
        (words.len() < given).then(|| (r.ask)(&words.join(" ")))
    }),
    ("in a row, take with a count alone is played while one heap is all there is", |r| {
        let ["take", count] = words_of(&r.text)[..] else { return None };
        count.parse::<u64>().ok()?;
        let board = (r.ask)("board");
        (board.contains(" pins=") && !key(&board, "heaps=")?.contains(',')).then_some(())?;
        Some((r.ask)(&format!("{}1 {count}", r.text.strip_suffix(count)?)))
    }),
    ("a 0 straight after a comma among pins is read as a leading zero", |r| {
        (changes(&r.text) && !is(&r.text, &["new", "take"]) && r.text.contains(",0")).then_some(())?;
        (r.ask)("board").contains(" pins=").then_some(())?;
        let parts: Vec<&str> = r.text.split(',').map(|p| p.trim_start_matches('0')).collect();
        (!r.text.starts_with('0')).then(|| (r.ask)(&parts.join(",")))
    }),
    ("a refused move makes it forget the reply to the last change", |r| {
        let id = key(&r.text, "id=")?.parse::<u64>().ok()?;
        let at = r.earlier.iter().rposition(|(q, a)| changes(q) && a.starts_with("ok"))?;
        let ((last, _), since) = r.earlier.get(at..)?.split_first()?;
        (*last == r.text && since.iter().any(|(_, a)| a.starts_with("err illegal-move"))).then_some(())?;
        Some(format!("err wrong-id next={}", id.checked_add(1)?))
    }),
    ("a repeat of the change before the last gets its old reply too", |r| {
        let id = key(&r.text, "id=")?.parse::<u64>().ok()?;
        let (_, old) = r.earlier.iter().rev().find(|(q, a)| *q == r.text && a.starts_with("ok") && changes(q))?;
        let reply = (r.ask)(&r.text);
        let next = reply.strip_prefix("err wrong-id next=").and_then(|n| n.parse::<u64>().ok());
        Some(if next.is_some() && next == id.checked_add(2) { old.clone() } else { reply })
    }),
];
