use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glam::{DVec2, I64Vec2, IVec2};

use super::classes::Classes;
use super::palette::Palette;
use super::unread::Unread;
use super::{model, properties};
use crate::format::limits::CellBudget;
use crate::level::origins::Origins;
use crate::level::{Flips, Properties, SPRITE_LAYER, Tile, Tileset};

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
    pub object_places: HashMap<u64, usize>,
    pub origins: Origins,
}

/// What writing back to a map must know of it, and a level does not keep.
pub struct Legend {
    /// In cells, unless it is infinite.
    pub size: Option<IVec2>,
    /// Where each object is in its layer's list.
    pub object_places: HashMap<u64, usize>,
    /// For each tileset, the point of a tile object that its position gives.
    pub anchors: Vec<DVec2>,
    /// The first number after those of all its tilesets.
    pub free_gid: u32,
    pub collision: Markers,
    pub values: Markers,
}

/// The gids of one of the tilesets by which a copy of ours stands for collision or numbers.
#[derive(Default)]
pub struct Markers(std::ops::Range<u32>);

impl Markers {
    /// Of the marker with this number, where 0 is none.
    pub fn gid(&self, number: u32) -> Option<u32> {
        number.checked_sub(1).map_or(Some(0), |id| self.0.clone().nth(id as usize))
    }
}

impl Reader {
    pub fn legend(&mut self, size: Option<IVec2>) -> Legend {
        let entries = &self.palette.entries;
        let markers = |name: &str| {
            let tileset = &entries.iter().find(|it| it.is_markers && it.tileset.name.starts_with(name))?.tileset;
            tileset.first_gid.map(|first| Markers(first..first.saturating_add(tileset.count)))
        };
        let firsts = (0..entries.len()).filter_map(|index| Tile::new(index, 0, Flips::default()));
        let end = |tileset: &Tileset| {
            let listed = tileset.tiles.keys().next_back().map_or(1, |id| id.saturating_add(1));
            Some(tileset.first_gid?.saturating_add(tileset.count.max(listed)))
        };
        Legend {
            size,
            free_gid: entries.iter().filter_map(|entry| end(&entry.tileset)).max().unwrap_or(1),
            anchors: firsts.map(|tile| self.palette.about(tile).1).collect(),
            collision: markers("snagless-collision").unwrap_or_default(),
            values: markers("snagless-values").unwrap_or_default(),
            object_places: std::mem::take(&mut self.object_places),
        }
    }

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
