//! Everything that a player can get to, numbered: patches of ground, ladders, moving platforms and triggers.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::course::ReachError;
use super::ground::Ground;
use crate::collision::{Material, ObjectRole};
use crate::geometry::{Buckets, CellRect, Hull, Rect};
use crate::solver::Simulator;

/// Patches in one aim, and cells in one ladder, at most.
const MOST_TOGETHER: u32 = 6;

pub type Place = u32;

/// What a body has hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Air,
    /// One that it can jump from.
    Wall,
    /// Something that is no place, such as the tip of a steep slope.
    Perch,
    /// The first patch and the last.
    Ground([Place; 2]),
    Ladder(Place),
    Platform(Place),
    Spring(Place),
}

impl Footing {
    /// Whether the body stays on it for as long as it likes.
    pub fn is_firm(self) -> bool {
        !matches!(self, Self::Air | Self::Wall | Self::Spring(_))
    }
}

#[derive(Debug)]
pub struct Places {
    pub ground: Ground,
    /// Of each place. A platform's holds all its path.
    pub areas: Vec<Rect>,
    ladders: Buckets,
    first_platform: Place,
    first_trigger: Place,
    /// Whether each is worth an attempt.
    pub is_sought: Vec<bool>,
    /// The places that are tried for together.
    pub aims: Vec<Range<Place>>,
    aim_index: Buckets,
}

impl Places {
    pub fn new(simulator: &Simulator, hull: &Hull, gravity: f64) -> Result<Self, ReachError> {
        let terrain = simulator.terrain();
        let ground = Ground::new(simulator, hull, gravity)?;
        let ladders = if gravity == 0.0 { Vec::new() } else { ladders(simulator) };
        let triggers = terrain.triggers().list();
        let mut areas: Vec<_> = ground.patches.iter().map(|patch| patch.bounds()).collect();
        areas.extend(&ladders);
        let first_platform = areas.len() as Place;
        areas.extend(terrain.platforms().list().iter().map(|platform| platform.travel()));
        let first_trigger = areas.len() as Place;
        areas.extend(triggers.iter().map(|trigger| trigger.bounds));

        let mut is_sought: Vec<_> = ground.patches.iter().map(|patch| patch.has_room || patch.is_toehold).collect();
        is_sought.resize(first_trigger as usize, gravity != 0.0);
        is_sought.extend(triggers.iter().map(|trigger| trigger.role != ObjectRole::Checkpoint));

        let floor = |place: Place| ground.patches.get(place as usize).map(|patch| patch.floor);
        let mut aims: Vec<Range<Place>> = Vec::new();
        for place in (0..areas.len() as Place).filter(|&place| is_sought[place as usize]) {
            let goes_on = |aim: &&mut Range<Place>| {
                floor(place).is_some() && floor(place) == floor(aim.start) && place - aim.start < MOST_TOGETHER
            };
            match aims.last_mut().filter(goes_on) {
                Some(aim) => aim.end = place + 1,
                None => aims.push(place..place + 1),
            }
        }
        let around = |aim: &Range<Place>| Rect::around(aim.clone().flat_map(|place| areas[place as usize].corners()));
        Ok(Self {
            aim_index: Buckets::new(aims.iter().map(around).collect(), terrain.tile() * 2.0),
            ladders: Buckets::new(ladders, terrain.tile()),
            ground,
            areas,
            first_platform,
            first_trigger,
            is_sought,
            aims,
        })
    }

    pub fn ladder_at(&self, body: Rect) -> Option<Place> {
        let middle = Rect { x: body.x + body.w * 0.4, w: body.w * 0.2, h: body.h + 1.0, ..body };
        self.ladders.touching(middle).min().map(|ladder| (self.ground.patches.len() + ladder) as Place)
    }

    pub fn of_platform(&self, index: usize) -> Place {
        self.first_platform + index as Place
    }

    pub fn platform(&self, place: Place) -> Option<usize> {
        (self.first_platform..self.first_trigger).contains(&place).then(|| (place - self.first_platform) as usize)
    }

    pub fn of_trigger(&self, index: usize) -> Place {
        self.first_trigger + index as Place
    }

    pub fn trigger(&self, place: Place) -> Option<usize> {
        place.checked_sub(self.first_trigger).map(|index| index as usize)
    }

    /// Whether the feet must get onto it, where any part of the body would do for others.
    pub fn is_stood_on(&self, place: Place) -> bool {
        (place as usize) < self.ground.patches.len() || self.platform(place).is_some()
    }

    /// Whether a player that is anywhere on it can get to the rest.
    pub fn has_room(&self, place: Place) -> bool {
        self.ground.patches.get(place as usize).is_none_or(|patch| patch.has_room)
    }

    pub fn of_footing(&self, footing: Footing) -> impl Iterator<Item = Place> + use<> {
        let spans = match footing {
            Footing::Ground(ends) => Some(self.ground.spanned(ends)),
            _ => None,
        };
        let own = match footing {
            Footing::Ladder(place) | Footing::Platform(place) | Footing::Spring(place) => Some(place),
            _ => None,
        };
        spans.into_iter().flatten().flatten().chain(own)
    }

    pub fn aims_in(&self, area: Rect, visit: impl FnMut(usize)) {
        self.aim_index.for_each_touching(area, visit);
    }

    pub fn aim_of(&self, place: Place) -> Option<usize> {
        let aim = self.aims.partition_point(|aim| aim.end <= place);
        self.aims.get(aim).filter(|aim| aim.contains(&place)).map(|_| aim)
    }

    pub fn area_of_aim(&self, aim: usize) -> Rect {
        self.aim_index.bounds(aim)
    }

    /// A name for a place that outlasts edits elsewhere.
    pub fn name(&self, place: Place) -> [IVec2; 2] {
        let area = self.areas[place as usize];
        [area.min(), area.max()].map(|corner: DVec2| corner.round().as_ivec2())
    }
}

fn ladders(simulator: &Simulator) -> Vec<Rect> {
    let terrain = simulator.terrain();
    let cells = terrain.cells();
    let mut ladders = Vec::new();
    for y in cells.min.y..cells.max.y {
        let is_top = |cell: &IVec2| y % MOST_TOGETHER as i32 == 0 || !terrain.is(*cell - IVec2::Y, Material::Ladder);
        let in_row = (cells.min.x..).zip(terrain.row(y)).filter(|(_, flags)| *flags & Material::Ladder.flag() != 0);
        for top in in_row.map(|(x, _)| IVec2::new(x, y)).filter(is_top) {
            let goes_on = |&row: &i32| row % MOST_TOGETHER as i32 != 0 && terrain.is(top.with_y(row), Material::Ladder);
            let bottom = (y + 1..).take_while(goes_on).last().unwrap_or(y);
            ladders.push(CellRect::spanning(top, top.with_y(bottom)).pixels(terrain.tile()));
        }
    }
    terrain.pieces_in(terrain.bounds(), |piece| {
        ladders.extend((piece.material == Material::Ladder).then(|| piece.bounds()))
    });
    ladders
}
