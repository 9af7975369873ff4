//! A level in the form that an engine is sent it.

use std::sync::OnceLock;

use crate::check::EngineError;
use crate::collision::map::data::MapData;
use crate::collision::map::{CollisionMap, MapOptions};
use crate::collision::{Geometry, Terrain};

#[derive(Debug)]
pub(super) struct Maps {
    pub level: CollisionMap,
    seamless: OnceLock<Result<CollisionMap, EngineError>>,
}

impl Maps {
    pub fn new(level: CollisionMap) -> Self {
        Self { level, seamless: OnceLock::new() }
    }

    /// The level with the fewest seams that a map can have: merged rectangles, and its outlines as the geometry.
    pub fn seamless(&self, terrain: &Terrain) -> Result<&CollisionMap, EngineError> {
        self.seamless
            .get_or_init(|| self.changed(&terrain.as_one_room(), Geometry::Outline))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// Other collision, with all else as the level has it.
    pub fn changed(&self, terrain: &Terrain, geometry: Geometry) -> Result<CollisionMap, EngineError> {
        let level = self.level.data();
        let data = MapData {
            world_position: level.world_position,
            properties: level.properties.clone(),
            objects: level.objects.clone(),
            ..MapData::from_terrain(&level.name, terrain, MapOptions::new(geometry))
        };
        data.try_into().map_err(EngineError::new)
    }
}
