//! The settings of a game that uses bump, and which of them bear on what.

use crate::collision::Geometry;
use crate::solver::interface::OptionValue::Number;
use crate::solver::interface::{Options, SolverOption, Symptom, Tuning, Values};

pub const CELL_SIZE: SolverOption = SolverOption {
    name: "cell_size",
    label: "Cell size",
    about: "What bump.newWorld is given. A floor or wall on a line of that grid seldom catches.",
    default: Number(64.0),
    range: 1.0..=1e5,
    ..SolverOption::PLAIN
};

pub const ONE_WAY_SLACK: SolverOption = SolverOption {
    name: "one_way_slack",
    label: "One-way slack",
    about: "The game's filter ignores a one-way once the body's feet are more than this many pixels below its top.",
    default: Number(0.0),
    range: 0.0..=1e3,
    ..SolverOption::PLAIN
};

/// Pixels. Far more than any rounding, and far less than anybody sees.
const ENOUGH_SLACK: f64 = 0.001;

pub fn tunings(symptom: Symptom, _: Geometry, options: &dyn Options) -> Vec<Tuning> {
    if !matches!(symptom, Symptom::GetsIn { .. }) || options.number(&ONE_WAY_SLACK) >= ENOUGH_SLACK {
        return Vec::new();
    }
    vec![Tuning {
        option: &ONE_WAY_SLACK,
        values: Values::One(Number(ENOUGH_SLACK)),
        id: "one-way-slack",
        title: |slack| format!("Give one-ways {slack} px of slack"),
        how: |slack| format!("In the filter, ignore a one-way only if y + h > its top + {slack}."),
        why_not: None,
    }]
}
