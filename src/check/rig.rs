//! Whatever plays the probes: the subject's own solver, or somebody else's engine.

use std::borrow::Cow;

use glam::DVec2;

use super::EngineError;
use super::outside::{Stage, Take};
use super::prober::Prober;
use crate::referee::Fault;
use crate::sim::{Aftermath, Run, Runner, review_played};
use crate::solver::{Cost, Memory, StepReport};

#[derive(Clone, Copy)]
pub(super) struct Rig<'a> {
    pub prober: &'a Prober<'a>,
    pub outside: Option<&'a Stage<'a>>,
}

impl Rig<'_> {
    /// Of each run.
    pub fn cost(&self) -> Cost {
        if self.outside.is_some() { Cost::Heavy } else { self.prober.simulator.solver().cost }
    }

    /// Whether it is the very slide that the referee compares steps with.
    pub fn is_exact(&self) -> bool {
        self.outside.is_none() && self.prober.simulator.solver().is_exact
    }

    /// Whether only whole runs can show what happens at a seam.
    pub fn remembers_contacts(&self) -> bool {
        self.outside.is_some() || self.prober.simulator.solver().memory == Memory::Contacts
    }

    /// Whether the last bits of a position decide its faults, so that they come seldom and at no particular phase.
    pub fn is_erratic(&self) -> bool {
        self.outside.is_none() && self.prober.simulator.solver().is_single_precision
    }

    /// Whether a body may take some steps to be put right.
    pub fn is_soft(&self) -> bool {
        self.outside.is_some() || self.prober.simulator.solver().resolution.is_soft()
    }

    /// The run as it can be played, which may start a little elsewhere. Our own solvers see to that themselves.
    pub fn admit(&self, run: Run) -> Option<Run> {
        match self.outside {
            Some(stage) => stage.admit(run),
            None => Some(run),
        }
    }

    pub fn play(&self, run: &Run) -> Result<Take, EngineError> {
        self.play_past_first_fault(run, |_| run.steps)
    }

    /// Stops `more` steps after the first fault. Where a review may dismiss that fault, it plays the whole run.
    pub fn play_past_first_fault(&self, run: &Run, more: impl Fn(&Fault) -> usize) -> Result<Take, EngineError> {
        if let Some(stage) = self.outside {
            return stage.play(run);
        }
        let may_stop = !self.is_soft();
        let mut runner = Runner::new(&self.prober.simulator, run).map_err(EngineError::new)?;
        let mut steps = Vec::with_capacity(run.steps);
        while let Some(step) = runner.next() {
            steps.push(step);
            if may_stop && runner.faults.first().is_some_and(|first| step.index >= first.step + more(first)) {
                break;
            }
        }
        let faults = std::mem::take(&mut runner.faults);
        // An engine's world cannot be copied, so a review that lacks these plays the whole run again.
        let reviewed = faults.iter().map(|fault| fault.step + 1 + Aftermath::steps_needed(fault, run.hz));
        let after = runner.play_on(reviewed.max().filter(|_| !may_stop).unwrap_or(0));
        Ok(Take { steps, after, faults })
    }

    /// The step of this number and the `more` after it, playing on if the run ends too soon.
    pub fn following<'t>(
        &self,
        run: &Run,
        take: &'t Take,
        step: usize,
        more: usize,
    ) -> Result<Cow<'t, [StepReport]>, EngineError> {
        Ok(match take.steps.get(step..=step + more) {
            Some(steps) => steps.into(),
            None if step + more < take.steps.len() + take.after.len() => {
                take.steps.iter().chain(&take.after).skip(step).take(more + 1).copied().collect()
            }
            None => self.play(&Run { steps: step + more + 1, ..run.clone() })?.steps.split_off(step).into(),
        })
    }

    /// The fault with its cause, or `None` if playing on or playing again shows that it is no fault.
    pub fn review(&self, run: &Run, take: &Take, fault: Fault) -> Result<Option<Fault>, EngineError> {
        match self.outside {
            Some(stage) => {
                let following = self.following(run, take, fault.step, Aftermath::steps_needed(&fault, run.hz))?;
                stage.review(run, fault, &following)
            }
            None => {
                let played = take.steps.iter().chain(&take.after);
                Ok(review_played(&self.prober.simulator, run, vec![fault], played).pop())
            }
        }
    }

    /// The first fault that is `wanted` and stands.
    pub fn first(&self, run: &Run, take: &Take, wanted: impl Fn(&Fault) -> bool) -> Result<Option<Fault>, EngineError> {
        let mut reviewed = take.faults.iter().filter(|fault| wanted(fault)).map(|&fault| self.review(run, take, fault));
        reviewed.find_map(Result::transpose).transpose()
    }

    /// Whether the last of these steps loses along a surface only what somebody else's engine always does.
    pub fn is_habit(&self, run: &Run, steps: &[StepReport], at: DVec2, normal: DVec2) -> Result<bool, EngineError> {
        self.outside.map_or(Ok(false), |stage| stage.is_habit(run, steps, at, normal))
    }
}
