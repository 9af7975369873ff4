//! `--diff` and `--fix`: the proved fixes that move vertices, made in the files that define them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::Context;

use crate::check::fixes::{Change, Tally};
use crate::check::process::ProcessEngine;
use crate::check::{Baseline, Blame, Blamer, Finding, Report, SharedEngine, Study};
use crate::cli::flags::LevelFlags;
use crate::cli::output;
use crate::cli::probing::ProbeFlags;
use crate::format::project::Project;
use crate::format::{self, Cache, Drafts, Entry, Listing, OpenOptions, Opened, source};
use crate::level::Level;
use crate::level::bake::bake_something;
use crate::level::origins::ShapeId;

/// Findings that blame one vertex, on which a snap is tried before that vertex is given up.
const MOST_TRIES: usize = 3;

/// A fix that has been made in the drafts.
pub(super) struct Made {
    pub kind: String,
    pub blame: Blame,
}

/// A level as the drafts have it, checked.
struct Standing {
    opened: Opened,
    report: Report,
    engine: Option<ProcessEngine>,
    tally: Tally,
}

pub(super) struct Mender<'a> {
    flags: &'a LevelFlags,
    probing: &'a ProbeFlags,
    entries: &'a [Entry],
    pub drafts: Drafts,
    pub made: Vec<Made>,
    /// The levels that a fix must not spoil, once one has changed a file that they may share.
    neighbours: Option<Vec<Neighbour>>,
    refused: BTreeSet<String>,
}

struct Neighbour {
    entry: Entry,
    files: Vec<PathBuf>,
    /// While its files stay as they are.
    tally: Option<Tally>,
}

impl<'a> Mender<'a> {
    pub fn new(flags: &'a LevelFlags, probing: &'a ProbeFlags, entries: &'a [Entry]) -> Self {
        Self {
            flags,
            probing,
            entries,
            drafts: Drafts::default(),
            made: Vec::new(),
            neighbours: None,
            refused: BTreeSet::new(),
        }
    }

    /// Those of this run, and the rest of their projects'.
    fn find_neighbours(&self) -> Vec<Neighbour> {
        let cache = Cache::default();
        let projects = self.entries.iter().filter_map(|entry| Project::nearest(&entry.path, &cache).ok()?);
        let projects: BTreeMap<_, _> = projects.map(|project| (project.path.clone(), project)).collect();
        let listed = projects.values().filter_map(|project| {
            Listing::of_project(project, &format::shown(project.folder())).ok()?.into_entries(&project.path).ok()
        });
        let is_named = |entry: &Entry| self.entries.iter().any(|named| is_same_level(named, entry));
        let entries = self.entries.iter().cloned().chain(listed.flatten().filter(|entry| !is_named(entry)));
        let read = |entry: Entry| {
            Some(Neighbour { files: self.open(&entry, &self.drafts, cache.clone()).ok()?.files, entry, tally: None })
        };
        entries.filter_map(read).collect()
    }

    /// The first other level that is worse with `drafts` than with those that have been kept.
    fn spoiled(&mut self, own: &Entry, drafts: &Drafts) -> Option<String> {
        let mut neighbours = self.neighbours.take().unwrap_or_else(|| self.find_neighbours());
        let is_changed = |file: &PathBuf| drafts.text_of(file) != self.drafts.text_of(file);
        let mut tallies = Vec::new();
        let mut spoiled = None;
        for (place, other) in neighbours.iter_mut().enumerate().filter(|(_, it)| it.files.iter().any(is_changed)) {
            let tally = |drafts| self.check(&other.entry, drafts).ok().map(|standing| standing.tally);
            let is_own = is_same_level(&other.entry, own);
            other.tally = other.tally.or_else(|| (!is_own).then(|| tally(&self.drafts))?).filter(|_| !is_own);
            let Some(was) = other.tally else { continue };
            let now = tally(drafts).filter(|now| !now.is_worse_than(was));
            tallies.push((place, now));
            if now.is_none() {
                spoiled = Some(output::label(&other.entry));
                break;
            }
        }
        tallies.into_iter().filter(|_| spoiled.is_none()).for_each(|(place, now)| neighbours[place].tally = now);
        self.neighbours = Some(neighbours);
        spoiled
    }

    /// Without the flags that change physics, which must not be saved.
    fn open(&self, entry: &Entry, drafts: &Drafts, cache: Cache) -> format::Result<Opened> {
        let options = OpenOptions { cache, ..entry.options(self.flags.options()) };
        drafts.during(|| format::open(&entry.path, &options))
    }

    fn check(&self, entry: &Entry, drafts: &Drafts) -> anyhow::Result<Standing> {
        let label = output::label(entry);
        let opened = self.open(entry, drafts, Cache::default())?;
        format::require_files(&opened.missing, &entry.path)?;
        let mut level = opened.level.clone();
        self.flags.apply(&mut level).with_context(|| label.clone())?;
        let terrain = bake_something(&level).with_context(|| label.clone())?;
        let (report, engine) = self.probing.check(&label, &level, terrain)?;
        let baseline = Baseline::new(&level.accepted, &report);
        let tally = report.findings().filter(|finding| !baseline.covers(finding)).collect();
        Ok(Standing { opened, report, engine, tally })
    }

