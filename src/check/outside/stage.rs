//! An engine with one level: playing a run there, and deciding which of the referee's faults stand.

use std::cell::RefCell;
use std::sync::Arc;

use glam::DVec2;

use super::axis_wise;
use super::ground::Ground;
use super::habits::{Habits, OnSlopes, OnWalls};
use super::maps::Maps;
use super::nearest::Samples;
use super::take::{Take, trace_of};
use super::twin::{Doubt, Likeness, Twins};
use crate::check::{EngineError, SharedEngine};
use crate::collision::map::CollisionMap;
use crate::collision::{Geometry, Material, Terrain};
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Rect, Surface, overlap};
use crate::referee::{Cause, Class, Fault, depth_inside, is_wall};
use crate::sim::{Aftermath, Hold, REBOUND_STEPS, Run, Trace, judge};
use crate::solver::{Pose, Setup, StepReport};

/// Steps after touching something in which a change of velocity may still be the game's answer to that.
const AFTER_CONTACT: usize = 2;

pub(in crate::check) struct Stage<'a> {
    pub(super) engine: &'a dyn SharedEngine,
    pub habits: &'a Habits,
    pub(super) ground: &'a Ground,
    pub(super) twins: &'a Twins,
    pub(super) terrain: &'a Terrain,
    pub(super) maps: Arc<Maps>,
    pub(super) run_speed: f64,
    /// Where to keep some of its runs, if they are wanted.
    pub samples: Option<&'a RefCell<Samples>>,
}

