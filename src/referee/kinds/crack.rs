//! `crack`: neighbouring shapes leave a gap of about a pixel or less.

use glam::DVec2;

use super::gaps::{self, ABOUT_A_PIXEL};
use crate::collision::Terrain;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Rect, Surface, polygon};
use crate::referee::{Class, Detection, Flaw, Look, Matters, Part, Rule, Survey};

pub const RULE: Rule = Rule {
    title: "Crack",
    brief: "a tiny gap between shapes",
    class: Class::Flaw,
    detection: Detection::OnSurface { find, matters: Matters::IfItCatches },
    problem: |_| "Cracks between shapes",
    sentence: |found| {
        format!("Neighbouring shapes leave a {} px crack here, whose edges can catch a body.", found.size)
    },
    remedies: gaps::remedies_for_slips,
    look: Look { colour: 0xff9cc2, marker: &[(Part::Bar(0.33, 1.05), 20.0)], strip_depth: 2.5 },
};

/// Cosine of the widest wedge between two corners: 30 degrees. A wider one of this size is a dent.
const BETWEEN_CORNERS: f64 = 0.866;

/// Cosine of the widest wedge between a corner and a face that goes on: 14 degrees, just under a slope of one in four.
const BESIDE_A_FACE: f64 = 0.9703;

/// Cosine of the least turn that makes a corner: 35 degrees. A curve drawn as a polygon turns less at each vertex.
const LEAST_TURN: f64 = 0.82;

fn find(&Survey { terrain, face, .. }: &Survey) -> Option<Flaw> {
    if !gaps::can_have_slips(terrain) {
        return None;
    }
    even_gap(terrain, &face).or_else(|| [face.a, face.b].into_iter().find_map(|end| wedge(terrain, &face, end)))
}

fn even_gap(terrain: &Terrain, face: &Face) -> Option<Flaw> {
    gaps::narrowest(terrain, face, 0.0, ABOUT_A_PIXEL)
}

/// A crack whose sides are not parallel, with its mouth at this end of the face. Every sharp inner corner is narrow near
/// its tip, so what tells a crack is that it is still narrow where it opens. The side that ends first reports it.
fn wedge(terrain: &Terrain, face: &Face, end: DVec2) -> Option<Flaw> {
    if face.length() < ABOUT_A_PIXEL {
        return None;
    }
    let (other, opposite) = across(terrain, face, end, ABOUT_A_PIXEL)?;
    let outwards = (2.0 * end - face.a - face.b).normalize();
    // The two sides run opposite ways round the solid.
    let other_end = if end == face.a { other.b } else { other.a };
    let overhang = other_end.distance(opposite);
    let both_end = overhang <= ABOUT_A_PIXEL && is_corner(terrain, &other, other_end);
    let is_thin = both_end || -other.normal.dot(face.normal) > BESIDE_A_FACE;
    let is_deep = across(terrain, face, end - outwards * ABOUT_A_PIXEL, 2.0 * ABOUT_A_PIXEL).is_some();
    let mouth = end.midpoint(opposite);
    let is_open = [1.0, 2.0].into_iter().all(|far| !terrain.solid_at(mouth + outwards * far * ABOUT_A_PIXEL));
    if !(is_thin && is_deep && is_open && is_corner(terrain, face, end)) {
        return None;
    }
    let place = Rect::around([end, opposite, face.nearest_to(other.a), face.nearest_to(other.b)]);
    let loses_tie = both_end && overhang <= NOTICEABLE && face.normal.to_array() < other.normal.to_array();
    let is_told = even_gap(terrain, &other).is_some_and(|gap| gap.place.grown(NOTICEABLE).touches(&place));
    (!loses_tie && !is_told).then(|| Flaw { place, measure: end.distance(opposite) })
}

/// The nearest face within `most` pixels that looks back at this point of `face`, and its own point there. The gap is
/// measured square to the line midway between the two, so that both agree on what lies across from what.
fn across(terrain: &Terrain, face: &Face, point: DVec2, most: f64) -> Option<(Face, DVec2)> {
    let mut nearest = None;
    let mut least = most;
    terrain.faces_in(Rect::new(point, DVec2::ZERO).grown(most), &mut |other| {
        if other.one_way || other.a == other.b || -other.normal.dot(face.normal) < BETWEEN_CORNERS {
            return;
        }
        let direction = (face.normal - other.normal).normalize();
        let (low, high) = polygon::project(&[other.a - point, other.b - point], direction.perp());
        let width = (other.a - point).dot(other.normal) / direction.dot(other.normal);
        if low <= NOTICEABLE && high >= -NOTICEABLE && width > NOTICEABLE && width <= least {
            least = width;
            nearest = Some((other, point + direction * width));
        }
    });
    nearest
}

/// Whether the surface turns sharply back from this end of the face, as at the edge of a ledge.
fn is_corner(terrain: &Terrain, face: &Face, end: DVec2) -> bool {
    let mut turns_back = false;
    let mut goes_on = false;
    terrain.faces_in(Rect::new(end, DVec2::ZERO).grown(NOTICEABLE), &mut |next| {
        let (near, far) = if end == face.b { (next.a, next.b) } else { (next.b, next.a) };
        if !next.one_way && near != far && near.distance(end) <= NOTICEABLE {
            let is_sharp = next.normal.dot(face.normal) < LEAST_TURN && (far - near).dot(face.normal) <= NOTICEABLE;
            turns_back |= is_sharp;
            goes_on |= !is_sharp;
        }
    });
    turns_back && !goes_on
}
