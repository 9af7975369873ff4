//! A body that gets into a platform, or that a platform pushes into the level.

use glam::DVec2;

use super::Passage;
use crate::collision::Motion;
use crate::geometry::{Path, Surface, first_impact, overlap};
use crate::referee::case::Sighting;
use crate::referee::kinds::embedded::STEPS_TO_BE_EMBEDDED;
use crate::referee::{Cause, Fault, Kind, depth_inside};

/// Seconds that a soft engine is given to push a body back out.
const RECOVERY: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    entry: Option<Entry>,
    /// The platform that has left the body no room, until the body is clear of everything again.
    crusher: Option<usize>,
    steps_in_level: u32,
    steps_in_crusher: u32,
    is_through: bool,
}

/// How a body got into a platform that it is still in.
#[derive(Clone, Copy, Debug)]
struct Entry {
    platform: usize,
    normal: DVec2,
    was_overtaken: bool,
    steps_inside: u32,
}

impl Watch {
    /// Whether the body began the step in something that it was not seen to enter.
    pub fn was_placed_inside(&self, passage: &Passage) -> bool {
        let from = passage.step.from.position;
        let is_in = |platform: &Motion| {
            !platform.one_way && platform.before().depth(passage.hull, from) > passage.tolerance.depth
        };
        self.entry.is_none() && self.crusher.is_none() && passage.near.iter().any(is_in)
    }

    /// The cause of whatever happens to a body that has no room.
    pub fn pressure(&self) -> Option<Cause> {
        self.crusher.map(|_| Cause::Squeezed)
    }

    pub fn follow(&mut self, passage: &Passage) -> Option<Fault> {
        let to = passage.step.to.position;
        let solids = || passage.near.iter().filter(|platform| !platform.one_way);
        let in_level = depth_inside(passage.terrain, passage.hull, to) > passage.tolerance.depth;
        if passage.exact.is_crushed && !self.was_placed_inside(passage) {
            let depth = |platform: &&Motion| platform.depth(passage.hull, passage.exact.position);
            let deepest = solids().max_by(|a, b| depth(a).total_cmp(&depth(b)));
            self.crusher = self.crusher.or(deepest.map(|platform| platform.index));
        } else if !in_level && solids().all(|platform| platform.depth(passage.hull, to) <= passage.tolerance.depth) {
            *self = Self { entry: self.entry, ..Self::default() };
        }
        let Some(crusher) = self.crusher else { return self.follow_into_platform(passage) };
        self.entry = None;
        self.steps_in_level = if in_level { self.steps_in_level + 1 } else { 0 };
        let crusher = passage.platform(crusher);
        let is_in_crusher = !in_level && !self.is_through && crusher.depth(passage.hull, to) > passage.rim();
        self.steps_in_crusher = if is_in_crusher { self.steps_in_crusher + 1 } else { 0 };
        let stays = self.steps_in_crusher == steps_to_be_embedded(passage);
        let onward = crusher.shift().normalize_or(DVec2::Y);
        self.follow_into_level(passage, &crusher)
            .or_else(|| stays.then(|| passage.fault(Kind::Embedded, Cause::Crushed, &crusher, onward)))
    }

    fn follow_into_level(&mut self, passage: &Passage, crusher: &Motion) -> Option<Fault> {
        let step = passage.step;
        let core = Path {
            hull: passage.hull,
            from: step.from.position,
            motion: step.actual(),
            slack: passage.rim(),
            one_ways: false,
        };
        if self.is_through {
            return None;
        }
        if let Some(crossed) = first_impact(passage.terrain, &core) {
            self.is_through = true;
            let sighting = Sighting::new(Cause::Squeezed, crossed.point(passage.hull), crossed.face.normal);
            return Some(passage.fault_at(Kind::Tunnel, sighting, crusher));
        }
        let mut deepest = None;
        let mut most = 0.0;
        passage.terrain.faces_in(passage.hull.bounds(step.to.position), &mut |face| {
            let depth = overlap(passage.hull, step.to.position, &face).depth;
            if !face.one_way && depth > most {
                most = depth;
                deepest = Some(face);
            }
        });
        let face = deepest.filter(|_| self.steps_in_level == steps_to_be_embedded(passage))?;
        let sighting = Sighting::new(Cause::Squeezed, face.nearest_to(passage.centre(step.to.position)), face.normal);
        Some(passage.fault_at(Kind::Embedded, sighting, crusher))
    }

    fn follow_into_platform(&mut self, passage: &Passage) -> Option<Fault> {
        let entered = || passage.near.iter().find_map(|platform| Entry::of(passage, platform));
        let mut entry = self.entry.take().or_else(entered)?;
        let platform = passage.platform(entry.platform);
        if platform.one_way && !passage.step.one_ways {
            return None;
        }
        let to = passage.step.to.position;
        let is_inside = platform.depth(passage.hull, to) > passage.tolerance.depth;
        // The solver may have put the body clear of where the platform was.
        entry.was_overtaken |= is_inside && platform.before().depth(passage.hull, to) <= passage.tolerance.depth;
        let cause = match (entry.was_overtaken, is_inside) {
            (true, _) => Cause::Overtaken,
            (false, true) => Cause::Ignored,
            (false, false) => Cause::Skipped,
        };
        if entry.is_through(passage, &platform) {
            return Some(passage.fault(Kind::Tunnel, cause, &platform, entry.normal));
        }
        entry.steps_inside += 1;
        self.entry = is_inside.then_some(entry);
        let stays = is_inside && !platform.one_way && entry.steps_inside == steps_to_be_embedded(passage);
        stays.then(|| passage.fault(Kind::Embedded, cause, &platform, entry.normal))
    }
}

impl Entry {
    /// If the body, as the platform sees it, went in through a side that should have stopped it.
    fn of(passage: &Passage, platform: &Motion) -> Option<Self> {
        let step = passage.step;
        let motion = step.actual() - platform.shift();
        let slack = passage.tolerance.depth;
        let path = Path { hull: passage.hull, from: step.from.position, motion, slack, one_ways: step.one_ways };
        let impact = first_impact(&platform.before(), &path)?;
        let normal = impact.face.normal;
        // A one-way that would crush a body passes through it instead, and one that is barely met may miss it.
        let is_over = (platform.from.x..=platform.from.max().x).contains(&passage.centre(impact.position).x);
        let would_hold = is_over && platform.depth(passage.hull, passage.exact.position) <= slack;
        let was_overtaken = platform.shift().dot(normal) > (-step.intended().dot(normal)).max(0.0) / 4.0;
        (!platform.one_way || would_hold).then_some(Self {
            platform: platform.index,
            normal,
            was_overtaken,
            steps_inside: 0,
        })
    }

    /// Whether the body's middle has passed a one-way's top, or the far side of a solid, and not gone round it.
    fn is_through(&self, passage: &Passage, platform: &Motion) -> bool {
        let from_centre = passage.centre(passage.step.to.position) - platform.to.centre();
        let half = |axis: DVec2| platform.to.size().dot(axis.abs()) / 2.0;
        let line = if platform.one_way { half(self.normal) } else { -half(self.normal) };
        let along = self.normal.perp();
        let is_in_line = |from_centre: DVec2| from_centre.dot(along).abs() < half(along);
        let began = passage.centre(passage.step.from.position) - platform.from.centre();
        from_centre.dot(self.normal) < line && is_in_line(from_centre) && is_in_line(began)
    }
}

fn steps_to_be_embedded(passage: &Passage) -> u32 {
    STEPS_TO_BE_EMBEDDED.max(if passage.is_soft() { (RECOVERY / passage.step.dt) as u32 } else { 0 })
}
