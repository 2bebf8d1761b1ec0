//! Bytes as a terminal sends them: editing, echo, checksums, and the limits `line` and `rx`.
//!
//! The request is `echo off`, since every device has it and any change to its letters shows.

use super::exam::{Exam, agrees, fault};
use crate::console::checksum::Checksum;
use crate::host::{Backend, Error};

/// No checksum covers typed bytes, so a check that fails is tried again, in case of noise.
const TRIES: usize = 3;
/// The most requests that are sent at once.
const BURST: usize = 400;

/// Ways to type the request, each of which gets one reply.
const TYPED: [&[u8]; 24] = [
    b"echo off\r",
    b"echo off\r\n",
    b"\n\r\r\n \t\n# a comment\nok\nerr x\n\tECHO  Off \n",
    b"echo ofx\x7ff\n",
    b"\x08echo oxx\x08\x08ff\n",
    b"x\x03echo off\n",
    b"x\x01\x15echo off\n",
    b"x\x1b[1\x03echo off\n",
    b"\x1b[Aecho o\x1b[1;5C\x1b[3~\x1bOP\x1b[[Aff\n",
    b"\x1b[200~echo off\x1b[201~\n",
    b"echo\x1bOIoff\x1bOM",
    b"echo off\x1bOu\n",
    b"echo of\x1b[Df\n",
    b"echo of\x1b[1~f\n",
    b"echo of\x1b[49uf\n",
    b"echo off\x1b\n",
    b"echo off\x01\x7ff\n",
    b"echo maybe\n",
    b"info all\n",
    b"help me\n",
    b"okay?\n",
    b"*FFFF\n",
    b"echo off*0000\n",
    b"echo off*000\n",
];

/// Some bytes, and the lines that must come back.
type Step = (Vec<u8>, Vec<String>);

pub fn check(exam: &mut Exam<'_>) -> Result<(), Error> {
    if !exam.subject.takes_typing() {
        return Ok(());
    }
    let sum = Checksum::of(b"echo off").0;
    let sealed = [format!("echo off*{sum:04X}\n"), format!("echo ofx\x7ff*{sum:04x}\n")];
    // A stray byte is ignored before the first word, and refused after it.
    let stray = (0..0x20).chain(0x80..=0xFF).filter(|byte| !b"\x03\x08\t\n\r\x15".contains(byte));
    let stray = stray.flat_map(|byte| {
        [[&[byte], &b" echo off\n"[..]].concat(), [&b"echo o"[..], &[byte], b"ff\n"].concat()]
    });
    for bytes in TYPED.map(Vec::from).into_iter().chain(sealed.map(Vec::from)).chain(stray) {
        let step = as_the_shim(exam, &bytes)?;
        pass(exam, &[step])?;
    }
    let echoed = [as_the_shim(exam, b"echo on\n")?, as_the_shim(exam, b"echo ofx\x7ff\n")?];
    pass(exam, &echoed)?;

    let (line, burst) = (exam.limits.line, (exam.limits.rx / "info\n".len()).clamp(1, BURST));
    if exam.limits.rx > BURST * "info\n".len() {
        exam.trust(format!("the limit rx past {BURST} requests"));
    }
    let of_length = |len: usize| format!("echo{:>1$}\n", "off", len.saturating_sub(4)).into_bytes();
    pass(exam, &[(of_length(line), vec!["ok".to_owned()])])?;
    pass(exam, &[(of_length(line + 1), vec!["err too-long".to_owned()])])?;
    pass(exam, &[(b"info\n".repeat(burst), vec![exam.info.clone(); burst])])
}

fn as_the_shim(exam: &mut Exam<'_>, bytes: &[u8]) -> Result<Step, Error> {
    let mut said = Vec::new();
    exam.shim.serve(&mut &bytes[..], &mut said)?;
    Ok((bytes.to_vec(), String::from_utf8_lossy(&said).lines().map(str::to_owned).collect()))
}

/// Types each of the `steps`, and after a fault starts again from the first.
pub fn pass(exam: &mut Exam<'_>, steps: &[Step]) -> Result<(), Error> {
    let mut passed = Ok(());
    for _ in 0..TRIES {
        passed = steps.iter().try_for_each(|step| type_in(exam, step));
        if !matches!(passed, Err(Error::Fault { .. })) {
            break;
        }
        exam.subject.start_afresh()?;
    }
    passed
}

fn type_in(exam: &mut Exam<'_>, (bytes, right): &Step) -> Result<(), Error> {
    let is_reply = |line: &String| line.starts_with("ok") || line.starts_with("err ");
    let replies = right.iter().filter(|line| is_reply(line)).count();
    exam.sent.extend(vec!["typed lines".to_owned(); replies]);
    let mut said = exam.subject.type_in(bytes, replies)?;
    // Any other line is a comment, or a firmware's log.
    said.retain(|line| is_reply(line) || right.contains(line));
    if said.len() == right.len() && said.iter().zip(right).all(|(line, right)| agrees(line, right))
    {
        return Ok(());
    }
    let typed = String::from_iter(bytes.iter().copied().map(char::from));
    Err(fault(&typed, &said.join("\n"), &right.join("\n")))
}
