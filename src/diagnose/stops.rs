//! Every sudden stop that no face explains, at a joint or not.
//!
//! The stops away from joints are the log's own control run. They show how this game lets a player stop, and a stop of
//! the same sort that happens to fall on a seam is no evidence of anything.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::Certainty::{Certain, Likely, Possible};
use super::Verdict;
use super::ahead::{Front, Joint, WAYS};
use super::motion::Motion;
use super::tolerance::*;
use crate::collision::Material;
use crate::referee::Cause;

pub(super) const CUT_SHORT: &str = "a step was cut short at a seam or corner";
pub(super) const LOST_VELOCITY: &str = "it lost its velocity in mid-step at a seam or corner";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    /// Across gravity, or any way without it: the player steers.
    Run,
    Rise,
    Fall,
}

/// What became of the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Manner {
    Cut,
    Undone,
    Reversed,
}

type Sort = (Heading, Manner);

#[derive(Clone, Copy, Debug)]
struct Stop {
    row: usize,
    sort: Sort,
    /// Pixels that it should have gone, and that it went.
    due: f64,
    got: f64,
    /// Whether it was at rest afterwards, as against going on as before.
    stays: bool,
    joint: Option<Joint>,
}

/// The stops of one sort.
#[derive(Default)]
struct Tally {
    /// For each stop away from a joint, whether the body stayed and the share of its step that it made, in order.
    elsewhere: Vec<(bool, f64)>,
    /// The joints, by their bits. A player who repeats a move ends at the same one, which is only one coincidence.
    joints: BTreeSet<[u64; 2]>,
}

pub(super) struct Stops<'a> {
    motion: &'a Motion<'a>,
    /// In row order.
    all: Vec<Stop>,
    tallies: BTreeMap<Sort, Tally>,
}

impl<'a> Stops<'a> {
    /// `placed` are the rows at which the body was put, in order.
    pub fn new(motion: &'a Motion, placed: &[usize]) -> Self {
        let mut all: Vec<Stop> = Vec::new();
        let is_played = |row: &usize| (row - 1..=row + 1).all(|near| placed.binary_search(&near).is_err());
        for row in (2..motion.poses.len()).filter(is_played) {
            let just_before = all.last().copied().filter(|last| last.row + 1 == row);
            let stops = WAYS.into_iter().filter_map(|forward| Stop::at(motion, row, forward));
            all.extend(stops.filter(|stop| just_before.is_none_or(|last| !last.ends_in(stop))));
        }
        let mut tallies: BTreeMap<Sort, Tally> = BTreeMap::new();
        for stop in &all {
            let tally = tallies.entry(stop.sort).or_default();
            match stop.joint {
                Some(joint) => _ = tally.joints.insert(joint.at.to_array().map(f64::to_bits)),
                None => tally.elsewhere.push((stop.stays, stop.got / stop.due)),
            }
        }
        tallies.values_mut().for_each(|tally| tally.elsewhere.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))));
        Self { motion, all, tallies }
    }

    /// Whether the body stopped in this row just as it also does away from any joint.
    pub fn is_habit_at(&self, row: usize) -> bool {
        let from = self.all.partition_point(|stop| stop.row < row);
        self.all[from..].iter().take_while(|stop| stop.row == row).any(|stop| self.is_habit(stop))
    }

    fn is_habit(&self, stop: &Stop) -> bool {
        let shares = &self.tallies[&stop.sort].elsewhere;
        let share = stop.got / stop.due;
        let slack = SAME_SHARE.max(2.0 * self.motion.noise / stop.due);
        // A stumble is no excuse for a dead stop, and one that is away from a joint is none for itself.
        let alike = (stop.stays, share - slack)..=(stop.stays, share + slack);
        let next = shares.partition_point(|other| other < alike.start()) + usize::from(stop.joint.is_none());
        shares.get(next).is_some_and(|other| alike.contains(other))
    }

    /// In row order.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let beyond_chance: BTreeSet<_> =
            self.tallies.iter().filter(|(_, tally)| self.is_beyond_chance(tally)).map(|(sort, _)| *sort).collect();
        let verdict = |stop: &Stop| {
            let joint = stop.joint.filter(|_| stop.stays && !self.motion.soft)?;
            let (heading, manner) = stop.sort;
            let tally = &self.tallies[&stop.sort];
            let has_velocities = self.motion.has_velocities;
            let certainty = if self.motion.is_coarse() {
                // One stop in a few ends on a seam by chance, so it must be one that no player can make, or one of many.
                let mostly = tally.joints.len() > tally.elsewhere.len();
                match (heading, manner) {
                    (_, Manner::Cut) if has_velocities && mostly => Certain,
                    _ if beyond_chance.contains(&stop.sort) && tally.elsewhere.is_empty() => Likely,
                    _ if beyond_chance.contains(&stop.sort) => Possible,
                    (Heading::Fall, Manner::Cut) | (Heading::Rise, Manner::Reversed) if mostly => Possible,
                    _ => return None,
                }
            } else {
                match manner {
                    _ if self.is_habit(stop) => return None,
                    // The referee has had its say on these.
                    Manner::Cut if joint.cause == Cause::BuriedFace => return None,
                    Manner::Undone if joint.cause == Cause::BuriedFace => Possible,
                    _ => Likely,
                }
            };
            let evidence = match manner {
                Manner::Cut if certainty == Certain => LOST_VELOCITY,
                Manner::Cut => CUT_SHORT,
                Manner::Undone => "it stopped dead exactly at a seam or corner",
                Manner::Reversed => "it was pushed back exactly onto a seam or corner",
            };
            Some(Verdict { fault: joint.fault(stop.row), certainty, evidence })
        };
        self.all.iter().filter_map(verdict).collect()
    }

    /// Whether more of the stops are at joints than a player's own could be, by Chernoff's bound.
    fn is_beyond_chance(&self, tally: &Tally) -> bool {
        let chance = self.motion.stride() / self.motion.terrain.tile().min_element();
        let hits = tally.joints.len() as f64;
        let misses = tally.elsewhere.len() as f64;
        let share = hits / (hits + misses);
        let surprise = |count: f64, seen: f64, odds: f64| if count > 0.0 { count * (seen / odds).ln() } else { 0.0 };
        share > chance && surprise(hits, share, chance) + surprise(misses, 1.0 - share, 1.0 - chance) > -FLUKE.ln()
    }
}

