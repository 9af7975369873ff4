//! Probes at the ends of a stretch for what no single step into its surface shows: a stall where it bends into a slope,
//! and a push from its corner on a body that only passes by.

use glam::DVec2;

use super::gather::Gathered;
use crate::check::EngineError;
use crate::check::approach::Approach;
use crate::check::probe::Probe;
use crate::check::rig::Rig;
use crate::check::site::Site;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Rect, Surface};
use crate::referee::{LEAST_CLEARANCE, STEPS_TO_STALL, is_wall};

/// Steps after reaching a slope by which a stall has shown.
pub(in crate::check) const STALL_STEPS: usize = 3 * STEPS_TO_STALL as usize;

/// Steps of run-up to a slope. A stall cannot be played again from its own step, so this is its witness's too.
const RUN_UP: usize = 12;

/// How far short of a slope the step that reaches it begins, as shares of a stride.
const ARRIVALS: [f64; 3] = [0.0, 0.35, 0.7];

/// By how many times the least clearance a body passes a corner.
const CLEARANCES: [f64; 2] = [1.3, 3.0];

/// How far short of a corner a round body's centre begins the step, as shares of its radius.
const PASSINGS: [f64; 3] = [0.1, 0.3, 0.55];

pub(super) fn search(gathered: &mut Gathered, sites: &[(Site, f64)]) -> Result<(), EngineError> {
    let rig = gathered.rig;
    let prober = rig.prober;
    let stretch = gathered.stretch;
    let may_stall =
        prober.terrain().has_pieces() && prober.tolerance.walks_slopes && !prober.simulator.solver().is_exact;
    if !may_stall && !rig.is_soft() {
        return Ok(());
    }
    for (end, outwards) in [(stretch.face.a, -stretch.along()), (stretch.face.b, stretch.along())] {
        let Some(&(site, fall)) = sites.iter().find(|(site, _)| site.joint == end) else { continue };
        let mut next = None;
        prober.terrain().faces_in(Rect::new(end, DVec2::ZERO).grown(NOTICEABLE), &mut |face| {
            let near_end = if end == stretch.face.b { face.a } else { face.b };
            next = next.or((near_end.distance(end) <= NOTICEABLE && face.a != face.b).then_some(face.normal));
        });
        let (probes, before, after) = match next {
            Some(next) if may_stall && next.dot(outwards) < -PARALLEL => {
                (into_slope(rig, site, outwards, next), RUN_UP, STALL_STEPS)
            }
            Some(next) if rig.is_soft() && next.dot(outwards) > PARALLEL => {
                (past_corner(rig, site, -outwards, fall), 0, 1)
            }
            _ => continue,
        };
        for probe in probes {
            if let Some(run) = probe.run(prober.terrain(), &prober.bodies, site, before, after) {
                gathered.play(run, (site, probe), probe.approach.weight)?;
            }
        }
    }
    Ok(())
}

fn into_slope(rig: Rig, site: Site, forward: DVec2, slope: DVec2) -> Vec<Probe> {
    let bodies = &rig.prober.bodies;
    let physics = &bodies.player;
    if is_wall(slope) || is_wall(site.normal) || site.normal.y * physics.gravity > 0.0 {
        return Vec::new();
    }
    let approach = Approach::player(DVec2::new(forward.x.signum() * physics.run_speed, physics.gravity * physics.dt()));
    let hull = bodies.hull(&approach);
    // Where the centre is, along the stretch, when the body touches both.
    let at_joint = bodies.resting(&approach, site, 0.0);
    let reached = ((at_joint - site.joint).dot(slope) + hull.span(slope).0 - bodies.skin) / -forward.dot(slope);
    let stride = bodies.motion(&approach).dot(forward);
    let probe =
        |short: f64| Probe::new(approach, forward.dot(site.normal.perp()) * (reached + (1.0 - short) * stride), 0.0);
    ARRIVALS.map(probe).into()
}

fn past_corner(rig: Rig, site: Site, forward: DVec2, fall: f64) -> Vec<Probe> {
    let bodies = &rig.prober.bodies;
    let physics = &bodies.player;
    let tolerance = rig.prober.tolerance;
    let speed = match forward.y * physics.gravity {
        _ if physics.is_top_down() => physics.run_speed,
        _ if forward.x != 0.0 => return Vec::new(),
        down if down > 0.0 => fall,
        _ => (physics.jump_speed - physics.gravity.abs() * physics.dt()).max(0.0),
    };
    let approach = Approach { weight: 0.05, ..Approach::player(forward * speed + 0.0) };
    let hull = bodies.hull(&approach);
    let (_, front) = hull.footprint(site.normal, forward);
    let rounding = hull.size().dot(forward.abs()) / 2.0 - front;
    let stride = speed * physics.dt();
    let mut probes = Vec::new();
    // Our own engines look no further ahead than their tolerance.
    let is_felt = |clearance: &f64| speed > 0.0 && (rig.outside.is_some() || *clearance < tolerance.position);
    for clearance in CLEARANCES.map(|times| times * LEAST_CLEARANCE + tolerance.grid).into_iter().filter(is_felt) {
        let along = |share: f64| stride - front - share * rounding.max(clearance);
        let probe =
            |share| Probe { clearance, ..Probe::new(approach, forward.dot(site.normal.perp()) * along(share), 0.0) };
        probes.extend(PASSINGS.map(probe));
    }
    probes
}
