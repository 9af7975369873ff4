//! The flags that choose a level and override what it stores.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use glam::{DVec2, UVec2};

use super::output;
use crate::collision::Geometry;
use crate::format::project::StatedPhysics;
use crate::format::{self, Entry, OpenOptions};
use crate::geometry::BodyShape;
use crate::level::Level;
use crate::level::rule::SolidRule;
use crate::level::start::reshape_player;
use crate::sim::Physics;
use crate::sim::preset::Preset;
use crate::solver::{Solver, SolverOption, SolverOptions};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Level")]
pub struct LevelFlags {
    /// Which level of an LDtk project, a Tiled world or a folder
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// The tile size of a CSV grid or a text level [default: 16x16]
    #[arg(long, value_name = "WxH", value_parser = size::<u32>)]
    pub tile: Option<[u32; 2]>,
    /// What collides, such as "Ground" or "tile.collides; hazard: layer=Lava" [default: stored, the project's, or guessed]
    #[arg(long, value_name = "RULE")]
    pub solid: Option<SolidRule>,
    #[command(flatten)]
    pub physics: PhysicsFlags,
}

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Physics (each defaults to what the level or its project stores)")]
pub struct PhysicsFlags {
    /// Solver, geometry and settings together, by the name of an engine's setup
    #[arg(long, value_name = "NAME", long_help = presets_help())]
    pub preset: Option<Preset>,
    /// The code that moves a body, such as least-penetration, swept, arcade, box2d or rapier
    #[arg(long, value_name = "NAME", long_help = solvers_help())]
    pub solver: Option<Solver>,
    /// How the solid area is cut into colliders
    #[arg(long, value_name = "tiles|merged|outline")]
    pub geometry: Option<Geometry>,
    /// One of the solver's own settings, such as friction=0.5; may be repeated
    #[arg(long, value_name = "KEY=VALUE", long_help = options_help())]
    pub set: Vec<String>,
    /// Steps a second
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub hz: Option<f64>,
    /// Moves in each step
    #[arg(long, value_name = "N")]
    pub substeps: Option<u32>,
    /// Pixels a second squared; 0 for top-down
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub gravity: Option<f64>,
    /// The player's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size::<f64>)]
    pub body: Option<[f64; 2]>,
    /// The player's shape; a circle is as wide as the body
    #[arg(long, value_name = "box|circle|capsule")]
    pub shape: Option<BodyShape>,
    /// Pixels cut off each corner of the player, which this makes a box; 0 for none
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    pub bevel: Option<f64>,
    /// Pixels a second
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub run_speed: Option<f64>,
    /// Pixels a second, upwards
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub jump_speed: Option<f64>,
    /// Pixels a second; 0 for no limit
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_fall: Option<f64>,
    /// Pixels along a bullet's side
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub bullet_size: Option<f64>,
    /// Pixels a second; 0 for no bullets
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub bullet_speed: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a width and a height, such as 16x16")]
struct NotASize;

fn presets_help() -> String {
    let ids: Vec<_> = Preset::all().map(|preset| preset.id).collect();
    format!("Solver, geometry and settings together, by the name of an engine's setup: {}", ids.join(", "))
}

fn solvers_help() -> String {
    let line = |solver: Solver| format!("\n{solver}: {}", solver.summary);
    format!(
        "The code that moves a body\n{}",
        Solver::all().filter(|solver| solver.is_built).map(line).collect::<String>()
    )
}

fn options_help() -> String {
    let line = |option: &&SolverOption| {
        let readers: Vec<_> = Solver::all().filter(|solver| solver.reads(option)).map(|solver| solver.name).collect();
        format!("\n{}={} ({}): {}", option.name, option.default, readers.join(", "), option.about)
    };
    let lines: String = SolverOptions::declared().iter().map(line).collect();
    format!("One of the solver's own settings; may be repeated. Their defaults:\n{lines}")
}

/// `16x8`, or `16` for a square.
fn size<T: std::str::FromStr>(text: &str) -> Result<[T; 2], NotASize> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.map(<[T; 2]>::from).ok_or(NotASize)
}

impl PhysicsFlags {
    pub fn names_solver(&self) -> bool {
        self.preset.is_some() || self.solver.is_some()
    }

