//! How far a long job has got, for whoever waits for it.
//!
//! Readers, writers and the baker say where they are with [`begin`] and [`advance`], which reach the [`Progress`] that
//! is watching their thread, if any is. The check works on many threads and can be cancelled, so it is handed its own.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

thread_local! {
    static WATCHING: RefCell<Option<Progress>> = const { RefCell::new(None) };
}

#[derive(Debug, Default)]
struct Shared {
    phase: Mutex<&'static str>,
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

/// Clones share one job.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

impl Progress {
    /// Does some work on this thread, and follows what it says.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = WATCHING.replace(Some(self.clone()));
        let result = work();
        WATCHING.set(outer);
        result
    }

    /// Starts a phase of `total` units of work, or with 0 of a length that is not known.
    pub fn begin(&self, phase: &'static str, total: usize) {
        *self.0.phase.lock().unwrap_or_else(PoisonError::into_inner) = phase;
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    pub fn advance(&self, units: usize) {
        self.0.done.fetch_add(units, Relaxed);
    }

    /// The job's name with what is being done, such as "Opening cave.tmx: reading cells".
    pub fn describe(&self, job: &str) -> String {
        match *self.0.phase.lock().unwrap_or_else(PoisonError::into_inner) {
            "" => job.to_owned(),
            phase => format!("{job}: {phase}"),
        }
    }

    /// Of the phase, from 0 to 1, if its length is known.
    pub fn fraction(&self) -> Option<f64> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| self.0.done.load(Relaxed).min(total) as f64 / total as f64)
    }

    /// Makes a check end soon, with an error.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }
}

pub fn begin(phase: &'static str, total: usize) {
    WATCHING.with_borrow(|watching| watching.iter().for_each(|progress| progress.begin(phase, total)));
}

pub fn advance(units: usize) {
    WATCHING.with_borrow(|watching| watching.iter().for_each(|progress| progress.advance(units)));
}
