use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::connected::Connected;
use super::outside::{Habits, Learnt, Nearest, Samples, Stage};
use super::probed::Probed;
use super::prober::Prober;
use super::rides::{Knowledge, Rides};
use super::rig::Rig;
use super::search::{Neighbourhoods, Search, Witnesses};
use super::trials::Trials;
use super::{Engine, EngineError, Finding, Severity, Standing, Stretch, Subject, crests, flaws, losses};
use crate::collision::map::CollisionMap;
use crate::collision::{Platform, Terrain};
use crate::geometry::{Face, Rect, cell_at};
use crate::limits;
use crate::progress::Progress;
use crate::referee::{Cause, Kind, is_ramp};
use crate::solver::{Cost, Pose};

/// Of progress.
const TICKS_PER_BAND: usize = 1000;

/// All the findings of one severity, kind and cause.
#[derive(Clone, Debug)]
pub struct Problem<'a> {
    pub severity: Severity,
    pub kind: Kind,
    pub cause: Option<Cause>,
    /// The likeliest first, and never empty.
    pub findings: Vec<&'a Finding>,
}

impl Problem<'_> {
    /// A few words, such as "Snags on seams".
    pub fn title(&self) -> &'static str {
        (self.kind.rule().problem)(self.cause)
    }
}

/// The result of checking a subject.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) subject: Subject,
    pub(super) connected: Arc<Connected>,
    pub(super) trials: Arc<Trials>,
    /// From the whole check, so that one of a slightly changed level need not probe the rest again.
    pub(super) known: Arc<Neighbourhoods>,
    stretches: Probed,
    buried_sprites: Vec<Finding>,
    pub(super) lost_collision: Vec<Finding>,
    on_platforms: Vec<Finding>,
    /// What somebody else's engine knows of platforms, if the level has any.
    pub(super) knowledge: Option<Knowledge>,
    /// For each kind and cause that is a habit of the engine, the one finding that stands for all.
    habitual: Vec<Finding>,
    crest_note: Option<String>,
    /// Of somebody else's engine, if that played the probes.
    pub(super) learnt: Option<Arc<Learnt>>,
    samples: Arc<Samples>,
}

impl Report {
    /// Checks with the subject's own solver, on every core.
    pub fn new(subject: Subject, progress: &Progress) -> Result<Self, EngineError> {
        let (mut report, seen) = Self::unprobed(subject)?;
        report.probe_all(Stretch::in_bands(&seen), None, Witnesses::WithRunUp, progress)?;
        Ok(report)
    }

    /// Checks with somebody else's physics, which is given `map`.
    pub fn with_engine(
        mut subject: Subject,
        map: &CollisionMap,
        engine: &mut dyn Engine,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let engine = RefCell::new(engine);
        // Their engine sees the real shapes, whatever solver the level has chosen.
        (subject.physics.solver, subject.physics.options) = Default::default();
        let (mut report, seen) = Self::unprobed(subject.clone())?;
        let stretches = Stretch::all_in(&seen, seen.bounds());
        progress.begin("measuring the engine", 1);
        let learnt = Arc::new(Learnt::new(&engine, &subject, map, &stretches)?);
        report.learnt = Some(learnt.clone());
        let samples = RefCell::default();
        let mut stage = learnt.stage(&engine, &subject, None)?;
        report.knowledge = (!subject.platforms.is_empty()).then(|| Knowledge::of(&stage, &subject)).transpose()?;
        stage.samples = Some(&samples);
        report.probe_all([stretches], Some(&stage), Witnesses::WithRunUp, progress)?;
        report.samples = Arc::new(samples.take());
        Ok(report)
    }

    /// With no findings yet but the buried sprites, and the terrain as the solver sees it.
    pub(super) fn unprobed(subject: Subject) -> Result<(Self, Terrain), EngineError> {
        subject.physics.validate().map_err(EngineError::new)?;
        subject
            .spike
            .iter()
            .try_for_each(|&seconds| limits::within("the spike", seconds, limits::SPIKE))
            .map_err(EngineError::new)?;
        limits::body_fits(subject.physics.body, subject.terrain.bounds().size()).map_err(EngineError::new)?;
        let seen = subject.physics.simulator(&subject.terrain).terrain().clone();
        let report = Self {
            connected: Arc::new(Connected::new(&seen, subject.start)),
            trials: Arc::default(),
            known: Arc::default(),
            stretches: Probed::default(),
            buried_sprites: flaws::buried_sprites(&subject),
            lost_collision: Vec::new(),
            on_platforms: Vec::new(),
            knowledge: None,
            habitual: Vec::new(),
            crest_note: None,
            learnt: None,
            samples: Arc::default(),
            subject,
        };
        Ok((report, seen))
    }

