//! The file form of a run, with or without a small level of its own.

use glam::DVec2;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Hold, Physics, Run};
use crate::collision::{Geometry, Terrain};
use crate::geometry::BodyShape;
use crate::limits::{self, within};
use crate::solver::{Pose, Solver, SolverOptions};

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

/// RON tells `(1, 2)` from `[1, 2]`; people writing a scenario from its JSON form do not.
fn pair<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f64; 2]>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected two numbers, such as [16, 16]")]
    enum Pair {
        Numbers(Option<[f64; 2]>),
    }
    Pair::deserialize(from).map(|Pair::Numbers(pair)| pair)
}

/// The solver's settings sit beside the other fields, and RON cannot flatten, so they are spelled out once here.
macro_rules! scenario {
    ($($option:ident: $type:ty),+) => {
        /// A scenario, or without `tile` and `rows` a run. Read RON with `implicit_some`.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Scenario {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub format: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub version: Option<u32>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub name: Option<String>,
            #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "pair")]
            pub tile: Option<[f64; 2]>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub rows: Option<Vec<String>>,
            #[serde(default)]
            pub solver: Option<Solver>,
            #[serde(default)]
            pub geometry: Option<Geometry>,
            #[serde(default)]
            pub hz: Option<f64>,
            #[serde(default)]
            pub substeps: Option<u32>,
            #[serde(default)]
            pub gravity: f64,
            #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "pair")]
            pub max_velocity: Option<[f64; 2]>,
            $(
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $option: Option<$type>,
            )+
            pub body: ScenarioBody,
            #[serde(default, deserialize_with = "pair")]
            pub velocity: Option<[f64; 2]>,
            #[serde(default)]
            pub hold: Vec<Hold>,
            pub steps: usize,
            // Results and remarks that a file may carry, which are not input.
            #[serde(default, skip_serializing)]
            pub trace: IgnoredAny,
            #[serde(default, skip_serializing)]
            pub angles: IgnoredAny,
            #[serde(default, skip_serializing)]
            pub faults: IgnoredAny,
            #[serde(default, skip_serializing, alias = "comment", alias = "description")]
            pub note: IgnoredAny,
        }

        impl Scenario {
            fn options(&self, base: SolverOptions) -> SolverOptions {
                SolverOptions { $($option: self.$option.unwrap_or(base.$option)),+ }
            }

            /// Spells out every setting that the solver reads, so that the file means the same on any level.
            fn with_options(self, solver: Solver, options: SolverOptions) -> Self {
                let reads = |name| solver.option_names().contains(&name);
                Self { $($option: reads(stringify!($option)).then_some(options.$option),)+ ..self }
            }
        }
    };
}

scenario!(
    tile_bias: f64, overlap_bias: f64, force_x: bool, origin: f64, friction: f64, ccd: bool, lock_rotation: bool,
    pixels_per_metre: f64, offset: f64, autostep: f64, snap: f64
);

impl Scenario {
    pub const FORMAT: &str = "snagless-scenario";
    pub const VERSION: u32 = 1;

    /// Its run, taking the solver, geometry and rate from `base` where it names none.
    pub fn run(&self, base: &Physics) -> Result<Run, String> {
        if let Some(version) = self.version.filter(|&version| version > Self::VERSION) {
            return Err(format!(
                "it is version {version}, and this Snagless reads scenarios up to version {}",
                Self::VERSION
            ));
        }
        let ScenarioBody { shape, x, y, w, h, bevel } = self.body;
        let physics = Physics {
            solver: self.solver.unwrap_or(base.solver),
            geometry: self.geometry.unwrap_or(base.geometry),
            options: self.options(base.options),
            hz: self.hz.unwrap_or(base.hz),
            substeps: self.substeps.unwrap_or(base.substeps),
            gravity: self.gravity,
            body: DVec2::new(w, h),
            shape,
            bevel: bevel.unwrap_or(0.0),
            ..*base
        };
        physics.validate()?;
        if shape == BodyShape::Circle && w != h {
            return Err(format!("a circle's w and h must be equal, not {w} and {h}"));
        }
        within("steps", self.steps as f64, limits::STEPS)?;
        within("the body's x", x, limits::COORDINATE)?;
        within("the body's y", y, limits::COORDINATE)?;
        self.velocity.iter().flatten().try_for_each(|&value| within("velocity", value, limits::VELOCITY))?;
        self.max_velocity.iter().flatten().try_for_each(|&value| within("max_velocity", value, 0.0..=f64::MAX))?;
        for (index, hold) in self.hold.iter().enumerate() {
            let speeds =
                [hold.vx, hold.vy].into_iter().flatten().try_for_each(|v| within("its velocity", v, limits::VELOCITY));
            speeds.map_err(|cause| format!("hold {index}: {cause}"))?;
        }
        let start = Pose::new(DVec2::new(x, y), self.velocity.unwrap_or_default().into());
        Ok(Run {
            max_velocity: self.max_velocity.map(DVec2::from),
            ..Run::new(&physics, start, self.hold.clone(), self.steps)
        })
    }

    /// Its own level, or `None` for a run.
    pub fn terrain(&self) -> Result<Option<Terrain>, String> {
        let Some(rows) = &self.rows else { return Ok(None) };
        let tile = self.tile.unwrap_or([16.0; 2]);
        tile.into_iter().try_for_each(|side| within("the tile size", side, limits::TILE_SIZE))?;
        let width = rows.iter().map(String::len).max().unwrap_or(0);
        within("the number of cells", width as f64 * rows.len() as f64, 0.0..=limits::CELLS as f64)?;
        for (y, row) in rows.iter().enumerate() {
            if let Some((x, symbol)) = row.chars().enumerate().find(|(_, symbol)| !r"#-/\. ".contains(*symbol)) {
                return Err(format!(
                    r"rows[{y}] has {symbol:?} in column {x}; use # solid, - one-way, / and \ slopes, . empty"
                ));
            }
        }
        Ok(Some(Terrain::from_rows(tile.into(), rows)))
    }
}

impl From<Run> for Scenario {
    fn from(run: Run) -> Self {
        let (position, size) = (run.start.position, run.form.size);
        let bevel = (run.form.bevel > 0.0).then_some(run.form.bevel);
        let scenario = Self {
            solver: Some(run.solver),
            geometry: Some(run.geometry),
            hz: Some(run.hz),
            substeps: Some(run.substeps),
            gravity: run.gravity,
            max_velocity: run.max_velocity.map(Into::into),
            body: ScenarioBody { shape: run.form.shape, x: position.x, y: position.y, w: size.x, h: size.y, bevel },
            velocity: Some(run.start.velocity.into()),
            hold: run.holds.list,
            steps: run.steps,
            ..Self::default()
        };
        scenario.with_options(run.solver, run.options)
    }
}

impl TryFrom<Scenario> for Run {
    type Error = String;

    fn try_from(scenario: Scenario) -> Result<Self, String> {
        scenario.run(&Physics::default())
    }
}
