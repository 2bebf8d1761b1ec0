//! Checks that send raw bytes, as a terminal would: editing keys, echo, checksums, the longest line
//! (the limit `line`), and the most bytes that may be sent ahead of their replies (the limit `rx`).

use super::exam::{Exam, agrees, is_change};
use super::reading::Reading;
use super::stream::{SELDOM, drawn};
use crate::console::checksum::Checksum;
use crate::console::line::{Key, Line};
use crate::host::Error;
use crate::host::shim::LINE;

/// How many times a check is tried before its failure counts. Raw bytes get none of the client's
/// protection, so one failure may be just noise on the wire.
const TRIES: usize = 5;
/// The most requests that are sent at once.
const BURST: usize = 400;

/// Input to send ahead of a request, which should not affect it: lines that get no reply, and text that
/// is erased or discarded.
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
/// Input to insert in the middle of a request: typing that is then erased, and keys that a console
/// should ignore, take as a character, or refuse.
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
        // Also try the byte before the verb. A computer gets only the ASCII ones there, since it
        // decodes its input as UTF-8, and a lone byte from 0x80 up would not reach its console
        // unchanged.
        if byte < 0x80 || !exam.device.is_computer {
            typed.push([&[byte], &b" echo off\n"[..]].concat());
        }
    }
    // These lines must be refused for the stray bytes before their first word. Release 0.3.0 ignored
    // all such bytes, so it is not sent them.
    if !exam.device.is_before_0_4 {
        typed.extend(["\u{FF11}2\n", "\x012\n", "\u{FF03}echo off\n"].map(Vec::from));
    }
    // Try each of `KEYS` and each of `BEFORE` in four requests: two with no checksum, one with a right
    // checksum, and one with a wrong or short one.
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
            text = on_a_keypad(&text);
        }
        text += &seals[[0, 1 + draw.index(2), 3 + draw.index(2), 0][round % 4]];
        // Insert the key after the request's first byte, and not past the start of any keypad sequence,
        // which it would break.
        let at = 1 + draw.index(text.find('\x1b').unwrap_or(text.len()).max(1));
        text.insert_str(at, KEYS.get(round / 4).unwrap_or(&""));
        let before = BEFORE.get((round / 4).wrapping_sub(KEYS.len())).unwrap_or(&"");
        text = format!("{before}{text}{}", ENDS[draw.index(ENDS.len())]);
        // If there is room, follow the request with one whose reply is known by its checksum. An extra
        // reply from the device would then be read in that one's place, and be noticed.
        let last = Some("echo off*9C27\n").filter(|last| text.len() + last.len() <= rx);
        typed.extend((text.len() <= line).then(|| (text + last.unwrap_or_default()).into_bytes()));
    }
    // Try each digit of the keypad. The checksum holds only if the device reads the key as that digit.
    typed.extend((0..10).map(|digit| format!("echo {digit}")).map(|text| {
        format!("{}*{:04X}\n", on_a_keypad(&text), Checksum::of(text.as_bytes()).0).into_bytes()
    }));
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

/// Whether `line` is a reply, and not a comment, an echo or a firmware's log.
fn is_reply(line: &str) -> bool {
    line.starts_with("ok") || line.starts_with("err ")
}

/// Runs a `check` until it passes. After [`TRIES`] failures the fault cannot be put down to noise, and
/// is returned.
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

/// Sends raw `bytes` to the device, and judges its replies. To learn which requests the bytes amount
/// to, it first runs them through the console's own line editor on this computer.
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
                // A malformed checksum is still part of the request here. Its `*` is replaced, so that
                // the shim cannot take it for a checksum when it reads the request again.
                let request = String::from_utf8_lossy(words.rest()).replace('*', "!");
                // Two kinds of request are not sent raw. One that changes the game could not be tried
                // again after noise. And in a game whose rule is only guessed, a reply that noise had
                // altered would wrongly be taken to disprove the guess.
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

/// The `text`, with its digits as a keypad sends them in application mode: `ESC O p` for 0, and so on
/// to `ESC O y` for 9.
fn on_a_keypad(text: &str) -> String {
    let key = |c: char| match c {
        '0'..='9' => format!("\x1bO{}", char::from(c as u8 + 0x40)),
        _ => c.into(),
    };
    text.chars().map(key).collect()
}