impl Stop {
    /// Whether a stop in the next row is only the rest of this one: the end of a push back, or the halt after a cut.
    fn ends_in(&self, next: &Self) -> bool {
        match self.sort {
            (_, Manner::Reversed) => true,
            (heading, Manner::Cut) => self.stays && next.sort.0 == heading,
            (_, Manner::Undone) => false,
        }
    }

    fn at(motion: &Motion, row: usize, forward: DVec2) -> Option<Self> {
        let along = |row: usize| motion.moved(row).map(|moved| moved.dot(forward));
        let mut stop = Self::of_steps(motion, row, forward, along)?;
        let front = Front::new(motion, row, forward);
        let landed_behind = stop.sort.1 == Manner::Reversed && Front::new(motion, row, -forward).is_blocked(0.0);
        let is_climbing = motion.terrain.overlaps(motion.hull.bounds(motion.poses[row].position), Material::Ladder);
        if front.is_blocked(stop.due) || landed_behind || (is_climbing && stop.sort.0 != Heading::Run) {
            return None;
        }
        let slack = if motion.soft { NEAR.max(motion.margin()) } else { motion.coincidence() };
        stop.joint = front.seam(slack);
        if let Some(corner) = front.corner(stop.due).filter(|_| stop.joint.is_none()) {
            // Rounding can hide a sliver of real face, and a body that cuts across a corner may end on either side.
            let is_plain = motion.is_exact() && motion.keeps_line(row, forward) && motion.keeps_line(row - 1, forward);
            stop.joint = Some((is_plain && front.is_level_with(corner.at, slack)).then_some(corner)?);
        }
        Some(stop)
    }

    /// What the numbers alone say. `along` gives the pixels that led forward to a row.
    fn of_steps(motion: &Motion, row: usize, forward: DVec2, along: impl Fn(usize) -> Option<f64>) -> Option<Self> {
        let before = along(row - 1).filter(|&before| before > motion.coincidence())?;
        let got = along(row)?;
        let pull = motion.gravity_step() * forward.y;
        let heading = match pull {
            ..0.0 => Heading::Rise,
            0.0 => Heading::Run,
            _ => Heading::Fall,
        };
        // Two numbers that differ by more than this differ in the game too.
        let blur = motion.coincidence();
        let asked = |row: usize| motion.poses[row].velocity.dot(forward) / motion.physics.hz;
        // Gravity may come before or after the move, so the lesser step is the one that is owed.
        let due = if motion.has_velocities { asked(row - 1) } else { before } + pull.min(0.0);
        let least_loss = if motion.has_velocities || heading == Heading::Run { blur } else { motion.noise };
        let owed = if motion.is_coarse() { due } else { due + pull.max(0.0) };
        if owed - got <= least_loss || due <= blur {
            return None;
        }
        let earlier = along(row - 2);
        let was_braking = earlier.is_some_and(|it| it - before > motion.noise.max(BRAKING * due) + pull.abs());
        if was_braking || (motion.has_velocities && asked(row) >= asked(row - 1) * STOPPED) {
            return None;
        }

        let next = along(row + 1);
        // A game's gravity is often stronger than the one given, and in mid-jump more often than not.
        let at_rest = |step: f64| (2.0 * pull.min(0.0) - blur..=2.0 * pull.max(0.0) + blur).contains(&step);
        let stays = next.is_some_and(|next| at_rest(next) && owed - next > least_loss);
        let manner = if got > blur {
            let is_own_speed = motion.has_velocities && got - asked(row) <= blur;
            let carries_on = heading == Heading::Rise && motion.carries_on(row, forward);
            (!is_own_speed && !carries_on).then_some(Manner::Cut)?
        } else if got >= -blur {
            let drops = || Some(next? + along(row + 2)? < -blur);
            let is_sudden = match heading {
                // That is how a player stops.
                Heading::Run => false,
                Heading::Rise => due > -APEX * pull + blur && (motion.is_coarse() || drops()?),
                // A steady descent is a climb or a slide, which the player can end.
                Heading::Fall => motion.is_coarse() || before - earlier? > blur,
            };
            is_sudden.then_some(Manner::Undone)?
        } else {
            // A push goes no further than the body had come, and a player who turns round goes as fast as before.
            let is_turn = heading == Heading::Run && (got + before).abs() <= blur && !motion.has_velocities;
            let is_own_speed = motion.has_velocities && asked(row) - got <= blur;
            let is_push = !at_rest(got) && -got <= PUSH_STEPS * before + blur && !is_turn && !is_own_speed;
            is_push.then_some(Manner::Reversed)?
        };
        // The logged velocity has said that it stopped, whatever the player does next.
        let stays = stays || (motion.has_velocities && manner != Manner::Undone);
        let resumes = manner == Manner::Cut && !motion.is_coarse() && next.is_some_and(|next| next >= due - blur);
        let slows = manner == Manner::Cut && !motion.is_coarse() && next.is_some_and(|next| next < due * STOPPED);
        (stays || resumes || slows).then_some(Self { row, sort: (heading, manner), due, got, stays, joint: None })
    }
}
