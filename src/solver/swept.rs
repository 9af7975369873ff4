//! The exact solver. It sees only exposed faces, so the geometry makes no difference to it.

use std::sync::Arc;

use super::interface::{
    Advice, BodySpec, Contact, Contacts, Mechanics, Pose, PresetInfo, Response, SolverInfo, SpawnError, Spawned,
    Substep,
};
use crate::collision::{Collider, Geometry, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path, Rect, Surface, overlap, slide};

pub const SWEPT: SolverInfo = SolverInfo {
    presets: &[PresetInfo {
        id: "swept",
        title: "Hand-written: swept",
        summary: "Stops at the first impact on the path and slides on, as Snagless's loader does; no skin, no bounce.",
        geometry: Geometry::Outline,
        options: &[],
    }],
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
        if !face.one_way && centre_in_front && overlap(hull, pose.position, &face).depth >= depth.max(NOTICEABLE) {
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
