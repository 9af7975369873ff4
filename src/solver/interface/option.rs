use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

/// One of a solver's own settings. Flags, files, the panel and the manual all read this. Solvers that declare the same
/// name share one value, and must declare it alike.
#[derive(Clone, Debug, PartialEq)]
pub struct SolverOption {
    /// In files and in `--set`.
    pub name: &'static str,
    /// In the panel.
    pub label: &'static str,
    /// One or two sentences.
    pub about: &'static str,
    pub default: OptionValue,
    /// Of a number.
    pub range: RangeInclusive<f64>,
    /// Whether a number must be a whole one.
    pub whole: bool,
    /// Whether it describes the game whatever its engine, so that a preset leaves it alone.
    pub outlives_presets: bool,
}

impl SolverOption {
    /// What most declarations leave as it is, and all that a switch needs besides its words and default.
    pub const PLAIN: Self = Self {
        name: "",
        label: "",
        about: "",
        default: OptionValue::Switch(false),
        range: 0.0..=1.0,
        whole: false,
        outlives_presets: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum OptionValue {
    Number(f64),
    Switch(bool),
}

impl OptionValue {
    /// A switch is 1 when on.
    pub fn as_number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Switch(on) => on.into(),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Switch(on) => on.fmt(f),
        }
    }
}

/// The options' values, as a solver reads them. Each call searches by name, so read them when preparing, not in a step.
pub trait Options {
    fn get(&self, option: &SolverOption) -> OptionValue;

    fn number(&self, option: &SolverOption) -> f64 {
        debug_assert!(matches!(option.default, OptionValue::Number(_)), "{} is a switch", option.name);
        self.get(option).as_number()
    }

    fn is_on(&self, option: &SolverOption) -> bool {
        debug_assert!(matches!(option.default, OptionValue::Switch(_)), "{} is a number", option.name);
        self.get(option) == OptionValue::Switch(true)
    }
}
