//! `lip`: neighbouring shapes differ by about a pixel on a surface meant to be smooth.

use glam::DVec2;

use super::gaps::{self, ABOUT_A_PIXEL};
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Rect, Surface, polygon};
use crate::referee::{Class, Detection, Flaw, Look, Matters, Part, Remedy, Rule, Survey};

pub const RULE: Rule = Rule {
    title: "Lip",
    brief: "a tiny step between shapes",
    class: Class::Flaw,
    detection: Detection::OnSurface { find, matters: Matters::IfItCatches },
    problem: |_| "Lips between shapes",
    sentence: |found| format!("Neighbouring shapes differ by {} px here, which makes a lip.", found.size),
    remedies: |cause| {
        [gaps::remedies_for_slips(cause), vec![Remedy::StrongerOption, Remedy::Bevel, Remedy::Capsule]].concat()
    },
    look: Look {
        colour: 0xb4ec51,
        marker: &[(Part::Regular { sides: 3, radius: 1.2, drop: 0.25 }, 180.0)],
        strip_depth: 2.5,
    },
};

/// Cosine of the largest angle between the surfaces on either side of a lip: a slope meeting a floor still counts.
pub const ROUGHLY_IN_LINE: f64 = 0.6;

fn find(survey: &Survey) -> Option<Flaw> {
    let Survey { terrain, face, .. } = *survey;
    let sides = gaps::can_have_slips(terrain).then(|| sides_of(terrain, &face))??;
    let rise = rise_met(survey, sides);
    let is_harmless = rise <= 0.0 || is_climbed(survey, sides, rise);
    (!is_harmless).then(|| Flaw { place: face.bounds(), measure: face.length() })
}

pub fn is_lip(terrain: &Terrain, riser: &Face) -> bool {
    sides_of(terrain, riser).is_some()
}

/// A lip is a short riser between two longer faces that point much the same way: one of its ends turns in and the other
/// out. These are their normals.
fn sides_of(terrain: &Terrain, riser: &Face) -> Option<[DVec2; 2]> {
    if riser.length() > ABOUT_A_PIXEL {
        return None;
    }
    let mut before = None;
    let mut after = None;
    terrain.faces_in(riser.bounds().grown(NOTICEABLE), &mut |face| {
        if face.length() > riser.length() && face.normal.distance(riser.normal) > PARALLEL {
            before = before.or((face.b.distance(riser.a) < NOTICEABLE).then_some(face.normal));
            after = after.or((face.a.distance(riser.b) < NOTICEABLE).then_some(face.normal));
        }
    });
    let (before, after) = before.zip(after)?;
    let is_steep = riser.normal.dot(before).min(riser.normal.dot(after)) < ROUGHLY_IN_LINE;
    let turns_both_ways = before.perp_dot(riser.normal) * riser.normal.perp_dot(after) < 0.0;
    (is_steep && turns_both_ways && before.dot(after) > ROUGHLY_IN_LINE).then_some([before, after])
}

/// How far the higher side stands out past a body that is as near to the lower as it can get. One that keeps to a grid
/// may so clear it altogether.
fn rise_met(&Survey { face, player, tolerance, .. }: &Survey, sides: [DVec2; 2]) -> f64 {
    let is_upright = sides.iter().all(|side| side.abs().min_element() < PARALLEL);
    if tolerance.grid == 0.0 || !is_upright {
        return face.length();
    }
    let outwards = sides[0].round();
    let (lower, higher) = polygon::project(&[face.a, face.b], outwards);
    let (sole, _) = player.span(outwards);
    let nearest = ((lower - sole - NOTICEABLE) / tolerance.grid).ceil() * tolerance.grid + sole;
    higher - nearest - NOTICEABLE
}

/// Whether it is a step in a floor that the solver lifts a body over, with room above for that.
fn is_climbed(&Survey { terrain, face, player, tolerance }: &Survey, sides: [DVec2; 2], rise: f64) -> bool {
    let step = face.bounds();
    let uphill = |side: &DVec2| (side.x * face.normal.x.signum() / -side.y).max(0.0);
    let is_low = |side: &DVec2| side.y < 0.0 && rise + uphill(side) <= tolerance.climb + NOTICEABLE;
    if tolerance.climb == 0.0 || !sides.iter().all(is_low) {
        return false;
    }
    let size = player.size();
    let mut head = step.y - size.y;
    if tolerance.grid > 0.0 {
        head = ((head + NOTICEABLE) / tolerance.grid).floor() * tolerance.grid;
    }
    let back = face.normal.x.signum();
    let lifted = Rect::between(DVec2::new(step.x - back, head), DVec2::new(step.x + back * size.x, step.y));
    let lifted = lifted.grown(-NOTICEABLE);
    let mut has_headroom = true;
    terrain.faces_in(lifted, &mut |other| {
        let is_ceiling = !other.one_way && other.normal.y > PARALLEL;
        has_headroom &= !(is_ceiling && other.bounds().touches(&lifted));
    });
    has_headroom
}
