//! Godot 4.6's `move_and_slide`, bit for bit. Several of its faults come from rounding, so everything is in `f32`, and
//! each expression keeps Godot's order of operations even where algebra would shorten it.

mod advice;
mod asker;
mod axes;
mod blame;
mod convex;
mod cut;
mod facing;
mod layout;
mod motion;
mod numbers;
mod options;
mod order;
mod pair;
mod quadrant;
#[cfg(feature = "_formats")]
pub mod scene;
mod shape;
mod slide;
mod space;
mod world;

use std::sync::Arc;

use self::options::{GRAVITY_ON_FLOOR, QUADRANT_SIZE, SHAPE_ORDER, Settings};
use self::world::{NAME, World};
use super::interface::{
    Cost, EngineVersion, Gait, Memory, OptionValue, Options, PresetInfo, Shapes, Sign, SolverInfo, Tolerance, Usage,
};
use crate::collision::Geometry;

pub const GODOT: SolverInfo = SolverInfo {
    options: options::ALL,
    usages: &[Usage { title: "Godot", signs: &[Sign::file(&["project.godot"])], preset: "godot" }],
    presets: &[
        PresetInfo {
            id: "godot",
            title: "Godot: 4.5 and later",
            summary: "Godot 4.6's move_and_slide bit for bit, on tiles merged by quadrant; no rigid bodies.",
            geometry: Geometry::Tiles,
            options: &[(&QUADRANT_SIZE, OptionValue::Number(advice::MERGING))],
        },
        PresetInfo {
            id: "godot-unmerged",
            title: "Godot: unmerged, as up to 4.4",
            summary: "The same on a shape per tile, which is the nearest to Godot 4.0 to 4.4; those were not run.",
            geometry: Geometry::Tiles,
            options: &[],
        },
    ],
    version: |_| Some(EngineVersion::of("Godot 4.6", &[], [4, 6])),
    tolerance,
    shapes: Shapes::NoBevels,
    memory: Memory::Contacts,
    cost: Cost::Heavy,
    is_single_precision: true,
    shuffled_by: Some(&SHAPE_ORDER),
    hand_written: false,
    advice: advice::ADVICE,
    ..SolverInfo::new(NAME, "Godot 4.6's move_and_slide, bit for bit.", |config| Arc::new(World::new(config)))
};

/// Pixels of rounding that are forgiven: three of the steps between `f32` positions at 160,000 px.
const ROUNDING: f64 = 0.05;

/// The share of the margin at which a body comes to rest, since recovery never quite finishes.
const RESTING: f64 = 0.85;

fn tolerance(options: &dyn Options, _: u32) -> Tolerance {
    let settings = Settings::new(options);
    let margin = options.number(&options::SAFE_MARGIN);
    let is_grounded = !settings.is_floating;
    let gait = Gait {
        steepest_floor: is_grounded.then_some(settings.floor_limit),
        snap: if is_grounded { f64::from(settings.snap_length).max(margin) } else { 0.0 },
        head_on: if is_grounded { slide::STRAIGHT_DOWN } else { settings.head_on_limit.unwrap_or(0.0) },
        slack: margin.min(options::SAFE_MARGIN.default.as_number()) + ROUNDING,
        rests_without_gravity: !options.is_on(&GRAVITY_ON_FLOOR),
    };
    Tolerance {
        position: margin + ROUNDING,
        depth: margin + ROUNDING,
        skin: RESTING * margin,
        gait: Some(gait),
        ..Tolerance::EXACT
    }
}
