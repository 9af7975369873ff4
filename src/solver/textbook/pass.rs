//! Moving a body and then pushing it out of whatever it overlaps.

use glam::DVec2;

use super::pushes::{self, Push};
use crate::collision::{Collider, Geometry, Moving, Terrain, separation};
use crate::geometry::tolerance::{ON_LINE, TOUCH};
use crate::geometry::{Hull, Rect};
use crate::solver::interface::{BodySpec, Contact, Contacts, Mechanics, Pose, Response, SpawnError, Spawned, Substep};

/// Which way a body is pushed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    PushX,
    PushY,
    LeastPenetration,
    AxisSplit,
}

impl Mechanics for Method {
    type Memory = ();

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<()>, SpawnError> {
        Ok(Spawned { hull: spec.hull(), pose, memory: () })
    }

    fn advance(&self, _: &mut (), substep: Substep) {
        let Substep { terrain, geometry, hull, pose, dt, one_ways, platforms, contacts, .. } = substep;
        let mut room = std::mem::take(&mut contacts.room);
        Pass { method: *self, terrain, geometry, hull, pose, one_ways, platforms, contacts }.advance(dt, &mut room);
        contacts.room = room;
    }
}

/// One substep of one body.
struct Pass<'a> {
    method: Method,
    terrain: &'a Terrain,
    geometry: Geometry,
    hull: &'a Hull,
    pose: &'a mut Pose,
    one_ways: bool,
    platforms: Moving<'a>,
    contacts: &'a mut Contacts,
}

impl Pass<'_> {
    fn advance(mut self, dt: f64, room: &mut Vec<Collider>) {
        let start = self.pose.position;
        let motion = self.pose.velocity * dt;
        if self.method == Method::AxisSplit {
            for motion in [motion * DVec2::X, motion * DVec2::Y].into_iter().filter(|motion| *motion != DVec2::ZERO) {
                self.move_and_resolve(start, motion, room);
            }
        } else {
            self.move_and_resolve(start, motion, room);
        }
    }

    fn move_and_resolve(&mut self, start: DVec2, motion: DVec2, overlapped: &mut Vec<Collider>) {
        self.pose.position += motion;
        self.terrain.colliders_in(self.body(), self.geometry, overlapped);
        self.platforms.add_colliders(self.body(), overlapped);
        overlapped.retain(|collider| self.overlaps(collider));
        let unpushed = self.pose.position;
        for collider in overlapped.iter() {
            if self.pose.position != unpushed && !self.overlaps(collider) {
                continue;
            }
            let push = if !collider.one_way {
                self.choose_push(collider, motion)
            } else if self.one_ways && motion.y > 0.0 {
                pushes::onto_platform(self.hull, self.pose.position, start, collider)
            } else {
                None
            };
            self.apply(collider, push);
        }
    }

    #[inline]
    fn body(&self) -> Rect {
        Rect::new(self.pose.position, self.hull.size())
    }

    #[inline]
    fn overlaps(&self, collider: &Collider) -> bool {
        match (self.hull, &collider.polygon) {
            // Without a margin, a body that rounding left inside the floor would be thrown a whole tile sideways.
            _ if self.method == Method::AxisSplit && self.body().depths(&collider.bounds).min_element() <= ON_LINE => {
                false
            }
            (Hull::Box { .. }, None) => self.body().overlaps(&collider.bounds),
            (_, None) if collider.one_way => self.body().overlaps(&collider.bounds),
            // What only touches the body's box is not in it. That is most neighbours, and much quicker to see.
            _ if !self.body().overlaps(&collider.bounds) => false,
            _ => separation::depth(self.hull, self.pose.position, collider) > TOUCH,
        }
    }

    fn choose_push(&self, collider: &Collider, motion: DVec2) -> Option<Push> {
        let hull = self.hull;
        let position = self.pose.position;
        let is_platform = || self.platforms.near(collider.bounds).any(|platform| platform.to == collider.bounds);
        let live = |push: &Push| {
            self.geometry != Geometry::Outline
                || push.is_exposed(self.terrain.room_of(collider.bounds), self.body(), collider)
                || is_platform()
        };
        let axis = match self.method {
            Method::AxisSplit => {
                let against = -motion.signum() * DVec2::from(motion.cmpne(DVec2::ZERO)) + 0.0;
                return Some(pushes::out_along(hull, position, collider, against)).filter(live);
            }
            Method::PushX => 0,
            Method::PushY => 1,
            Method::LeastPenetration => return pushes::least(hull, position, collider, live),
        };
        [axis, 1 - axis].into_iter().map(|axis| pushes::on_axis(hull, position, collider, axis)).find(live)
    }

    fn apply(&mut self, collider: &Collider, push: Option<Push>) {
        let body = self.body();
        if push.is_some() || !collider.one_way {
            self.contacts.note(|| Contact {
                body,
                collider: collider.clone(),
                response: if push.is_some() { Response::Pushed } else { Response::Ignored },
                normal: push.map_or(DVec2::ZERO, |push| push.normal),
                depth: push.map_or(0.0, |push| push.depth),
                point: push.map_or(collider.bounds.nearest_to(body.centre()), |push| push.point(body, collider)),
            });
        }
        if let Some(Push { normal, depth }) = push {
            self.pose.position += normal * depth;
            self.pose.velocity -= normal * self.pose.velocity.dot(normal).min(0.0);
        }
    }
}
