//! From a level to the terrain that bodies collide with.

use std::collections::HashMap;
use std::hash::Hash;

use glam::{DVec2, IVec2};

use super::rule::{Subject, layers_to_choose};
use super::{Block, CHUNK, Content, Grid, Level, Object, PlacedLayer, Shape, Tile};
use crate::collision::{Material, Piece, Terrain};
use crate::geometry::{CellRect, Rect, cell_at, cell_rect};

/// Painted collision, and whatever the solid rule selects from the other layers.
pub fn bake(level: &Level) -> Terrain {
    let mut terrain = Terrain::new(level.tile(), level.bounds);
    for placed in level.placed_layers() {
        bake_grid(level, &placed, &mut terrain, None);
        for object in placed.layer.objects().iter().filter(|object| object.can_collide()) {
            object_pieces(level, &placed, object).iter().for_each(|piece| terrain.add(piece.moved(placed.offset)));
        }
    }
    terrain
}

/// The same, but refusing a level with nothing to collide with, which must not pass for one without faults.
pub fn bake_something(level: &Level) -> Result<Terrain, String> {
    let terrain = bake(level);
    if !terrain.is_empty() {
        return Ok(terrain);
    }
    let why = if level.solid.is_empty() { "looks solid".into() } else { format!("is solid by \"{}\"", level.solid) };
    Err(format!("nothing in {:?} {why}. Say what is, as in --solid LAYER; {}", level.name, layers_to_choose(level)))
}

/// Brings `terrain` up to date after a change to grid cells within `cells`, in the level's own tile size, and to
/// nothing else. It costs what it touches.
pub fn rebake(level: &Level, terrain: &mut Terrain, cells: CellRect) {
    terrain.clear(cells);
    for placed in level.placed_layers() {
        bake_grid(level, &placed, terrain, Some(cells));
    }
}

/// What one kind of cell adds to the terrain.
#[derive(Default)]
struct Stamp {
    /// The [`Material::flag`] bits of the whole cell.
    flags: u8,
    /// From the cell's top left.
    pieces: Vec<Piece>,
}

fn materials(flags: u8) -> impl Iterator<Item = Material> {
    Material::ALL.iter().copied().filter(move |material| flags & material.flag() != 0)
}

fn bake_grid(level: &Level, placed: &PlacedLayer, terrain: &mut Terrain, only: Option<CellRect>) {
    let subject = Subject::in_layer(placed);
    match &placed.layer.content {
        Content::Collision(grid) => stamp_cells(grid, placed, terrain, only, |block| block_stamp(block, placed.cell)),
        Content::Tiles(grid) => stamp_cells(grid, placed, terrain, only, |tile| {
            let cell = Rect::new(DVec2::ZERO, placed.cell);
            let drawn = level.tilesets.get(tile.tileset()).map_or(cell, |tileset| tileset.placement(tile, cell));
            tile_stamp(level, subject, tile, |point| drawn.min() + point * drawn.size())
        }),
        Content::Values { grid, legend } => stamp_cells(grid, placed, terrain, only, |value| Stamp {
            flags: level.solid.judge(&Subject { value: Some((value, legend)), ..subject }).flags,
            pieces: Vec::new(),
        }),
        _ => {}
    }
}

fn block_stamp(block: Block, size: DVec2) -> Stamp {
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
    materials(flags).flat_map(|material| cut(&points, material)).collect()
}

/// In its layer's pixels.
fn object_pieces(level: &Level, placed: &PlacedLayer, object: &Object) -> Vec<Piece> {
    let subject = Subject { object: Some(object), ..Subject::in_layer(placed) };
    let Shape::Tile(tile) = object.shape else {
        let flags = object.material.map_or_else(|| level.solid.judge(&subject).flags, Material::flag);
        return pieces_of(&object.shape, &object.points(), flags);
    };
    let place = |point: DVec2| object.to_layer(point * object.size);
    let Stamp { flags, mut pieces } = tile_stamp(level, subject, tile, place);
    pieces.extend(pieces_of(&Shape::Rect, &Rect::new(DVec2::ZERO, DVec2::ONE).corners().map(place), flags));
    pieces
}

/// Adds a grid's cells. Each belongs to the terrain's cell under its centre, and `only` chooses among those.
fn stamp_cells<T: Copy + Default + Eq + Hash>(
    grid: &Grid<T>,
    placed: &PlacedLayer,
    terrain: &mut Terrain,
    only: Option<CellRect>,
    make: impl Fn(T) -> Stamp,
) {
    let (tile, cells) = (terrain.tile(), terrain.cells());
    let shift = placed.offset / tile;
    let shift = (placed.cell == tile && shift == shift.round()).then(|| shift.as_ivec2());
    let area = match only {
        Some(only) => CellRect::covering(only.pixels(tile).moved(-placed.offset), placed.cell),
        None => grid.chunks().fold(CellRect::default(), |all, (block, _)| all.union(&block)),
    };
    let mut stamps = HashMap::new();
    let mut add_run = |start: IVec2, run: &[T]| {
        let stamp: &Stamp = stamps.entry(run[0]).or_insert_with(|| make(run[0]));
        let mut whole = stamp.flags;
        let run = CellRect::new(start, IVec2::new(run.len() as i32, 1));
        let lined_up = shift.map(|shift| CellRect::new(run.min + shift, run.size()));
        if let Some(span) = lined_up.filter(|span| whole != 0 && span.intersection(&cells) == *span) {
            let span = only.map_or(span, |only| span.intersection(&only));
            if !span.is_empty() {
                let columns = (span.min.x - cells.min.x) as usize..(span.max.x - cells.min.x) as usize;
                terrain.row_mut(span.min.y)[columns].iter_mut().for_each(|flags| *flags |= whole);
            }
            whole = 0;
        }
        if whole == 0 && stamp.pieces.is_empty() {
            return;
        }
        for own in run.cells().map(|cell| cell_rect(cell, placed.cell).moved(placed.offset)) {
            let owner = cell_at(own.centre(), tile);
            if only.is_none_or(|only| only.contains(owner)) {
                materials(whole)
                    .for_each(|material| terrain.add_to_cell(owner, Piece::convex(&own.corners(), material)));
                stamp.pieces.iter().for_each(|piece| terrain.add_to_cell(owner, piece.moved(own.min())));
            }
        }
    };
    for (block, chunk) in grid.chunks_in(area) {
        let part = block.intersection(&area);
        for y in part.min.y..part.max.y {
            let first = ((y - block.min.y) * CHUNK + part.min.x - block.min.x) as usize;
            let mut x = part.min.x;
            for run in chunk[first..first + part.size().x as usize].chunk_by(|a, b| a == b) {
                if run[0] != T::default() {
                    add_run(IVec2::new(x, y), run);
                }
                x += run.len() as i32;
            }
        }
    }
}
