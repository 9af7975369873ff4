//! The exact solver. It sees only exposed faces, so the geometry makes no difference to it.

use std::sync::Arc;

use glam::DVec2;

use super::interface::{
    Advice, BodySpec, Contact, Contacts, Mechanics, Pose, PresetInfo, Response, Shapes, Sign, SolverInfo, SpawnError,
    Spawned, Substep, Usage,
};
use crate::collision::{Collider, Geometry, Terrain};
use crate::geometry::tolerance::{NOTICEABLE, TOUCH};
use crate::geometry::{Face, Hull, Path, Rect, Surface, overlap, slide};

pub const SWEPT: SolverInfo = SolverInfo {
    usages: &[Usage {
        title: "Snagless's own loader",
        signs: &[Sign::in_cargo_toml(&["snagless"]), Sign { files: &["rs"], words: &["move_body"] }],
        preset: "swept",
    }],
    presets: &[PresetInfo {
        id: "swept",
        title: "Hand-written: swept",
        summary: "Stops at the first impact on the path and slides on, as Snagless's loader does; no skin, no bounce.",
        geometry: Geometry::Outline,
        options: &[],
    }],
    shapes: Shapes::Any,
    is_exact: true,
    advice: Advice {
        adopt: "Move the body yourself, stopping at the first time of impact, as CollisionMap::move_body does.",
        ..Advice::GENERAL
    },
    ..SolverInfo::new("swept", "Stops at the first exposed face on the path, and slides on along it.", |_| {
        Arc::new(Swept)
    })
};

#[derive(Debug)]
struct Swept;

impl Mechanics for Swept {
    type Memory = ();

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<()>, SpawnError> {
        Ok(Spawned { hull: spec.hull(), pose, memory: () })
    }

    fn advance(&self, _: &mut (), substep: Substep) {
        let Substep { terrain, hull, pose, dt, one_ways, contacts, .. } = substep;
        push_out(terrain, hull, pose, contacts);
        let path = Path { one_ways, ..Path::exact(hull, pose.position, pose.velocity * dt) };
        let end = slide(terrain, path, pose.velocity, |impact| {
            contacts.note(|| Contact {
                body: Rect::new(impact.position, hull.size()),
                collider: Collider::of_face(&impact.face),
                response: Response::Stopped,
                normal: impact.normal,
                depth: 0.0,
                point: impact.point(hull),
            });
        });
        pose.position = end.position;
        pose.velocity = end.velocity;
    }
}

/// A sweep cannot see a face that the body begins inside, as when it was placed there or a tile was painted on it.
fn push_out(terrain: &Terrain, hull: &Hull, pose: &mut Pose, contacts: &mut Contacts) {
    terrain.faces_in(hull.bounds(pose.position).grown(-NOTICEABLE), &mut |face| {
        let depth = (face.a - pose.position).dot(face.normal) - hull.span(face.normal).0;
        let (low, high) = hull.span(face.normal);
        let centre_in_front = depth < (high - low) / 2.0;
        let is_way_out = || {
            let least = overlap(hull, pose.position, &face).depth;
            least >= NOTICEABLE && (least >= depth || has_tip_behind(hull, pose.position, &face))
        };
        if !face.one_way && centre_in_front && is_way_out() {
            let body = Rect::new(pose.position, hull.size());
            let normal = face.normal;
            let point = face.nearest_to(body.centre());
            contacts.note(|| Contact {
                body,
                collider: Collider::of_face(&face),
                response: Response::Pushed,
                normal,
                depth,
                point,
            });
            pose.position += normal * depth;
        }
    });
}

/// Whether the deepest part of a polygon is straight behind the face. Near a seam, a slanting side gives a shorter way
/// out of each face alone, but that way leads into the next one.
fn has_tip_behind(hull: &Hull, position: DVec2, face: &Face) -> bool {
    let Hull::Polygon { points, .. } = hull else { return false };
    let (deepest, _) = hull.span(face.normal);
    let tip = Rect::around(points.iter().copied().filter(|point| point.dot(face.normal) <= deepest + TOUCH)).centre();
    (-TOUCH..=face.length() + TOUCH).contains(&(position + tip - face.a).dot(face.normal.perp()))
}
