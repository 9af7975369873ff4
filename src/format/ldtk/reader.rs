//! What every part of reading an LDtk level shares.

use std::collections::HashMap;

use glam::UVec2;

use super::model;
use crate::format::limits::{CellBudget, PastLimit};
use crate::level::{Colour, Flips, InvalidLevel, LayerId, Level, Place, Tile, Tileset};
use crate::limits::OutOfRange;

/// What is wrong with a project.
#[derive(Debug, thiserror::Error)]
pub(super) enum LdtkError {
    #[error("{0}: {1}")]
    In(Place, Box<Self>),
    #[error("it holds no levels")]
    NoLevels,
    #[error("it has no level {wanted:?}; its levels are {}", known.join(", "))]
    UnknownLevel { wanted: String, known: Vec<String> },
    #[error("it has {values} values for {columns} by {rows} cells")]
    ValueCount { values: usize, columns: u32, rows: u32 },
    #[error("its cell {0} is outside it")]
    CellOutside(u32),
    #[error("a tile is not in any tileset")]
    StrayTile,
    #[error(transparent)]
    Value(#[from] OutOfRange),
    #[error(transparent)]
    Level(#[from] InvalidLevel),
    #[error(transparent)]
    Limit(#[from] PastLimit),
}

impl LdtkError {
    pub fn inside(self, place: Place) -> Self {
        Self::In(place, Box::new(self))
    }
}

pub(super) struct Reader<'a> {
    pub definitions: &'a model::Definitions,
    pub level: Level,
    pub budget: CellBudget,
    /// For layers and objects alike.
    pub last_id: u64,
    /// The level's own.
    pub fields: &'a [model::Field],
    /// For the uid of each layer's definition.
    pub layer_ids: HashMap<i64, LayerId>,
    /// Whether its rules run as those of LDtk 1.0 do.
    pub is_early: bool,
}

pub(super) fn colour(text: &str) -> Option<Colour> {
    text.to_owned().try_into().ok()
}

impl Reader<'_> {
    pub fn new_id(&mut self) -> LayerId {
        self.last_id += 1;
        self.last_id
    }

    /// The tile at a pixel of a tileset's image.
    pub fn tile(&self, tileset: i64, pixel: UVec2, flips: Flips) -> Option<Tile> {
        let index = self.definitions.tilesets.iter().position(|it| it.uid == tileset)?;
        let Tileset { tile_size, margin, spacing, columns, .. } = *self.level.tilesets[index];
        let step = tile_size.saturating_add(UVec2::splat(spacing)).max(UVec2::ONE);
        let place = pixel.saturating_sub(UVec2::splat(margin)) / step;
        Tile::new(index, place.y.checked_mul(columns)?.checked_add(place.x)?, flips)
    }
}
