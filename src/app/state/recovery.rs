//! Copies of unsaved levels in the user's data folder, which outlive a crash.
//!
//! Each run has a folder there, and holds a lock on a file in it. A folder whose lock is free was left behind.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context as _;
use egui::Context;
use serde::{Deserialize, Serialize};

use super::document::{Document, DocumentId, Loaded};
use super::file::Seen;
use super::jobs::{Jobs, Stopped};
use crate::format;
use crate::format::project::{GameFile, Project};
use crate::level::{InProject, Level, Link};

/// Seconds from an edit to its copy.
const DELAY: f64 = 3.0;

/// A copy's first line, as a comment: where the level came from. The rest is an ordinary level.
#[derive(Serialize, Deserialize)]
struct Origin {
    title: String,
    path: Option<PathBuf>,
    link: Option<Link>,
    #[serde(default)]
    project: Option<InProject>,
    shared: Option<PathBuf>,
    seen: BTreeMap<PathBuf, u64>,
    /// Of what a linked level last read from its source.
    #[serde(default)]
    source: Option<u64>,
}

#[derive(Default)]
struct Standing {
    /// The editor's state that the copy holds.
    copied: Option<u64>,
    due: Option<f64>,
}

/// Whether copies are being written.
#[derive(Default)]
struct Health {
    has_failed: bool,
    /// Only the first of a series of failures, so that the user is told once.
    untold: Option<anyhow::Error>,
}

/// The copies of runs that stopped with unsaved work.
pub struct LeftBehind {
    pub copies: Vec<PathBuf>,
    /// While they are held, no other run offers the same copies.
    locks: Vec<File>,
}

impl LeftBehind {
    pub fn titles(&self) -> Vec<String> {
        let title =
            |path: &PathBuf| read_origin(path).map_or_else(|_| path.display().to_string(), |origin| origin.title);
        self.copies.iter().map(title).collect()
    }
}

pub struct Recovery {
    /// Its own, so that no long export delays a copy.
    jobs: Jobs<Health>,
    ctx: Context,
    folder: PathBuf,
    lock: Option<File>,
    standing: HashMap<DocumentId, Standing>,
    health: Health,
}

