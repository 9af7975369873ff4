//! Saving a linked level's edits into the files that it is read from.

use super::reload::take_source;
use crate::app::state::{DocumentId, FileRequest, Question, Saving, State};
use crate::collision::Terrain;
use crate::format::source::{self, Plan, Refusal};
use crate::format::{self, Drafts, file_name};
use crate::level::bake::bake;
use crate::plural::counted;

/// Edits that a question lists.
const MOST_LISTED: usize = 6;

enum Written {
    Done(Box<Plan>, Terrain),
    WouldDrop(Vec<String>),
}

/// Returns whether it had any such edits. Once they are written, `then` saves whatever else the level has.
pub fn begin(state: &mut State, id: DocumentId, how: Saving, then: fn(&mut State, DocumentId, Saving)) -> bool {
    let Some(document) = state.find(id).filter(|_| !how.independent) else { return false };
    document.editor.finish();
    let level = document.level().clone();
    let as_read = document.file.as_read.clone();
    let Some(name) =
        level.link.as_ref().map(|link| file_name(&link.path)).filter(|_| document.file.has_source_edits(&level))
    else {
        return false;
    };
    if !how.overwrite && !document.editor.has_passed(document.file.reloaded) {
        let text =
            format!("You have undone a reload of {name}, so saving takes back what was changed outside Snagless.");
        let question = Question::new("Replace somebody else's changes?", text)
            .or("Save as independent", FileRequest::Save(id, Saving { independent: true, ..how }));
        state.ask(question.or_at_a_cost("Replace them", FileRequest::Save(id, Saving { overwrite: true, ..how })));
        return true;
    }
    let changed = Refusal::Changed(name.clone());
    let revision = document.editor.revision();
    let write = move || -> Result<Written, Refusal> {
        let plan = source::plan(&level, &as_read.ok_or(changed)?, Drafts::default())?;
        if !plan.unheld.is_empty() && !how.dropping {
            return Ok(Written::WouldDrop(plan.unheld));
        }
        format::write_drafts(&plan.drafts)?;
        let terrain = bake(&plan.opened.level);
        Ok(Written::Done(plan.into(), terrain))
    };
    state.jobs.start(format!("Saving {name}"), write, move |state, written| {
        let independent = FileRequest::Save(id, Saving { independent: true, ..how });
        let keeps_all = "An independent level keeps everything, but no longer follows that file.";
        match written {
            Ok(Written::Done(plan, terrain)) => {
                if finish(state, id, revision, *plan, terrain).is_some() {
                    then(state, id, how);
                }
            }
            Ok(Written::WouldDrop(edits)) => {
                let listed: String = edits.iter().take(MOST_LISTED).map(|edit| format!("\n  • {edit}")).collect();
                let more = edits.len().saturating_sub(MOST_LISTED);
                let more = if more > 0 { format!("\n  • {} more", counted(more, "edit")) } else { String::new() };
                let text = format!("{name} has no place for:{listed}{more}\n\nNothing has been written. {keeps_all}");
                let question = Question::new("Keep your edits?", text).or("Save as independent", independent);
                let rest = FileRequest::Save(id, Saving { dropping: true, ..how });
                state.ask(question.or_at_a_cost("Drop those and save", rest));
            }
            Err(why) => {
                let text = format!("{why}.\n\nYour changes are still here. {keeps_all}");
                state.ask(Question::new(format!("Could not save {name}"), text).or("Save as independent", independent));
            }
        }
    });
    true
}

/// `revision` is the editor's that was written. `None` if the level has since been edited or closed.
fn finish(state: &mut State, id: DocumentId, revision: u64, plan: Plan, terrain: Terrain) -> Option<()> {
    let names = Vec::from_iter(plan.drafts.iter().map(|(path, _)| file_name(path))).join(", ");
    state.notify(if names.is_empty() { "Nothing needed writing".into() } else { format!("Saved {names}") });
    let document = state.find(id)?;
    document.file.reloaded = 0;
    if document.editor.revision() != revision {
        // It has been edited meanwhile, so that is still to be saved.
        document.file.take_as_read(plan.opened.level);
        document.mark_unsaved();
        return None;
    }
    take_source(document, "Save", plan.opened, terrain);
    document.notices.extend(plan.notes);
    Some(())
}
