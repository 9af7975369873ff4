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

#[derive(Clone, Debug)]
pub struct Origin {
    pub file: PathBuf,
    /// The byte at which its points are, in a file that defines many. 0 for a shape there that lists none.
    pub offset: usize,
    /// What its editor calls it, in such a file.
    pub name: String,
    /// From the copy's own points to those in the file.
    pub to_file: DAffine2,
}

/// The offset moves with the file's line ends and comments, which make no other level.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, &self.name, self.to_file) == (&other.file, &other.name, other.to_file)
    }
}

impl Origin {
    pub fn template(file: PathBuf) -> Self {
        Self { file, offset: 0, name: String::new(), to_file: DAffine2::IDENTITY }
    }
}

/// The shapes whose points, or else whose size, come from a Tiled template, or a Godot tile set or scene.
pub type Origins = BTreeMap<ShapeId, Origin>;
