//! `snagless check`: every level named, searched for faults.

mod args;
mod checked;
mod details;
mod diff;
mod github;
mod json;
mod kept;
mod level;
mod mend;
mod print;
mod shown;
mod summary;
mod text;
pub(super) mod versions;

use std::io::BufWriter;

pub use self::args::Args;
use self::checked::{Checked, Naming};
use self::kept::{Kept, Slot};
use self::mend::{Made, Mender};
use self::shown::Shown;
use super::accepting::{self, Found, Scope};
use super::opener::Opener;
use super::output::{self, Failure, Outcome, ReportFormat as Format};
use super::places::{Listed, Place};
use crate::format::{self, Entry, Opened};
use crate::level::Accepted;
use crate::plural::counted;

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut failures = Vec::new();
    let mut places = args.world.all(&args.flags, &args.paths, &mut failures)?;
    if args.diff || args.fix {
        let outcome = mend(&args, &places, &mut failures)?;
        if args.diff {
            let mended = places.len().saturating_sub(failures.len());
            return output::require_all(failures, mended, "checked").map(|()| outcome);
        }
        // A listing keeps the files that it has parsed.
        failures.clear();
        places = args.world.all(&args.flags, &args.paths, &mut failures)?;
    }
    args.accept.iter().try_for_each(|reason| accepting::require_projects(reason, &places))?;
    let mut opener = Opener::new(&args.flags);
    let mut levels = Vec::new();
    // Nothing tells whether somebody else's engine has changed.
    let kept = Kept::open().filter(|_| !args.no_cache && args.accept.is_none() && args.probing.engine.is_none());
    for listed in places {
        match listed.open(&mut opener).and_then(|place| show(&args, kept.as_ref(), listed.entry.clone(), place)) {
            Ok(level) => levels.push(level),
            Err(error) => failures.push(Failure { path: listed.entry.path, error }),
        }
    }
    kept.iter().for_each(Kept::clear_old);
    let is_whole_project = args.paths.is_empty() && args.flags.level.is_none() && failures.is_empty();
    let warning = if is_whole_project { opener.finish_project() } else { opener.finish() };
    let is_lone_failure = levels.is_empty() && failures.len() == 1;
    match &args.accept {
        Some(reason) => {
            let has_flags = args.flags.changes_verdicts() || args.probing.changes_verdicts() || args.world.world;
            let scope = if is_whole_project { Scope::Project } else { Scope::Levels };
            let checked: Vec<_> = levels.iter().flat_map(|level| &level.checked).collect();
            accept(&checked, reason.trim(), if has_flags { Scope::OtherSettings } else { scope })?;
        }
        None if is_lone_failure && args.format != Format::Github => {}
        None => print::all(args.format, &mut levels, &failures, warning.as_deref())?,
    }
    output::require_all(failures, levels.len(), "checked")?;
    let fails = args.accept.is_none() && levels.iter().any(|level| level.words.failing > 0);
    Ok(if fails { Outcome::FoundSomething } else { Outcome::Done })
}

/// Checks a level, unless what was said of it last time still holds.
fn show(args: &Args, kept: Option<&Kept>, entry: Entry, place: Place) -> anyhow::Result<Shown> {
    let slot = kept.and_then(|kept| slot(args, kept, &entry, &place));
    let shown = match slot.as_ref().and_then(Slot::recall) {
        Some(words) => Shown { entry, words, checked: None },
        None => {
            let checked = level::check(args, entry.clone(), place)?;
            let words = print::words(args.format, &checked)?;
            let is_unfinished = match args.format {
                Format::Json => words.json.findings.is_none(),
                _ => checked.naming == Naming::Nothing || args.accept.is_some(),
            };
            slot.iter().filter(|_| !is_unfinished).for_each(|slot| slot.keep(&words));
            Shown { entry, words, checked: is_unfinished.then_some(checked) }
        }
    };
    shown.words.warning.iter().for_each(|doubt| output::warn(format_args!("{}: {doubt}", output::label(&shown.entry))));
    Ok(shown)
}

/// For a level of a project. The level holds what it takes from there, so the rest of the project does not count.
fn slot(args: &Args, kept: &Kept, entry: &Entry, place: &Place) -> Option<Slot> {
    place.opened.project.as_ref()?;
    let asked = (Args { paths: Vec::new(), fix: false, ..args.clone() }, &entry.path, &entry.level);
    let opened = Opened { project: None, ..place.opened.clone() };
    let world = place.world.as_ref().map(|(world, _)| world);
    let version = versions::warning(&opened.level.player_physics(), &entry.path);
    Some(kept.slot(&asked, &(opened, world, version)))
}

/// Prints or writes the fixes, and names each on standard error.
fn mend(args: &Args, places: &[Listed], failures: &mut Vec<Failure>) -> anyhow::Result<Outcome> {
    let entries: Vec<_> = places.iter().map(|listed| listed.entry.clone()).collect();
    let mut mender = Mender::new(&args.flags, &args.probing, &entries);
    for (index, entry) in entries.iter().enumerate() {
        match mender.mend(index) {
            Err(error) if args.diff => failures.push(Failure { path: entry.path.clone(), error }),
            Err(error) => output::warn(format_args!("not fixed: {error:#}")),
            Ok(()) => {}
        }
    }
    if args.diff {
        let mut out = BufWriter::new(std::io::stdout().lock());
        output::finish_report(diff::write(&mut out, &mender.drafts), &mut out)?;
    } else {
        format::write_drafts(&mender.drafts)?;
    }
    let verb = if args.diff { "would fix" } else { "fixed" };
    mender.made.iter().for_each(|Made { kind, blame }| output::note(format_args!("{verb} a {kind} at {blame}")));
    let files = counted(mender.drafts.iter().count(), "file");
    output::note(format_args!("{verb} {} in {files}", counted(mender.made.len(), "shape")));
    Ok(if mender.made.is_empty() { Outcome::Done } else { Outcome::FoundSomething })
}

fn accept(levels: &[&Checked], reason: &str, scope: Scope) -> anyhow::Result<()> {
    let found = levels.iter().flat_map(|Checked { report, baseline, atlas, .. }| {
        let entry = |finding| (baseline.covering(finding), Accepted::new(finding, &report.subject().terrain, reason));
        Found::in_rooms(atlas, scope, report.findings().map(entry))
    });
    accepting::record(found.collect(), scope, |old| !old.is_of_reach())?;
    levels.iter().find_map(|level| level.guess()).iter().for_each(output::warn);
    Ok(())
}
