//! What the reader of Godot's scenes needs in order to set this solver up, without spelling its options.

use super::options::{self, FLOOR_MAX_ANGLE, MIN_SLIDE_ANGLE, MOTION_MODE, QUADRANT_SIZE};
use crate::solver::{OptionValue, SolverOption};

/// The id of the preset that a scene opens under.
pub const PRESET: &str = "godot";

/// The one to suggest for a project saved before Godot 4.5, which merges no tiles.
pub const UNMERGED_PRESET: &str = "godot-unmerged";

/// Set these two from the tiles.
pub const QUADRANT: &SolverOption = &QUADRANT_SIZE;
pub const ONE_WAY_MARGIN: &SolverOption = &options::ONE_WAY_MARGIN;

/// The player's script decides this one.
pub const GRAVITY_ON_FLOOR: &SolverOption = &options::GRAVITY_ON_FLOOR;

const OF_A_BODY: [&SolverOption; 9] = [
    &options::SAFE_MARGIN,
    &options::SNAP_LENGTH,
    &FLOOR_MAX_ANGLE,
    &options::STOP_ON_SLOPE,
    &options::CONSTANT_SPEED,
    &options::BLOCK_ON_WALL,
    &options::SLIDE_ON_CEILING,
    &options::MAX_SLIDES,
    &MIN_SLIDE_ANGLE,
];

/// The options that a `CharacterBody2D` sets. `stored` gives a property as the scene has it, if it does: a switch as 0
/// or 1, and an angle in radians. The values are not yet checked against the options' ranges.
pub fn body_options(stored: impl Fn(&str) -> Option<f64>) -> Vec<(&'static SolverOption, OptionValue)> {
    let value = |option: &'static SolverOption| {
        let number = stored(option.name)?;
        let value = match option.default {
            OptionValue::Switch(_) => OptionValue::Switch(number != 0.0),
            _ if [&FLOOR_MAX_ANGLE, &MIN_SLIDE_ANGLE].contains(&option) => OptionValue::Number(degrees(number)),
            _ => OptionValue::Number(number),
        };
        Some((option, value))
    };
    let mode = stored(MOTION_MODE.name).map(|mode| OptionValue::Word(MOTION_MODE.words[usize::from(mode != 0.0)]));
    OF_A_BODY.into_iter().filter_map(value).chain(mode.map(|mode| (&MOTION_MODE, mode))).collect()
}

/// To the thousandth, which is what the inspector's field was given before it was saved as six digits of radians.
fn degrees(radians: f64) -> f64 {
    (radians.to_degrees() * 1000.0).round() / 1000.0
}
