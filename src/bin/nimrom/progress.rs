//! A batch's input and output, with a progress bar when a board makes it slow.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// About a fifth of a second of requests at 115200 baud. The bar moves once for each read.
const STEP: usize = 2048;
/// A batch shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

pub struct Streams {
    pub input: Box<dyn Read>,
    pub output: Box<dyn Write>,
}

impl Streams {
    /// `file`, or else standard input, and standard output.
    pub fn new(file: Option<File>, on_a_board: bool) -> Self {
        let typed = file.is_none() && io::stdin().is_terminal();
        let metadata = file.as_ref().map_or_else(|| fs::metadata("/dev/stdin"), File::metadata);
        let input: Box<dyn Read> = match file {
            Some(file) => Box::new(file),
            None => Box::new(io::stdin().lock()),
        };
        if !on_a_board || typed || !io::stderr().is_terminal() {
            return Self { input, output: Box::new(crate::effort::stdout()) };
        }

        let len = metadata.ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len());
        let template = match len {
            Some(_) => "{wide_bar} {percent:>3}% {eta} left",
            None => "{spinner} {bytes} answered in {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(len, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self {
            output: if io::stdout().is_terminal() {
                Box::new(AboveBar(bar.clone()))
            } else {
                Box::new(io::stdout().lock())
            },
            input: Box::new(Metered { input, bar, last_read: 0 }),
        }
    }
}

struct Metered {
    input: Box<dyn Read>,
    bar: ProgressBar,
    last_read: usize,
}

impl Read for Metered {
    /// A read comes only once all that the last one brought is answered.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bar.is_hidden() && self.bar.elapsed() > DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(std::mem::take(&mut self.last_read) as u64);
        let len = buffer.len().min(STEP);
        self.last_read = self.input.read(&mut buffer[..len])?;
        Ok(self.last_read)
    }
}

/// Standard output, on the same terminal as the bar.
struct AboveBar(ProgressBar);

impl Write for AboveBar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.suspend(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
