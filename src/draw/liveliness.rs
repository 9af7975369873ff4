//! What moves in a level's art by itself: animated tiles, and layers that scroll at a speed of their own.

use std::cell::Cell;

use glam::DVec2;

use crate::level::{LayerId, Level, PlacedLayer};

/// The least by which LDtk scales a layer.
const SMALLEST_SCALE: f64 = 0.01;

/// The time at which tiles are drawn, which notes how long the picture holds.
#[derive(Debug)]
pub struct Clock {
    millis: u64,
    holds_for: Cell<Option<u64>>,
}

impl Clock {
    pub fn at(millis: u64) -> Self {
        Self { millis, holds_for: Cell::new(None) }
    }

    /// Milliseconds until some tile that was drawn changes. `None` if none ever will.
    pub fn holds_for(&self) -> Option<u64> {
        self.holds_for.get()
    }

    /// The tile that is showing, of these tiles and their milliseconds. As in Tiled, one with no duration stays.
    pub(super) fn frame(&self, frames: &[(u32, u32)]) -> Option<u32> {
        let &(first, _) = frames.first()?;
        let cycle: u64 = frames.iter().map(|&(_, millis)| u64::from(millis)).sum();
        let loops = frames.iter().all(|&(_, millis)| millis > 0);
        let now = if loops { self.millis % cycle } else { self.millis };
        let mut end = 0;
        for &(tile, millis) in frames {
            end += u64::from(millis);
            if millis == 0 || frames.iter().all(|&(other, _)| other == first) {
                return Some(tile);
            } else if now < end {
                self.holds_for.set(Some(self.holds_for().unwrap_or(u64::MAX).min(end - now)));
                return Some(tile);
            }
        }
        None
    }
}

/// How a level's art is drawn. The default is a still: first frames, and every layer at its own place.
#[derive(Debug, Default)]
pub struct Liveliness {
    pub clock: Option<Clock>,
    /// The layers that follow their parallax.
    pub scrolling: Vec<LayerId>,
}

/// Where a layer's pixels are seen: scaled, and then shifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scroll {
    pub scale: f64,
    pub shift: DVec2,
}

impl Scroll {
    /// With the middle of the view at `centre`.
    pub fn of(level: &Level, placed: &PlacedLayer, centre: DVec2) -> Self {
        let factor: DVec2 = placed.parents.iter().chain([&placed.layer]).map(|layer| layer.parallax).product();
        if level.scaled_by_parallax.contains(&placed.layer.id) {
            Self { scale: factor.x.max(SMALLEST_SCALE), shift: (1.0 - factor) * centre }
        } else {
            Self { scale: 1.0, shift: (1.0 - factor) * (centre - level.parallax_origin) }
        }
    }
}