    /// The physics with the flags applied: first the preset, then each of the others.
    pub fn over(&self, stored: Physics) -> anyhow::Result<Physics> {
        let mut base = stored;
        self.preset.iter().for_each(|preset| preset.apply(&mut base));
        let mut physics = Physics {
            solver: self.solver.unwrap_or(base.solver),
            geometry: self.geometry.unwrap_or(base.geometry),
            hz: self.hz.unwrap_or(base.hz),
            substeps: self.substeps.unwrap_or(base.substeps),
            gravity: self.gravity.unwrap_or(base.gravity),
            body: self.body.map_or(base.body, DVec2::from),
            shape: self.wanted_shape()?.unwrap_or(base.shape),
            bevel: self.bevel.unwrap_or(base.bevel),
            run_speed: self.run_speed.unwrap_or(base.run_speed),
            jump_speed: self.jump_speed.unwrap_or(base.jump_speed),
            max_fall: self.max_fall.unwrap_or(base.max_fall),
            bullet_size: self.bullet_size.unwrap_or(base.bullet_size),
            bullet_speed: self.bullet_speed.unwrap_or(base.bullet_speed),
            ..base
        };
        for setting in &self.set {
            let (key, value) =
                setting.split_once('=').with_context(|| format!("--set {setting}: expected KEY=VALUE"))?;
            physics
                .options
                .set_text(physics.solver, key, value)
                .map_err(|cause| anyhow!("--set {setting}: {cause}"))?;
        }
        physics.validate()?;
        Ok(physics)
    }

    /// `stated` with each setting that a flag names, even if to its default.
    pub fn stated(&self, stated: &StatedPhysics) -> StatedPhysics {
        StatedPhysics {
            solver: self.solver.or(stated.solver),
            geometry: self.geometry.or(stated.geometry),
            hz: self.hz.or(stated.hz),
            substeps: self.substeps.or(stated.substeps),
            gravity: self.gravity.or(stated.gravity),
            body: self.body.map(DVec2::from).or(stated.body),
            shape: self.shape.or(stated.shape),
            bevel: self.bevel.or(stated.bevel),
            run_speed: self.run_speed.or(stated.run_speed),
            jump_speed: self.jump_speed.or(stated.jump_speed),
            max_fall: self.max_fall.or(stated.max_fall),
            bullet_size: self.bullet_size.or(stated.bullet_size),
            bullet_speed: self.bullet_speed.or(stated.bullet_speed),
            ..*stated
        }
    }

    /// Only a box has corners, so a bevel would otherwise be lost on a round player without a word.
    fn wanted_shape(&self) -> anyhow::Result<Option<BodyShape>> {
        match (self.shape, self.bevel.filter(|&bevel| bevel > 0.0)) {
            (None | Some(BodyShape::Box), Some(_)) => Ok(Some(BodyShape::Box)),
            (Some(shape), Some(bevel)) => bail!("--bevel {bevel}: a {shape} has no corners to cut"),
            (shape, None) => Ok(shape),
        }
    }
}

impl LevelFlags {
    pub fn options(&self) -> OpenOptions {
        let tile = self.tile.map(UVec2::from);
        OpenOptions { level: self.level.clone(), tile, solid: self.solid.clone(), ..OpenOptions::default() }
    }

    /// Whether any changes what a check finds.
    pub fn changes_verdicts(&self) -> bool {
        self.tile.is_some() || self.solid.is_some() || self.physics != PhysicsFlags::default()
    }

    /// Applies the physics flags to a level and to its player, whose own settings would otherwise win.
    pub fn apply(&self, level: &mut Level) -> anyhow::Result<()> {
        let flags = &self.physics;
        level.physics = flags.over(level.physics)?;
        level.preset = flags.preset.map(|preset| preset.id.into()).or(level.preset.take());
        reshape_player(level, flags.body.map(DVec2::from), flags.wanted_shape()?, flags.bevel);
        if let Some(player) = level.player().and_then(|player| level.object_mut(player.id))
            && let Some(sprite) = &mut player.sprite
        {
            sprite.solver.take_if(|_| flags.names_solver());
            sprite.geometry.take_if(|_| flags.geometry.is_some() || flags.preset.is_some());
        }
        // Flags are for this level alone, and must not find their way into its project.
        level.project.iter_mut().for_each(|project| project.gives_physics &= *flags == PhysicsFlags::default());
        Ok(())
    }

    /// The levels at a path, or the one of them that `--level` names.
    pub fn entries(&self, path: &Path) -> anyhow::Result<Vec<Entry>> {
        self.choose(format::list(path)?, path)
    }

    /// Of the levels at a path, the one that `--level` names, or else all.
    pub fn choose(&self, entries: Vec<Entry>, path: &Path) -> anyhow::Result<Vec<Entry>> {
        let Some(wanted) = &self.level else { return Ok(entries) };
        let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
        let by_name = entries.iter().find(|entry| is_wanted(&entry.name));
        let by_end = |entry: &&Entry| entry.level.as_deref().or(entry.name.rsplit('/').next()).is_some_and(is_wanted);
        match by_name.or(entries.iter().find(by_end)) {
            Some(entry) => Ok(vec![entry.clone()]),
            None => bail!("{}: it has no level {wanted:?}; its levels are {}", path.display(), output::names(&entries)),
        }
    }
}
