//! The global numbers by which a map refers to its tilesets' tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::error::TiledError;
use super::extras;
use crate::level::{Flips, Tile, Tileset};

/// The top four bits of a gid are flips.
pub const ID_BITS: u32 = 0x0fff_ffff;

pub struct Entry {
    /// One that only a template uses has no first gid.
    pub tileset: Tileset,
    /// The point of a tile object that its position gives, as a share of its size.
    anchor: DVec2,
    /// Whether we wrote it, to stand for collision or numbers.
    pub is_markers: bool,
    is_used: bool,
    pub lacks: Lacks,
}

/// Files that a tileset needs and that are not there. They matter only once a tile that needs them is placed.
#[derive(Default)]
pub struct Lacks {
    pub own_file: Option<PathBuf>,
    /// Those of each tile's shapes.
    pub templates: BTreeMap<u32, Vec<PathBuf>>,
}

/// A map's tilesets, in the order of the level's.
#[derive(Default)]
pub struct Palette {
    pub entries: Vec<Entry>,
    pub tile_size: UVec2,
    /// The files that the tiles placed so far need, and that are not there.
    pub missing: BTreeSet<PathBuf>,
}

impl Palette {
    pub fn is_empty(gid: u32) -> bool {
        gid & ID_BITS == 0
    }

    fn find(&self, gid: u32) -> Option<(usize, u32)> {
        // Tiled gives a tileset with no tiles the same first number as the next, so the later one wins.
        let ids = self.entries.iter().enumerate().rev();
        ids.filter_map(|(index, it)| Some((index, (gid & ID_BITS).checked_sub(it.tileset.first_gid?)?)))
            .min_by_key(|it| it.1)
    }

    /// The id and flips of one of our markers.
    pub fn marker(&self, gid: u32) -> Option<(u32, Flips)> {
        self.find(gid)
            .filter(|(index, _)| self.entries[*index].is_markers)
            .map(|(_, id)| (id, Flips::from_bits(gid >> 29)))
    }

    pub fn tile(&mut self, gid: u32) -> Result<Tile, TiledError> {
        let (index, id) = self.find(gid).unwrap_or_else(|| {
            // A number that belongs to no tileset is kept all the same.
            let tileset = Tileset { name: "unknown".into(), tile_size: self.tile_size, ..Tileset::default() };
            self.entries.push(Entry::new(Some(1), tileset, ""));
            (self.entries.len() - 1, (gid & ID_BITS).saturating_sub(1))
        });
        self.tile_of(index, id, gid)
    }

    /// A tile of the tileset at `index`, with the flips of `gid`.
    pub fn tile_of(&mut self, index: usize, id: u32, gid: u32) -> Result<Tile, TiledError> {
        let entry = &mut self.entries[index];
        entry.is_used = true;
        self.missing.extend(entry.lacks.own_file.take());
        self.missing.extend(entry.lacks.templates.remove(&id).unwrap_or_default());
        Tile::new(index, id, Flips::from_bits(gid >> 29)).ok_or(TiledError::TileNumber { number: gid & ID_BITS })
    }

    /// A tile's tileset, and the anchor of objects that show it.
    pub fn about(&self, tile: Tile) -> (&Tileset, DVec2) {
        (&self.entries[tile.tileset()].tileset, self.entries[tile.tileset()].anchor)
    }

    pub fn finish(&mut self, warnings: &mut Vec<String>) -> Vec<Arc<Tileset>> {
        while self.entries.pop_if(|entry| entry.is_markers && !entry.is_used).is_some() {}
        if self.entries.iter().any(|entry| entry.tileset.name == "unknown" && entry.tileset.count == 0) {
            warnings.push("some tiles belong to no tileset; placeholders stand in for them".into());
        }
        self.entries.drain(..).map(|entry| Arc::new(entry.tileset)).collect()
    }
}

impl Entry {
    pub fn new(first_gid: Option<u32>, mut tileset: Tileset, alignment: &str) -> Self {
        let side = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let anchor = match alignment {
            "" | "unspecified" => DVec2::Y,
            _ => DVec2::new(side("left", "right"), side("top", "bottom")),
        };
        let is_markers = extras::take(&mut tileset.properties) == Ok(Some(true));
        Self { tileset: Tileset { first_gid, ..tileset }, anchor, is_markers, is_used: false, lacks: Lacks::default() }
    }
}