    pub(super) fn probe_all(
        &mut self,
        bands: impl IntoIterator<Item = Vec<Stretch>, IntoIter: ExactSizeIterator>,
        outside: Option<&Stage>,
        witnesses: Witnesses,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let known = Arc::unwrap_or_clone(std::mem::take(&mut self.known));
        let known = self.probe(bands.into_iter(), outside, witnesses, known, progress)?;
        if !self.subject.physics.simulator(&self.subject.terrain).depends_on_whole_level() {
            self.known = Arc::new(known);
        }
        self.ride(|_| true, outside, progress)?;
        if witnesses == Witnesses::WithRunUp {
            let prober = Prober::new(&self.subject, &self.connected, outside.map(|stage| stage.habits));
            self.crest_note = crests::note(Rig { prober: &prober, outside }, self.checked_faces())?;
        }
        Ok(())
    }

    fn probe(
        &mut self,
        bands: impl ExactSizeIterator<Item = Vec<Stretch>>,
        outside: Option<&Stage>,
        witnesses: Witnesses,
        known: Neighbourhoods,
        progress: &Progress,
    ) -> Result<Neighbourhoods, EngineError> {
        let prober = Prober::new(&self.subject, &self.connected, outside.map(|stage| stage.habits));
        if outside.is_none() {
            prober.simulator.spawn(self.subject.physics.spec(), Pose::default()).map_err(EngineError::new)?;
        }
        self.lost_collision = losses::findings(prober.simulator.losses());
        let rig = Rig { prober: &prober, outside };
        let mut search = Search::new(rig, witnesses);
        search.known = known;
        // Batches bound the memory in use, and how long it takes to notice a cancellation.
        let batch = rig.cost().choose(512, 8);
        let setup = Arc::new(self.subject.physics.setup());
        let kept = |finding: Finding| finding.clear_of(&self.subject.platforms).sharing(&setup);
        progress.begin("checking", bands.len() * TICKS_PER_BAND);
        for band in bands {
            let mut ticks = 0;
            for (index, stretches) in band.chunks(batch).enumerate() {
                stop_if_cancelled(progress)?;
                for (stretch, findings) in stretches.iter().zip(search.run(stretches)?) {
                    self.stretches.insert(stretch.face, findings.map(|all| all.into_iter().map(kept).collect()));
                }
                let done = (index * batch + stretches.len()) * TICKS_PER_BAND / band.len();
                progress.advance(done - std::mem::replace(&mut ticks, done));
            }
            progress.advance(TICKS_PER_BAND - ticks);
        }
        // Only an engine that needs whole runs has habits, and its levels are small enough to go through.
        self.habitual = if rig.is_soft() { self.one_for_each_habit() } else { Vec::new() };
        Ok(search.known)
    }

    /// Rides the platforms that are `wanted`, and keeps what is known of the others.
    fn ride(
        &mut self,
        wanted: impl Fn(&Platform) -> bool,
        outside: Option<&Stage>,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let platforms = self.subject.platforms.list();
        let is_kept = |platform: &Platform| !wanted(platform) && platforms.contains(platform);
        self.on_platforms.retain(|finding| finding.ride.as_ref().is_some_and(|ride| is_kept(&ride.platform)));
        let due: Vec<_> = (0..platforms.len()).filter(|&index| wanted(&platforms[index])).collect();
        if due.is_empty() {
            return Ok(());
        }
        let rides = Rides::new(&self.subject, &self.connected, outside.zip(self.knowledge));
        progress.begin("riding platforms", due.len());
        for batch in due.chunks(8) {
            stop_if_cancelled(progress)?;
            self.on_platforms.extend(rides.of_each(batch)?);
            progress.advance(batch.len());
        }
        Ok(())
    }

