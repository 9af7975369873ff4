//! What the flaws of a level share.

use crate::collision::Terrain;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Rect, Surface, polygon};
use crate::referee::{Cause, Flaw, Remedy};

/// Pixels. A step or gap up to this size is taken for a slip of the mouse, not for a design.
pub const ABOUT_A_PIXEL: f64 = 1.25;

/// Cosine of the angle within which two faces look straight at each other.
const FACING: f64 = -0.999;

/// Only shapes can be slightly misplaced, and with very small tiles a pixel is a design.
pub(super) fn can_have_slips(terrain: &Terrain) -> bool {
    terrain.has_pieces() && terrain.tile().min_element() > 2.0 * ABOUT_A_PIXEL
}

/// The exact solver is listed because people expect it to help.
pub(super) fn remedies_for_slips(_: Option<Cause>) -> Vec<Remedy> {
    vec![Remedy::ExactSolver, Remedy::SnapVertices]
}

/// The space between this face and the nearest that looks straight back at it from between `least` and `most` pixels.
/// Only one of each such pair of faces reports it.
pub(super) fn narrowest(terrain: &Terrain, face: &Face, least: f64, most: f64) -> Option<Flaw> {
    if face.normal.x < 0.0 || (face.normal.x == 0.0 && face.normal.y > 0.0) {
        return None;
    }
    let along = face.normal.perp();
    let mut narrowest = None::<(Rect, f64)>;
    terrain.faces_in(face.bounds().union(&face.bounds().moved(face.normal * most)), &mut |other| {
        let (low, high) = polygon::project(&[other.a - face.a, other.b - face.a], along);
        let low = low.max(0.0);
        let high = high.min(face.length());
        let width = (other.a - face.a).dot(face.normal);
        let opposite = !other.one_way && other.normal.dot(face.normal) < FACING;
        if opposite && high - low > NOTICEABLE && width > least.max(NOTICEABLE) && width <= most {
            let place = Rect::between(face.a + along * low, face.a + along * high + face.normal * width);
            narrowest = Some(match narrowest {
                Some((known, known_width)) if (known_width - width).abs() < NOTICEABLE => (known.union(&place), width),
                Some(known) if known.1 < width => known,
                _ => (place, width),
            });
        }
    });
    narrowest.map(|(place, measure)| Flaw { place, measure })
}
