//! The values of the options that the solvers declare, and how flags and files give them.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, MapAccess};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::interface::{OptionValue, Options, SolverOption};
use super::registry::{SOLVERS, Solver};
use crate::limits::{OutOfRange, within};
use crate::named::UnknownName;

/// At least as many as there are options, since solvers can share one.
const SLOTS: usize = {
    let mut slots = 0;
    let mut solver = 0;
    while solver < SOLVERS.len() {
        slots += SOLVERS[solver].options.len();
        solver += 1;
    }
    slots
};

/// Each once. Its place here is its slot.
static DECLARED: LazyLock<Vec<&SolverOption>> = LazyLock::new(|| {
    let mut declared: Vec<&SolverOption> = Vec::new();
    for &option in SOLVERS.iter().flat_map(|solver| solver.options) {
        match declared.iter().find(|known| known.name == option.name) {
            Some(&known) => debug_assert_eq!(known, option, "solvers that share an option must declare it alike"),
            None => declared.push(option),
        }
    }
    declared
});

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| DECLARED.iter().map(|option| option.name).collect());

/// Version 1 of the level format spells these out. Any other is written only when it has been changed, so that a level
/// that does not use it is saved as it was, and still opens in a release that does not know it.
const ALWAYS_WRITTEN: &[&str] = &[
    "tile_bias",
    "overlap_bias",
    "force_x",
    "origin",
    "friction",
    "ccd",
    "lock_rotation",
    "pixels_per_metre",
    "offset",
    "autostep",
    "snap",
];

/// A value for every option. Each solver ignores those of the others.
#[derive(Clone, Copy, PartialEq)]
pub struct SolverOptions([Slot; SLOTS]);

/// Any value in eight bytes, since every run carries a copy of all the options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Slot(u64);

impl Slot {
    fn of(value: OptionValue, option: &SolverOption) -> Self {
        Self(match value {
            // Adding zero makes -0 and 0 the same bits.
            OptionValue::Number(number) => (number + 0.0).to_bits(),
            OptionValue::Switch(on) => on.into(),
            OptionValue::Word(word) => option.words.iter().position(|known| *known == word).unwrap_or(0) as u64,
            OptionValue::Cell([x, y]) => u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned()),
        })
    }

    fn value(self, option: &SolverOption) -> OptionValue {
        match option.default {
            OptionValue::Number(_) => OptionValue::Number(f64::from_bits(self.0)),
            OptionValue::Switch(_) => OptionValue::Switch(self.0 != 0),
            OptionValue::Word(_) => OptionValue::Word(option.words[self.0 as usize]),
            OptionValue::Cell(_) => OptionValue::Cell([(self.0 >> 32) as i32, self.0 as i32]),
        }
    }
}

