//! What a change means in the user's own engine, and why a popular one fails.

use super::{Change, OptionChange};
use crate::check::Finding;
use crate::collision::Geometry;
use crate::referee::{Cause, Class};
use crate::sim::Physics;

pub(super) fn how(change: &Change, physics: &Physics) -> String {
    let advice = &physics.solver.advice;
    match *change {
        Change::Geometry(Geometry::Outline) => advice.outline.into(),
        Change::Geometry(_) => advice.merged.into(),
        Change::Solver(other) => other.advice.adopt.into(),
        Change::Substeps(count) => (advice.substeps)(count, physics.hz),
        Change::MaxFall(speed) => (advice.max_fall)(speed),
        Change::BulletSpeed(speed) | Change::RunSpeed(speed) | Change::JumpSpeed(speed) => {
            format!("Keep it to {speed} px/s or less.")
        }
        Change::Option(ref change) => change.how.clone(),
        Change::Bevel(_) => "Give the player an eight-sided polygon in place of its box.".into(),
        Change::Body(_) => "Make the player's collider smaller than its picture.".into(),
        Change::Thicken { .. } => "Paint more solid tiles behind this surface.".into(),
        Change::Snap(_) => {
            "Turn on snapping in your editor and move the vertices, or apply this fix and export again.".into()
        }
    }
}

/// Why the fault is still there after the change.
pub(super) fn why_not(change: &Change, physics: &Physics, finding: &Finding) -> String {
    let surface = finding.surface();
    match (change, finding.cause) {
        (_, Some(Cause::Friction)) => "Friction holds the body on any surface, seamless or not.".into(),
        (Change::Geometry(_), Some(Cause::Corner)) => "The edge is a real corner, so every geometry has it.".into(),
        (Change::Geometry(Geometry::Merged), Some(Cause::BuriedFace)) if finding.face.normal.y == 0.0 => {
            "The rows behind this wall differ in length, so their rectangles do not stack and the seams stay.".into()
        }
        (Change::Geometry(Geometry::Merged), Some(Cause::BuriedFace)) => {
            format!("Colliders still meet along this {surface} after merging.")
        }
        (&Change::Option(OptionChange { why_not: Some(why), .. }), _) => why.into(),
        (Change::Thicken { .. }, _) => why_not_thicker(physics).into(),
        (Change::Solver(_), _) if finding.class() == Class::Flaw => {
            "The edge is really there, so an exact solver meets it too.".into()
        }
        _ => format!("The fault is still there when this {surface} is probed again."),
    }
}

fn why_not_thicker(physics: &Physics) -> &'static str {
    (physics.solver.advice.why_not_thicker)(physics.geometry).unwrap_or(match physics.geometry {
        Geometry::Outline => "The tiles behind have only buried faces, so they push nothing back.",
        _ => "The body still goes in deep enough to be pushed some way other than back.",
    })
}
