//! Writing collision maps.

use crate::app::App;
use crate::app::document::DocumentId;
use crate::format::{self, file_name};
use crate::level::ExportTarget;

impl App {
    /// Writes one collision map. Once that has worked, the level remembers it.
    pub(in crate::app) fn export(&mut self, id: DocumentId, target: ExportTarget) {
        let Some(level) = self.find(id).map(|document| document.level().clone()) else { return };
        let (name, is_known) = (file_name(&target.path), level.exports.contains(&target));
        let write = move || format::export::write(&level, &target).map(|summary| (summary.to_string(), target));
        self.jobs.start(format!("Exporting {name}"), write, move |app, written| match written {
            Ok((summary, target)) => {
                app.notify(if is_known {
                    summary
                } else {
                    format!("{summary}. Save the level to remember this export.")
                });
                let Some(document) = app.find(id).filter(|_| !is_known) else { return };
                document.editor.edit("Add an export", |level| {
                    level.exports.retain(|old| old.path != target.path);
                    level.exports.push(target);
                });
            }
            Err(error) => app.fail(format!("Could not export {name}"), error.to_string()),
        });
    }

    /// Writes those of the level's exports that are `wanted`.
    pub(in crate::app) fn export_again(&mut self, id: DocumentId, wanted: fn(&ExportTarget) -> bool) {
        let targets = self.find(id).map(|document| document.level().exports.clone());
        targets.into_iter().flatten().filter(wanted).for_each(|target| self.export(id, target));
    }
}
