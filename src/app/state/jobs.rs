//! Work on files, away from the window's thread.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Instant;

use egui::Context;

use crate::progress::Progress;

/// What is done with a job's result, back on the window's thread.
pub type Then<Owner> = Box<dyn FnOnce(&mut Owner) + Send>;

/// A job that panicked.
#[derive(Debug, thiserror::Error)]
#[error("It stopped on a fault in Snagless.")]
pub struct Stopped {
    pub label: String,
}

/// A job that has yet to end.
pub struct Job {
    pub label: String,
    pub started: Instant,
    pub progress: Progress,
}

/// Work for another thread. Jobs run one at a time and in order, so a later save never lands under an earlier one.
pub struct Jobs<Owner> {
    ctx: Context,
    worker: Sender<Box<dyn FnOnce() + Send>>,
    waiting: VecDeque<(Job, Receiver<Then<Owner>>)>,
}

impl<Owner: 'static> Jobs<Owner> {
    pub fn new(ctx: &Context) -> Self {
        let (worker, queue) = channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || {
            // One job that panics must not stop later ones from saving the user's work.
            queue.into_iter().for_each(|job| _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job)));
        });
        Self { ctx: ctx.clone(), worker, waiting: VecDeque::new() }
    }

    /// `label` says what is going on meanwhile.
    pub fn start<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Owner, T) + Send + 'static,
    ) {
        let (sender, result) = channel::<Then<Owner>>();
        let ctx = self.ctx.clone();
        let progress = Progress::default();
        let job = Job { label: label.into(), started: Instant::now(), progress: progress.clone() };
        self.waiting.push_back((job, result));
        _ = self.worker.send(Box::new(move || {
            let result = progress.watch(work);
            _ = sender.send(Box::new(move |owner| then(owner, result)));
            ctx.request_repaint();
        }));
    }

    pub fn poll(&mut self) -> Option<Result<Then<Owner>, Stopped>> {
        let result = self.waiting.front()?.1.try_recv();
        if matches!(result, Err(TryRecvError::Empty)) {
            return None;
        }
        let (Job { label, .. }, _) = self.waiting.pop_front()?;
        Some(result.map_err(|_| Stopped { label }))
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn current(&self) -> Option<&Job> {
        self.waiting.front().map(|(job, _)| job)
    }
}
