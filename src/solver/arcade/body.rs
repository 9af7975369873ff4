use glam::DVec2;

use crate::collision::Collider;
use crate::geometry::Rect;
use crate::solver::interface::{Contact, Contacts, Response};

/// A tile or a static body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub bounds: Rect,
    pub one_way: bool,
}

impl Obstacle {
    pub fn collider(self) -> Collider {
        Collider { one_way: self.one_way, ..Collider::solid(self.bounds) }
    }
}

/// A body during one frame.
pub(super) struct Body<'a> {
    pub position: DVec2,
    pub velocity: DVec2,
    /// The frame's jump. Every test of direction reads this, even after a contact has zeroed the velocity.
    pub moved: DVec2,
    pub size: DVec2,
    pub radius: Option<f64>,
    pub one_ways: bool,
    /// Phaser's `blocked`, for each axis: on its low side, and on its high side.
    pub blocked: [[bool; 2]; 2],
    pub contacts: &'a mut Contacts,
}

impl Body<'_> {
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        Rect::new(self.position, self.size)
    }

    /// Puts the body at `to` on one axis and stops it there.
    #[inline(always)]
    pub fn stop_at(&mut self, axis: usize, to: f64, obstacle: Obstacle) {
        let body = self.bounds();
        let push = to - self.position[axis];
        self.contacts.note(|| {
            let mut point = obstacle.bounds.nearest_to(body.centre());
            point[axis] = if push < 0.0 { obstacle.bounds.min()[axis] } else { obstacle.bounds.max()[axis] };
            let normal = DVec2::AXES[axis] * push.signum() + 0.0;
            let collider = obstacle.collider();
            Contact { body, collider, response: Response::Pushed, normal, depth: push.abs(), point }
        });
        self.position[axis] = to;
        self.velocity[axis] = 0.0;
        self.blocked[axis][usize::from(push < 0.0)] = true;
    }

    #[inline(always)]
    pub fn note_ignored(&mut self, solid: Rect) {
        let body = self.bounds();
        self.contacts.note(|| Contact {
            body,
            collider: Collider::solid(solid),
            response: Response::Ignored,
            normal: DVec2::ZERO,
            depth: 0.0,
            point: solid.nearest_to(body.centre()),
        });
    }
}
