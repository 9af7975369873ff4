use crate::check::{Finding, Report};
use crate::format::Entry;
use crate::level::Accepted;

/// One level's result.
pub(super) struct Checked {
    pub entry: Entry,
    pub report: Report,
    pub accepted: Vec<Accepted>,
    /// The solver or engine, body and speeds that the verdict holds for.
    pub settings: String,
}

impl Checked {
    pub fn stands(&self, finding: &Finding) -> bool {
        !self.accepted.iter().any(|accepted| accepted.covers(finding))
    }

    pub fn accepted_count(&self) -> usize {
        self.report.findings().filter(|finding| !self.stands(finding)).count()
    }
}
