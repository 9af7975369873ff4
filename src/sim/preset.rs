//! A game's physics in its maker's words.

use super::Physics;
use crate::collision::Geometry::{self, Merged, Outline, Tiles};
use crate::solver::{Solver, SolverOptions};

/// A solver, a geometry and that engine's defaults, chosen together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// For `--preset`.
    pub id: &'static str,
    pub title: &'static str,
    /// One line on what it models and what it does not.
    pub summary: &'static str,
    pub solver: Solver,
    pub geometry: Geometry,
}

/// Phaser places a sprite by its centre unless told otherwise.
const PHASER_ORIGIN: f64 = 0.5;

const PRESETS: &[Preset] = &[
    Preset {
        id: "phaser-layer",
        title: "Phaser Arcade: tilemap layer",
        summary: "Phaser 4.3 step for step against a tilemap layer; no slopes, bounce, drag or moving platforms.",
        solver: Solver::Arcade,
        geometry: Outline,
    },
    Preset {
        id: "phaser-group",
        title: "Phaser Arcade: static group",
        summary: "Phaser 4.3 step for step against a static body per tile, made row by row; no slopes, bounce or drag.",
        solver: Solver::Arcade,
        geometry: Tiles,
    },
    Preset {
        id: "box2d-tiles",
        title: "Box2D: a box per tile",
        summary: "Box2D 3 (the box2d-rust 1.4 port): a frictionless dynamic body on a box per tile; not Box2D 2.x.",
        solver: Solver::Box2d,
        geometry: Tiles,
    },
    Preset {
        id: "box2d-merged",
        title: "Box2D: merged boxes",
        summary: "Box2D 3 (the box2d-rust 1.4 port): a frictionless dynamic body on merged boxes; not Box2D 2.x.",
        solver: Solver::Box2d,
        geometry: Merged,
    },
    Preset {
        id: "box2d-chains",
        title: "Box2D: chain loops",
        summary: "Box2D 3 (the box2d-rust 1.4 port): a frictionless dynamic body on chain loops; not Box2D 2.x.",
        solver: Solver::Box2d,
        geometry: Outline,
    },
    Preset {
        id: "rapier-tiles",
        title: "Rapier: a cuboid per tile",
        summary: "Rapier 0.36 itself: a frictionless dynamic body on a cuboid per tile; no joints or other bodies.",
        solver: Solver::Rapier,
        geometry: Tiles,
    },
    Preset {
        id: "rapier-merged",
        title: "Rapier: merged cuboids",
        summary: "Rapier 0.36 itself: a frictionless dynamic body on merged cuboids; no joints or other bodies.",
        solver: Solver::Rapier,
        geometry: Merged,
    },
    Preset {
        id: "rapier-outline",
        title: "Rapier: outline",
        summary: "Rapier 0.36 itself: a frictionless dynamic body on oriented polylines; no joints or other bodies.",
        solver: Solver::Rapier,
        geometry: Outline,
    },
    Preset {
        id: "rapier-controller",
        title: "Rapier: character controller",
        summary: "Rapier 0.36's kinematic character controller, in metres, on a cuboid per tile; no moving platforms.",
        solver: Solver::RapierController,
        geometry: Tiles,
    },
    Preset {
        id: "least-penetration",
        title: "Hand-written: least penetration",
        summary: "Moves on both axes, then pushes out of each tile along the smaller overlap; no engine in particular.",
        solver: Solver::LeastPenetration,
        geometry: Tiles,
    },
    Preset {
        id: "axis-split",
        title: "Hand-written: one axis at a time",
        summary: "Moves in x and pushes out, then does the same in y; it neither sweeps nor slides up slopes.",
        solver: Solver::AxisSplit,
        geometry: Tiles,
    },
    Preset {
        id: "swept",
        title: "Hand-written: swept",
        summary: "Stops at the first impact on the path and slides on, as Snagless's loader does; no skin, no bounce.",
        solver: Solver::Swept,
        geometry: Outline,
    },
];

impl Preset {
    /// Those whose engine is in this build, engines first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        PRESETS.iter().filter(|preset| preset.solver.is_built())
    }

    /// The preset with the same solver and geometry, if there is one.
    pub fn of(physics: &Physics) -> Option<&'static Self> {
        Self::all().find(|preset| (preset.solver, preset.geometry) == (physics.solver, physics.geometry))
    }

    /// Sets the solver, the geometry and the solver's settings. The body, speeds, rate and scale describe the game
    /// whatever its engine, so they stay.
    pub fn apply(&self, physics: &mut Physics) {
        let defaults = SolverOptions::default();
        let origin = if self.solver == Solver::Arcade { PHASER_ORIGIN } else { defaults.origin };
        physics.options = SolverOptions { origin, pixels_per_metre: physics.options.pixels_per_metre, ..defaults };
        (physics.solver, physics.geometry, physics.substeps) = (self.solver, self.geometry, 1);
    }
}

/// By id or by title, in any letter case.
impl std::str::FromStr for Preset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (title, id) = (text.trim(), text.trim().replace(['_', ' '], "-"));
        let named = |preset: &&Self| preset.id.eq_ignore_ascii_case(&id) || preset.title.eq_ignore_ascii_case(title);
        Self::all().find(named).copied().ok_or_else(|| {
            let ids: Vec<_> = Self::all().map(|preset| preset.id).collect();
            format!("unknown preset {text:?}; choose from {}", ids.join(", "))
        })
    }
}
