//! What one cell or one object collides as.

use glam::{DVec2, IVec2};

use crate::collision::{Material, Piece};
use crate::geometry::Rect;
use crate::level::rule::Subject;
use crate::level::{Block, IntValue, Level, Object, PlacedLayer, Shape, Tile};

/// What one kind of cell adds to the terrain.
#[derive(Default)]
pub struct Stamp {
    /// The [`Material::flag`] bits of the whole cell.
    pub flags: u8,
    /// From the cell's top left.
    pub pieces: Vec<Piece>,
}

pub fn value_stamp(level: &Level, placed: &PlacedLayer, value: u32, legend: &[IntValue]) -> Stamp {
    let subject = Subject { value: Some((value, legend)), ..Subject::in_layer(placed) };
    Stamp { flags: level.solid.judge(&subject).flags, pieces: Vec::new() }
}

pub fn cell_stamp(level: &Level, placed: &PlacedLayer, tile: Tile) -> Stamp {
    let cell = Rect::new(DVec2::ZERO, placed.cell);
    let drawn = level.tilesets.get(tile.tileset()).map_or(cell, |tileset| tileset.placement(tile, cell));
    tile_stamp(level, Subject::in_layer(placed), tile, |point| drawn.min() + point * drawn.size())
}

pub fn block_stamp(block: Block, size: DVec2) -> Stamp {
    match block.material() {
        None => Stamp::default(),
        Some(material) if block.fills_cell() => Stamp { flags: material.flag(), pieces: Vec::new() },
        Some(material) => {
            Stamp { flags: 0, pieces: vec![Piece::convex(&block.outline(size).collect::<Vec<_>>(), material)] }
        }
    }
}

/// A tile's shapes if it has any, and otherwise all of it. `place` takes a point of the flipped tile, from 0 to 1.
fn tile_stamp(level: &Level, subject: Subject, tile: Tile, place: impl Fn(DVec2) -> DVec2) -> Stamp {
    let info = level.tile_info(tile);
    let subject = Subject { tile: Some((tile.id(), info)), ..subject };
    let forced = subject.object.and_then(|object| object.material);
    let flags = |own: Option<Material>, subject| own.map_or_else(|| level.solid.judge(&subject).flags, Material::flag);
    let shapes: Vec<_> = info.iter().flat_map(|info| &info.shapes).filter(|shape| shape.can_collide()).collect();
    if shapes.is_empty() || level.solid.judge(&subject).as_cells {
        return Stamp { flags: flags(forced, subject), pieces: Vec::new() };
    }
    let size = level.tilesets[tile.tileset()].size_of(tile.id()).max(DVec2::ONE);
    let flipped = |point| place(tile.flips().apply(point, size) / tile.flips().size(size));
    let pieces = shapes.into_iter().flat_map(|shape| {
        let points: Vec<_> = shape.points().into_iter().map(flipped).collect();
        pieces_of(&shape.shape, &points, flags(forced.or(shape.material), Subject { shape: Some(shape), ..subject }))
    });
    Stamp { flags: 0, pieces: pieces.collect() }
}

fn pieces_of(shape: &Shape, points: &[DVec2], flags: u8) -> Vec<Piece> {
    // Scaling and turning leave noise in the last digits, which would open cracks between shapes that meet.
    let points: Vec<_> = points.iter().map(|&point| (point * 1e9).round() / 1e9).collect();
    let cut = if matches!(shape, Shape::Polyline(_)) { Piece::of_polyline } else { Piece::of_polygon };
    Material::all_in(flags).flat_map(|material| cut(&points, material)).collect()
}

/// In its layer's pixels.
pub fn object_pieces(level: &Level, placed: &PlacedLayer, object: &Object) -> Vec<Piece> {
    let subject = Subject { object: Some(object), ..Subject::in_layer(placed) };
    let Shape::Tile(tile) = object.shape else {
        let flags = object.material.map_or_else(|| level.solid.judge(&subject).flags, Material::flag);
        return pieces_of(&object.shape, &object.points(), flags);
    };
    let place = |point: DVec2| object.to_layer(point * object.size);
    let whole = Rect::new(DVec2::ZERO, object.size);
    let drawn = level.tilesets.get(tile.tileset()).map_or(whole, |tileset| tileset.picture_in(tile, whole));
    let in_picture = |point: DVec2| object.to_layer(drawn.min() + point * drawn.size());
    let Stamp { flags, mut pieces } = tile_stamp(level, subject, tile, in_picture);
    pieces.extend(pieces_of(&Shape::Rect, &Rect::new(DVec2::ZERO, DVec2::ONE).corners().map(place), flags));
    pieces
}

/// By how many cells a layer is moved, if its cells are also the level's.
pub fn lined_up(placed: &PlacedLayer, tile: DVec2) -> Option<IVec2> {
    let shift = placed.offset / tile;
    (placed.cell == tile && shift == shift.round() && shift.abs().max_element() < 1e9).then(|| shift.as_ivec2())
}