    /// Fixes all that can be fixed in one of the levels. Each round that is kept leaves it fewer findings.
    pub fn mend(&mut self, index: usize) -> anyhow::Result<()> {
        let mut standing = self.check(&self.entries[index], &self.drafts)?;
        let mut tries = HashMap::new();
        loop {
            let fixes = output::busy("Trying fixes", |_| proved(&mut standing, &self.entries[index], &mut tries));
            if fixes.is_empty() {
                return Ok(());
            }
            // Together if they can be, and otherwise by halves, until those that spoil it are left out.
            let mut batches = vec![&fixes[..]];
            while let Some(batch) = batches.pop() {
                match self.keep(index, &standing, batch)? {
                    Ok(after) => standing = after,
                    Err(why) if batch.len() == 1 => {
                        let (_, Made { kind, blame }) = &batch[0];
                        tries.insert((blame.id, blame.vertex), MOST_TRIES);
                        if self.refused.insert(blame.to_string()) {
                            output::warn(format_args!("{blame}: the {kind} is left, since its fix {why}"));
                        }
                    }
                    Err(_) => batches.extend(<[_; 2]>::from(batch.split_at(batch.len() / 2)).into_iter().rev()),
                }
            }
        }
    }

    /// Writes some fixes into the drafts, and checks what is then read. If they cannot be kept, says why.
    fn keep(
        &mut self,
        index: usize,
        before: &Standing,
        fixes: &[(Change, Made)],
    ) -> anyhow::Result<Result<Standing, Why>> {
        let entry = &self.entries[index];
        let mut level = before.opened.level.clone();
        fixes.iter().for_each(|(change, _)| change.make(&mut level));
        let drafts = match self.written(entry, &before.opened, &level)? {
            Ok(drafts) => drafts,
            Err(why) => return Ok(Err(why)),
        };
        let after = self.check(entry, &drafts)?;
        if after.tally.all >= before.tally.all || after.tally.is_worse_than(before.tally) {
            return Ok(Err(Why::NoBetter));
        }
        // The levels of an LDtk project share their file and no shape.
        if let Some(other) = (format::extension(&entry.path) != "ldtk").then(|| self.spoiled(entry, &drafts)).flatten()
        {
            return Ok(Err(Why::Spoils(other)));
        }
        self.drafts = drafts;
        self.made.extend(fixes.iter().map(|(_, made)| Made { kind: made.kind.clone(), blame: made.blame.clone() }));
        Ok(Ok(after))
    }

    /// The drafts once `level` has been saved over the one that was `opened`.
    fn written(&self, entry: &Entry, opened: &Opened, level: &Level) -> anyhow::Result<Result<Drafts, Why>> {
        let mut drafts = self.drafts.clone();
        if level.link.is_some() && format::link::would_lose_edits(level, &opened.level) {
            let plan = source::plan(level, &opened.level, drafts)?;
            if let Some(what) = plan.unheld.into_iter().next() {
                return Ok(Err(Why::Unheld(what)));
            }
            drafts = plan.drafts;
        }
        if !opened.imported && (level.link.is_none() || format::link::has_own_edits(level, &opened.level)) {
            // With the rule that the file has, and not one from a flag.
            let options = OpenOptions { solid: None, cache: Cache::default(), ..entry.options(self.flags.options()) };
            let stored = drafts.during(|| format::open(&entry.path, &options))?.level;
            let level = Level { layers: level.layers.clone(), tilesets: level.tilesets.clone(), ..stored };
            drafts.amend(|| format::save(&level, &entry.path))?;
        }
        Ok(Ok(drafts))
    }
}

fn is_same_level(a: &Entry, b: &Entry) -> bool {
    a.level == b.level && format::same_file(&a.path, &b.path)
}

/// Reads on from "its fix".
#[derive(Debug, thiserror::Error)]
enum Why {
    #[error("leaves the level no better")]
    NoBetter,
    #[error("makes {0} worse")]
    Spoils(String),
    #[error("cannot be written: its file has no place for {0}")]
    Unheld(String),
}

type Tries = HashMap<(Option<ShapeId>, Option<usize>), usize>;

/// A proved snap for each finding that has one, no two for one shape.
fn proved(standing: &mut Standing, entry: &Entry, tries: &mut Tries) -> Vec<(Change, Made)> {
    let Standing { opened, report, engine, .. } = standing;
    let Some(blamer) = Blamer::of(report.subject(), (!opened.imported).then_some(&entry.path)) else {
        return Vec::new();
    };
    let engine = engine.as_mut().map(RefCell::new);
    let study = Study::new(report, engine.as_ref().map(|engine| engine as &dyn SharedEngine));
    let baseline = Baseline::new(&opened.level.accepted, report);
    let mut taken = BTreeSet::new();
    let attempt = |finding: &Finding| {
        let likely = blamer.blame(finding, None).filter(|blame| blame.id.is_some_and(|id| !taken.contains(&id)))?;
        let tried = tries.entry((likely.id, likely.vertex)).and_modify(|count| *count += 1).or_insert(1);
        let snap = (*tried <= MOST_TRIES).then(|| study.proved_snap(finding))??;
        let blame = blamer.blame(finding, Some(&snap))?;
        let is_given_up = blame != likely && tries.get(&(blame.id, blame.vertex)).is_some_and(|&it| it >= MOST_TRIES);
        let is_new = !is_given_up && taken.insert(blame.id?);
        taken.extend(likely.id.filter(|_| is_new));
        is_new.then(|| (Change::Snap(snap), Made { kind: finding.kind().to_string(), blame }))
    };
    report
        .findings()
        .filter(|finding| finding.is_snappable() && !baseline.covers(finding))
        .filter_map(attempt)
        .collect()
}
