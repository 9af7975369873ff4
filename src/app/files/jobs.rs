use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Instant;

use egui::Context;

use crate::app::App;
use crate::progress::Progress;

/// What the window does with a job's result.
pub type Then = Box<dyn FnOnce(&mut App) + Send>;

/// A job that has yet to end.
pub struct Job {
    pub label: String,
    pub started: Instant,
    pub progress: Progress,
    result: Receiver<Then>,
}

/// Work for another thread. Jobs run one at a time and in order, so a later save never lands under an earlier one.
pub struct Jobs {
    ctx: Context,
    worker: Sender<Box<dyn FnOnce() + Send>>,
    waiting: VecDeque<Job>,
}

impl Jobs {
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
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let ((sender, result), ctx, progress) = (channel::<Then>(), self.ctx.clone(), Progress::default());
        self.waiting.push_back(Job {
            label: label.into(),
            started: Instant::now(),
            progress: progress.clone(),
            result,
        });
        _ = self.worker.send(Box::new(move || {
            let result = progress.watch(work);
            _ = sender.send(Box::new(move |app| then(app, result)));
            ctx.request_repaint();
        }));
    }

    pub fn poll(&mut self) -> Option<Then> {
        let result = self.waiting.front()?.result.try_recv();
        if matches!(result, Err(TryRecvError::Empty)) {
            return None;
        }
        let Job { label, .. } = self.waiting.pop_front()?;
        Some(result.unwrap_or_else(|_| Box::new(move |app| app.fail(label, "It stopped on a fault in Snagless."))))
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn current(&self) -> Option<&Job> {
        self.waiting.front()
    }
}
