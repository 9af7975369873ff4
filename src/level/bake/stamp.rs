//! What one cell or one object collides as.

use glam::{DVec2, IVec2};

use crate::collision::{Material, Piece};
use crate::geometry::Rect;
use crate::level::matching::{Subject, Thing};
use crate::level::rule::Form;
use crate::level::{Block, Level, Object, PlacedLayer, Shape, Tile};

/// What one kind of cell adds to the terrain.
#[derive(Default)]
pub struct Stamp {
    /// The [`Material::flag`] bits of the whole cell.
    pub flags: u8,
    /// From the cell's top left.
    pub pieces: Vec<Piece>,
}

impl Stamp {
    pub fn is_empty(&self) -> bool {
        self.flags == 0 && self.pieces.is_empty()
    }
}

pub fn value_stamp(level: &Level, placed: &PlacedLayer, value: u32) -> Stamp {
    let verdict = level.solid.judge(&Subject::new(level, placed, Thing::Value(value)));
    match verdict.form.outline(placed.cell) {
        Some(points) => Stamp { flags: 0, pieces: pieces_of(&Shape::Rect, &points, verdict.flags) },
        None => Stamp { flags: verdict.flags, pieces: Vec::new() },
    }
}

pub fn cell_stamp(level: &Level, placed: &PlacedLayer, tile: Tile) -> Stamp {
    let cell = Rect::new(DVec2::ZERO, placed.cell);
    let drawn = level.tilesets.get(tile.tileset()).map_or(cell, |tileset| tileset.placement(tile, cell));
    tile_stamp(level, Subject::new(level, placed, Thing::Tile(tile)), tile, |point| drawn.min() + point * drawn.size())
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

/// The shape that the rule gives a tile, or else its own shapes, or else all of it. `place` takes a point of the flipped
/// tile, from 0 to 1.
fn tile_stamp(level: &Level, subject: Subject, tile: Tile, place: impl Fn(DVec2) -> DVec2) -> Stamp {
    let forced = subject.object.and_then(|object| object.material);
    let flags = |own: Option<Material>, subject| own.map_or_else(|| level.solid.judge(&subject).flags, Material::flag);
    let size = subject.tileset.map_or(subject.layer.cell, |tileset| tileset.size_of(tile.id())).max(DVec2::ONE);
    let placed = |points: Vec<DVec2>| -> Vec<_> {
        points.into_iter().map(|point| place(tile.flips().apply(point, size) / tile.flips().size(size))).collect()
    };
    let form = level.solid.judge(&subject).form;
    if let Some(points) = form.outline(size) {
        return Stamp { flags: 0, pieces: pieces_of(&Shape::Rect, &placed(points), flags(forced, subject)) };
    }
    if form == Form::Cell || subject.shapes().next().is_none() {
        return Stamp { flags: flags(forced, subject), pieces: Vec::new() };
    }
    let shapes = subject.shapes().filter_map(|part| Some((part, part.shape?)));
    let pieces = shapes.flat_map(|(part, shape)| {
        pieces_of(&shape.shape, &placed(shape.points()), flags(forced.or(shape.material), part))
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
    let subject = Subject::new(level, placed, Thing::Object(object));
    let Shape::Tile(tile) = object.shape else {
        let verdict = level.solid.judge(&subject);
        let given = verdict.form.outline(object.size).filter(|_| object.shape == Shape::Rect);
        let points = given.map_or_else(|| object.points(), |it| it.into_iter().map(|it| object.to_layer(it)).collect());
        return pieces_of(&object.shape, &points, object.material.map_or(verdict.flags, Material::flag));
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
