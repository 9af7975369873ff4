//! Noticing that files have changed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use egui::Context;

use crate::format::Watch;

const INTERVAL: Duration = Duration::from_millis(400);

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Shared {
    watch: Watch,
    /// Changes that have stopped for a whole interval, so that a file is not read half written.
    settled: Vec<PathBuf>,
}

/// Watches files from its own thread, and wakes the window only when one has changed.
#[derive(Default)]
pub struct Watcher {
    shared: Option<Arc<Mutex<Shared>>>,
    /// The editor's structure when files were last added.
    pub structure: Option<u64>,
}

impl Watcher {
    pub fn add(&mut self, ctx: &Context, files: Vec<PathBuf>) {
        let shared = self.shared.get_or_insert_with(|| {
            let shared = Arc::<Mutex<Shared>>::default();
            let weak = Arc::downgrade(&shared);
            let ctx = ctx.clone();
            std::thread::spawn(move || {
                let mut changing = Vec::new();
                while let Some(shared) = weak.upgrade() {
                    let fresh = lock(&shared).watch.changed();
                    if fresh.is_empty() && !changing.is_empty() {
                        lock(&shared).settled.append(&mut changing);
                        ctx.request_repaint();
                    }
                    changing.retain(|path| !fresh.contains(path));
                    changing.extend(fresh);
                    std::thread::sleep(INTERVAL);
                }
            });
            shared
        });
        lock(shared).watch.add(files);
    }

    pub fn take_changed(&self) -> Vec<PathBuf> {
        self.shared.as_ref().map_or_else(Vec::new, |shared| std::mem::take(&mut lock(shared).settled))
    }
}