fn claim(folder: &Path) -> Option<File> {
    File::create(folder.join("lock")).ok().filter(|file| file.try_lock().is_ok())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn copies_in(folder: &Path) -> Vec<PathBuf> {
    entries(folder).filter(|path| format::extension(path) == "ron").collect()
}

fn write_copy(mut level: Level, origin: &Origin, path: &Path) -> anyhow::Result<()> {
    level.link = None;
    level.shared = None;
    level.project = None;
    level.accepted.retain(|accepted| !accepted.in_project);
    let text = format!("// {}\n{}", serde_json::to_string(origin)?, format::to_string(&level, path)?);
    Ok(format::write_atomically(path, text.as_bytes())?)
}

fn read_origin(path: &Path) -> anyhow::Result<Origin> {
    let line = std::io::BufRead::lines(std::io::BufReader::new(File::open(path)?)).next().context("it is empty")??;
    Ok(serde_json::from_str(line.trim_start_matches('/'))?)
}

pub fn read_copy(path: &Path) -> anyhow::Result<Loaded> {
    let origin = read_origin(path)?;
    // A project above the data folder has nothing to do with the level.
    let project = Some(Project::new(path, GameFile::new()).into());
    let mut opened = format::open(path, &format::OpenOptions { project, ..Default::default() })?;
    opened.level.link = origin.link;
    // Should its project have gone, the copy has all its settings.
    let project = origin.project.as_ref().and_then(|place| Project::read(&place.path).ok());
    opened.level.project = origin.project.filter(|_| project.is_some());
    project.iter().try_for_each(|project| project.give_to(&mut opened.level))?;
    opened.level.shared = origin.shared;
    let source = opened.level.link.as_ref().and_then(|_| format::reload(&opened.level).ok());
    opened.level.link = source.as_ref().map_or(opened.level.link.clone(), |source| source.level.link.clone());
    let mut loaded = Loaded::new(opened, None);
    loaded.file.seen = Seen::of(origin.seen);
    loaded.file.read = source.as_ref().map_or_else(Vec::new, |source| source.files.clone());
    // Against a source that has changed since, somebody else's edits would look like ours to take back.
    let is_same = |source: &Level| origin.source.is_none_or(|own| own == format::link::fingerprint(source));
    loaded.file.as_read = source.map(|source| source.level).filter(is_same);
    loaded.file.has_own_edits = true;
    loaded.file.path = origin.path;
    loaded.file.saved = None;
    Ok(loaded)
}

impl Recovery {
    pub fn new(ctx: &Context, data: &Path) -> Self {
        let folder = data.join("recovery").join(format!("{:016x}", fastrand::u64(..)));
        let lock = fs::create_dir_all(&folder).ok().and_then(|()| claim(&folder));
        Self {
            jobs: Jobs::new(ctx),
            ctx: ctx.clone(),
            folder,
            lock,
            standing: HashMap::new(),
            health: Health::default(),
        }
    }

    /// The user's, which holds the folders of all runs.
    pub fn data_folder(&self) -> &Path {
        self.folder.ancestors().nth(2).unwrap_or(&self.folder)
    }

    fn path_of(&self, id: DocumentId) -> PathBuf {
        self.folder.join(format!("{id:016x}.ron"))
    }

    pub fn keep_up_with(&mut self, documents: &[Document]) {
        let now = self.ctx.input(|input| input.time);
        for document in documents {
            if !document.is_unsaved() {
                self.discard(document.id);
                continue;
            }
            let standing = self.standing.entry(document.id).or_default();
            if standing.copied == Some(document.editor.state()) {
                continue;
            }
            let wait = *standing.due.get_or_insert(now + DELAY) - now;
            if wait > 0.0 {
                self.ctx.request_repaint_after(Duration::from_secs_f64(wait));
            } else if self.jobs.is_idle() {
                *standing = Standing { copied: Some(document.editor.state()), due: None };
                self.copy(document);
            }
        }
    }

    fn copy(&mut self, document: &Document) {
        let level = document.level().clone();
        let path = self.path_of(document.id);
        let origin = Origin {
            title: document.title(),
            path: document.file.path.clone(),
            link: level.link.clone(),
            project: level.project.clone(),
            shared: level.shared.clone(),
            seen: document.file.seen.fingerprints(),
            source: None,
        };
        let as_read = document.file.as_read.clone();
        let write = move || {
            let source = level.link.as_ref().map(|_| as_read.as_ref().map_or(0, format::link::fingerprint));
            write_copy(level, &Origin { source, ..origin }, &path)
        };
        self.jobs.start("Writing a recovery copy", write, |health, written| {
            let had_failed = std::mem::replace(&mut health.has_failed, written.is_err());
            health.untold = health.untold.take().or(written.err().filter(|_| !had_failed));
        });
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_idle()
    }

    /// Takes up the jobs that have ended. Returns why there is no copy, if the user has yet to be told.
    pub fn collect(&mut self) -> Result<Option<anyhow::Error>, Stopped> {
        while let Some(ended) = self.jobs.poll() {
            ended?(&mut self.health);
        }
        Ok(self.health.untold.take())
    }

    /// Claims the copies of earlier runs, and clears away the folders that have none.
    pub fn left_behind(&self) -> Option<LeftBehind> {
        let mut left = LeftBehind { copies: Vec::new(), locks: Vec::new() };
        for folder in self.folder.parent().into_iter().flat_map(entries).filter(|folder| *folder != self.folder) {
            let Some(lock) = claim(&folder) else { continue };
            let found = copies_in(&folder);
            if found.is_empty() {
                drop(lock);
                _ = fs::remove_dir_all(&folder);
            } else {
                left.locks.push(lock);
                left.copies.extend(found);
            }
        }
        (!left.copies.is_empty()).then_some(left)
    }

    /// Makes an earlier run's copy this run's, so that there is never a moment without one.
    pub fn adopt(&self, copy: &Path, id: DocumentId) {
        _ = fs::rename(copy, self.path_of(id));
    }

    /// Removes a document's copy, if it has one.
    pub fn discard(&mut self, id: DocumentId) {
        if self.standing.remove(&id).is_some() {
            let path = self.path_of(id);
            self.jobs.start("Removing a recovery copy", move || _ = fs::remove_file(path), |_, ()| ());
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.lock = None;
        if self.standing.is_empty() && copies_in(&self.folder).is_empty() {
            _ = fs::remove_dir_all(&self.folder);
        }
    }
}
