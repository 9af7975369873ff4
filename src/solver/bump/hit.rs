//! One moving box against one that stands still.

use glam::DVec2;

use crate::geometry::Rect;

/// bump's margin of error.
const DELTA: f64 = 1e-10;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The share of the motion that is done first or, for boxes that overlap, their shared area negated.
    time: f64,
    /// The square of the distance between the centres, which settles a tie.
    remoteness: f64,
    pub overlaps: bool,
    pub normal: DVec2,
    /// Where the body is put.
    pub touch: DVec2,
}

impl Hit {
    pub fn between(body: Rect, motion: DVec2, other: Rect) -> Option<Self> {
        // With the other box grown by the body's size, the body is a point at zero.
        let low = other.min() - body.min() - body.size();
        let high = low + (body.size() + other.size());
        let apart = body.min() - other.min() + (body.size() - other.size()) / 2.0;
        let remoteness = apart.length_squared();
        let overlaps = (-low).min(high).min_element() > DELTA;
        if !overlaps {
            let Crossing { entry, exit, normal } = Crossing::of(low, high, motion, f64::INFINITY)?;
            let is_hit = entry < 1.0 && (entry - exit).abs() >= DELTA && entry + DELTA > 0.0;
            let touch = body.min() + motion * entry;
            return is_hit.then_some(Self { time: entry, remoteness, overlaps, normal, touch });
        }

        let corner = DVec2::select(low.abs().cmplt(high.abs()), low, high);
        let time = -body.size().min(corner.abs()).element_product();
        if motion == DVec2::ZERO {
            let axis = if corner.x.abs() < corner.y.abs() { DVec2::X } else { DVec2::Y };
            let normal = axis * corner.signum() + 0.0;
            return Some(Self { time, remoteness, overlaps, normal, touch: body.min() + axis * corner });
        }
        let Crossing { entry, normal, .. } = Crossing::of(low, high, motion, 1.0)?;
        Some(Self { time, remoteness, overlaps, normal, touch: body.min() + motion * entry })
    }

    pub fn comes_before(&self, other: &Self) -> bool {
        (self.time, self.remoteness) < (other.time, other.remoteness)
    }
}

/// Where a line from zero is inside a box, in shares of its motion.
struct Crossing {
    entry: f64,
    exit: f64,
    /// Of the side by which it enters.
    normal: DVec2,
}

impl Crossing {
    /// Liang and Barsky's clipping, from as far back as it takes and up to `limit`.
    fn of(low: DVec2, high: DVec2, motion: DVec2, limit: f64) -> Option<Self> {
        let sides = [
            (DVec2::NEG_X, -motion.x, -low.x),
            (DVec2::X, motion.x, high.x),
            (DVec2::NEG_Y, -motion.y, -low.y),
            (DVec2::Y, motion.y, high.y),
        ];
        let mut crossing = Self { entry: f64::NEG_INFINITY, exit: limit, normal: DVec2::ZERO };
        for (normal, outwards, depth) in sides {
            let time = depth / outwards;
            if outwards == 0.0 {
                // This has no margin, which is why a body that rounding leaves in the floor meets the next tile.
                if depth <= 0.0 {
                    return None;
                }
            } else if outwards < 0.0 {
                if time > crossing.exit {
                    return None;
                }
                if time > crossing.entry {
                    crossing = Self { entry: time, normal, ..crossing };
                }
            } else if time < crossing.entry {
                return None;
            } else {
                crossing.exit = crossing.exit.min(time);
            }
        }
        Some(crossing)
    }
}
