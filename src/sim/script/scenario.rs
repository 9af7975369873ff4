//! A run as a file has it, with or without a small level of its own.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{Hold, Press, Run, Spike};
use crate::collision::map::data::PlacedBody;
use crate::collision::{Block, Geometry, Material, ObjectRole, Platform, Terrain, Trigger};
use crate::geometry::{BodyShape, Rect, cell_rect};
use crate::limits::{self, OutOfRange, within};
use crate::movement::{Movement, StatedPlayer};
use crate::sim::{InvalidPhysics, Physics};
use crate::solver::{OptionValue, Pose, Setup, Solver, SolverOption};

/// Cells in the largest level that is written into a scenario.
const MOST_CELLS_SHOWN: u64 = 1 << 20;

/// A cell that is empty, and a goal.
const GOAL: char = 'G';

/// A box that launches the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    pub launch: [f64; 2],
}

/// A scenario, or without `tile` and `rows` a run. Read RON with `implicit_some`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub format: Option<String>,
    pub version: Option<u32>,
    pub name: Option<String>,
    pub tile: Option<[f64; 2]>,
    pub rows: Option<Vec<String>>,
    pub solver: Option<Solver>,
    pub geometry: Option<Geometry>,
    pub hz: Option<f64>,
    pub substeps: Option<u32>,
    pub gravity: Option<f64>,
    pub max_velocity: Option<[f64; 2]>,
    /// Those of the solvers' options that it gives.
    pub options: Vec<(&'static SolverOption, OptionValue)>,
    /// A run with keys may leave it to its level.
    pub body: Option<PlacedBody>,
    pub player: Option<StatedPlayer>,
    pub velocity: Option<[f64; 2]>,
    pub hold: Vec<Hold>,
    pub keys: Option<Vec<Press>>,
    pub platforms: Option<Vec<Platform>>,
    pub springs: Vec<Spring>,
    pub first_step: Option<usize>,
    pub steps: usize,
    pub spike: Option<Spike>,
}

/// Why a scenario cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScenarioError {
    #[error("it is version {0}, and this Snagless reads scenarios up to version {max}", max = Scenario::VERSION)]
    NewerVersion(u32),
    #[error(transparent)]
    Physics(#[from] InvalidPhysics),
    #[error(transparent)]
    Value(#[from] OutOfRange),
    #[error("a circle's w and h must be equal, not {w} and {h}")]
    Oval { w: f64, h: f64 },
    #[error("hold {index}: {why}")]
    Hold { index: usize, why: OutOfRange },
    #[error("platform {index}: {why}")]
    Platform { index: usize, why: OutOfRange },
    #[error("spring {index}: {why}")]
    Spring { index: usize, why: OutOfRange },
    #[error("it has both keys and hold; the keys steer through the controller, and a hold sets the velocity itself")]
    KeysAndHold,
    #[error("it has no body, and no level with a player to take one from")]
    NoBody,
    #[error(
        "rows[{row}] has {symbol:?} in column {column}; use # solid, - one-way, / and \\ slopes, . empty, or one of \
         7 F (ceiling slopes), _ ~ [ ] (half tiles), H (ladder), ^ (hazard) and G (goal)"
    )]
    Symbol { row: usize, column: usize, symbol: char },
}

impl Scenario {
    pub const FORMAT: &str = "snagless-scenario";
    pub const VERSION: u32 = 1;

    /// What a scenario that has its own level leaves out is as in a new level with its tiles.
    pub fn usual_physics(&self) -> Physics {
        let is_sound = |tile: &[f64; 2]| tile.iter().all(|side| limits::TILE_SIZE.contains(side));
        let usual = self.tile.filter(is_sound).map_or_else(Physics::default, |tile| Physics::for_tile(tile.into()));
        Physics { gravity: 0.0, ..usual }
    }

    /// Its player, taking from `base` what it does not say. Only keys take gravity from there: a hold's velocity
    /// is meant for the gravity that the file gives.
    pub fn movement(&self, base: &Physics) -> Movement {
        let gravity = self.gravity.or(self.keys.as_ref().map(|_| base.gravity)).unwrap_or(0.0);
        let max_fall = self.max_velocity.map_or(base.max_fall, |[_, fall]| fall.min(*limits::SPEED.end()));
        self.player.unwrap_or_default().over(Movement { gravity, max_fall, ..base.movement() })
    }

