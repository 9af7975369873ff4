//! Asks the referee about each row, and keeps what the rows around it bear out.

use std::collections::BTreeSet;

use glam::DVec2;

use super::Certainty::{self, Certain, Likely, Possible};
use super::motion::{Motion, clearance};
use super::stops::{CUT_SHORT, LOST_VELOCITY, Stops};
use super::tolerance::*;
use super::{Verdict, hang};
use crate::collision::{Geometry, Interval};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Path, Rect, Surface, first_impact};
use crate::referee::{Cause, Class, Fault, Referee};
use crate::sim::{Physics, RECOVERY};
use crate::solver::{Contacts, Pose, StepReport};

type Evidence = Option<(Certainty, &'static str)>;

/// The verdicts, and the rows that the body was put at.
pub(super) fn verdicts(motion: &Motion) -> (Vec<Verdict>, Vec<usize>) {
    let new_referee = || Referee::new(motion.hull.clone(), motion.tolerance());
    let mut referee = new_referee();
    let mut faults = Vec::new();
    let mut verdicts = Vec::new();
    let mut placed = vec![0];
    for row in 1..motion.poses.len() {
        let moment = Moment::new(motion, row, &placed);
        if moment.is_placing() {
            placed.push(row);
            referee = new_referee();
            continue;
        }
        referee.judge(motion.terrain, &moment.step, &Contacts::default(), &mut faults);
        let earlier = verdicts.len();
        verdicts.extend(faults.drain(..).filter_map(|fault| verdict(fault, moment.weigh(&fault))));
        if verdicts.len() == earlier {
            verdicts.extend(moment.catch());
        }
    }
    let stops = Stops::new(motion, &placed);
    verdicts.retain(|it| ![CUT_SHORT, LOST_VELOCITY].contains(&it.evidence) || !stops.is_habit_at(it.fault.step));

    // The referee forgives some of what a log shows. Each row keeps the first account of it.
    let mut judged: BTreeSet<_> = verdicts.iter().map(|it| it.fault.step).chain(placed.iter().copied()).collect();
    verdicts
        .extend(hang::verdicts(motion).into_iter().chain(stops.verdicts()).filter(|it| judged.insert(it.fault.step)));
    verdicts.sort_by_key(|verdict| verdict.fault.step);
    (verdicts, placed)
}

fn verdict(fault: Fault, evidence: Evidence) -> Option<Verdict> {
    evidence.map(|(certainty, evidence)| Verdict { fault, certainty, evidence })
}

/// The step that led to one row, as it would have been if the player had changed nothing.
struct Moment<'a> {
    motion: &'a Motion<'a>,
    row: usize,
    step: StepReport,
    /// Whether nothing is known of the motion before it, so that it is taken to be what was intended.
    first: bool,
}

impl<'a> Moment<'a> {
    /// `placed` are the rows so far at which the body was put.
    fn new(motion: &'a Motion, row: usize, placed: &[usize]) -> Self {
        let after_placing = placed.last() == Some(&(row - 1));
        let before = motion.poses[row - 1];
        let to = motion.poses[row];
        let dt = 1.0 / motion.physics.hz;
        let moved = to.position - before.position;
        let first = after_placing && !motion.has_velocities;
        let velocity = if first { moved / dt } else { before.velocity + DVec2::Y * motion.physics.gravity * dt };
        let one_ways =
            moved.y <= motion.noise || moved.y > motion.tolerance().depth + motion.terrain.tile().y * SLOW_DROP;
        let from = Pose { velocity, ..before };
        let Physics { gravity, hz, .. } = *motion.physics;
        let time = Interval::of_step(row, hz);
        let step = StepReport { index: row, from, to, dt, time, gravity, substeps: 1, one_ways, flags: None };
        Self { motion, row, step, first }
    }

    /// No push out of a tile moves a body further than the tile and itself.
    fn is_placing(&self) -> bool {
        let motion = self.motion;
        let size = self.motion.terrain.tile() + self.motion.hull.size();
        let actual = self.step.actual();
        let expected = if self.first { motion.moved(self.row + 1).unwrap_or(actual) } else { self.step.intended() };
        motion.after_gaps.binary_search(&self.row).is_ok() || actual.abs().cmpgt(expected.abs() + size).any()
    }

