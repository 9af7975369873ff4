//! The fixes for a finding on a moving platform. Each is proved by riding that platform again, at more phases.

use super::trial::first_cure;
use super::{Change, Fix, OptionChange, advice};
use crate::check::finding::Ride;
use crate::check::rides::Density;
use crate::check::study::Variant;
use crate::check::{EngineError, Finding, Severity, Study};
use crate::referee::{Cause, Class};
use crate::solver::{OptionValue, Solver, Symptom, Tuning, Values, rider_tunings};

/// The shares of its speed at which a platform is tried. Below them it is no longer the same platform.
const SLOWER: [f64; 4] = [0.75, 0.5, 0.35, 0.25];

/// Cures first.
pub(super) fn fixes(study: Study, finding: &Finding, ride: &Ride) -> Vec<Fix> {
    let subject = study.report.subject();
    let physics = &subject.physics;
    let Some(index) = subject.platforms.list().iter().position(|platform| *platform == ride.platform) else {
        return Vec::new();
    };
    let found_in = |variant: Option<&Variant>| study.ride(variant, index, Density::Proof);
    let known = found_in(None).unwrap_or_default();
    let attempt = |change: Change| {
        let after = found_in(Some(&change.made_to(subject)));
        let squeeze = after.iter().flatten().find(|new| new.cause == Some(Cause::Squeezed) && is_new(new, &known));
        let caveat =
            squeeze.map(|new| format!(" Where the platform leaves the player no room, there is then a {}.", noun(new)));
        let advice = advice::how(&change, physics) + &caveat.unwrap_or_default();
        Fix { title: change.to_string(), advice, change, failure: failure(finding, &known, after) }
    };
    let mut ladders: Vec<Vec<Change>> = Vec::new();
    if !study.report.is_foreign() {
        let mut tunings = rider_tunings(&physics.solver, &physics.options);
        if finding.class() == Class::Through && finding.cause != Some(Cause::Squeezed) {
            let stride = (physics.max_fall + ride.platform.speed) * physics.dt();
            tunings.extend((physics.solver.advice.tunings)(
                Symptom::GetsIn { stride },
                physics.geometry,
                &physics.options,
            ));
        }
        ladders.extend(tunings.iter().filter(|tuning| tuning.why_not.is_none()).map(changes_of));
        ladders.extend((!physics.solver.advice.has_fixed_method).then(|| vec![Change::Solver(Solver::EXACT)]));
    }
    if matches!(finding.cause, Some(Cause::Outrun | Cause::Flung | Cause::Overtaken)) {
        let speeds = SLOWER.map(|share| (ride.platform.speed * share).floor()).into_iter().filter(|&speed| speed > 0.0);
        ladders.push(speeds.map(|speed| Change::PlatformSpeed { platform: ride.platform.clone(), speed }).collect());
    }
    let mut fixes: Vec<_> = ladders.into_iter().filter_map(|changes| first_cure(attempt, changes)).collect();
    fixes.sort_by_key(|fix| fix.failure.is_some());
    fixes
}

/// Ever stronger.
fn changes_of(tuning: &Tuning) -> Vec<Change> {
    let values = match &tuning.values {
        Values::One(value) => vec![*value],
        Values::Rising(values) => values.iter().copied().map(OptionValue::Number).collect(),
    };
    values.into_iter().map(|value| Change::Option(OptionChange::new(tuning, value))).collect()
}

/// `known` are the platform's findings as it is, and `after` those with the change.
fn failure(finding: &Finding, known: &[Finding], after: Result<Vec<Finding>, EngineError>) -> Option<String> {
    let after = match after {
        Ok(after) => after,
        Err(why) => return Some(format!("It could not be tried: {why}.")),
    };
    let kind = noun(finding);
    if let Some(left) = after.iter().find(|left| is_like(left, finding)) {
        return Some(match left.severity() > finding.severity() {
            true => format!("It makes the {kind} minor, but leaves it there."),
            false => format!("The {kind} is still there when this platform is ridden again."),
        });
    }
    // A lack of room is the level's doing, and comes out one way or another under any order of moves.
    let brought = after.iter().find(|new| new.cause != Some(Cause::Squeezed) && is_new(new, known))?;
    Some(format!(
        "The {kind} goes, but it brings a {} to this platform: {}.",
        noun(brought),
        brought.kind.rule().reason(brought.cause)
    ))
}

fn is_like(a: &Finding, b: &Finding) -> bool {
    (a.kind, a.cause) == (b.kind, b.cause)
}

/// Whether it is a fault, and was none before.
fn is_new(finding: &Finding, known: &[Finding]) -> bool {
    let is_fault = |finding: &Finding| finding.severity() == Severity::Fault;
    is_fault(finding) && !known.iter().any(|old| is_like(old, finding) && is_fault(old))
}

fn noun(finding: &Finding) -> &'static str {
    if finding.class() == Class::Inside { "stay inside" } else { finding.kind.name() }
}
