use glam::DVec2;
use serde::Serialize;

use super::ground::Ground;
use super::places::Place;
use crate::geometry::Rect;
use crate::geometry::tolerance::NOTICEABLE;

/// Straight ground, from `x` for `w`, at height `y`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stretch {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    /// The height of a slope's right end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y2: Option<f64>,
    /// In a top-down level it is a row of cells, this high.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<f64>,
}

impl Stretch {
    /// The patches must be in order.
    pub(super) fn all_of(ground: &Ground, gravity: f64, patches: impl IntoIterator<Item = Place>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for patch in patches.into_iter().map(|patch| ground.patches[patch as usize]) {
            let size = patch.b - patch.a;
            let next = Self {
                x: patch.a.x,
                y: patch.a.y,
                w: size.x,
                y2: (gravity != 0.0 && size.y.abs() > NOTICEABLE).then_some(patch.b.y),
                h: (gravity == 0.0).then_some(size.y),
            };
            match all.last_mut().filter(|last| last.goes_on_as(&next)) {
                Some(last) => *last = Self { w: patch.b.x - last.x, y2: next.y2, ..*last },
                None => all.push(next),
            }
        }
        all
    }

    fn goes_on_as(&self, next: &Self) -> bool {
        let [own, other] = [self, next].map(|it| (it.ends()[1] - it.ends()[0]).normalize());
        self.ends()[1].distance(next.ends()[0]) < NOTICEABLE && own.distance(other) < NOTICEABLE
    }

    pub fn ends(&self) -> [DVec2; 2] {
        [DVec2::new(self.x, self.y), DVec2::new(self.x + self.w, self.y2.unwrap_or(self.y))]
    }

    pub fn bounds(&self) -> Rect {
        let [left, right] = self.ends();
        Rect::between(left, right + DVec2::Y * self.h.unwrap_or(0.0))
    }
}
