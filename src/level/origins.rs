//! Where another editor's files define the shapes that a level has several copies of.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::DAffine2;

/// An object of a level, or one of a tile's collision shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ShapeId {
    Object(u64),
    OfTile { tileset: usize, tile: u32, place: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub file: PathBuf,
    /// The byte at which its points are, in a file that defines many.
    pub offset: usize,
    /// What its editor calls it, in such a file.
    pub name: String,
    /// From the copy's own points to those in the file.
    pub to_file: DAffine2,
}

impl Origin {
    pub fn template(file: PathBuf) -> Self {
        Self { file, offset: 0, name: String::new(), to_file: DAffine2::IDENTITY }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.offset == other.offset && self.file == other.file
    }
}

/// The shapes whose points, or else whose size, come from a Tiled template or a Godot tile set.
pub type Origins = BTreeMap<ShapeId, Origin>;
