//! Saving and closing, neither of which may lose anybody's work.

use std::path::PathBuf;

use egui::ViewportCommand;

use super::export::export_again;
use super::{project, reload, write_back};
use crate::app::state::{AskPath, Document, DocumentId, FileRequest, PathUse, Question, Saving, State, UNTITLED};
use crate::format::project::Shared;
use crate::format::{self, FormatError, file_name};
use crate::level::{Content, Grid, Layer, SPRITE_LAYER};

enum Saved {
    Done(Vec<String>),
    ChangedOnDisk(PathBuf),
    Failed(FormatError),
}

pub fn save(state: &mut State, id: DocumentId, how: Saving) {
    // Unless a question has come between, the path that it was on its way to has been used or given up.
    let saving_to = state.find(id).and_then(|document| document.file.saving_to.take());
    if let Some(path) = saving_to.filter(|_| how.dropping || how.independent || how.overwrite) {
        return save_to(state, id, path, how);
    }
    if write_back::begin(state, id, how, save_the_rest) {
        return;
    }
    match state.find(id).and_then(|document| document.file.path.clone()) {
        Some(path) => save_to(state, id, path, how),
        None => save_as(state, id, how),
    }
}

/// What is left once a linked level's source has been written.
fn save_the_rest(state: &mut State, id: DocumentId, how: Saving) {
    let Some(document) = state.find(id) else { return };
    if document.file.path.is_some() || document.file.saving_to.is_some() || document.file.has_own_edits {
        let how = Saving { dropping: false, overwrite: false, ..how };
        document.mark_unsaved();
        return match document.file.saving_to.take() {
            Some(path) => save_to(state, id, path, how),
            None => save(state, id, how),
        };
    }
    document.file.saved = Some(document.editor.state());
    export_again(state, id, |target| target.on_save);
    if how.then_close {
        close(state, id);
    }
}

pub fn save_as(state: &mut State, id: DocumentId, how: Saving) {
    let link = state.document().level().link.as_ref().filter(|_| !how.independent);
    let note = link.map(|link| {
        let source = file_name(&link.path);
        let own = "the solid rule, physics, sprites, exports and the layers added here";
        format!("{source} keeps its own layers, and your edits to them. This file is for {own}.")
    });
    state.ask(AskPath::new("Save the level", state.suggest(".ron"), &["ron"], PathUse::Save(id, how)).with_note(note));
}

pub fn save_to(state: &mut State, id: DocumentId, path: PathBuf, how: Saving) {
    let Some(document) = state.find(id) else { return };
    if !how.independent && document.file.has_source_edits(document.level()) {
        // Its own file cannot hold those, so they go first, and it comes back here.
        document.file.saving_to = Some(path);
        write_back::begin(state, id, how, save_the_rest);
        return;
    }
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
    document.file.has_own_edits = false;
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
    let mut level = document.level().clone();
    // Every import is given one to paint on.
    let is_blank = |layer: &Layer| layer.id > SPRITE_LAYER && layer.content == Content::Collision(Grid::default());
    level.layers.retain(|layer| level.link.is_none() || !is_blank(layer));
    let is_source = level.link.as_ref().is_some_and(|link| format::same_file(&link.path, &path));
    let dropped = document.file.dropped.clone();
    let name = file_name(&path);
    let revision = document.editor.revision();
    let write = move || -> format::Result<_> {
        let warnings = format::save(&level, &path)?;
        // The layers that were added here are the source's now, and would be there twice.
        let source = is_source.then(|| format::reload(&format::link::without_own_layers(&level))).transpose()?;
        Ok((warnings, source.map(reload::with_terrain)))
    };
    state.jobs.start(format!("Writing {name}"), write, move |state, written| match written {
        Ok((warnings, source)) => {
            state.notify(format!("Wrote {name}"));
            let Some(document) = state.find(id) else { return };
            if let Some((terrain, opened)) = source.filter(|_| document.editor.revision() == revision) {
                reload::take_source(document, "Save for Tiled", opened, terrain);
                match document.file.path.clone() {
                    Some(own) => save_to(state, id, own, Saving::default()),
                    None => document.file.saved = Some(document.editor.state()),
                }
            }
            let Some(Document { notices, .. }) = state.find(id) else { return };
            let new = [warnings, dropped].concat();
            notices.retain(|notice| !new.contains(notice));
            notices.extend(new);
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
