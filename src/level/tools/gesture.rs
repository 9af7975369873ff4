//! The mouse as the tools see it.

use glam::{DVec2, IVec2};

use crate::level::edit::LayerGrid;

/// The mouse, in the level's terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    pub world: DVec2,
    /// How near, in world pixels, counts as on something.
    pub reach: f64,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
}

impl Pointer {
    /// Never far outside the level, so that no gesture spans a vast number of cells.
    pub fn cell(self, grid: LayerGrid) -> IVec2 {
        let limits = grid.bounds.grown(256);
        grid.cell_at(self.world).max(limits.min).min(limits.max)
    }
}

/// What is under way between a press and its release.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Gesture {
    #[default]
    Idle,
    /// A brush or eraser, whose stamp repeats from `anchor`.
    Stroke {
        anchor: IVec2,
        last: IVec2,
    },
    /// A line, rectangle or ellipse.
    Figure {
        from: IVec2,
    },
    /// The right button's rectangle.
    Pick {
        from: IVec2,
    },
    Marquee {
        from: IVec2,
    },
    MoveCells {
        from: IVec2,
    },
    /// A rectangle that selects objects.
    Band {
        from: DVec2,
    },
    MoveObjects {
        from: DVec2,
        starts: Vec<(u64, DVec2)>,
    },
    Resize {
        id: u64,
        from: DVec2,
        fixed: DVec2,
    },
    Aim {
        id: u64,
        from: DVec2,
    },
    /// A point of a platform's path.
    Waypoint {
        id: u64,
        index: usize,
        from: DVec2,
    },
    Vertex {
        from: DVec2,
    },
    /// A free shape's corners so far. It lasts from click to click.
    Polygon {
        points: Vec<DVec2>,
    },
    Measure {
        from: DVec2,
    },
}
