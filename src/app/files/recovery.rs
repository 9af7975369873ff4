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

use super::open::Loaded;
use super::{Jobs, lock};
use crate::app::App;
use crate::app::dialogs::Question;
use crate::app::document::{Document, DocumentId};
use crate::format;
use crate::level::{Level, Link};

/// Seconds from an edit to its copy.
const DELAY: f64 = 3.0;

/// A copy's first line, as a comment: where the level came from. The rest is an ordinary level.
#[derive(Serialize, Deserialize)]
struct Origin {
    title: String,
    path: Option<PathBuf>,
    link: Option<(PathBuf, Option<String>)>,
    shared: Option<PathBuf>,
    seen: BTreeMap<PathBuf, u64>,
}

#[derive(Default)]
struct Standing {
    /// The editor's state that the copy holds.
    copied: Option<u64>,
    due: Option<f64>,
}

pub struct Recovery {
    /// Its own, so that no long export delays a copy.
    pub(super) jobs: Jobs,
    ctx: Context,
    folder: PathBuf,
    lock: Option<File>,
    standing: HashMap<DocumentId, Standing>,
    has_failed: bool,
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
    (level.link, level.shared) = (None, None);
    let text = format!("// {}\n{}", serde_json::to_string(origin)?, format::to_string(&level, path)?);
    Ok(format::write_atomically(path, text.as_bytes())?)
}

fn read_origin(path: &Path) -> anyhow::Result<Origin> {
    let line = std::io::BufRead::lines(std::io::BufReader::new(File::open(path)?)).next().context("it is empty")??;
    Ok(serde_json::from_str(line.trim_start_matches('/'))?)
}

fn read_copy(path: &Path) -> anyhow::Result<Loaded> {
    let (origin, mut opened) = (read_origin(path)?, format::open(path, &format::OpenOptions::default())?);
    opened.level.link = origin.link.map(|(path, level)| Link { path, level });
    opened.level.shared = origin.shared;
    let source = opened.level.link.as_ref().and_then(|_| format::link::reload(&opened.level).ok());
    let mut loaded = Loaded::new(opened, None);
    (loaded.file.as_read, loaded.file.read) =
        source.map_or_else(Default::default, |read| (Some(read.level), read.files));
    (loaded.file.path, loaded.file.saved) = (origin.path, None);
    *lock(&loaded.file.seen.0) = origin.seen;
    Ok(loaded)
}

impl Recovery {
    pub fn new(ctx: &Context, data: &Path) -> Self {
        let folder = data.join("recovery").join(format!("{:016x}", fastrand::u64(..)));
        let lock = fs::create_dir_all(&folder).ok().and_then(|()| claim(&folder));
        Self { jobs: Jobs::new(ctx), ctx: ctx.clone(), folder, lock, standing: HashMap::new(), has_failed: false }
    }

    fn path_of(&self, id: DocumentId) -> PathBuf {
        self.folder.join(format!("{id:016x}.ron"))
    }

    pub(super) fn keep_up_with(&mut self, documents: &[Document]) {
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
        let (level, path) = (document.level().clone(), self.path_of(document.id));
        let origin = Origin {
            title: document.title(),
            path: document.file.path.clone(),
            link: level.link.clone().map(|link| (link.path, link.level)),
            shared: level.shared.clone(),
            seen: lock(&document.file.seen.0).clone(),
        };
        let write = move || write_copy(level, &origin, &path);
        self.jobs.start("Writing a recovery copy", write, |app, written| {
            let had_failed = std::mem::replace(&mut app.recovery.has_failed, written.is_err());
            if let Some(error) = written.err().filter(|_| !had_failed) {
                app.document_mut().notices.push(format!("There is no recovery copy, so save often: {error:#}"));
            }
        });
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

impl App {
    /// Asks about the copies that earlier runs left behind.
    pub(in crate::app) fn offer_recovery(&mut self) {
        let own = self.recovery.folder.clone();
        let (mut locks, mut copies) = (Vec::new(), Vec::new());
        for folder in own.parent().into_iter().flat_map(entries).filter(|folder| *folder != own) {
            let Some(lock) = claim(&folder) else { continue };
            let found = copies_in(&folder);
            if found.is_empty() {
                drop(lock);
                _ = fs::remove_dir_all(&folder);
            } else {
                locks.push(lock);
                copies.extend(found);
            }
        }
        if copies.is_empty() {
            return;
        }
        let title =
            |path: &PathBuf| read_origin(path).map_or_else(|_| path.display().to_string(), |origin| origin.title);
        let titles: Vec<String> = copies.iter().map(title).collect();
        let text = format!("Snagless stopped with unsaved changes to {}.", titles.join(", "));
        let unwanted = copies.clone();
        let recover = move |app: &mut Self| {
            copies.into_iter().for_each(|copy| app.recover(copy));
            drop(locks);
        };
        let question = Question::new("Recover your work?", text).refusing_with("Ask next time").or("Recover", recover);
        self.show_dialog(question.or("Discard", move |_| unwanted.iter().for_each(|copy| _ = fs::remove_file(copy))));
    }

    fn recover(&mut self, copy: PathBuf) {
        let path = copy.clone();
        self.jobs.start(
            "Recovering",
            move || read_copy(&path),
            move |app, loaded| match loaded {
                Ok(loaded) => {
                    let document = loaded.into_document();
                    // The copy becomes this run's, so there is never a moment without one.
                    _ = fs::rename(&copy, app.recovery.path_of(document.id));
                    app.add(document);
                }
                Err(error) => app.fail(format!("Could not recover {}", copy.display()), format!("{error:#}")),
            },
        );
    }
}
