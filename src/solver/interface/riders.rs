//! What a game does for the riders of its platforms, where its collision code does nothing.

use super::OptionValue::Switch;
use super::{Options, SolverInfo, SolverOption, Tuning, Values};

pub const PLATFORMS_FIRST: SolverOption = SolverOption {
    name: "platforms_first",
    label: "Platforms first",
    about: "Moves platforms before bodies in each step. Otherwise a body collides with where they were.",
    default: Switch(false),
    is_for_platforms: true,
    ..SolverOption::PLAIN
};

pub const CARRY_RIDERS: SolverOption = SolverOption {
    name: "carry_riders",
    label: "Carry riders",
    about: "The game moves platforms first, and gives their motion to whatever stands on them.",
    default: Switch(false),
    is_for_platforms: true,
    ..SolverOption::PLAIN
};

/// What happens around a solver's own move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Riding {
    /// Nothing: it meets platforms as they move, and does with them what it does.
    #[default]
    Own,
    /// It meets them where they were, and they move after it.
    PlatformsLast,
    /// A rider is first moved as its platform was.
    CarriedByMove,
    /// A rider has its platform's velocity added to its own for the step.
    CarriedByVelocity,
}

impl Riding {
    pub fn of(solver: &SolverInfo, options: &dyn Options) -> Self {
        let is_on = |option| solver.reads(option) && options.is_on(option);
        match (solver.reads(&PLATFORMS_FIRST), is_on(&CARRY_RIDERS)) {
            (true, true) => Self::CarriedByMove,
            (false, true) => Self::CarriedByVelocity,
            (true, false) if !is_on(&PLATFORMS_FIRST) => Self::PlatformsLast,
            _ => Self::Own,
        }
    }
}

/// Those that a game with this solver has yet to try.
pub fn tunings(solver: &SolverInfo, options: &dyn Options) -> Vec<Tuning> {
    let carry = Tuning {
        option: &CARRY_RIDERS,
        values: Values::One(Switch(true)),
        id: "carry-riders",
        title: |_| "Carry the rider".into(),
        how: |_| {
            "Move the platforms first. Then move whatever stood on one by the same amount, with your own collision code \
             and leaving that platform out, before its own move."
                .into()
        },
        why_not: None,
    };
    let by_velocity = Tuning {
        how: |_| "While the player stands on a platform, set its velocity to its own plus the platform's.".into(),
        ..carry.clone()
    };
    let first = Tuning {
        option: &PLATFORMS_FIRST,
        id: "platforms-first",
        title: |_| "Move platforms before the player".into(),
        how: |_| {
            "Update the platforms at the start of the step, so that the player collides with where they are.".into()
        },
        ..carry.clone()
    };
    match Riding::of(solver, options) {
        Riding::PlatformsLast => vec![carry, first],
        Riding::Own if solver.reads(&PLATFORMS_FIRST) => vec![carry],
        Riding::Own if solver.reads(&CARRY_RIDERS) => vec![by_velocity],
        _ => Vec::new(),
    }
}
