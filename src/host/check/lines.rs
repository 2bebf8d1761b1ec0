//! Bytes as a terminal sends them: editing, echo, checksums, and the limits `line` and `rx`.

use super::exam::{Exam, agrees, is_change};
use super::reading::Reading;
use super::stream::{SELDOM, drawn};
use crate::console::checksum::Checksum;
use crate::console::line::{Key, Line};
use crate::host::Error;
use crate::host::shim::LINE;

/// No checksum covers typed bytes, so a check that fails is tried again, in case of noise.
const TRIES: usize = 5;
/// The most requests that are sent at once.
const BURST: usize = 400;

/// What may stand before a request: lines that get no reply, and text that is erased or discarded.
const BEFORE: [&str; 12] = [
    "\r\n \t\n",
    "# win 1\n",
    " #\r",
    "ok\n",
    "OK win\r",
    "err zq\n",
    "\x08",
    " \t",
    "zq\x03",
    "zq\x01\x15",
    "zq\x1b[1\x03",
    "\x1b[1\n",
];
/// What may stand anywhere in it: erased typing, and keys that are swallowed, typed or refused.
const KEYS: [&str; 22] = [
    "7\x7f",
    "zq\x08\x08",
    " \x7f",
    "\x01\x7f",
    "\x1b",
    "\x1b[A",
    "\x1b[1;5C",
    "\x1b[3~",
    "\x1bOP",
    "\x1b[[A",
    "\x1b[200~",
    "\x1bOI",
    "\x1bO",
    "\x1b[D",
    "\x1bOD",
    "\x1b[1;5D",
    "\x1b[H",
    "\x1bOH",
    "\x1b[1~",
    "\x1b[7~",
    "\x1b[49u",
    "\x1b[1\x01",
];
const ENDS: [&str; 4] = ["\n", "\r", "\r\n", "\x1bOM"];

pub fn check(exam: &mut Exam<'_>) -> Result<(), Error> {
    if !exam.subject.takes_typing() {
        return Ok(());
    }
    let (line, rx) = (exam.device.limits.line, exam.device.limits.rx);
    let mut typed = Vec::new();
    for byte in (0..0x20).chain(0x7F..=0xFF) {
        typed.push([&b"echo o"[..], &[byte], b"ff\n"].concat());
        // A computer reads its input as UTF-8, so a lone byte never reaches its console as it is.
        if byte < 0x80 || !exam.device.is_computer {
            typed.push([&[byte], &b" echo off\n"[..]].concat());
        }
    }
    // Release 0.3.0, which has no `again`, ignores every stray byte before the first word.
    if exam.device.has("again") {
        typed.extend(["\u{FF11}2\n", "\x012\n", "\u{FF03}echo off\n"].map(Vec::from));
    }
    // Each prefix and each key, with each kind of checksum: none, a right one, a wrong one, a short one.
    for round in 0..4 * (BEFORE.len() + KEYS.len() + 2) {
        let mut text = drawn(exam, "{typed}", SELDOM);
        let (sum, draw) = (Checksum::of(text.as_bytes()).0, &mut exam.draw);
        let wrong = sum ^ 1 << draw.up_to(15);
        let seals = [
            String::new(),
            format!("*{sum:04X}"),
            format!("*{sum:04x}"),
            format!("*{wrong:04X}"),
            format!("*{:03X}", sum >> 4),
        ];
        if draw.one_in(3) {
            // On a keypad in application mode, `ESC O p` is 0, and so on to `ESC O y`.
            let key = |c: char| {
                if c.is_ascii_digit() {
                    format!("\x1bO{}", char::from(c as u8 + 0x40))
                } else {
                    c.into()
                }
            };
            text = text.chars().map(key).collect();
        }
        text += &seals[[0, 1 + draw.index(2), 3 + draw.index(2), 0][round % 4]];
        // A key stands after the first byte, and never inside a keypad's sequence.
        let at = 1 + draw.index(text.find('\x1b').unwrap_or(text.len()).max(1));
        text.insert_str(at, KEYS.get(round / 4).unwrap_or(&""));
        let before = BEFORE.get((round / 4).wrapping_sub(KEYS.len())).unwrap_or(&"");
        text = format!("{before}{text}{}", ENDS[draw.index(ENDS.len())]);
        // A last request, with its checksum, shows that no reply is left over.
        let last = Some("echo off*9C27\n").filter(|last| text.len() + last.len() <= rx);
        typed.extend((text.len() <= line).then(|| (text + last.unwrap_or_default()).into_bytes()));
    }
    typed.extend(["*FFFF\n", "okay\n"].map(Vec::from));
    let burst = (rx / "echo off\n".len()).clamp(1, BURST);
    if burst == BURST {
        exam.trust(format!("the limit rx past {BURST} requests"));
    }
    typed.push(b"echo off\n".repeat(burst));
    for bytes in typed {
        with_tries(exam, |exam| type_in(exam, &bytes))?;
    }

    let of_length = |len: usize| format!("echo{:>1$}\n", "off", len.saturating_sub(4));
    let steps = [
        (of_length(line), "ok"),
        (of_length(line + 1), "err too-long"),
        (of_length(line + 1).replace('\n', "\x7f\n"), "err too-long"),
        ("echo on\n".into(), "ok"),
        ("echo ofx\x7ff\n".into(), "echo ofx\x08 \x08f\nok"),
        ("echo off\n".into(), "ok"),
    ];
    with_tries(exam, |exam| {
        steps.iter().try_for_each(|(typed, right)| {
            let mut said = exam.subject.type_in(typed.as_bytes(), 1)?;
            said.retain(|line| is_reply(line) || line.starts_with("echo o"));
            let said = said.join("\n");
            agrees(&said, right).then_some(()).ok_or_else(|| exam.fault(typed, &said, right))
        })
    })
}

