//! The search over keys as the user meets it: its picture, and the ledge, target or trap that is being asked about.

use std::sync::Arc;

use egui::Context;
use glam::DVec2;

use super::searcher::{Searched, Searcher};
use super::task::Task;
use crate::collision::ObjectRole;
use crate::draw::reach::Way;
use crate::geometry::Rect;
use crate::progress::Progress;
use crate::reach::{Flaw, Miss, Reach, Route, Spot, Target, Trap, retrace};
use crate::sim::Run;

/// Tiles from a click within which a ledge is taken to be meant.
pub const LEDGE_REACH: f64 = 1.5;

/// Something to get to, by a name that outlasts an edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Ledge(DVec2),
    Target(u64),
    /// By a point of its ground.
    Trap(DVec2),
}

impl Wish {
    pub fn of(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Unreached(target) => Self::Target(target.trigger.id),
            Flaw::Trap(trap) => Self::Trap(trap.at()),
        }
    }

    fn target(self, reach: &Reach) -> Option<&Target> {
        reach.targets().iter().find(|target| self == Self::Target(target.trigger.id))
    }

    fn trap(self, reach: &Reach) -> Option<&Trap> {
        let Self::Trap(point) = self else { return None };
        reach.traps().iter().find(|trap| trap.ground.iter().any(|it| it.bounds().grown(0.5).contains(point)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ghost {
    Wanted,
    NotWanted,
}

/// The way to a wish, or the closest attempt at it.
#[derive(Clone)]
pub struct Answer {
    /// Such as "goal".
    pub what: &'static str,
    pub at: DVec2,
    pub area: Rect,
    pub way: Way,
    pub run: Run,
    pub miss: Option<Miss>,
    /// Whether the run is in a solver that stood in for the level's, in which it fails.
    pub is_unproved: bool,
}

struct Inquiry {
    wish: Wish,
    ghost: Ghost,
    /// The search that it is being answered from.
    source: Option<Arc<Reach>>,
    task: Option<Task<Answer>>,
    answer: Option<Answer>,
}

#[derive(Default)]
pub struct Reaching {
    pub searcher: Searcher,
    inquiry: Option<Inquiry>,
}

impl Reaching {
    pub fn searched(&self) -> Option<&Searched> {
        self.searcher.searched().map(Arc::as_ref)
    }

    pub fn wish(&self) -> Option<Wish> {
        self.inquiry.as_ref().map(|inquiry| inquiry.wish)
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.inquiry.as_ref()?.answer.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        let is_open =
            |inquiry: &Inquiry| inquiry.task.is_some() || (inquiry.source.is_none() && self.searched().is_some());
        self.searcher.is_busy() || self.inquiry.as_ref().is_some_and(is_open)
    }

    pub fn ask(&mut self, wish: Wish, ghost: Ghost) {
        self.inquiry = Some(Inquiry { wish, ghost, source: None, task: None, answer: None });
    }

    pub fn stop_asking(&mut self) {
        self.inquiry = None;
    }

    pub fn edited(&mut self) {
        self.searcher.edited();
        if let Some(wish) = self.wish() {
            self.ask(wish, Ghost::NotWanted);
        }
    }

    /// Asks about the first goal of a level that cannot be finished, unless something else is being asked.
    pub fn ask_why_unfinished(&mut self) {
        let reach = self.searcher.settled().map(|searched| &searched.reach).filter(|reach| !reach.is_finishable());
        let goal = reach.and_then(|reach| reach.targets().first()).filter(|it| it.trigger.role == ObjectRole::Goal);
        if let Some(id) = goal.map(|goal| goal.trigger.id).filter(|_| self.inquiry.is_none()) {
            self.ask(Wish::Target(id), Ghost::NotWanted);
        }
    }

    /// Keeps the answer up with the search. Returns it if it has just come, and its ghost is wanted.
    pub fn tend_inquiry(&mut self, ctx: &Context) -> Option<&Answer> {
        let inquiry = self.inquiry.as_mut()?;
        if let Some(searched) = self.searcher.settled().filter(|_| inquiry.source.is_none()) {
            let reach = inquiry.source.insert(searched.reach.clone()).clone();
            let wish = inquiry.wish;
            inquiry.task = Some(Task::start_alone(ctx, move |progress, send| _ = answer(&reach, wish, progress, send)));
        }
        let task = inquiry.task.as_mut()?;
        inquiry.answer = std::iter::from_fn(|| task.next()).last().or(inquiry.answer.take());
        inquiry.task.take_if(|task| task.is_finished())?;
        if inquiry.answer.is_none() {
            // What was asked about has gone.
            self.inquiry = None;
        }
        let inquiry = self.inquiry.as_mut()?;
        inquiry.answer.as_ref().filter(|_| std::mem::replace(&mut inquiry.ghost, Ghost::NotWanted) == Ghost::Wanted)
    }
}

/// A miss is sent twice: at once, and then with what would do.
fn answer(reach: &Reach, wish: Wish, progress: &Progress, send: &dyn Fn(Answer)) -> Option<()> {
    let tile = reach.course().terrain.tile();
    let (what, area, spot) = match wish {
        Wish::Ledge(point) => {
            reach.ledge_at(point, LEDGE_REACH * tile.y).map(|it| ("ledge", it.stretch.bounds(), Some(it.spot)))
        }
        Wish::Target(_) => wish.target(reach).map(|it| (it.trigger.role.name(), it.trigger.bounds, Some(it.spot))),
        Wish::Trap(_) => wish.trap(reach).map(|trap| ("trap", trap.ground[0].bounds(), None)),
    }?;
    let at = wish.trap(reach).map_or(area.centre(), Trap::at);
    let along = |route: &Route, spot: Option<Spot>| Answer {
        what,
        at,
        area,
        way: Way::new(reach, route, spot),
        run: reach.run(route),
        miss: None,
        is_unproved: false,
    };
    let Some(spot) = spot else {
        send(along(&reach.route_into(wish.trap(reach)?)?, None));
        return Some(());
    };
    if let Some(route) = reach.route_to(spot) {
        let own = &reach.course().physics;
        let retraced =
            wish.target(reach).filter(|_| own.solver != reach.physics().solver).map(|it| retrace(reach, &route, it));
        let answer = Answer { is_unproved: retraced == Some(None), ..along(&route, Some(spot)) };
        send(retraced.flatten().map_or(answer.clone(), |route| Answer { run: reach.run(&route).under(own), ..answer }));
        return Some(());
    }
    let of_miss = |miss: &Miss| Answer { miss: Some(miss.clone()), ..along(&miss.telling().route, None) };
    let miss = Miss::of(reach, spot)?;
    send(of_miss(&miss));
    send(of_miss(&miss.with_remedy(reach, spot, progress).ok()?));
    Some(())
}
