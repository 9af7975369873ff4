//! `push-x`, `push-y`, `least-penetration` and `axis-split`: what people write in their own games. Their bugs are the
//! point, so none may be mended.

mod pushes;

use glam::DVec2;

use self::pushes::Push;
use super::{Contact, Contacts, Pose, Response, Solver, Stage};
use crate::collision::{Collider, Geometry};
use crate::geometry::tolerance::{ON_LINE, TOUCH};
use crate::geometry::{Hull, Rect};

/// One substep of one body.
pub(super) struct Pass<'a> {
    pub stage: &'a Stage,
    pub hull: &'a Hull,
    pub pose: &'a mut Pose,
    pub one_ways: bool,
    pub contacts: &'a mut Contacts,
}

impl Pass<'_> {
    pub fn advance(mut self, dt: f64, scratch: &mut Vec<Collider>) {
        let (start, motion) = (self.pose.position, self.pose.velocity * dt);
        if self.stage.solver() == Solver::AxisSplit {
            for motion in [motion * DVec2::X, motion * DVec2::Y].into_iter().filter(|motion| *motion != DVec2::ZERO) {
                self.move_and_resolve(start, motion, scratch);
            }
        } else {
            self.move_and_resolve(start, motion, scratch);
        }
    }

    fn move_and_resolve(&mut self, start: DVec2, motion: DVec2, overlapped: &mut Vec<Collider>) {
        self.pose.position += motion;
        self.stage.terrain().colliders_in(self.body(), self.stage.geometry(), overlapped);
        overlapped.retain(|collider| self.overlaps(collider));
        for collider in overlapped.iter() {
            if !self.overlaps(collider) {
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

    fn body(&self) -> Rect {
        Rect::new(self.pose.position, self.hull.size())
    }

    fn overlaps(&self, collider: &Collider) -> bool {
        match (self.hull, &collider.polygon) {
            // Without a margin, a body that rounding left inside the floor would be thrown a whole tile sideways.
            _ if self.stage.solver() == Solver::AxisSplit
                && self.body().depths(&collider.bounds).min_element() <= ON_LINE =>
            {
                false
            }
            (Hull::Box { .. }, None) => self.body().overlaps(&collider.bounds),
            (_, None) if collider.one_way => self.body().overlaps(&collider.bounds),
            _ => pushes::depth(self.hull, self.pose.position, collider) > TOUCH,
        }
    }

    fn choose_push(&self, collider: &Collider, motion: DVec2) -> Option<Push> {
        let (hull, position) = (self.hull, self.pose.position);
        let live = |push: &Push| {
            self.stage.geometry() != Geometry::Outline || push.is_exposed(self.stage.terrain(), self.body(), collider)
        };
        let axis = match self.stage.solver() {
            Solver::AxisSplit => {
                let against = -motion.signum() * DVec2::from(motion.cmpne(DVec2::ZERO)) + 0.0;
                return Some(pushes::out_along(hull, position, collider, against)).filter(live);
            }
            Solver::PushX => 0,
            Solver::PushY => 1,
            _ => return pushes::least(hull, position, collider, live),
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
