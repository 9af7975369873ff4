//! The marker of each kind of fault. Each has its own shape, so that it reads without colour.

use glam::DVec2;

use super::scene::{circle, regular};
use super::{Scene, palette};
use crate::geometry::Rect;
use crate::referee::Kind;

/// Screen points from a marker's centre to its edge.
pub const RADIUS: f64 = 6.5;
/// Screen points from a fault to its marker.
const STEM: f64 = 15.0;

/// Its convex parts, about the origin and of radius 1.
fn parts(kind: Kind) -> Vec<Vec<DVec2>> {
    let bar = |w: f64, h: f64| Rect::between(DVec2::new(-w, -h), DVec2::new(w, h)).corners().to_vec();
    let turned = |points: Vec<DVec2>, degrees: f64| {
        points.into_iter().map(|point| DVec2::from_angle(degrees.to_radians()).rotate(point)).collect()
    };
    let triangle = |y: f64, radius: f64| regular(DVec2::Y * y, radius, 3);
    match kind {
        Kind::Snag => vec![triangle(0.25, 1.2)],
        Kind::StickyWall => vec![bar(0.78, 0.78)],
        Kind::Hop => vec![regular(DVec2::ZERO, 1.1, 4)],
        Kind::Tunnel => vec![circle(DVec2::ZERO, 0.9)],
        Kind::Embedded => vec![turned(bar(1.05, 0.3), 45.0), turned(bar(1.05, 0.3), -45.0)],
        Kind::Lip => vec![turned(triangle(0.25, 1.2), 180.0)],
        Kind::Crack => vec![turned(bar(0.33, 1.05), 20.0)],
        Kind::TightGap => vec![turned(triangle(0.5, 0.8), 90.0), turned(triangle(0.5, 0.8), -90.0)],
    }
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
