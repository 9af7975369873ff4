//! Positions that the user's game logged: how to read them, and what was found in them.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::parts::warning;
use super::session::Shown;
use super::task::Task;
use super::{Debugger, Request, Tab};
use crate::app::widgets::{Icon, choice, hint, icon_button, number, property, section_with};
use crate::collision::Terrain;
use crate::format::file_name;
use crate::format::recorded::read_trace;
use crate::sim::Replay;
use crate::sim::recorded::{Anchor, Coordinates, Verdict, diagnose};

/// The log as a replay, with its verdicts and what to bear in mind.
type Reading = Result<(Replay, Vec<Verdict>, Vec<String>), String>;

pub struct Recorded {
    path: PathBuf,
    coordinates: Coordinates,
    /// Whether it has yet to be judged against the level as it now is.
    pub stale: bool,
    task: Option<Task<Reading>>,
    verdicts: Result<Vec<Verdict>, String>,
}

impl Recorded {
    pub fn is_busy(&self) -> bool {
        self.stale || self.task.is_some()
    }

    /// How sure the verdict on a step is, and why.
    pub fn sureness(&self, step: usize) -> Option<String> {
        let verdict = self.verdicts.as_ref().ok()?.iter().find(|verdict| verdict.fault.step == step)?;
        Some(format!("This is {}: {}.", verdict.certainty, verdict.evidence))
    }
}

impl Debugger {
    pub(super) fn open_recorded(&mut self, path: &Path) {
        // A second log most likely comes from the same game.
        let coordinates = self.recorded.as_ref().map_or_else(Coordinates::default, |earlier| earlier.coordinates);
        self.session.back_to_live();
        self.recorded =
            Some(Recorded { path: path.into(), coordinates, stale: true, task: None, verdicts: Ok(Vec::new()) });
        (self.tab, self.selected) = (Tab::Faults, None);
        self.requests.push(Request::ShowPhysics);
    }

    pub(super) fn tend_recorded(&mut self, ctx: &Context) {
        let Some(recorded) = &mut self.recorded else { return };
        if recorded.task.is_none() && std::mem::take(&mut recorded.stale) {
            let (path, coordinates) = (recorded.path.clone(), recorded.coordinates);
            let (terrain, physics) = (Terrain::clone(&self.terrain), self.level.player_physics());
            let read = move || {
                let rows = read_trace(&path).map_err(|error| error.to_string())?;
                // The messages name the command line's flags, which here are the controls of the same names.
                let diagnosis = diagnose(&terrain, &physics, &rows, coordinates)
                    .map_err(|why| format!("Not shown: {}.", why.replace("--", "")))?;
                let notes = diagnosis.notes.iter().map(|note| format!("Note: {}.", note.replace("--", ""))).collect();
                Ok((Replay::of_diagnosis(physics, &diagnosis), diagnosis.verdicts, notes))
            };
            recorded.task = Some(Task::start(ctx, move |_, send| send(read())));
        }
        let Some(reading) = recorded.task.as_mut().and_then(Task::next) else { return };
        recorded.task = None;
        match reading {
            Ok((replay, verdicts, notes)) => {
                let (first, shown) = (
                    verdicts.first().map(|verdict| verdict.fault.step),
                    Shown { title: file_name(&recorded.path), notes, replay, run: None },
                );
                recorded.verdicts = Ok(verdicts);
                if self.session.shown().is_some() { self.session.show_instead(shown) } else { self.show(shown, first) }
            }
            Err(why) => {
                recorded.verdicts = Err(why);
                self.session.back_to_live();
            }
        }
    }

    /// Takes whatever replay or log is on the timeline off it.
    pub(super) fn back_to_live(&mut self) {
        self.recorded = None;
        self.session.back_to_live();
    }

    pub(super) fn recorded_panel(&mut self, ui: &mut Ui) {
        let Some(recorded) = &mut self.recorded else { return };
        let close = section_with(ui, "Recording", |ui| icon_button(ui, Icon::X, "Close the recording").clicked());
        let (before, body, title) = (recorded.coordinates, self.level.player_physics().body, file_name(&recorded.path));
        let Coordinates { anchor, y_up, scale } = &mut recorded.coordinates;
        hint(ui, format!("{title} is judged as the {}x{} px player, at the rate and gravity below.", body.x, body.y));
        property(ui, "Anchor", |ui| {
            choice(ui, "Anchor", anchor, Anchor::ALL.iter().map(|&anchor| (anchor, anchor.name())))
        });
        property(ui, "Y-up", |ui| ui.checkbox(y_up, ""));
        property(ui, "Scale", |ui| number(ui, scale, 1e-3..=1e4, " px a unit"));
        recorded.stale |= recorded.coordinates != before;
        if let Err(why) = &recorded.verdicts {
            warning(ui, why);
        }
        ui.separator();
        if close {
            self.back_to_live();
        }
    }
}
