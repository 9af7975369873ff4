//! A body at rest on a platform, which should stay where it is on it.

use glam::DVec2;

use super::Passage;
use crate::collision::Motion;
use crate::geometry::Rect;
use crate::referee::{Cause, Fault, Kind, LEAST_HOP};
use crate::solver::StepReport;

/// Pixels of air under a rider that a controller would notice.
const LEAST_GAP: f64 = 0.05;

/// Pixels a second above which a body is walking, however loosely its engine is judged.
const STANDING: f64 = 1.0;

/// The share of a platform's motion that a body may lack and still be keeping pace with it.
const PACE: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    rider: Option<Rider>,
    /// Whether the body went along with a platform in the latest step, by whatever means.
    kept_pace: bool,
}

#[derive(Clone, Copy, Debug)]
struct Rider {
    platform: usize,
    /// Pixels that it has been left behind by since it came to rest.
    drift: f64,
}

impl Watch {
    /// `last` is the step before, if there was one.
    pub fn follow(&mut self, passage: &Passage, last: Option<&StepReport>) -> Option<Fault> {
        let step = passage.step;
        let Self { rider, kept_pace } = std::mem::take(self);
        let support = passage.support.filter(|_| has_settled(passage, last));
        let platform = support.or(rider.map(|rider| passage.platform(rider.platform)))?;
        let shift = platform.shift();
        self.kept_pace = shift.x != 0.0 && (step.actual().x - shift.x).abs() <= PACE * shift.x.abs();
        let speed = passage.tolerance.speed;
        let stands = step.from.velocity.x.abs() <= speed.min(STANDING);
        // Friction gives a rider its platform's velocity, and that is being at rest too.
        let coasts = kept_pace && last.is_some_and(|last| (step.from.velocity.x - last.to.velocity.x).abs() <= speed);
        let own = if coasts { 0.0 } else { step.intended().x };
        if !(stands || coasts)
            || !is_left_to_itself(passage, last)
            || !is_over(passage, platform.from, step.from.position)
        {
            return None;
        }
        let drift = rider.filter(|rider| rider.platform == platform.index).map_or(0.0, |rider| rider.drift);
        let is_free_to_follow = (passage.exact.position.x - step.from.position.x - step.intended().x - shift.x).abs()
            <= PACE * shift.x.abs()
            && !passage.is_on_firm_ground(step.from.position);
        let lost = if support.is_some() && is_free_to_follow { shift.x + own - step.actual().x } else { 0.0 };
        self.rider = Some(Rider { platform: platform.index, drift: drift + lost });

        let up = DVec2::NEG_Y * step.gravity.signum();
        if gap_under(passage, &platform) > passage.reach().max(LEAST_GAP) {
            self.rider = None;
            let cause = if step.actual().dot(up) > 0.0 { Cause::Flung } else { Cause::Outrun };
            let has_moved = shift.y != 0.0 || passage.shift_before(platform.index).y != 0.0;
            return (has_moved && passage.ends_in_the_air()).then(|| passage.fault(Kind::Slip, cause, &platform, up));
        }
        let is_slipping = lost * shift.x > 0.0 && lost.abs() > PACE * shift.x.abs();
        let is_behind = (drift + lost).abs() > passage.reach().max(LEAST_HOP);
        (is_slipping && is_behind).then(|| passage.fault(Kind::Slip, Cause::NotCarried, &platform, up))
    }
}

/// An engine carries a body only once it has found it on the floor.
fn has_settled(passage: &Passage, last: Option<&StepReport>) -> bool {
    last.map_or(!passage.is_soft(), |last| last.flags.is_none_or(|flags| flags.floor))
}

/// Whether it is neither jumping, nor climbing or dropping through.
fn is_left_to_itself(passage: &Passage, last: Option<&StepReport>) -> bool {
    let step = passage.step;
    let gained = step.from.velocity.y - last.map_or(0.0, |last| last.to.velocity.y);
    step.one_ways && gained * step.gravity.signum() >= -passage.tolerance.speed
}

fn is_over(passage: &Passage, platform: Rect, position: DVec2) -> bool {
    (platform.x..=platform.max().x).contains(&passage.centre(position).x)
}

/// Pixels from the body's feet to the platform when the step ends.
fn gap_under(passage: &Passage, platform: &Motion) -> f64 {
    let body = passage.hull.bounds(passage.step.to.position);
    if passage.step.gravity > 0.0 { platform.to.y - body.max().y } else { body.y - platform.to.max().y }
}