    /// Whether the intended motion towards the fault's surface would have reached a face.
    fn meets_surface(&self, fault: &Fault) -> bool {
        let towards = fault.normal * self.step.intended().dot(fault.normal);
        let path = Path::exact(&self.motion.hull, self.step.from.position, towards);
        first_impact(self.motion.terrain, &Path { slack: self.motion.tolerance().depth, ..path }).is_some()
    }

    fn weigh(&self, fault: &Fault) -> Evidence {
        let centre_inside = self.motion.terrain.solid_at(self.step.to.position + self.motion.hull.size() / 2.0);
        match fault.class() {
            Class::Through | Class::Inside if self.is_pushed_back_out(fault) => None,
            Class::Inside => Some((if centre_inside { Certain } else { Likely }, "it stayed inside a solid")),
            Class::Through
                if self.step.actual().distance(self.step.intended()) <= self.gravity_step() + self.margin() =>
            {
                Some((Certain, "it kept its speed through a surface"))
            }
            Class::Through => {
                self.meets_surface(fault).then_some((Likely, "it ran into a surface and ended inside or behind it"))
            }
            Class::Thrown => self.hop(fault),
            _ => None,
        }
    }

    /// A rigid-body engine lets a body sink into a surface on a hard landing, which nobody minds.
    fn is_pushed_back_out(&self, fault: &Fault) -> bool {
        let Motion { terrain, hull, poses, physics, .. } = self.motion;
        let shallow = |pose: &&Pose| {
            let centre = pose.position + hull.size() / 2.0;
            (centre - fault.at).dot(fault.normal) >= 0.0 && !terrain.solid_at(centre)
        };
        let sunk = clearance(terrain, hull, self.step.to.position);
        let mut recovery = poses[self.row..].iter().take((RECOVERY * physics.hz) as usize).take_while(shallow);
        recovery.any(|pose| clearance(terrain, hull, pose.position) > sunk * RECOVERED)
    }

    /// Continuous collision detection ends a step at the impact, which cuts it short on both axes alike.
    fn ends_at_impact(&self, fault: &Fault) -> bool {
        let actual = self.step.actual();
        let intended = self.step.intended();
        let share = actual.dot(fault.normal) / intended.dot(fault.normal);
        let approached = actual.dot(fault.normal) < -self.motion.noise && share < WHOLE_STEP;
        approached && actual.distance(share * intended) < self.motion.noise + OFF_LINE * intended.length()
    }

    fn gravity_step(&self) -> f64 {
        self.motion.gravity_step().abs()
    }

    fn margin(&self) -> f64 {
        self.motion.margin()
    }

    fn hop(&self, fault: &Fault) -> Evidence {
        let motion = self.motion;
        let actual = self.step.actual();
        let tile = self.motion.terrain.tile().y;
        let across = actual.dot(fault.normal.perp());
        let next = motion.moved(self.row + 1)?;
        let thrown = across.abs() > self.step.intended().length() + tile * LEAST_THROW && self.meets_surface(fault);
        if thrown && next.dot(fault.normal.perp()) / across < STOPPED {
            return Some((Possible, "it met a surface and moved along it in one leap, which did not carry on"));
        }
        let rested =
            |back: usize| Some(motion.moved(self.row.checked_sub(back)?)?.dot(fault.normal).abs() < self.margin());
        let rise = (actual.dot(fault.normal) / self.step.dt).powi(2) / (2.0 * motion.physics.gravity.abs()) / tile;
        let body = motion.hull.bounds(self.step.to.position).union(&motion.hull.bounds(self.step.from.position));
        let mut seams = motion.terrain.seams_in(body.grown(self.margin()), Geometry::Tiles).into_iter();
        let hopped = motion.soft
            && fault.normal.y != 0.0
            && rested(1)?
            && rested(2)?
            && (LOWEST_HOP..HIGHEST_HOP).contains(&rise);
        (hopped && seams.any(|seam| seam.normal.distance(fault.normal) < PARALLEL))
            .then_some((Possible, "it left the ground at a seam, too gently for a jump"))
    }

