//! Whether a log would fit if the map were somewhere else in the game.

use glam::DVec2;

use super::motion::clearance;
use super::tolerance::*;
use crate::collision::Terrain;
use crate::geometry::{Hull, Rect, Surface, overlap};

/// A row in the level's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub position: DVec2,
    /// Whether the body keeps its height here, and so must be standing on something.
    pub rests: bool,
}

/// A body on a level.
pub(super) struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub hull: Hull,
    pub down: DVec2,
}

/// How far a log must be moved to fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shift {
    /// Walls on both sides leave it one place.
    Only(DVec2),
    Several,
}

impl Ground<'_> {
    pub fn is_astray(&self, position: DVec2) -> bool {
        clearance(self.terrain, &self.hull, position) < -AGAINST
            || !self.terrain.bounds().grown(AGAINST).touches(&self.hull.bounds(position))
    }

    /// Whether the body is on a floor and in nothing.
    pub fn holds(&self, position: DVec2) -> bool {
        let mut held = false;
        self.terrain.faces_in(self.hull.bounds(position).grown(AGAINST), &mut |face| {
            held |=
                face.normal.dot(self.down) < IN_THE_WAY && overlap(&self.hull, position, &face).depth.abs() < AGAINST;
        });
        held && !self.is_astray(position)
    }

    fn suits(&self, place: &Place, shift: DVec2) -> bool {
        if place.rests { self.holds(place.position + shift) } else { !self.is_astray(place.position + shift) }
    }

    /// Stands a resting row on each floor in turn, with the log's left or right end against the side of a tile.
    pub fn shift_that_fits(&self, places: &[Place]) -> Option<Shift> {
        let resting = places.iter().find(|place| place.rests)?.position;
        let tile = self.terrain.tile().x;
        let size = self.hull.size();
        let range = Rect::around(places.iter().map(|place| place.position));
        // Neighbouring rows say much the same, so a wrong shift fails sooner out of order.
        let mixed: Vec<_> = (0..MIXING).flat_map(|first| places.iter().skip(first).step_by(MIXING)).collect();
        let spared = (places.len() as f64 * FEW_ROWS) as usize;
        let fits = |shift: DVec2| mixed.iter().filter(|place| !self.suits(place, shift)).nth(spared).is_none();

        let mut found: Vec<DVec2> = Vec::new();
        self.terrain.faces_in(self.terrain.bounds(), &mut |face| {
            if face.normal != -self.down {
                return;
            }
            let floor = face.bounds();
            let y = floor.y - resting.y - size.y * self.down.y.max(0.0);
            for end in [range.x, range.max().x + size.x] {
                let first = ((floor.x - size.x - resting.x + end) / tile).ceil() as i64;
                let last = ((floor.max().x - resting.x + end) / tile).floor() as i64;
                for shift in (first..=last).map(|column| DVec2::new(column as f64 * tile - end, y)) {
                    if found.len() < 2 && found.iter().all(|other| other.distance(shift) > AGAINST) && fits(shift) {
                        found.push(shift);
                    }
                }
            }
        });
        let is_walled = |shift: DVec2, way: DVec2| {
            places.iter().any(|place| self.suits(place, shift) && self.is_astray(place.position + shift + way * NEAR))
        };
        match found[..] {
            [] => None,
            [only] if is_walled(only, DVec2::X) && is_walled(only, DVec2::NEG_X) => Some(Shift::Only(only)),
            _ => Some(Shift::Several),
        }
    }
}
