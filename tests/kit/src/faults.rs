//! A bad cable.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Read, Write};

/// Flips, drops or repeats one byte in `odds`, in both directions.
pub struct FaultInjector<P> {
    port: P,
    odds: u32,
    /// One generator for each direction, so that timing cannot move a fault.
    outward: fastrand::Rng,
    inward: fastrand::Rng,
    arrived: VecDeque<u8>,
    /// How many bytes it has harmed.
    pub faults: u64,
}

impl<P> FaultInjector<P> {
    pub fn new(port: P, odds: u32, seed: u64) -> Self {
        let mut outward = fastrand::Rng::with_seed(seed);
        Self { port, odds, inward: outward.fork(), outward, arrived: VecDeque::new(), faults: 0 }
    }
}

fn harm(bytes: &[u8], rng: &mut fastrand::Rng, odds: u32, faults: &mut u64) -> Vec<u8> {
    let mut passed = Vec::new();
    for &byte in bytes {
        if rng.u32(..odds) > 0 {
            passed.push(byte);
            continue;
        }
        *faults += 1;
        match rng.u8(..3) {
            0 => passed.push(byte ^ 1 << rng.u8(..8)),
            1 => passed.extend([byte, byte]),
            _ => {}
        }
    }
    passed
}

impl<P: Read> Read for FaultInjector<P> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.arrived.is_empty() {
            let len @ 1.. = self.port.read(buffer)? else { return Ok(0) };
            self.arrived.extend(harm(
                &buffer[..len],
                &mut self.inward,
                self.odds,
                &mut self.faults,
            ));
        }
        self.arrived.read(buffer)
    }
}

impl<P: Write> Write for FaultInjector<P> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.port.write_all(&harm(bytes, &mut self.outward, self.odds, &mut self.faults))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.port.flush()
    }
}

/// Repeats, drops or delays one whole line in `odds`, in both directions. A repeat or a delayed
/// line comes at once, or up to a few thousand lines later.
pub struct LineFaults<P> {
    port: P,
    outward: Lines,
    inward: Lines,
}

struct Lines {
    odds: u32,
    rng: fastrand::Rng,
    /// The line that has not ended yet.
    partial: Vec<u8>,
    /// How many lines have ended, and those that wait for a count.
    count: u64,
    delayed: BTreeMap<u64, Vec<u8>>,
    passed: VecDeque<u8>,
    faults: u64,
}

impl Lines {
    fn take(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.partial.push(byte);
            if byte != b'\n' {
                continue;
            }
            let line = std::mem::take(&mut self.partial);
            self.count += 1;
            let fault = (self.rng.u32(..self.odds) == 0).then(|| self.rng.u8(..3));
            self.faults += u64::from(fault.is_some());
            if matches!(fault, None | Some(0)) {
                self.passed.extend(&line);
            }
            if matches!(fault, Some(0 | 1)) {
                let delay = self.rng.u64(..4096) >> self.rng.u8(..14);
                self.delayed.entry(self.count + delay).or_default().extend(line);
            }
            self.passed.extend(self.delayed.remove(&self.count).unwrap_or_default());
        }
    }
}

impl<P> LineFaults<P> {
    pub fn new(port: P, odds: u32, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [outward, inward] = [(); 2].map(|()| {
            let (partial, delayed, passed) = Default::default();
            Lines { odds, rng: rng.fork(), partial, count: 0, delayed, passed, faults: 0 }
        });
        Self { port, outward, inward }
    }

    /// How many lines it has harmed.
    pub fn faults(&self) -> u64 {
        self.outward.faults + self.inward.faults
    }
}

impl<P: Read> Read for LineFaults<P> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.inward.passed.is_empty() {
            let len @ 1.. = self.port.read(buffer)? else { return Ok(0) };
            self.inward.take(&buffer[..len]);
        }
        self.inward.passed.read(buffer)
    }
}

impl<P: Write> Write for LineFaults<P> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outward.take(bytes);
        self.port.write_all(&Vec::from(std::mem::take(&mut self.outward.passed)))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.port.flush()
    }
}
