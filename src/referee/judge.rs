use std::sync::LazyLock;

use glam::DVec2;

use super::case::Case;
use super::kinds::{embedded, false_contact, stall};
use super::rule::StepTest;
use super::{Cause, Class, Detection, Fault, Kind, depth_inside, plain, ride, way};
use crate::collision::Terrain;
use crate::geometry::Hull;
use crate::solver::{Contacts, Defect, Flags, StepReport, Tolerance};

/// Every kind's tests, in the order in which they are tried.
static TESTS: LazyLock<Vec<(Kind, StepTest)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for &kind in Kind::ALL {
        if let Detection::InPlay { tests, .. } = kind.rule().detection {
            all.extend(tests.iter().map(|&test| (kind, test)));
        }
    }
    all.sort_by_key(|(_, test)| test.precedence);
    all
});

/// Follows one body from step to step.
#[derive(Clone, Debug)]
pub struct Referee {
    hull: Hull,
    tolerance: Tolerance,
    /// Where the last step ended, and how deep inside a solid.
    last: Option<(DVec2, f64)>,
    inside: embedded::Watch,
    stalled: stall::Watch,
    flags: false_contact::Watch,
    ride: ride::Watch,
    /// Set while the body is in a solid that it was put in or has been blamed for entering.
    excused: bool,
}

impl Referee {
    /// Make a new one whenever the body is placed somewhere else or the terrain changes.
    pub fn new(hull: Hull, tolerance: Tolerance) -> Self {
        Self {
            hull,
            tolerance,
            last: None,
            inside: Default::default(),
            stalled: Default::default(),
            flags: Default::default(),
            ride: Default::default(),
            excused: false,
        }
    }

    /// Adds the step's faults, if it has any. `contacts` name causes and show the way taken, and may be empty.
    #[inline]
    pub fn judge(&mut self, terrain: &Terrain, step: &StepReport, contacts: &Contacts, faults: &mut Vec<Fault>) {
        if !terrain.platforms().is_empty() && self.judge_beside_platforms(terrain, step, contacts, faults) {
            return;
        }
        let before = faults.len();
        if self.last == Some((step.from.position, 0.0)) && plain::is_clean(terrain, &self.hull, step) {
            self.last = Some((step.to.position, 0.0));
            self.stalled = Default::default();
        } else {
            self.judge_closely(terrain, step, contacts, faults);
        }
        if let Some(flags) = step.flags {
            let flagged =
                false_contact::Flagged { terrain, hull: &self.hull, tolerance: &self.tolerance, step, contacts };
            // Any other fault explains odd flags. A catch is one trouble to a game, and being told of a wall another.
            let is_apart = faults[before..].iter().all(|fault| fault.kind == Kind::Snag && flags.wall);
            let sighting = self.flags.follow(flags, &flagged).filter(|_| is_apart && !self.excused);
            // A body that a one-way held just inside its top, and has now let go of, is on its way through.
            let is_let_go = contacts.has_defect(Defect::OneWayTooThin) && flags == Flags::default();
            let kind = if is_let_go { Kind::Tunnel } else { Kind::FalseContact };
            faults.extend(sighting.map(|sighting| Fault::new(kind, step.index, sighting)));
        }
        faults[before..].iter_mut().for_each(|fault| fault.cause = own_cause(fault, contacts).or(fault.cause));
    }

    /// Whether a platform was near enough to have a part in the step, in which case nothing else judges it.
    fn judge_beside_platforms(
        &mut self,
        terrain: &Terrain,
        step: &StepReport,
        contacts: &Contacts,
        faults: &mut Vec<Fault>,
    ) -> bool {
        let hull = self.hull.rotated(step.to.angle);
        let passage = ride::Passage::new(terrain, &hull, self.tolerance, step, contacts);
        self.ride.follow(step, passage.as_ref(), faults);
        if passage.is_some() {
            // What follows is judged as for a body that was put there.
            let ride = std::mem::take(&mut self.ride);
            *self = Self { ride, ..Self::new(self.hull.clone(), self.tolerance) };
            self.inside = embedded::Watch::already_reported();
        }
        passage.is_some()
    }

