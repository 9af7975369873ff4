//! Painted collision, which has no art of its own.

use glam::DVec2;

use super::{Scene, palette};
use crate::geometry::Rect;
use crate::level::{Block, Colour};

/// Left, top, width and height, in sixteenths of a cell.
type Part = [f64; 4];

const ONE_WAY: &[Part] = &[[0.0, 0.0, 16.0, 3.0], [2.0, 3.0, 2.0, 2.0], [7.0, 3.0, 2.0, 2.0], [12.0, 3.0, 2.0, 2.0]];
const LADDER: &[Part] = &[[2.0, 0.0, 2.0, 16.0], [12.0, 0.0, 2.0, 16.0], [4.0, 1.0, 8.0, 2.0], [4.0, 9.0, 8.0, 2.0]];

pub fn colour(block: Block) -> Colour {
    block.material().map_or_else(Colour::default, palette::of_material)
}

pub fn draw(scene: &mut Scene, block: Block, cell: Rect, opacity: f64) {
    let colour = colour(block).faded(opacity);
    let at = |x: f64, y: f64| cell.min() + cell.size() * DVec2::new(x, y) / 16.0;
    match block {
        Block::Empty => {}
        Block::Solid => scene.patch(cell.corners(), colour),
        Block::OneWay | Block::Ladder => {
            for &[x, y, w, h] in if block == Block::OneWay { ONE_WAY } else { LADDER } {
                scene.patch(Rect::between(at(x, y), at(x + w, y + h)).corners(), colour);
            }
        }
        Block::Hazard => {
            for x in [0.0, 8.0] {
                scene.patch([at(x, 16.0), at(x + 4.0, 4.0), at(x + 8.0, 16.0), at(x, 16.0)], colour);
            }
        }
        _ => {
            let points: Vec<_> = block.outline(cell.size()).map(|point| cell.min() + point).collect();
            scene.patch(std::array::from_fn(|i| points[i % points.len()]), colour);
        }
    }
}
