//! Phaser 4.3's Arcade Physics, step for step. Exact ties decide what happens, so every expression keeps the order of
//! operations that Phaser's results imply, even where algebra would shorten it.

mod body;
mod group;
mod layer;
mod level;
mod options;
mod platform;
mod shortlist;
mod tree;

use std::sync::Arc;

use self::level::Level;
use self::options::{FORCE_X, ORIGIN, OVERLAP_BIAS, TILE_BIAS};
use super::interface::{
    Advice, Bias, EngineVersion, OptionValue, PresetInfo, Sign, SolverInfo, SolverOption, Tolerance, Usage,
};
use crate::collision::Geometry;

/// Phaser places a sprite by its centre unless told otherwise.
const CENTRED: &[(&SolverOption, OptionValue)] = &[(&ORIGIN, OptionValue::Number(0.5))];

pub const ARCADE: SolverInfo = SolverInfo {
    options: &[&TILE_BIAS, &OVERLAP_BIAS, &FORCE_X, &ORIGIN],
    likely: &["phaser-layer"],
    usages: &[
        Usage {
            title: "Phaser Arcade, on a tilemap layer",
            signs: &[Sign::PHASER, Sign::in_scripts(&["setCollision"])],
            preset: "phaser-layer",
        },
        Usage {
            title: "Phaser Arcade, on a static group",
            signs: &[Sign::PHASER, Sign::in_scripts(&["staticGroup"])],
            preset: "phaser-group",
        },
        Usage { title: "Phaser, taken as Arcade on a tilemap layer", signs: &[Sign::PHASER], preset: "phaser-layer" },
    ],
    presets: &[
        PresetInfo {
            id: "phaser-layer",
            title: "Phaser Arcade: tilemap layer",
            summary: "Phaser 4.3 step for step against a tilemap layer; no slopes, bounce or drag.",
            geometry: Geometry::Outline,
            options: CENTRED,
        },
        PresetInfo {
            id: "phaser-group",
            title: "Phaser Arcade: static group",
            summary: "Phaser 4.3 step for step against a static body per tile, made row by row; no slopes, bounce or drag.",
            geometry: Geometry::Tiles,
            options: CENTRED,
        },
    ],
    tolerance: |_, _| Tolerance::BY_AXIS,
    bias: |geometry| Some(if geometry == Geometry::Outline { Bias::Tile } else { Bias::Overlap }),
    version: |_| Some(EngineVersion::of("Phaser 4.3", &[], [4, 3])),
    hand_written: false,
    advice: Advice {
        outline: "Collide with a tilemap layer (setCollision) instead of a static group.",
        merged: "Make one static body for each of the rects of an export with merged geometry.",
        substeps: |count, hz| {
            format!("Set the Arcade world's fps to {}; setMaxVelocity does not substep.", hz * f64::from(count))
        },
        max_fall: |speed| format!("Call body.setMaxVelocityY({speed})."),
        why_not_thicker: |geometry| {
            let why = "A tilemap layer ignores an overlap deeper than the tile bias, however thick the wall.";
            (geometry == Geometry::Outline).then_some(why)
        },
        tunings: options::tunings,
        ..Advice::GENERAL
    },
    ..SolverInfo::new("arcade", "Phaser 4.3's Arcade Physics, step for step.", |config| Arc::new(Level::new(config)))
};
