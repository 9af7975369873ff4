//! Opening levels for a subcommand, and saying on standard error what was guessed or is amiss.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::flags::LevelFlags;
use super::output;
use crate::format::{self, Entry, Opened};
use crate::level::guess::Terms;
use crate::limits::BodyTooLarge;
use crate::sim::Physics;

/// One pass over some levels. A term of a rule that is given for all of them need only match in one.
pub struct Opener<'a> {
    flags: &'a LevelFlags,
    /// Of `--solid`, or of a project's rule when these are all its levels.
    terms: Option<Terms>,
    levels: usize,
    named_projects: BTreeSet<PathBuf>,
}

impl<'a> Opener<'a> {
    pub fn new(flags: &'a LevelFlags) -> Self {
        Self { flags, terms: None, levels: 0, named_projects: BTreeSet::new() }
    }

    pub fn flags(&self) -> &LevelFlags {
        self.flags
    }

    /// Opens the one level at a path, whose collision must be known.
    pub fn only(flags: &'a LevelFlags, path: &Path) -> anyhow::Result<Opened> {
        let mut opener = Self::new(flags);
        let opened = opener.open_whole(output::only(&flags.entries(path)?, path)?)?;
        opener.finish();
        Ok(opened)
    }

    /// Refuses a level whose collision cannot be known for want of a file.
    pub fn open_whole(&mut self, entry: &Entry) -> anyhow::Result<Opened> {
        let opened = self.open(entry)?;
        format::require_files(&opened.missing, &entry.path)?;
        Ok(opened)
    }

    /// Opens a level with the flags applied.
    pub fn open(&mut self, entry: &Entry) -> anyhow::Result<Opened> {
        let file = output::label(entry);
        let options = entry.options(self.flags.options());
        let mut opened = output::busy(&format!("Reading {file}"), |_| format::open(&entry.path, &options))?;
        opened.level.world_position = format::rooms::place_of(entry, &opened.level)?;
        let guessed = opened.level.physics;
        self.flags.apply(&mut opened.level).with_context(|| file.clone())?;
        let level = &opened.level;
        let body = level.player_physics().body;
        let room = level.pixel_bounds().size();
        if body.cmpgt(room).all() || (self.flags.physics.body.is_some() && body.cmpgt(room).any()) {
            bail!("{file}: {}", BodyTooLarge { body, level: room });
        }
        self.levels += 1;
        if self.flags.solid.is_some() || level.takes_project_rule() {
            self.terms.get_or_insert_with(|| Terms::of(&level.solid)).look_in(level);
        }
        if let Some(project) = opened.project.as_ref().filter(|it| self.named_projects.insert(it.path.clone())) {
            output::note(format_args!("using the settings in {}", format::shown(&project.path).display()));
        }
        if opened.guess.is_some() && !level.solid.is_empty() {
            output::note(format_args!("{file}: guessed {}", level.solid.as_flag()));
        }
        warnings(&opened).for_each(|warning| output::warn(format_args!("{file}: {warning}")));
        opened.assumptions().for_each(|note| output::note(format_args!("{file}: {note}")));
        let usual = Physics::for_tile(level.tile());
        let Physics { gravity, body, .. } = level.physics;
        let is_stated = opened
            .project
            .as_ref()
            .is_some_and(|it| it.file.physics.gravity.is_some() || it.file.physics.body.is_some());
        let is_unusual =
            (gravity, body) != (usual.gravity, usual.body) && (gravity, body) == (guessed.gravity, guessed.body);
        if opened.imported && !opened.has_own_physics && !is_stated && is_unusual && level.stated().is_none() {
            output::note(format_args!("{file}: guessed --gravity {gravity} --body {}x{}", body.x, body.y));
        }
        Ok(opened)
    }

    /// Warns of the terms of `--solid` that matched in none of the levels.
    pub fn finish(self) -> Option<String> {
        if self.flags.solid.is_some() { self.finish_project() } else { None }
    }

    /// The same for the project's rule too, once all its levels have been opened.
    pub fn finish_project(self) -> Option<String> {
        let is_one_rule = self.flags.solid.is_some() || self.named_projects.len() == 1;
        let doubt =
            self.terms.filter(|_| is_one_rule)?.doubt(if self.levels == 1 { "the level" } else { "any level" })?;
        output::warn(&doubt);
        Some(doubt.to_string())
    }
}

/// What is amiss with a level, or in doubt.
pub fn warnings(opened: &Opened) -> impl Iterator<Item = String> {
    opened.warnings.iter().cloned().chain(opened.doubts.iter().map(ToString::to_string))
}