impl Stage<'_> {
    /// The run from the nearest place that the engine can have a body in: on its grid, and outside its skin.
    pub fn admit(&self, run: Run) -> Option<Run> {
        let Habits { grid, skin, .. } = *self.habits;
        let wanted = run.start.position;
        let hull = run.spec.hull();
        let is_clear = |&position: &DVec2| {
            let mut is_clear = !self.terrain.solid_at(position + hull.size() / 2.0);
            self.terrain.faces_in(hull.bounds(position).grown(skin), &mut |face| {
                is_clear &= face.one_way || overlap(&hull, position, &face).depth <= NOTICEABLE / 100.0 - skin;
            });
            is_clear
        };
        let position = if grid > 0.0 {
            let mut around = Rect::new((wanted / grid + NOTICEABLE).floor() * grid, DVec2::splat(grid)).corners();
            around.sort_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
            around.into_iter().find(is_clear)
        } else {
            Some(wanted).filter(is_clear)
        }?;
        Some(Run { start: Pose { position, ..run.start }, ..run })
    }

    pub fn trace(&self, run: &Run) -> Result<Trace, EngineError> {
        trace_of(self.engine, &self.maps.level, run)
    }

    /// Its faults are those that no habit explains, or that a habit which hurts does.
    pub fn play(&self, run: &Run) -> Result<Take, EngineError> {
        let trace = self.trace(run)?;
        let take = self.judge(run, &trace)?;
        if let Some(samples) = self.samples.filter(|_| run.spike.is_none()) {
            samples.borrow_mut().offer(run, &trace, take.faults.len());
        }
        Ok(take)
    }

    pub fn judge(&self, run: &Run, trace: &Trace) -> Result<Take, EngineError> {
        let steps: Vec<_> = run.steps_of(trace).collect();
        let mut faults = Vec::new();
        for fault in judge(self.terrain, run, trace, self.habits.tolerance(run.spec.size)) {
            faults.extend(self.screen(run, &steps[..=fault.step], fault)?);
        }
        Ok(Take { steps, faults, after: Vec::new() })
    }

    /// Whether the last of these steps loses no more along a surface than it does where there is no seam.
    pub fn is_habit(&self, run: &Run, steps: &[StepReport], at: DVec2, normal: DVec2) -> Result<bool, EngineError> {
        // Where the control has seams too, it may lose more for a reason of its own.
        let likeness = if self.habits.makes_seams { Likeness::Same } else { Likeness::NoBetter };
        self.has_twin(&Doubt { run, steps, at, normal }, likeness)
    }

    fn has_twin(&self, doubt: &Doubt, likeness: Likeness) -> Result<bool, EngineError> {
        self.twins.explain(self.engine, self.ground, doubt, self.habits.tolerance(doubt.run.spec.size), likeness)
    }

    /// `steps` end with the fault's own.
    fn screen(&self, run: &Run, steps: &[StepReport], fault: Fault) -> Result<Option<Fault>, EngineError> {
        let habits = self.habits;
        let step = &steps[fault.step];
        let with = |cause: Cause| Ok(Some(Fault { cause: Some(cause), ..fault }));
        // An engine may put in the map's platforms though the run has none.
        let platforms = self.maps.level.pixel_platforms();
        let meets_one = |step: &StepReport| {
            let body = Rect::new(step.to.position, run.spec.size).grown(step.intended().length() + 1.0);
            platforms.during(step.time).near(body).next().is_some()
        };
        if !platforms.is_empty() && steps.iter().any(meets_one) {
            return Ok(None);
        }
        if fault.cause == Some(Cause::Bend) {
            return with(if habits.on_slopes == Some(OnSlopes::Stops) { Cause::Controller } else { Cause::Bend });
        }
        if axis_wise::explains(self.terrain, &run.spec.hull(), habits.tolerance(run.spec.size), step, &fault) {
            return Ok(None);
        }
        let doubt = Doubt { run, steps, at: fault.at, normal: fault.normal };
        match fault.class() {
            Class::Caught if self.is_habit(run, steps, fault.at, fault.normal)? => {
                Ok(self.hurtful_habit(run, step, &fault).map(|cause| Fault { cause: Some(cause), ..fault }))
            }
            Class::Thrown if fault.cause == Some(Cause::NearMiss) && self.has_touched(run, steps) => Ok(None),
            Class::Thrown if self.has_twin(&doubt, Likeness::Same)? => Ok(None),
            Class::Through | Class::Inside if self.is_unknown_to_it(&fault) => with(Cause::Controller),
            // Only contacts could show that a face was switched off.
            Class::Through if fault.cause == Some(Cause::HiddenFace) => with(Cause::Unknown),
            _ => Ok(Some(fault)),
        }
    }

    fn hurtful_habit(&self, run: &Run, step: &StepReport, fault: &Fault) -> Option<Cause> {
        let along = fault.normal.perp();
        let has_stopped = step.to.velocity.dot(along).abs() < step.from.velocity.dot(along).abs() / 4.0;
        let hurts = match is_wall(fault.normal) && run.gravity != 0.0 {
            true => self.habits.on_walls == OnWalls::Hangs,
            false => self.habits.sticks_to_floors && fault.normal.y * run.gravity <= 0.0,
        };
        (has_stopped && hurts).then_some(if self.habits.friction > 0.0 { Cause::Friction } else { Cause::Controller })
    }

    /// Whether the body has just met something, or meets it in the last step by an integrator that goes further than ours.
    fn has_touched(&self, run: &Run, steps: &[StepReport]) -> bool {
        let Some((last, earlier)) = steps.split_last() else { return false };
        let tolerance = self.habits.tolerance(run.spec.size);
        let push = |step: &StepReport| step.to.velocity - step.from.velocity;
        let was_pushed = |step: &StepReport| push(step).length() > tolerance.speed;
        earlier.iter().rev().take(AFTER_CONTACT).any(was_pushed)
            || (self.habits.lag_pixels > 0.0 && self.is_against_face(run, last.to.position, push(last)))
    }

    /// Whether the body touches a face that could have given it this push.
    fn is_against_face(&self, run: &Run, position: DVec2, push: DVec2) -> bool {
        let tolerance = self.habits.tolerance(run.spec.size);
        let hull = run.spec.hull();
        let reach = tolerance.skin + tolerance.grid + NOTICEABLE;
        let mut is_against = false;
        self.terrain.faces_in(hull.bounds(position).grown(reach), &mut |face| {
            is_against |= face.normal.dot(push) > 0.0 && overlap(&hull, position, &face).depth >= -reach;
        });
        is_against
    }

    /// Whether the face is of a sort that the engine does not collide with at all.
    fn is_unknown_to_it(&self, fault: &Fault) -> bool {
        let is_slope = (fault.normal.x * fault.normal.y).abs() > PARALLEL;
        let behind = Rect::new(fault.at - fault.normal * 100.0 * NOTICEABLE, DVec2::ZERO).grown(NOTICEABLE);
        let is_one_way = || !self.terrain.solid_at(behind.centre()) && self.terrain.overlaps(behind, Material::OneWay);
        (is_slope && self.habits.on_slopes == Some(OnSlopes::PassesThrough))
            || (self.habits.falls_through_one_ways && is_one_way())
    }

    /// The fault with its proved cause, or `None` if the engine puts it right. `following` begin with its own step.
    pub fn review(&self, run: &Run, fault: Fault, following: &[StepReport]) -> Result<Option<Fault>, EngineError> {
        let depth = self.habits.tolerance(run.spec.size).depth;
        let hull = run.spec.hull();
        let aftermath = Aftermath { terrain: self.terrain, hull: &hull, depth, fault: &fault, steps: following };
        // Nothing is put right at a face that it does not know, however slowly the body goes in.
        if fault.cause != Some(Cause::Controller) && aftermath.is_harmless() {
            return Ok(None);
        }
        if self.walks_out(run, &fault, following)? {
            return Ok(None);
        }
        let cause = match (fault.class().is_on_surface(), fault.cause, following.first()) {
            (true, Some(Cause::Unknown), Some(step)) if self.is_seam(run, &fault, step)? => Some(Cause::BuriedFace),
            (true, Some(Cause::Unknown), _) if self.habits.stalls && fault.class() == Class::Caught => {
                Some(Cause::Controller)
            }
            (_, cause, _) => cause,
        };
        Ok(Some(Fault { cause, ..fault }))
    }

    /// Whether a body that has been left standing in a floor comes straight up once it is steered. The pushes of two
    /// colliders can cancel out for as long as it stands still between them.
    fn walks_out(&self, run: &Run, fault: &Fault, following: &[StepReport]) -> Result<bool, EngineError> {
        let is_idle = following.iter().all(|step| step.from.velocity.x.abs() < self.run_speed / 4.0);
        if fault.class() != Class::Inside || fault.normal.y * run.gravity >= 0.0 || !is_idle {
            return Ok(false);
        }
        let hull = run.spec.hull();
        let depth = self.habits.tolerance(run.spec.size).depth;
        for vx in [-self.run_speed, self.run_speed] {
            let hold = Hold { vx: Some(vx), ..Hold::during(fault.step + 1..fault.step + 1 + REBOUND_STEPS) };
            let steered = run.holding(hold);
            let steps: Vec<_> = steered.steps_of(&self.trace(&steered)?).skip(fault.step).collect();
            if (Aftermath { terrain: self.terrain, hull: &hull, depth, fault, steps: &steps }).rebounds() {
                let sunk = following.last().map_or(0.0, |last| depth_inside(self.terrain, &hull, last.to.position));
                self.samples.iter().for_each(|samples| samples.borrow_mut().left_standing(sunk));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether colliders meet under the body, and the same run is clean there once they do not.
    fn is_seam(&self, run: &Run, fault: &Fault, step: &StepReport) -> Result<bool, EngineError> {
        let tolerance = self.habits.tolerance(run.spec.size);
        let body = Rect::new(step.from.position, run.spec.size);
        // An engine that stalls anywhere has a seam under it most of the time, so the stop must be at that seam.
        let place = if self.habits.stalls {
            Rect::new(fault.at, DVec2::ZERO)
        } else {
            body.union(&body.moved(step.intended()))
        };
        let seams = self.terrain.seams_in(place.grown(tolerance.position + tolerance.skin), run.setup.geometry);
        if self.habits.keeps_its_map || !seams.iter().any(|seam| seam.normal.dot(fault.normal) > 0.0) {
            return Ok(false);
        }
        let setup = Setup { geometry: Geometry::Outline, ..*run.setup }.into();
        let again = Run { setup, steps: fault.step + 2, ..run.clone() };
        // An engine need not be able to load outlines, and then nothing is proved.
        let trace = |map: &CollisionMap| trace_of(self.engine, map, &again).ok();
        let Some(trace) = trace(self.maps.seamless(self.terrain)?) else { return Ok(false) };
        let faults = self.judge(&again, &trace)?.faults;
        Ok(!faults.iter().any(|found| found.class().is_on_surface() && found.step + 1 >= fault.step))
    }
}
