//! `crack`: neighbouring shapes leave a gap of about a pixel or less.

use super::gaps::{self, ABOUT_A_PIXEL};
use crate::referee::{Class, Detection, Flaw, Look, Part, Rule, Survey};

pub const RULE: Rule = Rule {
    title: "Crack",
    brief: "a tiny gap between shapes",
    class: Class::Flaw,
    detection: Detection::OnSurface(find),
    problem: |_| "Cracks between shapes",
    sentence: |found| {
        format!("Neighbouring shapes leave a {} px crack here, whose edges can catch a body.", found.size)
    },
    remedies: gaps::remedies_for_slips,
    look: Look { colour: 0xff9cc2, marker: &[(Part::Bar(0.33, 1.05), 20.0)], strip_depth: 2.5 },
};

fn find(&Survey { terrain, face, .. }: &Survey) -> Option<Flaw> {
    gaps::can_have_slips(terrain).then(|| gaps::narrowest(terrain, &face, 0.0, ABOUT_A_PIXEL))?
}
