use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glam::I64Vec2;

use super::classes::Classes;
use super::palette::Palette;
use super::unread::Unread;
use super::{model, properties};
use crate::format::limits::CellBudget;
use crate::level::{Properties, SPRITE_LAYER};

/// What is gathered while a map and the files that it refers to are read.
#[derive(Default)]
pub struct Reader {
    /// Absolute, as are those of the files that it refers to.
    pub absolute: PathBuf,
    pub path: PathBuf,
    pub palette: Palette,
    pub classes: Classes,
    /// `None` for one that is missing.
    pub templates: HashMap<PathBuf, Option<Template>>,
    pub template_bytes: u64,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub unread: Unread,
    pub object_ids: Ids,
    pub layer_ids: Ids,
    pub budget: CellBudget,
    pub size: I64Vec2,
}

impl Reader {
    /// The properties that something in `file` states for itself.
    pub fn stated(&self, properties: &[model::Property], rest: &model::Rest, file: &Path) -> Properties {
        self.in_map_terms(properties::read_with_types(properties, rest.get("propertytypes")), file)
    }

    pub fn in_map_terms(&self, properties: Properties, file: &Path) -> Properties {
        if file == self.path { properties } else { properties::rebased(properties, file, &self.absolute) }
    }
}

#[derive(Clone)]
pub struct Template {
    pub file: PathBuf,
    pub bytes: u64,
    pub tileset: Option<model::Tileset>,
    /// Without its properties.
    pub object: model::Object,
    pub properties: Properties,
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
