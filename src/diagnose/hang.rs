//! A body that a corner holds by a single point, while its logged velocity carries on.

use glam::DVec2;

use super::ahead::{Front, WAYS};
use super::motion::Motion;
use super::tolerance::STOPPED;
use super::{Certainty, Verdict};

pub(super) const CARRIED_ON: &str = "its velocity carried on while its position did not";

/// One for each row of a hang, in order.
pub(super) fn verdicts(motion: &Motion) -> Vec<Verdict> {
    let mut hangs = Vec::new();
    // Many games log the velocity that they ask for, even against a real face.
    let mut pushes_on = DVec2::ZERO;
    for row in (1..motion.poses.len()).filter(|_| motion.has_velocities) {
        for forward in WAYS {
            let Some(asked) = withheld(motion, row, forward) else { continue };
            let front = Front::new(motion, row, forward);
            if front.is_blocked(asked) {
                pushes_on += forward.abs();
            } else if motion.keeps_line(row, forward) {
                hangs.extend(front.corner(asked).map(|corner| (corner.fault(row), forward)));
            }
        }
    }
    // Rounding can hide the sliver of a real face that holds such a game's body.
    hangs.retain(|(_, forward)| motion.is_exact() || pushes_on.dot(forward.abs()) == 0.0);
    hangs.into_iter().map(|(fault, _)| Verdict { fault, certainty: Certainty::Likely, evidence: CARRIED_ON }).collect()
}

/// The pixels that the logged velocity asked for, if the body did not make them.
pub(super) fn withheld(motion: &Motion, row: usize, forward: DVec2) -> Option<f64> {
    let speed = |row: usize| motion.poses[row].velocity.dot(forward);
    let asked = speed(row - 1).min(speed(row)) / motion.physics.hz;
    let got = motion.moved(row)?.dot(forward);
    (got.abs() < asked * STOPPED && asked - got > motion.margin() + motion.gravity_step().abs()).then_some(asked)
}
