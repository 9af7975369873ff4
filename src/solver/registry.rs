//! Every solver, and the handle by which the rest of Snagless holds one.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::interface::{Shapes, SolverInfo, Symptom};
use crate::named::{self, UnknownName};

/// In the order in which they are listed.
pub(super) const SOLVERS: &[&SolverInfo] = &[
    &super::textbook::PUSH_X,
    &super::textbook::PUSH_Y,
    &super::textbook::LEAST_PENETRATION,
    &super::textbook::AXIS_SPLIT,
    &super::swept::SWEPT,
    &super::arcade::ARCADE,
    &super::godot::GODOT,
    &super::embedded::BOX2D,
    &super::embedded::RAPIER,
    &super::embedded::RAPIER_CONTROLLER,
    &super::pixel_step::PIXEL_STEP,
    &super::bump::BUMP,
];

/// The names of those in this build that move capsules and bevelled boxes.
pub(super) static MOVE_ANY_SHAPE: LazyLock<String> = LazyLock::new(|| {
    let able = SOLVERS.iter().filter(|solver| solver.is_built && solver.shapes == Shapes::Any);
    able.map(|solver| solver.name).collect::<Vec<_>>().join(", ")
});

/// The code that moves a body and resolves its collisions. It dereferences to that code's description.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub struct Solver(&'static SolverInfo);

impl Solver {
    /// The one with no faults.
    pub const EXACT: Self = Self(&super::swept::SWEPT);

    /// Those that this build lacks too.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        SOLVERS.iter().copied().map(Self)
    }

    /// The solvers that a game with this one might move to, the smaller step first.
    pub fn replacements(self, symptom: Symptom) -> Vec<Self> {
        let axis_split = Self(&super::textbook::AXIS_SPLIT);
        let mut solvers = match (symptom, self.hand_written) {
            _ if self.advice.has_fixed_method => Vec::new(),
            (Symptom::Catches, true) => vec![axis_split, Self::EXACT],
            (Symptom::Catches, false) | (Symptom::GetsIn { .. }, true) => vec![Self::EXACT],
            // An engine has cures of its own for that.
            (Symptom::GetsIn { .. }, false) => Vec::new(),
            (Symptom::Trips | Symptom::IsLost, _) => Vec::new(),
            (Symptom::IsLifted, _) => vec![Self::EXACT],
        };
        solvers.retain(|&solver| solver != self);
        solvers
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self(&super::textbook::LEAST_PENETRATION)
    }
}

impl std::ops::Deref for Solver {
    type Target = SolverInfo;

    fn deref(&self) -> &SolverInfo {
        self.0
    }
}

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Solver {}

impl std::hash::Hash for Solver {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl std::str::FromStr for Solver {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        named::find("solver", text, Self::all(), |solver| solver.name)
    }
}

impl TryFrom<String> for Solver {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}

impl From<Solver> for &'static str {
    fn from(solver: Solver) -> Self {
        solver.name
    }
}
