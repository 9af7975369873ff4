//! A game's physics in its maker's words.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::Physics;
use crate::named::{self, UnknownName};
use crate::solver::{OptionValue, Options, PresetInfo, Setup, Solver, SolverOption, SolverOptions};

/// A solver, a geometry and that engine's defaults, chosen together. It dereferences to what its solver says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    pub solver: Solver,
    info: &'static PresetInfo,
}

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let presets_of = |solver: Solver| solver.presets.iter().map(move |info| Preset { solver, info });
    let mut presets: Vec<_> = Solver::all().filter(|solver| solver.is_built).flat_map(presets_of).collect();
    presets.sort_by_key(|preset| preset.solver.hand_written);
    presets
});

impl Preset {
    /// Those whose engine is in this build, engines first.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        PRESETS.iter()
    }

    /// Of the presets with the same solver and geometry, the first of those whose options differ least.
    pub fn of(physics: &Physics) -> Option<&'static Self> {
        let distance = |preset: &Self| {
            let own = preset.setup(&physics.options).options;
            let gaps =
                preset.changes(physics).map(|(option, value)| (value.as_number() - own.get(option).as_number()).abs());
            (preset.changes(physics).count(), gaps.sum::<f64>())
        };
        let alike = |preset: &&Self| preset.solver == physics.solver && preset.geometry == physics.geometry;
        Self::all().filter(alike).min_by(|a, b| distance(a).partial_cmp(&distance(b)).unwrap_or(Ordering::Equal))
    }

    /// Those of its solver's options to which `physics` gives other values, with those values.
    pub fn changes(&self, physics: &Physics) -> impl Iterator<Item = (&'static SolverOption, OptionValue)> {
        let own = self.setup(&physics.options).options;
        let given = self.solver.options.iter().map(|&option| (option, physics.options.get(option)));
        given.filter(move |(option, value)| own.get(option) != *value)
    }

    /// Sets the solver, the geometry and the solver's settings. The body, speeds, rate and scale describe the game
    /// whatever its engine, so they stay.
    pub fn apply(&self, physics: &mut Physics) {
        *physics = physics.with_setup(self.setup(&physics.options));
    }

    fn setup(&self, before: &SolverOptions) -> Setup {
        let mut options = SolverOptions::default();
        let kept = before.iter().filter(|(option, _)| option.outlives_presets);
        kept.chain(self.options.iter().copied()).for_each(|(option, value)| options.set(option, value));
        Setup { solver: self.solver, geometry: self.geometry, options, substeps: 1 }
    }
}

impl std::ops::Deref for Preset {
    type Target = PresetInfo;

    fn deref(&self) -> &PresetInfo {
        self.info
    }
}

/// By id or by title, in any letter case.
impl std::str::FromStr for Preset {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match Self::all().find(|preset| preset.title.eq_ignore_ascii_case(text.trim())) {
            Some(&preset) => Ok(preset),
            None => named::find("preset", text, Self::all().copied(), |preset| preset.id),
        }
    }
}
