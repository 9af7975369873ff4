//! Getting back the work of a run that stopped with unsaved changes.

use std::path::PathBuf;

use crate::app::state::{FileRequest, Question, State, read_copy};

/// Asks about the copies that earlier runs left behind.
pub fn offer_recovery(state: &mut State) {
    let Some(left) = state.recovery.left_behind() else { return };
    let text = format!("Snagless stopped with unsaved changes to {}.", left.titles().join(", "));
    let discard = FileRequest::DiscardCopies(left.copies.clone());
    let question = Question::new("Recover your work?", text).refusing_with("Ask next time");
    state.ask(question.or("Recover", FileRequest::Recover(left)).or("Discard", discard));
}

pub fn recover(state: &mut State, copy: PathBuf) {
    let read = move || (read_copy(&copy), copy);
    state.jobs.start("Recovering", read, |state, (loaded, copy)| match loaded {
        Ok(loaded) => {
            let document = loaded.into_document();
            state.recovery.adopt(&copy, document.id);
            state.add(document);
        }
        Err(error) => state.fail(format!("Could not recover {}", copy.display()), error),
    });
}

/// Tells the user if this run's copies cannot be written.
pub fn report_failure(state: &mut State) {
    match state.recovery.collect() {
        Ok(None) => {}
        Ok(Some(error)) => {
            state.document_mut().notices.push(format!("There is no recovery copy, so save often: {error:#}"));
            state.ctx.request_repaint();
        }
        Err(stopped) => state.fail(&stopped.label, &stopped),
    }
}
