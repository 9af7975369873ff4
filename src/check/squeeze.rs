//! Whether an opening is too tight, for a controller whose need of room depends on the body's shape and the way in.

use glam::DVec2;

use super::EngineError;
use super::bodies::{is_free, player_run};
use super::rig::Rig;
use crate::geometry::{Face, polygon};
use crate::referee::Flaw;
use crate::sim::Hold;
use crate::solver::Pose;

/// Strides short of the opening at which the body starts.
const RUN_UPS: [f64; 3] = [2.1, 2.4, 2.75];

/// How many times as long as a free body would take it is given.
const PATIENCE: f64 = 4.0;

/// Whether the player, lined up with the opening beside `face`, fails to get in from some end that it can come from.
pub(super) fn is_blocked(rig: Rig, face: Face, gap: &Flaw) -> Result<bool, EngineError> {
    let prober = rig.prober;
    let physics = &prober.bodies.player;
    let hull = physics.spec().hull();
    let stride = physics.run_speed * physics.dt();
    let (low, high) = hull.span(face.normal);
    // Gravity keeps a body on the floor of a corridor. In a shaft it is given its best chance, in the middle.
    let is_floor = face.normal.y * physics.gravity < 0.0;
    let height = if is_floor { prober.tolerance.skin } else { (gap.measure - (high - low)) / 2.0 };
    let mut was_tried = false;
    for forward in [face.normal.perp(), -face.normal.perp()] {
        let (mouth, end) = polygon::project(&gap.place.corners(), forward);
        let (back, front) = hull.span(forward);
        let inside = mouth - front + (front - back).min(end - mouth + (front - back) / 2.0);
        for run_up in RUN_UPS {
            let along = mouth - front - run_up * stride;
            let start = forward * along + face.normal * (face.a.dot(face.normal) + height - low);
            let steps = (PATIENCE * (inside - along) / stride).min(1000.0) as usize;
            let velocity = forward * physics.run_speed;
            let hold = Hold { vx: Some(velocity.x), vy: (!is_floor).then_some(velocity.y), ..Hold::during(0..steps) };
            let mut run = player_run(physics, Pose::new(start, DVec2::ZERO), vec![hold], steps);
            let below = hull.bounds(start).centre() - face.normal * (high - low);
            let has_ground = !is_floor || prober.terrain().solid_at(below);
            if !is_free(prober.terrain(), &hull, start) || !has_ground || steps == 0 {
                continue;
            }
            run.gravity = if is_floor { run.gravity } else { 0.0 };
            was_tried = true;
            if rig.play(&run)?.steps.iter().all(|step| step.to.position.dot(forward) < inside - stride / 2.0) {
                return Ok(true);
            }
        }
    }
    // With no way to line up, half the skin is what no shape of body was seen to do without.
    Ok(!was_tried && gap.measure - (high - low) < prober.tolerance.skin / 2.0)
}
