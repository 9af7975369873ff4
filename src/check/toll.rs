//! What a fault costs a player, and so whether it matters.

use std::fmt;

use glam::DVec2;
use serde::Serialize;

use crate::geometry::{Path, first_impact};
use crate::referee::{Cause, Class, depth_inside};
use crate::sim::{Aftermath, Physics};
use crate::solver::StepReport;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(into = "&'static str")]
#[non_exhaustive]
pub enum Severity {
    /// A player would notice it.
    Fault,
    /// It costs a player next to nothing: a wobble too small to see, one lost step that does not stop a run, a lift onto
    /// a one-way, or a lip or crack on which no probe catches.
    Minor,
}

crate::named!(Severity, "severity", { Fault => "fault", Minor => "minor" });

/// Steps after a catch in which a body that is still getting nowhere is stuck.
pub(super) const STUCK_STEPS: usize = 2;

/// The share of its speed below which a body has been stopped, and not just slowed.
const STOPPED: f64 = 0.5;

/// The share of a tile that a jump may lose unnoticed.
const UNNOTICED_HEIGHT: f64 = 0.25;

/// Seconds over which the eye judges a change of course in free air.
const GLANCE: f64 = 0.1;

/// Pixels. A smaller hop is a wobble, and a body less deep in a solid looks to be on it. Art for large tiles is shown
/// scaled down, so there it is more.
pub(super) fn least_seen(tile: DVec2) -> f64 {
    (tile.min_element() / 32.0).max(1.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Toll {
    pub severity: Severity,
    pub harm: Harm,
}

/// Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Harm {
    /// The finding's own sentence says it all.
    Plain,
    CatchesNothing,
    NeedsSlowerJump,
    Stuck,
    Slowed {
        from: f64,
        to: f64,
    },
    LosesStep(f64),
    JumpCut {
        at: f64,
        of: f64,
    },
    Thrown(f64),
    Lifted(f64),
    Buried(f64),
    Past(f64),
    Sunk(f64),
    LeftBehind(f64),
    Aloft(f64),
    Flickers,
}

impl Toll {
    pub const PLAIN: Self = Self { severity: Severity::Fault, harm: Harm::Plain };
    pub const CATCHES_NOTHING: Self = Self { severity: Severity::Minor, harm: Harm::CatchesNothing };

    /// `physics` are those of the body, and the aftermath has at least the fault's own step.
    pub fn of(aftermath: &Aftermath, physics: &Physics) -> Self {
        let Aftermath { terrain, hull, fault, steps, .. } = *aftermath;
        let Some(first) = steps.first() else { return Self::PLAIN };
        let hurts = |harm| Self { harm, ..Self::PLAIN };
        let seen_or_not = |pixels: f64, harm| Self {
            severity: if pixels >= least_seen(terrain.tile()) { Severity::Fault } else { Severity::Minor },
            harm,
        };
        match fault.class() {
            Class::Caught => caught(aftermath, first, physics),
            Class::Thrown if steps.iter().take(2).all(|step| aftermath.is_inside(step)) => {
                hurts(Harm::Buried(depth_inside(terrain, hull, first.to.position)))
            }
            // It takes the player where they were trying to go.
            Class::Thrown if fault.cause.is_some_and(Cause::is_lift) => {
                Self { severity: Severity::Minor, harm: Harm::Lifted(aftermath.hop_size()) }
            }
            Class::Thrown => {
                let turned = first.to.velocity.distance(first.from.velocity) * GLANCE;
                let size = if fault.cause == Some(Cause::NearMiss) { turned } else { aftermath.hop_size() };
                seen_or_not(size, Harm::Thrown(size))
            }
            Class::Through => {
                let past =
                    |step: &StepReport| (fault.at - step.to.position).dot(fault.normal) - hull.span(fault.normal).0;
                hurts(Harm::Past(past(first)))
            }
            Class::Inside => {
                let deepest =
                    steps.iter().map(|step| depth_inside(terrain, hull, step.to.position)).fold(0.0, f64::max);
                seen_or_not(deepest, Harm::Sunk(deepest))
            }
            Class::Misled | Class::Flaw => Self::PLAIN,
        }
    }
}

/// Whether the first of these steps stops the body along `forward`, or none of them gets it anywhere.
pub(super) fn is_stopped(steps: &[StepReport], forward: DVec2) -> bool {
    let loses_speed = |step: &StepReport| step.to.velocity.dot(forward) < STOPPED * step.from.velocity.dot(forward);
    steps.first().is_some_and(loses_speed) || is_stuck(steps, forward)
}

fn is_stuck(steps: &[StepReport], forward: DVec2) -> bool {
    let due = |step: &StepReport| step.intended().dot(forward);
    let went: f64 = steps.iter().skip(1).take(STUCK_STEPS).map(|step| step.actual().dot(forward)).sum();
    let owed: f64 = steps.iter().skip(1).take(STUCK_STEPS).map(due).sum();
    // From a standstill, whole pixels alone can keep a body where it is for a few steps.
    steps.len() > STUCK_STEPS && owed >= due(&steps[0]) && went < owed * STOPPED / 2.0
}

fn caught(aftermath: &Aftermath, step: &StepReport, physics: &Physics) -> Toll {
    let along = aftermath.fault.normal.perp();
    let forward = along * step.intended().dot(along).signum();
    // Adding zero keeps "-0" out of the report.
    let from = step.from.velocity.dot(forward) + 0.0;
    let to = step.to.velocity.dot(forward).max(0.0) + 0.0;
    let toll = |hurts: bool, harm| Toll { severity: if hurts { Severity::Fault } else { Severity::Minor }, harm };
    if aftermath.fault.cause == Some(Cause::Bend) || is_stuck(aftermath.steps, forward) {
        return Toll { harm: Harm::Stuck, ..Toll::PLAIN };
    }
    if to > (1.0 - STOPPED / 4.0) * from {
        return Toll {
            severity: Severity::Minor,
            harm: Harm::LosesStep((step.intended() - step.actual()).dot(forward)),
        };
    }
    if forward.x != 0.0 || forward.y * physics.gravity >= 0.0 {
        return toll(is_stopped(aftermath.steps, forward), Harm::Slowed { from, to });
    }
    let height = |speed: f64| Physics { jump_speed: speed, ..*physics }.jump_height();
    let left = height(from + physics.gravity.abs() * step.dt);
    let rise = Path { slack: aftermath.depth, ..Path::exact(aftermath.hull, step.from.position, forward * left) };
    let due = left * first_impact(aftermath.terrain, &rise).map_or(1.0, |ceiling| ceiling.time);
    let got = (step.actual().dot(forward) + height(to)).clamp(0.0, due);
    let risen = (physics.jump_height() - left).max(0.0);
    let is_noticed = due - got > UNNOTICED_HEIGHT * aftermath.terrain.tile().y;
    toll(is_noticed, Harm::JumpCut { at: risen + got, of: risen + due })
}

/// Whole pixels, or tenths for a few.
fn length(pixels: f64) -> String {
    if pixels < 9.95 { format!("{} px", (pixels * 10.0).round().max(1.0) / 10.0) } else { format!("{pixels:.0} px") }
}

/// A sentence with a space before it, or nothing.
impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plain => Ok(()),
            Self::CatchesNothing => write!(f, " No probe catches on it."),
            Self::NeedsSlowerJump => write!(f, " That takes a slower rise than a jump has so near the floor."),
            Self::Stuck => write!(f, " It gets no further."),
            Self::Slowed { from, to } => write!(f, " Its speed drops from {from:.0} to {to:.0} px/s."),
            Self::LosesStep(pixels) => write!(f, " It loses {} in one step, and keeps its speed.", length(pixels)),
            Self::JumpCut { at, of } => write!(f, " The jump ends at {at:.0} of {of:.0} px."),
            Self::Thrown(pixels) => write!(f, " It goes {} astray.", length(pixels)),
            Self::Lifted(pixels) => write!(f, " It gains {}, and loses nothing.", length(pixels)),
            Self::Buried(pixels) => write!(f, " That leaves it {} inside a solid.", length(pixels)),
            Self::Past(pixels) => write!(f, " One step takes it {} past the surface.", length(pixels)),
            Self::LeftBehind(pixels) => write!(f, " It slides {} along it.", length(pixels)),
            Self::Aloft(pixels) => write!(f, " It gets {} clear of it.", length(pixels)),
            Self::Flickers => write!(f, " It loses the ground again and again, and cannot jump in between."),
            Self::Sunk(pixels) => write!(f, " It goes {} deep.", length(pixels)),
        }
    }
}
