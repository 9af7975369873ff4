//! An engine in a child process, which speaks JSON Lines: the map first, then one run a line, each answered by a trace.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Engine, EngineError};
use crate::collision::map::CollisionMap;
use crate::sim::{Run, Trace};

const PROTOCOL: u32 = 1;

/// How long an engine may take over one run. It gets twice that for the first, which includes starting up.
const PATIENCE: Duration = Duration::from_secs(10);

/// How long an engine gets to end by itself, and its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);

const LONGEST_ANSWER: u64 = 64 << 20;

/// How much of an engine's output an error quotes.
const QUOTED_BYTES: usize = 1500;

/// Larger numbers are a physics explosion, and would overflow in the referee.
const LARGEST_NUMBER: f64 = 1e12;

/// A command, run by the system's shell. It starts at the first run and is sent that run's map, so make one per map.
/// Dropping this ends the command and everything that it started.
#[derive(Debug)]
pub struct ProcessEngine {
    command: String,
    patience: Duration,
    running: Option<Running>,
    answered: usize,
}

impl ProcessEngine {
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), patience: PATIENCE, running: None, answered: 0 }
    }

    /// Sets how long one run may take.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    fn ask(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, String> {
        let (running, patience) = match &mut self.running {
            Some(running) => (running, self.patience),
            none => {
                let running = Running::start(&self.command).map_err(|error| format!("could not start: {error}"))?;
                running.send(&json!({ "protocol": PROTOCOL, "map": map }));
                (none.insert(running), 2 * self.patience)
            }
        };
        running.send(&json!(run));
        let number = self.answered + 1;
        let line = match running.answers.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(format!("{} before answering run {number}", running.ending()));
            }
            Err(RecvTimeoutError::Timeout) => {
                return Err(format!(
                    "gave no answer to run {number} in {patience:?}; it must flush one line for each run"
                ));
            }
        };
        parse(&line, run.steps()).map_err(|cause| {
            format!("answered run {number} with {cause}\nits answer: {}", printable(&line[..line.len().min(200)]))
        })
    }
}

impl Engine for ProcessEngine {
    fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
        let trace = self.ask(map, run).map_err(|cause| {
            let words = self.running.take().map(Running::last_words).filter(|words| !words.is_empty());
            let words = words.map_or(String::new(), |words| format!("\nits last output: {words}"));
            EngineError::new(format!("the engine `{}` {cause}{words}", self.command))
        })?;
        self.answered += 1;
        Ok(trace)
    }
}

fn parse(line: &[u8], steps: usize) -> Result<Trace, String> {
    let answer: Value = serde_json::from_slice(line)
        .map_err(|_| "something that is not JSON; anything but answers belongs on standard error")?;
    let rows = answer["trace"].as_array().ok_or(r#"no "trace" list"#)?;
    if rows.len() != steps {
        return Err(format!("{} rows for its {steps} steps", rows.len()));
    }
    let number = |value: &Value| value.as_f64().filter(|number| number.abs() <= LARGEST_NUMBER);
    let mut trace = Trace::new();
    for (step, row) in rows.iter().enumerate() {
        let [Some(x), Some(y), Some(vx), Some(vy)] = [0, 1, 2, 3].map(|column| number(&row[column])) else {
            return Err(format!("a row {step} that is not four finite numbers [x, y, vx, vy]"));
        };
        if answer["angles"].is_null() {
            trace.push([x, y], [vx, vy]);
        } else {
            let angle = number(&answer["angles"][step]).ok_or(format!("no angle for row {step}"))?;
            trace.push_rotated([x, y], [vx, vy], angle);
        }
    }
    Ok(trace)
}

/// Without the control characters that would act on a terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Each pipe has a thread, so that an engine that stops reading or never stops writing cannot block us.
#[derive(Debug)]
struct Running {
    family: Family,
    requests: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: Option<JoinHandle<()>>,
}

impl Running {
    fn start(command: &str) -> std::io::Result<Self> {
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
    fn send(&self, line: &Value) {
        _ = self.requests.as_ref().map(|requests| requests.send(format!("{line}\n")));
    }

    fn has_exited(&mut self) -> bool {
        soon(|| !matches!(self.family.engine.try_wait(), Ok(None)))
    }

    fn ending(&mut self) -> String {
        self.has_exited();
        match self.family.engine.try_wait() {
            Ok(Some(status)) => format!("ended ({status})"),
            _ => "closed its output".into(),
        }
    }

    fn last_words(mut self) -> String {
        let (errors, reader) = (self.errors.clone(), self.error_reader.take());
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

/// The engine and whatever it starts.
#[derive(Debug)]
struct Family {
    engine: Child,
    /// Leads the engine's process group and kills it when its own input closes, which happens even if we are killed.
    #[cfg(unix)]
    warden: Child,
}

fn piped(command: &mut Command) -> std::io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

impl Family {
    #[cfg(unix)]
    fn start(command: &str) -> std::io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let warden = piped(Command::new("/bin/sh").args(["-c", "read line; kill -s KILL 0"]).process_group(0))?;
        let engine = piped(Command::new("/bin/sh").args(["-c", command]).process_group(warden.id() as i32))?;
        Ok(Self { engine, warden })
    }

    #[cfg(windows)]
    fn start(command: &str) -> std::io::Result<Self> {
        use std::os::windows::process::CommandExt;
        Ok(Self { engine: piped(Command::new("cmd").arg("/C").raw_arg(command))? })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Waiting for the warden closes its input first.
        #[cfg(unix)]
        drop(self.warden.wait());
        #[cfg(windows)]
        drop(Command::new("taskkill").args(["/T", "/F", "/PID", &self.engine.id().to_string()]).output());
        _ = self.engine.kill();
        _ = self.engine.wait();
    }
}
