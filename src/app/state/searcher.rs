//! Keeps the search over keys up to date in the background: near each stroke at once, and in full once edits pause.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use super::task::{Task, discard};
use crate::draw::reach::ReachMarks;
use crate::level::Accepted;
use crate::progress::Progress;
use crate::reach::{Course, Reach, ReachError, Stretch, Target};

/// How long edits must pause before the whole level is searched again.
const PAUSE: Duration = Duration::from_millis(400);

pub struct Searched {
    pub reach: Arc<Reach>,
    pub marks: ReachMarks,
    pub notes: Vec<String>,
    /// Tiles of ground: those that were reached, and all.
    pub tiles: [usize; 2],
    /// If only the player's settings have changed since some earlier search.
    pub tuning: Option<Tuning>,
}

pub struct Tuning {
    before: Arc<Reach>,
    pub opened: Gain,
    pub closed: Gain,
}

/// What one search reaches and another does not.
pub struct Gain {
    pub ground: Vec<Stretch>,
    pub targets: Vec<Target>,
}

impl Gain {
    fn of(more: &Reach, less: &Reach) -> Self {
        let pairs = more.targets().iter().zip(less.targets());
        let targets = pairs.filter(|(own, other)| own.is_reached && !other.is_reached).map(|(own, _)| *own).collect();
        Self { ground: more.ground_beyond(less), targets }
    }

    pub fn is_empty(&self) -> bool {
        self.ground.is_empty() && self.targets.is_empty()
    }
}

type Outcome = Result<Arc<Searched>, ReachError>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    NearEdits,
}

#[derive(Default)]
pub struct Searcher {
    latest: Option<Outcome>,
    running: Option<(Task<Outcome>, Extent)>,
    /// Whether the latest result has yet to follow an edit that it can follow locally.
    behind: bool,
    /// When the whole level is next searched, if it still needs to be.
    due: Option<Instant>,
    /// Whether the next result is to say nothing of what tuning has changed so far.
    forgets_tuning: bool,
}

impl Searcher {
    pub fn searched(&self) -> Option<&Arc<Searched>> {
        self.latest.as_ref()?.as_ref().ok()
    }

    /// The latest, if it is of the level as it now is and has its routes.
    pub fn settled(&self) -> Option<&Arc<Searched>> {
        self.searched().filter(|_| !self.is_busy())
    }

    pub fn error(&self) -> Option<&ReachError> {
        self.latest.as_ref()?.as_ref().err()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.behind || self.due.is_some() || self.latest.is_none()
    }

    pub fn fraction(&self) -> f64 {
        self.running.as_ref().map_or(0.0, |(task, _)| task.fraction())
    }

    /// The level has changed.
    pub fn edited(&mut self) {
        self.running.take_if(|(_, extent)| *extent == Extent::Whole);
        self.behind = true;
        self.due = Some(Instant::now() + PAUSE);
    }

    pub fn forget_tuning(&mut self) {
        self.forgets_tuning = true;
        self.edited();
    }

    /// Collects a result and starts what is due. Returns whether a result has come that is settled.
    pub fn tend(
        &mut self,
        ctx: &Context,
        course: impl FnOnce() -> Result<Course, ReachError>,
        accepted: &[Accepted],
    ) -> bool {
        let fresh = self
            .running
            .as_mut()
            .and_then(|(task, _)| task.next().or_else(|| task.is_finished().then_some(Err(ReachError::Cancelled))));
        let is_fresh = fresh.is_some();
        if let Some(outcome) = fresh {
            self.running = None;
            if !self.behind && outcome.as_ref().is_ok_and(|searched| searched.reach.has_routes()) {
                self.due = None;
            }
            discard(self.latest.replace(outcome));
        }
        let is_due = self.due.map_or(self.latest.is_none(), |due| due <= Instant::now());
        if self.running.is_none() && (is_due || (self.behind && self.searched().is_some())) {
            match course() {
                Ok(course) => self.start(ctx, course, accepted.to_vec()),
                Err(error) => {
                    *self = Self {
                        latest: Some(Err(error)),
                        running: None,
                        behind: false,
                        due: None,
                        forgets_tuning: false,
                    }
                }
            }
        }
        if self.is_busy() {
            ctx.request_repaint_after(PAUSE / 4);
        }
        is_fresh && self.settled().is_some()
    }

    fn start(&mut self, ctx: &Context, course: Course, accepted: Vec<Accepted>) {
        let earlier = self.searched().cloned();
        let can_follow =
            std::mem::take(&mut self.behind) && earlier.as_ref().is_some_and(|it| it.reach.course().is_alike(&course));
        let extent = if can_follow { Extent::NearEdits } else { Extent::Whole };
        self.due = self.due.filter(|_| can_follow);
        let keeps_tuning = !std::mem::take(&mut self.forgets_tuning);
        let work = move |progress: &Progress| {
            let changed = earlier.as_ref().map(|it| course.terrain.difference(&it.reach.course().terrain));
            let reach = match (&earlier, changed) {
                (Some(earlier), Some(None)) if can_follow => earlier.reach.clone(),
                (Some(earlier), Some(Some(area))) if can_follow => {
                    Arc::new(earlier.reach.follow(course, area, progress)?)
                }
                _ => Arc::new(Reach::new(course, progress)?),
            };
            let tuning =
                earlier.filter(|_| keeps_tuning && changed == Some(None)).and_then(|it| Tuning::since(&it, &reach));
            let marks = ReachMarks::new(&reach, &accepted);
            Ok(Arc::new(Searched { marks, notes: reach.notes(), tiles: reach.tiles(), tuning, reach }))
        };
        self.running = Some((Task::start_alone(ctx, |progress, send| send(work(progress))), extent));
    }
}

impl Tuning {
    /// It goes back to the first of a series of changes, as when a number is dragged.
    fn since(earlier: &Searched, now: &Reach) -> Option<Self> {
        let before = earlier.tuning.as_ref().map_or(&earlier.reach, |tuning| &tuning.before).clone();
        let physics = before.course().physics;
        let is_tuned =
            physics != now.course().physics && before.course().is_alike(&Course { physics, ..now.course().clone() });
        is_tuned.then(|| Self { opened: Gain::of(now, &before), closed: Gain::of(&before, now), before })
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        discard(self.latest.take());
    }
}
