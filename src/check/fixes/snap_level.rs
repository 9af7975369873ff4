//! Making a snap to the objects and tile shapes that a level's terrain is baked from.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::Snap;
use super::snap_side::tidy;
use crate::collision::Piece;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{CellRect, Rect, cell_rect};
use crate::level::bake::{cell_stamp, object_pieces};
use crate::level::origins::{Origin, ShapeId};
use crate::level::sharing::{Sharing, replace_shapes, share_shapes};
use crate::level::{Content, Level, Object, PlacedLayer, Shape, Tile, TileInfo};

/// A shape that collides, where it lies in a level.
pub(in crate::check) struct Placed<'a> {
    pub id: ShapeId,
    pub shape: &'a Object,
    pub to_level: DAffine2,
    /// Where it is defined, if it is one of many copies.
    pub origin: Option<&'a Origin>,
}

/// A tile's shape changes wherever the tile is used, and a template's in all its objects.
pub(in crate::check) fn make(snap: &Snap, level: &mut Level) {
    let mut shapes = BTreeMap::new();
    for placed in level.placed_layers() {
        for object in placed.layer.objects() {
            if object.bounds().moved(placed.offset).touches(&snap.extent) || matches!(object.shape, Shape::Tile(_)) {
                shapes.extend(of_object(level, &placed, object).iter().filter_map(|it| it.snapped(snap, Some(object))));
            }
        }
        let Content::Tiles(grid) = &placed.layer.content else { continue };
        for (cell, tile) in grid.iter_in(CellRect::covering(snap.extent.moved(-placed.offset), placed.cell)) {
            let own = of_cell(level, &placed, tile, cell_rect(cell, placed.cell).moved(placed.offset));
            shapes.extend(own.iter().filter_map(|shape| shape.snapped(snap, None)));
        }
    }
    let before = level.clone();
    replace_shapes(level, shapes);
    share_shapes(&before, level, Sharing::PointsAndSizes);
}

impl<'a> Placed<'a> {
    fn new(level: &'a Level, id: ShapeId, shape: &'a Object, to_level: DAffine2) -> Self {
        Self { id, shape, to_level, origin: level.link.as_ref().and_then(|link| link.origins.get(&id)) }
    }

    pub fn outline(&self) -> Vec<DVec2> {
        self.shape.points().into_iter().map(|point| self.to_level.transform_point2(point)).collect()
    }

    /// What a snap changes: the shape, or else the `holder` that places it, if that is what is off.
    pub fn snapped(&self, snap: &Snap, holder: Option<&Object>) -> Option<(ShapeId, Object)> {
        let by = shift(snap, &self.outline())?;
        let is_shared = self.origin.is_some() || holder.is_some_and(|holder| self.id != ShapeId::Object(holder.id));
        let new = snapped(snap, self.shape, self.to_level)?;
        match holder.filter(|holder| is_shared && self.is_misplaced(holder, &new, by)) {
            Some(holder) => {
                Some((ShapeId::Object(holder.id), Object { position: tidy(holder.position + by), ..holder.clone() }))
            }
            None => Some((self.id, new)),
        }
    }

    /// Others share the shape, so the numbers decide: whichever of it and `holder` the snap takes to whole ones was off.
    fn is_misplaced(&self, holder: &Object, bent: &Object, by: DVec2) -> bool {
        let is_whole = |point: DVec2| point.abs_diff_eq(point.round(), NOTICEABLE);
        let is_own = self.id == ShapeId::Object(holder.id);
        let from_holder = DAffine2::from_translation(if is_own { -holder.position } else { DVec2::ZERO });
        let to_file = self.origin.map_or(DAffine2::IDENTITY, |origin| origin.to_file) * from_holder;
        let whole =
            |shape: &Object| shape.points().into_iter().filter(|&it| is_whole(to_file.transform_point2(it))).count();
        match whole(bent).cmp(&whole(self.shape)) {
            Ordering::Greater => false,
            Ordering::Less => true,
            Ordering::Equal => !is_own || is_whole(to_file.inverse().translation + by),
        }
    }
}

