//! Keeping up with files that other programs change.

use std::path::PathBuf;

use super::export::export_again;
use super::{game, project};
use crate::app::state::{Document, DocumentId, FileRequest, Question, State};
use crate::collision::Terrain;
use crate::format::{self, OpenOptions, Opened, file_name};
use crate::level::Layer;
use crate::level::bake::bake;

/// What to do about changes made here to a linked level's layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnEdits {
    AskFirst,
    /// And do nothing at all if the level reads as it did.
    AskIfChanged,
    Discard,
}

pub fn with_terrain(opened: Opened) -> (Terrain, Opened) {
    (bake(&opened.level), opened)
}

pub fn notice_changes(state: &mut State) {
    let ctx = state.ctx.clone();
    // A question that is waiting for an answer is not asked twice.
    let may_ask = state.dialogs.is_empty();
    let mut changes = Vec::new();
    for document in state.documents_mut() {
        let level = document.editor.level();
        let file = &mut document.file;
        if file.watcher.structure.replace(document.editor.structure()) != Some(document.editor.structure()) {
            let own = file.read.iter().chain(&file.path).chain(&level.shared).cloned();
            file.watcher.add(&ctx, own.chain(format::images(level).into_iter().map(PathBuf::from)).collect());
        }
        if may_ask {
            changes.push((document.id, file.watcher.take_changed()));
        }
    }
    changes.into_iter().filter(|(_, paths)| !paths.is_empty()).for_each(|(id, paths)| take_in(state, id, paths));
}

fn take_in(state: &mut State, id: DocumentId, paths: Vec<PathBuf>) {
    let mut source_changed = false;
    for path in paths {
        let Some(document) = state.find(id) else { return };
        let is_level = document.file.path.as_ref() == Some(&path);
        if document.level().project.as_ref().is_some_and(|project| project.path == path) {
            project::follow(state, id, path);
        } else if is_level || document.level().shared.as_ref() == Some(&path) {
            // As a job, so that it comes after any save of our own.
            let seen = document.file.seen.clone();
            let stale = move || Some(path).filter(|path| seen.is_stale(path));
            state.jobs.start("Looking for changes", stale, move |state, stale| match stale {
                Some(_) if is_level => reload(state, id),
                Some(path) => game::follow(state, id, &path),
                None => {}
            });
        } else {
            let is_image = format::images(document.level()).contains(path.as_path());
            if is_image {
                document.reload_image(&path);
                let name = path.display().to_string();
                document.notices.retain(|notice| !notice.contains(&name) || crate::draw::image_size(&path).is_err());
            }
            source_changed |= document.level().link.is_some() && document.file.read.contains(&path);
        }
    }
    if source_changed {
        reload_source(state, id, OwnEdits::AskIfChanged);
    }
}

/// Reads the level's own file again, or an unsaved import's source.
pub fn reload(state: &mut State, id: DocumentId) {
    let Some(document) = state.find(id) else { return };
    let Some(path) = document.file.path.clone() else { return reload_source(state, id, OwnEdits::AskFirst) };
    if !document.is_unsaved() {
        return revert(state, id);
    }
    let text = format!("Reading {} from disk again discards the changes that you made here.", file_name(&path));
    let question = Question::new("Take the version on disk?", text).refusing_with("Keep mine");
    state.ask(question.or_at_a_cost("Reload", FileRequest::Revert(id)));
}

/// Reads the level's own file again without asking.
pub fn revert(state: &mut State, id: DocumentId) {
    let Some(document) = state.find(id) else { return };
    let Some(path) = document.file.path.clone() else { return };
    let name = file_name(&path);
    let seen = document.file.seen.clone();
    let read = move || format::open(&path, &OpenOptions::default()).inspect(|_| seen.note(&path)).map(with_terrain);
    state.jobs.start(format!("Reading {name}"), read, move |state, opened| {
        let Some(document) = take_reloaded(state, id, &name, opened) else { return };
        document.file.saved = Some(document.editor.state());
    });
}

/// Reads a linked level's layers again, and writes its exports.
pub fn reload_source(state: &mut State, id: DocumentId, edits: OwnEdits) {
    let Some(document) = state.find(id) else { return };
    let level = document.level().clone();
    let revision = document.editor.revision();
    let Some(name) = level.link.as_ref().map(|link| file_name(&link.path)) else { return };
    let read = move || format::reload(&level).map(with_terrain);
    state.jobs.start(format!("Reading {name}"), read, move |state, opened| {
        let Some(document) = state.find(id) else { return };
        if document.editor.revision() != revision {
            return reload_source(state, id, edits);
        }
        let as_read = document.file.as_read.as_ref();
        let is_same = |(as_read, (_, opened)): (_, &(_, Opened))| {
            format::link::reads_alike(&opened.level, as_read) && opened.missing == document.file.missing
        };
        // It was our own write, or one to another level of the same project.
        if edits == OwnEdits::AskIfChanged && as_read.zip(opened.as_ref().ok()).is_some_and(is_same) {
            return;
        }
        if edits != OwnEdits::Discard && document.file.has_source_edits(document.level()) && opened.is_ok() {
            let text = format!("Reading {name} again discards what you changed in its layers here.");
            let question = Question::new(format!("Reload {name}?"), text).refusing_with("Keep mine");
            state.ask(question.or_at_a_cost("Reload", FileRequest::RevertToSource(id)));
        } else if take_reloaded(state, id, &name, opened).is_some() {
            export_again(state, id, |_| true);
        }
    });
}

fn take_reloaded<'a>(
    state: &'a mut State,
    id: DocumentId,
    name: &str,
    opened: format::Result<(Terrain, Opened)>,
) -> Option<&'a mut Document> {
    let (terrain, opened) = match opened {
        Ok(opened) => opened,
        Err(error) => {
            state.find(id)?.notices = vec![format!("Could not reload, so the level is as it was: {error}")];
            return None;
        }
    };
    state.notify(format!("Reloaded {name}"));
    let document = state.find(id)?;
    document.notices = opened.remarks();
    let is_theirs = document.file.has_source_edits(&opened.level);
    take_source(document, "Reload", opened, terrain);
    if is_theirs {
        document.file.reloaded = document.editor.state();
    }
    Some(document)
}

/// Puts a level that has been read again in place of the one in the editor, as a step that can be undone.
pub fn take_source(document: &mut Document, label: &str, opened: Opened, terrain: Terrain) {
    let mut level = opened.level.clone();
    document.file.as_read.iter().for_each(|as_read| format::link::keep_view(&mut level, document.level(), as_read));
    document.doubts = (level.solid.clone(), opened.doubts);
    document.file.take_as_read(opened.level);
    document.file.read = opened.files;
    document.file.missing = opened.missing;
    document.file.watcher.structure = None;
    // A layer's id can change with the file.
    let current = document.level().layer(document.tools.layer()).map(|layer| layer.name.clone());
    let is_it = |layer: &&Layer| Some(&layer.name) == current.as_ref();
    let by_name = || level.placed_layers().into_iter().map(|placed| placed.layer).find(is_it);
    let moved = level.layer(document.tools.layer()).filter(is_it).is_none().then(by_name).flatten().map(|it| it.id);
    document.follow_disk(|editor| editor.replace(label, level, terrain));
    moved.into_iter().for_each(|id| document.tools.choose_layer(document.editor.level(), id));
}
