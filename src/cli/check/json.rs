//! The check's result for scripts. These names are fixed.

use std::io::Write;

use glam::DVec2;
use serde::Serialize;
use serde_json::{Value, json};

use super::checked::Checked;
use super::details::{Detailed, Details, message};
use crate::check::Finding;
use crate::geometry::Rect;
use crate::referee::{Cause, Kind};
use crate::sim::Run;

#[derive(Serialize)]
struct Entry<'a> {
    kind: Kind,
    cause: Option<Cause>,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    area: Rect,
    at: DVec2,
    message: String,
    /// Whether `odds`, `fixes` and `failed_fixes` were worked out.
    detailed: bool,
    odds: Option<Value>,
    fixes: Vec<Value>,
    failed_fixes: Vec<Value>,
    witness: Option<&'a Run>,
}

fn entry<'a>(file: &'a str, level: &'a Checked, finding: &'a Finding, details: Option<&Details>) -> Entry<'a> {
    let odds = details.and_then(|details| details.odds.as_ref()).map(|odds| {
        let onset = odds.onset.map(|onset| json!({ "speed": onset.speed.round(), "hz": onset.hz.round() }));
        json!({ "faulty": odds.faulty, "tried": odds.tried, "approach": odds.approach, "onset": onset })
    });
    let mut fixes = Vec::new();
    let mut failed_fixes = Vec::new();
    for (fix, after) in details.iter().flat_map(|details| &details.fixes) {
        let id = fix.change.id();
        let title = &fix.title;
        match &fix.failure {
            None => fixes.push(json!({ "id": id, "title": title, "advice": fix.advice, "flags": fix.change.flags(), "findings_after": after })),
            Some(reason) => failed_fixes.push(json!({ "id": id, "title": title, "reason": reason })),
        }
    }
    Entry {
        kind: finding.kind(),
        cause: finding.cause(),
        file,
        level: level.entry.level.as_deref(),
        area: finding.rect(),
        at: finding.at(),
        message: message(finding, details),
        detailed: details.is_some(),
        odds,
        fixes,
        failed_fixes,
        witness: finding.witness(),
    }
}

/// One finding a line, written as it is made: a large level has tens of thousands.
pub(super) fn write(out: &mut impl Write, results: &[(&Checked, Vec<Detailed>)]) -> std::io::Result<()> {
    write!(out, r#"{{"format":"snagless-check","version":1,"findings":["#)?;
    let mut separator = "\n";
    let mut levels = Vec::new();
    for (level, problems) in results {
        let file = level.entry.path.to_string_lossy();
        for (problem, details) in problems {
            for (rank, finding) in problem.findings.iter().enumerate() {
                out.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
                serde_json::to_writer(&mut *out, &entry(&file, level, finding, details.get(rank)))?;
            }
        }
        let problem = |(problem, _): &Detailed| json!({ "kind": problem.kind, "cause": problem.cause, "title": problem.title(), "count": problem.findings.len() });
        levels.push(json!({
            "file": file,
            "level": level.entry.level,
            "settings": level.settings,
            "checked": level.report.checked(),
            "left_out": level.report.left_out().count(),
            "accepted": level.accepted_count(),
            "problems": problems.iter().map(problem).collect::<Vec<_>>(),
            "notes": level.report.notes(),
        }));
    }
    writeln!(out, "],\n\"levels\":{}}}", Value::from(levels))
}
