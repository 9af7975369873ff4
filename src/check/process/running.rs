//! A command that is running: lines in, lines out, and nothing left behind.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::family::Family;

/// How long an engine gets to end by itself, and its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);

const LONGEST_ANSWER: u64 = 64 << 20;

/// How much of an engine's output an error quotes.
const QUOTED_BYTES: usize = 1500;

/// Without the control characters that would act on a terminal.
pub(super) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Each pipe has a thread, so that an engine that stops reading or never stops writing cannot block us.
#[derive(Debug)]
pub(super) struct Running {
    family: Family,
    requests: Option<Sender<String>>,
    pub answers: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: Option<JoinHandle<()>>,
}

impl Running {
    pub fn start(command: &str) -> std::io::Result<Self> {
        let mut family = Family::start(command)?;
        let Child { stdin, stdout, stderr, .. } = &mut family.engine;
        let (Some(mut stdin), Some(stdout), Some(mut stderr)) = (stdin.take(), stdout.take(), stderr.take()) else {
            return Err(std::io::ErrorKind::BrokenPipe.into());
        };
        let (requests, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (read, answers) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut line = Vec::new();
            while stdout.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
                let line = std::mem::take(&mut line);
                if !line.trim_ascii().is_empty() && read.send(line).is_err() {
                    break;
                }
            }
        });
        let errors = Arc::new(Mutex::new(Vec::new()));
        let tail = errors.clone();
        let error_reader = thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = stderr.read(&mut chunk)
                && let Ok(mut tail) = tail.lock()
            {
                tail.extend(&chunk[..length]);
                let excess = tail.len().saturating_sub(QUOTED_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Self { family, requests: Some(requests), answers, errors, error_reader: Some(error_reader) })
    }

    /// An engine that has gone shows in its answers, so a failure to send needs no report of its own.
    pub fn send(&self, line: &Value) {
        _ = self.requests.as_ref().map(|requests| requests.send(format!("{line}\n")));
    }

    fn has_exited(&mut self) -> bool {
        soon(|| !matches!(self.family.engine.try_wait(), Ok(None)))
    }

    pub fn ending(&mut self) -> String {
        self.has_exited();
        match self.family.engine.try_wait() {
            Ok(Some(status)) => format!("ended ({status})"),
            _ => "closed its output".into(),
        }
    }

    pub fn last_words(mut self) -> String {
        let errors = self.errors.clone();
        let reader = self.error_reader.take();
        drop(self);
        soon(|| reader.as_ref().is_none_or(JoinHandle::is_finished));
        errors.lock().map(|tail| printable(&tail)).unwrap_or_default()
    }
}

impl Drop for Running {
    /// The end of its input tells an engine to exit. Dropping the family sees to one that does not.
    fn drop(&mut self) {
        self.requests = None;
        self.has_exited();
    }
}

fn soon(mut happened: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + GRACE;
    while !happened() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(2));
    }
    true
}
