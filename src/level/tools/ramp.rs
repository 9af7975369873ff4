//! A long slope with the ground under it, which is what the line tool draws with a slope for a stamp.

use glam::{DVec2, IVec2};

use crate::geometry::polygon;
use crate::level::Block;
use crate::level::edit::{Cell, Region, Stamp};

/// A square of steps, each the size of the stamp. The slope is on one diagonal, and solid ground on one side of it.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    /// The top-left cell.
    corner: IVec2,
    step: IVec2,
    steps: i32,
    /// Towards the corner that is solid.
    solid: IVec2,
}

impl Ramp {
    /// From the stamp with its top left at `from`, and `across` more cells to the right. `None` unless the stamp is
    /// one whole slope.
    pub fn new(stamp: &Stamp, from: IVec2, across: i32) -> Option<Self> {
        let step = stamp.size();
        if step.element_product() > 2 {
            return None;
        }
        let mut corners = Vec::new();
        for at in [IVec2::ZERO, step - 1] {
            let Cell::Block(block) = stamp.get(at) else { return None };
            let outline: Vec<DVec2> = block.outline(DVec2::ONE).map(|corner| corner + at.as_dvec2()).collect();
            polygon::edges(&outline).find(|(a, b)| (a - b).abs() == step.as_dvec2() / f64::from(step.max_element()))?;
            corners.extend(outline);
        }
        let solid = (corners.iter().sum::<DVec2>() / corners.len() as f64 - step.as_dvec2() / 2.0).signum().as_ivec2();
        let more = across / step.x;
        let last = from + IVec2::new(more, -more * solid.x * solid.y) * step;
        Some(Self { corner: from.min(last), step, steps: more.abs() + 1, solid })
    }

    pub fn region(self) -> Region {
        let span = |row: i32| {
            let from_tip = if self.solid.y > 0 { row / self.step.y } else { self.steps - 1 - row / self.step.y };
            let width = (from_tip + 1) * self.step.x;
            let start = self.corner.x + if self.solid.x > 0 { self.steps * self.step.x - width } else { 0 };
            (self.corner.y + row, start..start + width)
        };
        (0..self.steps * self.step.y).map(span).collect()
    }

    /// For a cell of its region.
    pub fn cell(self, stamp: &Stamp, at: IVec2) -> Cell {
        let step = (at - self.corner).div_euclid(self.step);
        let towards_solid = IVec2::select(self.solid.cmpgt(IVec2::ZERO), step, self.steps - 1 - step);
        if towards_solid.element_sum() < self.steps { stamp.get(at - self.corner) } else { Cell::Block(Block::Solid) }
    }
}
