//! Sharing a game file between levels.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::dialogs::AskPath;
use crate::app::document::{Document, DocumentId};
use crate::format::{self, file_name};
use crate::level::Level;
use crate::level::edit::Editor;

impl App {
    /// Takes a game file's tilesets, entity kinds and physics. `was_shared` is whether the level already used it.
    pub(super) fn inherit(&mut self, id: DocumentId, path: &Path, was_shared: bool) {
        let Some(document) = self.find(id) else { return };
        let mut level = document.level().clone();
        if let Err(error) = format::game::inherit(&mut level, path) {
            return self.fail(format!("Could not read {}", file_name(path)), error.to_string());
        }
        document.file.seen.note(path);
        if was_shared {
            document.follow_disk(|editor| editor.edit("Reload the game file", |old| *old = level));
            if document.is_unsaved() {
                document
                    .notices
                    .push(format!("{} changed, and its settings were taken. Undo goes back.", file_name(path)));
            }
        } else {
            document.editor.edit("Use a game file", |old| *old = level);
        }
    }

    /// Opens a new level, which takes what it can from a game file.
    pub(in crate::app) fn add_new(&mut self, mut level: Level, game_file: Option<&Path>) {
        if let Some(path) = game_file
            && let Err(error) = format::game::inherit(&mut level, path)
        {
            return self.fail(format!("Could not read {}", file_name(path)), error.to_string());
        }
        let document = Document::new(Editor::new(level));
        game_file.into_iter().for_each(|path| document.file.seen.note(path));
        self.add(document);
    }

    pub(in crate::app) fn ask_for_game_file(&mut self, id: DocumentId) {
        let share = move |app: &mut Self, path: PathBuf| match app.find(id) {
            Some(_) if path.exists() => app.inherit(id, &path, false),
            Some(document) => document.editor.edit("Use a game file", |level| level.shared = Some(path)),
            None => {}
        };
        let note = "Levels that use one game file have the same tilesets, entity kinds and physics. An existing file \
                    gives this level its own; a new one takes this level's when you save.";
        let start = self.document().level().shared.clone().unwrap_or_else(|| self.folder().join("game.ron"));
        self.show_dialog(
            AskPath::new("Use a game file", start, &["ron"], share).for_using().with_note(Some(note.to_owned())),
        );
    }
}
