//! An engine in a child process, which speaks JSON Lines: the map first, then one run a line, each answered by a trace.

mod running;

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use serde_json::{Value, json};

use self::running::{Running, printable};
use super::{Engine, EngineError};
use crate::collision::map::CollisionMap;
use crate::sim::{Run, Trace};

const PROTOCOL: u32 = 1;

/// How long an engine may take over one run. It gets twice that for the first, which includes starting up.
const PATIENCE: Duration = Duration::from_secs(10);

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
