//! Keeping up with files that other programs change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::App;
use crate::app::dialogs::Question;
use crate::app::document::{Document, DocumentId};
use crate::collision::Terrain;
use crate::format::{self, OpenOptions, Opened, file_name};
use crate::level::Level;
use crate::level::bake::bake;
use crate::level::edit::{Editor, tilesets};

impl Document {
    /// Takes in a change that came from the disk. It can be undone, and does not make a saved level unsaved.
    pub(super) fn follow_disk(&mut self, change: impl FnOnce(&mut Editor)) {
        let was_saved = !self.is_unsaved();
        self.editor.finish();
        change(&mut self.editor);
        self.editor.finish();
        self.tools.forget_missing(self.editor.level());
        if was_saved {
            self.file.saved = Some(self.editor.state());
        }
    }

    fn reload_image(&mut self, path: &Path) {
        self.pictures.reload(path);
        let Some(size) = crate::draw::image_size(path).ok().filter(|_| self.level().link.is_none()) else { return };
        let grow = |level: &mut Level| {
            for tileset in &mut level.tilesets {
                if tileset.image.as_ref().is_some_and(|image| image.path == path && image.size != size) {
                    tilesets::grow_to_image(Arc::make_mut(tileset), size);
                }
            }
        };
        self.follow_disk(|editor| editor.edit("Reload an image", grow));
    }
}

fn with_terrain(opened: Opened) -> (Terrain, Opened) {
    (bake(&opened.level), opened)
}

impl App {
    pub(super) fn notice_changes(&mut self) {
        let mut changes = Vec::new();
        for document in &mut self.documents {
            let (level, file) = (document.editor.level(), &mut document.file);
            if file.watcher.structure.replace(document.editor.structure()) != Some(document.editor.structure()) {
                let own = file.read.iter().chain(&file.path).chain(&level.shared).cloned();
                file.watcher.add(&self.ctx, own.chain(format::images(level).into_iter().map(PathBuf::from)).collect());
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
                let is_image = format::images(document.level()).contains(path.as_path());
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
            let read =
                move || format::open(&path, &OpenOptions::default()).inspect(|_| seen.note(&path)).map(with_terrain);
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
        let read = move || format::link::reload(&level).map(with_terrain);
        self.jobs.start(format!("Reading {name}"), read, move |app, opened| {
            if app.find(id).is_some_and(|document| document.editor.revision() != revision) {
                app.reload_source(id, may_discard);
            } else if app.take_reloaded(id, &name, opened).is_some() {
                app.export_again(id, |_| true);
            }
        });
    }

    fn take_reloaded(
        &mut self,
        id: DocumentId,
        name: &str,
        opened: format::Result<(Terrain, Opened)>,
    ) -> Option<&mut Document> {
        let (terrain, opened) = match opened {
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
        document.follow_disk(|editor| editor.replace("Reload", opened.level, terrain));
        Some(document)
    }
}
