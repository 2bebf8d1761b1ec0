//! Sending a list of requests, each as many times as it takes to get a reply that can be trusted. The
//! folder's `mod.rs` defines the terms.
//!
//! A CRC-16 catches every flipped byte, but misses one dropped or repeated byte in 65,536, and a bad
//! cable can make that many faults. So once the link has lost or damaged anything, each request is sent
//! at least twice, with different checksums, and a reply counts only when it has come twice in a row.

use std::collections::VecDeque;
use std::io::{Read, Write};

use super::PortError;
use super::link::{Link, Receipt};

/// The most times that one request is sent before the client gives up.
const MAX_SENDS: u32 = 40;

/// The progress of one job. It is `settled` once its reply can be trusted.
#[derive(Clone, Default)]
struct Pending {
    sends: u32,
    /// The last reply to this request that had a right checksum.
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
    // Each job that has no trusted reply yet is either in `waiting`, to be sent, or is in flight.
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
