//! The referee: steps in, faults out. It knows the true surface and nothing of how a step was solved, so it judges our
//! solvers, embedded engines and traces from a game alike. It never runs anything again.

mod caught;
mod fault;
mod hop;
mod plain;
mod step;
mod tunnel;

use glam::DVec2;

pub use fault::{Cause, Fault, Kind};
pub use step::{Step, depth_inside};

use self::step::Case;
use crate::collision::Terrain;
use crate::geometry::Hull;
use crate::solver::{Contact, Tolerance};

/// Steps inside a solid after which a body is `embedded`.
const STEPS_TO_BE_EMBEDDED: u32 = 2;

/// Follows one body from step to step.
#[derive(Clone, Debug)]
pub struct Referee {
    hull: Hull,
    tolerance: Tolerance,
    /// Where the last step ended, and how deep inside a solid.
    last: Option<(DVec2, f64)>,
    steps_inside: u32,
    /// Where it went into the solid that it is in, and the surface's normal there.
    entry: (DVec2, DVec2),
    /// Set while the body is in a solid that it was put in or has been blamed for entering.
    excused: bool,
}

impl Referee {
    /// Make a new one whenever the body is placed somewhere else or the terrain changes.
    pub fn new(hull: Hull, tolerance: Tolerance) -> Self {
        Self { hull, tolerance, last: None, steps_inside: 0, entry: Default::default(), excused: false }
    }

    /// Adds the step's faults, if it has any. `contacts` only help to name causes, and may be empty.
    #[inline]
    pub fn judge(&mut self, terrain: &Terrain, step: &Step, contacts: &[Contact], faults: &mut Vec<Fault>) {
        if self.last == Some((step.from.position, 0.0)) && plain::is_clean(terrain, &self.hull, step) {
            self.last = Some((step.to.position, 0.0));
        } else {
            self.judge_closely(terrain, step, contacts, faults);
        }
    }

    fn judge_closely(&mut self, terrain: &Terrain, step: &Step, contacts: &[Contact], faults: &mut Vec<Fault>) {
        let (hull, tolerance) = (self.hull.rotated(step.to.angle), self.tolerance);
        let start_depth = match self.last {
            Some((position, depth)) if position == step.from.position && step.from.angle == step.to.angle => depth,
            _ => depth_inside(terrain, &hull, step.from.position),
        };
        self.excused |= self.last.is_none() && start_depth > tolerance.depth;
        let end_depth = depth_inside(terrain, &hull, step.to.position);
        self.last = Some((step.to.position, end_depth));

        let case = Case::new(terrain, &hull, tolerance, step, contacts, start_depth, end_depth);
        let fault = case.filter(|_| !self.excused).and_then(|case| case.verdict());
        self.excused |= fault.is_some_and(|fault| fault.kind == Kind::Tunnel);
        faults.extend(fault);
        if end_depth <= tolerance.depth {
            (self.steps_inside, self.excused) = (0, false);
            return;
        }
        self.steps_inside = self.steps_inside.saturating_add(1);
        if self.steps_inside == 1 {
            self.entry = fault.map_or_else(
                || step::deepest_point(terrain, &hull, step.to.position),
                |fault| (fault.at, fault.normal),
            );
        } else if self.steps_inside == STEPS_TO_BE_EMBEDDED {
            let (at, normal) = self.entry;
            faults.push(Fault { kind: Kind::Embedded, cause: None, step: step.index, at, normal });
        }
    }
}

impl Case<'_> {
    fn verdict(&self) -> Option<Fault> {
        if self.is_exact() {
            return None;
        }
        let fault = tunnel::passed_through(self)
            .or_else(|| hop::thrown(self))
            .or_else(|| tunnel::ended_inside(self))
            .or_else(|| hop::bounced(self).filter(|_| hop::was_deflected(self)))
            .or_else(|| caught::on_surface(self))
            .or_else(|| hop::bounced(self))?;
        (!self.is_exact_in_substeps()).then_some(fault)
    }
}
