//! The exact solver. It sees only exposed faces, so the geometry makes no difference to it.

use super::{Contact, Contacts, Pose, Response};
use crate::collision::{Collider, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path, Rect, Surface, overlap, slide};

pub(super) fn advance(
    terrain: &Terrain,
    hull: &Hull,
    pose: &mut Pose,
    dt: f64,
    one_ways: bool,
    contacts: &mut Contacts,
) {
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
    (pose.position, pose.velocity) = (end.position, end.velocity);
}

/// A sweep cannot see a face that the body begins inside, as when it was placed there or a tile was painted on it.
fn push_out(terrain: &Terrain, hull: &Hull, pose: &mut Pose, contacts: &mut Contacts) {
    terrain.faces_in(hull.bounds(pose.position).grown(-NOTICEABLE), &mut |face| {
        let depth = (face.a - pose.position).dot(face.normal) - hull.span(face.normal).0;
        let (low, high) = hull.span(face.normal);
        let centre_in_front = depth < (high - low) / 2.0;
        if !face.one_way && centre_in_front && overlap(hull, pose.position, &face).depth >= depth.max(NOTICEABLE) {
            let body = Rect::new(pose.position, hull.size());
            let (normal, point) = (face.normal, face.nearest_to(body.centre()));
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
