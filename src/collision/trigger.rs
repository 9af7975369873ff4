//! The objects that do something when the player touches them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Buckets, Rect};

/// What an object is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum ObjectRole {
    /// The end of the level.
    Goal,
    /// Something to collect.
    Pickup,
    /// A place to start again from.
    Checkpoint,
    /// It launches the player.
    Spring,
}

crate::named!(ObjectRole, "role", { Goal => "goal", Pickup => "pickup", Checkpoint => "checkpoint", Spring => "spring" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trigger {
    /// Of its object in the level.
    pub id: u64,
    pub role: ObjectRole,
    pub bounds: Rect,
    /// The velocity that a spring gives. An axis with 0 is left as it was.
    pub launch: DVec2,
}

/// Pixels within which a point or a line is touched. A marker is often snapped to the very floor.
const REACH: f64 = 0.5;

/// The things that a body's bounds share area with, and those with no area that they come up to.
#[inline]
pub(crate) fn touched(places: &Buckets, body: Rect) -> impl Iterator<Item = usize> {
    places.touching(body.grown(REACH)).filter(move |&thing| is_touched(places.bounds(thing), body))
}

pub(crate) fn is_touched(thing: Rect, body: Rect) -> bool {
    if thing.area() > 0.0 { thing.overlaps(&body.grown(-TOUCH)) } else { thing.touches(&body.grown(REACH)) }
}

/// A level's triggers, by place.
#[derive(Clone, Debug, Default)]
pub struct Triggers {
    list: Vec<Trigger>,
    places: Buckets,
}

impl Triggers {
    pub fn new(list: Vec<Trigger>, tile: DVec2) -> Self {
        Self { places: Buckets::new(list.iter().map(|trigger| trigger.bounds).collect(), tile), list }
    }

    pub fn list(&self) -> &[Trigger] {
        &self.list
    }

    #[inline]
    pub fn touched_by(&self, body: Rect) -> impl Iterator<Item = &Trigger> {
        self.indices_touched_by(body).map(|index| &self.list[index])
    }

    #[inline]
    pub fn indices_touched_by(&self, body: Rect) -> impl Iterator<Item = usize> {
        touched(&self.places, body)
    }

    /// The velocity of the spring that a body touches, or of the first in the level's order.
    #[inline]
    pub fn launch_for(&self, body: Rect) -> Option<DVec2> {
        let is_spring = |&index: &usize| self.list[index].role == ObjectRole::Spring;
        self.places.may_touch(body).then_some(())?;
        self.places.touching(body).filter(is_spring).min().map(|index| self.list[index].launch)
    }
}
