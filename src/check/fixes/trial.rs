//! Trying one change on one finding.

use glam::DVec2;

use super::snap::Way;
use super::{Change, Snap, advice};
use crate::check::approach::Approach;
use crate::check::neighbourhood::FOLLOW_THROUGH;
use crate::check::odds::Phases;
use crate::check::rig::Rig;
use crate::check::search::{Search, Witnesses};
use crate::check::trials::Seen;
use crate::check::{EngineError, Finding, Report, Severity, Stretch, Study, flaws, losses};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Rect, Surface};
use crate::plural::counted;
use crate::referee::{Class, Fault, Kind};
use crate::sim::{Physics, Run};
use crate::solver::BodySpec;

/// Shares of the witness's speed at which its approach is tried again, at every phase.
const PACES: [f64; 3] = [1.0, 0.77, 0.5];

/// Phases at each, for a light and a heavy solver.
const PHASES: (usize, usize) = (48, 8);

/// For a solver whose order of colliders drifts: the other orders that are tried, and the phases in each.
const SHUFFLED: (usize, usize) = (4, 24);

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

/// The findings of a whole level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub all: usize,
    /// Those that are more than minor.
    pub faults: usize,
    /// Those that do not count against a change.
    harmless: usize,
}

impl<'a> FromIterator<&'a Finding> for Tally {
    fn from_iter<I: IntoIterator<Item = &'a Finding>>(findings: I) -> Self {
        findings.into_iter().fold(Self::default(), |tally, finding| Self {
            all: tally.all + 1,
            faults: tally.faults + usize::from(finding.severity() == Severity::Fault),
            harmless: tally.harmless + usize::from(Seen::finding(finding).is_harmless()),
        })
    }
}

impl Tally {
    /// The counts before and after, and what they are of, if the level has got worse.
    fn worsening(self, before: Self) -> Option<(usize, usize, &'static str)> {
        let has_more = self.all > before.all && self.all - self.harmless > before.all - before.harmless;
        let faults = (self.faults > before.faults).then_some((before.faults, self.faults, "fault"));
        has_more.then_some((before.all, self.all, "finding")).or(faults)
    }

    pub fn is_worse_than(self, before: Self) -> bool {
        self.worsening(before).is_some()
    }
}

impl Fix {
    pub fn proved_snap(&self) -> Option<&Snap> {
        if let (Change::Snap(snap), None) = (&self.change, &self.failure) { Some(snap) } else { None }
    }

    /// Fails it if it leaves the whole level worse than it was.
    pub fn weigh(&mut self, before: Tally, after: Tally) {
        let Some((was, is, what)) = after.worsening(before) else { return };
        self.failure
            .get_or_insert(format!("It cures this place, but takes the level from {} to {is}.", counted(was, what)));
    }
}

/// What stands in the way of a change.
pub(super) enum Left {
    /// The finding's own trouble, of its kind or another that comes to the same.
    Alike(Seen),
    /// What the witness now has in place of its fault.
    Turned(Seen),
    /// Other trouble, which the stretch did not have.
    Brought(Seen),
    /// A flaw that it makes or worsens elsewhere on the shapes that it changes.
    Moved(Seen),
    /// It makes the engine fail to build some collision.
    Loses,
    Unplayable(EngineError),
}

/// Where changes are tried on a finding.
pub(super) struct Bench<'a> {
    study: Study<'a>,
    pub report: &'a Report,
    pub finding: &'a Finding,
    /// The kinds that its stretch has already.
    known: Vec<Kind>,
}

impl<'a> Bench<'a> {
    pub fn new(study: Study<'a>, finding: &'a Finding) -> Self {
        let report = study.report;
        Self { study, report, finding, known: report.findings_on(finding.face).map(|known| known.kind).collect() }
    }

