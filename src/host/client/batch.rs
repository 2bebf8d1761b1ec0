//! Many requests, each sent again until its reply can be trusted.
//!
//! A CRC-16 catches every flipped byte, but misses one dropped or repeated byte in 65,536, and a
//! bad cable reaches that many. So once a link has shown damage, a reply counts only when the
//! request, spelled two ways, has had it twice.

use std::collections::VecDeque;
use std::io::{Read, Write};

use super::PortError;
use super::link::{Link, Receipt};

/// How often one request may be sent.
const MAX_SENDS: u32 = 40;

#[derive(Clone, Default)]
struct Pending {
    sends: u32,
    /// Its last verified reply.
    reply: Option<String>,
    settled: bool,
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

/// Gives `deliver` the reply to each request, in order. They may be carried out in any order.
pub fn pipeline<P: Read + Write, E: From<PortError>>(
    link: &mut Link<P>,
    requests: &[String],
    mut deliver: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    // Each unsettled job is either waiting or in flight.
    let mut jobs = vec![Pending::default(); requests.len()];
    let mut waiting: VecDeque<usize> = (0..requests.len()).collect();
    link.begin();
    for due in 0..jobs.len() {
        while !jobs[due].settled {
            if jobs[due].sends >= MAX_SENDS && waiting.front() == Some(&due) {
                return Err(link.garbled().into());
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
            link.repeats += lost.len();
            // The oldest goes first, since every later answer waits for it.
            for job in lost {
                waiting.insert(waiting.partition_point(|&other| other < job), job);
            }
        }
        deliver(&jobs[due].reply.take().unwrap_or_default())?;
    }
    Ok(())
}
