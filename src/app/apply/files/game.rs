//! Sharing a game file between levels.

use std::path::{Path, PathBuf};

use crate::app::state::{AskPath, Document, DocumentId, PathUse, ProjectSetting, State};
use crate::format::project::FILE_NAME;
use crate::format::{self, file_name};
use crate::level::Level;
use crate::level::edit::Editor;

/// The level with a game file's tilesets, entity kinds and physics. If that cannot be read, the user is told.
fn inheriting(state: &mut State, mut level: Level, path: &Path) -> Option<Level> {
    let read = format::game::inherit(&mut level, path);
    read.map_err(|error| state.fail(format!("Could not read {}", file_name(path)), error)).ok()?;
    Some(level)
}

/// The same for an open level, which is returned beside it.
fn inheriting_in<'a>(state: &'a mut State, id: DocumentId, path: &Path) -> Option<(&'a mut Document, Level)> {
    let level = state.find(id)?.level().clone();
    let level = inheriting(state, level, path)?;
    let document = state.find(id)?;
    document.file.seen.note(path);
    Some((document, level))
}

/// Opens a new level, which takes what it can from a game file.
pub fn create(state: &mut State, level: Level, game_file: Option<&Path>) {
    let level = match game_file {
        Some(path) => inheriting(state, level, path),
        None => Some(level),
    };
    let Some(level) = level else { return };
    let document = Document::new(Editor::new(level));
    game_file.into_iter().for_each(|path| document.file.seen.note(path));
    state.add(document);
}

pub fn ask_for_game_file(state: &mut State, id: DocumentId) {
    let level = state.document().level();
    let note = match level.link {
        Some(_) => {
            "A snagless.ron gives its physics and solid rule to every level in or under its folder, in builds too. \
                    A new one takes this level's."
        }
        None => {
            "Levels that use one game file have the same tilesets, entity kinds and physics. An existing file \
                 gives this level its own; a new one takes this level's when you save."
        }
    };
    let known = level.game_file();
    let ask = AskPath::new(
        "Use a game file",
        known.unwrap_or_else(|| state.folder().join(FILE_NAME)),
        &["ron"],
        PathUse::ShareSettings(id),
    );
    state.ask(ask.with_note(Some(note.to_owned())));
}

pub fn share(state: &mut State, id: DocumentId, path: PathBuf) {
    const LABEL: &str = "Use a game file";
    let is_linked = state.find(id).is_some_and(|document| document.level().link.is_some());
    if is_linked && file_name(&path) == FILE_NAME {
        super::project::join(state, id, path, &[ProjectSetting::Physics, ProjectSetting::Rule]);
    } else if path.exists() {
        let Some((document, level)) = inheriting_in(state, id, &path) else { return };
        document.editor.edit(LABEL, |old| *old = level);
    } else if let Some(document) = state.find(id) {
        document.editor.edit(LABEL, |level| level.shared = Some(path));
    }
}

/// Takes up a change to the game file that a level already uses.
pub fn follow(state: &mut State, id: DocumentId, path: &Path) {
    let Some((document, level)) = inheriting_in(state, id, path) else { return };
    document.follow_disk(|editor| editor.edit("Reload the game file", |old| *old = level));
    if document.is_unsaved() {
        document.notices.push(format!("{} changed, and its settings were taken. Undo goes back.", file_name(path)));
    }
}