    pub fn physics(&self) -> &'a Physics {
        &self.report.subject().physics
    }

    pub fn attempt(&self, change: Change) -> Fix {
        let failure = match change {
            Change::Geometry(geometry) if let Some(why) = (self.physics().solver.advice.why_not_geometry)(geometry) => {
                Some(why.into())
            }
            _ if self.finding.kind == Kind::LostCollision => {
                losses::left_in(&change.made_to(self.report.subject()).subject)
            }
            _ => self.left_by(&change).map(|left| self.reason(&change, left)).or_else(|| self.what_it_breaks(&change)),
        };
        Fix { title: change.to_string(), advice: advice::how(&change, self.physics()), change, failure }
    }

    /// Whether the finding's own trouble goes, whatever else comes. More of a change that does so does so too.
    pub fn is_enough(&self, change: &Change) -> bool {
        matches!(self.left_by(change), None | Some(Left::Brought(_)))
    }

    fn reason(&self, change: &Change, left: Left) -> String {
        let own = self.finding.kind;
        let surface = self.finding.surface();
        match left {
            Left::Unplayable(why) if self.report.is_foreign() => format!("Your engine could not try it: {why}."),
            Left::Unplayable(why) => format!("It could not be tried: {why}."),
            Left::Loses => "It makes the engine fail to merge a quadrant, which then has no collision.".into(),
            Left::Moved(seen) => format!("It makes or worsens a {} elsewhere on the shape.", seen.kind),
            Left::Alike(seen) | Left::Turned(seen) if seen.kind == own => {
                advice::why_not(change, self.report.subject(), self.finding, &seen)
            }
            Left::Alike(seen) | Left::Turned(seen) | Left::Brought(seen) if seen.kind.rule().class == Class::Inside => {
                format!("It trades the {own} for a body stuck inside.")
            }
            Left::Alike(seen) if self.known.contains(&seen.kind) => {
                format!("The {own} goes, but this {surface} still has a {}.", seen.kind)
            }
            Left::Alike(seen) | Left::Turned(seen) => format!("It turns the {own} into a {}.", seen.kind),
            Left::Brought(seen) => format!("The {own} goes, but it brings a {} to this {surface}.", seen.kind),
        }
    }

    /// What no probe of the stretch can show.
    fn what_it_breaks(&self, change: &Change) -> Option<String> {
        let Change::Solver(solver) = *change else { return None };
        let walks = |physics: &Physics| physics.setup().tolerance().gets_up_slopes();
        let stops_at_ramps = walks(self.physics()) && !walks(&Physics { solver, ..*self.physics() });
        (stops_at_ramps && self.report.first_ramp().is_some())
            .then(|| "It cannot climb slopes: a body that runs at one in this level stops dead.".into())
    }

    /// The cheap trial first: most failures show in the witness, which is one run and not thousands.
    fn left_by(&self, change: &Change) -> Option<Left> {
        let variant = change.made_to(self.report.subject());
        let tried = self.study.on(Some(&variant), |rig| {
            if rig.prober.simulator.losses().len() > self.report.lost_collision.len() {
                return Ok(Some(Left::Loses));
            }
            if let Some(seen) = self.witness_shows(rig)? {
                return Ok(Some(Left::Turned(seen)));
            }
            if let Change::Snap(snap) = change
                && let Some(left) = self.flaw_left_by(rig, snap)?
            {
                return Ok(Some(left));
            }
            let found = self.probe_again(rig, change)?;
            let alike = found
                .iter()
                .filter(|seen| self.is_alike(seen))
                .min_by_key(|seen| (seen.kind == self.finding.kind, seen.severity));
            if let Some(seen) = alike.copied().map_or_else(|| self.other_phases_show(rig), |seen| Ok(Some(seen)))? {
                return Ok(Some(Left::Alike(seen)));
            }
            let is_new = |seen: &&Seen| {
                self.finding.evidence.is_some() && !self.known.contains(&seen.kind) && !seen.is_harmless()
            };
            Ok(found.iter().find(is_new).copied().map(Left::Brought))
        });
        tried.unwrap_or_else(|why| Some(Left::Unplayable(why)))
    }

    /// A flaw that a snap makes or worsens anywhere on the shapes that it changes. One that the check no longer sees
    /// has not gone while its face is still exposed: it has only grown too large to pass for a slip.
    fn flaw_left_by(&self, rig: Rig, snap: &Snap) -> Result<Option<Left>, EngineError> {
        let before = self.study.on(None, |rig| Ok(flaws::in_area(rig, snap.extent)))?;
        let after = flaws::in_area(rig, snap.extent);
        let is_exposed = |face: Face, near: DVec2| {
            let point = face.nearest_to(near);
            let mut found = false;
            rig.prober.terrain().faces_in(Rect::new(point, DVec2::ZERO).grown(NOTICEABLE), &mut |other| {
                found |= other.normal.dot(face.normal) > 0.99 && other.nearest_to(point).distance(point) < NOTICEABLE;
            });
            found
        };
        let own = self.finding;
        let stays = is_exposed(own.face, own.at)
            || matches!(snap.way, Way::Side(side) if side.is_across_a_crack() && is_exposed(side.onto, own.at));
        if own.class() == Class::Flaw && stays {
            return Ok(Some(Left::Alike(Seen::finding(own))));
        }
        let is_same = |a: &Finding, b: &Finding| a.kind == b.kind && a.area.contains(b.at);
        let is_worse =
            |new: &&Finding| !before.iter().any(|old| is_same(old, new) && new.measure <= old.measure + NOTICEABLE);
        let is_hidden = |old: &&Finding| !after.iter().any(|new| is_same(old, new)) && is_exposed(old.face, old.at);
        let worse = after.iter().find(is_worse).or_else(|| before.iter().find(is_hidden));
        Ok(worse.map(|flaw| Left::Moved(Seen::finding(flaw))))
    }

    /// To a player, all that happens along a surface is one trouble, and all that goes into it another. A limit on one
    /// sort of body cannot answer for the other.
    fn is_alike(&self, seen: &Seen) -> bool {
        let class = seen.kind.rule().class;
        match self.finding.class() {
            _ if seen.is_harmless() => seen.cause == self.finding.cause,
            own if own.is_on_surface() => class.is_on_surface(),
            own if own.is_by_depth() => class.is_by_depth() && seen.by_bullet == self.finding.is_bullet(),
            _ => seen.kind == self.finding.kind,
        }
    }

    /// The first fault of a run that is on the stretch and like the finding.
    fn shown_by(&self, rig: Rig, run: &Run) -> Result<Option<Seen>, EngineError> {
        let own = Seen::finding(self.finding);
        let is_here =
            |fault: &Fault| self.finding.area.contains(fault.at) && fault.normal.dot(self.finding.face.normal) > 0.99;
        let fault = rig.first(run, &rig.play(run)?, |fault| is_here(fault) && self.is_alike(&own.fault(*fault)))?;
        Ok(fault.map(|fault| own.fault(fault)))
    }

    /// The witness is no test of another size or speed.
    fn witness_shows(&self, rig: Rig) -> Result<Option<Seen>, EngineError> {
        let changed = rig.prober.subject;
        let size_and_speeds =
            |of: &Physics| (of.body, [of.run_speed, of.jump_speed, of.max_fall, of.bullet_speed, of.dash_speed()]);
        let is_comparable = size_and_speeds(&changed.physics) == size_and_speeds(self.physics())
            && changed.spike == self.report.subject().spike
            // Somebody else's engine has its long frame for a witness, and nothing after.
            && !(self.finding.is_on_spike() && self.report.is_foreign());
        let Some(witness) = self.finding.witness().filter(|_| is_comparable) else { return Ok(None) };
        let spec = if self.finding.is_bullet() {
            witness.spec
        } else {
            BodySpec { size: witness.spec.size, ..changed.physics.spec() }
        };
        self.shown_by(rig, &Run { spec, steps: witness.steps + FOLLOW_THROUGH, ..witness.under(&changed.physics) })
    }

    /// What a check finds on the stretch once the change is made.
    fn probe_again(&self, rig: Rig, change: &Change) -> Result<Vec<Seen>, EngineError> {
        let Finding { face, area, .. } = *self.finding;
        // Snapping moves the stretch, so whatever is then in its area is probed.
        let moved = matches!(change, Change::Snap(_));
        self.report.trials.recall_or(format!("{face:?} {:?} {change:?}", moved.then_some(area)), || {
            let mut stretches = Stretch::all_in(rig.prober.terrain(), if moved { area } else { face.bounds() });
            let overlaps = |other: Face| {
                other.normal == face.normal && other.bounds().depths(&face.bounds()).max_element() > NOTICEABLE
            };
            stretches.retain(|stretch| moved || overlaps(stretch.face));
            let found = Search::new(rig, Witnesses::Plain).run(&stretches)?;
            Ok(found.iter().flatten().flatten().map(Seen::finding).collect())
        })
    }

    /// A change can move a fault between the check's probes, so the witness's approach is tried at many more.
    fn other_phases_show(&self, rig: Rig) -> Result<Option<Seen>, EngineError> {
        let orders = (1..=SHUFFLED.0).filter(|_| rig.outside.is_none()).filter_map(|order| rig.prober.shuffled(order));
        let in_others = orders.map(|prober| self.phases_show(Rig { prober: &prober, outside: None }, SHUFFLED.1));
        let in_own = self.phases_show(rig, rig.cost().choose(PHASES.0, PHASES.1));
        std::iter::once(in_own).chain(in_others).find_map(Result::transpose).transpose()
    }

    fn phases_show(&self, rig: Rig, count: usize) -> Result<Option<Seen>, EngineError> {
        let Some(phases) = Phases::of(rig, self.finding) else { return Ok(None) };
        let fastest = within_limits(&rig.prober.subject.physics, phases.probe.approach);
        let normal = self.finding.face.normal;
        let slowed = match self.finding.class().is_by_depth() {
            true => fastest.velocity,
            false => fastest.velocity - normal * fastest.velocity.dot(normal),
        };
        for pace in PACES {
            let approach = Approach { velocity: fastest.velocity - slowed * (1.0 - pace), ..fastest };
            for run in phases.runs(approach, count) {
                if let Some(seen) = self.shown_by(rig, &run)? {
                    return Ok(Some(seen));
                }
            }
        }
        Ok(None)
    }
}

fn within_limits(physics: &Physics, approach: Approach) -> Approach {
    let velocity = approach.velocity;
    let rise = (physics.jump_speed - physics.gravity.abs() * physics.dt()).max(0.0);
    let fall = if physics.max_fall > 0.0 { physics.max_fall } else { f64::INFINITY };
    let limit = DVec2::new(physics.run_speed, if velocity.y * physics.gravity < 0.0 { rise } else { fall });
    let velocity = match () {
        () if approach.bullet => velocity.clamp_length_max(physics.bullet_speed),
        () if approach.is_dash(physics) => velocity.clamp_length_max(physics.dash_speed()),
        () if physics.is_top_down() => velocity.clamp_length_max(physics.run_speed),
        () => velocity.clamp(-limit, limit),
    };
    Approach { velocity, ..approach }
}

/// The first of ever stronger changes that cures, or else the failure of the strongest.
pub(super) fn first_cure(attempt: impl Fn(Change) -> Fix, changes: impl IntoIterator<Item = Change>) -> Option<Fix> {
    let mut last = None;
    for change in changes {
        if last.insert(attempt(change)).failure.is_none() {
            break;
        }
    }
    last
}