/// Why an option cannot be set so.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum OptionError {
    #[error("{solver} has no settings, so no {name:?}")]
    NoOptions { solver: Solver, name: String },
    #[error("{solver} has no setting {name:?}; it has {}", names_of(*.solver))]
    Unknown { solver: Solver, name: String },
    #[error("{name} must be a number, not {text:?}")]
    NotANumber { name: &'static str, text: String },
    #[error("{name} must be true or false, not {text:?}")]
    NotASwitch { name: &'static str, text: String },
    #[error("{name} must be two whole numbers, such as 250,-3, not {text:?}")]
    NotACell { name: &'static str, text: String },
    #[error(transparent)]
    NotAWord(#[from] UnknownName),
    #[error("{name} must be a whole number, not {value}")]
    NotWhole { name: &'static str, value: f64 },
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

fn names_of(solver: Solver) -> String {
    solver.options.iter().map(|option| option.name).collect::<Vec<_>>().join(", ")
}

fn slot(option: &SolverOption) -> usize {
    NAMES.iter().position(|name| *name == option.name).expect("a solver lists every option that it reads")
}

impl Options for SolverOptions {
    fn get(&self, option: &SolverOption) -> OptionValue {
        self.0[slot(option)].value(option)
    }
}

impl Default for SolverOptions {
    fn default() -> Self {
        Self(std::array::from_fn(|slot| DECLARED.get(slot).map_or(Slot(0), |option| Slot::of(option.default, option))))
    }
}

impl SolverOptions {
    /// Every solver's options, each once.
    pub fn declared() -> &'static [&'static SolverOption] {
        &DECLARED
    }

    /// Every option with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static SolverOption, OptionValue)> + use<> {
        DECLARED.iter().zip(self.0).map(|(&option, slot)| (option, slot.value(option)))
    }

    pub fn set(&mut self, option: &SolverOption, value: OptionValue) {
        debug_assert_eq!(std::mem::discriminant(&value), std::mem::discriminant(&option.default), "{}", option.name);
        self.0[slot(option)] = Slot::of(value, option);
    }

    /// Sets one of `solver`'s options from text, as in `--set friction=0.5`.
    pub fn set_text(&mut self, solver: Solver, name: &str, text: &str) -> Result<(), OptionError> {
        let name = name.trim().to_ascii_lowercase().replace('-', "_");
        let text = text.trim().to_ascii_lowercase();
        let option = match solver.options.iter().find(|option| option.name == name) {
            Some(option) => option,
            None if solver.options.is_empty() => return Err(OptionError::NoOptions { solver, name }),
            None => return Err(OptionError::Unknown { solver, name }),
        };
        let name = option.name;
        let value = match option.default {
            OptionValue::Number(_) => {
                OptionValue::Number(text.parse().or(Err(OptionError::NotANumber { name, text }))?)
            }
            OptionValue::Switch(_) => {
                OptionValue::Switch(text.parse().or(Err(OptionError::NotASwitch { name, text }))?)
            }
            OptionValue::Word(_) => option.word(&text)?,
            OptionValue::Cell(_) => {
                let (x, y) = text.trim_matches(['[', ']', '(', ')']).split_once(',').unwrap_or_default();
                match [x, y].map(|number| number.trim().parse()) {
                    [Ok(x), Ok(y)] => OptionValue::Cell([x, y]),
                    _ => return Err(OptionError::NotACell { name, text }),
                }
            }
        };
        self.set(option, value);
        self.validate()
    }

    /// Those of `solver`'s options that are not at their defaults.
    pub fn changed(&self, solver: Solver) -> impl Iterator<Item = (&'static SolverOption, OptionValue)> {
        let all = solver.options.iter().map(|&option| (option, self.get(option)));
        all.filter(|(option, value)| *value != option.default)
    }

    /// Names the first option that has a value it cannot take.
    pub fn validate(&self) -> Result<(), OptionError> {
        for (option, value) in self.iter() {
            let numbers =
                if let OptionValue::Cell(cell) = value { cell.map(f64::from) } else { [value.as_number(); 2] };
            for value in numbers {
                within(option.name, value, option.range.clone())?;
                if option.whole && value.fract() != 0.0 {
                    return Err(OptionError::NotWhole { name: option.name, value });
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for SolverOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(option, value)| (option.name, value))).finish()
    }
}

/// The options that a file gives, to be laid over the defaults or a preset's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedOptions([Option<Slot>; SLOTS]);

impl Default for StatedOptions {
    fn default() -> Self {
        Self([None; SLOTS])
    }
}

impl StatedOptions {
    pub fn over(&self, base: SolverOptions) -> SolverOptions {
        SolverOptions(std::array::from_fn(|slot| self.0[slot].unwrap_or(base.0[slot])))
    }

    /// Also states each option that `wanted` has otherwise than `given`.
    pub fn state_differences(&mut self, given: SolverOptions, wanted: SolverOptions) {
        (0..SLOTS).filter(|&slot| given.0[slot] != wanted.0[slot]).for_each(|slot| self.0[slot] = Some(wanted.0[slot]));
    }
}

impl SolverOptions {
    /// Those that a level's file holds.
    pub fn written(&self) -> StatedOptions {
        let is_always_written = |slot| NAMES.get(slot).is_some_and(|name| ALWAYS_WRITTEN.contains(name));
        let mut written = StatedOptions(std::array::from_fn(|slot| is_always_written(slot).then_some(self.0[slot])));
        written.state_differences(Self::default(), *self);
        written
    }
}

impl Serialize for SolverOptions {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.written().serialize(to)
    }
}

impl<'de> Deserialize<'de> for SolverOptions {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(StatedOptions::deserialize(from)?.over(Self::default()))
    }
}

impl Serialize for StatedOptions {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let stated =
            || DECLARED.iter().zip(self.0).filter_map(|(option, slot)| Some((option.name, slot?.value(option))));
        let mut fields = to.serialize_struct("SolverOptions", stated().count())?;
        stated().try_for_each(|(name, value)| fields.serialize_field(name, &value))?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for StatedOptions {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("SolverOptions", &NAMES, Fields)
    }
}

struct Fields;

impl<'de> de::Visitor<'de> for Fields {
    type Value = StatedOptions;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the solvers' options")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<StatedOptions, A::Error> {
        let mut options = StatedOptions::default();
        while let Some(slot) = fields.next_key_seed(crate::named::FieldAmong(&NAMES))? {
            let option = DECLARED[slot];
            if options.0[slot].is_some() {
                return Err(de::Error::duplicate_field(option.name));
            }
            options.0[slot] = Some(Slot::of(fields.next_value_seed(option)?, option));
        }
        Ok(options)
    }
}
