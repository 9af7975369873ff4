use serde::Serialize;

use crate::referee::Fault;

/// How sure a verdict is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&'static str")]
pub enum Certainty {
    /// The player or the game could have done the same on purpose.
    Possible,
    /// It would take a coincidence for this to be anything else.
    Likely,
    /// Nothing else explains the log.
    Certain,
}

crate::named!(Certainty, "certainty", { Possible => "possible", Likely => "likely", Certain => "certain" });

/// A fault whose `step` is the log's row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    pub fault: Fault,
    pub certainty: Certainty,
    /// What in the log shows it.
    pub evidence: &'static str,
}