    /// A `snag` or `sticky-wall`. The referee says whether a stop here would be one, and the log whether it stopped.
    fn catch(&self) -> Option<Verdict> {
        let motion = self.motion;
        let step = self.step;
        let changed = step.actual().distance(step.intended()) > motion.noise || step.to.velocity != step.from.velocity;
        if self.first || !changed {
            return None;
        }
        let stopped = StepReport { to: Pose::new(step.to.position, DVec2::ZERO), ..step };
        let mut faults = Vec::new();
        Referee::new(motion.hull.clone(), motion.tolerance()).judge(
            motion.terrain,
            &stopped,
            &Contacts::default(),
            &mut faults,
        );
        let fault = faults.into_iter().find(|fault| fault.class() == Class::Caught && !self.ends_at_impact(fault))?;
        let forward = fault.normal.perp() * step.intended().dot(fault.normal.perp()).signum();
        let cause = self.obstacle(&fault, forward);
        let evidence = self.held_back(forward).or_else(|| cause.and_then(|_| self.stopped_at_obstacle(forward)));
        verdict(Fault { cause: cause.or(Some(Cause::Unknown)), ..fault }, evidence)
    }

    /// The seam or corner that the body's leading edge is exactly at, if there is one.
    fn obstacle(&self, fault: &Fault, forward: DVec2) -> Option<Cause> {
        let terrain = self.motion.terrain;
        let around = Rect::new(fault.at, DVec2::ZERO).grown(self.margin());
        let mut corner = false;
        terrain.faces_in(around, &mut |face| corner |= face.normal.dot(forward) < IN_THE_WAY && !face.one_way);
        let seam =
            terrain.seams_in(around, Geometry::Tiles).iter().any(|seam| seam.normal.dot(fault.normal) > SAME_SURFACE);
        seam.then_some(Cause::BuriedFace).or(corner.then_some(Cause::Corner))
    }

    /// A game that logs the velocity it asked for shows a catch anywhere, with or without a seam.
    fn held_back(&self, forward: DVec2) -> Evidence {
        let held = self.motion.has_velocities && hang::withheld(self.motion, self.row, forward).is_some();
        held.then_some((Likely, hang::CARRIED_ON))
    }

    fn stopped_at_obstacle(&self, forward: DVec2) -> Evidence {
        let motion = self.motion;
        // A stop in whole pixels is too often at a seam by chance to be judged alone.
        if motion.is_coarse() {
            return None;
        }
        let step = self.step;
        let noise = self.motion.noise;
        let along = |row: usize| motion.moved(row).map(|moved| moved.dot(forward));
        let due = step.intended().dot(forward);
        let got = step.actual().dot(forward);
        let cut_short = got > noise + motion.tolerance().skin * CREEP && due - got > noise;
        let exact = !motion.soft;
        let gravity = self.gravity_step() * forward.y.abs();
        // A body that was already slowing down is braking, wherever it comes to rest.
        let earlier = self.row.checked_sub(2).and_then(along).zip(along(self.row - 1));
        if earlier.is_some_and(|(a, b)| a - b > noise.max(BRAKING * due) + gravity) {
            return None;
        }
        if motion.has_velocities {
            let stopped = step.to.velocity.dot(forward).abs() < step.from.velocity.dot(forward) * STOPPED;
            let in_mid_step = cut_short || (motion.soft && got > due * MOST_OF_A_STEP);
            let is_own_speed = got - step.to.velocity.dot(forward) * step.dt <= noise;
            return (stopped && in_mid_step && !is_own_speed).then_some((Certain, LOST_VELOCITY));
        }
        let next = along(self.row + 1)?;
        let stays = next.abs() < gravity + if exact { due * STOPPED } else { due.min(self.margin()) * STOPPED };
        let resumes = next >= due - noise && next - got > noise;
        let is_cut_jump = forward.y * motion.gravity_step() < 0.0 && motion.carries_on(self.row, forward);
        let caught = cut_short
            && (stays || resumes)
            && !is_cut_jump
            && !(self.row - 1..=self.row + 1).any(|row| self.jumps_at(row));
        caught.then_some((if exact { Likely } else { Possible }, CUT_SHORT))
    }

    fn jumps_at(&self, row: usize) -> bool {
        let motion = self.motion;
        let gravity = self.motion.physics.gravity;
        let rise = |row: usize| motion.moved(row).map(|moved| -moved.y * gravity.signum());
        let least = (2.0 * gravity.abs() * HIGHEST_HOP * motion.terrain.tile().y).sqrt() * self.step.dt;
        let speeds = rise(row).zip(row.checked_sub(1).and_then(rise));
        gravity != 0.0 && speeds.is_some_and(|(now, before)| now > least && now > before + self.margin())
    }
}
