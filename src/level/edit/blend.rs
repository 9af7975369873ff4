//! Painting with a set whose terrains meet inside tiles, as Tiled's corner sets do.
//!
//! Marks lie on points that neighbouring cells share. The painted cells fix theirs. Each cell around them then takes
//! the tile that changes its other points least, and a point that does change is fixed in turn and its cells tried
//! again. So terrains that have no tile between them are led into each other through one that has.

use std::collections::VecDeque;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Region;
use super::fitting::{Choices, marked_tiles};
use crate::geometry::CellRect;
use crate::level::terrain_set::AROUND;
use crate::level::{Grid, Marks, Matching, TerrainSet, Tile, Tileset};

/// How many cells from the stroke a change may spread.
const REACH: usize = 6;
/// The steps between two terrains that no tiles lead between.
const UNJOINED: u32 = 1000;

/// A set's tiles, and the layer that they are painted on.
pub(super) struct Blend<'a> {
    index: usize,
    tileset: &'a Tileset,
    set: &'a TerrainSet,
    art: &'a Grid<Tile>,
    tiles: Vec<(Tile, Marks, f64)>,
    /// Whether some tile ends in nothing, so that an empty cell is a terrain like any other.
    fades: bool,
    /// The terrains that share a tile with each.
    meets: FxHashMap<u8, FxHashSet<u8>>,
}

/// In half cells.
fn point(cell: IVec2, bit: usize) -> IVec2 {
    2 * cell + AROUND[bit]
}

/// The cells that share a point, each with the point's place among its marks.
fn sharing(point: IVec2) -> impl Iterator<Item = (IVec2, usize)> {
    (0..8).filter(move |&bit| (point - AROUND[bit]) & 1 == IVec2::ZERO).map(move |bit| ((point - AROUND[bit]) / 2, bit))
}

impl<'a> Blend<'a> {
    pub fn new(index: usize, tileset: &'a Tileset, set: &'a TerrainSet, art: &'a Grid<Tile>) -> Self {
        let mut blend = Self { index, tileset, set, art, tiles: Vec::new(), fades: false, meets: FxHashMap::default() };
        for (tile, marks, weight) in marked_tiles(index, tileset, set) {
            let present: Vec<u8> = blend.bits().map(|bit| marks.0[bit]).collect();
            present.iter().for_each(|&one| blend.meets.entry(one).or_default().extend(&present));
            blend.tiles.push((tile, marks, weight));
        }
        blend.fades = blend.meets.contains_key(&0);
        blend.tiles.extend(blend.fades.then_some((Tile::EMPTY, Marks::default(), 1.0)));
        blend
    }

    fn bits(&self) -> impl Iterator<Item = usize> + use<> {
        let mask = self.set.matching.mask();
        (0..8).filter(move |bit| mask >> bit & 1 == 1)
    }

    /// `None` for a cell that is no business of this set.
    fn marks_at(&self, cell: IVec2) -> Option<Marks> {
        let tile = self.art.get(cell);
        if tile.is_empty() {
            return self.fades.then(Marks::default);
        }
        let marks = self.set.marks_of(tile.id()).flipped(tile.flips());
        (tile.tileset() == self.index && !marks.is_empty()).then_some(marks)
    }

    /// How many tiles it takes to get from one terrain to each other.
    fn steps_from(&self, start: u8) -> [u32; 256] {
        let mut steps = [UNJOINED; 256];
        steps[usize::from(start)] = 0;
        let mut waiting = VecDeque::from([start]);
        while let Some(one) = waiting.pop_front() {
            for &next in self.meets.get(&one).into_iter().flatten() {
                if steps[usize::from(next)] == UNJOINED {
                    steps[usize::from(next)] = steps[usize::from(one)] + 1;
                    waiting.push_back(next);
                }
            }
        }
        steps
    }

    /// The tiles for a cell with only this terrain around it.
    pub fn filling(&self, number: u8) -> Choices {
        let unlike = |marks: &Marks| self.bits().filter(|&bit| marks.0[bit] != number).count();
        let own = self.tiles.iter().filter(|(_, marks, _)| unlike(marks) < self.bits().count());
        Choices::best(own.map(|(tile, marks, weight)| (unlike(marks), *tile, *weight))).1.preferring(self.tileset)
    }