    fn one_for_each_habit(&self) -> Vec<Finding> {
        let mut habits: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
        for finding in self.stretches.findings().filter(|finding| finding.is_habit()) {
            habits.entry((finding.kind, finding.cause)).or_default().push(finding);
        }
        let worst = |all: Vec<&Finding>| {
            let worst = all.iter().min_by(|a, b| a.severity().cmp(&b.severity()).then(b.score.total_cmp(&a.score)))?;
            Some(Finding { places: all.len(), score: all.iter().map(|one| one.score).sum(), ..Finding::clone(worst) })
        };
        habits.into_values().filter_map(worst).collect()
    }

    /// Checks again around an edit within `changed`, at a cost that does not depend on the size of the level. What can be
    /// reached, fall heights further off and the order of Arcade's static bodies are left as they were: a new report
    /// brings those up to date. It cannot follow somebody else's engine.
    pub fn update(&mut self, terrain: Terrain, changed: Rect, progress: &Progress) -> Result<(), EngineError> {
        if self.is_foreign() {
            return Err(EngineError::new("a check with your own engine must be run again in full"));
        }
        let area = changed.grown(self.subject.probe_reach());
        let old = self.subject.terrain.clone();
        let ridden = self.subject.platforms.clone();
        self.subject.set_terrain(&terrain);
        let stretches = |terrain: &Terrain| Stretch::all_in(self.subject.physics.simulator(terrain).terrain(), area);
        let gone = stretches(&old);
        let new = stretches(&self.subject.terrain);
        for stretch in gone {
            self.stretches.remove(&stretch.face);
        }
        self.buried_sprites = flaws::buried_sprites(&self.subject);
        self.trials = Arc::default();
        self.ride(|platform| platform.travel().touches(&area) || !ridden.list().contains(platform), None, progress)?;
        self.probe([new].into_iter(), None, Witnesses::WithRunUp, Neighbourhoods::default(), progress).map(drop)
    }

    /// Says where each finding is to the player. That is not asked of what bullets, other sprites or an engine's habits do.
    pub fn rank(&mut self, standing: impl Fn(&Finding) -> Standing) {
        let all = self.stretches.findings_mut().chain(&mut self.on_platforms);
        for finding in all.filter(|finding| !finding.is_bullet() && !finding.is_habit()) {
            finding.standing = standing(finding);
        }
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Whether somebody else's engine played the probes, so that odds and fixes need it too.
    pub fn is_foreign(&self) -> bool {
        self.learnt.is_some()
    }

    /// Of somebody else's engine.
    pub fn habits(&self) -> Option<&Habits> {
        self.learnt.as_ref().map(|learnt| &learnt.habits)
    }

    /// To somebody else's engine. Each preset plays a sample of the probes, which takes a moment.
    pub fn nearest_preset(&self) -> Option<Nearest> {
        self.is_foreign().then(|| self.samples.nearest(&self.subject))?
    }

    /// Of each run.
    pub fn cost(&self) -> Cost {
        if self.is_foreign() { Cost::Heavy } else { self.subject.physics.solver.cost }
    }

    fn at_points(&self) -> impl Iterator<Item = &Finding> {
        self.lost_collision.iter().chain(&self.buried_sprites).chain(&self.on_platforms)
    }

    /// Those of the whole level, and then by place, in reading order.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let is_own = |finding: &&Finding| self.habitual.is_empty() || !finding.is_habit();
        self.at_points().chain(&self.habitual).chain(self.stretches.findings().filter(is_own))
    }

    /// The findings of the stretch with this face, or for a point those that are on no stretch.
    pub fn findings_on(&self, face: Face) -> impl Iterator<Item = &Finding> {
        let at_point = self.at_points().filter(move |finding| finding.face == face);
        let habitual = self.habitual.iter().filter(move |finding| finding.face == face);
        habitual.chain(self.stretches.findings_on(&face)).chain(at_point)
    }