    /// Its run, taking the solver, geometry, rate and player's settings from `base` where it names none.
    pub fn run(&self, base: &Physics) -> Result<Run, ScenarioError> {
        if let Some(version) = self.version.filter(|&version| version > Self::VERSION) {
            return Err(ScenarioError::NewerVersion(version));
        }
        if self.keys.is_some() && !self.hold.is_empty() {
            return Err(ScenarioError::KeysAndHold);
        }
        self.max_velocity.iter().flatten().try_for_each(|&value| within("max_velocity", value, 0.0..=f64::MAX))?;
        let PlacedBody { shape, x, y, w, h, bevel } = self.body.ok_or(ScenarioError::NoBody)?;
        let mut options = base.options;
        self.options.iter().for_each(|&(option, value)| options.set(option, value));
        let physics = Physics {
            solver: self.solver.unwrap_or(base.solver),
            geometry: self.geometry.unwrap_or(base.geometry),
            options,
            hz: self.hz.unwrap_or(base.hz),
            substeps: self.substeps.unwrap_or(base.substeps),
            body: DVec2::new(w, h),
            shape,
            bevel: bevel.unwrap_or(0.0),
            ..base.with_movement(self.movement(base))
        };
        // A run of one step may be a long frame, which is slower than any game's rate.
        let is_long_frame =
            self.steps == 1 && limits::SPIKE.contains(&physics.dt()) && physics.hz < *limits::HZ.start();
        Physics { hz: if is_long_frame { base.hz } else { physics.hz }, ..physics }.validate()?;
        self.spike.iter().try_for_each(|spike| within("the spike's seconds", spike.seconds, limits::SPIKE))?;
        if shape == BodyShape::Circle && w != h {
            return Err(ScenarioError::Oval { w, h });
        }
        within("steps", self.steps as f64, limits::STEPS)?;
        within("the body's x", x, limits::COORDINATE)?;
        within("the body's y", y, limits::COORDINATE)?;
        self.velocity.iter().flatten().try_for_each(|&value| within("velocity", value, limits::VELOCITY))?;
        self.first_step.iter().try_for_each(|&step| within("first_step", step as f64, 0.0..=1e12))?;
        for (index, hold) in self.hold.iter().enumerate() {
            let speeds =
                [hold.vx, hold.vy].into_iter().flatten().try_for_each(|v| within("its velocity", v, limits::VELOCITY));
            speeds.map_err(|why| ScenarioError::Hold { index, why })?;
        }
        let start = Pose::new(DVec2::new(x, y), self.velocity.unwrap_or_default().into());
        let mut run = Run {
            max_velocity: self.max_velocity.map(DVec2::from),
            spike: self.spike,
            first_step: self.first_step,
            ..Run::new(&physics, start, self.hold.clone(), self.steps)
        };
        if let Some(presses) = &self.keys {
            run = run.with_keys(presses.clone(), &physics);
        }
        // Those of a scenario with rows belong to its level.
        let own = self.checked_platforms()?.filter(|_| self.rows.is_none());
        Ok(own.into_iter().fold(run, Run::among))
    }

    fn checked_platforms(&self) -> Result<Option<Vec<Platform>>, ScenarioError> {
        within("the number of platforms", self.platforms.as_ref().map_or(0, Vec::len) as f64, limits::PLATFORMS)?;
        for (index, platform) in self.platforms.iter().flatten().enumerate() {
            platform.validate().map_err(|why| ScenarioError::Platform { index, why })?;
        }
        Ok(self.platforms.clone())
    }

    /// Its goals in reading order and then its springs, numbered from 1.
    fn triggers(&self, rows: &[String], tile: DVec2) -> Result<Vec<Trigger>, ScenarioError> {
        let mut triggers = Vec::new();
        let mut add =
            |role, bounds, launch| triggers.push(Trigger { id: triggers.len() as u64 + 1, role, bounds, launch });
        for (y, row) in (0..).zip(rows) {
            for (x, _) in (0..).zip(row.chars()).filter(|&(_, symbol)| symbol == GOAL) {
                add(ObjectRole::Goal, cell_rect(IVec2::new(x, y), tile), DVec2::ZERO);
            }
        }
        for (index, &Spring { x, y, w, h, launch }) in self.springs.iter().enumerate() {
            let ranges = [
                ("its place", [x, y], limits::COORDINATE),
                ("its size", [w, h], 0.0..=1e6),
                ("launch", launch, limits::VELOCITY),
            ];
            let checked = ranges
                .iter()
                .try_for_each(|(name, pair, range)| pair.iter().try_for_each(|&it| within(name, it, range.clone())));
            checked.map_err(|why| ScenarioError::Spring { index, why })?;
            add(ObjectRole::Spring, Rect { x, y, w, h }, launch.into());
        }
        Ok(triggers)
    }

