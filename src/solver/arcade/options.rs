//! Arcade's settings, and which of them bear on what.

use crate::collision::Geometry;
use crate::solver::interface::OptionValue::{Number, Switch};
use crate::solver::interface::{Options, SolverOption, Symptom, Tuning, Values};

pub const TILE_BIAS: SolverOption = SolverOption {
    name: "tile_bias",
    label: "Tile bias",
    about: "Phaser's tileBias: a tile layer ignores an overlap deeper than this many pixels.",
    default: Number(16.0),
    range: 0.0..=1e5,
    ..SolverOption::PLAIN
};

pub const OVERLAP_BIAS: SolverOption = SolverOption {
    name: "overlap_bias",
    label: "Overlap bias",
    about: "Phaser's overlapBias: a static body ignores an overlap deeper than the step's motion plus this many pixels.",
    default: Number(4.0),
    range: 0.0..=1e5,
    ..SolverOption::PLAIN
};

pub const FORCE_X: SolverOption = SolverOption {
    name: "force_x",
    label: "Force x",
    about: "Phaser's forceX: resolves x before y against static bodies.",
    default: Switch(false),
    ..SolverOption::PLAIN
};

pub const ORIGIN: SolverOption = SolverOption {
    name: "origin",
    label: "Origin",
    about: "The sprite's origin as a fraction of its size, which changes only rounding.",
    default: Number(0.0),
    range: 0.0..=1.0,
    ..SolverOption::PLAIN
};

pub fn tunings(symptom: Symptom, geometry: Geometry, options: &dyn Options) -> Vec<Tuning> {
    let on_layer = geometry == Geometry::Outline;
    match symptom {
        Symptom::Trips | Symptom::IsLost => Vec::new(),
        Symptom::IsLifted if on_layer => vec![less_tile_bias(options)],
        Symptom::IsLifted => Vec::new(),
        Symptom::Catches if on_layer => Vec::new(),
        Symptom::Catches => vec![other_axis_first(options)],
        Symptom::GetsIn { stride } if on_layer => {
            let why_not = Some("A tilemap layer never reads the overlap bias; it obeys the tile bias.");
            vec![Tuning { why_not, ..more_overlap_bias(stride, options) }, more_tile_bias(stride, options)]
        }
        Symptom::GetsIn { stride } => vec![more_overlap_bias(stride, options)],
    }
}

fn other_axis_first(options: &dyn Options) -> Tuning {
    Tuning {
        option: &FORCE_X,
        values: Values::One(Switch(!options.is_on(&FORCE_X))),
        id: "force-x",
        title: |value| format!("Turn force-x {}", if value == Switch(true) { "on" } else { "off" }),
        how: |value| format!("Set forceX: {value} in the Arcade config."),
        why_not: None,
    }
}

fn more_overlap_bias(stride: f64, options: &dyn Options) -> Tuning {
    Tuning {
        option: &OVERLAP_BIAS,
        values: Values::One(Number(stride.max(4.0 * options.number(&OVERLAP_BIAS)).ceil())),
        id: "overlap-bias",
        title: |bias| format!("Raise the overlap bias to {bias}"),
        how: |bias| format!("Set overlapBias: {bias} in the Arcade config."),
        why_not: None,
    }
}

fn more_tile_bias(stride: f64, options: &dyn Options) -> Tuning {
    let biases = [1.0, 1.5, 2.0].map(|times| (stride * times).ceil());
    Tuning {
        option: &TILE_BIAS,
        values: Values::Rising(biases.into_iter().filter(|&bias| bias > options.number(&TILE_BIAS)).collect()),
        id: "tile-bias",
        title: |bias| format!("Raise the tile bias to {bias}"),
        how: |bias| format!("Set tileBias: {bias} in the Arcade config."),
        why_not: None,
    }
}

fn less_tile_bias(options: &dyn Options) -> Tuning {
    let biases = [0.75, 0.5, 0.25].map(|share| (options.number(&TILE_BIAS) * share).floor());
    Tuning {
        values: Values::Rising(biases.into()),
        title: |bias| format!("Lower the tile bias to {bias}"),
        ..more_tile_bias(0.0, options)
    }
}
