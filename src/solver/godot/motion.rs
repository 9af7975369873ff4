//! One motion of a body, as `move_and_collide` makes it: push it out of what it is near, cast it, and find the normal.

use glam::Vec2;

use super::asker::{Asker, Near};
use super::axes::{Asked, Character};
use super::numbers::{Bounds, EPSILON, unit, wide};
use super::pair::Touch;
use super::shape::Shape;
use super::space::Nearby;

const LEAST_MARGIN: f32 = 0.0001;

/// The share of the margin that recovery leaves as it is.
const LEAST_DEPTH: f64 = 0.05;

const RECOVERY_PASSES: usize = 4;

/// The share of a contact's depth that one pass takes away.
const RECOVERY_SHARE: f32 = 0.4;

/// Of the contacts in a pass, and of the one-ways set aside.
const MOST_KEPT: usize = 32;

const CAST_HALVINGS: usize = 8;

/// The share of the motion by which a cast goes on into a one-way to see which side it has met: the project setting
/// `contact_max_allowed_penetration`.
const PAST_IMPACT: f32 = 0.3;

/// Pixels of sideways recovery beyond the margin that straightening still removes.
const STRAIGHTENING_SLACK: f32 = 0.001;

#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    pub shape: &'a Shape,
    pub touch: Touch,
    /// From the contact's two points, and so only as good as their last bits.
    pub normal: Vec2,
    pub depth: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Moved<'a> {
    pub travel: Vec2,
    pub rest: Vec2,
    pub hit: Option<Hit<'a>>,
    /// The share of the motion within which the cast could not place the impact.
    doubt: f32,
}

impl Moved<'_> {
    /// Takes out the sideways part of a small recovery, so that a body does not creep down a slope.
    pub fn straighten(&mut self, motion: Vec2, margin: f32) {
        let length = motion.length();
        let slack = STRAIGHTENING_SLACK + if self.hit.is_some() { length * self.doubt } else { 0.0 };
        if self.hit.is_some_and(|hit| hit.depth > margin + slack) {
            return;
        }
        let heading = if wide(length) > EPSILON { motion / length } else { Vec2::ZERO };
        let straight = heading * self.travel.dot(heading);
        if (self.travel - straight).length() < margin + slack {
            self.travel = straight;
            self.rest = motion - straight;
        }
    }
}

/// A body among the shapes of a level.
pub struct Mover<'a, 'room, Body> {
    /// At the origin.
    body: Body,
    nearby: Nearby<'a, 'room>,
    asker: Asker,
    margin: f32,
    least_depth: f32,
    /// The deepest contact with a one-way that counts.
    one_way_reach: f32,
    set_aside: Kept<u32>,
    contacts: Kept<[Vec2; 2]>,
    /// Whether the top of a one-way has let the body in because the contact was too deep.
    pub met_one_way_too_deep: bool,
}

struct Kept<T> {
    items: [T; MOST_KEPT],
    count: usize,
}

impl<T: Copy + Default> Kept<T> {
    fn new() -> Self {
        Self { items: [T::default(); MOST_KEPT], count: 0 }
    }

    fn all(&self) -> &[T] {
        &self.items[..self.count]
    }

    /// Says whether there was room.
    fn push(&mut self, item: T) -> bool {
        let Some(place) = self.items.get_mut(self.count) else { return false };
        *place = item;
        self.count += 1;
        true
    }
}

impl Kept<[Vec2; 2]> {
    /// With no room, it takes the place of the shallowest unless it is shallower still.
    fn offer(&mut self, contact: [Vec2; 2]) -> bool {
        if self.push(contact) {
            return true;
        }
        let depth = |[a, b]: &[Vec2; 2]| a.distance_squared(*b);
        let shallowest = self.items.iter_mut().min_by(|a, b| depth(a).total_cmp(&depth(b)));
        shallowest.filter(|shallowest| depth(&contact) >= depth(shallowest)).map(|place| *place = contact).is_some()
    }
}

impl<'a, 'room, Body: Character> Mover<'a, 'room, Body> {
    pub fn new(body: Body, nearby: Nearby<'a, 'room>, margin: f32, one_way_margin: f32) -> Self {
        let margin = margin.max(LEAST_MARGIN);
        Self {
            body,
            nearby,
            asker: Asker::default(),
            margin,
            least_depth: (wide(margin) * LEAST_DEPTH) as f32,
            one_way_reach: one_way_margin.max(margin),
            set_aside: Kept::new(),
            contacts: Kept::new(),
            met_one_way_too_deep: false,
        }
    }

