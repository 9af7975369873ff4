//! Keeps the whole-level check up to date in the background: near each stroke at once, and in full once edits pause.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use super::task::{Task, discard};
use crate::check::process::ProcessEngine;
use crate::check::{EngineError, Nearest, Report, Subject};
use crate::collision::Terrain;
use crate::draw::Findings;
use crate::format::export::collision_map;
use crate::geometry::Rect;
use crate::level::{ExportTarget, Level};
use crate::progress::Progress;
use crate::reach::{Reach, ranking};
use crate::solver::Setup;

/// How long edits must pause before the whole level is checked again.
const PAUSE: Duration = Duration::from_millis(400);

pub struct Checked {
    pub report: Report,
    pub findings: Findings,
    pub notes: Vec<String>,
    /// The command that played the probes, and the level's own setup, whose options it was sent.
    pub engine: Option<(String, Setup)>,
    /// To that engine.
    pub nearest: Option<Nearest>,
}

type Outcome = Result<Arc<Checked>, EngineError>;

/// How much of the level a check covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    NearEdits,
}

#[derive(Default)]
pub struct Checker {
    latest: Option<Outcome>,
    running: Option<(Task<Outcome>, Extent)>,
    /// Whether the latest result has yet to follow an edit that it can follow locally.
    behind: bool,
    /// When the whole level is next checked.
    due: Option<Instant>,
    /// The user's own engine. It is never stored, since nothing in a file may start a command.
    engine: Option<String>,
    /// Of the level as it now is, by which findings are ranked.
    reach: Option<Arc<Reach>>,
}

impl Checker {
    pub fn checked(&self) -> Option<&Arc<Checked>> {
        self.latest.as_ref()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&EngineError> {
        self.latest.as_ref()?.as_ref().err()
    }

    pub fn engine(&self) -> Option<&str> {
        self.engine.as_deref()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.behind || self.due.is_some() || self.latest.is_none()
    }

    pub fn fraction(&self) -> f64 {
        self.running.as_ref().map_or(0.0, |(task, _)| task.fraction())
    }

    pub fn use_engine(&mut self, engine: Option<String>) {
        *self = Self::default();
        self.engine = engine;
    }

    /// The level has changed in a way that the findings can follow.
    pub fn edited(&mut self) {
        self.reach = None;
        self.running.take_if(|(_, extent)| *extent == Extent::Whole);
        self.behind = self.checked().is_some() && self.engine.is_none();
        self.due = Some(Instant::now() + PAUSE);
    }

    /// The physics or the bounds have changed. Findings that hold for other settings are worse than none.
    pub fn start_afresh(&mut self) {
        self.reach = None;
        self.running = None;
        discard(self.latest.take());
        self.behind = false;
        self.due = Some(Instant::now() + PAUSE / 4);
    }

    /// Only which findings are accepted has changed.
    pub fn relist(&mut self) {
        self.behind = true;
    }

    pub fn rank_by(&mut self, reach: Arc<Reach>) {
        self.reach = Some(reach);
        self.relist();
    }

    /// Collects a result and starts what is due. Returns whether there is a new result.
    pub fn tend(&mut self, ctx: &Context, level: &Level, terrain: &Arc<Terrain>) -> bool {
        let fresh = self.running.as_mut().and_then(|(task, _)| {
            let stopped =
                |task: &Task<_>| task.is_finished().then(|| Err(EngineError::new("the check stopped unexpectedly")));
            task.next().or_else(|| stopped(task))
        });
        let is_fresh = fresh.is_some();
        if let Some(outcome) = fresh {
            self.running = None;
            discard(self.latest.replace(outcome));
        }
        if self.running.is_none() {
            self.start(ctx, level, terrain);
        }
        if self.is_busy() {
            ctx.request_repaint_after(PAUSE / 4);
        }
        is_fresh
    }

    fn start(&mut self, ctx: &Context, level: &Level, terrain: &Arc<Terrain>) {
        let earlier = self.checked().cloned().filter(|_| self.behind);
        let whole = earlier.is_none();
        if whole && !self.due.map_or(self.latest.is_none(), |due| due <= Instant::now()) {
            self.behind = false;
            return;
        }
        self.due = self.due.filter(|_| !whole);
        self.behind = false;
        let level = level.clone();
        let terrain = Terrain::clone(terrain);
        let engine = self.engine.clone();
        let reach = self.reach.clone().filter(|_| engine.is_none());
        let work = move |progress: &Progress| {
            let mut report = match earlier {
                Some(earlier) => followed(earlier.report.clone(), &level, terrain, progress)?,
                None => check(&level, terrain, engine.as_deref(), progress)?,
            };
            reach.iter().for_each(|reach| ranking::rank(&mut report, reach));
            Ok(Arc::new(Checked {
                findings: Findings::new(&report, &level.accepted),
                notes: report.notes(),
                nearest: report.nearest_preset(),
                report,
                engine: engine.map(|command| (command, level.physics.setup())),
            }))
        };
        let extent = if whole { Extent::Whole } else { Extent::NearEdits };
        self.running = Some((Task::start(ctx, |progress, send| send(work(progress))), extent));
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        discard(self.latest.take());
    }
}

fn followed(mut report: Report, level: &Level, terrain: Terrain, progress: &Progress) -> Result<Report, EngineError> {
    let subject = report.subject();
    // An update finds for itself which platforms are new, wherever it is told to look.
    let rerouted = (*terrain.platforms() != subject.platforms).then(Rect::default);
    if let Some(changed) = terrain.difference(&subject.terrain).or(rerouted).filter(|_| !report.is_foreign()) {
        report.update(terrain, changed, progress)?;
        report.follow(level);
    }
    Ok(report)
}

fn check(level: &Level, terrain: Terrain, engine: Option<&str>, progress: &Progress) -> Result<Report, EngineError> {
    if terrain.is_empty() {
        return Err(EngineError::new("nothing in this level is solid yet"));
    }
    let subject = Subject::of(level, terrain);
    let Some(command) = engine else { return Report::new(subject, progress) };
    let target = ExportTarget { geometry: Some(subject.physics.geometry), ..ExportTarget::default() };
    let map = collision_map(level, &subject.whole_terrain(), &target).map_err(EngineError::new)?;
    let mut engine = ProcessEngine::new(command).with_options_of(&level.physics.setup());
    Report::with_engine(subject, &map.try_into().map_err(EngineError::new)?, &mut engine, progress)
}
