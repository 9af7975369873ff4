//! What a solver's users can change, in their engine's words. Whether a change helps is for the check to prove.

use super::{OptionValue, Options, SolverOption};
use crate::collision::{Geometry, Terrain};

/// What a body does wrong, as far as a solver needs to know to name the settings that bear on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    /// It is stopped or thrown while it moves along a surface.
    Catches,
    /// It gets into or through a solid, moving `stride` pixels in a substep.
    GetsIn { stride: f64 },
    /// It is stopped by a tiny step that is really there.
    Trips,
    /// It is lifted onto a one-way that it fell short of.
    IsLifted,
    /// It meets nothing, because the engine has failed to build the collision there.
    IsLost,
}

/// One option that is worth changing.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub option: &'static SolverOption,
    pub values: Values,
    /// Its name in JSON.
    pub id: &'static str,
    /// As an instruction, such as "Raise the tile bias to 24".
    pub title: fn(OptionValue) -> String,
    /// What to change in the user's own engine.
    pub how: fn(OptionValue) -> String,
    /// Where the solver knows why it would fail.
    pub why_not: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Values {
    One(OptionValue),
    /// Ever stronger, of which the first that cures is the fix.
    Rising(Vec<f64>),
}

#[derive(Clone, Copy, Debug)]
pub struct Advice {
    /// How a game with other collision code comes to move as this solver does.
    pub adopt: &'static str,
    /// How to collide with only the exposed faces.
    pub outline: &'static str,
    /// How to collide with merged rectangles.
    pub merged: &'static str,
    /// How to give the body a size in whole pixels, if rounding makes a fractional one catch.
    pub whole_size: Option<&'static str>,
    /// How to take this many substeps at this rate.
    pub substeps: fn(u32, f64) -> String,
    /// How to keep to this fall speed.
    pub max_fall: fn(f64) -> String,
    /// Why a thicker wall would not help in a geometry, where the solver has a reason of its own.
    pub why_not_thicker: fn(Geometry) -> Option<&'static str>,
    /// Why a geometry is never a cure, whatever a trial with one body shows.
    pub why_not_geometry: fn(Geometry) -> Option<&'static str>,
    /// Whether its users have one call to move a body with, and so can take neither substeps nor another solver.
    pub has_fixed_method: bool,
    pub tunings: fn(Symptom, Geometry, &dyn Options) -> Vec<Tuning>,
    /// Ways to a better place in the engine's world for this terrain, the simplest first.
    pub moves: fn(&Terrain, &dyn Options) -> Vec<Move>,
}

impl Advice {
    /// For collision code that its user wrote.
    pub const GENERAL: Self = Self {
        adopt: "Move the body yourself, as the manual says that this solver does.",
        outline: "Never push through a face that lies against another solid; the export lists the exposed ones.",
        merged: "Make one collider for each of the rects of an export with merged geometry.",
        whole_size: None,
        substeps: |count, _| format!("Move and resolve {count} times a step, each by 1/{count} of the motion."),
        max_fall: |speed| format!("Clamp the downward velocity to {speed} px/s after adding gravity."),
        why_not_thicker: |_| None,
        why_not_geometry: |_| None,
        has_fixed_method: false,
        tunings: |_, _, _| Vec::new(),
        moves: |_, _| Vec::new(),
    };
}

/// A level's new place, and another option that must change with it.
pub struct Move {
    pub place: Tuning,
    pub also: Option<(&'static SolverOption, OptionValue)>,
}
