//! Terrain painted straight on an art layer, with no collision under it.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::blend::Blend;
use super::fitting::{Around, Choices, Fitter, TerrainId};
use super::{Cell, LayerGrid, Region};
use crate::geometry::CellRect;
use crate::level::{Block, Content, Grid, Level, Tile};

/// What a stroke does to its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Paint,
    Erase,
}

/// The tiles that a stroke leaves. Only its rim is worked out cell by cell, so a fill costs little more than its outline.
pub struct TerrainStroke {
    /// Every cell that may change.
    pub region: Region,
    rim: FxHashMap<IVec2, Tile>,
    /// `None` erases.
    filling: Option<Choices>,
}

impl TerrainStroke {
    /// `None` unless the layer holds art and the level has the terrain.
    pub fn new(level: &Level, grid: LayerGrid, terrain: TerrainId, painted: &Region, stroke: Stroke) -> Option<Self> {
        let Content::Tiles(art) = &level.layer(grid.layer)?.content else { return None };
        let set = terrain.set_in(&level.tilesets)?;
        let number = if stroke == Stroke::Paint { terrain.number } else { 0 };
        let (rim, filling) = if set.blends() {
            let blend = Blend::new(terrain.tileset, &level.tilesets[terrain.tileset], set, art);
            (blend.rim(painted, number, grid.bounds), blend.filling(terrain.number))
        } else {
            let filling = Fitter::new(level).choices(terrain, Around::BURIED).clone();
            (rim_by_cells(level, art, grid.bounds, terrain, painted, stroke), filling)
        };
        let mut region = painted.clone();
        rim.keys().for_each(|at| region.insert(at.y, at.x..at.x + 1));
        Some(Self { region, rim, filling: (stroke == Stroke::Paint).then_some(filling) })
    }

    /// What a cell of its region becomes.
    pub fn cell(&self, at: IVec2) -> Option<Cell> {
        let filled = || self.filling.as_ref().map_or(Some(Tile::EMPTY), |filling| filling.pick(at));
        let tile = self.rim.get(&at).copied().or_else(filled)?;
        Some(if tile.is_empty() { Cell::Empty } else { Cell::Tile(tile) })
    }
}

/// For terrains that fill whole cells. Each joins only its own tiles.
fn rim_by_cells(
    level: &Level,
    art: &Grid<Tile>,
    bounds: CellRect,
    terrain: TerrainId,
    painted: &Region,
    stroke: Stroke,
) -> FxHashMap<IVec2, Tile> {
    let mut fitter = Fitter::new(level);
    let held = |fitter: &mut Fitter, at: IVec2| {
        if painted.contains(at) {
            (stroke == Stroke::Paint).then_some((terrain, Block::Solid))
        } else {
            fitter.owner(art.get(at), Some(terrain))
        }
    };
    let mut blends = FxHashMap::default();
    let mut placed = FxHashMap::default();
    for at in painted.rim().cells_in(bounds) {
        let Some((own, _)) = held(&mut fitter, at) else { continue };
        if *blends.entry(own).or_insert_with(|| own.set_in(&level.tilesets).is_none_or(|set| set.blends())) {
            continue;
        }
        let block_at = |at| held(&mut fitter, at).filter(|(other, _)| *other == own).unwrap_or((own, Block::Empty)).1;
        let around = Around::of(at, bounds, block_at);
        let choices = fitter.choices(own, around);
        if painted.contains(at) || !choices.contains(art.get(at)) {
            placed.extend(choices.pick(at).map(|tile| (at, tile)));
        }
    }
    placed
}
