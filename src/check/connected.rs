//! The free space that is connected to the player's, and how fast it can be falling there.

use glam::{DVec2, IVec2};

use super::Stretch;
use crate::collision::{Material, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{CellRect, Face, cell_at, cell_rect};
use crate::sim::Physics;

/// A falling body is taken to drift a column sideways in this many rows. At the speeds that tunnel, it drifts less.
const ROWS_PER_DRIFT: i32 = 4;

/// The free cells that are walled off from the player. Cells are the unit, so a wall thinner than one that runs through
/// their middles walls nothing off, and more is checked than need be.
#[derive(Clone, Debug)]
pub(super) struct Connected {
    /// The terrain's cells and a ring around them, since a body can go round by the outside.
    cells: CellRect,
    /// Empty if the level places no player.
    cut_off: Vec<bool>,
}

impl Connected {
    pub fn new(terrain: &Terrain, start: Option<DVec2>) -> Self {
        let mut connected = Self { cells: terrain.cells().grown(1), cut_off: Vec::new() };
        let start =
            start.map(|start| cell_at(start, terrain.tile()).clamp(connected.cells.min, connected.cells.max - 1));
        let Some(start) = start.filter(|&cell| !terrain.is(cell, Material::Solid)) else { return connected };
        connected.cut_off = connected.cells.cells().map(|cell| !terrain.is(cell, Material::Solid)).collect();
        let mut frontier = std::collections::VecDeque::from([start]);
        while let Some(cell) = frontier.pop_front() {
            for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                if let Some(index) = connected.index(cell + step).filter(|&index| connected.cut_off[index])
                    && is_open(terrain, cell, step)
                {
                    connected.cut_off[index] = false;
                    frontier.push_back(cell + step);
                }
            }
        }
        connected
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let from_corner = (cell - self.cells.min).as_usizevec2();
        self.cells.contains(cell).then(|| from_corner.y * self.cells.size().x as usize + from_corner.x)
    }

    /// Whether a point of free space is in the map and not walled off. A cell dug out since counts as reachable.
    pub fn holds(&self, terrain: &Terrain, point: DVec2) -> bool {
        let cell = cell_at(point, terrain.tile());
        let cut_off = self.index(cell).and_then(|index| self.cut_off.get(index)).is_some_and(|&cut_off| cut_off);
        terrain.holds(point) && !cut_off
    }

    /// The joints of a stretch that have reachable space in front of them.
    pub fn joints(&self, terrain: &Terrain, stretch: &Stretch) -> Vec<DVec2> {
        let open = |pair: &[DVec2]| self.holds(terrain, (pair[0] + pair[1]) / 2.0 + stretch.face.normal * NOTICEABLE);
        let mut joints: Vec<_> = stretch.joints.windows(2).filter(|pair| open(pair)).flatten().copied().collect();
        joints.dedup();
        joints
    }
}

/// Whether shapes leave any gap in the side between a cell and its neighbour one `step` away.
fn is_open(terrain: &Terrain, cell: IVec2, step: IVec2) -> bool {
    if !terrain.has_pieces() || step == IVec2::ZERO {
        return true;
    }
    let centre = cell_rect(cell, terrain.tile()).centre();
    let half = terrain.tile() / 2.0;
    let middle = centre + step.as_dvec2() * half;
    let across = step.perp().as_dvec2() * half;
    let mut open = false;
    terrain.exposed_parts(&Face::new(middle - across, middle + across), &mut |gap| {
        terrain.exposed_parts(&Face::new(gap.b, gap.a), &mut |_| open = true);
    });
    open
}

/// The fastest that the player can be falling when its feet pass `point`, from the clear height above it.
pub(super) fn fall_speed(terrain: &Terrain, physics: &Physics, point: DVec2) -> f64 {
    let tile = terrain.tile();
    let gravity = physics.gravity.abs() * physics.feel.fall_gravity;
    let up = -physics.gravity.signum();
    let limit = if physics.max_fall > 0.0 { physics.max_fall } else { f64::INFINITY };
    let start = cell_at(point + DVec2::Y * up * NOTICEABLE, tile);
    let clear = |cell: IVec2| {
        let shaped = terrain.has_pieces() && cell != start && terrain.solid_at(cell_rect(cell, tile).centre());
        !shaped && Material::collider_in(terrain.flags(cell)).is_none_or(|_| cell == start)
    };
    // One bit per column that a body could have come down, with the start's in the middle.
    let mut columns = 0b111_u64 << 31;
    let mut rows = 0;
    loop {
        let y = start.y + rows * up as i32;
        let mut untried = columns;
        while untried != 0 {
            let bit = untried.trailing_zeros();
            untried &= untried - 1;
            columns &= !(u64::from(!clear(IVec2::new(start.x + bit as i32 - 32, y))) << bit);
        }
        let speed_squared = 2.0 * gravity * (f64::from(rows) * tile.y - physics.body.y).max(0.0);
        if columns == 0 || speed_squared >= limit * limit {
            return speed_squared.sqrt().min(limit);
        }
        if !(terrain.cells().min.y..terrain.cells().max.y).contains(&y) {
            // Under an open sky it can have jumped from the top of the map.
            return (2.0 * gravity * f64::from(rows) * tile.y + physics.jump_speed.powi(2)).sqrt().min(limit);
        }
        rows += 1;
        if rows % ROWS_PER_DRIFT == 0 {
            let passable = |bit: &u32| clear(IVec2::new(start.x + *bit as i32 - 32, y));
            let beside = (columns << 1 | columns >> 1) & !columns;
            columns |= (0..64).filter(|bit| beside >> bit & 1 == 1).filter(passable).map(|bit| 1 << bit).sum::<u64>();
        }
    }
}
