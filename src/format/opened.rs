//! What opening a level takes and gives, whatever its format.

use std::path::PathBuf;

use glam::UVec2;

use super::{limits, paths};
use crate::level::Level;
use crate::level::rule::SolidRule;

#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// Which level of an LDtk project; with none, the first.
    pub level: Option<String>,
    /// The tile size of a CSV grid, which has none of its own.
    pub tile: Option<UVec2>,
    /// In place of the stored or guessed rule.
    pub solid: Option<SolidRule>,
}

#[derive(Clone, Debug)]
pub struct Opened {
    /// An import comes linked to its source.
    pub level: Level,
    pub warnings: Vec<String>,
    /// Files that it needs and that are not there, other than images: each could change what collides.
    pub missing: Vec<PathBuf>,
    /// What the source has and a level does not keep, to be said when a copy is written.
    pub dropped: Vec<String>,
    /// Everything that it was read from or refers to, found or not.
    pub files: Vec<PathBuf>,
    /// Whether the file is not one of our own levels, and so must not be saved over unasked.
    pub imported: bool,
    /// What was guessed about what is solid.
    pub guess: Option<String>,
    /// Whether the file says nothing about physics.
    pub guessed_physics: bool,
}

impl Opened {
    pub(super) fn new(level: Level) -> Self {
        Self {
            level,
            warnings: Vec::new(),
            missing: Vec::new(),
            dropped: Vec::new(),
            files: Vec::new(),
            imported: false,
            guess: None,
            guessed_physics: false,
        }
    }

    /// Another editor's level, before anything is guessed.
    pub(super) fn foreign(level: Level) -> Self {
        Self { guessed_physics: true, ..Self::new(level) }
    }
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
