//! Saying where a point is: by its tile, and in a world by its room and that room's own tile.

use glam::DVec2;

use super::{InProject, Level, World};
use crate::geometry::{Rect, cell_at};

#[derive(Clone, Debug)]
pub struct Page {
    /// `None` for a level by itself.
    pub room: Option<String>,
    /// From the level's own pixels.
    pub offset: DVec2,
    pub project: Option<InProject>,
    area: Rect,
    tile: DVec2,
}

/// It has at least one page.
#[derive(Clone, Debug)]
pub struct Atlas(Vec<Page>);

impl Page {
    fn new(room: Option<String>, level: &Level, offset: DVec2) -> Self {
        Self {
            room,
            offset,
            project: level.project.clone(),
            area: level.pixel_bounds().moved(offset),
            tile: level.tile(),
        }
    }
}

impl Atlas {
    pub fn of_level(level: &Level) -> Self {
        Self(vec![Page::new(None, level, DVec2::ZERO)])
    }

    /// In pixels from `corner`, which is a point of the world.
    pub fn of_world(world: &World, corner: DVec2) -> Self {
        let name = |name: &String| (world.rooms.len() > 1).then(|| name.clone());
        Self(
            world
                .joined_rooms()
                .map(|(_, room)| Page::new(name(&room.name), &room.level, room.place - corner))
                .collect(),
        )
    }

    pub fn pages(&self) -> &[Page] {
        &self.0
    }

    /// The one that holds a point, or else the nearest.
    pub fn page_at(&self, point: DVec2) -> &Page {
        let distance = |page: &&Page| page.area.nearest_to(point).distance(point);
        self.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&self.0[0])
    }

    /// Such as "(3, 9)" or "(3, 9) in Cellar".
    pub fn tile(&self, point: DVec2) -> String {
        let page = self.page_at(point);
        let cell = cell_at(point - page.offset, page.tile);
        format!("({}, {}){}", cell.x, cell.y, page.room.as_ref().map(|name| format!(" in {name}")).unwrap_or_default())
    }

    /// The same after the word "tile".
    pub fn place(&self, point: DVec2) -> String {
        format!("tile {}", self.tile(point))
    }
}
