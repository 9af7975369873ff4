//! A body against moving platforms. Each is an immovable body without gravity, with the usual friction of 1 across and
//! 0 down, which its game puts on its path and gives the velocity for the next place before every step.

use glam::DVec2;

use super::body::{Body, Obstacle};
use super::group::Rules;
use crate::collision::{Motion, Moving};
use crate::geometry::Rect;

/// A platform during one frame, in which a body that has nowhere to go can push it back.
struct Mover {
    obstacle: Obstacle,
    before: DVec2,
    velocity: DVec2,
    moved: DVec2,
}

impl Mover {
    fn new(motion: Motion, dt: f64) -> Self {
        let before = motion.from.min();
        let velocity = motion.shift() / dt;
        let bounds = Rect::new(before + velocity * dt, motion.from.size());
        Self { obstacle: Obstacle { bounds, one_way: motion.one_way }, before, velocity, moved: bounds.min() - before }
    }
}

impl Body<'_> {
    /// Each has a collider of its own, after the level's. `before` is where the body began the frame.
    pub(super) fn collide_with_platforms(&mut self, platforms: Moving, before: DVec2, dt: f64, rules: Rules) {
        let mut next = 0;
        let mut centred_at = self.position;
        // One platform can push the body into another.
        while let Some(motion) =
            platforms.near(self.bounds().grown(1.0)).filter(|it| it.index >= next).min_by_key(|it| it.index)
        {
            next = motion.index + 1;
            let mut platform = Mover::new(motion, dt);
            if (motion.one_way && !self.one_ways) || !self.is_in_contact_from(centred_at, platform.obstacle.bounds) {
                continue;
            }
            let position = std::mem::replace(&mut self.position, centred_at);
            let push = self.push_off_corner(platform.obstacle).then(|| self.position - centred_at);
            self.position = position + push.unwrap_or_default();
            if let Some(push) = push {
                // Even an immovable body is pushable, so a circle on its corner moves it as far the other way.
                platform.obstacle.bounds = platform.obstacle.bounds.moved(-push);
                centred_at = self.position;
            }
            let first = usize::from(!rules.force_x);
            centred_at = self.part_from(&mut platform, first, before, rules).unwrap_or(centred_at);
            if self.is_in_contact_from(centred_at, platform.obstacle.bounds) {
                centred_at = self.part_from(&mut platform, 1 - first, before, rules).unwrap_or(centred_at);
            }
        }
    }

    /// Where the body was before it was carried, if it was pushed.
    fn part_from(&mut self, platform: &mut Mover, axis: usize, before: DVec2, rules: Rules) -> Option<DVec2> {
        let obstacle = platform.obstacle;
        let [own, theirs] = [self.moved[axis], platform.moved[axis]];
        let counts = |&depth: &f64| depth != 0.0 && depth <= own.abs() + theirs.abs() + rules.overlap_bias;
        let depth = self.depth_in(obstacle, axis, own - theirs).filter(counts)?;
        let is_low = self.is_on_low_side(obstacle.bounds, axis);
        let push = DVec2::AXES[axis] * if is_low { -depth.abs() } else { depth.abs() };
        let is_blocked = theirs * push[axis] > 0.0 && self.blocked[axis][usize::from(!is_low)];
        if is_blocked {
            platform.obstacle.bounds = obstacle.bounds.moved(-push);
            self.velocity[axis] = 0.0;
        } else {
            self.stop_at(axis, self.position[axis] + push[axis], obstacle);
            self.velocity[axis] = platform.velocity[axis];
        }
        let pushed_to = (!is_blocked).then_some(self.position);
        let across = 1 - axis;
        if across == 0 {
            self.position.x += platform.obstacle.bounds.x - platform.before.x;
        }
        self.moved[across] = self.position[across] - before[across];
        pushed_to
    }
}