    fn judge_closely(&mut self, terrain: &Terrain, step: &StepReport, contacts: &Contacts, faults: &mut Vec<Fault>) {
        let hull = self.hull.rotated(step.to.angle);
        let tolerance = self.tolerance;
        let start_depth = match self.last {
            Some((position, depth)) if position == step.from.position && step.from.angle == step.to.angle => depth,
            _ => depth_inside(terrain, &hull, step.from.position),
        };
        self.excused |= self.last.is_none() && start_depth > tolerance.depth;
        let end_depth = depth_inside(terrain, &hull, step.to.position);
        self.last = Some((step.to.position, end_depth));

        let case = Case::new(terrain, &hull, tolerance, step, contacts.list(), start_depth, end_depth);
        let fault = case.filter(|_| !self.excused).and_then(|case| {
            let stalled = self.stalled.follow(&case).map(|sighting| Fault::new(Kind::Snag, step.index, sighting));
            let own = verdict(&case, contacts.way());
            // Each step of a stall may look like a snag on the slope, which a review would forgive.
            let graver = own.filter(|fault| fault.class() != Class::Caught);
            graver.or(stalled).or(own).map(|fault| at_the_body(&case, fault))
        });
        self.excused |= fault.is_some_and(|fault| fault.class() == Class::Through);
        faults.extend(fault);
        if end_depth <= tolerance.depth {
            self.inside = Default::default();
            self.excused = false;
            return;
        }
        let entry = fault.map(|fault| (fault.at, fault.normal));
        let stayed = self.inside.ended_inside(terrain, &hull, step.to.position, entry);
        faults.extend(stayed.map(|sighting| Fault::new(Kind::Embedded, step.index, sighting)));
    }
}

fn verdict(case: &Case, way: &[DVec2]) -> Option<Fault> {
    if case.is_exact() {
        return None;
    }
    let fault = TESTS.iter().find_map(|(kind, step)| Some(Fault::new(*kind, case.step.index, (step.test)(case)?)))?;
    (!case.is_exact_in_substeps() && !way::is_sound(case, way)).then_some(fault)
}

/// What the solver itself knows to be behind a fault of this sort.
fn own_cause(fault: &Fault, contacts: &Contacts) -> Option<Cause> {
    let has = |defect| contacts.has_defect(defect);
    // A corner in a seam turns a normal too, so rounding is to blame only if it did most of the turning.
    let turned =
        || contacts.list().iter().map(|contact| contact.normal.perp_dot(fault.normal).abs()).fold(0.0, f64::max);
    let is_rounded =
        || contacts.rounding().is_some_and(|bend| 2.0 * bend >= turned() || fault.cause == Some(Cause::Unknown));
    match fault.class() {
        _ if fault.cause == Some(Cause::NoRoom) => None,
        Class::Through if has(Defect::Unbuilt) => Some(Cause::LostCollision),
        Class::Through if has(Defect::OneWayTooThin) && fault.normal.y < 0.0 => Some(Cause::OneWayMargin),
        class if class.is_on_surface() && has(Defect::Segments) => Some(Cause::Segments),
        class => (class.is_on_surface() && is_rounded()).then_some(Cause::Rounding),
    }
}

/// An engine may give any point of a long face as its contact.
fn at_the_body(case: &Case, fault: Fault) -> Fault {
    let step = case.step;
    let places = [step.from.position + step.intended(), step.to.position].map(|place| case.hull.bounds(place));
    let swept = places.iter().fold(case.hull.bounds(step.from.position), |all, body| all.union(body));
    if fault.cause == Some(Cause::NearMiss) || swept.grown(case.reach() + case.rim()).contains(fault.at) {
        return fault;
    }
    let along = fault.normal.perp();
    Fault { at: fault.at + along * (places[1].centre() - fault.at).dot(along), ..fault }
}