    /// The tiles along the rim of `painted` and outside it. Terrain 0 erases.
    pub fn rim(&self, painted: &Region, number: u8, bounds: CellRect) -> FxHashMap<IVec2, Tile> {
        let mut placed = FxHashMap::default();
        if !self.meets.contains_key(&number) {
            return placed;
        }
        let is_one_cell = painted.bounds().count() == 1;
        let is_fixed_by_stroke = |point: IVec2| {
            let has_it = |cell| self.marks_at(cell).is_some_and(|marks| marks.mask(number) != 0);
            let touches = sharing(point).any(|(cell, _)| painted.contains(cell));
            // A road runs along the stroke, and does not branch at every cell.
            let is_along = || sharing(point).all(|(cell, _)| painted.contains(cell) || (is_one_cell && has_it(cell)));
            touches && (self.set.matching != Matching::Edges || number == 0 || is_along())
        };
        let reach = (0..REACH).fold(painted.clone(), |region, _| region.grown());
        let mut changed: FxHashMap<IVec2, u8> = FxHashMap::default();
        let mut steps: FxHashMap<u8, [u32; 256]> = FxHashMap::default();
        let mut known: FxHashMap<[Want; 8], Choices> = FxHashMap::default();
        let mut waiting: VecDeque<IVec2> = painted.rim().cells_in(bounds).collect();
        while let Some(cell) = waiting.pop_front() {
            let own = self.marks_at(cell);
            let is_painted = painted.contains(cell);
            if (own.is_none() && !is_painted) || !bounds.contains(cell) || !reach.contains(cell) {
                continue;
            }
            let mut wants = [Want::Any; 8];
            for bit in self.bits() {
                let point = point(cell, bit);
                let fixed = is_fixed_by_stroke(point).then_some(number).or(changed.get(&point).copied());
                let theirs = || sharing(point).find_map(|(cell, bit)| Some(self.marks_at(cell)?.0[bit]));
                let standing = || own.map(|marks| marks.0[bit]).or_else(theirs).map_or(Want::Any, Want::Rather);
                wants[bit] = fixed.map_or_else(standing, Want::Must);
            }
            let stays = |marks: Marks| self.bits().all(|bit| wants[bit].terrain() == Some(marks.0[bit]));
            if own.is_some_and(stays) && (!is_painted || self.set.matching == Matching::Edges) {
                placed.extend(is_painted.then(|| (cell, self.art.get(cell))));
                continue;
            }
            for terrain in wants.iter().filter_map(|want| want.terrain()) {
                steps.entry(terrain).or_insert_with(|| self.steps_from(terrain));
            }
            let choices = known.entry(wants).or_insert_with(|| self.best(wants, &steps));
            let Some(tile) = choices.pick(cell) else { continue };
            placed.insert(cell, tile);
            let marks = if tile.is_empty() { Marks::default() } else { self.set.marks_of(tile.id()) };
            for (bit, terrain) in marks.flipped(tile.flips()).0.into_iter().enumerate() {
                if matches!(wants[bit], Want::Rather(old) if old != terrain) {
                    changed.insert(point(cell, bit), terrain);
                    // At once, while the points around it are still free to give way.
                    sharing(point(cell, bit))
                        .filter(|(other, _)| *other != cell)
                        .for_each(|(other, _)| waiting.push_front(other));
                }
            }
        }
        placed
    }

    fn best(&self, wants: [Want; 8], steps: &FxHashMap<u8, [u32; 256]>) -> Choices {
        let cost = |marks: Marks| {
            let mut cost = (0, 0);
            for (want, terrain) in wants.into_iter().zip(marks.0) {
                match want {
                    Want::Must(wanted) => cost.0 += u32::from(wanted != terrain),
                    Want::Rather(old) => {
                        cost.1 += steps.get(&old).map_or(UNJOINED, |steps| steps[usize::from(terrain)])
                    }
                    Want::Any => {}
                }
            }
            cost
        };
        let all = self.tiles.iter().map(|&(tile, marks, weight)| (cost(marks), tile, weight));
        Choices::best(all).1.preferring(self.tileset)
    }
}

/// The terrain that a cell needs at one of its points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Want {
    Must(u8),
    /// What is there now.
    Rather(u8),
    Any,
}

impl Want {
    fn terrain(self) -> Option<u8> {
        if let Self::Must(terrain) | Self::Rather(terrain) = self { Some(terrain) } else { None }
    }
}
