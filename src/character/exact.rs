//! Moving a body exactly: out of what it is in, along with the platforms, and then to the first face on its path.

use glam::DVec2;

use super::push_out;
use crate::collision::{Among, Motion, Moving, Surroundings, separation};
use crate::geometry::tolerance::{NOTICEABLE, TOUCH};
use crate::geometry::{Face, Hull, Impact, Overlap, Path, Slide, first_impact, slide};

/// Faces that a pushed body may slide along in turn, and platforms that it may be pushed out of.
const MOST_TURNS: usize = 8;

/// The least cosine between a push and a face along which the body still gives way to it.
const LEAST_YIELD: f64 = 0.25;

/// One move of one body.
#[derive(Clone, Copy, Debug)]
pub struct Stride<'a> {
    pub hull: &'a Hull,
    pub position: DVec2,
    pub velocity: DVec2,
    pub dt: f64,
    pub one_ways: bool,
    /// Only its sign counts. With none, platforms push and never carry.
    pub gravity: f64,
    pub platforms: Moving<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    pub position: DVec2,
    /// Its own, which a platform adds nothing to.
    pub velocity: DVec2,
    /// Whether a platform left it nowhere to go. It is then in that platform, and never in the level.
    pub is_crushed: bool,
}

/// What a body met.
#[derive(Clone, Copy, Debug)]
pub enum Met {
    Stopped(Impact),
    Pushed { from: DVec2, face: Face, depth: f64 },
}

#[inline]
pub fn move_exactly(level: &impl Surroundings, stride: &Stride, mut note: impl FnMut(Met)) -> Moved {
    let Stride { hull, velocity, dt, platforms, .. } = *stride;
    let free = push_out(level, hull, stride.position, |from, face, depth| note(Met::Pushed { from, face, depth }));
    let mut body = Borne { level, stride, position: free };
    let is_crushed = !platforms.is_empty() && body.go_with_platforms() == Room::None;
    let path = body.path(velocity * dt);
    let Slide { position, velocity } =
        slide(&Among { fixed: level, platforms }, path, velocity, |impact| note(Met::Stopped(impact)));
    Moved { position, velocity, is_crushed }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Room {
    Enough,
    None,
}

/// A body while the platforms move, before it makes its own move.
struct Borne<'a, S> {
    level: &'a S,
    stride: &'a Stride<'a>,
    position: DVec2,
}

impl<'a, S: Surroundings> Borne<'a, S> {
    fn path(&self, motion: DVec2) -> Path<'a> {
        Path { one_ways: self.stride.one_ways, ..Path::exact(self.stride.hull, self.position, motion) }
    }

    fn go_with_platforms(&mut self) -> Room {
        let Stride { hull, platforms, .. } = *self.stride;
        let start = self.path(DVec2::ZERO);
        let body = hull.bounds(start.from).grown(NOTICEABLE);
        if platforms.near(body).next().is_none() {
            return Room::Enough;
        }
        if let Some(carrier) = self.carrier() {
            self.position = slide(self.level, self.path(carrier.shift()), DVec2::ZERO, |_| {}).position;
        }
        let mut room = Room::Enough;
        for platform in platforms.near(body.union(&hull.bounds(self.position))) {
            // In the platform's own frame it stands still, and the body slides along it.
            let relative = Path { motion: self.position - start.from - platform.shift(), ..start };
            let allowed = slide(&platform.before(), relative, DVec2::ZERO, |_| {}).position + platform.shift();
            if self.give_way(&platform, allowed - self.position) == Room::None && !platform.one_way {
                room = Room::None;
            }
        }
        if room == Room::None { room } else { self.leave_platforms() }
    }

    /// A body that is on firm ground too stays there until its middle is over the platform.
    fn carrier(&self) -> Option<Motion> {
        let Stride { hull, gravity, platforms, .. } = *self.stride;
        let feeler = Some(self.path(DVec2::Y * NOTICEABLE.copysign(gravity))).filter(|_| gravity != 0.0)?;
        let middle = self.position.x + hull.size().x / 2.0;
        let is_over = |platform: &Motion| (platform.from.x..=platform.from.max().x).contains(&middle);
        platforms.under(&feeler).filter(|platform| is_over(platform) || first_impact(self.level, &feeler).is_none())
    }

    /// For a body that was placed in a platform or has been crushed by one, or that one has pushed into another.
    fn leave_platforms(&mut self) -> Room {
        let Stride { hull, platforms, .. } = *self.stride;
        for _ in 0..MOST_TURNS {
            let solids = platforms.near(hull.bounds(self.position)).filter(|platform| !platform.one_way);
            let mut ways_out = solids.map(|it| (it, separation::least(hull, self.position, &it.collider())));
            let Some((platform, Overlap { depth, normal })) = ways_out.find(|(_, way)| way.depth > TOUCH) else {
                return Room::Enough;
            };
            if self.give_way(&platform, normal * depth) == Room::None {
                break;
            }
        }
        Room::None
    }

    /// Gets as far along `push` as that is long, by sliding along whatever is in the way.
    fn give_way(&mut self, pusher: &Motion, push: DVec2) -> Room {
        let Some(onward) = push.try_normalize().filter(|_| push.length() > TOUCH / 2.0) else { return Room::Enough };
        let mut others = Among { fixed: self.level, platforms: self.stride.platforms };
        others.platforms.left_out = Some(pusher.index);
        let goal = (self.position + push).dot(onward);
        let mut motion = push;
        for _ in 0..MOST_TURNS {
            let Some(impact) = first_impact(&others, &self.path(motion)) else {
                self.position += motion;
                return Room::Enough;
            };
            self.position = impact.position;
            let along = impact.normal.perp();
            if along.dot(onward).abs() < LEAST_YIELD {
                break;
            }
            motion = along * (goal - self.position.dot(onward)) / along.dot(onward);
        }
        Room::None
    }
}
