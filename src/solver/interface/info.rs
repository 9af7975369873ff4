use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Advice, AnyMechanics, Bias, BodySpec, Config, OptionValue, Options, SolverOption, Tolerance, Usage};
use crate::collision::Geometry;
use crate::geometry::{BodyShape, Hull};

/// A solver's description of itself. What a caller may do with a solver follows from this, never from its name.
#[derive(Clone, Copy, Debug)]
pub struct SolverInfo {
    /// In files and on the command line.
    pub name: &'static str,
    /// One sentence on how it moves a body.
    pub summary: &'static str,
    pub options: &'static [&'static SolverOption],
    pub presets: &'static [PresetInfo],
    /// The ids of those that so many games use that they are tried when a game names none.
    pub likely: &'static [&'static str],
    /// How to tell from a game's files which preset it has.
    pub usages: &'static [Usage],
    /// The engine that it stands for with these options; `None` for code that people write themselves.
    pub version: fn(&dyn Options) -> Option<EngineVersion>,
    /// With these options, in a step of this many substeps.
    pub tolerance: fn(&dyn Options, u32) -> Tolerance,
    /// Which of its options, in a geometry, can lift a body onto a one-way.
    pub bias: fn(Geometry) -> Option<Bias>,
    pub shapes: Shapes,
    /// Those that its engine can be given. No other is offered as a fix.
    pub geometries: &'static [Geometry],
    pub memory: Memory,
    /// Whether a body can be copied so that the copy goes on exactly as it would, and so be compared and resumed.
    pub cloneable: bool,
    pub cost: Cost,
    /// Whether it keeps a velocity in 32 bits, so that one that a script sets is rounded before gravity is added.
    pub is_single_precision: bool,
    /// Where the order of its colliders drifts as a game runs, the option that shuffles them.
    pub shuffled_by: Option<&'static SolverOption>,
    pub resolution: Resolution,
    /// Whether it moves a body just as the referee would, so that no other solver can do better.
    pub is_exact: bool,
    /// Whether its users wrote it themselves, and so can change the method.
    pub hand_written: bool,
    /// Whether this build has it. Files may name one that it lacks.
    pub is_built: bool,
    pub advice: Advice,
    /// Must be cheap: whatever costs as much as the level is large waits until a body needs it.
    pub(in crate::solver) prepare: fn(Config) -> Arc<dyn AnyMechanics>,
}

impl SolverInfo {
    /// Precise, quick, hand-written code with no options, which most solvers differ from in a few fields.
    pub(in crate::solver) const fn new(
        name: &'static str,
        summary: &'static str,
        prepare: fn(Config) -> Arc<dyn AnyMechanics>,
    ) -> Self {
        Self {
            name,
            summary,
            options: &[],
            presets: &[],
            likely: &[],
            usages: &[],
            version: |_| None,
            tolerance: |_, _| Tolerance::EXACT,
            bias: |_| None,
            shapes: Shapes::BoxesAndCircles,
            geometries: Geometry::ALL,
            memory: Memory::None,
            cloneable: true,
            cost: Cost::Light,
            is_single_precision: false,
            shuffled_by: None,
            resolution: Resolution::Direct,
            is_exact: false,
            hand_written: true,
            is_built: true,
            advice: Advice::GENERAL,
            prepare,
        }
    }

    pub fn reads(&self, option: &SolverOption) -> bool {
        self.options.iter().any(|own| own.name == option.name)
    }
}

/// The releases of an engine that a verdict holds for. A release is the major and minor version of a crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineVersion {
    /// Such as "Rapier 0.36".
    pub name: &'static str,
    /// Those by which a Rust game has this engine.
    pub crates: &'static [&'static str],
    pub releases: RangeInclusive<[u32; 2]>,
    /// Those too for which no other options come nearer.
    pub nearest_for: RangeInclusive<[u32; 2]>,
}

impl EngineVersion {
    /// For a solver that has only one release to offer.
    pub(in crate::solver) fn of(name: &'static str, crates: &'static [&'static str], release: [u32; 2]) -> Self {
        Self { name, crates, releases: release..=release, nearest_for: [0, 0]..=[u32::MAX; 2] }
    }
}

/// The bodies that a solver can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    BoxesAndCircles,
    /// Upright capsules too.
    NoBevels,
    /// Capsules and bevelled boxes too.
    Any,
}

impl Shapes {
    pub fn includes(self, body: &BodySpec) -> bool {
        match (self, body.hull()) {
            (Self::BoxesAndCircles, Hull::Polygon { .. }) => false,
            (Self::NoBevels, Hull::Polygon { .. }) => body.shape == BodyShape::Capsule,
            _ => true,
        }
    }
}

/// What a solver carries from step to step besides the body's pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The same pose and velocity always give the same step, so a step can be worked out again from a recording.
    None,
    /// Less than a pixel of motion. It shifts when a body arrives, but not what happens when it does.
    Remainder,
    /// Its contacts. What happens at a seam depends on how the body has settled, so only a run can find out.
    Contacts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// A step takes well under a microsecond.
    Light,
    /// A step takes microseconds, or each body builds a world, so callers try fewer runs.
    Heavy,
}

impl Cost {
    /// Whichever of two amounts of work suits it.
    pub fn choose<T>(self, light: T, heavy: T) -> T {
        match self {
            Self::Light => light,
            Self::Heavy => heavy,
        }
    }
}

/// How a solver parts a body from a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// It puts the body where a rule of its own says.
    Direct,
    /// It puts the body out by the least overlap that has a live face.
    LeastOverlap,
    /// By impulses: a body sinks in, is pushed back over some steps, and feels friction.
    RigidBody,
    /// By repeated casts within margins, which can stall a body on any surface.
    Kinematic,
}

impl Resolution {
    /// Whether it strays from exact motion even on a seamless surface, so that a fault needs a control run to stand.
    pub fn is_soft(self) -> bool {
        matches!(self, Self::RigidBody | Self::Kinematic)
    }
}

/// A usual way in which games use a solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PresetInfo {
    /// For `--preset`.
    pub id: &'static str,
    /// "Engine: setup".
    pub title: &'static str,
    /// One line on what it models and what it does not.
    pub summary: &'static str,
    pub geometry: Geometry,
    /// Those that are not at their defaults.
    pub options: &'static [(&'static SolverOption, OptionValue)],
}
