//! `sticky-wall`: motion along a wall was lost with no face in the way.

use super::caught::{self, is_wall};
use crate::referee::rule::{Precedence, StepTest};
use crate::referee::{Cause, Class, Detection, Look, Part, Rule};

pub const RULE: Rule = Rule {
    title: "Sticky wall",
    brief: "stopped along a wall",
    class: Class::Caught,
    detection: Detection::InPlay {
        tests: &[StepTest { precedence: Precedence::Stopped, test: |case| caught::on_surface(case, is_wall) }],
        account: caught::account,
    },
    problem: |cause| match cause {
        Some(Cause::BuriedFace) => "Catches on seams in walls",
        Some(Cause::Corner) => "Catches on notches in walls",
        Some(Cause::Friction) => "Hangs on walls by friction",
        _ => "Sticks to walls",
    },
    sentence: |found| found.told("sticks to"),
    remedies: caught::remedies,
    look: Look { colour: 0xff9f40, marker: &[(Part::Bar(0.78, 0.78), 0.0)], strip_depth: 2.5 },
};
