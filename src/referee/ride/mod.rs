//! Judging the steps that a moving platform has a part in. They are seen from the platform, where it stands still.

mod intrusion;
mod jolt;
mod passage;
mod rider;

pub(super) use self::passage::Passage;
use super::Fault;
use crate::solver::StepReport;

/// Follows one body for as long as platforms are near it.
#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    last: Option<StepReport>,
    rider: rider::Watch,
    intrusion: intrusion::Watch,
}

impl Watch {
    /// Adds the step's faults. It has a `passage` if a platform is near.
    pub fn follow(&mut self, step: &StepReport, passage: Option<&Passage>, faults: &mut Vec<Fault>) {
        let last = self.last.replace(*step);
        let Some(passage) = passage else {
            *self = Self { last: self.last, ..Self::default() };
            return;
        };
        let slip = self.rider.follow(passage, last.as_ref());
        // The exact solver leaves a crushed body in the platform too, but says so.
        if passage.is_exact() && (passage.is_told_of_crush || !passage.exact.is_crushed) {
            self.intrusion = intrusion::Watch::default();
            return;
        }
        let was_placed_inside = self.intrusion.was_placed_inside(passage);
        let intrusion = self.intrusion.follow(passage);
        let thrown = || jolt::thrown(passage, self.intrusion.pressure()).filter(|_| !was_placed_inside);
        faults.extend(intrusion.or_else(thrown).or_else(|| jolt::caught(passage)).or(slip));
    }
}
