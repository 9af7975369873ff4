//! Keeping up with files that other programs change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_name;
use crate::app::App;
use crate::app::dialogs::{AskPath, Question};
use crate::app::document::{Document, DocumentId};
use crate::format::{self, OpenOptions, Opened};
use crate::level::edit::tilesets;
use crate::level::{Content, Level};

fn images(level: &Level) -> Vec<PathBuf> {
    let in_tilesets = level
        .tilesets
        .iter()
        .flat_map(|tileset| tileset.image.iter().chain(tileset.tiles.values().filter_map(|tile| tile.image.as_ref())));
    let in_layers = level.placed_layers().into_iter().filter_map(|placed| match &placed.layer.content {
        Content::Image { image, .. } => Some(image),
        _ => None,
    });
    in_tilesets.chain(in_layers).map(|image| image.path.clone()).collect()
}

impl Document {
    /// Takes in a change that came from the disk. It can be undone, and does not make a saved level unsaved.
    fn follow_disk(&mut self, label: &str, change: impl FnOnce(&mut Level)) {
        let was_saved = !self.is_unsaved();
        self.editor.finish();
        self.editor.edit(label, change);
        self.editor.finish();
        self.tools.forget_missing(self.editor.level());
        if was_saved {
            self.file.saved = Some(self.editor.state());
        }
    }

    fn reload_image(&mut self, path: &Path) {
        self.pictures.reload(path);
        let Some(size) = crate::draw::image_size(path).ok().filter(|_| self.level().link.is_none()) else { return };
        self.follow_disk("Reload an image", |level| {
            for tileset in &mut level.tilesets {
                if tileset.image.as_ref().is_some_and(|image| image.path == path && image.size != size) {
                    tilesets::grow_to_image(Arc::make_mut(tileset), size);
                }
            }
        });
    }
}

impl App {
    pub(super) fn notice_changes(&mut self) {
        let mut changes = Vec::new();
        for document in &mut self.documents {
            let (level, file) = (document.editor.level(), &mut document.file);
            if file.watcher.structure.replace(document.editor.structure()) != Some(document.editor.structure()) {
                let own = file.read.iter().chain(&file.path).chain(&level.shared).cloned();
                file.watcher.add(&self.ctx, own.chain(images(level)).collect());
            }
            // A question that is waiting for an answer is not asked twice.
            if self.dialogs.is_empty() {
                changes.push((document.id, file.watcher.take_changed()));
            }
        }
        changes.into_iter().filter(|(_, paths)| !paths.is_empty()).for_each(|(id, paths)| self.take_in(id, paths));
    }

    fn take_in(&mut self, id: DocumentId, paths: Vec<PathBuf>) {
        let mut source_changed = false;
        for path in paths {
            let Some(document) = self.find(id) else { return };
            let is_level = document.file.path.as_ref() == Some(&path);
            if is_level || document.level().shared.as_ref() == Some(&path) {
                // As a job, so that it comes after any save of our own.
                let seen = document.file.seen.clone();
                let stale = move || Some(path).filter(|path| seen.is_stale(path));
                self.jobs.start("Looking for changes", stale, move |app, stale| match stale {
                    Some(_) if is_level => app.reload(id),
                    Some(path) => app.inherit(id, &path, true),
                    None => {}
                });
            } else {
                let is_image = images(document.level()).contains(&path);
                if is_image {
                    document.reload_image(&path);
                }
                source_changed |= document.level().link.is_some() && document.file.read.contains(&path);
            }
        }
        if source_changed {
            self.reload_source(id, false);
        }
    }

    /// Reads the level's own file again, or an unsaved import's source.
    pub(in crate::app) fn reload(&mut self, id: DocumentId) {
        let Some(document) = self.find(id) else { return };
        let Some(path) = document.file.path.clone() else { return self.reload_source(id, false) };
        let (name, seen, is_unsaved) = (file_name(&path), document.file.seen.clone(), document.is_unsaved());
        let text = format!("Reading {name} from disk again discards the changes that you made here.");
        let read = move |app: &mut Self| {
            let read = move || format::open(&path, &OpenOptions::default()).inspect(|_| seen.note(&path));
            app.jobs.start(format!("Reading {name}"), read, move |app, opened| {
                let Some(document) = app.take_reloaded(id, &name, opened) else { return };
                document.file.saved = Some(document.editor.state());
            });
        };
        if is_unsaved {
            let question = Question::new("Take the version on disk?", text).refusing_with("Keep mine");
            self.show_dialog(question.or_at_a_cost("Reload", read));
        } else {
            read(self);
        }
    }

    /// Reads a linked level's layers again, and writes its exports.
    fn reload_source(&mut self, id: DocumentId, may_discard: bool) {
        let Some(document) = self.find(id) else { return };
        let (level, revision) = (document.level().clone(), document.editor.revision());
        let Some(name) = level.link.as_ref().map(|link| file_name(&link.path)) else { return };
        let as_read = document.file.as_read.as_ref();
        if !may_discard && as_read.is_none_or(|as_read| format::link::would_lose_edits(&level, as_read)) {
            let text = format!("Reading {name} again discards what you changed in its layers here.");
            let question = Question::new(format!("Reload {name}?"), text).refusing_with("Keep mine");
            return self.show_dialog(question.or_at_a_cost("Reload", move |app| app.reload_source(id, true)));
        }
        let read = move || format::link::reload(&level);
        self.jobs.start(format!("Reading {name}"), read, move |app, opened| {
            if app.find(id).is_some_and(|document| document.editor.revision() != revision) {
                app.reload_source(id, may_discard);
            } else if app.take_reloaded(id, &name, opened).is_some() {
                app.export_again(id, |_| true);
            }
        });
    }

    fn take_reloaded(&mut self, id: DocumentId, name: &str, opened: format::Result<Opened>) -> Option<&mut Document> {
        let opened = match opened {
            Ok(opened) => opened,
            Err(error) => {
                self.find(id)?.notices = vec![format!("Could not reload, so the level is as it was: {error}")];
                return None;
            }
        };
        self.notify(format!("Reloaded {name}"));
        let document = self.find(id)?;
        document.file.as_read = opened.level.link.is_some().then(|| opened.level.clone());
        (document.file.read, document.file.watcher.structure, document.notices) = (opened.files, None, opened.warnings);
        document.follow_disk("Reload", |level| *level = opened.level);
        Some(document)
    }

    /// Takes a game file's tilesets, entity kinds and physics. `was_shared` is whether the level already used it.
    fn inherit(&mut self, id: DocumentId, path: &Path, was_shared: bool) {
        let Some(document) = self.find(id) else { return };
        let mut level = document.level().clone();
        if let Err(error) = format::game::inherit(&mut level, path) {
            return self.fail(format!("Could not read {}", file_name(path)), error.to_string());
        }
        document.file.seen.note(path);
        if was_shared {
            document.follow_disk("Reload the game file", |old| *old = level);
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
        let document = Document::new(crate::level::edit::Editor::new(level));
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
