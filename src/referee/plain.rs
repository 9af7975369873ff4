//! Clears, from the grid alone, the ordinary steps of a box among whole cells. That is nearly every step.

use glam::DVec2;

use crate::collision::{Material, Terrain};
use crate::geometry::tolerance::{NOTICEABLE, TOUCH};
use crate::geometry::{CellRect, Hull, Rect};
use crate::solver::StepReport;

/// Whether a box that began in free space moved a short way and ended in free space, having on each axis either moved
/// as intended or been stopped flush against a solid cell. `false` says nothing.
#[inline]
pub(super) fn is_clean(terrain: &Terrain, hull: &Hull, step: &StepReport) -> bool {
    let Hull::Box { size } = *hull else { return false };
    let intended = step.intended();
    let actual = step.actual();
    // A longer step could have cleared a corner or a thin wall.
    if step.to.angle != 0.0 || 2.1 * actual.abs().max_element() > size.min_element() {
        return false;
    }
    let body = Rect::new(step.to.position, size);
    if terrain.has_pieces() {
        let mut near_piece = false;
        terrain.pieces_in(body.grown(size.max_element()), |_| near_piece = true);
        if near_piece {
            return false;
        }
    }
    let cells = CellRect::covering(body.grown(-TOUCH), terrain.tile());
    let one_ways = if step.one_ways { Material::OneWay.flag() } else { 0 };
    let sinking = if actual.y > 0.0 { one_ways } else { 0 };
    if flags_in(terrain, cells) & (Material::Solid.flag() | sinking) != 0 {
        return false;
    }
    (0..2).all(|axis| {
        let lost = intended[axis] - actual[axis];
        let velocity = step.to.velocity[axis];
        if lost.abs() <= NOTICEABLE && velocity == step.from.velocity[axis] {
            return true;
        }
        let forward = intended[axis] > 0.0;
        let mut ahead = cells;
        let mut stops = Material::Solid.flag();
        let (edge, line) = if forward {
            ahead.min[axis] = cells.max[axis];
            ahead.max[axis] = cells.max[axis] + 1;
            stops |= if DVec2::AXES[axis] == DVec2::Y { one_ways } else { 0 };
            (body.max()[axis], cells.max[axis])
        } else {
            ahead.min[axis] = cells.min[axis] - 1;
            ahead.max[axis] = cells.min[axis];
            (body.min()[axis], cells.min[axis])
        };
        let (progress, lost) = if forward { (actual[axis], lost) } else { (-actual[axis], -lost) };
        velocity == 0.0
            && progress.min(lost) >= -TOUCH
            && (edge - f64::from(line) * terrain.tile()[axis]).abs() <= TOUCH
            && flags_in(terrain, ahead) & stops != 0
    })
}

#[inline]
fn flags_in(terrain: &Terrain, cells: CellRect) -> u8 {
    let cells = cells.intersection(&terrain.cells());
    let first = terrain.cells().min.x;
    let mut flags = 0;
    for y in cells.min.y..cells.max.y {
        let row = terrain.row(y).get((cells.min.x - first) as usize..(cells.max.x - first).max(0) as usize);
        flags = row.unwrap_or(&[]).iter().fold(flags, |all, cell| all | cell);
    }
    flags
}
