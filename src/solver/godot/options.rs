//! The properties of a `CharacterBody2D` and of its tiles, under Godot's own names.

use glam::IVec2;

use crate::solver::interface::OptionValue::{Cell, Number, Switch, Word};
use crate::solver::interface::{Options, SolverOption};

pub const QUADRANT_SIZE: SolverOption = SolverOption {
    name: "physics_quadrant_size",
    label: "Quadrant size",
    about: "Under tiles geometry, cells are merged in squares of this size. Godot's own default is 16.",
    default: Number(1.0),
    range: 1.0..=256.0,
    whole: true,
    ..SolverOption::PLAIN
};

pub const FIRST_CELL: SolverOption = SolverOption {
    name: "first_cell",
    label: "First cell",
    about: "The cell of Godot's world at which the level's cell (0, 0) lies. It moves the quadrants and the origin.",
    default: Cell([0, 0]),
    range: -1e6..=1e6,
    whole: true,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const SAFE_MARGIN: SolverOption = SolverOption {
    name: "safe_margin",
    label: "Safe margin",
    about: "Pixels within which a surface pushes the body away.",
    default: Number(0.08),
    range: 0.0..=256.0,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const SNAP_LENGTH: SolverOption = SolverOption {
    name: "floor_snap_length",
    label: "Floor snap",
    about: "Pixels from which a body that was on the floor is put back on it.",
    default: Number(1.0),
    range: 0.0..=10_000.0,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const FLOOR_MAX_ANGLE: SolverOption = SolverOption {
    name: "floor_max_angle",
    label: "Floor max angle",
    about: "Degrees up to which a slope is a floor, and not a wall.",
    default: Number(45.0),
    range: 0.0..=180.0,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

const fn switch(name: &'static str, label: &'static str, about: &'static str) -> SolverOption {
    SolverOption { name, label, about, default: Switch(true), outlives_presets: true, ..SolverOption::PLAIN }
}

pub const STOP_ON_SLOPE: SolverOption =
    switch("floor_stop_on_slope", "Stop on slope", "Keeps a standing body from sliding down a slope.");

pub const CONSTANT_SPEED: SolverOption = SolverOption {
    default: Switch(false),
    ..switch("floor_constant_speed", "Constant speed", "Keeps the speed along a slope what it is on the flat.")
};

pub const BLOCK_ON_WALL: SolverOption =
    switch("floor_block_on_wall", "Block on wall", "Keeps the body from walking up a slope that counts as a wall.");

pub const SLIDE_ON_CEILING: SolverOption = switch(
    "slide_on_ceiling",
    "Slide on ceiling",
    "Lets a jump slide along a ceiling. Without it the rise ends there.",
);

pub const MAX_SLIDES: SolverOption = SolverOption {
    name: "max_slides",
    label: "Max slides",
    about: "The most moves in one step.",
    default: Number(4.0),
    range: 1.0..=64.0,
    whole: true,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const MOTION_MODE: SolverOption = SolverOption {
    name: "motion_mode",
    label: "Motion mode",
    about: "Floating is for top-down games: every surface is a wall, and the velocity never changes.",
    default: Word("grounded"),
    words: &["grounded", "floating"],
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const MIN_SLIDE_ANGLE: SolverOption = SolverOption {
    name: "wall_min_slide_angle",
    label: "Min slide angle",
    about: "Degrees from head-on within which a floating body stops at a wall instead of sliding.",
    default: Number(15.0),
    range: 0.0..=180.0,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const ONE_WAY_MARGIN: SolverOption = SolverOption {
    name: "one_way_margin",
    label: "One-way margin",
    about: "The deepest contact with a one-way that holds a body, in pixels.",
    default: Number(1.0),
    range: 0.0..=10_000.0,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const GRAVITY_ON_FLOOR: SolverOption = switch(
    "gravity_on_floor",
    "Gravity on floor",
    "Adds gravity in every step. Godot's script template leaves it out while the body is on the floor.",
);

pub const SHAPE_ORDER: SolverOption = SolverOption {
    name: "shape_order",
    label: "Shape order",
    about: "0 tests shapes in the order of a game's first frame. Each other number shuffles them, as later frames do.",
    default: Number(0.0),
    range: 0.0..=1e6,
    whole: true,
    ..SolverOption::PLAIN
};

pub const ALL: &[&SolverOption] = &[
    &QUADRANT_SIZE,
    &FIRST_CELL,
    &SAFE_MARGIN,
    &SNAP_LENGTH,
    &FLOOR_MAX_ANGLE,
    &STOP_ON_SLOPE,
    &CONSTANT_SPEED,
    &BLOCK_ON_WALL,
    &SLIDE_ON_CEILING,
    &MAX_SLIDES,
    &MOTION_MODE,
    &MIN_SLIDE_ANGLE,
    &ONE_WAY_MARGIN,
    &GRAVITY_ON_FLOOR,
    &SHAPE_ORDER,
];

/// Radians that Godot adds to each angle's limit.
const LEEWAY: f64 = 0.01;

/// Those that a step reads, as Godot holds them.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub margin: f32,
    pub one_way_margin: f32,
    pub snap_length: f32,
    /// Radians, with the leeway.
    pub floor_limit: f64,
    /// The same from head-on, for a floating body.
    pub head_on_limit: Option<f64>,
    pub max_slides: u32,
    pub is_floating: bool,
    pub stops_on_slopes: bool,
    pub keeps_speed: bool,
    pub blocks_on_walls: bool,
    pub slides_on_ceilings: bool,
}

impl Settings {
    pub fn new(options: &dyn Options) -> Self {
        let limit = |option| f64::from(options.number(option).to_radians() as f32) + LEEWAY;
        Self {
            margin: options.number(&SAFE_MARGIN) as f32,
            one_way_margin: options.number(&ONE_WAY_MARGIN) as f32,
            snap_length: options.number(&SNAP_LENGTH) as f32,
            floor_limit: limit(&FLOOR_MAX_ANGLE),
            head_on_limit: (options.number(&MIN_SLIDE_ANGLE) != 0.0).then(|| limit(&MIN_SLIDE_ANGLE)),
            max_slides: options.number(&MAX_SLIDES) as u32,
            is_floating: options.get(&MOTION_MODE) != MOTION_MODE.default,
            stops_on_slopes: options.is_on(&STOP_ON_SLOPE),
            keeps_speed: options.is_on(&CONSTANT_SPEED),
            blocks_on_walls: options.is_on(&BLOCK_ON_WALL),
            slides_on_ceilings: options.is_on(&SLIDE_ON_CEILING),
        }
    }
}

pub fn first_cell(options: &dyn Options) -> IVec2 {
    match options.get(&FIRST_CELL) {
        Cell(cell) => cell.into(),
        _ => IVec2::ZERO,
    }
}
