//! `check --accept`: today's findings become their projects' baselines.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::bail;

use super::checked::Checked;
use crate::cli::output;
use crate::format::project::{FILE_NAME, GameFile, Project};
use crate::format::{Cache, Entry, shown};
use crate::level::Accepted;
use crate::plural::counted;

/// How much of the old baseline a run can speak for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// It checked all the project's levels as a build does, so whatever it did not find is gone.
    Project,
    Levels,
    /// Flags changed the physics, so what it did not find may still be there without them.
    OtherSettings,
}

/// Before any level is checked, which may take a while.
pub(super) fn require_projects(entries: &[Entry]) -> anyhow::Result<()> {
    let cache = Cache::default();
    for entry in entries {
        if Project::nearest(&entry.path, &cache)?.is_none() {
            let file = entry.path.display();
            bail!(
                "{file}: there is no {FILE_NAME} at or above it to keep accepted findings in; make one with `snagless init`"
            );
        }
    }
    Ok(())
}

pub(super) fn record(levels: &[Checked], reason: &str, scope: Scope) -> anyhow::Result<()> {
    let mut projects = BTreeMap::<&Path, BTreeMap<&str, Vec<&Checked>>>::new();
    for (level, place) in levels.iter().filter_map(|level| Some((level, level.project.as_ref()?))) {
        projects.entry(&place.path).or_default().entry(&place.name).or_default().push(level);
    }
    for (path, named) in projects {
        let new: usize =
            named.values().flatten().map(|it| it.report.findings().filter(|one| it.stands(one)).count()).sum();
        let count = |file: &GameFile| file.accepted.iter().map(|level| level.findings.len()).sum::<usize>();
        let mut before = 0;
        let mut kept = 0;
        GameFile::update(path, |file| {
            before = count(file);
            if scope == Scope::Project {
                file.accepted.retain(|old| named.contains_key(old.level.as_str()));
            }
            for (name, levels) in &named {
                let old = file.accepted_in(name).filter(|old| old.with_flags || scope == Scope::OtherSettings).cloned();
                let all = old.chain(levels.iter().flat_map(|level| entries(level, reason, scope))).collect();
                file.set_accepted(name, all);
            }
            kept = count(file);
        })?;
        let levels = counted(named.len(), "level");
        let gone = Some((before + new).saturating_sub(kept)).filter(|&gone| gone > 0);
        let gone = gone.map(|gone| format!(", and dropped {gone} that no longer occur")).unwrap_or_default();
        output::done(format_args!(
            "Accepted {} in {levels}{gone}. {} now has {kept}.",
            counted(new, "new finding"),
            shown(path).display()
        ));
    }
    levels.iter().find_map(Checked::guess).iter().for_each(output::warn);
    Ok(())
}

/// One for each finding, in reading order so that the file changes little. One that was accepted before keeps its reason.
fn entries(level: &Checked, reason: &str, scope: Scope) -> Vec<Accepted> {
    let entry = |finding| {
        let reason = match level.baseline.covering(finding) {
            None => reason,
            Some(old) if old.in_project && !old.with_flags && scope != Scope::OtherSettings => &old.reason,
            Some(_) => return None,
        };
        Some(Accepted {
            with_flags: scope == Scope::OtherSettings,
            ..Accepted::new(finding, &level.report.subject().terrain, reason)
        })
    };
    let mut entries: Vec<_> = level.report.findings().filter_map(entry).collect();
    let place = |one: &Accepted| [one.area.y, one.area.x, one.area.w, one.area.h];
    entries.sort_by(|a, b| {
        let by_place = place(a).partial_cmp(&place(b)).unwrap_or(std::cmp::Ordering::Equal);
        by_place.then_with(|| (&a.kind, &a.cause).cmp(&(&b.kind, &b.cause)))
    });
    entries
}
