//! What a level has to say for or against a reading of it.

use glam::{DVec2, IVec2};

use super::marks::Says;
use super::picture::{Fill, Picture, window};
use super::survey::{Survey, class_of};
use crate::geometry::{CellRect, Rect, cell_at};
use crate::level::rule::SolidRule;
use crate::level::{Level, Object, Shape, start};

/// Tiles a side. Anything larger is a zone or part of the level, and rests on nothing.
const LARGEST_THING: f64 = 4.0;
/// A start this many cells above a floor is meant to be on it.
const START_DROP: i32 = 2;

/// What every reading of one level is held up to.
pub(super) struct Scene<'a> {
    pub level: &'a Level,
    pub layers: &'a [Survey<'a>],
    pub window: CellRect,
    pub is_top_down: bool,
    start: Option<Rect>,
    /// Pickups, enemies, doors and the like.
    things: Vec<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Stands,
    Lands,
    Falls,
    Buried,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    /// Cells that can be walked along.
    pub ground: usize,
    pub start: Footing,
    /// How many more of the level's things rest on it than are buried in it.
    pub resting: i32,
    pub things: usize,
}

impl<'a> Scene<'a> {
    pub fn new(level: &'a Level, layers: &'a [Survey<'a>]) -> Self {
        let start = start::marked_area(level);
        let window = window(level, start.unwrap_or(level.pixel_bounds()).centre());
        let seen = window.pixels(level.tile());
        let is_thing = |object: &&Object| {
            let is_terrain = Says::of(class_of(object)).is_some() || object.material.is_some();
            object.sprite.is_none() && !is_terrain && !matches!(object.shape, Shape::Text(_) | Shape::Polyline(_))
        };
        let mut holders = level.placed_layers();
        holders.retain(|placed| !placed.has_parallax() && Says::of(&placed.layer.name).is_none());
        let areas = holders
            .iter()
            .flat_map(|it| it.layer.objects().iter().filter(is_thing).map(|o| o.bounds().moved(it.offset)));
        let is_small = |area: &Rect| area.size().cmple(level.tile() * LARGEST_THING).all();
        let things =
            areas.filter(|area| is_small(area) && seen.contains(area.centre()) && Some(*area) != start).collect();
        Self { level, layers, window, is_top_down: start::is_top_down(level), start, things }
    }

    pub fn picture(&self, rule: &SolidRule) -> Picture {
        Picture::of(self.level, self.layers, rule, self.window)
    }

    /// How something in this place stands, if it may be `drop` cells above its floor.
    fn footing(&self, picture: &Picture, area: Rect, drop: i32) -> Footing {
        let tile = self.level.tile();
        // A point marks the feet as often as the middle.
        let within = cell_at(area.centre() - tile * DVec2::new(0.0, 0.25), tile);
        let feet = cell_at(DVec2::new(area.centre().x, area.max().y + tile.y / 4.0), tile);
        let fall = (feet.y..self.window.max.y).position(|y| picture.at(IVec2::new(feet.x, y)).bears());
        match fall {
            _ if picture.at(within) == Fill::Solid => Footing::Buried,
            _ if self.is_top_down => Footing::Unknown,
            Some(cells) if cells as i32 <= drop + i32::from(feet == within) => Footing::Stands,
            Some(_) => Footing::Lands,
            None if self.window.max.y == self.level.bounds.max.y => Footing::Falls,
            None => Footing::Unknown,
        }
    }

    pub fn evidence(&self, picture: &Picture) -> Evidence {
        let rests = |&area: &Rect| match self.footing(picture, area, 0) {
            Footing::Stands => 1,
            Footing::Buried => -1,
            _ => 0,
        };
        Evidence {
            ground: picture.ground().count(),
            start: self.start.map_or(Footing::Unknown, |area| self.footing(picture, area, START_DROP)),
            resting: self.things.iter().map(rests).sum(),
            things: self.things.len(),
        }
    }
}

impl Evidence {
    /// On the scale of a reading's claim. `most_ground` is that of the reading which forms most.
    pub fn weight(&self, most_ground: usize) -> f64 {
        let ground = (self.ground as f64 / most_ground.max(1) as f64).min(1.0);
        let start = match self.start {
            Footing::Stands => 1.25,
            Footing::Lands => 0.75,
            Footing::Unknown => 0.0,
            Footing::Falls => -1.0,
            Footing::Buried => -1.25,
        };
        // One thing alone may rest somewhere by chance.
        3.0 * ground + start + 2.0 * f64::from(self.resting) / self.things.max(4) as f64
    }

    /// Whether the level shows by itself that this is stood on, with no name or mark to say so.
    pub fn is_proof(&self) -> bool {
        let is_rested_on = self.resting >= 2 && 2 * self.resting as usize >= self.things;
        self.ground >= 3 && (self.start == Footing::Stands || is_rested_on)
    }
}
