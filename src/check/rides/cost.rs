//! What a fault beside a platform costs a player.

use crate::check::outside::Take;
use crate::check::toll::{Harm, Severity, Toll, least_seen};
use crate::collision::{Motion, Terrain};
use crate::referee::{Cause, Class, Fault, Kind, depth_inside};
use crate::sim::Run;
use crate::solver::StepReport;

/// Times in one trip that a rider must lose the platform for a jump to be lost in between now and then.
const FLICKERS: usize = 3;

/// Seconds for which a rider is followed once it is in the air.
const FLIGHT: f64 = 0.5;

/// Of the faults of one kind and cause in a trip, in step order. With it comes the size of the harm in pixels.
pub(super) fn of(terrain: &Terrain, run: &Run, take: &Take, faults: &[&Fault]) -> (Toll, f64) {
    let fault = faults[0];
    let hull = run.spec.hull();
    let platform = |step: &StepReport| -> Motion {
        terrain.platforms().during(step.time).motion(fault.platform.unwrap_or(0) as usize)
    };
    let seen_or_not = |pixels: f64, harm: fn(f64) -> Harm| {
        let severity = if pixels >= least_seen(terrain.tile()) { Severity::Fault } else { Severity::Minor };
        (Toll { severity, harm: harm(pixels) }, pixels)
    };
    let after = &take.steps[fault.step..];
    match (fault.kind, fault.cause) {
        (Kind::Slip, Some(Cause::NotCarried)) => {
            let lost = |fault: &&Fault| {
                let step = &take.steps[fault.step];
                (platform(step).shift().x - step.actual().x).abs()
            };
            seen_or_not(faults.iter().map(lost).sum(), Harm::LeftBehind)
        }
        (Kind::Slip, _) => {
            let gap = |step: &StepReport| -platform(step).depth(&hull, step.to.position);
            let flight = after.iter().take((FLIGHT * run.hz) as usize).map(gap).take_while(|&gap| gap > 0.0);
            let (toll, pixels) = seen_or_not(flight.fold(0.0, f64::max), Harm::Aloft);
            let flickers = Toll { harm: Harm::Flickers, ..Toll::PLAIN };
            (if toll.severity == Severity::Minor && faults.len() >= FLICKERS { flickers } else { toll }, pixels)
        }
        // Nothing worse comes of it: it is the best that a solver can do.
        (_, Some(Cause::Crushed)) => (Toll { severity: Severity::Minor, ..Toll::PLAIN }, 0.0),
        _ if fault.class() == Class::Inside => {
            let depth = |step: &StepReport| match fault.cause {
                Some(Cause::Squeezed) => depth_inside(terrain, &hull, step.to.position),
                _ => platform(step).depth(&hull, step.to.position),
            };
            seen_or_not(after.iter().map(depth).take_while(|&depth| depth > 0.0).fold(0.0, f64::max), Harm::Sunk)
        }
        _ if fault.class() == Class::Thrown => {
            seen_or_not(after[0].actual().distance(after[0].intended()), Harm::Thrown)
        }
        _ => (Toll::PLAIN, 0.0),
    }
}
