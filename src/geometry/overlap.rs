use glam::DVec2;

use super::{Face, Hull, polygon};

/// How a body and a face intersect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// The least distance that parts them. Negative when they are already apart.
    pub depth: f64,
    /// The way the body would move to part.
    pub normal: DVec2,
}

/// The shortest way to part a body at `position` from a face, on either side of it.
#[inline]
pub fn overlap(hull: &Hull, position: DVec2, face: &Face) -> Overlap {
    if let Hull::Circle { radius } = hull {
        let away = position + *radius - face.nearest_to(position + *radius);
        return Overlap { depth: radius - away.length(), normal: away.normalize_or(face.normal) };
    }
    let ends = [face.a - position, face.b - position];
    let mut least = Overlap { depth: f64::INFINITY, normal: face.normal };
    let mut try_axis = |axis: DVec2| {
        let (body_low, body_high) = hull.span(axis);
        let (face_low, face_high) = polygon::project(&ends, axis);
        if face_high - body_low < least.depth {
            least = Overlap { depth: face_high - body_low, normal: axis };
        }
        if body_high - face_low < least.depth {
            least = Overlap { depth: body_high - face_low, normal: -axis };
        }
    };
    try_axis(face.normal);
    hull.for_each_axis(try_axis);
    least
}
