//! Long slides along a stretch, for engines that remember their contacts from step to step. What such an engine does
//! at a seam depends on how the body has settled, which a single step cannot set up.

use glam::DVec2;

use super::Stretch;
use super::approach::Approach;
use super::probe::{Bodies, footprint, is_free, player_run};
use super::site::Site;
use crate::collision::Terrain;
use crate::geometry::tolerance::PARALLEL;
use crate::sim::{Hold, Run};
use crate::solver::Pose;

/// Start phases tried. A frictionless box on per-tile boxes catches in about one of sixteen.
pub(super) const PHASES: usize = 16;

/// Bounds the cost of a long stretch, whose seams are all alike.
const MOST_STEPS: f64 = 48.0;

/// One slide per start phase, from the end of the stretch that the approach comes from.
pub(super) fn slides(
    terrain: &Terrain,
    bodies: &Bodies,
    stretch: &Stretch,
    approach: Approach,
    phases: usize,
) -> Vec<Run> {
    let physics = &bodies.player;
    let hull = bodies.hull(&approach);
    let normal = stretch.face.normal;
    let stride = bodies.motion(&approach).dot(stretch.along());
    if approach.bullet || stride.abs() < PARALLEL {
        return Vec::new();
    }
    let (back, front) = footprint(hull, normal, stretch.along() * stride.signum());
    let site = Site::on(&stretch.face, if stride > 0.0 { stretch.face.a } else { stretch.face.b });
    let velocity = approach.velocity - DVec2::Y * (physics.gravity * physics.dt());
    // On a wall gravity has its way, so that friction can hold the body; elsewhere the approach is kept up.
    let free_fall = !physics.is_top_down() && (normal.y == 0.0 || velocity.y.abs() < PARALLEL);
    let distance = (stretch.face.length() - (front - back)).max(0.0);
    let by_gravity = (2.0 * distance / physics.gravity.abs()).sqrt() * physics.hz;
    let steps = (distance / stride.abs()).min(if free_fall && normal.y == 0.0 { by_gravity } else { f64::INFINITY });
    let steps = (steps + 2.0).min(MOST_STEPS) as usize;
    let slide = |phase: usize| {
        let lead = stride.abs().max(1.0) * (phase as f64 + 0.5) / phases as f64 + hull.size().min_element() / 16.0;
        let clear = hull.span(stretch.along()).1 - (hull.size() / 2.0).dot(stretch.along());
        let start = bodies.resting(&approach, site, stride.signum() * (lead + clear));
        let hold = Hold { vx: Some(velocity.x), vy: (!free_fall).then_some(velocity.y), ..Hold::during(0..steps) };
        is_free(terrain, hull, start).then(|| player_run(physics, Pose::new(start, velocity), vec![hold], steps))
    };
    (0..phases).filter_map(slide).collect()
}
