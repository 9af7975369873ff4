//! The check's result for scripts. These names are fixed.

use std::io::{Result, Write};

use glam::DVec2;
use serde::Serialize;
use serde_json::{Value, json};

use super::checked::{Checked, Naming};
use super::details::{Details, blame, message};
use super::shown::{Json, Shown};
use crate::check::{Blame, Blamer, Finding, Nearest, OTHER_ORDERS, Problem, Severity, Standing};
use crate::cli::output::Failure;
use crate::geometry::Rect;
use crate::referee::{Cause, Kind};
use crate::sim::Run;

/// A level with more findings has them written as they are made, and is not kept.
const MOST_HELD: usize = 20_000;

#[derive(Serialize)]
struct Entry<'a> {
    kind: Kind,
    cause: Option<Cause>,
    severity: Severity,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    area: Rect,
    at: DVec2,
    /// The stretches that a habit of the engine was seen on.
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<usize>,
    message: String,
    blame: Option<Blame>,
    reach: Standing,
    /// Whether `odds`, `fixes` and `failed_fixes` were worked out.
    detailed: bool,
    odds: Option<Value>,
    fixes: Vec<Value>,
    failed_fixes: Vec<Value>,
    witness: Option<&'a Run>,
}

fn entry<'a>(
    file: &'a str,
    level: &'a Checked,
    blamer: Option<&Blamer>,
    finding: &'a Finding,
    details: Option<&Details>,
) -> Entry<'a> {
    let odds = details.and_then(|details| details.odds.as_ref()).map(|odds| {
        let onset = odds.onset.map(|onset| json!({ "speed": onset.speed.round(), "hz": onset.hz.round() }));
        let mut json = json!({ "faulty": odds.faulty, "tried": odds.tried, "approach": odds.approach, "onset": onset });
        if let Some(faulty) = odds.in_other_orders {
            json["other_orders"] = json!({ "faulty": faulty, "tried": OTHER_ORDERS });
        }
        json
    });
    let mut fixes = Vec::new();
    let mut failed_fixes = Vec::new();
    for (fix, after) in details.iter().flat_map(|details| &details.fixes) {
        let id = fix.change.id();
        let title = &fix.title;
        match &fix.failure {
            None => fixes.push(json!({ "id": id, "title": title, "advice": fix.advice, "flags": fix.change.flags(), "findings_after": after })),
            Some(reason) => failed_fixes.push(json!({ "id": id, "title": title, "reason": reason, "flags": fix.change.flags() })),
        }
    }
    Entry {
        kind: finding.kind(),
        cause: finding.cause(),
        severity: finding.severity(),
        places: finding.is_habit().then(|| finding.places()),
        file,
        level: level.entry.level.as_deref(),
        area: finding.rect(),
        at: finding.at(),
        message: message(finding, details),
        blame: blame(blamer, finding, details),
        reach: finding.standing(),
        detailed: details.is_some(),
        odds,
        fixes,
        failed_fixes,
        witness: finding.witness(),
    }
}

fn nearest(Nearest { preset, agreeing, runs, margin }: Nearest) -> Value {
    json!({ "id": preset.id, "agreeing": agreeing, "runs": runs, "margin": margin })
}

fn for_each_finding(level: &Checked, mut take: impl FnMut(&Entry) -> Result<()>) -> Result<()> {
    let file = level.entry.path.to_string_lossy();
    let blamer = level.blamer();
    for (problem, details) in level.problems() {
        for (rank, finding) in problem.findings.iter().enumerate() {
            take(&entry(&file, level, blamer.as_ref(), finding, details.get(rank)))?;
        }
    }
    Ok(())
}

pub(super) fn of(level: &Checked) -> Result<Json> {
    let mut findings = (level.report.findings().count() <= MOST_HELD).then(Vec::new);
    if let Some(lines) = &mut findings {
        for_each_finding(level, |entry| Ok(serde_json::to_string(entry).map(|line| lines.push(line))?))?;
    }
    let problems = level.problems();
    let file = level.entry.path.to_string_lossy();
    let problem = |(problem, _): &(Problem, _)| json!({ "severity": problem.severity, "kind": problem.kind, "cause": problem.cause, "title": problem.title(), "count": problem.findings.len() });
    let about = json!({
        "file": file,
        "level": level.entry.level,
        "settings": level.settings,
        "project": level.project_file().map(|file| file.to_string_lossy().into_owned()),
        "solid": level.rule,
        "doubts": level.doubts,
        "checked": level.report.checked(),
        "left_out": level.report.left_out().count(),
        "accepted": level.accepted_count(),
        "problems": problems.iter().map(problem).collect::<Vec<_>>(),
        "notes": level.notes(),
        "solver_is_guess": level.naming != Naming::Named,
        "habits": level.report.habits().map(ToString::to_string),
        "nearest_preset": level.nearest.map(nearest),
    });
    Ok(Json { findings, level: about.to_string() })
}

/// One finding a line.
pub(super) fn write(out: &mut impl Write, levels: &[Shown], failures: &[Failure]) -> Result<()> {
    write!(out, r#"{{"format":"snagless-check","version":1,"findings":["#)?;
    let mut separator = "\n";
    let mut print = |line: &str| write!(out, "{}{line}", std::mem::replace(&mut separator, ",\n"));
    for Shown { words, checked, .. } in levels {
        words.json.findings.iter().flatten().try_for_each(|line| print(line))?;
        checked.iter().try_for_each(|level| for_each_finding(level, |entry| print(&serde_json::to_string(entry)?)))?;
    }
    let levels = Vec::from_iter(levels.iter().map(|level| level.words.json.level.as_str())).join(",");
    let failed = failures.iter().map(Failure::to_json);
    writeln!(out, "],\n\"levels\":[{levels}],\n\"failed\":{}}}", Value::from_iter(failed))
}
