//! A run as a file has it, with or without a small level of its own.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{Hold, Run, Spike};
use crate::collision::{Geometry, Material, Terrain};
use crate::geometry::{BodyShape, cell_rect};
use crate::limits::{self, OutOfRange, within};
use crate::sim::{InvalidPhysics, Physics};
use crate::solver::{OptionValue, Pose, Setup, Solver, SolverOption};

/// Cells in the largest level that is written into a scenario.
const MOST_CELLS_SHOWN: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScenarioBody {
    #[serde(default)]
    pub shape: BodyShape,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bevel: Option<f64>,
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
    pub gravity: f64,
    pub max_velocity: Option<[f64; 2]>,
    /// Those of the solvers' options that it gives.
    pub options: Vec<(&'static SolverOption, OptionValue)>,
    pub body: ScenarioBody,
    pub velocity: Option<[f64; 2]>,
    pub hold: Vec<Hold>,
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
    #[error(r"rows[{row}] has {symbol:?} in column {column}; use # solid, - one-way, / and \ slopes, . empty")]
    Symbol { row: usize, column: usize, symbol: char },
}

impl Scenario {
    pub const FORMAT: &str = "snagless-scenario";
    pub const VERSION: u32 = 1;

    /// Its run, taking the solver, geometry and rate from `base` where it names none.
    pub fn run(&self, base: &Physics) -> Result<Run, ScenarioError> {
        if let Some(version) = self.version.filter(|&version| version > Self::VERSION) {
            return Err(ScenarioError::NewerVersion(version));
        }
        let ScenarioBody { shape, x, y, w, h, bevel } = self.body;
        let mut options = base.options;
        self.options.iter().for_each(|&(option, value)| options.set(option, value));
        let physics = Physics {
            solver: self.solver.unwrap_or(base.solver),
            geometry: self.geometry.unwrap_or(base.geometry),
            options,
            hz: self.hz.unwrap_or(base.hz),
            substeps: self.substeps.unwrap_or(base.substeps),
            gravity: self.gravity,
            body: DVec2::new(w, h),
            shape,
            bevel: bevel.unwrap_or(0.0),
            ..*base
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
        self.max_velocity.iter().flatten().try_for_each(|&value| within("max_velocity", value, 0.0..=f64::MAX))?;
        for (index, hold) in self.hold.iter().enumerate() {
            let speeds =
                [hold.vx, hold.vy].into_iter().flatten().try_for_each(|v| within("its velocity", v, limits::VELOCITY));
            speeds.map_err(|why| ScenarioError::Hold { index, why })?;
        }
        let start = Pose::new(DVec2::new(x, y), self.velocity.unwrap_or_default().into());
        Ok(Run {
            max_velocity: self.max_velocity.map(DVec2::from),
            spike: self.spike,
            ..Run::new(&physics, start, self.hold.clone(), self.steps)
        })
    }

    /// Its own level, or `None` for a run.
    pub fn terrain(&self) -> Result<Option<Terrain>, ScenarioError> {
        let Some(rows) = &self.rows else { return Ok(None) };
        let tile = self.tile.unwrap_or([16.0; 2]);
        tile.into_iter().try_for_each(|side| within("the tile size", side, limits::TILE_SIZE))?;
        let width = rows.iter().map(String::len).max().unwrap_or(0);
        within("the number of cells", width as f64 * rows.len() as f64, 0.0..=limits::CELLS as f64)?;
        for (y, row) in rows.iter().enumerate() {
            if let Some((x, symbol)) = row.chars().enumerate().find(|(_, symbol)| !r"#-/\. ".contains(*symbol)) {
                return Err(ScenarioError::Symbol { row: y, column: x, symbol });
            }
        }
        Ok(Some(Terrain::from_rows(tile.into(), rows)))
    }

    /// The run with its level, or alone where rows cannot spell that level exactly.
    pub fn showing(run: &Run, terrain: &Terrain, name: &str) -> Self {
        let rows = rows_of(terrain);
        Self {
            format: Some(Self::FORMAT.into()),
            version: Some(Self::VERSION),
            name: Some(name.into()),
            tile: rows.is_some().then(|| terrain.tile().into()),
            rows,
            ..run.into()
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
        let Setup { solver, geometry, options, substeps } = run.setup;
        let [x, y] = run.position();
        let [w, h] = run.size();
        let bevel = (run.spec.bevel > 0.0).then_some(run.spec.bevel);
        Self {
            solver: Some(solver),
            geometry: Some(geometry),
            hz: Some(run.hz),
            substeps: Some(substeps),
            gravity: run.gravity,
            max_velocity: run.max_velocity.map(Into::into),
            // All that the solver reads are spelled out, so that the file means the same on any level.
            options: options.iter().filter(|(option, _)| solver.reads(option)).collect(),
            body: ScenarioBody { shape: run.spec.shape, x, y, w, h, bevel },
            velocity: Some(run.velocity()),
            hold: run.holds.list.clone(),
            steps: run.steps,
            spike: run.spike,
            ..Self::default()
        }
    }
}
