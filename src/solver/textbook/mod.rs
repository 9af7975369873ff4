//! What people write in their own games. Their bugs are the point, so none may be mended.

mod pass;
mod pushes;

use std::sync::Arc;

use self::pass::Method;
use super::interface::riders::{CARRY_RIDERS, PLATFORMS_FIRST};
use super::interface::{Advice, PresetInfo, Resolution, SolverInfo, SolverOption, Tolerance};
use crate::collision::Geometry;

const OPTIONS: &[&SolverOption] = &[&PLATFORMS_FIRST, &CARRY_RIDERS];

pub const PUSH_X: SolverInfo = SolverInfo {
    options: OPTIONS,
    tolerance: |_, _| Tolerance::BY_AXIS,
    ..SolverInfo::new("push-x", "Moves on both axes, then pushes out of each collider along x.", |_| {
        Arc::new(Method::PushX)
    })
};

pub const PUSH_Y: SolverInfo = SolverInfo {
    options: OPTIONS,
    tolerance: |_, _| Tolerance::BY_AXIS,
    ..SolverInfo::new("push-y", "Moves on both axes, then pushes out of each collider along y.", |_| {
        Arc::new(Method::PushY)
    })
};

pub const LEAST_PENETRATION: SolverInfo = SolverInfo {
    options: OPTIONS,
    likely: &["least-penetration"],
    presets: &[PresetInfo {
        id: "least-penetration",
        title: "Hand-written: least penetration",
        summary: "Moves on both axes, then pushes out of each tile along the smaller overlap; no engine in particular.",
        geometry: Geometry::Tiles,
        options: &[],
    }],
    resolution: Resolution::LeastOverlap,
    ..SolverInfo::new(
        "least-penetration",
        "Moves on both axes, then pushes out of each collider along the smaller overlap.",
        |_| Arc::new(Method::LeastPenetration),
    )
};

pub const AXIS_SPLIT: SolverInfo = SolverInfo {
    options: OPTIONS,
    likely: &["axis-split"],
    presets: &[PresetInfo {
        id: "axis-split",
        title: "Hand-written: one axis at a time",
        summary: "Moves in x and pushes out, then does the same in y; it neither sweeps nor slides up slopes.",
        geometry: Geometry::Tiles,
        options: &[],
    }],
    tolerance: |_, _| Tolerance::BY_AXIS,
    advice: Advice { adopt: "Move in x and push out against the motion, then do the same in y.", ..Advice::GENERAL },
    ..SolverInfo::new("axis-split", "Moves in x and pushes out against the motion, then does the same in y.", |_| {
        Arc::new(Method::AxisSplit)
    })
};
