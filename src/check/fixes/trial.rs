//! Trying one change on one finding.

use super::{Change, advice};
use crate::check::neighbourhood::FOLLOW_THROUGH;
use crate::check::search::Search;
use crate::check::trials::Seen;
use crate::check::{Finding, Report, Stretch, Subject};
use crate::geometry::Face;
use crate::geometry::tolerance::NOTICEABLE;
use crate::referee::{Class, Fault, Kind, Remedy};
use crate::sim::{Keep, Physics, Run, simulate};
use crate::solver::BodySpec;

/// A change that was tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub change: Change,
    /// Such as "Use outline geometry".
    pub title: String,
    /// What to change in the user's own engine.
    pub advice: String,
    /// Why it is no fix, or `None` if it cures the finding.
    pub failure: Option<String>,
}

/// Where changes are tried on a finding.
pub(super) struct Bench<'a> {
    pub report: &'a Report,
    pub finding: &'a Finding,
    /// The kinds that its stretch has already, which a fix need not answer for.
    known: Vec<Kind>,
}

impl<'a> Bench<'a> {
    pub fn new(report: &'a Report, finding: &'a Finding) -> Self {
        Self { report, finding, known: report.findings_on(finding.face).map(|known| known.kind).collect() }
    }

    pub fn physics(&self) -> &'a Physics {
        &self.report.subject().physics
    }

    pub fn attempt(&self, change: Change) -> Fix {
        let own = self.finding.kind;
        let failure = self.what_remains(&change).map(|kind| match kind.rule().class {
            _ if kind == own => advice::why_not(&change, self.physics(), self.finding),
            Class::Inside => format!("It trades the {own} for a body stuck inside."),
            _ => format!("It turns the {own} into a {kind}."),
        });
        Fix { title: change.to_string(), advice: advice::how(&change, self.physics()), change, failure }
    }

    /// A kind that the change has brought to the stretch, or else the finding's own if it is still there.
    fn what_remains(&self, change: &Change) -> Option<Kind> {
        let own = self.finding.kind;
        let changed = change.made_to(self.report.subject());
        if let Some(shown) = self.witness_shows(&changed) {
            return Some(shown);
        }
        let Some(found) = self.probe_again(change, &changed) else { return Some(own) };
        let brought = |seen: &&Seen| self.finding.evidence.is_some() && !self.known.contains(&seen.kind);
        // A limit on one sort of body cannot answer for the other.
        let same_body =
            |seen: &Seen| self.finding.class() != Class::Through || seen.by_bullet == self.finding.is_bullet();
        let mine = |seen: &&Seen| seen.kind == own && same_body(seen);
        found.iter().find(brought).or(found.iter().find(mine)).map(|seen| seen.kind)
    }

    /// Most failures show in the witness, which is one run and not thousands. It is no test of another size or speed.
    fn witness_shows(&self, changed: &Subject) -> Option<Kind> {
        let size_and_speeds = |of: &Physics| (of.body, [of.run_speed, of.jump_speed, of.max_fall, of.bullet_speed]);
        let comparable = size_and_speeds(&changed.physics) == size_and_speeds(self.physics());
        let own = self.finding.kind;
        let witness = self.finding.witness().filter(|_| comparable)?;
        let bevel = if self.finding.is_bullet() { witness.spec.bevel } else { changed.physics.bevel };
        let spec = BodySpec { bevel, ..witness.spec };
        let again = Run { spec, steps: witness.steps + FOLLOW_THROUGH, ..witness.under(&changed.physics) };
        let Ok(played) = simulate(&changed.terrain, &again, Keep::Faults) else { return Some(own) };
        let here =
            |fault: &&Fault| self.finding.area.contains(fault.at) && fault.normal.dot(self.finding.face.normal) > 0.99;
        let alike = |fault: &&Fault| {
            fault.kind == own || (fault.class().is_on_surface() && self.finding.class().is_on_surface())
        };
        played.faults.iter().filter(here).find(alike).map(|fault| fault.kind)
    }

    /// The kinds found on the stretch once the change is made. `None` if the solver cannot play it.
    fn probe_again(&self, change: &Change, changed: &Subject) -> Option<Vec<Seen>> {
        let Finding { kind, cause, face, area, .. } = *self.finding;
        // Snapping moves the stretch, so whatever is then in its area is probed.
        let moved = (kind.rule().remedies)(cause).contains(&Remedy::SnapVertices);
        self.report.trials.recall_or(format!("{face:?} {moved} {change:?}"), || {
            let mut search = Search::new(changed, &self.report.connected);
            let terrain = search.prober.simulator.terrain();
            let mut stretches = Stretch::all_in(terrain, if moved { area } else { face.bounds() });
            let overlaps = |other: Face| {
                other.normal == face.normal && other.bounds().depths(&face.bounds()).max_element() > NOTICEABLE
            };
            stretches.retain(|stretch| moved || overlaps(stretch.face));
            let found = search.run(&stretches, None).ok()?;
            let seen = |found: &Finding| Seen { kind: found.kind, by_bullet: found.is_bullet() };
            Some(found.iter().flatten().flatten().map(seen).collect())
        })
    }
}
