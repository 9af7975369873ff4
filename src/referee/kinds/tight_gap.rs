//! `tight-gap`: the body fits an opening only without the solver's margin.

use super::gaps;
use crate::geometry::Rect;
use crate::geometry::tolerance::NOTICEABLE;
use crate::referee::{Class, Detection, Flaw, Look, Matters, Part, Remedy, Rule, Survey};

const ARROW: Part = Part::Regular { sides: 3, radius: 0.8, drop: 0.5 };

pub const RULE: Rule = Rule {
    title: "Tight gap",
    brief: "an opening with no margin",
    class: Class::Flaw,
    detection: Detection::OnSurface { find, matters: Matters::IfItBlocks },
    problem: |_| "Gaps too tight to enter",
    sentence: |found| format!("The player fits this {} px gap only without the solver's margin.", found.size),
    remedies: |_| vec![Remedy::SmallerBody],
    look: Look { colour: 0x9d9bff, marker: &[(ARROW, 90.0), (ARROW, -90.0)], strip_depth: 2.5 },
};

/// Tiles. A finding is a strip under two tiles thick, so a wider gap is marked along one side.
const WIDEST_MARKED: f64 = 1.75;

fn find(&Survey { terrain, face, player, tolerance }: &Survey) -> Option<Flaw> {
    let skin = tolerance.skin;
    if skin <= 0.0 {
        return None;
    }
    let (low, high) = player.span(face.normal);
    let gap = gaps::narrowest(terrain, &face, high - low - NOTICEABLE, high - low + 2.0 * skin - NOTICEABLE)?;
    if (gap.place.size() / terrain.tile()).min_element() <= WIDEST_MARKED {
        return Some(gap);
    }
    Some(Flaw { place: Rect::between(face.nearest_to(gap.place.min()), face.nearest_to(gap.place.max())), ..gap })
}