    /// Its own level, or `None` for a run.
    pub fn terrain(&self) -> Result<Option<Terrain>, ScenarioError> {
        let Some(rows) = &self.rows else { return Ok(None) };
        let tile = self.tile.unwrap_or([16.0; 2]);
        tile.into_iter().try_for_each(|side| within("the tile size", side, limits::TILE_SIZE))?;
        let width = rows.iter().map(String::len).max().unwrap_or(0);
        within("the number of cells", width as f64 * rows.len() as f64, 0.0..=limits::CELLS as f64)?;
        for (y, row) in rows.iter().enumerate() {
            let is_known = |symbol| [' ', GOAL].contains(&symbol) || Block::from_symbol(symbol).is_some();
            if let Some((x, symbol)) = row.chars().enumerate().find(|&(_, symbol)| !is_known(symbol)) {
                return Err(ScenarioError::Symbol { row: y, column: x, symbol });
            }
        }
        let mut terrain = Terrain::from_rows(tile.into(), rows);
        terrain.set_platforms(self.checked_platforms()?.unwrap_or_default());
        terrain.set_triggers(self.triggers(rows, tile.into())?);
        Ok(Some(terrain))
    }

    /// The run with its level, or alone where rows cannot spell that level exactly.
    pub fn showing(run: &Run, terrain: &Terrain, name: &str) -> Self {
        let rows = rows_of(terrain).filter(|_| run.presses.is_none());
        let platforms = Some(run.level(terrain).platforms().list().to_vec()).filter(|platforms| !platforms.is_empty());
        let own = Self::from(run);
        Self {
            format: Some(Self::FORMAT.into()),
            version: Some(Self::VERSION),
            name: Some(name.into()),
            tile: rows.is_some().then(|| terrain.tile().into()),
            platforms: if rows.is_some() { platforms } else { own.platforms },
            rows,
            ..own
        }
    }
}

fn rows_of(terrain: &Terrain) -> Option<Vec<String>> {
    let tile = terrain.tile();
    let end = terrain.cells().max;
    let symbol = |cell| {
        let solid = |x| terrain.solid_at(cell_rect(cell, tile).min() + tile * DVec2::new(x, 0.5));
        match Material::collider_in(terrain.flags(cell)) {
            Some(Material::Solid) => '#',
            Some(_) => '-',
            None if solid(0.9) => '/',
            None if solid(0.1) => '\\',
            None => '.',
        }
    };
    let fits =
        terrain.layers().is_none() && end.min_element() > 0 && end.as_u64vec2().element_product() <= MOST_CELLS_SHOWN;
    let rows: Vec<String> =
        fits.then(|| (0..end.y).map(|y| (0..end.x).map(|x| symbol(IVec2::new(x, y))).collect()).collect())?;
    (Terrain::from_rows(tile, &rows).colliders(Geometry::Tiles) == terrain.colliders(Geometry::Tiles)).then_some(rows)
}

impl From<&Run> for Scenario {
    fn from(run: &Run) -> Self {
        let Setup { solver, geometry, options, substeps } = *run.setup;
        let may_ride = run.first_step.is_some() || run.presses.is_some();
        let matters = |option: &SolverOption| solver.reads(option) && (may_ride || !option.is_for_platforms);
        Self {
            solver: Some(solver),
            geometry: Some(geometry),
            hz: Some(run.hz),
            substeps: Some(substeps),
            gravity: Some(run.gravity),
            max_velocity: run.max_velocity.map(Into::into),
            // All that the solver reads are spelled out, so that the file means the same on any level.
            options: options.iter().filter(|(option, _)| matters(option)).collect(),
            body: Some(PlacedBody::new(run.spec.shape, Rect::new(run.start.position, run.spec.size), run.spec.bevel)),
            player: run.presses.as_ref().map(|presses| StatedPlayer::all_of(&presses.movement)),
            keys: run.presses.as_ref().map(|presses| presses.list.clone()),
            platforms: run.platforms.as_ref().map(|platforms| platforms.list().to_vec()),
            first_step: run.first_step,
            velocity: Some(run.velocity()),
            hold: run.holds.list.to_vec(),
            steps: run.steps,
            spike: run.spike,
            ..Self::default()
        }
    }
}
