//! A body against a group of static bodies, whose inner sides are all live.

use glam::DVec2;

use super::body::{Body, Obstacle};
use super::shortlist::Shortlists;
use super::tree::Tree;
use crate::collision::Collider;
use crate::geometry::Rect;
use crate::solver::interface::{Contact, Response};

/// Pixels that Phaser adds when it pushes a circle off a corner.
const CORNER_CLEARANCE: f64 = 1e-6;

/// The world's settings that static bodies obey.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub overlap_bias: f64,
    pub force_x: bool,
}

#[derive(Debug)]
pub(super) struct Group {
    statics: Vec<Obstacle>,
    tree: Tree,
    shortlists: Shortlists,
}

impl Group {
    /// The order of creation shapes the tree, and the tree decides which seams catch.
    pub fn new(colliders: &[Collider], tile: DVec2) -> Self {
        let statics = colliders.iter().map(|&Collider { bounds, one_way, .. }| Obstacle { bounds, one_way }).collect();
        let tree = Tree::new(colliders.iter().map(|collider| collider.bounds));
        Self { statics, shortlists: Shortlists::new(&tree, |index| colliders[index].bounds, tile), tree }
    }
}

impl Body<'_> {
    #[inline(always)]
    pub(super) fn collide_with_group(&mut self, group: &Group, rules: Rules) {
        let area = self.bounds();
        let Some(shortlist) = group.shortlists.for_body(area) else {
            let mut touched = Vec::new();
            group.tree.query(area, |index| touched.push(index));
            for index in touched {
                self.collide_with_static(group.statics[index], rules);
            }
            return;
        };
        for &index in shortlist {
            let candidate = group.statics[index as usize];
            if area.touches(&candidate.bounds) {
                self.collide_with_static(candidate, rules);
            }
        }
    }

    #[inline(always)]
    fn collide_with_static(&mut self, obstacle: Obstacle, rules: Rules) {
        if (obstacle.one_way && !self.one_ways) || !self.is_in_contact(obstacle.bounds) {
            return;
        }
        if self.radius.is_some() {
            self.note_blocked_circle(obstacle);
        }
        let mut pushed = self.radius.is_some() && self.push_off_corner(obstacle);
        let bias = rules.overlap_bias;
        // Spelling out the axes lets the body stay in registers.
        pushed |= if rules.force_x { self.resolve(0, obstacle, bias) } else { self.resolve(1, obstacle, bias) };
        if self.is_in_contact(obstacle.bounds) {
            pushed |= if rules.force_x { self.resolve(1, obstacle, bias) } else { self.resolve(0, obstacle, bias) };
        }
        if !pushed && !obstacle.one_way {
            self.note_ignored(obstacle.bounds);
        }
    }

    #[inline(always)]
    fn is_in_contact(&self, obstacle: Rect) -> bool {
        self.is_in_contact_from(self.position, obstacle)
    }

    /// A circle is tested as if it were at `centred_at`: carrying a body leaves its centre where it was.
    #[inline(always)]
    pub(super) fn is_in_contact_from(&self, centred_at: DVec2, obstacle: Rect) -> bool {
        let Some(radius) = self.radius else { return self.bounds().overlaps(&obstacle) };
        let centre = centred_at + radius;
        centre.distance_squared(obstacle.nearest_to(centre)) <= radius * radius
    }

    /// Phaser sets a circle's flags as for its box, with no bias, before it looks at the circle.
    fn note_blocked_circle(&mut self, obstacle: Obstacle) {
        for axis in 0..2 {
            let moved = self.moved[axis];
            if self.depth_in(obstacle, axis, moved).is_some_and(|depth| depth <= moved.abs()) {
                self.blocked[axis][usize::from(moved > 0.0)] = true;
            }
        }
    }

    /// Through the side that the body comes at when it is `closing` on the obstacle, if that side stops anything.
    #[inline(always)]
    pub(super) fn depth_in(&self, obstacle: Obstacle, axis: usize, closing: f64) -> Option<f64> {
        let position = self.position[axis];
        let low = obstacle.bounds.min()[axis];
        match axis {
            _ if closing == 0.0 || (obstacle.one_way && (axis == 0 || closing < 0.0)) => None,
            _ if closing > 0.0 => Some((position + self.size[axis]) - low),
            0 => Some(-((position - obstacle.bounds.w) - low)),
            _ => Some(-(position - obstacle.bounds.max()[axis])),
        }
    }

    /// Whether the body is taken to be before the obstacle on an axis.
    #[inline(always)]
    pub(super) fn is_on_low_side(&self, obstacle: Rect, axis: usize) -> bool {
        let position = self.position[axis];
        ((position + self.size[axis]) - obstacle.min()[axis]).abs() <= (obstacle.max()[axis] - position).abs()
    }

    /// A circle leaves a corner away from the obstacle's centre, not from the corner, and keeps its velocity.
    #[inline(always)]
    pub(super) fn push_off_corner(&mut self, obstacle: Obstacle) -> bool {
        let Some(radius) = self.radius else { return false };
        let centre = self.position + radius;
        let point = obstacle.bounds.nearest_to(centre);
        let depth = radius - centre.distance(point);
        if point.cmpeq(centre).any() || depth == 0.0 {
            return false;
        }
        let towards = obstacle.bounds.centre() - centre;
        let angle = towards.y.atan2(towards.x);
        let body = self.bounds();
        let normal = -DVec2::new(angle.cos(), angle.sin());
        let collider = obstacle.collider();
        self.contacts.note(|| Contact { body, collider, response: Response::Pushed, normal, depth, point });
        self.position += (depth + CORNER_CLEARANCE) * normal;
        true
    }

    /// Whether it pushed. The depth comes from the motion but the direction from the position, so a body that is past
    /// the obstacle's middle is thrown forwards.
    #[inline(always)]
    fn resolve(&mut self, axis: usize, obstacle: Obstacle, bias: f64) -> bool {
        let moved = self.moved[axis];
        let counts = |&depth: &f64| depth != 0.0 && depth <= moved.abs() + bias;
        let Some(depth) = self.depth_in(obstacle, axis, moved).filter(counts) else { return false };
        self.blocked[axis][usize::from(moved > 0.0)] = true;
        let to =
            self.position[axis] + if self.is_on_low_side(obstacle.bounds, axis) { -depth.abs() } else { depth.abs() };
        self.stop_at(axis, to, obstacle);
        true
    }
}
