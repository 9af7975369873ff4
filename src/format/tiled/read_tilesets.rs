//! Tiled's tilesets, and the global numbers by which a map refers to their tiles.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::properties::{self, read_colour};
use super::read::Reader;
use super::{extras, model, parse};
use crate::format::error::InFile;
use crate::format::{Result, limits, paths, read_text};
use crate::geometry::Rect;
use crate::level::{Flips, ImageRef, Tile, TileInfo, Tileset};

/// The top four bits of a gid are flips.
const ID_BITS: u32 = 0x0fff_ffff;

struct Entry {
    /// `None` for one that only a template uses.
    first_gid: Option<u32>,
    tileset: Tileset,
    /// The point of a tile object that its position gives, as a share of its size.
    anchor: DVec2,
    /// Whether we wrote it, to stand for collision or numbers.
    is_markers: bool,
    is_used: bool,
}

/// A map's tilesets, in the order of the level's.
#[derive(Default)]
pub struct Palette {
    entries: Vec<Entry>,
    tile_size: UVec2,
}

impl Palette {
    pub fn is_empty(gid: u32) -> bool {
        gid & ID_BITS == 0
    }

    fn find(&self, gid: u32) -> Option<(usize, u32)> {
        // Tiled gives a tileset with no tiles the same first number as the next, so the later one wins.
        let ids = self.entries.iter().enumerate().rev();
        ids.filter_map(|(index, it)| Some((index, (gid & ID_BITS).checked_sub(it.first_gid?)?))).min_by_key(|it| it.1)
    }

    /// The id and flips of one of our markers.
    pub fn marker(&self, gid: u32) -> Option<(u32, Flips)> {
        self.find(gid)
            .filter(|(index, _)| self.entries[*index].is_markers)
            .map(|(_, id)| (id, Flips::from_bits(gid >> 29)))
    }

    pub fn tile(&mut self, gid: u32) -> std::result::Result<Tile, String> {
        let (index, id) = self.find(gid).unwrap_or_else(|| {
            // A number that belongs to no tileset is kept all the same.
            let tileset = Tileset { name: "unknown".into(), tile_size: self.tile_size, ..Tileset::default() };
            self.entries.push(Entry::new(Some(1), tileset, ""));
            (self.entries.len() - 1, (gid & ID_BITS).saturating_sub(1))
        });
        self.tile_of(index, id, gid)
    }

    /// A tile of the tileset at `index`, with the flips of `gid`.
    pub fn tile_of(&mut self, index: usize, id: u32, gid: u32) -> std::result::Result<Tile, String> {
        self.entries[index].is_used = true;
        Tile::new(index, id, Flips::from_bits(gid >> 29)).ok_or_else(|| {
            let (ids, tilesets) = (Tile::MOST_IDS, Tile::MOST_TILESETS);
            format!("tile number {} is past the limit of {ids} tiles in each of {tilesets} tilesets", gid & ID_BITS)
        })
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
    fn new(first_gid: Option<u32>, mut tileset: Tileset, alignment: &str) -> Self {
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
        Self { first_gid, tileset, anchor, is_markers, is_used: false }
    }
}

/// An image named in `file`. Old files do not give its size.
pub fn image(written: &str, size: UVec2, key: &str, file: &Path) -> Option<ImageRef> {
    let path = (!written.is_empty()).then(|| paths::resolve(written, file))?;
    let size = if size.min_element() == 0 { limits::image_size(&path).unwrap_or(size) } else { size };
    Some(ImageRef { path, size, key: read_colour(key) })
}

impl Reader {
    pub fn read_tilesets(&mut self, sources: &[model::Tileset], tile_size: UVec2) -> Result<()> {
        let map = self.path.clone();
        crate::limits::within("the number of tilesets", sources.len() as f64, 0.0..=Tile::MOST_TILESETS as f64)
            .in_file(&map)?;
        self.palette.tile_size = tile_size;
        for source in sources {
            let mut entry = self.entry(source, Some(source.firstgid.max(1)), &map)?;
            if entry.tileset.count == 0 {
                // A missing tileset keeps its range of numbers, so that those after it keep theirs.
                let gaps = sources.iter().filter_map(|next| next.firstgid.checked_sub(source.firstgid));
                entry.tileset.count = gaps.filter(|&gap| gap > 0).min().unwrap_or(0).min(Tile::MOST_IDS);
            }
            self.palette.entries.push(entry);
        }
        // Markers go last, where leaving them out moves no other.
        self.palette.entries.sort_by_key(|entry| entry.is_markers);
        Ok(())
    }

