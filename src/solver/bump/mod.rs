//! kikito's bump.lua 3.1.7 with its `slide` response, step for step. Its one fault comes from rounding, so every
//! expression keeps the order of operations that the library's results imply.

mod boxes;
mod hit;
mod options;
mod world;

use std::sync::Arc;

use self::options::{CELL_SIZE, ONE_WAY_SLACK};
use self::world::World;
use super::interface::riders::{CARRY_RIDERS, PLATFORMS_FIRST};
use super::interface::{Advice, EngineVersion, PresetInfo, Sign, SolverInfo, Tolerance, Usage};
use crate::collision::Geometry;

const LOVE: Sign = Sign::file(&["main.lua"]);

pub const BUMP: SolverInfo = SolverInfo {
    options: &[&CELL_SIZE, &ONE_WAY_SLACK, &PLATFORMS_FIRST, &CARRY_RIDERS],
    usages: &[Usage {
        title: "LÖVE with bump.lua",
        signs: &[LOVE, Sign { files: &["lua"], words: &["bump.newWorld(", "Bump.newWorld(", ":bump_init("] }],
        preset: "bump",
    }],
    presets: &[PresetInfo {
        id: "bump",
        title: "LÖVE: bump.lua",
        summary: "bump.lua 3.1.7 step for step, sliding on a box per tile; no slopes or bounce.",
        geometry: Geometry::Tiles,
        options: &[],
    }],
    geometries: &[Geometry::Tiles, Geometry::Merged],
    tolerance: |_, _| Tolerance::BY_AXIS,
    version: |_| Some(EngineVersion::of("bump.lua 3.1.7", &[], [3, 1])),
    hand_written: false,
    advice: Advice {
        merged: "Call world:add once for each of the rects of an export with merged geometry.",
        whole_size: Some("Give world:add a whole width and height for the player, with math.floor."),
        substeps: |count, _| format!("Call world:move {count} times a step, each by 1/{count} of the motion."),
        tunings: options::tunings,
        ..Advice::GENERAL
    },
    ..SolverInfo::new("bump", "bump.lua 3.1.7's move with the slide response, step for step.", |config| {
        Arc::new(World::new(config))
    })
};
