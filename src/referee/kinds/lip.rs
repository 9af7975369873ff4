//! `lip`: neighbouring shapes differ by about a pixel on a surface meant to be smooth.

use super::gaps::{self, ABOUT_A_PIXEL};
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Surface};
use crate::referee::{Class, Detection, Flaw, Look, Part, Rule, Survey};

pub const RULE: Rule = Rule {
    title: "Lip",
    brief: "a tiny step between shapes",
    class: Class::Flaw,
    detection: Detection::OnSurface(find),
    problem: |_| "Lips between shapes",
    sentence: |found| {
        format!("Neighbouring shapes differ by {} px here, and even an exact solver stops at the lip.", found.size)
    },
    remedies: gaps::remedies_for_slips,
    look: Look {
        colour: 0xb4ec51,
        marker: &[(Part::Regular { sides: 3, radius: 1.2, drop: 0.25 }, 180.0)],
        strip_depth: 2.5,
    },
};

/// Cosine of the largest angle between the surfaces on either side of a lip: a slope meeting a floor still counts.
const ROUGHLY_IN_LINE: f64 = 0.6;

fn find(&Survey { terrain, face, .. }: &Survey) -> Option<Flaw> {
    let found = gaps::can_have_slips(terrain) && is_lip(terrain, &face);
    found.then(|| Flaw { place: face.bounds(), measure: face.length() })
}

/// A short riser between two longer faces that point much the same way: one of its ends turns in and the other out.
pub fn is_lip(terrain: &Terrain, riser: &Face) -> bool {
    if riser.length() > ABOUT_A_PIXEL {
        return false;
    }
    let mut before = None;
    let mut after = None;
    terrain.faces_in(riser.bounds().grown(NOTICEABLE), &mut |face| {
        if face.length() > riser.length() && face.normal.distance(riser.normal) > PARALLEL {
            before = before.or((face.b.distance(riser.a) < NOTICEABLE).then_some(face.normal));
            after = after.or((face.a.distance(riser.b) < NOTICEABLE).then_some(face.normal));
        }
    });
    before.zip(after).is_some_and(|(before, after)| {
        let steep = riser.normal.dot(before).min(riser.normal.dot(after)) < ROUGHLY_IN_LINE;
        steep
            && before.dot(after) > ROUGHLY_IN_LINE
            && before.perp_dot(riser.normal) * riser.normal.perp_dot(after) < 0.0
    })
}