    /// The tile that a template's object shows, from the template's own tileset.
    pub fn template_tile(
        &mut self,
        source: &model::Tileset,
        gid: u32,
        template: &Path,
    ) -> std::result::Result<Tile, String> {
        let file: Option<PathBuf> = Some(paths::resolve(&source.source, template));
        let index = match self.palette.entries.iter().position(|entry| entry.tileset.source == file) {
            Some(index) => index,
            None => {
                let entry = self.entry(source, None, template).map_err(|cause| cause.to_string())?;
                self.palette.entries.push(entry);
                self.palette.entries.len() - 1
            }
        };
        self.palette.tile_of(index, (gid & ID_BITS).saturating_sub(source.firstgid), gid)
    }

    fn entry(&mut self, source: &model::Tileset, first_gid: Option<u32>, holder: &Path) -> Result<Entry> {
        if source.source.is_empty() {
            return Ok(Entry::new(first_gid, self.tileset(source, holder).in_file(holder)?, &source.objectalignment));
        }
        let file = paths::resolve(&source.source, holder);
        self.files.push(file.clone());
        let external = if file.exists() {
            parse(&read_text(&file)?, &file, "tileset")?
        } else {
            self.warnings.push(format!("the tileset {} is missing; placeholders stand in for it", file.display()));
            model::Tileset { name: Some(paths::stem(&file)), ..model::Tileset::default() }
        };
        let tileset = self.tileset(&external, &file).in_file(&file)?;
        Ok(Entry::new(first_gid, Tileset { source: Some(file), ..tileset }, &external.objectalignment))
    }

    fn tileset(&mut self, source: &model::Tileset, file: &Path) -> std::result::Result<Tileset, String> {
        let of_map = self.palette.tile_size;
        let tile_size = UVec2::new(source.tilewidth.unwrap_or(of_map.x), source.tileheight.unwrap_or(of_map.y));
        let sheet =
            image(&source.image, UVec2::new(source.imagewidth, source.imageheight), &source.transparentcolor, file);
        let (margin, spacing) = (source.margin.unwrap_or(0), source.spacing.unwrap_or(0));
        let fitting =
            sheet.as_ref().map_or(UVec2::ZERO, |sheet| Tileset::tiles_in(sheet.size, tile_size, margin, spacing));
        let mut tileset = Tileset {
            name: source.name.clone().unwrap_or_default(),
            tile_size,
            margin,
            spacing,
            columns: source.columns.filter(|&columns| columns > 0 || sheet.is_none()).unwrap_or(fitting.x),
            count: source.tilecount.filter(|&count| count > 0).unwrap_or(fitting.x.saturating_mul(fitting.y)),
            image: sheet,
            offset: source.tileoffset.as_ref().map_or(DVec2::ZERO, |offset| DVec2::new(offset.x, offset.y)),
            fit_to_grid: source.tilerendersize == "grid",
            properties: properties::read(&source.properties),
            ..Tileset::default()
        };
        for tile in &source.tiles {
            let info = self.tile_info(tile, file).map_err(|cause| format!("tile {}: {cause}", tile.id))?;
            tileset.tiles.insert(tile.id, info);
        }
        for (id, values) in &source.tileproperties {
            let id = id.parse().map_err(|_| format!("{id:?} in tileproperties is not a tile id"))?;
            tileset.tiles.entry(id).or_default().properties = properties::read(&model::untyped(values.clone()));
        }
        self.dropped.extend(source.wangsets.or(source.terrains).map(|_| "Tiled's terrain sets"));
        Ok(tileset)
    }

    fn tile_info(&mut self, tile: &model::Tile, file: &Path) -> std::result::Result<TileInfo, String> {
        self.dropped.extend(tile.probability.map(|_| "tiles' probabilities"));
        let shapes = tile.objectgroup.iter().flat_map(|group| group.objects.iter().flatten());
        let region = tile.width.zip(tile.height);
        Ok(TileInfo {
            kind: if tile.kind.is_empty() { &tile.class } else { &tile.kind }.clone(),
            properties: properties::read(&tile.properties),
            shapes: shapes.map(|shape| self.plain_object(shape)).collect::<std::result::Result<_, _>>()?,
            image: image(&tile.image, UVec2::new(tile.imagewidth, tile.imageheight), "", file),
            region: region.map(|(w, h)| Rect { x: tile.x.unwrap_or(0.0), y: tile.y.unwrap_or(0.0), w, h }),
            animation: tile.animation.iter().map(|frame| (frame.tileid, frame.duration)).collect(),
        })
    }
}
