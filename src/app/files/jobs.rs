use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::Context;

use crate::app::App;

/// What the window does with a job's result.
pub type Then = Box<dyn FnOnce(&mut App) + Send>;

/// Work for another thread. Jobs run one at a time and in order, so a later save never lands under an earlier one.
pub struct Jobs {
    ctx: Context,
    worker: Sender<Box<dyn FnOnce() + Send>>,
    waiting: VecDeque<(String, Instant, Receiver<Then>)>,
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
        let ((sender, receiver), ctx) = (channel::<Then>(), self.ctx.clone());
        self.waiting.push_back((label.into(), Instant::now(), receiver));
        _ = self.worker.send(Box::new(move || {
            let result = work();
            _ = sender.send(Box::new(move |app| then(app, result)));
            ctx.request_repaint();
        }));
    }

    pub fn poll(&mut self) -> Option<Then> {
        let result = self.waiting.front()?.2.try_recv();
        if matches!(result, Err(TryRecvError::Empty)) {
            return None;
        }
        let (label, ..) = self.waiting.pop_front()?;
        Some(result.unwrap_or_else(|_| Box::new(move |app| app.fail(label, "It stopped on a fault in Snagless."))))
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// What is being done, and for how long it has been.
    pub fn current(&self) -> Option<(&str, Duration)> {
        self.waiting.front().map(|(label, started, _)| (label.as_str(), started.elapsed()))
    }
}
