//! What a change means in the user's own engine, and why a popular one fails.

use glam::DVec2;

use super::snap::Way;
use super::{Change, OptionChange};
use crate::check::trials::Seen;
use crate::check::{Finding, Subject};
use crate::collision::Geometry;
use crate::geometry::Face;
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
        Change::BulletSpeed(speed) | Change::RunSpeed(speed) | Change::JumpSpeed(speed) | Change::DashSpeed(speed) => {
            format!("Keep it to {speed} px/s or less.")
        }
        Change::PlatformSpeed { speed, .. } => {
            format!("Set it to {speed} px/s, and check again after any other change of its speed.")
        }
        Change::Option(ref change) => change.how.clone(),
        Change::Bevel(_) => "Give the player an eight-sided polygon in place of its box.".into(),
        Change::Shape(shape) => format!("Give the player a {shape} in place of its box."),
        Change::FreeCells(_) => {
            "Erase the one-way that touches this wall, so that the wall's face is live again.".into()
        }
        Change::Spike(seconds) => {
            format!("Clamp the elapsed time to {seconds} s before moving, or step at a fixed rate.")
        }
        Change::Body(_) => "Make the player's collider smaller than its picture.".into(),
        Change::WholeSize(_) => advice.whole_size.unwrap_or_default().into(),
        Change::Thicken { .. } => "Paint more solid tiles behind this surface.".into(),
        Change::Snap(ref snap) => format!("Move {}, or apply this fix and export again.", what_moves(&snap.way)),
    }
}

fn what_moves(way: &Way) -> String {
    // As fine as the smallest flaw that is found.
    let short = |value: f64| (value * 1e5).round() / 1e5 + 0.0;
    let named = |point: DVec2| format!("({}, {})", short(point.x), short(point.y));
    match way {
        Way::Side(snap) => {
            let side = |face: Face| format!("the side from {} to {}", named(face.a), named(face.b));
            let line = |(axis, value): (usize, f64)| format!("{} = {}", ["x", "y"][axis], short(value));
            let part = if snap.only_at.is_some() { "the near end of " } else { "" };
            format!("{part}{} onto {}", side(snap.side), snap.line().map_or_else(|| side(snap.onto), line))
        }
        Way::Corners(moves) => {
            Vec::from_iter(moves.iter().map(|&[from, to]| format!("{} to {}", named(from), named(to)))).join(", ")
        }
    }
}

/// Why the finding's own kind is still on its stretch after the change, where it is `left`.
pub(super) fn why_not(change: &Change, subject: &Subject, finding: &Finding, left: &Seen) -> String {
    let physics = &subject.physics;
    let surface = finding.surface();
    let has_seams = |geometry| {
        let seams = subject.terrain.seams_in(finding.area, geometry);
        seams.iter().any(|seam| seam.normal.dot(finding.face.normal) > 0.99)
    };
    match (change, left.cause) {
        (_, Some(Cause::Friction)) => "Friction holds the body on any surface, seamless or not.".into(),
        (&Change::Geometry(geometry), Some(Cause::Controller))
            if has_seams(physics.geometry) && !has_seams(geometry) =>
        {
            "The seams go, and the controller's own stall remains.".into()
        }
        (_, Some(Cause::Controller)) if finding.class().is_on_surface() => {
            "The controller's own stall remains, which needs no seam.".into()
        }
        (Change::Geometry(_), Some(Cause::Corner)) => "The edge is a real corner, so every geometry has it.".into(),
        (&Change::Geometry(geometry), _) if finding.class().is_on_surface() && has_seams(geometry) => {
            if finding.face.normal.y == 0.0 && !subject.terrain.has_pieces() {
                "The rows behind this wall differ in length, so their rectangles do not stack and the seams stay."
                    .into()
            } else {
                format!("Colliders still meet along this {surface} after merging.")
            }
        }
        (Change::Geometry(_), _) if finding.class().is_on_surface() && has_seams(physics.geometry) => {
            format!("The seams go from the map, but the {} stays.", left.kind)
        }
        _ if left.severity > finding.severity() => format!("It makes the {} minor, but leaves it there.", left.kind),
        (&Change::Option(OptionChange { why_not: Some(why), .. }), _) => why.into(),
        (Change::Thicken { .. }, _) => why_not_thicker(physics).into(),
        (Change::Solver(_), _) if finding.class() == Class::Flaw => {
            "The edge is really there, so an exact solver meets it too.".into()
        }
        _ if finding.class() == Class::Inside => {
            format!("The body still ends up inside when this {surface} is probed again.")
        }
        _ => format!("The {} is still there when this {surface} is probed again.", left.kind),
    }
}

fn why_not_thicker(physics: &Physics) -> &'static str {
    (physics.solver.advice.why_not_thicker)(physics.geometry).unwrap_or(match physics.geometry {
        Geometry::Outline => "The tiles behind have only buried faces, so they push nothing back.",
        _ => "The body still goes in deep enough to be pushed some way other than back.",
    })
}
