//! Playing more of a checked level, as it is or with something changed: what odds and fixes are worked out with.

use super::outside::Stage;
use super::prober::Prober;
use super::rides::{self, Density, Rides};
use super::rig::Rig;
use super::search::Witnesses;
use super::{EngineError, Finding, Report, SharedEngine, Stretch, Subject};
use crate::progress::Progress;
use crate::referee::Fault;
use crate::sim::{Run, Trace};

/// A report, with the engine that played its probes if that was somebody else's.
#[derive(Clone, Copy)]
pub struct Study<'a> {
    pub(super) report: &'a Report,
    engine: Option<&'a dyn SharedEngine>,
}

/// The subject with something changed.
pub(super) struct Variant {
    pub subject: Subject,
    /// What is different in its map, if anything is.
    pub map: Option<String>,
}

impl<'a> Study<'a> {
    pub fn new(report: &'a Report, engine: Option<&'a dyn SharedEngine>) -> Self {
        Self { report, engine }
    }

    fn stage<'b>(&'b self, subject: &'b Subject, map: Option<&str>) -> Result<Option<Stage<'b>>, EngineError> {
        let Some(learnt) = &self.report.learnt else { return Ok(None) };
        let engine = self.engine.ok_or_else(|| EngineError::new("it is not running"))?;
        learnt.stage(engine, subject, map).map(Some)
    }

    /// Does some work on a variant, or with `None` on the subject as it is.
    pub(super) fn on<T>(
        &self,
        variant: Option<&Variant>,
        work: impl FnOnce(Rig) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let subject = variant.map_or(self.report.subject(), |variant| &variant.subject);
        let stage = self.stage(subject, variant.and_then(|variant| variant.map.as_deref()))?;
        let prober = Prober::new(subject, &self.report.connected, self.report.habits());
        work(Rig { prober: &prober, outside: stage.as_ref() })
    }

    /// The findings of one platform in a variant, or with `None` in the subject as it is.
    pub(super) fn ride(
        &self,
        variant: Option<&Variant>,
        platform: usize,
        density: Density,
    ) -> Result<Vec<Finding>, EngineError> {
        self.on(variant, |rig| {
            Rides::new(rig.prober.subject, &self.report.connected, rig.outside.zip(self.report.knowledge))
                .of(platform, density)
        })
    }

    /// The findings of the whole variant, with plain witnesses.
    pub(super) fn check(&self, variant: &Variant, progress: &Progress) -> Result<Report, EngineError> {
        let stage = self.stage(&variant.subject, variant.map.as_deref())?;
        let (mut report, seen) = Report::unprobed(variant.subject.clone())?;
        let stretches = Stretch::all_in(&seen, seen.bounds());
        report.knowledge = self.report.knowledge;
        let subject = self.report.subject();
        if (variant.subject.physics, variant.subject.spike) == (subject.physics, subject.spike) {
            report.known = self.report.known.clone();
        }
        report.probe_all([stretches], stage.as_ref(), Witnesses::OnlyCounted, progress)?;
        Ok(report)
    }

    /// A run as the report's physics plays it, with the faults that stand.
    pub fn replay(&self, run: &Run) -> Result<(Trace, Vec<Fault>), EngineError> {
        self.on(None, |rig| {
            let take = match rig.outside.filter(|_| run.first_step.is_some()) {
                Some(stage) => rides::play_outside(stage, &rig.prober.subject.whole_terrain(), run)?,
                None => rig.play(run)?,
            };
            let mut trace = Trace::new();
            for step in &take.steps {
                trace.push_rotated(step.to.position.into(), step.to.velocity.into(), step.to.angle);
                trace.flag(step.flags);
            }
            let reviewed = take.faults.iter().filter_map(|&fault| match fault.platform {
                Some(_) => Some(Ok(fault)),
                None => rig.review(run, &take, fault).transpose(),
            });
            Ok((trace, reviewed.collect::<Result<_, _>>()?))
        })
    }
}
