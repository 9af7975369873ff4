//! What a change means in the user's own engine, and why a popular one fails.

use super::Change;
use crate::check::{Finding, wording};
use crate::collision::Geometry;
use crate::referee::{Cause, Kind};
use crate::sim::Physics;
use crate::solver::Solver::{self, Arcade, Box2d, Rapier, RapierController};

pub(super) fn how(change: &Change, physics: &Physics) -> String {
    match (*change, physics.solver) {
        (Change::Geometry(Geometry::Outline), Arcade) => {
            "Collide with a tilemap layer (setCollision) instead of a static group.".into()
        }
        (Change::Geometry(Geometry::Outline), Box2d) => {
            "Make a looped chain shape from each of the export's outlines.".into()
        }
        (Change::Geometry(Geometry::Outline), Rapier | RapierController) => {
            "Make an oriented polyline collider from each of the export's outlines.".into()
        }
        (Change::Geometry(Geometry::Outline), _) => {
            "Never push through a face that lies against another solid; the export lists the exposed ones.".into()
        }
        (Change::Geometry(_), Arcade) => {
            "Make one static body for each of the rects of an export with merged geometry.".into()
        }
        (Change::Geometry(_), _) => "Make one collider for each of the rects of an export with merged geometry.".into(),
        (Change::Solver(Solver::AxisSplit), _) => {
            "Move in x and push out against the motion, then do the same in y.".into()
        }
        (Change::Solver(_), _) => {
            "Move the body yourself, stopping at the first time of impact, as CollisionMap::move_body does.".into()
        }
        (Change::Substeps(count), Arcade) => {
            format!("Set the Arcade world's fps to {}; setMaxVelocity does not substep.", physics.hz * f64::from(count))
        }
        (Change::Substeps(count), Box2d | Rapier) => {
            format!("Step the world {count} times a frame, each for 1/{count} of the time.")
        }
        (Change::Substeps(count), _) => {
            format!("Move and resolve {count} times a step, each by 1/{count} of the motion.")
        }
        (Change::MaxFall(speed), Arcade) => format!("Call body.setMaxVelocityY({speed})."),
        (Change::MaxFall(speed), _) => format!("Clamp the downward velocity to {speed} px/s after adding gravity."),
        (Change::BulletSpeed(speed) | Change::RunSpeed(speed) | Change::JumpSpeed(speed), _) => {
            format!("Keep it to {speed} px/s or less.")
        }
        (Change::Ccd, Box2d) => "Leave the world's enableContinuous on.".into(),
        (Change::Ccd, _) => "Keep max_ccd_substeps at 1 or more.".into(),
        (Change::NoFriction, _) => {
            "Give the player's collider zero friction, combined so that the level's cannot raise it.".into()
        }
        (Change::TileBias(bias), _) => format!("Set tileBias: {bias} in the Arcade config."),
        (Change::OverlapBias(bias), _) => format!("Set overlapBias: {bias} in the Arcade config."),
        (Change::ForceX(on), _) => format!("Set forceX: {on} in the Arcade config."),
        (Change::Bevel(_), _) => "Give the player an eight-sided polygon in place of its box.".into(),
        (Change::Body(_), _) => "Make the player's collider smaller than its picture.".into(),
        (Change::Thicken { .. }, _) => "Paint more solid tiles behind this surface.".into(),
        (Change::Snap(_), _) => {
            "Turn on snapping in your editor and move the vertices, or apply this fix and export again.".into()
        }
    }
}

/// Why the fault is still there after the change.
pub(super) fn why_not(change: &Change, physics: &Physics, finding: &Finding) -> String {
    let on_layer = physics.solver == Arcade && physics.geometry == Geometry::Outline;
    let surface = wording::surface(finding);
    match (*change, finding.kind, finding.cause) {
        (_, _, Some(Cause::Friction)) => "Friction holds the body on any surface, seamless or not.".into(),
        (Change::Geometry(_), _, Some(Cause::Corner)) => "The edge is a real corner, so every geometry has it.".into(),
        (Change::Geometry(Geometry::Merged), _, Some(Cause::BuriedFace)) if finding.face.normal.y == 0.0 => {
            "The rows behind this wall differ in length, so their rectangles do not stack and the seams stay.".into()
        }
        (Change::Geometry(Geometry::Merged), _, Some(Cause::BuriedFace)) => {
            format!("Colliders still meet along this {surface} after merging.")
        }
        (Change::OverlapBias(_), ..) if on_layer => {
            "A tilemap layer never reads the overlap bias; it obeys the tile bias.".into()
        }
        (Change::Thicken { .. }, ..) if on_layer => {
            "A tilemap layer ignores an overlap deeper than the tile bias, however thick the wall.".into()
        }
        (Change::Thicken { .. }, ..) if physics.geometry == Geometry::Outline => {
            "The tiles behind have only buried faces, so they push nothing back.".into()
        }
        (Change::Thicken { .. }, ..) => {
            "The body still goes in deep enough to be pushed some way other than back.".into()
        }
        (Change::Solver(_), Kind::Lip | Kind::Crack, _) => {
            "The edge is really there, so an exact solver meets it too.".into()
        }
        _ => format!("The fault is still there when this {surface} is probed again."),
    }
}
