//! What opening a level takes and gives, whatever its format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::project::Project;
use super::{Cache, FormatError, Result, limits, paths};
use crate::level::Level;
use crate::level::guess::{Doubt, Guess};
use crate::level::rule::SolidRule;
use crate::sim::Physics;

#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// Which level of an LDtk project; with none, the first.
    pub level: Option<String>,
    /// The Tiled world that says where a map lies.
    pub world: Option<PathBuf>,
    /// The tile size of a CSV grid or a text level, which has none of its own.
    pub tile: Option<UVec2>,
    /// In place of the stored or guessed rule.
    pub solid: Option<SolidRule>,
    /// Whether a grid's 0 is a tile, even with no -1 to show it. Opening sets it if the rule names that value.
    pub zero_is_tile: bool,
    /// In place of the nearest one.
    pub project: Option<Arc<Project>>,
    pub cache: Cache,
}

impl OpenOptions {
    pub(super) fn tile_size(&self) -> UVec2 {
        self.tile.unwrap_or(UVec2::splat(16))
    }
}

/// One of the player's speeds, which a game keeps in its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Run,
    Jump,
}

#[derive(Clone, Debug)]
pub struct Opened {
    /// An import comes linked to its source.
    pub level: Level,
    pub warnings: Vec<String>,
    /// How it was read, where that is usual and yet not plain to see.
    pub notes: Vec<String>,
    /// What its source's physics lack.
    pub assumed: Vec<Speed>,
    /// Files that it needs and that are not there, other than images: each could change what collides.
    pub missing: Vec<PathBuf>,
    /// What the source has and a level does not keep, to be said when a copy is written.
    pub dropped: Vec<String>,
    /// Everything that it was read from or refers to, found or not.
    pub files: Vec<PathBuf>,
    /// Whether the file is not one of our own levels, and so must not be saved over unasked.
    pub imported: bool,
    /// What was guessed about what is solid.
    pub guess: Option<Guess>,
    /// Where the rule, guessed or not, may be wrong for this level.
    pub doubts: Vec<Doubt>,
    /// Whether neither the file nor its project names a solver.
    pub guessed_physics: bool,
    /// Whether the file stores physics, or names a game file that does.
    pub has_own_physics: bool,
    pub project: Option<Arc<Project>>,
}

impl Opened {
    pub(super) fn new(level: Level) -> Self {
        Self {
            level,
            warnings: Vec::new(),
            notes: Vec::new(),
            assumed: Vec::new(),
            missing: Vec::new(),
            dropped: Vec::new(),
            files: Vec::new(),
            imported: false,
            guess: None,
            doubts: Vec::new(),
            guessed_physics: false,
            has_own_physics: true,
            project: None,
        }
    }

    /// Another editor's level, before anything is guessed.
    pub(super) fn foreign(level: Level) -> Self {
        Self { guessed_physics: true, ..Self::new(level) }
    }

    /// What was guessed or is in doubt, and what is amiss, as sentences.
    pub fn remarks(&self) -> Vec<String> {
        let guess = self.guess.as_ref().map(|_| match self.level.solid.is_empty() {
            true => format!("Nothing in this map looks solid; {}.", self.level.layer_choice()),
            false => format!("Guessed what collides. {}", self.level.solid.describe()),
        });
        let doubts = self.doubts.iter().map(|doubt| format!("In doubt: {}.", doubt.text));
        guess.into_iter().chain(doubts).chain(self.warnings.iter().cloned()).chain(self.assumptions()).collect()
    }

    /// Its notes, and the speeds that were assumed and that nothing has replaced.
    pub fn assumptions(&self) -> impl Iterator<Item = String> {
        let stated = self.project.as_ref().map(|project| project.file.physics).unwrap_or_default();
        let flag = |speed: &Speed| {
            let (flag, given, of): (_, _, fn(&Physics) -> f64) = match speed {
                Speed::Run => ("--run-speed", stated.run_speed, |physics| physics.run_speed),
                Speed::Jump => ("--jump-speed", stated.jump_speed, |physics| physics.jump_speed),
            };
            let assumed = of(&self.level.stated()?.physics);
            (given.is_none() && of(&self.level.physics) == assumed).then(|| format!("{flag} {assumed}"))
        };
        let flags: Vec<_> = self.assumed.iter().filter_map(flag).collect();
        let speeds = format!(
            "the scene does not give the player's speeds, which a script sets, so these are assumed: {}",
            flags.join(" ")
        );
        self.notes.iter().cloned().chain((!flags.is_empty()).then_some(speeds))
    }
}

/// Refuses a level whose collision may not be its map's, for want of the files in [`Opened::missing`].
pub fn require_files(missing: &[PathBuf], level: &Path) -> Result<()> {
    let Some(first) = missing.first() else { return Ok(()) };
    let others = if missing.len() > 1 { format!(" and {} more", missing.len() - 1) } else { String::new() };
    let cause = format!("what collides cannot be known without {}{others}, which is missing", first.display());
    Err(FormatError::new(level, cause))
}

pub(super) fn note_images(opened: &mut Opened) {
    const MOST_NAMED: usize = 3;
    let images = paths::images(&opened.level);
    let mut unusable = images.iter().filter_map(|image| Some((image.display(), limits::image_size(image).err()?)));
    for (image, why) in unusable.by_ref().take(MOST_NAMED) {
        opened.warnings.push(format!("the image {image} {why}; placeholders stand in for it"));
    }
    opened.warnings.extend(
        Some(unusable.count())
            .filter(|&more| more > 0)
            .map(|more| format!("placeholders stand in for {more} more of its images")),
    );
    opened.files.extend(images.into_iter().map(PathBuf::from));
}
