//! Judging positions that a game logged.
//!
//! A log does not say what the player asked for, so the intended motion is guessed from the step before, and a player's
//! own stop, jump or respawn looks like a fault to the referee. A verdict stands only where the log holds evidence that
//! no player could have produced, such as a step cut short exactly at a seam.

mod ahead;
mod evidence;
mod fit;
mod flight;
mod hang;
mod log;
mod motion;
mod origin;
mod remarks;
mod stops;
mod tolerance;
mod verdict;

pub use self::log::{Anchor, Coordinates, Row};
use self::motion::Motion;
pub use self::remarks::{DiagnoseError, Misfit, Note, Setting, Terms, origin_text};
pub use self::verdict::{Certainty, Verdict};
use crate::collision::Terrain;
use crate::limits::{COORDINATE, within};
use crate::sim::{Frame, Physics, TimelineClip};
use crate::solver::Pose;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// One per row, in the level's pixels. Velocities that were not logged are worked out from the positions.
    pub poses: Vec<Pose>,
    /// Rows that the body did not move to but was put at, as on respawning, in order. Row 0 is one.
    pub placed: Vec<usize>,
    /// In row order.
    pub verdicts: Vec<Verdict>,
    /// What this log cannot show, and what was assumed.
    pub notes: Vec<Note>,
}

impl Diagnosis {
    /// The log for the timeline, on which step `n` leads to row `n`.
    pub fn clip(&self, physics: Physics) -> TimelineClip {
        let mut before = self.poses.first().copied().unwrap_or_default();
        let mut frames = vec![Frame::placed(before)];
        for (row, &pose) in self.poses.iter().enumerate() {
            // A log does not say what was asked for, so the body is taken to have meant to carry on.
            let moved = Frame::moved(pose, physics.movement().fall(before.velocity, physics.dt()));
            frames.push(if self.placed.binary_search(&row).is_ok() { Frame::placed(pose) } else { moved });
            before = pose;
        }
        TimelineClip::new(physics, frames, self.verdicts.iter().map(|verdict| verdict.fault))
    }
}

/// Finds the faults in a log of the body that `physics` describes.
pub fn diagnose(
    terrain: &Terrain,
    physics: &Physics,
    rows: &[Row],
    coordinates: Coordinates,
) -> Result<Diagnosis, DiagnoseError> {
    within("the scale", coordinates.scale, Coordinates::SCALES).map_err(DiagnoseError::Setting)?;
    for value in coordinates.origin.unwrap_or_default().to_array() {
        within("the origin", value, COORDINATE).map_err(DiagnoseError::Setting)?;
    }
    if rows.len() < 2 {
        return Err(DiagnoseError::TooShort);
    }
    // A log does not say where the platforms were, so nothing is judged where one can be.
    let platforms = terrain.platforms();
    let terrain = &terrain.with_platforms(Default::default());
    let fit = fit::Fit::new(terrain, physics, rows);
    let placement = fit.placement(coordinates);
    let motion = Motion::new(terrain, physics, rows, placement);
    let (mut verdicts, placed) = evidence::verdicts(&motion);
    let is_by_platform = |row: usize| {
        let body = motion.hull.bounds(motion.poses[row].position);
        platforms.passing(body.grown(terrain.tile().max_element())).next().is_some()
    };
    verdicts.retain(|verdict| !is_by_platform(verdict.fault.step));
    let count = (0..motion.poses.len()).filter(|&row| is_by_platform(row)).count();
    let by_platforms = (count > 0).then_some(Note::ByPlatforms { count });
    let doubt = fit.check(placement, &verdicts)?;
    let from_bottom = (placement.zero_y != 0.0).then_some(Note::CountsFromBottom);
    let notes = doubt.into_iter().chain(from_bottom).chain(motion.notes(rows)).chain(by_platforms).collect();
    Ok(Diagnosis { poses: motion.poses, placed, verdicts, notes })
}
