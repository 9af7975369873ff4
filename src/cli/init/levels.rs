//! The levels that a new project has, each opened as it would be in it.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::args::Args;
use super::choice::{Choice, shortened};
use crate::cli::output;
use crate::format::project::{FILE_NAME, GameFile, Project};
use crate::format::{self, Entry, Listing, OpenOptions, Opened};
use crate::plural::counted;

/// Where build tools put copies of a game's assets.
const BUILD_FOLDERS: [&str; 7] = ["bin", "build", "dist", "export", "obj", "out", "www"];

pub(super) struct Found {
    pub levels: Vec<(Entry, Opened)>,
    /// The project's folder, as the entries spell it.
    folder: std::path::PathBuf,
    left_out: Vec<String>,
    broken: Vec<String>,
}

pub(super) fn find(args: &Args, file: &mut GameFile) -> anyhow::Result<Found> {
    let folder = if args.folder == Path::new(".") { Path::new("") } else { &args.folder };
    let mut found = Found { levels: Vec::new(), folder: folder.into(), left_out: Vec::new(), broken: Vec::new() };
    let project = |file: &GameFile| Project::new(&args.folder.join(FILE_NAME), file.clone());
    let all = Listing::of_project(&project(file), folder)?;
    let built = build_folders(&all.entries, folder);
    for copies in &built {
        found.left_out.push(format!("left out {copies}/, which holds a build's copies of the levels"));
        file.exclude.push(copies.clone());
    }
    let Listing { mut entries, left_out, .. } =
        if built.is_empty() { all } else { Listing::of_project(&project(file), folder)? };
    found.left_out.extend(left_out.iter().map(|(path, why)| format!("left out {}, {why}", path.display())));
    if args.flags.level.is_some() {
        let wanted = args.flags.choose(entries.clone(), &args.folder)?;
        entries
            .iter()
            .filter(|entry| !wanted.contains(entry))
            .for_each(|entry| found.exclude(entry, "as --level asks", file));
        entries = wanted;
    }
    let options = OpenOptions { project: Some(Arc::new(project(file))), ..OpenOptions::default() };
    for entry in entries {
        let what = format!("Reading {}", output::label(&entry));
        let opened = output::busy(&what, |_| format::open(&entry.path, &entry.options(options.clone())));
        match opened.and_then(|opened| format::require_files(&opened.missing, &entry.path).map(|()| opened)) {
            Ok(opened) => found.levels.push((entry, opened)),
            Err(error) => found.broken.push(format!("fails every check until it is mended or excluded: {error}")),
        }
    }
    Ok(found)
}

/// Those at the top whose levels all have the names of levels elsewhere.
fn build_folders(entries: &[Entry], folder: &Path) -> Vec<String> {
    let top = |entry: &Entry| {
        let first = entry.path.strip_prefix(folder).ok()?.iter().next()?.to_str()?;
        BUILD_FOLDERS.contains(&first.to_lowercase().as_str()).then(|| first.to_owned())
    };
    let sources: HashSet<_> =
        entries.iter().filter(|entry| top(entry).is_none()).map(|it| it.path.file_stem()).collect();
    let mut is_copies = BTreeMap::new();
    for (name, entry) in entries.iter().filter_map(|entry| Some((top(entry)?, entry))) {
        *is_copies.entry(name).or_insert(true) &= sources.contains(&entry.path.file_stem());
    }
    is_copies.into_iter().filter_map(|(name, is_copies)| is_copies.then_some(name)).collect()
}

impl Found {
    /// Has the project leave a level out. `why` ends a sentence.
    fn exclude(&mut self, entry: &Entry, why: &str, file: &mut GameFile) {
        let path = entry.path.strip_prefix(&self.folder).unwrap_or(&entry.path).to_string_lossy();
        let level = entry.level.as_ref().map(|name| format!("#{name}")).unwrap_or_default();
        file.exclude.push(glob::Pattern::escape(&format!("{}{level}", path.replace(std::path::MAIN_SEPARATOR, "/"))));
        self.left_out.push(format!("left out {}, {why}", output::label(entry)));
    }

    pub fn choice(&self) -> Choice {
        let names: Vec<_> = self.levels.iter().map(|(entry, _)| output::label(entry)).collect();
        let chosen = match names.len() + self.broken.len() {
            0 => "none yet; any that is added to this folder will be checked".into(),
            count => format!("{}, and any that is added to this folder", counted(count, "level")),
        };
        let evidence = shortened(&names).chain(shortened(&self.left_out)).chain(shortened(&self.broken));
        Choice { topic: "Levels", chosen, evidence: evidence.collect() }
    }
}
