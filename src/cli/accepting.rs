//! `--accept`: what a subcommand finds today becomes its part of the projects' baselines.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure};

use super::output;
use super::places::Listed;
use crate::format::project::{FILE_NAME, GameFile, Project};
use crate::format::{Cache, shown};
use crate::level::{Accepted, Atlas, InProject};
use crate::plural::counted;

/// How much of the old baseline a run can speak for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// It took all the project's levels as a build does, so whatever it did not find is gone.
    Project,
    Levels,
    /// Flags changed the physics or joined the rooms, so what it did not find may still be there without them.
    OtherSettings,
}

/// What one level has to accept.
pub struct Found<'a> {
    place: &'a InProject,
    entries: Vec<Accepted>,
    /// How many of them were not accepted before.
    new: usize,
}

impl<'a> Found<'a> {
    /// Each of `found` is the entry that covers something now, and a new one for it. In a world each goes to its own
    /// room, so that it moves with that.
    pub fn in_rooms<'b>(
        atlas: &'a Atlas,
        scope: Scope,
        found: impl Iterator<Item = (Option<&'b Accepted>, Accepted)>,
    ) -> Vec<Self> {
        let places = atlas.pages().iter().filter_map(|page| page.project.as_ref());
        let mut all: Vec<_> = places.map(|place| Self { place, entries: Vec::new(), new: 0 }).collect();
        for (old, entry) in found {
            let page = atlas.page_at(entry.area.centre());
            let Some(own) = all.iter_mut().find(|own| Some(own.place) == page.project.as_ref()) else { continue };
            // One that was accepted before keeps its reason.
            let reason = match old {
                None => entry.reason,
                Some(old) if old.in_project && !old.with_flags && scope != Scope::OtherSettings => old.reason.clone(),
                Some(_) => continue,
            };
            own.new += usize::from(old.is_none());
            own.entries.push(Accepted {
                with_flags: scope == Scope::OtherSettings,
                area: entry.area.moved(-page.offset),
                level_size: entry.level_size.filter(|_| page.room.is_none()),
                reason,
                ..entry
            });
        }
        all
    }
}

/// Before any level is opened, since the work may take a while.
pub fn require_projects(reason: &str, places: &[Listed]) -> anyhow::Result<()> {
    ensure!(!reason.trim().is_empty(), "--accept needs a reason, which is kept with each finding");
    let cache = Cache::default();
    for Listed { entry, .. } in places {
        if Project::nearest(&entry.path, &cache)?.is_none() {
            let file = entry.path.display();
            bail!(
                "{file}: there is no {FILE_NAME} at or above it to keep accepted findings in; make one with `snagless init`"
            );
        }
    }
    Ok(())
}

/// Entries of kinds that are not the subcommand's `own` stay as they are.
pub fn record(levels: Vec<Found>, scope: Scope, is_own: fn(&Accepted) -> bool) -> anyhow::Result<()> {
    let mut projects = BTreeMap::<&Path, BTreeMap<&str, Vec<Found>>>::new();
    for level in levels {
        projects.entry(&level.place.path).or_default().entry(&level.place.name).or_default().push(level);
    }
    for (path, named) in projects {
        let new: usize = named.values().flatten().map(|level| level.new).sum();
        let count = |file: &GameFile| file.accepted.iter().map(|level| level.findings.len()).sum::<usize>();
        let mut before = 0;
        let mut kept = 0;
        GameFile::update(path, |file| {
            before = count(file);
            let is_gone = |name: &str| scope == Scope::Project && !named.contains_key(name);
            file.accepted
                .iter_mut()
                .filter(|it| is_gone(&it.level))
                .for_each(|it| it.findings.retain(|old| !is_own(old)));
            file.accepted.retain(|level| !level.findings.is_empty());
            for (name, levels) in &named {
                let stays = |old: &&Accepted| !is_own(old) || old.with_flags || scope == Scope::OtherSettings;
                let (first, last): (Vec<_>, Vec<_>) =
                    file.accepted_in(name).filter(stays).cloned().partition(|it| !it.is_of_reach());
                let found = levels.iter().flat_map(|level| in_reading_order(level.entries.clone()));
                file.set_accepted(name, first.into_iter().chain(found).chain(last).collect());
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
    Ok(())
}

/// So that the file changes little.
fn in_reading_order(mut entries: Vec<Accepted>) -> Vec<Accepted> {
    let place = |one: &Accepted| [one.area.y, one.area.x, one.area.w, one.area.h];
    entries.sort_by(|a, b| {
        let by_place = place(a).partial_cmp(&place(b)).unwrap_or(std::cmp::Ordering::Equal);
        by_place.then_with(|| (&a.kind, &a.cause).cmp(&(&b.kind, &b.cause)))
    });
    entries
}
