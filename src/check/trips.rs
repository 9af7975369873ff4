//! Whether a lip or a crack matters: the player is run across it from each side.

use glam::DVec2;

use super::EngineError;
use super::approach::Effort;
use super::probe::Probe;
use super::rig::Rig;
use super::site::Site;
use super::toll::{STUCK_STEPS, is_stopped, least_seen};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Face, Path, Rect, Surface, first_impact};
use crate::referee::{Flaw, is_wall};
use crate::sim::Run;

/// Pixels. A face that ends this near a flaw leads to it, and one that stands out further is a wall, not the flaw.
const NEAR: f64 = 1.5;

/// How far the body's front gets past the flaw in the step that crosses it, as shares of its stride.
const CROSSINGS: [f64; 3] = [0.04, 0.5, 0.95];

/// Steps before that one, and after it.
const STEPS: (usize, usize) = (3, 4 + STUCK_STEPS);

pub(super) fn catches(rig: Rig, flaw: &Flaw) -> Result<bool, EngineError> {
    let prober = rig.prober;
    let near = flaw.place.grown(NEAR);
    let mut ways: Vec<(Face, DVec2, DVec2)> = Vec::new();
    prober.terrain().faces_in(near, &mut |face| {
        let ends = [(face, face.a, -face.normal.perp()), (face, face.b, face.normal.perp())];
        ways.extend(ends.into_iter().filter(|(_, end, _)| face.length() > NEAR && near.contains(*end)));
    });
    for (face, end, forward) in ways {
        let site = Site::on(&face, end);
        for approach in prober.bodies.approaches(site, 0.0, Effort::Sparse) {
            let stride = prober.bodies.motion(&approach).dot(forward);
            if approach.bullet || approach.spike || stride < PARALLEL {
                continue;
            }
            let (_, front) = prober.bodies.hull(&approach).footprint(face.normal, forward);
            let far_side =
                flaw.place.corners().map(|corner| (corner - end).dot(forward)).into_iter().fold(0.0, f64::max);
            for share in CROSSINGS {
                let along = forward.dot(face.normal.perp()) * (far_side.min(NEAR) + share * stride - front);
                let run =
                    Probe::new(approach, along, 0.0).run(prober.terrain(), &prober.bodies, site, STEPS.0, STEPS.1);
                if let Some(run) = run.and_then(|run| rig.admit(run))
                    && is_tripped(rig, &run, site, forward, near)?
                {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// Whether the body is stopped or thrown while it is at the flaw, with nothing larger in its way.
fn is_tripped(rig: Rig, run: &Run, site: Site, forward: DVec2, near: Rect) -> Result<bool, EngineError> {
    let terrain = rig.prober.terrain();
    let hull = run.spec.hull();
    let steps = rig.play(run)?.steps;
    let pull = (-site.normal.y * run.gravity).max(0.0);
    // A controller gives up speed by design on a floor or ceiling, and is caught there only by what it takes for a wall.
    let is_grounded = rig.prober.tolerance.gait.is_some_and(|gait| gait.steepest_floor.is_some());
    let needs_wall = is_grounded && !is_wall(site.normal);
    let kept = if needs_wall { DVec2::X * forward.x.signum() } else { forward };
    for (index, step) in steps.iter().enumerate() {
        let speed_away = step.to.velocity.dot(site.normal) - step.from.velocity.dot(site.normal).max(0.0);
        let is_thrown = pull > 0.0 && speed_away > (2.0 * pull * (NEAR + least_seen(terrain.tile()))).sqrt();
        let is_blocked = !needs_wall || step.flags.is_some_and(|flags| flags.wall);
        let is_caught = is_blocked && step.intended().dot(kept) > PARALLEL && is_stopped(&steps[index..], kept);
        let onward = Path {
            slack: NEAR,
            ..Path::exact(&hull, step.to.position, forward * (3.0 * NEAR + rig.prober.tolerance.skin))
        };
        if (is_caught || is_thrown)
            && hull.bounds(step.to.position).touches(&near)
            && first_impact(terrain, &onward).is_none()
            && !rig.is_habit(run, &steps[..=index], site.joint, site.normal)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