/// Any other line is a comment, an echo or a firmware's log.
fn is_reply(line: &str) -> bool {
    line.starts_with("ok") || line.starts_with("err ")
}

/// Runs a `check` until it passes, or has failed too often to blame the line.
fn with_tries(
    exam: &mut Exam<'_>,
    check: impl Fn(&mut Exam<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    for _ in 1..TRIES {
        match check(exam) {
            Err(Error::Fault { .. }) => exam.subject.start_afresh()?,
            passed => return passed,
        }
    }
    check(exam)
}

/// Types `bytes`, and judges the reply to each request that the console's own editor makes of them.
fn type_in(exam: &mut Exam<'_>, bytes: &[u8]) -> Result<(), Error> {
    let (mut line, mut due) = (Box::new(Line::<LINE>::new()), Vec::new());
    for &byte in bytes {
        if line.push(byte) != Key::ENTER {
            continue;
        }
        let (mut checksum, mut reading) = (None, Reading::default());
        match line.ended().request(&mut checksum) {
            Ok(None) => {}
            Ok(Some(words)) => {
                // What is left of a spoilt checksum must not pass for one with the shim.
                let request = String::from_utf8_lossy(words.rest()).replace('*', "!");
                // A change could not be typed again, and noise must not pass for a sign that a guess at
                // a rule is wrong.
                let reading = exam.read(&request).filter(|reading| !reading.is_guess);
                let Some(reading) = reading.filter(|_| !is_change(&request)) else { return Ok(()) };
                due.push((reading, checksum));
            }
            Err(refusal) => {
                reading.refuse(refusal.text().split(' ').next().unwrap_or_default(), true);
                due.push((reading, None));
            }
        }
        line.clear();
    }
    let typed = String::from_iter(bytes.iter().copied().map(char::from));
    let mut said = exam.subject.type_in(bytes, due.len())?;
    said.retain(|line| is_reply(line));
    exam.sent.0 += due.len();
    exam.sent.1.insert("typed lines".to_owned());
    if said.len() != due.len() {
        return Err(exam.fault(&typed, &said.join("\n"), &format!("{} replies", due.len())));
    }
    for (line, (reading, checksum)) in said.iter().zip(due) {
        let reply = line.split('*').next().unwrap_or_default();
        let seal =
            checksum.map_or(String::new(), |sum| format!("*{:04X}", sum.then(reply.as_bytes()).0));
        if *line != format!("{reply}{seal}") {
            return Err(exam.fault(&typed, line, &format!("{reply}{seal}")));
        }
        exam.judge(&typed, &reading, reply)?;
    }
    Ok(())
}
