//! The ways of pushing a body out of one collider that it overlaps.

use glam::DVec2;

use crate::collision::{Collider, Terrain, separation};
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Hull, Path, Rect, polygon, sweep};

#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    pub normal: DVec2,
    pub depth: f64,
}

impl Push {
    /// The side of the collider that faces this way, if one does.
    fn face(&self, collider: &Collider) -> Option<Face> {
        let mut found = None;
        collider.for_each_face(|face| found = found.or((face.normal.distance(self.normal) < PARALLEL).then_some(face)));
        found
    }

    /// The point of the collider that pushes: on that side, or else the vertex that sticks out furthest.
    pub fn point(&self, body: Rect, collider: &Collider) -> DVec2 {
        let furthest =
            |points: &[DVec2]| points.iter().copied().max_by(|a, b| a.dot(self.normal).total_cmp(&b.dot(self.normal)));
        match self.face(collider) {
            Some(face) => face.nearest_to(body.intersection(&collider.bounds).unwrap_or(body).centre()),
            None => collider.with_points(furthest).unwrap_or(body.centre()),
        }
    }

    /// Whether it comes off the true surface, where the body is.
    pub fn is_exposed(&self, terrain: &Terrain, body: Rect, collider: &Collider) -> bool {
        let Some(face) = self.face(collider).filter(|face| face.a != face.b) else {
            return terrain.is_open(self.point(body, collider), self.normal);
        };
        let along = face.normal.perp();
        let (low, high) = polygon::project(&body.corners(), along);
        let mut exposed = false;
        terrain.exposed_parts(&face, &mut |part| exposed |= part.a.dot(along) < high && part.b.dot(along) > low);
        exposed
    }
}

/// The shallowest push that is `live`, among those that lead out on the body's own side of the collider.
pub(super) fn least(hull: &Hull, position: DVec2, collider: &Collider, live: impl Fn(&Push) -> bool) -> Option<Push> {
    if let (Hull::Box { .. }, None) = (hull, &collider.polygon) {
        let x = on_axis(hull, position, collider, 0);
        let y = on_axis(hull, position, collider, 1);
        let [first, second] = if x.depth < y.depth { [x, y] } else { [y, x] };
        return if live(&first) { Some(first) } else { live(&second).then_some(second) };
    }
    let near_side = |push: &Push| {
        let (low, high) = hull.span(push.normal);
        let (back, front) = collider.with_points(|p| polygon::project(p, push.normal));
        2.0 * push.depth <= (high - low) + (front - back)
    };
    // Nearly always the shallowest of all will do, and finding that takes no list.
    let mut shallowest = Push { normal: DVec2::ZERO, depth: f64::INFINITY };
    separation::for_each_push(hull, position, collider, |normal, depth| {
        if depth < shallowest.depth {
            shallowest = Push { normal, depth };
        }
    });
    if near_side(&shallowest) && live(&shallowest) {
        return Some(shallowest);
    }
    let mut pushes = Vec::with_capacity(10);
    separation::for_each_push(hull, position, collider, |normal, depth| pushes.push(Push { normal, depth }));
    pushes.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    pushes.into_iter().skip(1).filter(near_side).find(live)
}

/// The push along x (0) or y (1), to the side that the body's corner is on.
pub(super) fn on_axis(hull: &Hull, position: DVec2, collider: &Collider, axis: usize) -> Push {
    let positive = DVec2::AXES[axis];
    let negative = -positive + 0.0;
    if let (Hull::Box { size }, None) = (hull, &collider.polygon) {
        let normal = if position[axis] < collider.bounds.min()[axis] { negative } else { positive };
        return Push { normal, depth: Rect::new(position, *size).depths(&collider.bounds)[axis] };
    }
    let back = out_along(hull, position, collider, negative);
    let forward = out_along(hull, position, collider, positive);
    if back.depth <= forward.depth { back } else { forward }
}

/// The push that just clears the collider in the direction of `normal`.
pub(super) fn out_along(hull: &Hull, position: DVec2, collider: &Collider, normal: DVec2) -> Push {
    let clear = polygon::project(&collider.bounds.corners(), normal).1 - position.dot(normal) - hull.span(normal).0;
    if let (Hull::Box { .. }, None) = (hull, &collider.polygon) {
        return Push { normal, depth: clear };
    }
    // Come back from beyond the collider's bounds until the shapes touch.
    let distance = clear + 1.0;
    let path = Path::exact(hull, position + normal * distance, -normal * distance);
    let mut time = 1.0_f64;
    collider.for_each_face(|face| {
        time = time.min(sweep(&path, &Face { one_way: false, ..face }).map_or(1.0, |hit| hit.time))
    });
    Push { normal, depth: distance * (1.0 - time) }
}

/// The lift onto a one-way, for a body that began the substep at `start` at or above its top.
pub(super) fn onto_platform(hull: &Hull, position: DVec2, start: DVec2, collider: &Collider) -> Option<Push> {
    let square = Hull::Box { size: hull.size() };
    let hull = if collider.polygon.is_none() { &square } else { hull };
    let mut began_above = start.y + hull.size().y <= collider.bounds.y + NOTICEABLE;
    collider
        .for_each_face(|top| began_above |= (start - top.a).dot(top.normal) + hull.span(top.normal).0 >= -NOTICEABLE);
    began_above.then(|| out_along(hull, position, collider, DVec2::NEG_Y))
}
