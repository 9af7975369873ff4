//! Trying one change on one finding.

use std::collections::HashMap;
use std::sync::Mutex;

use super::{Bench, Change, Fix, advice};
use crate::check::search::Search;
use crate::check::{Finding, Stretch, Subject};
use crate::geometry::Face;
use crate::geometry::tolerance::NOTICEABLE;
use crate::referee::{Fault, Kind};
use crate::sim::{Physics, Run, simulate};

/// What probing a stretch again has found, by stretch and change: each kind, and whether a bullet showed it. The
/// findings of one stretch try many of the same changes.
#[derive(Debug, Default)]
pub struct Trials(Mutex<HashMap<String, Vec<(Kind, bool)>>>);

impl Bench<'_> {
    pub(super) fn attempt(&self, change: Change) -> Fix {
        let physics = &self.report.subject().physics;
        let failure = self.what_remains(&change).map(|kind| {
            let reason = advice::why_not(&change, physics, self.finding);
            if kind == self.finding.kind {
                reason
            } else {
                format!("It turns the {} into a {kind}.", self.finding.kind)
            }
        });
        Fix { title: change.to_string(), advice: advice::how(&change, physics), change, failure }
    }

    /// A kind that the change has brought to the stretch, or else the finding's own if it is still there.
    fn what_remains(&self, change: &Change) -> Option<Kind> {
        let (kind, changed) = (self.finding.kind, change.made_to(self.report.subject()));
        if self.witness_still_faults(&changed) {
            return Some(kind);
        }
        let Some(found) = self.probe_again(change, &changed) else { return Some(kind) };
        let brought = |&&(other, _): &&(Kind, bool)| self.finding.evidence.is_some() && !self.known.contains(&other);
        // A limit on one sort of body cannot answer for the other.
        let mine = |&&(other, bullet): &&(Kind, bool)| {
            other == kind && (kind != Kind::Tunnel || bullet == self.finding.is_bullet())
        };
        found.iter().find(brought).or(found.iter().find(mine)).map(|&(kind, _)| kind)
    }

    /// Most failures show in the witness, which is one run and not thousands. It is no test of another body or speed.
    fn witness_still_faults(&self, changed: &Subject) -> bool {
        let body_and_speeds = |of: &Physics| (of.form(), [of.run_speed, of.jump_speed, of.max_fall, of.bullet_speed]);
        let comparable = body_and_speeds(&changed.physics) == body_and_speeds(&self.report.subject().physics);
        self.finding.witness().filter(|_| comparable).is_some_and(|witness| {
            let Physics { solver, geometry, options, substeps, .. } = changed.physics;
            let again = Run { solver, geometry, options, substeps, ..witness.clone() };
            let still = |fault: &Fault| fault.kind == self.finding.kind && self.finding.area.contains(fault.at);
            simulate(&changed.terrain, &again, false).map_or(true, |played| played.faults.iter().any(still))
        })
    }

    /// The kinds found on the stretch once the change is made. `None` if the solver cannot play it.
    fn probe_again(&self, change: &Change, changed: &Subject) -> Option<Vec<(Kind, bool)>> {
        let Finding { kind, face, area, .. } = *self.finding;
        let moved = matches!(kind, Kind::Lip | Kind::Crack);
        let key = format!("{face:?} {moved} {change:?}");
        if let Some(known) = self.report.trials.0.lock().ok()?.get(&key) {
            return Some(known.clone());
        }
        let mut search = Search::new(changed, &self.report.reach);
        let mut stretches = Stretch::all_in(search.stage.terrain(), if moved { area } else { face.bounds() });
        let overlaps = |other: Face| {
            other.normal == face.normal && other.bounds().depths(&face.bounds()).max_element() > NOTICEABLE
        };
        stretches.retain(|stretch| moved || overlaps(stretch.face));
        let found = search.run(&stretches, None).ok()?;
        let found: Vec<_> = found.iter().flatten().flatten().map(|found| (found.kind, found.is_bullet())).collect();
        self.report.trials.0.lock().ok()?.insert(key, found.clone());
        Some(found)
    }
}
