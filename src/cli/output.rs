//! What subcommands share in talking to people and in choosing where to write.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, bail};
use console::{StyledObject, style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::format::{self, Entry};
use crate::progress::Progress;

/// How a subcommand that did its job ends.
pub enum Outcome {
    Done,
    FoundSomething,
}

/// A level, or a file or folder of them, that a subcommand could not do its job on.
pub struct Failure {
    pub path: PathBuf,
    pub error: anyhow::Error,
}

impl Failure {
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "file": self.path.to_string_lossy(), "error": format!("{:#}", self.error) })
    }
}

fn say(kind: StyledObject<&str>, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    _ = writeln!(std::io::stderr(), "{} {message}", kind.for_stderr().bold());
}

pub fn note(message: impl Display) {
    say(style("note:").cyan(), message);
}

pub fn warn(message: impl Display) {
    say(style("warning:").yellow(), message);
}

pub fn error(error: &anyhow::Error) {
    say(style("error:").red(), format_args!("{error:#}"));
}

/// Does some work, and shows how far it has got on standard error if that is a terminal.
pub fn busy<T>(what: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let bar = ProgressBar::new(1000);
    if bar.is_hidden() {
        return work(&progress);
    }
    let show = || {
        let template =
            if progress.fraction().is_some() { "{bar:30} {percent:>3}% {wide_msg}" } else { "{spinner} {wide_msg}" };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.set_message(progress.describe(what));
        bar.set_position((progress.fraction().unwrap_or(0.0) * 1000.0) as u64);
        bar.tick();
    };
    let (working, finished) = std::sync::mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let _working = working;
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                show();
            }
        });
        progress.watch(|| work(&progress))
    });
    bar.finish_and_clear();
    result
}

/// A level's file, and its name if the file holds several.
pub fn label(entry: &Entry) -> String {
    let path = entry.path.display();
    entry.level.as_ref().map_or(path.to_string(), |level| format!("{path} ({level})"))
}

pub fn names(entries: &[Entry]) -> String {
    entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The only level of those at `path`.
pub fn only<'a>(entries: &'a [Entry], path: &Path) -> anyhow::Result<&'a Entry> {
    let [entry] = entries else {
        let path = path.display();
        let count = entries.len();
        bail!("{path}: it holds {count} levels; choose one with --level NAME from {}", names(entries));
    };
    Ok(entry)
}

/// Whether `-o` names a folder: one that exists, or a path with no extension or a final slash.
pub fn is_folder(out: &Path) -> bool {
    out.is_dir() || format::extension(out).is_empty() || out.to_string_lossy().ends_with(std::path::is_separator)
}

/// Where each level of `source` goes: to the file `out`, or under its own name in the folder `out`.
pub fn targets(
    entries: Vec<Entry>,
    source: &Path,
    out: &Path,
    extension: &str,
) -> anyhow::Result<Vec<(Entry, PathBuf)>> {
    if !is_folder(out) {
        return Ok(vec![(only(&entries, source)?.clone(), out.into())]);
    }
    let place = |entry: Entry| {
        let path = out.join(format!("{}.{extension}", entry.name));
        (entry, path)
    };
    Ok(entries.into_iter().map(place).collect())
}

/// Makes the folder that a file is to go in.
pub fn make_folder_for(file: &Path) -> anyhow::Result<()> {
    let folder = file.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).with_context(|| format!("{}: could not make the folder", folder.display()))
}

/// Does every job even if some fail, and then fails if any did.
pub fn for_each<T>(jobs: &[T], mut work: impl FnMut(&T) -> anyhow::Result<()>) -> anyhow::Result<()> {
    if let [only] = jobs {
        return work(only);
    }
    let failed = jobs.iter().filter_map(|job| work(job).err()).inspect(error).count();
    if failed > 0 {
        bail!("{failed} of {} levels were not written", jobs.len());
    }
    Ok(())
}

/// Prints a line about a file that has been written. Files are the job, so a closed pipe does not stop the rest.
pub fn done(message: impl Display) {
    _ = writeln!(std::io::stdout(), "{message}");
}

/// Ends a report. A build that pipes it into `head` still needs the verdict.
pub fn finish_report(printed: std::io::Result<()>, out: &mut impl Write) -> std::io::Result<()> {
    match printed.and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(()),
    }
}

/// Fails if any level did. `verb` is such as "checked".
pub fn require_all(mut failures: Vec<Failure>, done: usize, verb: &str) -> anyhow::Result<()> {
    if done == 0 && failures.len() == 1 {
        return Err(failures.remove(0).error);
    }
    failures.iter().for_each(|failure| error(&failure.error));
    anyhow::ensure!(failures.is_empty(), "{} of {} could not be {verb}", failures.len(), failures.len() + done);
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Github,
}
