//! An engine in a child process, which speaks JSON Lines: the map first, then one run a line, each answered by a trace.

mod family;
mod running;

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use serde_json::{Map, Value, json};

use self::running::{Running, printable};
use super::engine::LARGEST_NUMBER;
use super::{Engine, EngineError};
use crate::collision::map::CollisionMap;
use crate::sim::{Run, Trace};
use crate::solver::{Flags, Setup};

const PROTOCOL: u32 = 1;

/// How long an engine may take over one run. It gets twice that for the first, which includes starting up.
const PATIENCE: Duration = Duration::from_secs(10);

/// Copies of the command that are kept running: for the level, the seamless room, and two changed levels.
const MOST_RUNNING: usize = 4;

/// Bytes of a bad answer that an error quotes.
const QUOTED: usize = 200;

/// A command, run by the system's shell. The protocol has one map to a process, so it is started for each map.
/// Dropping this ends every copy and everything that they started.
#[derive(Debug)]
pub struct ProcessEngine {
    command: String,
    patience: Duration,
    /// Fields that go with every run.
    options: Map<String, Value>,
    /// Each with the stamp of its map, the one used last at the end.
    running: Vec<(u64, Running)>,
    answered: usize,
}

/// What an engine did instead of answering. Each reads on from "the engine".
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("could not start: {0}")]
    Start(#[from] std::io::Error),
    #[error("{ending} before answering run {run}")]
    Gone { ending: String, run: usize },
    #[error("gave no answer to run {run} in {patience:?}; it must flush one line for each run")]
    Silent { run: usize, patience: Duration },
    #[error("answered run {run} with {what}\nits answer: {quoted}")]
    Answer { run: usize, what: BadAnswer, quoted: String },
}

#[derive(Debug, thiserror::Error)]
enum BadAnswer {
    #[error("something that is not JSON; anything but answers belongs on standard error")]
    NotJson,
    #[error(r#"no "trace" list"#)]
    NoTrace,
    #[error("{rows} rows for its {steps} steps")]
    Length { rows: usize, steps: usize },
    #[error("a row {0} that is not four finite numbers [x, y, vx, vy]")]
    Row(usize),
    #[error("no angle for row {0}")]
    NoAngle(usize),
}

impl ProcessEngine {
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), patience: PATIENCE, options: Map::new(), running: Vec::new(), answered: 0 }
    }

    /// Sends the options of a level's own solver with each run, for an adapter of the engine that it models.
    pub fn with_options_of(self, setup: &Setup) -> Self {
        let read = setup.options.iter().filter(|(option, _)| setup.solver.reads(option));
        Self { options: read.map(|(option, value)| (option.name.into(), json!(value))).collect(), ..self }
    }

    /// Sets how long one run may take.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    fn ask(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, Failure> {
        let known = self.running.iter().position(|(stamp, _)| *stamp == map.stamp());
        let patience = if known.is_some() { self.patience } else { 2 * self.patience };
        let entry = match known {
            Some(index) => self.running.remove(index),
            None => {
                self.running.drain(..(self.running.len() + 1).saturating_sub(MOST_RUNNING));
                let running = Running::start(&self.command)?;
                running.send(&json!({ "protocol": PROTOCOL, "map": map }));
                (map.stamp(), running)
            }
        };
        let (_, running) = self.running.push_mut(entry);
        let mut message = json!(run);
        self.options.iter().for_each(|(name, value)| message[name] = value.clone());
        running.send(&message);
        let number = self.answered + 1;
        let line = match running.answers.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return Err(Failure::Gone { ending: running.ending(), run: number }),
            Err(RecvTimeoutError::Timeout) => return Err(Failure::Silent { run: number, patience }),
        };
        let quoted = || printable(&line[..line.len().min(QUOTED)]);
        parse(&line, run.steps()).map_err(|what| Failure::Answer { run: number, what, quoted: quoted() })
    }
}

impl Engine for ProcessEngine {
    fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
        let trace = self.ask(map, run).map_err(|cause| {
            let failed = self.running.pop_if(|(stamp, _)| *stamp == map.stamp());
            let words = failed.map(|(_, running)| running.last_words()).filter(|words| !words.is_empty());
            let words = words.map_or(String::new(), |words| format!("\nits last output: {words}"));
            EngineError::new(format!("the engine `{}` {cause}{words}", self.command))
        })?;
        self.answered += 1;
        Ok(trace)
    }
}

fn parse(line: &[u8], steps: usize) -> Result<Trace, BadAnswer> {
    let answer: Value = serde_json::from_slice(line).or(Err(BadAnswer::NotJson))?;
    let rows = answer["trace"].as_array().ok_or(BadAnswer::NoTrace)?;
    if rows.len() != steps {
        return Err(BadAnswer::Length { rows: rows.len(), steps });
    }
    let number = |value: &Value| value.as_f64().filter(|number| number.abs() <= LARGEST_NUMBER);
    let mut trace = Trace::new();
    for (step, row) in rows.iter().enumerate() {
        let [Some(x), Some(y), Some(vx), Some(vy)] = [0, 1, 2, 3].map(|column| number(&row[column])) else {
            return Err(BadAnswer::Row(step));
        };
        if answer["angles"].is_null() {
            trace.push([x, y], [vx, vy]);
        } else {
            let angle = number(&answer["angles"][step]).ok_or(BadAnswer::NoAngle(step))?;
            trace.push_rotated([x, y], [vx, vy], angle);
        }
        // Engines have always been free to put anything after a row's numbers.
        trace.flag(row[4].as_str().and_then(Flags::from_letters));
    }
    Ok(trace)
}
