//! `snag`: motion along a floor or ceiling was lost with no face in the way.

use super::caught::{self, is_wall};
use crate::referee::rule::{Precedence, StepTest};
use crate::referee::{Cause, Class, Detection, Look, Part, Rule};

pub const RULE: Rule = Rule {
    title: "Snag",
    brief: "stopped along a floor or ceiling",
    class: Class::Caught,
    detection: Detection::InPlay {
        tests: &[StepTest {
            precedence: Precedence::Stopped,
            test: |case| caught::on_surface(case, |normal| !is_wall(normal)),
        }],
        account: caught::account,
    },
    problem: |cause| match cause {
        Some(Cause::BuriedFace) => "Snags on seams",
        Some(Cause::Corner) => "Snags on corners level with the ground",
        Some(Cause::Controller | Cause::Friction) => "Stalls on seamless ground",
        Some(Cause::Bend) => "Stalls at the foot of slopes",
        Some(Cause::Rounding) => "Snags from rounding",
        Some(Cause::Segments) => "Snags on segments",
        Some(Cause::Margin) => "Stutters with a wide margin",
        Some(Cause::Join) => "Snags on the way on and off platforms",
        _ => "Snags",
    },
    sentence: |found| found.told("stops on"),
    remedies: caught::remedies,
    look: Look {
        colour: 0xff5c5c,
        marker: &[(Part::Regular { sides: 3, radius: 1.2, drop: 0.25 }, 0.0)],
        strip_depth: 2.5,
    },
};
