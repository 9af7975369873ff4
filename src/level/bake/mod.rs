//! From a level to the terrain that bodies collide with.

mod erase;
mod size;
mod stamp;

use std::collections::HashMap;
use std::hash::Hash;

use glam::{DVec2, IVec2};

use super::rule::SolidRule;
use super::{CHUNK, Content, Grid, LayerChoice, Level, PlacedLayer, roles};
use crate::collision::{Material, Piece, Terrain, TileLayer};
use crate::geometry::{CellRect, cell_at, cell_rect};
use crate::progress;
pub use erase::erase;
pub use size::{TooManyPieces, check_size};
use stamp::{Stamp, block_stamp, lined_up};
pub(crate) use stamp::{cell_stamp, object_pieces, value_stamp};

/// Painted collision, and whatever the solid rule selects from the other layers.
pub fn bake(level: &Level) -> Terrain {
    let mut terrain = Terrain::new(level.tile(), level.bounds);
    for placed in level.placed_layers() {
        bake_grid(level, &placed, &mut terrain, None);
        for object in placed.layer.objects().iter().filter(|object| object.can_collide()) {
            object_pieces(level, &placed, object).iter().for_each(|piece| terrain.add(piece.moved(placed.offset)));
        }
    }
    keep_layers_apart(level, &mut terrain);
    furnish(level, &mut terrain);
    terrain
}

/// Gives a terrain the level's moving platforms and its triggers, which costs nothing for its cells.
pub fn furnish(level: &Level, terrain: &mut Terrain) {
    let platforms = level.objects().filter_map(|(_, offset, object)| object.platform(offset));
    terrain.set_platforms(platforms.filter(|platform| platform.validate().is_ok()).collect());
    terrain.set_triggers(roles::triggers(level));
}

/// The kind of a layer whose engine merges its tiles apart from those of other layers.
pub const MERGED_APART: &str = "TileMapLayer";

/// For a level that has such a layer. It bakes each layer whole.
fn keep_layers_apart(level: &Level, terrain: &mut Terrain) {
    let layers = level.placed_layers();
    if !layers.iter().any(|placed| placed.layer.kind == MERGED_APART) {
        return;
    }
    let alone = |placed: PlacedLayer| {
        let mut tiles = Terrain::new(placed.cell, placed.layer.cell_bounds());
        let offset = placed.offset;
        bake_grid(level, &PlacedLayer { offset: DVec2::ZERO, ..placed }, &mut tiles, None);
        (!tiles.is_empty()).then_some(TileLayer { tiles, offset })
    };
    terrain.set_layers(layers.into_iter().filter(|placed| placed.layer.has_cells()).filter_map(alone).collect());
}

/// A level with nothing to collide with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("nothing in {name:?} {}. Say what is, as in --solid LAYER; {choice}", self.by_what())]
pub struct NothingSolid {
    name: String,
    rule: SolidRule,
    choice: LayerChoice,
}

impl NothingSolid {
    fn by_what(&self) -> String {
        if self.rule.is_empty() { "looks solid".into() } else { format!("is solid by \"{}\"", self.rule) }
    }
}

/// The same, but refusing a level with nothing to collide with, which must not pass for one without faults.
pub fn bake_something(level: &Level) -> Result<Terrain, NothingSolid> {
    let terrain = bake(level);
    if !terrain.is_empty() {
        return Ok(terrain);
    }
    Err(NothingSolid { name: level.name.clone(), rule: level.solid.clone(), choice: level.layer_choice() })
}

/// Brings `terrain` up to date after a change to grid cells within `cells`, in the level's own tile size, and to
/// nothing else. It costs what it touches, unless layers are [`MERGED_APART`].
pub fn rebake(level: &Level, terrain: &mut Terrain, cells: CellRect) {
    terrain.clear(cells);
    for placed in level.placed_layers() {
        bake_grid(level, &placed, terrain, Some(cells));
    }
    keep_layers_apart(level, terrain);
}

fn bake_grid(level: &Level, placed: &PlacedLayer, terrain: &mut Terrain, only: Option<CellRect>) {
    match &placed.layer.content {
        Content::Collision(grid) => stamp_cells(grid, placed, terrain, only, |block| block_stamp(block, placed.cell)),
        Content::Tiles(grid) => stamp_cells(grid, placed, terrain, only, |tile| cell_stamp(level, placed, tile)),
        Content::Values { grid, .. } => {
            stamp_cells(grid, placed, terrain, only, |value| value_stamp(level, placed, value));
        }
        _ => {}
    }
}

/// Adds a grid's cells. Each belongs to the terrain's cell under its centre, and `only` chooses among those.
fn stamp_cells<T: Copy + Default + Eq + Hash>(
    grid: &Grid<T>,
    placed: &PlacedLayer,
    terrain: &mut Terrain,
    only: Option<CellRect>,
    make: impl Fn(T) -> Stamp,
) {
    let tile = terrain.tile();
    let cells = terrain.cells();
    let shift = lined_up(placed, tile);
    let area = match only {
        Some(only) => CellRect::covering(only.pixels(tile).moved(-placed.offset), placed.cell),
        None => grid.extent(),
    };
    let mut stamps = HashMap::new();
    let mut add_run = |start: IVec2, run: &[T]| {
        let stamp: &Stamp = stamps.entry(run[0]).or_insert_with(|| make(run[0]));
        let mut whole = stamp.flags;
        let run = CellRect::new(start, IVec2::new(run.len() as i32, 1));
        let moved = shift.map(|shift| CellRect::new(run.min + shift, run.size()));
        if let Some(span) = moved.filter(|span| whole != 0 && span.intersection(&cells) == *span) {
            let span = only.map_or(span, |only| span.intersection(&only));
            if !span.is_empty() {
                terrain.flags_mut(span.min.y, span.min.x..span.max.x).iter_mut().for_each(|flags| *flags |= whole);
            }
            whole = 0;
        }
        if whole == 0 && stamp.pieces.is_empty() {
            return;
        }
        for own in run.cells().map(|cell| cell_rect(cell, placed.cell).moved(placed.offset)) {
            let owner = cell_at(own.centre(), tile);
            if only.is_none_or(|only| only.contains(owner)) {
                Material::all_in(whole)
                    .for_each(|material| terrain.add_to_cell(owner, Piece::convex(&own.corners(), material)));
                stamp.pieces.iter().for_each(|piece| terrain.add_to_cell(owner, piece.moved(own.min())));
            }
        }
    };
    progress::begin("working out collision", area.size().y as usize);
    let mut top = area.min.y;
    for (block, chunk) in grid.chunks_in(area) {
        let part = block.intersection(&area);
        progress::advance((part.min.y - std::mem::replace(&mut top, part.min.y)) as usize);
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
