//! Many requests, each sent again until its reply can be trusted.
//!
//! A CRC-16 catches every flipped byte, but misses one dropped or repeated byte in 65,536, and a
//! bad cable reaches that many. So once a link has shown damage, a reply counts only when the
//! request, spelled two ways, has had it twice.

use std::collections::VecDeque;
use std::io::{Read, Write};

use super::PortError;
use super::link::{Link, Receipt};
use crate::console::{Verbs, Words};
use crate::host::Error;
use crate::verbs::{All, Baked, Games, OneGame};

/// The lines that nimrom's own verbs have in `help`, on a board that takes a game and on one that
/// does not.
const STANDARD: [&[&str]; 2] =
    [<All as Verbs<Games<Baked>>>::LIST, <All as Verbs<OneGame<Baked>>>::LIST];
/// How often one request may be sent.
const MAX_SENDS: u32 = 40;
/// How often `help` is asked for, in search of the same text twice.
const HELP_TRIES: usize = 6;

type Lines = Vec<Vec<u8>>;

#[derive(Clone, Default)]
struct Job {
    sends: u32,
    /// Its last verified reply.
    reply: Option<String>,
    settled: bool,
}

/// Gives `deliver` the reply to each request, in order.
pub fn exchange<P: Read + Write>(
    link: &mut Link<P>,
    requests: &[String],
    mut deliver: impl FnMut(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    // A request that is sent again overtakes none that could change something: `light on` must not
    // run after the `light off` that followed it.
    let harmless = if requests.len() > 1 { standard_verbs(link)? } else { Vec::new() };
    let changes_nothing = |request: &String| {
        harmless.iter().any(|usage| Words::new(request.as_bytes()).keyword(usage))
    };
    let mut groups = requests.chunk_by(|a, b| changes_nothing(a) && changes_nothing(b));
    groups.try_for_each(|group| pipeline(link, group, &mut deliver))
}

/// The reply to one request.
pub fn ask<P: Read + Write>(link: &mut Link<P>, request: &str) -> Result<String, PortError> {
    let mut answer = String::new();
    pipeline(link, &[request.to_owned()], |reply| {
        reply.clone_into(&mut answer);
        Ok::<(), PortError>(())
    })?;
    Ok(answer)
}

/// The board's reply to `help`, and the lines that came before it each time that it was asked. No
/// checksum covers those, so it is asked until they come twice alike.
pub fn help<P: Read + Write>(link: &mut Link<P>) -> Result<(String, Vec<Lines>), PortError> {
    let mut tries = Vec::new();
    loop {
        let reply = ask(link, "help")?;
        tries.push(std::mem::take(&mut link.comments));
        if tries.len() == HELP_TRIES || matches!(&tries[..], [.., before, last] if before == last) {
            return Ok((reply, tries));
        }
    }
}

/// Which of nimrom's own verbs the board has. They change nothing, but a firmware's verb of the
/// same name may, so each is known by its whole line in `help`.
fn standard_verbs<P: Read + Write>(link: &mut Link<P>) -> Result<Vec<&'static str>, PortError> {
    if link.standard_verbs.is_none() {
        let lines = help(link)?.1.concat();
        let is_listed = |usage: &&str| {
            lines.iter().any(|line| line.strip_prefix(b"# ") == Some(usage.as_bytes()))
        };
        link.standard_verbs = Some(STANDARD.concat().into_iter().filter(is_listed).collect());
    }
    Ok(link.standard_verbs.clone().unwrap_or_default())
}

fn pipeline<P: Read + Write, E: From<PortError>>(
    link: &mut Link<P>,
    requests: &[String],
    mut deliver: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    // Each unsettled job is either waiting or in flight.
    let mut jobs = vec![Job::default(); requests.len()];
    let mut waiting: VecDeque<usize> = (0..requests.len()).collect();
    link.begin();
    for due in 0..jobs.len() {
        while !jobs[due].settled {
            if jobs[due].sends >= MAX_SENDS && waiting.front() == Some(&due) {
                return Err(PortError::Garbled.into());
            }
            link.fill(|room| {
                let job = waiting.front().copied().filter(|&job| requests[job].len() <= room)?;
                jobs[job].sends += 1;
                Some((waiting.pop_front()?, requests[job].as_str()))
            })?;
            let Receipt { mut lost, reply } = link.receive()?;
            if let Some((index, text, is_unique)) = reply {
                let job = &mut jobs[index];
                job.settled = (is_unique && !link.noisy) || job.reply.as_ref() == Some(&text);
                job.reply = Some(text);
                lost.extend((!job.settled).then_some(index));
            }
            // The oldest goes first, since every later answer waits for it.
            for job in lost {
                waiting.insert(waiting.partition_point(|&other| other < job), job);
            }
        }
        deliver(&jobs[due].reply.take().unwrap_or_default())?;
    }
    Ok(())
}
