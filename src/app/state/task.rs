//! Work that runs beside the window and sends back what it finds.

use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::progress::Progress;

/// Leaves a core for the window.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build().ok()
});

/// Dropping it cancels the work.
pub struct Task<T> {
    progress: Progress,
    results: Receiver<T>,
    finished: bool,
}

impl<T: Send + 'static> Task<T> {
    /// `work` is given a function that sends a result and wakes the window.
    pub fn start(ctx: &Context, work: impl FnOnce(&Progress, &(dyn Fn(T) + Sync)) + Send + 'static) -> Self {
        Self::start_alone(ctx, |progress, send| match &*POOL {
            Some(pool) => pool.install(|| work(progress, send)),
            None => work(progress, send),
        })
    }

    /// The same for work that needs one thread, and must not wait for the pool.
    pub fn start_alone(ctx: &Context, work: impl FnOnce(&Progress, &(dyn Fn(T) + Sync)) + Send + 'static) -> Self {
        let progress = Progress::default();
        let (sender, results) = channel();
        let ctx = ctx.clone();
        let task = Self { progress: progress.clone(), results, finished: false };
        std::thread::spawn(move || {
            let send = |result| {
                if sender.send(result).is_ok() {
                    ctx.request_repaint();
                }
            };
            work(&progress, &send);
            drop(sender);
            ctx.request_repaint();
        });
        task
    }

    pub fn next(&mut self) -> Option<T> {
        let result = self.results.try_recv();
        self.finished = matches!(result, Err(TryRecvError::Disconnected));
        result.ok()
    }

    /// Whether it has ended and every result has been taken.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn fraction(&self) -> f64 {
        self.progress.fraction().unwrap_or(0.0)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Freeing a large result takes longer than a frame.
pub fn discard<T: Send + 'static>(result: Option<T>) {
    if result.is_some() {
        std::thread::spawn(move || drop(result));
    }
}
