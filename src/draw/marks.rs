//! The marker of each kind of fault.

use glam::DVec2;

use super::scene::{circle, regular};
use super::{Scene, palette};
use crate::geometry::Rect;
use crate::referee::{Kind, Part};

/// Screen points from a marker's centre to its edge.
pub const RADIUS: f64 = 6.5;
/// Screen points from a fault to its marker.
const STEM: f64 = 15.0;

/// Its convex parts, about the origin and of radius 1.
fn parts(kind: Kind) -> Vec<Vec<DVec2>> {
    let outline = |&(part, degrees): &(Part, f64)| {
        let points = match part {
            Part::Bar(w, h) => Rect::between(DVec2::new(-w, -h), DVec2::new(w, h)).corners().to_vec(),
            Part::Regular { sides, radius, drop } => regular(DVec2::Y * drop, radius, sides),
            Part::Circle { radius } => circle(DVec2::ZERO, radius),
        };
        points.into_iter().map(|point| DVec2::from_angle(degrees.to_radians()).rotate(point)).collect()
    };
    kind.rule().look.marker.iter().map(outline).collect()
}

/// `radius` is in screen points.
pub fn marker(scene: &mut Scene, kind: Kind, at: DVec2, radius: f64, opacity: f64) {
    let size = scene.points(radius);
    let parts: Vec<Vec<_>> = parts(kind).iter().map(|part| part.iter().map(|&p| at + p * size).collect()).collect();
    for part in &parts {
        scene.outline(part.clone(), 2.5, palette::INK.faded(opacity));
    }
    for part in parts {
        scene.fill(part, palette::of_kind(kind).faded(opacity));
    }
}

/// Where the marker for a point of a surface goes: into the solid, where it hides no body.
pub fn head(at: DVec2, normal: DVec2, zoom: f64) -> DVec2 {
    at - normal.try_normalize().unwrap_or(DVec2::NEG_Y) * STEM / zoom
}

/// A marker that points at a place on a surface.
pub fn pin(scene: &mut Scene, kind: Kind, at: DVec2, normal: DVec2) {
    let head = head(at, normal, scene.zoom);
    scene.line([at, head], 3.5, palette::INK.faded(0.7));
    scene.line([at, head], 1.5, palette::of_kind(kind));
    marker(scene, kind, head, RADIUS, 1.0);
}
