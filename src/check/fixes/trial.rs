//! Trying one change on one finding.

use std::collections::HashMap;
use std::sync::Mutex;

use super::{Bench, Change, Fix, advice};
use crate::check::neighbourhood::FOLLOW_THROUGH;
use crate::check::search::Search;
use crate::check::{Finding, Stretch, Subject};
use crate::geometry::Face;
use crate::geometry::tolerance::NOTICEABLE;
use crate::referee::{Fault, Kind};
use crate::sim::{Physics, Run, simulate};
use crate::solver::Form;

/// What probing a stretch again has found, by stretch and change: each kind, and whether a bullet showed it. The
/// findings of one stretch try many of the same changes.
#[derive(Debug, Default)]
pub struct Trials(Mutex<HashMap<String, Vec<(Kind, bool)>>>);

impl Bench<'_> {
    pub(super) fn attempt(&self, change: Change) -> Fix {
        let physics = &self.report.subject().physics;
        let failure = self.what_remains(&change).map(|kind| match kind {
            _ if kind == self.finding.kind => advice::why_not(&change, physics, self.finding),
            Kind::Embedded => format!("It trades the {} for a body stuck inside.", self.finding.kind),
            _ => format!("It turns the {} into a {kind}.", self.finding.kind),
        });
        Fix { title: change.to_string(), advice: advice::how(&change, physics), change, failure }
    }

    /// A kind that the change has brought to the stretch, or else the finding's own if it is still there.
    fn what_remains(&self, change: &Change) -> Option<Kind> {
        let (kind, changed) = (self.finding.kind, change.made_to(self.report.subject()));
        if let Some(shown) = self.witness_shows(&changed) {
            return Some(shown);
        }
        let Some(found) = self.probe_again(change, &changed) else { return Some(kind) };
        let brought = |&&(other, _): &&(Kind, bool)| self.finding.evidence.is_some() && !self.known.contains(&other);
        // A limit on one sort of body cannot answer for the other.
        let mine = |&&(other, bullet): &&(Kind, bool)| {
            other == kind && (kind != Kind::Tunnel || bullet == self.finding.is_bullet())
        };
        found.iter().find(brought).or(found.iter().find(mine)).map(|&(kind, _)| kind)
    }

    /// Most failures show in the witness, which is one run and not thousands. It is no test of another size or speed.
    fn witness_shows(&self, changed: &Subject) -> Option<Kind> {
        let size_and_speeds = |of: &Physics| (of.body, [of.run_speed, of.jump_speed, of.max_fall, of.bullet_speed]);
        let comparable = size_and_speeds(&changed.physics) == size_and_speeds(&self.report.subject().physics);
        let (own, witness) = (self.finding.kind, self.finding.witness().filter(|_| comparable)?);
        let Physics { solver, geometry, options, substeps, bevel, .. } = changed.physics;
        let form = if self.finding.is_bullet() { witness.form } else { Form { bevel, ..witness.form } };
        let again =
            Run { solver, geometry, options, substeps, form, steps: witness.steps + FOLLOW_THROUGH, ..witness.clone() };
        let Ok(played) = simulate(&changed.terrain, &again, false) else { return Some(own) };
        let on_surface = |kind: Kind| matches!(kind, Kind::Snag | Kind::StickyWall | Kind::Hop);
        let here =
            |fault: &&Fault| self.finding.area.contains(fault.at) && fault.normal.dot(self.finding.face.normal) > 0.99;
        played
            .faults
            .iter()
            .filter(here)
            .map(|fault| fault.kind)
            .find(|&kind| kind == own || (on_surface(kind) && on_surface(own)))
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
