//! The steps that can be undone and redone.

use super::cells::Run;
use crate::level::Level;

/// How to get back to an earlier level. Applying one yields the one that goes forward again.
#[derive(Debug)]
pub(super) enum Change {
    /// Applied last to first.
    Cells(Vec<Run>),
    /// Shares its grids and tilesets with the current level, so it costs only what differs.
    Whole(Box<Level>),
}

#[derive(Debug)]
pub(super) struct Step {
    pub label: String,
    /// Names the level as this step leaves it.
    pub state: u64,
    /// Applied last to first.
    pub changes: Vec<Change>,
}

#[derive(Debug, Default)]
pub(super) struct History {
    pub done: Vec<Step>,
    /// The next to be redone is last.
    pub undone: Vec<Step>,
    /// While the last step can still grow: what could be redone before it began, in case it is cancelled.
    open: Option<Vec<Step>>,
    states: u64,
}

impl History {
    /// Adds to the open step if it has this label, and otherwise opens another.
    pub fn record(&mut self, label: &str, change: Change) {
        self.states += 1;
        match self.done.last_mut().filter(|step| self.open.is_some() && step.label == label) {
            Some(step) => {
                step.state = self.states;
                match (step.changes.last_mut(), change) {
                    (Some(Change::Cells(runs)), Change::Cells(more)) => runs.extend(more),
                    // The earlier copy of the level already undoes whatever follows it.
                    (Some(Change::Whole(_)), _) => {}
                    (_, change) => step.changes.push(change),
                }
            }
            None => {
                self.open = Some(std::mem::take(&mut self.undone));
                self.done.push(Step { label: label.to_owned(), state: self.states, changes: vec![change] });
            }
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    /// Removes the open step, as if it had never begun.
    pub fn take_open(&mut self) -> Option<Step> {
        self.undone = self.open.take()?;
        self.done.pop()
    }
}
