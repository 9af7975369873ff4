//! A level's terrain. That of a huge level is baked again on another thread, so that no frame waits for it.

use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use crate::collision::Terrain;
use crate::level::Level;
use crate::level::bake::bake;

/// Cells. This many take a few milliseconds.
const MOST_AT_ONCE: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct Baked {
    /// Out of date while there is a baking.
    latest: Arc<Terrain>,
    baking: Option<Baking>,
}

#[derive(Debug)]
struct Baking {
    thread: JoinHandle<()>,
    result: Arc<OnceLock<Arc<Terrain>>>,
    /// If the level has changed since it began: the terrain, for whoever cannot wait for the next baking.
    overtaken: Option<OnceLock<Arc<Terrain>>>,
}

impl Baked {
    pub fn new(terrain: Terrain) -> Self {
        Self { latest: Arc::new(terrain), baking: None }
    }

    pub fn latest(&self) -> &Arc<Terrain> {
        &self.latest
    }

    pub fn is_behind(&self) -> bool {
        self.baking.is_some()
    }

    /// That of the level as it now is, however long that takes.
    pub fn of(&self, level: &Level) -> &Arc<Terrain> {
        let Some(baking) = &self.baking else { return &self.latest };
        baking.overtaken.as_ref().unwrap_or(&baking.result).get_or_init(|| Arc::new(bake(level)))
    }

    /// Follows a small change to the level. A terrain that is behind is left to the next baking.
    pub fn amend(&mut self, change: impl FnOnce(&mut Arc<Terrain>)) {
        match &mut self.baking {
            Some(baking) => baking.overtaken = Some(OnceLock::new()),
            None => change(&mut self.latest),
        }
    }

    /// Follows any change. One baking runs at a time, however fast a vertex is dragged.
    pub fn bake_again(&mut self, level: &Level) {
        if self.is_behind() || level.bounds.count() <= MOST_AT_ONCE {
            return self.amend(|terrain| *terrain = Arc::new(bake(level)));
        }
        let result = Arc::new(OnceLock::new());
        let shared = result.clone();
        let level = level.clone();
        let thread = std::thread::spawn(move || _ = shared.get_or_init(|| Arc::new(bake(&level))));
        self.baking = Some(Baking { thread, result, overtaken: None });
    }

    /// Takes in a baking that has ended.
    pub fn catch_up(&mut self, level: &Level) {
        let Some(Baking { result, overtaken, .. }) = self.baking.take_if(|it| it.thread.is_finished()) else { return };
        let current = overtaken.as_ref().unwrap_or(&result).get();
        self.latest = current.or(result.get()).unwrap_or(&self.latest).clone();
        if current.is_none() {
            self.bake_again(level);
        }
    }
}
