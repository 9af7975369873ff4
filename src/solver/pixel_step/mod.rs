//! How GameMaker games and many hand-written ones move: in whole pixels, one at a time.

mod walk;

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use self::walk::{NAME, PixelStep};
use super::interface::OptionValue::{Number, Switch};
use super::interface::riders::{CARRY_RIDERS, PLATFORMS_FIRST};
use super::interface::{
    Advice, Config, Memory, Options, PresetInfo, Sign, SolverInfo, SolverOption, Symptom, Tolerance, Tuning, Usage,
    Values,
};
use crate::collision::Geometry;
use crate::geometry::tolerance::NOTICEABLE;

const REMAINDER: SolverOption = SolverOption {
    name: "remainder",
    label: "Remainder",
    about: "Keeps the part of a pixel that a step leaves over. Without it a move is truncated, as a pygame Rect's is.",
    default: Switch(true),
    ..SolverOption::PLAIN
};

const STEP_UP: SolverOption = SolverOption {
    name: "step_up",
    label: "Step up",
    about: "Pixels that the body may climb to go one pixel sideways. 1 takes it up a 45 degree slope.",
    default: Number(0.0),
    range: 0.0..=256.0,
    whole: true,
    ..SolverOption::PLAIN
};

pub const PIXEL_STEP: SolverInfo = SolverInfo {
    options: &[&REMAINDER, &STEP_UP, &PLATFORMS_FIRST, &CARRY_RIDERS],
    likely: &["pixel-perfect"],
    usages: &[
        Usage { title: "GameMaker", signs: &[Sign::file(&["yyp"])], preset: "gamemaker" },
        Usage {
            title: "macroquad's platformer crate",
            signs: &[Sign::in_cargo_toml(&["macroquad-platformer"])],
            preset: "pixel-perfect",
        },
        Usage {
            title: "pygame",
            signs: &[Sign { files: &["py"], words: &["import pygame", "from pygame"] }],
            preset: "pygame",
        },
    ],
    presets: &[
        PresetInfo {
            id: "pixel-perfect",
            title: "Hand-written: a pixel at a time",
            summary: "Whole pixels with a remainder, one at a time, x first; only Follow slopes gets it up a slope.",
            geometry: Geometry::Tiles,
            options: &[],
        },
        PresetInfo {
            id: "gamemaker",
            title: "GameMaker: a pixel at a time",
            summary: "The usual place_meeting loop, with a remainder and a 1 px climb for slopes; not move_and_collide.",
            geometry: Geometry::Tiles,
            options: &[(&STEP_UP, Number(1.0))],
        },
        PresetInfo {
            id: "pygame",
            title: "pygame: a Rect",
            summary: "Each move is truncated to whole pixels, as by Rect.move_ip, and stops at the first solid; not FRect.",
            geometry: Geometry::Tiles,
            options: &[(&REMAINDER, Switch(false))],
        },
    ],
    tolerance,
    memory: Memory::Remainder,
    advice: Advice { tunings, ..Advice::GENERAL },
    ..SolverInfo::new(NAME, "Moves whole pixels one at a time, x first, until one is blocked.", |config| {
        Arc::new(prepare(config))
    })
};

fn prepare(Config { options, .. }: Config) -> PixelStep {
    PixelStep { keeps_remainder: options.is_on(&REMAINDER), step_up: options.number(&STEP_UP) as u32 }
}

/// Rounding moves a step's end by up to a pixel on each axis. Without a remainder, every substep loses that much.
fn tolerance(options: &dyn Options, substeps: u32) -> Tolerance {
    let roundings = if options.is_on(&REMAINDER) { 1 } else { substeps };
    Tolerance {
        position: SQRT_2 * f64::from(roundings) + NOTICEABLE,
        grid: 1.0,
        truncates: !options.is_on(&REMAINDER),
        climb: options.number(&STEP_UP),
        ..Tolerance::BY_AXIS
    }
}

fn tunings(symptom: Symptom, _: Geometry, options: &dyn Options) -> Vec<Tuning> {
    let higher: Vec<_> = [1.0, 2.0].into_iter().filter(|&pixels| pixels > options.number(&STEP_UP)).collect();
    if symptom != Symptom::Trips || higher.is_empty() {
        return Vec::new();
    }
    vec![Tuning {
        option: &STEP_UP,
        values: Values::Rising(higher),
        id: "step-up",
        title: |pixels| format!("Step up by {pixels} px"),
        how: |pixels| format!("When a pixel sideways is blocked, try it again up to {pixels} px higher."),
        why_not: Some("It climbs only a step in a floor, and needs the headroom."),
    }]
}
