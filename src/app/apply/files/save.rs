//! Saving and closing, neither of which may lose anybody's work.

use std::path::PathBuf;

use egui::ViewportCommand;

use super::export::export_again;
use super::project;
use crate::app::state::{AskPath, DocumentId, FileRequest, PathUse, Question, Saving, State, UNTITLED};
use crate::format::project::Shared;
use crate::format::{self, FormatError, file_name};

enum Saved {
    Done(Vec<String>),
    ChangedOnDisk(PathBuf),
    Failed(FormatError),
}

pub fn save(state: &mut State, id: DocumentId, how: Saving) {
    match state.find(id).and_then(|document| document.file.path.clone()) {
        Some(path) => save_to(state, id, path, how),
        None => save_as(state, id, how),
    }
}

pub fn save_as(state: &mut State, id: DocumentId, how: Saving) {
    let link = state.document().level().link.as_ref().filter(|_| !how.independent);
    let note = link.map(|link| {
        let source = file_name(&link.path);
        format!("This keeps the solid rule, physics, sprites and exports, and reads the layers from {source}.")
    });
    state.ask(AskPath::new("Save the level", state.suggest(".ron"), &["ron"], PathUse::Save(id, how)).with_note(note));
}

pub fn save_to(state: &mut State, id: DocumentId, path: PathBuf, how: Saving) {
    let Some(document) = state.find(id) else { return };
    if how.independent {
        document.editor.edit("Make independent", |level| {
            level.link = None;
            // A level with painted collision of its own takes no rule from a project.
            level.project.iter_mut().for_each(|project| project.gives_rule = false);
        });
    }
    if document.file.path.is_none() && document.level().name == UNTITLED {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        document.editor.edit("Name the level", |level| level.name = name);
    }
    document.editor.finish();
    let level = document.level().clone();
    let version = document.editor.state();
    let seen = document.file.seen.clone();
    if let (Some(link), Some(as_read)) = (&level.link, &document.file.as_read)
        && format::link::would_lose_edits(&level, as_read)
    {
        let text = format!(
            "A linked level reads its layers from {}, so it cannot keep what you changed in them. An independent \
             level keeps everything, but no longer follows that file.",
            file_name(&link.path)
        );
        let independent = FileRequest::UsePath(PathUse::Save(id, Saving { independent: true, ..how }), path);
        return state.ask(Question::new("Keep your edits?", text).or("Save as independent", independent));
    }
    let target = path.clone();
    let write = move || {
        let written: Vec<&PathBuf> = std::iter::once(&target).chain(&level.shared).collect();
        if let Some(&changed) = written.iter().find(|path| !how.overwrite && seen.is_stale(path)) {
            return Saved::ChangedOnDisk(changed.clone());
        }
        let saved = format::save(&level, &target);
        written.iter().filter(|_| saved.is_ok()).for_each(|path| seen.note(path));
        saved.map_or_else(Saved::Failed, Saved::Done)
    };
    state.jobs.start(format!("Saving {}", file_name(&path)), write, move |state, saved| match saved {
        Saved::Done(warnings) => finish_saving(state, id, path, version, how, warnings),
        Saved::ChangedOnDisk(changed) => {
            let text = format!("{} has changed on disk since it was read. Saving replaces that.", changed.display());
            let question = Question::new("Replace somebody else's changes?", text)
                .or("Save elsewhere…", FileRequest::SaveAs(id, how))
                .or("Replace them", FileRequest::UsePath(PathUse::Save(id, Saving { overwrite: true, ..how }), path));
            state.ask(question);
        }
        Saved::Failed(why) => {
            let text = format!("{why}\n\nWhat was on disk is as it was, and your changes are still here.");
            let question = Question::new(format!("Could not save {}", file_name(&path)), text);
            state.ask(question.or("Save elsewhere…", FileRequest::SaveAs(id, how)));
        }
    });
}

fn finish_saving(state: &mut State, id: DocumentId, path: PathBuf, version: u64, how: Saving, warnings: Vec<String>) {
    state.preferences.remember(&path);
    state.notify(format!("Saved {}", file_name(&path)));
    let Some(document) = state.find(id) else { return };
    document.file.path = Some(path.clone());
    document.file.saved = Some(version);
    let saved_own = (!document.is_unsaved()).then(|| Shared::own_part(document.level()));
    document.file.agreed.iter_mut().for_each(|agreed| agreed.saved_own = saved_own.clone());
    document.file.watcher.structure = None;
    document.notices.extend(warnings);
    if how.independent {
        document.notices.append(&mut document.file.dropped);
    }
    project::look_above(state, id, path);
    export_again(state, id, |target| target.on_save);
    if how.then_close {
        close(state, id);
    }
}

pub fn ask_to_save_for_tiled(state: &mut State, id: DocumentId) {
    let ending = if state.document().level().link.is_some() { "-copy.tmj" } else { ".tmj" };
    state.ask(AskPath::new("Save a copy for Tiled", state.suggest(ending), &["tmj", "tmx"], PathUse::SaveForTiled(id)));
}

pub fn save_for_tiled(state: &mut State, id: DocumentId, path: PathBuf) {
    let Some(document) = state.find(id) else { return };
    let level = document.level().clone();
    let dropped = document.file.dropped.clone();
    let name = file_name(&path);
    let write = move || format::save(&level, &path);
    state.jobs.start(format!("Writing {name}"), write, move |state, written| match written {
        Ok(warnings) => {
            state.notify(format!("Wrote {name}"));
            state.find(id).into_iter().for_each(|open| open.notices = [&warnings[..], &dropped].concat());
        }
        Err(error) => state.fail(format!("Could not write {name}"), error),
    });
}

pub fn write_text(state: &mut State, text: String, path: PathBuf) {
    let name = file_name(&path);
    let write = move || format::write_atomically(&path, text.as_bytes());
    state.jobs.start(format!("Writing {name}"), write, move |state, written| match written {
        Ok(()) => state.notify(format!("Wrote {name}")),
        Err(error) => state.fail(format!("Could not write {name}"), error),
    });
}

/// Closes a tab, asking first if it is unsaved.
pub fn close(state: &mut State, id: DocumentId) {
    let Some(document) = state.find(id) else { return };
    if !document.is_unsaved() {
        return state.remove(id);
    }
    let question = Question::new(format!("Save the changes to {}?", document.title()), "They will be lost otherwise.")
        .or("Save", FileRequest::Save(id, Saving { then_close: true, ..Saving::default() }))
        .or("Don't save", FileRequest::CloseUnsaved(id));
    state.switch_to(id);
    state.ask(question);
}

/// Holds the window open until nothing is unsaved or being written.
pub fn continue_quitting(state: &mut State) {
    let unsaved = state.documents().iter().find(|document| document.is_unsaved()).map(|document| document.id);
    if state.ctx.input(|input| input.viewport().close_requested()) && (unsaved.is_some() || state.is_busy()) {
        state.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        state.quitting = true;
    } else if state.quitting && state.dialogs.is_empty() && !state.is_busy() && unsaved.is_none() {
        state.quitting = false;
        state.ctx.send_viewport_cmd(ViewportCommand::Close);
    }
    if let Some(id) = unsaved.filter(|_| state.quitting && state.dialogs.is_empty() && state.jobs.is_idle()) {
        close(state, id);
    }
}