    /// The chosen findings, grouped. Minor ones come last, and those that a player is likeliest to meet first.
    pub fn problems(&self, chosen: impl Fn(&Finding) -> bool) -> Vec<Problem<'_>> {
        let mut groups: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
        for finding in self.findings().filter(|finding| chosen(finding)) {
            groups.entry((finding.severity(), finding.kind, finding.cause)).or_default().push(finding);
        }
        let mut problems: Vec<_> = groups
            .into_iter()
            .map(|((severity, kind, cause), findings)| Problem { severity, kind, cause, findings })
            .collect();
        problems.iter_mut().for_each(|problem| {
            problem.findings.sort_by(|a, b| a.standing.cmp(&b.standing).then(b.score.total_cmp(&a.score)))
        });
        let score = |problem: &Problem| problem.findings.iter().map(|finding| finding.score).sum::<f64>();
        let rank = |problem: &Problem| (problem.severity, problem.findings[0].standing);
        problems.sort_by(|a, b| rank(a).cmp(&rank(b)).then(score(b).total_cmp(&score(a))));
        problems
    }

    /// How many stretches of surface were probed.
    pub fn checked(&self) -> usize {
        self.checked_faces().count()
    }

    /// The stretches that face the outside of the map, or space that is walled off from the player.
    pub fn left_out(&self) -> impl Iterator<Item = Face> + '_ {
        self.stretches.left_out()
    }

    /// How many of those are inside the map.
    pub fn walled_off(&self) -> usize {
        let terrain = &self.subject.terrain;
        let faces_in = |face: &Face| terrain.holds(face.a.midpoint(face.b) + face.normal / 2.0);
        self.left_out().filter(faces_in).count()
    }

    pub(super) fn checked_faces(&self) -> impl Iterator<Item = Face> + '_ {
        self.stretches.checked()
    }

    /// The first slope that a player could walk up.
    pub(super) fn first_ramp(&self) -> Option<Face> {
        let gravity = self.subject.physics.gravity;
        self.subject.terrain.has_pieces().then(|| self.checked_faces().find(|face| is_ramp(face.normal, gravity)))?
    }

    /// Of somebody else's engine it is a finding, since its owner may not know.
    fn ramp_note(&self) -> Option<String> {
        let physics = &self.subject.physics;
        let ramp = self.first_ramp().filter(|_| !self.is_foreign() && !physics.setup().tolerance().gets_up_slopes())?;
        let tile = cell_at(ramp.a.midpoint(ramp.b) - ramp.normal / 2.0, self.subject.terrain.tile());
        Some(format!(
            "{} cannot climb slopes: a body that runs at one, as at tile ({}, {}), stops dead unless the game lifts it.",
            physics.solver, tile.x, tile.y
        ))
    }

    /// The probes keep to the speeds of a run, a jump, a fall and a dash.
    fn launch_note(&self) -> Option<String> {
        let physics = &self.subject.physics;
        let probed = DVec2::new(physics.run_speed.max(physics.dash_speed()), physics.jump_speed);
        let springs = self.subject.terrain.triggers().list().iter().map(|trigger| trigger.launch.abs());
        let fastest = springs.fold(physics.feel.wall_jump.into(), DVec2::max);
        let speed = DVec2::select(fastest.cmpgt(probed), fastest, DVec2::ZERO).max_element();
        (speed > 0.0 && (self.is_foreign() || !physics.solver.is_exact)).then(|| {
            format!(
                "A spring or a wall jump gives the player {speed} px/s, which is faster than any probe that way. To try \
                 that speed, check with it as the jump speed or the run speed."
            )
        })
    }

    /// What the solver does differently from what was asked, and what no solver can help.
    pub fn notes(&self) -> Vec<String> {
        let physics = &self.subject.physics;
        let of_solver =
            if self.is_foreign() { Vec::new() } else { physics.notes(&physics.simulator(&self.subject.terrain)) };
        of_solver
            .into_iter()
            .chain(self.ramp_note())
            .chain(self.launch_note())
            .chain(self.knowledge.and_then(Knowledge::note).map(String::from))
            .chain(self.samples.note())
            .chain(self.crest_note.clone())
            .collect()
    }
}

fn stop_if_cancelled(progress: &Progress) -> Result<(), EngineError> {
    if progress.is_cancelled() { Err(EngineError::new("the check was cancelled")) } else { Ok(()) }
}
