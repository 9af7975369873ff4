//! Saving and closing, neither of which may lose anybody's work.

use std::path::PathBuf;

use egui::ViewportCommand;

use crate::app::App;
use crate::app::dialogs::{AskPath, Question};
use crate::app::document::DocumentId;
use crate::format::{self, file_name};

/// How to save.
#[derive(Clone, Copy, Debug, Default)]
pub struct Saving {
    /// Cuts the link to the source, and so keeps the layers in our own file.
    pub independent: bool,
    /// Even over somebody else's changes.
    pub overwrite: bool,
    pub then_close: bool,
}

enum Saved {
    Done(Vec<String>),
    ChangedOnDisk(PathBuf),
    Failed(String),
}

impl App {
    pub(in crate::app) fn save(&mut self, id: DocumentId, how: Saving) {
        match self.find(id).and_then(|document| document.file.path.clone()) {
            Some(path) => self.save_to(id, path, how),
            None => self.save_as(id, how),
        }
    }

    pub(in crate::app) fn save_as(&mut self, id: DocumentId, how: Saving) {
        let save = move |app: &mut Self, path| app.save_to(id, path, how);
        let link = self.document().level().link.as_ref().filter(|_| !how.independent);
        let note = link.map(|link| {
            let source = file_name(&link.path);
            format!("This keeps the solid rule, physics, sprites and exports, and reads the layers from {source}.")
        });
        self.show_dialog(
            AskPath::new("Save the level", self.suggest(".ron"), &["ron"], save).for_saving().with_note(note),
        );
    }

    fn save_to(&mut self, id: DocumentId, path: PathBuf, how: Saving) {
        let Some(document) = self.find(id) else { return };
        if how.independent {
            document.editor.edit("Make independent", |level| level.link = None);
        }
        if document.file.path.is_none() && document.level().name == crate::app::document::UNTITLED {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            document.editor.edit("Name the level", |level| level.name = name);
        }
        document.editor.finish();
        let (level, state, seen) = (document.level().clone(), document.editor.state(), document.file.seen.clone());
        if let (Some(link), Some(as_read)) = (&level.link, &document.file.as_read)
            && format::link::would_lose_edits(&level, as_read)
        {
            let text = format!(
                "A linked level reads its layers from {}, so it cannot keep what you changed in them. An independent \
                 level keeps everything, but no longer follows that file.",
                file_name(&link.path)
            );
            let independent = move |app: &mut Self| app.save_to(id, path, Saving { independent: true, ..how });
            return self.show_dialog(Question::new("Keep your edits?", text).or("Save as independent", independent));
        }
        let target = path.clone();
        let write = move || {
            let written: Vec<&PathBuf> = std::iter::once(&target).chain(&level.shared).collect();
            if let Some(&changed) = written.iter().find(|path| !how.overwrite && seen.is_stale(path)) {
                return Saved::ChangedOnDisk(changed.clone());
            }
            let saved = format::save(&level, &target);
            written.iter().filter(|_| saved.is_ok()).for_each(|path| seen.note(path));
            saved.map_or_else(|error| Saved::Failed(error.to_string()), Saved::Done)
        };
        self.jobs.start(format!("Saving {}", file_name(&path)), write, move |app, saved| match saved {
            Saved::Done(warnings) => app.finish_saving(id, path, state, how, warnings),
            Saved::ChangedOnDisk(changed) => {
                let text =
                    format!("{} has changed on disk since it was read. Saving replaces that.", changed.display());
                let question = Question::new("Replace somebody else's changes?", text)
                    .or("Save elsewhere…", move |app| app.save_as(id, how))
                    .or("Replace them", move |app| app.save_to(id, path, Saving { overwrite: true, ..how }));
                app.show_dialog(question);
            }
            Saved::Failed(why) => {
                let text = format!("{why}\n\nWhat was on disk is as it was, and your changes are still here.");
                let question = Question::new(format!("Could not save {}", file_name(&path)), text);
                app.show_dialog(question.or("Save elsewhere…", move |app| app.save_as(id, how)));
            }
        });
    }

    fn finish_saving(&mut self, id: DocumentId, path: PathBuf, state: u64, how: Saving, warnings: Vec<String>) {
        self.preferences.remember(&path);
        self.notify(format!("Saved {}", file_name(&path)));
        let Some(document) = self.find(id) else { return };
        (document.file.path, document.file.saved, document.file.watcher.structure) = (Some(path), Some(state), None);
        document.notices.extend(warnings);
        if how.independent {
            document.notices.append(&mut document.file.dropped);
        }
        self.export_again(id, |target| target.on_save);
        if how.then_close {
            self.close(id);
        }
    }

    pub(in crate::app) fn ask_to_save_for_tiled(&mut self, id: DocumentId) {
        let write = move |app: &mut Self, path: PathBuf| {
            let Some(document) = app.find(id) else { return };
            let (level, dropped, name) = (document.level().clone(), document.file.dropped.clone(), file_name(&path));
            let write = move || format::save(&level, &path);
            app.jobs.start(format!("Writing {name}"), write, move |app, written| match written {
                Ok(warnings) => {
                    app.notify(format!("Wrote {name}"));
                    app.find(id).into_iter().for_each(|open| open.notices = [&warnings[..], &dropped].concat());
                }
                Err(error) => app.fail(format!("Could not write {name}"), error.to_string()),
            });
        };
        let ending = if self.document().level().link.is_some() { "-copy.tmj" } else { ".tmj" };
        self.show_dialog(
            AskPath::new("Save a copy for Tiled", self.suggest(ending), &["tmj", "tmx"], write).for_saving(),
        );
    }

    /// Asks where to put some text of the debugger's.
    pub(in crate::app) fn ask_to_write(&mut self, title: &str, name: &str, text: String) {
        let write = move |app: &mut Self, path: PathBuf| {
            let name = file_name(&path);
            let write = move || format::write_atomically(&path, text.as_bytes());
            app.jobs.start(format!("Writing {name}"), write, move |app, written| match written {
                Ok(()) => app.notify(format!("Wrote {name}")),
                Err(error) => app.fail(format!("Could not write {name}"), error.to_string()),
            });
        };
        self.show_dialog(AskPath::new(title, self.folder().join(name), &["json"], write).for_saving());
    }

    /// Closes a tab, asking first if it is unsaved.
    pub(in crate::app) fn close(&mut self, id: DocumentId) {
        let Some(index) = self.documents.iter().position(|document| document.id == id) else { return };
        if !self.documents[index].is_unsaved() {
            return self.remove(id);
        }
        self.switch_to(index);
        let title = format!("Save the changes to {}?", self.document().title());
        let question = Question::new(title, "They will be lost otherwise.")
            .or("Save", move |app| app.save(id, Saving { then_close: true, ..Saving::default() }))
            .or("Don't save", move |app| app.remove(id));
        self.show_dialog(question);
    }

    /// Holds the window open until nothing is unsaved or being written.
    pub(super) fn continue_quitting(&mut self) {
        let unsaved = self.documents.iter().find(|document| document.is_unsaved()).map(|document| document.id);
        if self.ctx.input(|input| input.viewport().close_requested()) && (unsaved.is_some() || self.is_busy()) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quitting = true;
        } else if self.quitting && self.dialogs.is_empty() && !self.is_busy() && unsaved.is_none() {
            self.quitting = false;
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if let Some(id) = unsaved.filter(|_| self.quitting && self.dialogs.is_empty() && self.jobs.is_idle()) {
            self.close(id);
        }
    }
}
