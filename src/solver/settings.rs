use serde::{Deserialize, Serialize};

/// The code that moves a body and resolves its collisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Solver {
    PushX,
    PushY,
    #[default]
    LeastPenetration,
    AxisSplit,
    Swept,
    Arcade,
    Box2d,
    Rapier,
    RapierController,
}

crate::named!(Solver, "solver", {
    PushX => "push-x",
    PushY => "push-y",
    LeastPenetration => "least-penetration",
    AxisSplit => "axis-split",
    Swept => "swept",
    Arcade => "arcade",
    Box2d => "box2d",
    Rapier => "rapier",
    RapierController => "rapier-controller",
});

impl Solver {
    /// Whether it is a real library, with a world of its own that cannot be copied or resumed.
    pub fn is_embedded(self) -> bool {
        matches!(self, Self::Box2d | Self::Rapier | Self::RapierController)
    }

    /// Whether this build has it. The embedded engines are each behind a Cargo feature.
    pub fn is_built(self) -> bool {
        let lacks_box2d = self == Self::Box2d && !cfg!(feature = "box2d");
        let lacks_rapier = matches!(self, Self::Rapier | Self::RapierController) && !cfg!(feature = "rapier");
        !lacks_box2d && !lacks_rapier
    }

    /// The [`SolverOptions`] that it reads, by their names in files and in `--set`.
    pub fn option_names(self) -> &'static [&'static str] {
        match self {
            Self::Arcade => &["tile_bias", "overlap_bias", "force_x", "origin"],
            Self::Box2d | Self::Rapier => &["friction", "ccd", "lock_rotation", "pixels_per_metre"],
            Self::RapierController => &["offset", "autostep", "snap", "pixels_per_metre"],
            _ => &[],
        }
    }
}

/// The solvers' own settings. Each solver ignores those of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolverOptions {
    /// Pixels. A tile layer ignores an overlap deeper than this.
    pub tile_bias: f64,
    /// Pixels. A static body ignores an overlap deeper than the step's motion plus this.
    pub overlap_bias: f64,
    /// Resolve x before y against static bodies.
    pub force_x: bool,
    /// The sprite's origin, as a fraction of its size.
    pub origin: f64,
    pub friction: f64,
    /// Continuous collision detection.
    pub ccd: bool,
    pub lock_rotation: bool,
    pub pixels_per_metre: f64,
    /// Pixels that the character controller keeps between the body and every surface.
    pub offset: f64,
    /// Pixels. The tallest step that the character controller climbs; 0 for none.
    pub autostep: f64,
    /// Pixels from which the character controller snaps down to the ground; 0 for never.
    pub snap: f64,
}

impl Default for SolverOptions {
    fn default() -> Self {
        Self {
            tile_bias: 16.0,
            overlap_bias: 4.0,
            force_x: false,
            origin: 0.0,
            friction: 0.0,
            ccd: true,
            lock_rotation: true,
            pixels_per_metre: 16.0,
            offset: 0.16,
            autostep: 0.0,
            snap: 0.0,
        }
    }
}

/// One setting of [`SolverOptions`], borrowed for reading or changing.
#[derive(Debug)]
pub enum OptionValue<'a> {
    Number(&'a mut f64, std::ops::RangeInclusive<f64>),
    Switch(&'a mut bool),
}

impl SolverOptions {
    /// The setting of this name, with the values that it may take.
    pub fn get(&mut self, name: &str) -> Option<OptionValue<'_>> {
        use OptionValue::{Number, Switch};
        Some(match name {
            "tile_bias" => Number(&mut self.tile_bias, 0.0..=1e5),
            "overlap_bias" => Number(&mut self.overlap_bias, 0.0..=1e5),
            "force_x" => Switch(&mut self.force_x),
            "origin" => Number(&mut self.origin, 0.0..=1.0),
            "friction" => Number(&mut self.friction, 0.0..=100.0),
            "ccd" => Switch(&mut self.ccd),
            "lock_rotation" => Switch(&mut self.lock_rotation),
            "pixels_per_metre" => Number(&mut self.pixels_per_metre, 0.1..=1e4),
            "offset" => Number(&mut self.offset, 1e-4..=100.0),
            "autostep" => Number(&mut self.autostep, 0.0..=1e4),
            "snap" => Number(&mut self.snap, 0.0..=1e4),
            _ => return None,
        })
    }

    /// Sets one of `solver`'s settings from text, as in `--set friction=0.5`.
    pub fn set(&mut self, solver: Solver, name: &str, text: &str) -> Result<(), String> {
        let name = name.trim().to_ascii_lowercase().replace('-', "_");
        let text = text.trim().to_ascii_lowercase();
        match self.get(&name).filter(|_| solver.option_names().contains(&name.as_str())) {
            Some(OptionValue::Number(value, _)) => {
                *value = text.parse().map_err(|_| format!("{name} must be a number, not {text:?}"))?;
            }
            Some(OptionValue::Switch(value)) => {
                *value = text.parse().map_err(|_| format!("{name} must be true or false, not {text:?}"))?;
            }
            None if solver.option_names().is_empty() => {
                return Err(format!("{solver} has no settings, so no {name:?}"));
            }
            None => {
                return Err(format!("{solver} has no setting {name:?}; it has {}", solver.option_names().join(", ")));
            }
        }
        self.validate()
    }

    /// Those of `solver`'s settings that are not at their defaults, each as its name and value.
    pub fn changed(mut self, solver: Solver) -> Vec<String> {
        let mut defaults = Self::default();
        let describe = |options: &mut Self, name: &str| match options.get(name)? {
            OptionValue::Number(value, _) => Some(format!("{name} {value}")),
            OptionValue::Switch(value) => Some(format!("{name} {value}")),
        };
        let names = solver.option_names().iter();
        names
            .filter_map(|name| {
                describe(&mut self, name).filter(|now| Some(now) != describe(&mut defaults, name).as_ref())
            })
            .collect()
    }

    /// Names the first setting that is out of its range.
    pub fn validate(mut self) -> Result<(), String> {
        for name in Solver::ALL.iter().flat_map(|solver| solver.option_names()) {
            if let Some(OptionValue::Number(value, range)) = self.get(name) {
                crate::limits::within(name, *value, range)?;
            }
        }
        Ok(())
    }
}
