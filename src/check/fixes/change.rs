use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::Snap;
use crate::check::Subject;
use crate::check::study::Variant;
use crate::collision::{Geometry, Material, Platform, Platforms, Terrain};
use crate::geometry::{BodyShape, CellRect};
use crate::sim::Physics;
use crate::solver::{OptionValue, Solver, SolverOption, Tuning};

/// One thing to change in a level or its physics.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Geometry(Geometry),
    Solver(Solver),
    Substeps(u32),
    BulletSpeed(f64),
    RunSpeed(f64),
    JumpSpeed(f64),
    DashSpeed(f64),
    MaxFall(f64),
    Option(OptionChange),
    Bevel(f64),
    Shape(BodyShape),
    Body(DVec2),
    /// The body's size in whole pixels.
    WholeSize(DVec2),
    /// Makes these cells solid, which is `by` cells more than the wall had.
    Thicken {
        cells: CellRect,
        by: i32,
    },
    Snap(Snap),
    /// Empties these cells, which hold one-ways.
    FreeCells(Vec<IVec2>),
    /// Limits a frame to this many seconds.
    Spike(f64),
    PlatformSpeed {
        platform: Platform,
        speed: f64,
    },
}

/// One of a solver's own options at a new value, in that solver's words.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionChange {
    pub option: &'static SolverOption,
    pub value: OptionValue,
    /// Another option that changes with it.
    also: Option<(&'static SolverOption, OptionValue)>,
    id: &'static str,
    title: String,
    pub(super) how: String,
    pub(super) why_not: Option<&'static str>,
}

impl OptionChange {
    pub(super) fn new(tuning: &Tuning, value: OptionValue) -> Self {
        let Tuning { option, id, title, how, why_not, .. } = *tuning;
        Self { option, value, also: None, id, title: title(value), how: how(value), why_not }
    }

    pub(super) fn with(self, also: Option<(&'static SolverOption, OptionValue)>) -> Self {
        Self { also, ..self }
    }

    fn settings(&self) -> impl Iterator<Item = (&'static SolverOption, OptionValue)> {
        std::iter::once((self.option, self.value)).chain(self.also)
    }
}

impl Change {
    /// Its name in JSON.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Geometry(geometry) => geometry.name(),
            Self::Solver(solver) => solver.name,
            Self::Substeps(_) => "substeps",
            Self::BulletSpeed(_) | Self::RunSpeed(_) | Self::JumpSpeed(_) | Self::DashSpeed(_) | Self::MaxFall(_) => {
                "speed"
            }
            Self::PlatformSpeed { .. } => "platform-speed",
            Self::Option(change) => change.id,
            Self::Bevel(_) => "bevel",
            Self::Shape(shape) => shape.name(),
            Self::FreeCells(_) => "free-cell",
            Self::Spike(_) => "frame-limit",
            Self::Body(_) => "smaller-body",
            Self::WholeSize(_) => "whole-size",
            Self::Thicken { .. } => "thicker-wall",
            Self::Snap(_) => "snap-vertices",
        }
    }

    /// Whether it changes only a few cells or vertices, or one platform.
    pub fn is_local(&self) -> bool {
        matches!(self, Self::Thicken { .. } | Self::Snap(_) | Self::FreeCells(_) | Self::PlatformSpeed { .. })
    }

    /// The flags that make it on the command line, where there are any.
    pub fn flags(&self) -> Option<String> {
        Some(match self {
            Self::Geometry(geometry) => format!("--geometry {geometry}"),
            Self::Solver(solver) => format!("--solver {solver}"),
            Self::Substeps(count) => format!("--substeps {count}"),
            Self::BulletSpeed(speed) => format!("--bullet-speed {speed}"),
            Self::RunSpeed(speed) => format!("--run-speed {speed}"),
            Self::JumpSpeed(speed) => format!("--jump-speed {speed}"),
            Self::MaxFall(speed) => format!("--max-fall {speed}"),
            Self::Option(change) => {
                Vec::from_iter(change.settings().map(|(option, value)| format!("--set {}={value}", option.name)))
                    .join(" ")
            }
            Self::Body(size) | Self::WholeSize(size) => format!("--body {}x{}", size.x, size.y),
            Self::Bevel(bevel) => format!("--bevel {bevel}"),
            Self::Shape(shape) => format!("--shape {shape}"),
            Self::Spike(seconds) => format!("--spike {seconds}"),
            Self::Thicken { .. } | Self::Snap(_) | Self::FreeCells(_) => return None,
            Self::DashSpeed(_) | Self::PlatformSpeed { .. } => return None,
        })
    }

    pub(in crate::check) fn change_physics(&self, physics: &mut Physics) {
        match *self {
            Self::Geometry(geometry) => physics.geometry = geometry,
            Self::Solver(solver) => physics.solver = solver,
            Self::Substeps(count) => physics.substeps = count,
            Self::BulletSpeed(speed) => physics.bullet_speed = speed,
            Self::RunSpeed(speed) => physics.run_speed = speed,
            Self::JumpSpeed(speed) => physics.jump_speed = speed,
            Self::DashSpeed(speed) => physics.feel.dash_speed = speed,
            Self::MaxFall(speed) => physics.max_fall = speed,
            Self::Option(ref change) => {
                change.settings().for_each(|(option, value)| physics.options.set(option, value))
            }
            Self::Bevel(bevel) => physics.bevel = bevel,
            Self::Body(size) | Self::WholeSize(size) => physics.body = size,
            Self::Shape(shape) => physics.shape = shape,
            Self::Thicken { .. } | Self::Snap(_) | Self::FreeCells(_) | Self::Spike(_) | Self::PlatformSpeed { .. } => {
            }
        }
    }

    pub(super) fn made_to(&self, subject: &Subject) -> Variant {
        let mut changed = subject.clone();
        self.change_physics(&mut changed.physics);
        match *self {
            Self::Thicken { cells, .. } => cells.cells().for_each(|cell| changed.terrain.fill(cell, Material::Solid)),
            Self::Snap(ref snap) => changed.terrain = snapped(subject, snap).with_platforms(Arc::default()),
            Self::FreeCells(ref cells) => {
                cells.iter().for_each(|&cell| changed.terrain.clear(CellRect::spanning(cell, cell)))
            }
            Self::Spike(seconds) => changed.spike = Some(seconds),
            Self::PlatformSpeed { ref platform, speed } => {
                let slowed =
                    |it: &Platform| Platform { speed: if it == platform { speed } else { it.speed }, ..it.clone() };
                let all = subject.platforms.list().iter().map(slowed).collect();
                changed.platforms = Arc::new(Platforms::new(all, subject.terrain.tile()));
            }
            _ => {}
        }
        let changes_map = matches!(self, Self::Geometry(_) | Self::Thicken { .. } | Self::Snap(_) | Self::FreeCells(_));
        Variant { subject: changed, map: changes_map.then(|| format!("{self:?}")) }
    }
}

