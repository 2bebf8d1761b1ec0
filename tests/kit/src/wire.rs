//! What tests talk to a device through.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Long enough for an emulator on a busy machine.
pub const REPLY_TIME: Duration = Duration::from_secs(30);
/// No process that a test starts outlives this.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// One back end: an engine in this process, the host binary, an emulator or a board.
pub trait Wire {
    fn send(&mut self, bytes: &[u8]);

    /// The next line, with its line end. Panics if none comes.
    fn receive(&mut self) -> String;

    /// The next line, or `None` if none comes in this `time`.
    fn receive_within(&mut self, _time: Duration) -> Option<String> {
        Some(self.receive())
    }

    fn line_end(&self) -> &'static str {
        "\r\n"
    }

    /// Makes the receiver lose a byte, and know it.
    fn lose_byte(&mut self) {
        panic!("this back end cannot report a lost byte");
    }

    /// The next line that is not a comment, without its line end.
    fn reply(&mut self) -> String {
        loop {
            let line = self.receive();
            let text = line
                .strip_suffix(self.line_end())
                .unwrap_or_else(|| panic!("line end of {line:?}"));
            if !text.starts_with('#') {
                return text.to_owned();
            }
        }
    }

    fn ask(&mut self, request: &str) -> String {
        self.send(format!("{request}\n").as_bytes());
        self.reply()
    }
}

/// A wire as a serial port, which counts the bytes that cross it.
pub struct Port<'a> {
    wire: &'a mut dyn Wire,
    line: VecDeque<u8>,
    pub bytes: usize,
}

impl<'a> Port<'a> {
    pub fn new(wire: &'a mut dyn Wire) -> Self {
        Self { wire, line: VecDeque::new(), bytes: 0 }
    }
}

impl Read for Port<'_> {
    /// A client counts a read as a second at most, so an emulator on a busy machine gets more time.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.is_empty() {
            self.line.extend(
                self.wire.receive_within(REPLY_TIME / 5).ok_or(io::ErrorKind::TimedOut)?.bytes(),
            );
            self.bytes += self.line.len();
        }
        self.line.read(buffer)
    }
}

impl Write for Port<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wire.send(bytes);
        self.bytes += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The lines of `stream`, read on a thread so that waiting for one can time out.
pub fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
        while let Ok(1..) = stream.read_until(b'\n', &mut line)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    receiver
}

/// A child process on pipes, which is killed when this is dropped or at the time limit.
pub struct Process {
    input: Box<dyn Write + Send>,
    output: Receiver<String>,
    /// The lines of its standard error.
    pub errors: Receiver<String>,
    id: u32,
    line_end: &'static str,
    watchdog: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Process {
    pub fn spawn(command: &mut Command, line_end: &'static str) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child: Child =
            piped.spawn().unwrap_or_else(|error| panic!("{piped:?}: {error}; run tests/setup"));
        let (input, id) = (Box::new(child.stdin.take().unwrap()), child.id());
        let output = lines_of(child.stdout.take().unwrap());
        let errors = lines_of(child.stderr.take().unwrap());
        let (alive, dropped) = mpsc::channel();
        let watchdog = thread::spawn(move || {
            let _ = dropped.recv_timeout(TIME_LIMIT);
            let _ = child.kill();
            child.wait().unwrap();
        });
        Self { input, output, errors, id, line_end, watchdog: Some((alive, watchdog)) }
    }

    /// The most memory that it has held, in bytes. Linux only.
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id)).unwrap();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kib.unwrap().trim().parse::<u64>().unwrap() * 1024
    }

    /// Sends it the signal with this name.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id);
        crate::firmware::succeed(Command::new("sh").args(["-c", &kill]));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let (alive, watchdog) = self.watchdog.take().unwrap();
        drop(alive);
        watchdog.join().unwrap();
    }
}

impl Wire for Process {
    fn send(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    fn receive(&mut self) -> String {
        self.output.recv_timeout(REPLY_TIME).unwrap_or_else(|error| {
            panic!("no reply ({error}): {}", String::from_iter(self.errors.try_iter().take(20)))
        })
    }

    fn receive_within(&mut self, time: Duration) -> Option<String> {
        self.output.recv_timeout(time).ok()
    }

    fn line_end(&self) -> &'static str {
        self.line_end
    }
}
