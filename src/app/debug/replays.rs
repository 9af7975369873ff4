//! Runs, scenarios and recorded traces on the timeline.

use std::path::Path;

use egui::{RichText, Ui};

use super::parts::spread;
use super::session::Shown;
use super::{Debugger, Request};
use crate::app::widgets::{Icon, with_icon};
use crate::format::recorded::is_trace;
use crate::format::{self, file_name};
use crate::geometry::Rect;
use crate::sim::{Replay, Run, Scenario};

const MOST_SCENARIO_CELLS: u64 = 1 << 20;

/// Whether a file is something to play on the open level, and not a level itself.
pub fn is_replay(path: &Path) -> bool {
    is_trace(path) || format::read_scenario(path).is_ok_and(|scenario| scenario.rows.is_none())
}

impl Debugger {
    pub fn open_replay(&mut self, path: &Path) {
        if !matches!(format::extension(path).as_str(), "json" | "ron") {
            return self.open_recorded(path);
        }
        self.back_to_live();
        let scenario = format::read_scenario(path).map_err(|error| error.to_string());
        if let Err(why) = scenario.and_then(|scenario| self.show_scenario(&scenario, path)) {
            self.requests.push(Request::Error(why));
        }
    }

    /// Plays the script of the file that the level came from, if that is a scenario.
    pub fn play_scenario(&mut self, path: &Path) {
        // Only what could be a scenario is read again, and never a large map.
        if self.level.tilesets.is_empty()
            && self.level.bounds.count() <= MOST_SCENARIO_CELLS
            && format::read_scenario(path).is_ok()
        {
            self.open_replay(path);
        }
    }

    fn show_scenario(&mut self, scenario: &Scenario, path: &Path) -> Result<(), String> {
        let in_file = |why| format!("{}: {why}", path.display());
        let run = scenario.run(&self.level.player_physics()).map_err(in_file)?;
        let shown = self.played(file_name(path), run).map_err(in_file)?;
        let first_fault = shown.replay.track.faults.iter().map(|group| group.occurrences[0].fault.step).min();
        self.show(shown, first_fault);
        Ok(())
    }

    pub(super) fn played(&self, title: String, run: Run) -> Result<Shown, String> {
        let replay = Replay::of_run(&self.terrain, &self.level.physics, &run)?;
        Ok(Shown { title, notes: run.stage(&self.terrain).notes(&run.form), replay, run: Some(run) })
    }

    /// Goes there, and with a faulty step plays up to it in slow motion.
    pub(super) fn show(&mut self, shown: Shown, stop_on: Option<usize>) {
        let (frames, body) = (&shown.replay.track.frames, shown.replay.physics.body);
        let seen = stop_on.map_or(&frames[..], |step| &frames[step.saturating_sub(4)..frames.len().min(step + 2)]);
        let area = Rect::around(seen.iter().flat_map(|frame| [frame.position, frame.position + body]));
        self.go_to = Some(area.grown(self.level.tile().max_element()));
        self.session.show(shown, stop_on);
    }

    /// Plays the run on the timeline again after an edit, under the level's solver if that is what changed.
    pub(super) fn replay_again(&mut self, solver_changed: bool) {
        let Some(Shown { title, run: Some(run), .. }) = self.session.shown() else { return };
        let run = if solver_changed { run.under(&self.level.physics) } else { run.clone() };
        match self.played(title.clone(), run) {
            Ok(shown) => self.session.show_instead(shown),
            Err(_) => self.session.back_to_live(),
        }
    }

    /// Says what is on the timeline in place of live play.
    pub(super) fn replay_bar(&mut self, ui: &mut Ui) {
        let Some(shown) = self.session.shown() else { return };
        let mut leave = false;
        spread(ui, RichText::new(with_icon(Icon::Film, &shown.title)).strong(), |ui| {
            leave = ui.button("Back to live play").clicked();
            let Some(run) = shown.run.as_ref().filter(|_| ui.button("Save as scenario…").clicked()) else { return };
            let scenario = Scenario::showing(run, &self.terrain, &shown.title);
            let title =
                if scenario.rows.is_some() { "Save as scenario" } else { "Save as a run, to drop on this level" };
            self.requests.push(match serde_json::to_string_pretty(&scenario) {
                Ok(text) => Request::Save { title: title.into(), name: "scenario.json".into(), text },
                Err(error) => Request::Error(error.to_string()),
            });
        });
        if leave {
            self.back_to_live();
        }
    }
}
