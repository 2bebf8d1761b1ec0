//! The progress bar. It is shown while this computer works long on one request, and while a board
//! answers a batch, which is a file or pipe of many requests or cases. It is cleared from the terminal
//! before output is written.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use nimrom::host::Progress;

/// A job shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);
/// The most bytes of a batch that are read at once. The bar moves once for each read, and this many
/// bytes take about a fifth of a second to send at 115200 baud.
const STEP: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    /// The bar shows how much of the limit of work one request has used. It is removed at the first
    /// output, since that means that the work is over.
    Work {
        limit: u64,
    },
    Batch {
        bytes: Option<u64>,
    },
}

fn current() -> MutexGuard<'static, Option<(Shown, ProgressBar)>> {
    static CURRENT: Mutex<Option<(Shown, ProgressBar)>> = Mutex::new(None);
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn report(job: Shown, done: u64) {
    let mut current = current();
    let (_, bar) = current.get_or_insert_with(|| {
        let (len, template) = match job {
            Shown::Work { limit } => {
                (Some(limit), "{wide_bar} {percent:>3}% of the limit of work, {elapsed}")
            }
            Shown::Batch { bytes: None } => (None, "{spinner} {bytes} answered in {elapsed}"),
            Shown::Batch { bytes } => (bytes, "{wide_bar} {percent:>3}% {eta} left"),
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        (job, ProgressBar::with_draw_target(len, ProgressDrawTarget::hidden()).with_style(style))
    });
    if bar.is_hidden() && bar.elapsed() > DELAY && io::stderr().is_terminal() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.set_position(done);
}

pub fn watch(Progress { done, limit, .. }: Progress) {
    report(Shown::Work { limit }, done);
}

/// Takes the bar away.
pub fn finish() {
    current().take().inspect(|(_, bar)| bar.finish_and_clear());
}

/// A writer for output that may go to the same terminal as the progress bar. It clears the bar before
/// each write, so that the two do not mix.
pub struct AboveBar<W>(pub W);

impl<W: Write> Write for AboveBar<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut current = current();
        current
            .take_if(|(job, _)| matches!(job, Shown::Work { .. }))
            .inspect(|(_, bar)| bar.finish_and_clear());
        match &*current {
            Some((_, bar)) if io::stdout().is_terminal() => bar.suspend(|| self.0.write(bytes)),
            _ => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn stdout() -> AboveBar<io::StdoutLock<'static>> {
    AboveBar(io::stdout().lock())
}

/// The reader for a batch: `file`, or else standard input. If a board is to answer and the input is not
/// being typed, reading from it moves the progress bar.
pub fn input(file: Option<File>, on_a_board: bool) -> Box<dyn Read> {
    let is_typed = file.is_none() && io::stdin().is_terminal();
    let metadata = file.as_ref().map_or_else(|| fs::metadata("/dev/stdin"), File::metadata);
    let input: Box<dyn Read> = match file {
        Some(file) => Box::new(file),
        None => Box::new(io::stdin().lock()),
    };
    if !on_a_board || is_typed || !io::stderr().is_terminal() {
        return input;
    }
    let bytes = metadata.ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len());
    Box::new(Counted { input, job: Shown::Batch { bytes }, done: 0 })
}

struct Counted {
    input: Box<dyn Read>,
    job: Shown,
    done: u64,
}

impl Read for Counted {
    /// Reports the bytes of the earlier reads as done, and then reads more. They are done, since the
    /// caller reads again only once it has answered every request that it has read.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        report(self.job, self.done);
        let len = buffer.len().min(STEP);
        self.input.read(&mut buffer[..len]).inspect(|&len| self.done += len as u64)
    }
}
