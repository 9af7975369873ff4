//! Judging positions that a game logged.
//!
//! A log does not say what the player asked for, so the intended motion is guessed from the step before, and a player's
//! own stop, jump or respawn looks like a fault to the referee. A verdict stands only where the log holds evidence that
//! no player could have produced, such as a step cut short exactly at a seam.

mod evidence;
mod fit;
mod log;
mod motion;

use serde::Serialize;

pub use self::log::{Anchor, Coordinates, Row};
use self::motion::Motion;
use super::Physics;
use crate::collision::Terrain;
use crate::referee::Fault;
use crate::solver::Pose;

/// How sure a verdict is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&'static str")]
pub enum Certainty {
    /// The player or the game could have done the same on purpose.
    Possible,
    /// It would take a coincidence for this to be anything else.
    Likely,
    /// Nothing else explains the log.
    Certain,
}

crate::named!(Certainty, "certainty", { Possible => "possible", Likely => "likely", Certain => "certain" });

/// A fault whose `step` is the log's row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    pub fault: Fault,
    pub certainty: Certainty,
    /// What in the log shows it.
    pub evidence: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// One per row, in the level's pixels. Velocities that were not logged are worked out from the positions.
    pub poses: Vec<Pose>,
    /// Rows that the body did not move to but was put at, as on respawning. Row 0 is one.
    pub placed: Vec<usize>,
    /// In row order.
    pub verdicts: Vec<Verdict>,
    /// What this log cannot show, and what was assumed.
    pub notes: Vec<String>,
}

/// Finds the faults in a log of the body that `physics` describes. An error says how the log fails to fit the level.
pub fn diagnose(
    terrain: &Terrain,
    physics: &Physics,
    rows: &[Row],
    coordinates: Coordinates,
) -> Result<Diagnosis, String> {
    crate::limits::within("the scale", coordinates.scale, 1e-6..=1e6)?;
    if rows.len() < 2 {
        return Err("a trace needs at least two rows".into());
    }
    let fit = fit::Fit::new(terrain, physics, rows);
    let placement = fit.placement(coordinates);
    let motion = Motion::new(terrain, physics, rows, placement);
    let (verdicts, placed) = evidence::verdicts(&motion);
    fit.check(placement, &verdicts)?;
    let notes = placement.note().into_iter().chain(motion.notes(rows)).collect();
    Ok(Diagnosis { poses: motion.poses, placed, verdicts, notes })
}
