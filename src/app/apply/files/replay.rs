//! Runs, scenarios and a game's logs, from files to the timeline and back.

use std::path::Path;

use crate::app::state::{AskPath, BottomTab, Document, PathUse, SideTab, State};
use crate::format::replay::{EXTENSIONS, ReplayKind};
use crate::format::{self, FormatError, file_name};
use crate::sim::Scenario;
use crate::sim::live::session::Shown;

pub fn ask_for_replay(state: &mut State) {
    state.ask(AskPath::new("Open a recording or a run", state.folder().join(""), EXTENSIONS, PathUse::OpenReplay));
}

pub fn open_replay(state: &mut State, path: &Path) {
    let document = state.document_mut();
    match ReplayKind::of(path) {
        ReplayKind::Script => play_script(document, path).unwrap_or_else(|error| state.fail_plainly(error)),
        ReplayKind::GameLog => {
            document.play.open_log(path);
            document.bottom_tab = BottomTab::Faults;
            document.check.selected = None;
            state.preferences.tab = SideTab::Physics;
        }
    }
}

fn play_script(document: &mut Document, path: &Path) -> format::Result<()> {
    document.play.back_to_live();
    let scenario = format::read_scenario(path)?;
    let run = format::run_on(&scenario, document.level()).map_err(|why| FormatError::new(path, why))?;
    let shown = document.played(file_name(path), run).map_err(|why| FormatError::new(path, why))?;
    let first_fault = shown.replay.track.faults.iter().map(|group| group.occurrences[0].fault.step).min();
    document.show(shown, first_fault);
    Ok(())
}

pub fn ask_to_save_scenario(state: &mut State) {
    let document = state.document();
    let Some(Shown { title, run: Some(run), .. }) = document.play.session.shown() else { return };
    let scenario = Scenario::showing(run, document.terrain_in_play(), title);
    let title = if scenario.rows.is_some() { "Save as scenario" } else { "Save as a run, to drop on this level" };
    match serde_json::to_string_pretty(&scenario) {
        Ok(text) => {
            state.ask(AskPath::new(title, state.folder().join("scenario.json"), &["json"], PathUse::Write(text)))
        }
        Err(error) => state.fail_plainly(error),
    }
}
