//! Writing collision maps.

use crate::app::state::{DocumentId, State};
use crate::format::{self, file_name};
use crate::level::ExportTarget;

/// Writes one collision map. Once that has worked, the level remembers it.
pub fn export(state: &mut State, id: DocumentId, target: ExportTarget) {
    let Some(document) = state.find(id) else { return };
    let level = document.level().clone();
    let name = file_name(&target.path);
    if let Err(error) = format::require_files(&document.file.missing, &target.path) {
        return state.fail(format!("Could not export {name}"), error);
    }
    let is_known = level.exports.contains(&target);
    let write = move || format::export::write(&level, &target).map(|summary| (summary.to_string(), target));
    state.jobs.start(format!("Exporting {name}"), write, move |state, written| match written {
        Ok((summary, target)) => {
            state.notify(if is_known {
                summary
            } else {
                format!("{summary}. Save the level to remember this export.")
            });
            let Some(document) = state.find(id).filter(|_| !is_known) else { return };
            document.editor.edit("Add an export", |level| {
                level.exports.retain(|old| old.path != target.path);
                level.exports.push(target);
            });
        }
        Err(error) => state.fail(format!("Could not export {name}"), error),
    });
}

/// Writes those of the level's exports that are `wanted`.
pub fn export_again(state: &mut State, id: DocumentId, wanted: fn(&ExportTarget) -> bool) {
    let targets = state.find(id).map(|document| document.level().exports.clone());
    targets.into_iter().flatten().filter(wanted).for_each(|target| export(state, id, target));
}
