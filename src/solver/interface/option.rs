use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer, Serialize};

use crate::named::{self, UnknownName};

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
    /// Of a number, or of both of a cell's.
    pub range: RangeInclusive<f64>,
    /// The choices, for a word.
    pub words: &'static [&'static str],
    /// Whether a number must be a whole one.
    pub whole: bool,
    /// Whether it describes the game whatever its engine, so that a preset leaves it alone.
    pub outlives_presets: bool,
    /// Whether it matters only where platforms move, and so is left out elsewhere.
    pub is_for_platforms: bool,
}

impl SolverOption {
    /// What most declarations leave as it is, and all that a switch needs besides its words and default.
    pub const PLAIN: Self = Self {
        name: "",
        label: "",
        about: "",
        default: OptionValue::Switch(false),
        range: 0.0..=1.0,
        words: &[],
        whole: false,
        outlives_presets: false,
        is_for_platforms: false,
    };

    /// One of its words, in any letter case.
    pub fn word(&self, text: &str) -> Result<OptionValue, UnknownName> {
        named::find(self.name, text, self.words.iter().copied(), |word| word).map(OptionValue::Word)
    }
}

/// Reads a value of the option's own sort.
impl<'de> DeserializeSeed<'de> for &SolverOption {
    type Value = OptionValue;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<OptionValue, D::Error> {
        /// RON tells `(1, 2)` from `[1, 2]`; people who write it from the JSON form do not.
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected two whole numbers, such as [0, 0]")]
        enum Pair {
            Numbers([i32; 2]),
        }
        match self.default {
            OptionValue::Number(_) => f64::deserialize(from).map(OptionValue::Number),
            OptionValue::Switch(_) => bool::deserialize(from).map(OptionValue::Switch),
            OptionValue::Word(_) => self.word(&String::deserialize(from)?).map_err(D::Error::custom),
            OptionValue::Cell(_) => Pair::deserialize(from).map(|Pair::Numbers(cell)| OptionValue::Cell(cell)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum OptionValue {
    Number(f64),
    Switch(bool),
    Word(&'static str),
    Cell([i32; 2]),
}

impl OptionValue {
    /// A switch is 1 when on. Words and cells have no size, and give 0.
    pub fn as_number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Switch(on) => on.into(),
            Self::Word(_) | Self::Cell(_) => 0.0,
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Switch(on) => on.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Cell([x, y]) => write!(f, "{x},{y}"),
        }
    }
}

/// The options' values, as a solver reads them. Each call searches by name, so read them when preparing, not in a step.
pub trait Options {
    fn get(&self, option: &SolverOption) -> OptionValue;

    fn number(&self, option: &SolverOption) -> f64 {
        debug_assert!(matches!(option.default, OptionValue::Number(_)), "{} is no number", option.name);
        self.get(option).as_number()
    }

    fn is_on(&self, option: &SolverOption) -> bool {
        debug_assert!(matches!(option.default, OptionValue::Switch(_)), "{} is no switch", option.name);
        self.get(option) == OptionValue::Switch(true)
    }
}
