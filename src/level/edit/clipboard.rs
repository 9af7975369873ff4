use std::sync::Arc;

use super::{Region, Stamp, objects, tilesets};
use crate::level::{LayerId, Level, Object, Shape, Tile, Tileset};

/// Cells or objects, with what is needed to paste them into any level.
#[derive(Clone, Debug)]
pub struct Clipboard {
    pub stamp: Option<Stamp>,
    /// In world pixels.
    pub objects: Vec<Object>,
    /// Those that its tiles are numbered by.
    tilesets: Vec<Arc<Tileset>>,
}

impl Clipboard {
    pub fn of_cells(level: &Level, layer: LayerId, region: &Region) -> Self {
        Self { stamp: Some(Stamp::capture(level, layer, region)), ..Self::of_objects(level, &[]) }
    }

    pub fn of_objects(level: &Level, ids: &[u64]) -> Self {
        let objects = ids.iter().filter_map(|&id| objects::in_world(level, id)).collect();
        Self { stamp: None, objects, tilesets: level.tilesets.clone() }
    }

    /// A copy whose tiles are numbered for `level`, which gains the tilesets that it lacks.
    pub fn brought_into(&self, level: &mut Level) -> Self {
        let mut copy = self.clone();
        let in_objects = copy.objects.iter_mut().filter_map(|object| match &mut object.shape {
            Shape::Tile(tile) => Some(tile),
            _ => None,
        });
        let mut indices = vec![None; self.tilesets.len()];
        for tile in copy.stamp.iter_mut().flat_map(Stamp::tiles_mut).chain(in_objects) {
            let Some(index) = indices.get_mut(tile.tileset()) else { continue };
            let index = *index.get_or_insert_with(|| tilesets::adopt(level, &self.tilesets[tile.tileset()]));
            *tile = index.and_then(|index| Tile::new(index, tile.id(), tile.flips())).unwrap_or_default();
        }
        Self { tilesets: level.tilesets.clone(), ..copy }
    }
}
