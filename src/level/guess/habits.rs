//! How the cells of each tile or value lie, which tells ground from pickups and air where no name does.

use std::collections::BTreeMap;

use glam::IVec2;

use super::evidence::Scene;
use super::picture::mostly;
use super::readings::MOST_COVER;
use super::survey::Survey;
use crate::geometry::CellRect;
use crate::level::Grid;

/// In a grid with fewer filled cells, where a value lies says too little.
const LEAST_CELLS: u64 = 12;
/// Of a layer whose cells are much finer than the level's.
const MOST_LOOKED_AT: usize = 1 << 18;

/// How the cells of a value mostly lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    /// In floors and walls.
    Mass,
    /// In floors, and most of what is stood on.
    Surface,
    /// In level rows with nothing under them.
    Thin,
    /// One by one, on a floor or in the air.
    Loose,
    /// It fills the level, as air or a backdrop does.
    Air,
}

/// Of those that are in view and are not `air`.
pub(super) fn habits<T: Copy + Default + Ord>(
    scene: &Scene,
    layer: &Survey,
    grid: &Grid<T>,
    air: Option<T>,
) -> BTreeMap<T, Habit> {
    let area =
        CellRect::covering(scene.window.pixels(scene.level.tile()).moved(-layer.placed.offset), layer.placed.cell);
    let filled = |cell: IVec2| grid.get(cell) != T::default() && Some(grid.get(cell)) != air;
    let habit = |cell: IVec2| {
        let sides = [cell - IVec2::X, cell + IVec2::X];
        let under = cell + IVec2::Y;
        // A wall that goes on upwards is something to stand beside, and not the rest of a floor.
        let is_joined = sides.iter().any(|&side| filled(side) && !filled(side - IVec2::Y));
        let is_on_pillar = filled(under) && !sides.iter().any(|&side| filled(side + IVec2::Y));
        match () {
            () if filled(cell - IVec2::Y) || is_on_pillar || !area.contains(under) => Habit::Mass,
            () if !is_joined => Habit::Loose,
            () if filled(under) => Habit::Surface,
            () => Habit::Thin,
        }
    };
    let mut seen = BTreeMap::<T, Vec<Habit>>::new();
    let cells = grid.iter_in(area).take(if layer.cells >= LEAST_CELLS { MOST_LOOKED_AT } else { 0 });
    cells.filter(|&(cell, _)| filled(cell)).for_each(|(cell, held)| seen.entry(held).or_default().push(habit(cell)));
    let tops = |all: &[Habit]| all.iter().filter(|&&habit| habit == Habit::Surface).count();
    let all_tops: usize = seen.values().map(|all| tops(all)).sum();
    let usual = |all: &[Habit]| {
        let apart = [Habit::Loose, Habit::Thin].into_iter().find(|one| mostly(all.iter().map(|it| it == one)));
        apart.unwrap_or(if 2 * tops(all) > all_tops { Habit::Surface } else { Habit::Mass })
    };
    seen.iter().map(|(&held, all)| (held, usual(all))).collect()
}

/// The commonest value of a row, which may be the empty one.
fn commonest_in(layer: &Survey, grid: &Grid<u32>, y: i32) -> u32 {
    let bounds = layer.level.bounds;
    let mut counts = BTreeMap::<u32, usize>::new();
    (bounds.min.x..bounds.max.x).for_each(|x| *counts.entry(grid.get(IVec2::new(x, y))).or_default() += 1);
    counts.into_iter().max_by_key(|it| it.1).map_or(0, |it| it.0)
}

/// In a grid with hardly an empty cell, the commonest value other than that of its bottom row.
pub(super) fn air(layer: &Survey, grid: &Grid<u32>, counts: &BTreeMap<u32, u64>) -> Option<u32> {
    let floor = commonest_in(layer, grid, layer.level.bounds.max.y - 1);
    let (&value, &cells) = counts.iter().filter(|it| *it.0 != floor).max_by_key(|it| it.1)?;
    let is_full = layer.cells >= LEAST_CELLS && layer.cover(layer.cells) >= MOST_COVER;
    (is_full && layer.cover(cells) > 1.0 - MOST_COVER).then_some(value)
}

/// The value that would be the air if 0 were a tile, as it may be where empty cells lie as ground does.
pub(super) fn air_beside_zero(layer: &Survey, grid: &Grid<u32>, air: Option<u32>) -> Option<u32> {
    let bounds = layer.level.bounds;
    let [top, bottom] = [bounds.min.y, bounds.max.y - 1].map(|y| commonest_in(layer, grid, y));
    let is_upside_down = top != 0 && bottom == 0 && layer.cells >= LEAST_CELLS && layer.cover(layer.cells) > 0.5;
    air.or(is_upside_down.then_some(top)).filter(|_| layer.cells < bounds.count())
}
