//! `slip`: a body at rest on a moving platform was left behind by it. `referee/ride` watches for it.

use crate::referee::{Cause, Class, Detection, Look, Part, Remedy, Rule, px};

pub const RULE: Rule = Rule {
    title: "Slip",
    brief: "left behind by a platform",
    class: Class::Thrown,
    detection: Detection::InPlay {
        tests: &[],
        account: |step, seen| match seen.cause {
            Some(Cause::NotCarried) => {
                format!("Stood on the platform, which moved on without it by {}.", px(step.missed_by))
            }
            Some(Cause::Flung) => {
                "Kept the speed that the rising platform gave it, and flew off when the rise ended.".into()
            }
            _ => "Stood on the platform, which went down faster than it fell and left it in the air.".into(),
        },
    },
    problem: |cause| match cause {
        Some(Cause::NotCarried) => "Is left behind by platforms",
        Some(Cause::Flung) => "Is thrown off rising platforms",
        _ => "Bounces on descending platforms",
    },
    sentence: |found| match found.cause {
        Some(Cause::NotCarried) => found.told("is left behind by"),
        _ => found.told("is left in the air by"),
    },
    remedies: |_| vec![Remedy::SolverOption, Remedy::ExactSolver, Remedy::LowerSpeed],
    look: Look {
        colour: 0xf7d9a0,
        marker: &[(Part::Regular { sides: 3, radius: 1.2, drop: 0.25 }, 90.0)],
        strip_depth: 2.5,
    },
};
