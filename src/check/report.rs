use std::collections::BTreeMap;
use std::sync::Arc;

use super::connected::Connected;
use super::search::{Foreign, Search};
use super::stretch::StretchKey;
use super::trials::Trials;
use super::{Engine, EngineError, Finding, Stretch, Subject, flaws};
use crate::collision::Terrain;
use crate::collision::map::CollisionMap;
use crate::geometry::{Face, Rect};
use crate::limits;
use crate::progress::Progress;
use crate::referee::{Cause, Kind};
use crate::solver::{Cost, Pose};

/// All the findings of one kind and cause.
#[derive(Clone, Debug)]
pub struct Problem<'a> {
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

/// A stretch's face, and its findings or `None` if it was left out. Copies of a report share them.
type Probed = (Face, Option<Arc<[Finding]>>);

/// The result of checking a subject.
#[derive(Clone, Debug)]
pub struct Report {
    subject: Subject,
    pub(super) connected: Arc<Connected>,
    pub(super) trials: Arc<Trials>,
    stretches: BTreeMap<StretchKey, Probed>,
    buried_sprites: Vec<Finding>,
    foreign: bool,
}

impl Report {
    /// Checks with the subject's own solver, on every core.
    pub fn new(subject: Subject, progress: &Progress) -> Result<Self, EngineError> {
        Self::search(subject, None, progress)
    }

    /// Checks with somebody else's physics, which is given `map`.
    pub fn with_engine(
        subject: Subject,
        map: &CollisionMap,
        engine: &mut dyn Engine,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        Self::search(subject, Some((map, engine)), progress)
    }

    fn search(mut subject: Subject, foreign: Option<Foreign>, progress: &Progress) -> Result<Self, EngineError> {
        subject.physics.validate().map_err(EngineError::new)?;
        limits::body_fits(subject.physics.body, subject.terrain.bounds().size()).map_err(EngineError::new)?;
        if foreign.is_some() {
            // Their engine sees the real shapes, whatever solver the level has chosen.
            (subject.physics.solver, subject.physics.options) = Default::default();
        } else {
            let anywhere = Pose::default();
            subject
                .physics
                .simulator(&subject.terrain)
                .spawn(subject.physics.spec(), anywhere)
                .map_err(EngineError::new)?;
        }
        let seen = subject.physics.simulator(&subject.terrain).terrain().clone();
        let connected = Arc::new(Connected::new(&seen, subject.start));
        let buried_sprites = flaws::buried_sprites(&subject);
        let mut report = Self {
            subject,
            connected,
            trials: Arc::default(),
            stretches: BTreeMap::new(),
            buried_sprites,
            foreign: foreign.is_some(),
        };
        report.probe(Stretch::all_in(&seen, seen.bounds()), foreign, progress)?;
        Ok(report)
    }

    fn probe(
        &mut self,
        stretches: Vec<Stretch>,
        mut foreign: Option<Foreign>,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let mut search = Search::new(&self.subject, &self.connected);
        // Batches bound the memory in use, and how long it takes to notice a cancellation.
        let batch = self.cost().choose(512, 8);
        progress.begin("checking", stretches.len());
        for batch in stretches.chunks(batch) {
            if progress.is_cancelled() {
                return Err(EngineError::new("the check was cancelled"));
            }
            for (stretch, findings) in batch.iter().zip(search.run(batch, foreign.as_mut())?) {
                self.stretches.insert(stretch.key(), (stretch.face, findings.map(Arc::from)));
            }
            progress.advance(batch.len());
        }
        Ok(())
    }

    /// Checks again around an edit within `changed`, at a cost that does not depend on the size of the level. What can be
    /// reached, fall heights further off and the order of Arcade's static bodies are left as they were: a new report
    /// brings those up to date. It cannot follow somebody else's engine.
    pub fn update(&mut self, terrain: Terrain, changed: Rect, progress: &Progress) -> Result<(), EngineError> {
        if self.foreign {
            return Err(EngineError::new("a check with your own engine must be run again in full"));
        }
        let area = changed.grown(self.subject.probe_reach());
        let old = std::mem::replace(&mut self.subject.terrain, terrain);
        let stretches = |terrain: &Terrain| Stretch::all_in(self.subject.physics.simulator(terrain).terrain(), area);
        let gone = stretches(&old);
        let new = stretches(&self.subject.terrain);
        for stretch in gone {
            self.stretches.remove(&stretch.key());
        }
        self.buried_sprites = flaws::buried_sprites(&self.subject);
        self.trials = Arc::default();
        self.probe(new, None, progress)
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Whether somebody else's engine played the probes, so that we cannot play them again for odds or fixes.
    pub fn is_foreign(&self) -> bool {
        self.foreign
    }

    /// Of each run.
    pub fn cost(&self) -> Cost {
        if self.foreign { Cost::Heavy } else { self.subject.physics.solver.cost }
    }

    /// By place, in reading order.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.buried_sprites
            .iter()
            .chain(self.stretches.values().flat_map(|(_, findings)| findings.as_deref().unwrap_or_default()))
    }

    /// The findings of the stretch with this face, or for a point those of sprites that start inside a solid there.
    pub fn findings_on(&self, face: Face) -> impl Iterator<Item = &Finding> {
        let probed = self.stretches.get(&Stretch { face, joints: Vec::new() }.key());
        let buried = self.buried_sprites.iter().filter(move |finding| finding.face == face);
        probed.and_then(|(_, findings)| findings.as_deref()).unwrap_or_default().iter().chain(buried)
    }

    /// The chosen findings, grouped by kind and cause, with those that a player is likeliest to meet first.
    pub fn problems(&self, chosen: impl Fn(&Finding) -> bool) -> Vec<Problem<'_>> {
        let mut groups: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
        for finding in self.findings().filter(|finding| chosen(finding)) {
            groups.entry((finding.kind, finding.cause)).or_default().push(finding);
        }
        let mut problems: Vec<_> =
            groups.into_iter().map(|((kind, cause), findings)| Problem { kind, cause, findings }).collect();
        problems.iter_mut().for_each(|problem| problem.findings.sort_by(|a, b| b.score.total_cmp(&a.score)));
        let score = |problem: &Problem| problem.findings.iter().map(|finding| finding.score).sum::<f64>();
        problems.sort_by(|a, b| score(b).total_cmp(&score(a)));
        problems
    }

    /// How many stretches of surface were probed.
    pub fn checked(&self) -> usize {
        self.stretches.len() - self.left_out().count()
    }

    /// The stretches that face the outside of the map, or space that is walled off from the player.
    pub fn left_out(&self) -> impl Iterator<Item = Face> + '_ {
        self.stretches.values().filter(|(_, findings)| findings.is_none()).map(|(face, _)| *face)
    }

    /// What the solver does differently from what was asked.
    pub fn notes(&self) -> Vec<String> {
        self.subject.physics.notes(&self.subject.physics.simulator(&self.subject.terrain))
    }
}
