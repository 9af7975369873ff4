use glam::DVec2;

use super::tolerance::PARALLEL;
use super::{Impact, Path, Surface, first_impact};

/// Bounds the work of one move. Each side of a bowl that a body crosses in that move takes one.
const MOST_IMPACTS: usize = 64;

/// The end of a move that slid along whatever it met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub position: DVec2,
    /// The velocity, less what went into surfaces.
    pub velocity: DVec2,
}

/// Follows the path exactly, and at each impact stops and slides on with the rest of the motion.
pub fn slide(surface: &impl Surface, mut path: Path, mut velocity: DVec2, mut on_impact: impl FnMut(Impact)) -> Slide {
    let mut last_normal: Option<DVec2> = None;
    for _ in 0..MOST_IMPACTS {
        let Some(impact) = first_impact(surface, &path) else {
            return Slide { position: path.from + path.motion, velocity };
        };
        on_impact(impact);
        let along_surface = |vector: DVec2| {
            let tangent = impact.normal.perp();
            if vector.dot(impact.normal) < 0.0 { tangent * vector.dot(tangent) + 0.0 } else { vector }
        };
        path.from = impact.position;
        path.motion = along_surface(path.motion * (1.0 - impact.time));
        velocity = along_surface(velocity);
        // Sliding along this face would lead back into the one before: the body is wedged between them.
        let wedged = |earlier: DVec2| path.motion.dot(earlier) < -PARALLEL * path.motion.length();
        if impact.time == 0.0 && last_normal.is_some_and(wedged) {
            return Slide { position: path.from, velocity: DVec2::ZERO };
        }
        last_normal = Some(impact.normal);
    }
    Slide { position: path.from, velocity }
}
