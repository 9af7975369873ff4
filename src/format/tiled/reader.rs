use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use glam::I64Vec2;

use super::model;
use super::palette::Palette;
use crate::format::limits::CellBudget;
use crate::level::SPRITE_LAYER;

/// What is gathered while a map and the files that it refers to are read.
#[derive(Default)]
pub struct Reader {
    pub path: PathBuf,
    pub palette: Palette,
    /// Each with its file's size, or `None` for one that is missing.
    pub templates: HashMap<PathBuf, Option<(model::Template, u64)>>,
    pub template_bytes: u64,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub dropped: BTreeSet<&'static str>,
    pub object_ids: Ids,
    pub layer_ids: Ids,
    pub budget: CellBudget,
    pub size: I64Vec2,
}

/// Old maps have no ids, and merged ones may repeat them.
#[derive(Default)]
pub struct Ids {
    taken: HashSet<u64>,
    spare: u64,
}

impl Ids {
    pub fn unique(&mut self, mut id: u64) -> u64 {
        while id == 0 || id >= SPRITE_LAYER || !self.taken.insert(id) {
            self.spare += 1;
            id = 1_000_000 + self.spare;
        }
        id
    }
}