    /// What a motion from `start` would come to.
    pub fn test(&mut self, start: Vec2, motion: Vec2) -> Moved<'a> {
        let (recovered, was_near) = self.recover(start);
        let (safe, blocked) = self.cast(recovered, motion);
        let hit = if was_near || safe < 1.0 { self.deepest(recovered + motion * blocked, motion) } else { None };
        // With no normal to show for it, Godot forgets that the cast was stopped.
        let made = if hit.is_some() { motion * safe } else { motion };
        Moved { travel: made + (recovered - start), rest: motion - made, hit, doubt: blocked - safe }
    }

    /// The same with a platform left out.
    pub fn test_without(&mut self, platform: Option<usize>, start: Vec2, motion: Vec2) -> Moved<'a> {
        self.nearby.left_out = platform;
        let moved = self.test(start, motion);
        self.nearby.left_out = None;
        moved
    }

    fn around(&self, centre: Vec2) -> Bounds {
        self.body.moved(centre).bounds().grown(self.margin)
    }

    /// Where the body is pushed to, and whether anything was near enough to push.
    fn recover(&mut self, mut centre: Vec2) -> (Vec2, bool) {
        let mut was_near = false;
        for _ in 0..RECOVERY_PASSES {
            self.collect_contacts(centre);
            was_near |= self.contacts.count > 0;
            let mut push = Vec2::ZERO;
            for &[on_body, on_shape] in self.contacts.all() {
                let inward = unit(on_body - on_shape);
                let depth = inward.dot(on_body + push) - inward.dot(on_shape);
                if wide(depth) > wide(self.least_depth) + EPSILON {
                    push -= inward * (depth - self.least_depth) * RECOVERY_SHARE;
                }
            }
            if push == Vec2::ZERO {
                break;
            }
            centre += push;
        }
        (centre, was_near)
    }

    fn collect_contacts(&mut self, centre: Vec2) {
        self.contacts.count = 0;
        self.set_aside.count = 0;
        let body = self.body.moved(centre);
        for near @ Near { shape, number, .. } in self.nearby.touching(self.around(centre)) {
            let reach = shape.one_way_reach(self.one_way_reach);
            let mut kept = false;
            let mut refused = false;
            self.asker.contacts(body, near, self.margin, &mut |touch| {
                let inward = touch.on_body - touch.on_shape;
                let squared = inward.length_squared();
                let is_from_elsewhere = || wide(squared) > EPSILON && wide(unit(inward).y) < EPSILON;
                if shape.one_way && (squared > reach * reach || is_from_elsewhere()) {
                    refused = true;
                    self.met_one_way_too_deep |= inward.y > inward.x.abs();
                } else {
                    kept |= self.contacts.offer([touch.on_body, touch.on_shape]);
                }
            });
            if refused && !kept {
                self.set_aside.push(number);
            }
        }
    }

    /// The shares of the motion that are known to be free, and known to be blocked.
    fn cast(&mut self, centre: Vec2, motion: Vec2) -> (f32, f32) {
        let body = self.body.moved(centre);
        let heading = motion / motion.length();
        let mut nearest = (1.0, 1.0);
        for near @ Near { shape, number, .. } in self.nearby.touching(body.bounds().swept(motion)) {
            let mut touches = |sweep, hint| self.asker.touches(body, near, sweep, hint);
            if self.set_aside.all().contains(&number) || !touches(motion, Vec2::ZERO) {
                continue;
            }
            if touches(Vec2::ZERO, Vec2::ZERO) {
                if shape.one_way && heading.y < 0.0 {
                    continue;
                }
                return (0.0, 0.0);
            }
            let (free, blocked) = narrow_down(|share| touches(motion * share, heading));
            let is_met_from_above = || {
                let mut found = false;
                let sweep = Asked::Sweeping(motion * (blocked + PAST_IMPACT));
                shape.form.contacts(body, sweep, heading, &mut |touch| {
                    let inward = touch.on_body - touch.on_shape;
                    found |= inward.length_squared() == 0.0 || wide(unit(inward).y) >= EPSILON;
                });
                found
            };
            if free < nearest.0 && (!shape.one_way || is_met_from_above()) {
                nearest = (free, blocked);
            }
        }
        nearest
    }

    fn deepest(&mut self, centre: Vec2, motion: Vec2) -> Option<Hit<'a>> {
        let body = self.body.moved(centre);
        let least = motion.length().min(self.least_depth);
        let mut deepest: Option<Hit> = None;
        for near @ Near { shape, number, .. } in self.nearby.touching(self.around(centre)) {
            if self.set_aside.all().contains(&number) {
                continue;
            }
            self.asker.contacts(body, near, self.margin, &mut |touch| {
                let outward = touch.on_shape - touch.on_body;
                let depth = outward.length();
                let normal = outward / depth;
                if depth < least || depth <= deepest.map_or(0.0, |hit| hit.depth) {
                    return;
                }
                if shape.one_way && wide(normal.y) > -EPSILON {
                    return;
                }
                if shape.one_way && depth > shape.one_way_reach(self.one_way_reach) {
                    self.met_one_way_too_deep = true;
                } else {
                    deepest = Some(Hit { shape, touch, normal, depth });
                }
            });
        }
        deepest
    }
}

/// Halves the range, but hurries towards an end for as long as every try has come out on one side.
#[inline(always)]
fn narrow_down(mut is_blocked: impl FnMut(f32) -> bool) -> (f32, f32) {
    let mut free = 0.0;
    let mut blocked = 1.0;
    let mut split = 0.5;
    for attempt in 0..CAST_HALVINGS {
        let share = free + (blocked - free) * split;
        if is_blocked(share) {
            blocked = share;
            split = if attempt == 0 || free > 0.0 { 0.5 } else { 0.25 };
        } else {
            free = share;
            split = if attempt == 0 || blocked < 1.0 { 0.5 } else { 0.75 };
        }
    }
    (free, blocked)
}
