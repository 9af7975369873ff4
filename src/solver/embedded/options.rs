//! The engines' settings, and which of them bear on what.

use crate::solver::interface::OptionValue::{Number, Switch};
use crate::solver::interface::{OptionValue, Options, SolverOption, Symptom, Tuning, Values};

pub const FRICTION: SolverOption = SolverOption {
    name: "friction",
    label: "Friction",
    about: "Of the body and the level. Box2D's own default is 0.6, and Rapier's 0.5.",
    default: Number(0.0),
    range: 0.0..=100.0,
    ..SolverOption::PLAIN
};

pub const CCD: SolverOption = SolverOption {
    name: "ccd",
    label: "CCD",
    about: "Continuous collision detection: enableContinuous in Box2D, and max_ccd_substeps of 1 or 0 in Rapier.",
    default: Switch(true),
    ..SolverOption::PLAIN
};

pub const LOCK_ROTATION: SolverOption = SolverOption {
    name: "lock_rotation",
    label: "Lock rotation",
    about: "Keeps the body upright.",
    default: Switch(true),
    ..SolverOption::PLAIN
};

pub const PIXELS_PER_METRE: SolverOption = SolverOption {
    name: "pixels_per_metre",
    label: "Pixels per metre",
    about: "The engine's margins are in metres, so this changes results. It is 1 for a game that gives the engine pixels.",
    default: Number(16.0),
    range: 0.1..=1e4,
    outlives_presets: true,
    ..SolverOption::PLAIN
};

pub const OFFSET: SolverOption = SolverOption {
    name: "offset",
    label: "Offset",
    about: "Pixels kept between the body and every surface. An opening needs twice this to spare.",
    default: Number(0.16),
    range: 1e-4..=100.0,
    ..SolverOption::PLAIN
};

pub const AUTOSTEP: SolverOption = SolverOption {
    name: "autostep",
    label: "Autostep",
    about: "The tallest step that the body climbs, in pixels; 0 for none.",
    default: Number(0.0),
    range: 0.0..=1e4,
    ..SolverOption::PLAIN
};

pub const SNAP: SolverOption = SolverOption {
    name: "snap",
    label: "Snap",
    about: "Pixels from which the body snaps down to the ground; 0 for never.",
    default: Number(0.0),
    range: 0.0..=1e4,
    ..SolverOption::PLAIN
};

pub const SNAP_SHARE: SolverOption = SolverOption {
    name: "snap_share",
    label: "Snap share",
    about: "The snap as a share of the body's height, used while snap is 0. Rapier's own default is 0.2.",
    default: Number(0.0),
    range: 0.0..=10.0,
    ..SolverOption::PLAIN
};

pub const LEGACY: SolverOption = SolverOption {
    name: "legacy",
    label: "Before 0.35",
    about: "Imitates Rapier before 0.35: its contact margins and softness, and a snap only after a move downwards.",
    default: Switch(false),
    ..SolverOption::PLAIN
};

/// For a dynamic body. `keep_ccd_on` says that in the engine's own words.
pub fn tunings(symptom: Symptom, options: &dyn Options, keep_ccd_on: fn(OptionValue) -> String) -> Vec<Tuning> {
    match symptom {
        Symptom::Catches if options.number(&FRICTION) > 0.0 => vec![Tuning {
            option: &FRICTION,
            values: Values::One(Number(0.0)),
            id: "zero-friction",
            title: |_| "Set friction to zero".into(),
            how: |_| "Give the player's collider zero friction, combined so that the level's cannot raise it.".into(),
            why_not: None,
        }],
        Symptom::GetsIn { .. } if !options.is_on(&CCD) => vec![Tuning {
            option: &CCD,
            values: Values::One(Switch(true)),
            id: "ccd",
            title: |_| "Turn on continuous collision detection".into(),
            how: keep_ccd_on,
            why_not: None,
        }],
        _ => Vec::new(),
    }
}
