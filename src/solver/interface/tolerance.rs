use glam::DVec2;

use crate::character::Margins;
use crate::collision::{Interval, Moving, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path};

/// How far a solver may stray from exact motion before anybody should mind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// Pixels of motion that it may lose or gain in a step.
    pub position: f64,
    /// Pixels that a body may sink into a solid.
    pub depth: f64,
    /// Pixels a second that it may lose along a surface, or gain away from one.
    pub speed: f64,
    /// Pixels that it keeps between a body and a surface.
    pub skin: f64,
    /// What it does on purpose, if it is a controller with rules of its own.
    pub gait: Option<Gait>,
    /// Whether it carries a body along a slope. One that works an axis at a time is simply stopped by it.
    pub slides_on_slopes: bool,
    /// Pixels between the positions that it can give a body, which may so rest up to this far from a surface; 0 for any.
    pub grid: f64,
    /// Whether the part of a move that falls short of the grid is lost for good.
    pub truncates: bool,
    /// Pixels that it lifts a body on purpose for each pixel that the body goes sideways.
    pub climb: f64,
    /// Whether a body that is only pushed sideways is meant to get up a slope, so that stalling at one is a fault.
    pub walks_slopes: bool,
    /// The setting that lets it push a body out of a face that the body never crossed.
    pub bias: Option<Bias>,
    /// Whether the velocity that a body was given is only a guess, so that a change of it in free air shows nothing.
    pub is_guessed: bool,
}

/// How a character controller departs from a plain slide by design. On a floor it keeps only the sideways motion, and
/// it may stop at a slanting wall or ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// In radians. `None` where every surface is a wall.
    pub steepest_floor: Option<f64>,
    /// Pixels by which it may pull a body down onto a floor.
    pub snap: f64,
    /// Radians from straight down onto a floor, or from square on to a wall where there are no floors, within which it
    /// stops a body dead.
    pub head_on: f64,
    /// Pixels of motion along a surface that may be lost to rounding. Across it, the whole margin is forgiven.
    pub slack: f64,
    /// Whether its game adds no gravity while the floor flag is set.
    pub rests_without_gravity: bool,
}

impl Gait {
    pub fn is_floor(&self, normal: DVec2) -> bool {
        self.steepest_floor.is_some_and(|steepest| -normal.y >= steepest.cos())
    }
}

/// A depth to which a solver takes any overlap for a collision, whichever side the body came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bias {
    Tile,
    Overlap,
}

impl Tolerance {
    /// For a solver that places bodies exactly.
    pub const EXACT: Self = Self {
        position: NOTICEABLE,
        depth: NOTICEABLE,
        speed: 0.5,
        skin: 0.0,
        gait: None,
        slides_on_slopes: true,
        grid: 0.0,
        truncates: false,
        climb: 0.0,
        walks_slopes: true,
        bias: None,
        is_guessed: false,
    };

    /// The same for one that works an axis at a time.
    pub const BY_AXIS: Self = Self { slides_on_slopes: false, walks_slopes: false, ..Self::EXACT };

    /// For a rigid-body engine, whose margins are in metres. Contacts begin 2 cm apart, and a body too slow for
    /// continuous collision detection sinks in by up to a step's motion before it is pushed back.
    pub fn soft(pixels_per_metre: f64) -> Self {
        let [position, depth, speed] = [0.02, 0.25, 0.25].map(|metres| metres * pixels_per_metre);
        Self { position, depth, speed, ..Self::EXACT }
    }

    /// Whether a body that is only pushed sideways gets up a slope, by sliding or by being lifted.
    pub fn gets_up_slopes(&self) -> bool {
        self.walks_slopes || self.climb > 0.0
    }

    /// A terrain's platforms, which keep to the same grid as bodies.
    #[inline]
    pub fn platforms<'a>(&self, terrain: &'a Terrain, time: Interval) -> Moving<'a> {
        let mut platforms = terrain.platforms().during(time);
        platforms.grid = self.grid;
        platforms
    }

    /// From a body along gravity, as far as it can be from something that it stands on. With no gravity it goes nowhere.
    pub fn feeler<'a>(&self, hull: &'a Hull, from: DVec2, gravity: f64) -> Path<'a> {
        let reach = if self.grid > 0.0 { self.grid / 2.0 } else { self.position + self.skin };
        let motion = if gravity == 0.0 { DVec2::ZERO } else { DVec2::Y * (reach + self.depth).copysign(gravity) };
        Path { hull, from, motion, slack: self.depth, one_ways: true }
    }

    /// What a controller needs to know of it.
    pub fn margins(&self) -> Margins {
        let Self { depth, skin, grid, slides_on_slopes, climb, .. } = *self;
        Margins { depth, skin, grid, slides_on_slopes, climbs_slopes: climb > 0.0, sees_to_slopes: self.gait.is_some() }
    }
}
