//! A progress bar for long work on this computer, which makes way for any output.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use nimrom::host::Progress;

/// Work shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// When the work began, and its bar once that is due.
static WORK: Mutex<Option<(Instant, Option<ProgressBar>)>> = Mutex::new(None);

pub fn watch(Progress { done, limit, .. }: Progress) {
    let mut work = WORK.lock().unwrap_or_else(PoisonError::into_inner);
    let (start, bar) = work.get_or_insert_with(|| (Instant::now(), None));
    if start.elapsed() > DELAY && io::stderr().is_terminal() {
        let style = || {
            ProgressStyle::with_template("{wide_bar} {percent:>3}% of the limit of work, {elapsed}")
        };
        let bar = bar.get_or_insert_with(|| {
            ProgressBar::new(limit)
                .with_style(style().expect("the template is valid"))
                .with_elapsed(start.elapsed())
        });
        bar.set_position(done);
    }
}

/// A stream that takes the bar away before each write, since that work is over.
pub struct AfterWork<W>(pub W);

impl<W: Write> Write for AfterWork<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some((_, Some(bar))) = WORK.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn stdout() -> AfterWork<io::StdoutLock<'static>> {
    AfterWork(io::stdout().lock())
}
