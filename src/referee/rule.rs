//! What there is to say about a kind of finding.

use super::case::{Case, Sighting};
use super::{Account, Cause};
use crate::collision::{Geometry, Terrain};
use crate::geometry::{Face, Hull, Rect};
use crate::solver::Tolerance;

/// All that Snagless knows about one kind of finding.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// As a heading.
    pub title: &'static str,
    /// In a few words, for a list, where its cause says no more.
    pub brief: &'static str,
    pub class: Class,
    pub detection: Detection,
    /// The heading of all its findings with one cause, such as "Snags on seams".
    pub problem: fn(Option<Cause>) -> &'static str,
    /// What a finding of it says.
    pub sentence: fn(&Found) -> String,
    /// What people try, in the order in which to list it. The check offers only what it has proved.
    pub remedies: fn(Option<Cause>) -> Vec<Remedy>,
    pub look: Look,
}

impl Rule {
    /// The kind and a cause in a few words, for a list.
    pub fn reason(&self, cause: Option<Cause>) -> &'static str {
        cause.and_then(Cause::words).map_or(self.brief, |words| words.brief)
    }
}

/// The sort of trouble that a kind is, which decides how it is reviewed, probed again and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Motion along a surface is lost.
    Caught,
    /// The body is moved off its path.
    Thrown,
    /// The body crosses a face.
    Through,
    /// The body stays in a solid.
    Inside,
    /// The body moves as it should, and its game is told something false about it.
    Misled,
    /// The level itself is wrong, and no run is needed to show it.
    Flaw,
}

impl Class {
    /// Whether it happens to a body that is moving along a surface.
    pub fn is_on_surface(self) -> bool {
        matches!(self, Self::Caught | Self::Thrown | Self::Misled)
    }

    /// Whether it comes of how deep a step goes.
    pub fn is_by_depth(self) -> bool {
        matches!(self, Self::Through | Self::Inside)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Detection {
    /// By the referee. A kind that takes several steps to see has no tests, and a watch in the `Referee` instead.
    InPlay {
        tests: &'static [StepTest],
        /// What happened in the step, as one plain sentence.
        account: fn(&Account, Sighting) -> String,
    },
    /// By the check, on each stretch of solid surface.
    OnSurface { find: fn(&Survey) -> Option<Flaw>, matters: Matters },
    /// By the solver, as it builds its colliders.
    WhenBuilt,
}

/// When a flaw is more than minor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matters {
    IfItCatches,
    /// Always, but under a controller with a gait it stands only if a run is kept out.
    IfItBlocks,
}

/// A way to tell that a step which was not exact has a fault.
#[derive(Clone, Copy, Debug)]
pub struct StepTest {
    pub(super) precedence: Precedence,
    pub(super) test: fn(&Case) -> Option<Sighting>,
}

/// A step has at most one fault: that of the first test to find one, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    PassedThrough,
    Thrown,
    EndedInside,
    Deflected,
    Stopped,
    Bounced,
    Repelled,
}

/// A stretch of solid surface, and the body that is to use it.
pub struct Survey<'a> {
    pub terrain: &'a Terrain,
    pub face: Face,
    pub player: &'a Hull,
    /// Of the solver that moves it.
    pub tolerance: Tolerance,
}

/// Something wrong with the level itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flaw {
    pub place: Rect,
    /// Its height or width, in pixels.
    pub measure: f64,
}

/// What the sentence of a finding is made of.
pub struct Found {
    /// Such as "The player going left". `None` where no body had to move to show it.
    pub who: Option<String>,
    /// Such as "floor".
    pub surface: &'static str,
    pub cause: Option<Cause>,
    /// The measure of a flaw, rounded for reading.
    pub size: f64,
}

impl Found {
    /// "The player going left stops on this floor, held by friction.", for the verb "stops on".
    pub(super) fn told(&self, verb: &str) -> String {
        let who = self.who.as_deref().unwrap_or("A body");
        let why = self.cause.and_then(Cause::words).map(|words| format!(", {}", words.clause));
        format!("{who} {verb} this {}{}.", self.surface, why.unwrap_or_default())
    }
}

/// A sort of change that might cure a finding. The check works out which, if any, apply to the game at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Each geometry that has fewer seams than the game's.
    FewerSeams,
    Geometry(Geometry),
    /// Each of the solver's own options that has one value to try.
    SolverOption,
    /// Each of those that can be raised until it is enough.
    StrongerOption,
    /// Another place for the level in the engine's world.
    NearerOrigin,
    /// The solvers that a game with this one might move to.
    OtherSolver,
    ExactSolver,
    MoreSubsteps,
    LowerSpeed,
    Bevel,
    Capsule,
    SmallerBody,
    /// A body whose width and height are whole pixels.
    WholeSize,
    ThickerWall,
    /// An empty cell between a wall and each one-way beside it.
    FreeCell,
    /// A limit on the length of a frame.
    ShorterFrame,
    SnapVertices,
}

/// How a kind is drawn. Each has a marker of its own shape, so that it reads without colour.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// As `0xrrggbb`.
    pub colour: u32,
    /// About the origin and of radius 1, each with the degrees by which it is turned.
    pub marker: &'static [(Part, f64)],
    /// Screen points inside the surface at which its strip runs, so that several kinds fit on one stretch.
    pub strip_depth: f64,
}

/// A convex part of a marker.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// By half its width and height.
    Bar(f64, f64),
    /// With a vertex at the top, and its centre `drop` below the origin.
    Regular {
        sides: usize,
        radius: f64,
        drop: f64,
    },
    Circle {
        radius: f64,
    },
}
