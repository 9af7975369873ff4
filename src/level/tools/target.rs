//! Shapes whose corners can be edited on the map: free ones, and tiles' collision shapes.

use glam::{DVec2, IVec2};

use super::Pointer;
use crate::collision::Material;
use crate::geometry::{CellRect, Rect};
use crate::level::edit::{Cell, Editor, LayerGrid, objects, tilesets};
use crate::level::{LayerId, Level, Object, Shape, Tile};

/// Something that has corners to edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Object(u64),
    /// The tile at this place, and so every other that is the same tile.
    Tile {
        layer: LayerId,
        cell: IVec2,
    },
}

/// The shape being edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub target: Target,
    /// Which of a tile's shapes.
    pub shape: usize,
    pub vertex: Option<usize>,
}

impl Target {
    /// The shape or tile under the pointer, preferring tiles of the `current` layer.
    pub fn at(level: &Level, current: LayerId, pointer: Pointer) -> Option<Self> {
        let object = objects::at(level, pointer.world, pointer.reach / 2.0).map(Self::Object);
        let open = level.placed_layers().into_iter().rev().filter(|placed| !placed.hidden && !placed.locked);
        let grids = std::iter::once(current).chain(open.map(|placed| placed.layer.id));
        let tiles =
            grids.filter_map(|layer| Some(Self::Tile { layer, cell: pointer.cell(LayerGrid::of(level, layer)?) }));
        object.into_iter().chain(tiles).find(|target| !target.polygons(level).is_empty())
    }

    /// The tile, its own size, and where it is drawn.
    pub fn tile(self, level: &Level) -> Option<(Tile, DVec2, Rect)> {
        let Self::Tile { layer, cell } = self else { return None };
        let grid = LayerGrid::of(level, layer)?;
        let Cell::Tile(tile) = grid.get(level, cell) else { return None };
        let tileset = level.tilesets.get(tile.tileset())?;
        let place = tileset.placement(tile, grid.pixels(CellRect::spanning(cell, cell)));
        Some((tile, tileset.size_of(tile.id()).max(DVec2::ONE), place))
    }

    /// Its shapes as they are stored: a tile's own, which may be none, or the one object.
    pub fn shapes(self, level: &Level) -> Vec<Object> {
        if let Self::Object(id) = self {
            let is_shape = |object: &Object| {
                object.sprite.is_none() && !matches!(object.shape, Shape::Point | Shape::Tile(_) | Shape::Text(_))
            };
            return Vec::from_iter(objects::in_world(level, id).filter(is_shape));
        }
        let info = self.tile(level).and_then(|(tile, ..)| level.tilesets[tile.tileset()].tiles.get(&tile.id()));
        info.map_or_else(Vec::new, |info| info.shapes.clone())
    }

    /// Its shapes in world pixels. A tile that has none offers its whole square to start from.
    pub fn polygons(self, level: &Level) -> Vec<Vec<DVec2>> {
        let own: Vec<Vec<DVec2>> = self.shapes(level).iter().map(Object::points).collect();
        let Some((tile, size, place)) = self.tile(level) else { return own };
        if own.is_empty() {
            return vec![place.corners().to_vec()];
        }
        let scale = place.size() / tile.flips().size(size);
        let to_world = |point| place.min() + tile.flips().apply(point, size) * scale;
        own.into_iter().map(|points| points.into_iter().map(to_world).collect()).collect()
    }

    /// Gives one of its shapes these corners, in world pixels. An index past a tile's last shape adds one.
    pub fn set_polygon(self, level: &mut Level, index: usize, points: &[DVec2]) {
        if let Self::Object(id) = self {
            let offset = level.objects().find(|(.., object)| object.id == id).map(|(_, offset, _)| offset);
            let points: Vec<DVec2> = points.iter().map(|point| point - offset.unwrap_or_default()).collect();
            return objects::change(level, id, |object| objects::set_points(object, &points));
        }
        let Some((tile, size, place)) = self.tile(level) else { return };
        let flips = tile.flips();
        let flipped = tile.flips().size(size);
        let mirror = crate::level::Flips { diagonal: false, ..flips };
        let to_tile = |point: &DVec2| flips.size(mirror.apply((point - place.min()) * flipped / place.size(), flipped));
        let points: Vec<DVec2> = points.iter().map(to_tile).collect();
        tilesets::change_shapes(level, tile, |shapes| match shapes.get_mut(index) {
            Some(shape) => objects::set_points(shape, &points),
            None => {
                let id = shapes.iter().map(|shape| shape.id.saturating_add(1)).max().unwrap_or(1);
                shapes.push(Object { id, ..objects::new_shape(&points, Material::Solid) });
            }
        });
    }
}

impl Outline {
    /// Of the undo step for a change to its corners.
    pub const LABEL: &str = "Edit a shape";

    /// Changes its corners, in world pixels, as one undo step.
    pub fn change(self, editor: &mut Editor, change: impl FnOnce(&mut Vec<DVec2>)) {
        let Some(old) = self.target.polygons(editor.level()).into_iter().nth(self.shape) else { return };
        let mut points = old.clone();
        change(&mut points);
        if points != old {
            editor.edit(Self::LABEL, |level| self.target.set_polygon(level, self.shape, &points));
        }
    }
}
