//! Positions that the user's game logged: how to read them, and what was found in them.

use std::path::{Path, PathBuf};

use egui::Context;

use super::task::Task;
use crate::collision::Terrain;
use crate::diagnose::{Coordinates, DiagnoseError, Terms, Verdict, diagnose};
use crate::format::recorded::read_trace;
use crate::format::{FormatError, file_name};
use crate::level::edit::Editor;
use crate::sim::Physics;
use crate::sim::live::session::Shown;

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error(transparent)]
    Unreadable(#[from] FormatError),
    #[error("Not shown: {0}.")]
    DoesNotFit(#[from] DiagnoseError),
}

/// How a new reading of the log came out.
pub enum Judged {
    Fits {
        shown: Box<Shown>,
        first_fault: Option<usize>,
    },
    /// [`GameLog::error`] says why.
    Refused,
}

type Reading = Result<(Shown, Vec<Verdict>), LogError>;

pub struct GameLog {
    path: PathBuf,
    coordinates: Coordinates,
    /// Whether it has yet to be judged against the level as it now is.
    stale: bool,
    task: Option<Task<Reading>>,
    verdicts: Result<Vec<Verdict>, LogError>,
}

impl GameLog {
    pub fn new(path: &Path, coordinates: Coordinates) -> Self {
        Self { path: path.into(), coordinates, stale: true, task: None, verdicts: Ok(Vec::new()) }
    }

    pub fn title(&self) -> String {
        file_name(&self.path)
    }

    pub fn coordinates(&self) -> Coordinates {
        self.coordinates
    }

    pub fn error(&self) -> Option<&LogError> {
        self.verdicts.as_ref().err()
    }

    pub fn is_busy(&self) -> bool {
        self.stale || self.task.is_some()
    }

    /// How sure the verdict on a step is, and why.
    pub fn sureness(&self, step: usize) -> Option<String> {
        let verdict = self.verdicts.as_ref().ok()?.iter().find(|verdict| verdict.fault.step == step)?;
        Some(format!("This is {}: {}.", verdict.certainty, verdict.evidence))
    }

    pub fn read_as(&mut self, coordinates: Coordinates) {
        self.coordinates = coordinates;
        self.judge_again();
    }

    pub fn judge_again(&mut self) {
        self.stale = true;
    }

    /// Starts a reading if one is due, and collects one that has ended.
    pub fn tend(&mut self, ctx: &Context, editor: &Editor) -> Option<Judged> {
        if self.task.is_none() && std::mem::take(&mut self.stale) {
            let path = self.path.clone();
            let coordinates = self.coordinates;
            let terrain = Terrain::clone(editor.terrain());
            let physics = editor.level().player_physics();
            self.task = Some(Task::start(ctx, move |_, send| send(read(&path, coordinates, &terrain, physics))));
        }
        let reading = self.task.as_mut()?.next()?;
        self.task = None;
        match reading {
            Ok((shown, verdicts)) => {
                let first_fault = verdicts.first().map(|verdict| verdict.fault.step);
                self.verdicts = Ok(verdicts);
                Some(Judged::Fits { shown: Box::new(shown), first_fault })
            }
            Err(error) => {
                self.verdicts = Err(error);
                Some(Judged::Refused)
            }
        }
    }
}

fn read(path: &Path, coordinates: Coordinates, terrain: &Terrain, physics: Physics) -> Reading {
    let log = read_trace(path)?;
    let diagnosis = diagnose(terrain, &physics, &log.rows, coordinates)?;
    let notes =
        log.notes.iter().chain(&diagnosis.notes).map(|note| format!("Note: {}.", note.worded(&Terms::PLAIN))).collect();
    let shown = Shown { title: file_name(path), notes, replay: diagnosis.clip(physics), run: None };
    Ok((shown, diagnosis.verdicts))
}
