//! What `init` tells of each setting.

use console::style;

use crate::cli::output;

/// Lines of one kind of evidence.
const MOST_LISTED: usize = 5;

/// A setting that was chosen, and the evidence for it.
pub(super) struct Choice {
    pub topic: &'static str,
    pub chosen: String,
    pub evidence: Vec<String>,
}

impl Choice {
    pub fn print(&self) {
        output::done(format_args!("{:8}{}", style(self.topic).bold(), self.chosen));
        self.evidence.iter().for_each(|line| output::done(format_args!("        {}", style(line).dim())));
    }
}

/// The first few lines, and how many more there are.
pub(super) fn shortened(lines: &[String]) -> impl Iterator<Item = String> {
    let more = lines.len().saturating_sub(MOST_LISTED);
    lines.iter().take(MOST_LISTED).cloned().chain((more > 0).then(|| format!("and {more} more like that")))
}
