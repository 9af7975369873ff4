//! Settling what the referee cannot, by playing a run again with one thing changed.

use super::Run;
use crate::referee::Fault;
use crate::solver::Stage;

/// The faults of `run` on `stage` that stand, with their causes.
pub fn review(_stage: &Stage, _run: &Run, faults: Vec<Fault>) -> Vec<Fault> {
    faults
}
