//! What can take the place of live play.

use crate::collision::Terrain;
use crate::sim::{Physics, Run, TimelineClip};
use crate::solver::SpawnError;

/// A witness, a scenario or a recorded trace, on the timeline in place of live play.
pub struct Shown {
    pub title: String,
    /// What to bear in mind when reading it.
    pub notes: Vec<String>,
    pub replay: TimelineClip,
    /// What it is a replay of, unless it was recorded in a game.
    pub run: Option<Run>,
}

impl Shown {
    /// `physics` gives whatever the run does not say.
    pub fn of_run(title: String, run: Run, terrain: &Terrain, physics: &Physics) -> Result<Self, SpawnError> {
        let replay = TimelineClip::of_run(terrain, physics, &run)?;
        Ok(Self { title, notes: run.simulator(terrain).notes(&run.spec), replay, run: Some(run) })
    }
}
