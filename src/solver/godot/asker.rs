//! Asks about one body and the shapes near it during one step, the quick way wherever that can tell.

use glam::Vec2;

use super::axes::{Asked, Character};
use super::facing::Facing;
use super::pair::Touch;
use super::shape::{Form, Shape};

/// Polygons whose facings are kept at once.
const SLOTS: usize = 8;

/// Pixels that a body must have moved before a facing that does not help is worked out again.
const STALE: f32 = 0.25;

/// A shape that is near the body.
#[derive(Clone, Copy)]
pub struct Near<'a> {
    pub shape: &'a Shape,
    /// In the whole level.
    pub number: u32,
    /// Among those gathered.
    pub place: usize,
}

#[derive(Default)]
pub struct Asker {
    /// Each with its shape's number.
    facings: [Option<(u32, Facing)>; SLOTS],
}

impl Asker {
    /// Tries the kept facing, and then a new one if that is from elsewhere.
    #[inline(always)]
    fn ask<T>(&mut self, body: impl Character, near: Near, mut ask: impl FnMut(&Facing) -> Option<T>) -> Option<T> {
        let Form::Polygon(corners) = &near.shape.form else { return None };
        let slot = &mut self.facings[near.place % SLOTS];
        loop {
            if let Some((_, facing)) = slot.as_ref().filter(|(number, _)| *number == near.number) {
                let answer = ask(facing);
                let is_stale = || (facing.centre - body.build().centre).abs().max_element() > STALE;
                if answer.is_some() || !is_stale() {
                    return answer;
                }
            }
            *slot = Some((near.number, Facing::new(body, corners, near.shape.bounds)));
        }
    }

    #[inline(always)]
    pub fn contacts(&mut self, body: impl Character, near: Near, margin: f32, found: &mut impl FnMut(Touch)) {
        let form = &near.shape.form;
        if self.ask(body, near, |facing| facing.contacts(body, form.corners(), margin, found).then_some(())).is_none() {
            form.contacts(body, Asked::Near(margin), Vec2::ZERO, found);
        }
    }

    /// Anywhere on a motion, which may be zero. `hint` is zero or along it.
    #[inline(always)]
    pub fn touches(&mut self, body: impl Character, near: Near, sweep: Vec2, hint: Vec2) -> bool {
        let form = &near.shape.form;
        self.ask(body, near, |facing| facing.touches(body, form.corners(), sweep)).unwrap_or_else(|| match sweep {
            Vec2::ZERO => form.overlaps(body, Asked::Touching, hint),
            _ => form.overlaps(body, Asked::Sweeping(sweep), hint),
        })
    }
}
