//! Faults of the level itself, which need no run: `lip`, `crack`, `tight-gap`, and a sprite that starts in a solid.

use glam::DVec2;

use super::finding::Evidence;
use super::{Finding, Stretch, Subject};
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Hull, Rect, Surface, polygon};
use crate::referee::{Kind, depth_inside};
use crate::sim::{PlacedSprite, Run, simulate};
use crate::solver::Pose;

/// Pixels. A step or gap up to this size is taken for a slip of the mouse, not for a design.
const ABOUT_A_PIXEL: f64 = 1.25;

/// Cosine of the largest angle between the surfaces on either side of a lip: a slope meeting a floor still counts.
const ROUGHLY_IN_LINE: f64 = 0.6;

pub(super) fn on_stretch(terrain: &Terrain, stretch: &Stretch, player: &Hull, skin: f64) -> Vec<Finding> {
    let face = stretch.face;
    let mut found = Vec::new();
    if face.one_way {
        return found;
    }
    // With tiles this small, a pixel is a design.
    if terrain.has_pieces() && terrain.tile().min_element() > 2.0 * ABOUT_A_PIXEL {
        found.extend(is_lip(terrain, &face).then(|| Finding::flaw(Kind::Lip, face, face.bounds(), face.length())));
        let crack = narrowest_gap(terrain, &face, 0.0, ABOUT_A_PIXEL);
        found.extend(crack.map(|(place, width)| Finding::flaw(Kind::Crack, face, place, width)));
    }
    if skin > 0.0 {
        let (low, high) = player.span(face.normal);
        let gap = narrowest_gap(terrain, &face, high - low - NOTICEABLE, high - low + 2.0 * skin - NOTICEABLE);
        // The strip hugs this side, since the gap itself can be wider than two tiles.
        let side = |(place, width): (Rect, f64)| {
            (Rect::between(face.nearest_to(place.min()), face.nearest_to(place.max())), place, width)
        };
        found.extend(gap.map(side).map(|(side, place, width)| {
            let thin = (place.size() / terrain.tile()).min_element() <= 1.75;
            Finding::flaw(Kind::TightGap, face, if thin { place } else { side }, width)
        }));
    }
    found
}

/// The risers of the lips that touch `area`. It is quick enough to follow a vertex as it is dragged.
pub fn lips_in(terrain: &Terrain, area: Rect) -> Vec<Face> {
    let faces = Stretch::all_in(terrain, area).into_iter().map(|stretch| stretch.face);
    faces.filter(|face| !face.one_way && is_lip(terrain, face)).collect()
}

/// A short riser between two longer faces that point much the same way: one of its ends turns in and the other out.
fn is_lip(terrain: &Terrain, riser: &Face) -> bool {
    if riser.length() > ABOUT_A_PIXEL {
        return false;
    }
    let (mut before, mut after) = (None, None);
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

/// The space between this face and the nearest that looks straight back at it from between `least` and `most` pixels.
/// Only one of each such pair of faces reports it.
fn narrowest_gap(terrain: &Terrain, face: &Face, least: f64, most: f64) -> Option<(Rect, f64)> {
    if face.normal.x < 0.0 || (face.normal.x == 0.0 && face.normal.y > 0.0) {
        return None;
    }
    let (along, mut narrowest) = (face.normal.perp(), None::<(Rect, f64)>);
    terrain.faces_in(face.bounds().union(&face.bounds().moved(face.normal * most)), &mut |other| {
        let (low, high) = polygon::project(&[other.a - face.a, other.b - face.a], along);
        let (low, high, width) = (low.max(0.0), high.min(face.length()), (other.a - face.a).dot(face.normal));
        let opposite = !other.one_way && other.normal.dot(face.normal) < -0.999;
        if opposite && high - low > NOTICEABLE && width > least.max(NOTICEABLE) && width <= most {
            let place = Rect::between(face.a + along * low, face.a + along * high + face.normal * width);
            narrowest = Some(match narrowest {
                Some((known, known_width)) if (known_width - width).abs() < NOTICEABLE => (known.union(&place), width),
                Some(known) if known.1 < width => known,
                _ => (place, width),
            });
        }
    });
    narrowest
}

pub(super) fn buried_sprites(subject: &Subject) -> Vec<Finding> {
    let buried = |placed: &PlacedSprite| {
        let (physics, position) = (placed.physics(&subject.physics), placed.bounds.min());
        let depth = depth_inside(&subject.terrain, &physics.form().hull(), position);
        if depth <= physics.stage(&subject.terrain).tolerance().depth {
            return None;
        }
        let (centre, witness) =
            (placed.bounds.centre(), Run::new(&physics, Pose::new(position, DVec2::ZERO), Vec::new(), 2));
        let stays = simulate(&subject.terrain, &witness, false)
            .ok()?
            .faults
            .into_iter()
            .find(|fault| fault.kind == Kind::Embedded);
        let evidence = stays.map(|fault| Box::new(Evidence { witness, step: fault.step, probe: None }));
        let size = placed.bounds.size().min(2.0 * subject.terrain.tile());
        let flaw = Finding::flaw(Kind::Embedded, Face::new(centre, centre), placed.bounds, depth);
        Some(Finding {
            area: Rect::new(stays.map_or(centre, |fault| fault.at) - size / 2.0, size),
            score: 1e3,
            evidence,
            ..flaw
        })
    };
    subject.sprites.iter().filter_map(buried).collect()
}
