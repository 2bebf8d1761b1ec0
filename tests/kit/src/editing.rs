//! A slow, plain model of the protocol's line editing and checksums.

use crate::device::Device;
use crate::model::{self, Expected};

/// Panics unless `replies` are all that `device` should say to `input`, but for comments and echo.
pub fn check(device: &Device, input: &[u8], replies: &[&str]) {
    let mut replies = replies.iter();
    for line in lines(input, device.limit("line")) {
        let reply = replies.next().unwrap_or_else(|| panic!("no reply to {line:?}"));
        match line {
            Ok(text) => check_one(device, &text, reply),
            Err(code) => Expected::Refusal(code).check("a spoiled line", reply),
        }
    }
    assert_eq!(replies.next(), None);
}

/// Whether a line of `input` is `echo on`.
pub fn turns_echo_on(device: &Device, input: &[u8]) -> bool {
    let mut texts = lines(input, device.limit("line")).into_iter().flatten();
    texts.any(|text| unsealed(&text).0.to_lowercase().split_whitespace().eq(["echo", "on"]))
}

/// [`check`], for one intact line.
fn check_one(device: &Device, text: &str, mut reply: &str) {
    let (request, claimed) = unsealed(text);
    if let Some(claimed) = claimed {
        if claimed != model::crc(request.as_bytes()) {
            return assert!(
                reply.starts_with("err bad-checksum ") && !reply.contains('*'),
                "{reply}"
            );
        }
        let bare = unsealed(reply).0;
        assert_eq!(reply, model::sealed(request, bare).1);
        reply = bare;
    }
    if device.hides_games() && request.contains('=') && reply.starts_with("err unknown-game ") {
        return;
    }
    model::expect_of(device, request).check(request, reply);
}

fn unsealed(text: &str) -> (&str, Option<u16>) {
    match text.rsplit_once('*') {
        Some((words, digits))
            if digits.len() == 4 && digits.bytes().all(|b| b.is_ascii_hexdigit()) =>
        {
            (words, u16::from_str_radix(digits, 16).ok())
        }
        _ => (text, None),
    }
}

/// Each line that gets a reply: its text, or the code of its error.
fn lines(input: &[u8], limit: usize) -> Vec<Result<String, &'static str>> {
    let (mut lines, mut text, mut bad_byte, mut too_long) =
        (Vec::new(), String::new(), false, false);
    let mut dropped = false;
    for byte in keys(input) {
        let started = !text.trim().is_empty();
        match byte {
            b'\r' | b'\n' | 0x03 | 0x15 => {
                let first =
                    unsealed(&text).0.split_whitespace().next().unwrap_or("").to_lowercase();
                let silent = !(b'\n'..=b'\r').contains(&byte)
                    || first.starts_with('#')
                    || first == "ok"
                    || first == "err";
                let is_no_verb = first.starts_with(|initial| initial <= '9');
                match (too_long, bad_byte || (dropped && is_no_verb)) {
                    _ if silent => {}
                    (true, _) => lines.push(Err("too-long")),
                    (_, true) => lines.push(Err("bad-byte")),
                    _ => lines.extend(started.then(|| Ok(text.clone()))),
                }
                (text, bad_byte, too_long, dropped) = (String::new(), false, false, false);
            }
            b' '..=b'~' | b'\t' if text.len() < limit => text.push(byte.into()),
            b' ' | b'\t' => (too_long, dropped) = (too_long || started, true),
            b'!'..=b'~' => too_long = true,
            0x08 | 0x7F => drop(text.pop()),
            0x81..=0xBA if dropped => bad_byte = true,
            _ => (bad_byte, dropped) = (bad_byte || started, true),
        }
    }
    lines
}

/// `input` with each escape sequence replaced by what it types, or by NUL if it spoils a line.
fn keys(mut input: &[u8]) -> Vec<u8> {
    let mut typed = Vec::new();
    while let Some((&byte, after)) = input.split_first() {
        input = after;
        let (0x1B, [kind @ (b'[' | b'O'), after @ ..]) = (byte, after) else {
            typed.push(byte);
            continue;
        };
        let inside = after.iter().take_while(|byte| matches!(byte, b'0'..=b'?' | b'[')).count();
        let (parameters, rest) = after.split_at(inside);
        let function_key = parameters.contains(&b'[');
        let parameters = Vec::from_iter(parameters.iter().copied().filter(|&byte| byte != b'['));
        let [last @ b' '..=b'~', rest @ ..] = rest else {
            typed.extend((!parameters.is_empty()).then_some(0));
            input = rest;
            continue;
        };
        input = rest;
        let digits = parameters.iter().take_while(|byte| byte.is_ascii_digit());
        let code = digits.fold(0, |code, digit| (code * 10 + u32::from(digit - b'0')) % 256);
        let keypad = b"jklmnopqrstuvwxyIM"
            .iter()
            .position(|key| key == last)
            .filter(|_| *kind == b'O' && !function_key);
        let unsafe_key = match last {
            _ if b"DdHhUuXx ".contains(last) => !function_key,
            _ => !last.is_ascii_alphabetic() && [1, 7, 27].contains(&code),
        };
        typed.extend(keypad.map(|key| b"*+,-./0123456789\t\r"[key]).or(unsafe_key.then_some(0)));
    }
    typed
}
