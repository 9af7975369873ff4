//! One level's share of the output. It is plain text, so it can be kept between runs.

use serde::{Deserialize, Serialize};

use super::checked::Checked;
use crate::format::Entry;

pub(super) struct Shown {
    pub entry: Entry,
    pub words: Words,
    /// Held only while more is to be said of it.
    pub checked: Option<Checked>,
}

/// Only the part for the format in use is filled.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Words {
    /// How many findings fail the build.
    pub failing: usize,
    pub accepted: usize,
    /// For standard error.
    pub warning: Option<String>,
    pub text: String,
    pub json: Json,
    pub annotations: Annotations,
    pub summary: Rows,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Json {
    /// `None` if there are too many to hold.
    pub findings: Option<Vec<String>>,
    pub level: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Annotations {
    /// Each a title and a text.
    pub errors: Vec<(String, String)>,
    pub doubts: Vec<String>,
    /// Warnings that may be the same for every level.
    pub general: Vec<String>,
    pub notice: String,
}

/// Of the job summary's two tables.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Rows {
    pub verdict: String,
    pub findings: Vec<String>,
}