/// A snap is made to the level where there is one, so that what is tried is just what applying it gives.
fn snapped(subject: &Subject, snap: &Snap) -> Terrain {
    #[cfg(feature = "editor")]
    if let Some(level) = &subject.level {
        let mut level = crate::level::Level::clone(level);
        super::snap_level::make(snap, &mut level);
        return crate::level::bake::bake(&level);
    }
    snap.made_to(&subject.terrain)
}

/// As an instruction: "Use outline geometry".
impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Geometry(geometry) => write!(f, "Use {geometry} geometry"),
            Self::Solver(solver) => write!(f, "Use the {solver} solver"),
            Self::Substeps(count) => write!(f, "Take {count} substeps"),
            Self::BulletSpeed(speed) => write!(f, "Slow bullets to {speed} px/s"),
            Self::RunSpeed(speed) => write!(f, "Lower the run speed to {speed} px/s"),
            Self::JumpSpeed(speed) => write!(f, "Lower the jump speed to {speed} px/s"),
            Self::DashSpeed(speed) => write!(f, "Lower the dash speed to {speed} px/s"),
            Self::PlatformSpeed { speed, .. } => write!(f, "Slow this platform to {speed} px/s"),
            Self::MaxFall(speed) => write!(f, "Cap the fall speed at {speed} px/s"),
            Self::Option(ref change) => f.write_str(&change.title),
            Self::Bevel(bevel) => write!(f, "Bevel the body's corners by {bevel} px"),
            Self::Shape(shape) => write!(f, "Make the body a {shape}"),
            Self::FreeCells(_) => write!(f, "Leave a free cell between the one-way and the wall"),
            Self::Spike(seconds) => write!(f, "Limit a frame to {seconds} s"),
            Self::Body(size) => write!(f, "Shrink the body to {}x{} px", size.x, size.y),
            Self::WholeSize(size) => write!(f, "Give the body a whole size, {}x{} px", size.x, size.y),
            Self::Thicken { by: 1, .. } => write!(f, "Make the wall 1 tile thicker"),
            Self::Thicken { by, .. } => write!(f, "Make the wall {by} tiles thicker"),
            Self::Snap(_) => write!(f, "Snap the shape's vertices onto its neighbour"),
        }
    }
}
