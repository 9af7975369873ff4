//! `lost-collision`: the engine fails to build the collision of some tiles, and carries on without it.

use crate::referee::{Class, Detection, Look, Part, Remedy, Rule};

pub const RULE: Rule = Rule {
    title: "Lost collision",
    brief: "the engine fails to merge these tiles",
    class: Class::Flaw,
    detection: Detection::WhenBuilt,
    problem: |_| "Tiles that get no collision",
    sentence: |found| {
        format!("The engine fails to merge this quadrant, and leaves {} tiles in it with no collision.", found.size)
    },
    remedies: |_| vec![Remedy::StrongerOption],
    look: Look {
        colour: 0xf5f5f5,
        marker: &[(Part::Regular { sides: 6, radius: 1.1, drop: 0.0 }, 0.0)],
        strip_depth: 2.5,
    },
};
