//! Making a snap to the objects and tile shapes that a level's terrain is baked from.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::Snap;
use super::snap_side::tidy;
use crate::collision::Piece;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{CellRect, Rect, cell_rect};
use crate::level::bake::{cell_stamp, object_pieces};
use crate::level::origins::ShapeId;
use crate::level::sharing::{Sharing, replace_shapes, share_shapes};
use crate::level::{Content, Level, Object, PlacedLayer, Shape, Tile, TileInfo};

/// A tile's shape changes wherever the tile is used, and a template's in all its objects.
pub(in crate::check) fn make(snap: &Snap, level: &mut Level) {
    let mut shapes = BTreeMap::new();
    for placed in level.placed_layers() {
        let objects = placed.layer.objects().iter().filter_map(|object| snapped_object(snap, level, &placed, object));
        shapes.extend(objects.map(|object| (ShapeId::Object(object.id), object)));
        let Content::Tiles(grid) = &placed.layer.content else { continue };
        for (cell, tile) in grid.iter_in(CellRect::covering(snap.extent.moved(-placed.offset), placed.cell)) {
            let own = colliding_shapes(level, &placed, tile, cell_rect(cell, placed.cell).moved(placed.offset));
            shapes.extend(
                own.into_iter().filter_map(|(id, shape, to_level)| Some((id, snapped(snap, shape, to_level)?))),
            );
        }
    }
    let before = level.clone();
    replace_shapes(level, shapes);
    share_shapes(&before, level, Sharing::PointsAndSizes);
}

fn snapped_object(snap: &Snap, level: &Level, placed: &PlacedLayer, object: &Object) -> Option<Object> {
    let has_shapes = |tile| level.tile_info(tile).is_some_and(|info| !info.shapes.is_empty());
    let colliding = || object_pieces(level, placed, object).into_iter().filter(|piece| piece.material.collides());
    match object.shape {
        _ if !object.can_collide() => None,
        // Its vertices are its tile's, which other objects share, so it moves as a whole.
        Shape::Tile(tile) if has_shapes(tile) => {
            let shift = |piece: Piece| piece.moved(placed.offset).collider.with_points(|points| shift(snap, points));
            Some(Object { position: tidy(object.position + colliding().find_map(shift)?), ..object.clone() })
        }
        _ => snapped(snap, object, DAffine2::from_translation(placed.offset)).filter(|_| colliding().next().is_some()),
    }
}

/// The shapes by which the tile in this cell collides, each with what takes its points to the level.
pub(in crate::check) fn colliding_shapes<'a>(
    level: &'a Level,
    placed: &PlacedLayer,
    tile: Tile,
    cell: Rect,
) -> Vec<(ShapeId, &'a Object, DAffine2)> {
    let Some(TileInfo { shapes, .. }) = level.tile_info(tile) else { return Vec::new() };
    let stamp = cell_stamp(level, placed, tile);
    let tileset = &level.tilesets[tile.tileset()];
    let size = tileset.size_of(tile.id()).max(DVec2::ONE);
    let drawn = tileset.placement(tile, cell);
    let [origin, x, y] = [DVec2::ZERO, DVec2::X, DVec2::Y]
        .map(|point| drawn.min() + tile.flips().apply(point, size) / tile.flips().size(size) * drawn.size());
    let to_level = DAffine2::from_cols(x - origin, y - origin, origin);
    let collides = |shape: &Object| {
        let bounds = Rect::around(shape.points().into_iter().map(|point| to_level.transform_point2(point)));
        let within = bounds.moved(-cell.min()).grown(NOTICEABLE);
        let is_its = |piece: &Piece| within.contains(piece.bounds().min()) && within.contains(piece.bounds().max());
        stamp.pieces.iter().any(|piece| piece.material.collides() && is_its(piece))
    };
    let id = |place| ShapeId::OfTile { tileset: tile.tileset(), tile: tile.id(), place };
    let colliding = shapes.iter().enumerate().filter(|(_, shape)| shape.can_collide() && collides(shape));
    colliding.map(|(place, shape)| (id(place), shape, to_level)).collect()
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