/// The shapes by which an object collides: its tile's, or else itself.
pub(in crate::check) fn of_object<'a>(level: &'a Level, placed: &PlacedLayer, object: &'a Object) -> Vec<Placed<'a>> {
    let pieces = if object.can_collide() { object_pieces(level, placed, object) } else { Vec::new() };
    let pieces: Vec<_> = pieces.iter().map(|piece| piece.moved(placed.offset)).collect();
    match object.shape {
        Shape::Tile(tile) if level.tile_info(tile).is_some_and(|info| !info.shapes.is_empty()) => {
            let drawn = level.tilesets[tile.tileset()].picture_in(tile, Rect::new(DVec2::ZERO, object.size));
            of_tile(level, tile, &pieces, |point| object.to_layer(drawn.min() + point * drawn.size()) + placed.offset)
        }
        _ if pieces.iter().any(|piece| piece.material.collides()) => {
            vec![Placed::new(level, ShapeId::Object(object.id), object, DAffine2::from_translation(placed.offset))]
        }
        _ => Vec::new(),
    }
}

/// Those of the tile in this cell.
pub(in crate::check) fn of_cell<'a>(level: &'a Level, placed: &PlacedLayer, tile: Tile, cell: Rect) -> Vec<Placed<'a>> {
    let Some(tileset) = level.tilesets.get(tile.tileset()) else { return Vec::new() };
    let drawn = tileset.placement(tile, cell);
    let pieces: Vec<_> = cell_stamp(level, placed, tile).pieces.iter().map(|piece| piece.moved(cell.min())).collect();
    of_tile(level, tile, &pieces, |point| drawn.min() + point * drawn.size())
}

/// Those of a tile's shapes that `pieces` were cut from. `place` takes a point of the flipped tile, from 0 to 1.
fn of_tile<'a>(level: &'a Level, tile: Tile, pieces: &[Piece], place: impl Fn(DVec2) -> DVec2) -> Vec<Placed<'a>> {
    let Some(TileInfo { shapes, .. }) = level.tile_info(tile) else { return Vec::new() };
    let size = level.tilesets[tile.tileset()].size_of(tile.id()).max(DVec2::ONE);
    let [origin, x, y] =
        [DVec2::ZERO, DVec2::X, DVec2::Y].map(|point| place(tile.flips().apply(point, size) / tile.flips().size(size)));
    let to_level = DAffine2::from_cols(x - origin, y - origin, origin);
    let collides = |shape: &Placed| {
        let within = Rect::around(shape.outline()).grown(NOTICEABLE);
        let is_its = |piece: &Piece| within.contains(piece.bounds().min()) && within.contains(piece.bounds().max());
        shape.shape.can_collide() && pieces.iter().any(|piece| piece.material.collides() && is_its(piece))
    };
    let id = |place| ShapeId::OfTile { tileset: tile.tileset(), tile: tile.id(), place };
    shapes
        .iter()
        .enumerate()
        .map(|(place, shape)| Placed::new(level, id(place), shape, to_level))
        .filter(collides)
        .collect()
}

/// How far the first of these points to move does so.
fn shift(snap: &Snap, points: &[DVec2]) -> Option<DVec2> {
    snap.moved(points)?.into_iter().zip(points).map(|(to, from)| to - from).find(|&shift| shift != DVec2::ZERO)
}

/// It stays the kind of shape that it is, since a game may read only that kind.
fn snapped(snap: &Snap, shape: &Object, to_level: DAffine2) -> Option<Object> {
    let points: Vec<_> = shape.points().into_iter().map(|point| to_level.transform_point2(point)).collect();
    let moved = snap.moved(&points)?;
    let from_level = to_level.inverse();
    let unturn = DVec2::from_angle(-shape.rotation.to_radians());
    let shifts: Vec<_> =
        moved.iter().zip(&points).map(|(to, from)| unturn.rotate(from_level.transform_vector2(to - from))).collect();
    let mut snapped = shape.clone();
    match &mut snapped.shape {
        Shape::Polygon(own) | Shape::Polyline(own) => {
            for (point, &shift) in own.iter_mut().zip(&shifts).filter(|(_, shift)| **shift != DVec2::ZERO) {
                *point = tidy(*point + shift);
            }
            own.dedup();
        }
        Shape::Ellipse => snapped.position = tidy(shape.position + from_level.transform_vector2(shift(snap, &points)?)),
        _ => {
            let &[top_left, top_right, bottom_right, bottom_left] = &shifts[..] else { return None };
            // A side of a rectangle goes as far as either of its corners has to.
            let further = |a: f64, b: f64| if a.abs() > b.abs() { a } else { b };
            let min = DVec2::new(further(top_left.x, bottom_left.x), further(top_left.y, top_right.y));
            let max = DVec2::new(further(top_right.x, bottom_right.x), further(bottom_left.y, bottom_right.y));
            snapped.position = tidy(shape.to_layer(min));
            snapped.size = tidy(shape.size + max - min).max(DVec2::ZERO);
        }
    }
    Some(snapped)
}
