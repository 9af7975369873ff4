//! Tiled's tilesets.

use std::path::{Path, PathBuf};

use glam::{DVec2, UVec2};

use super::error::TiledError;
use super::model;
use super::palette::{Entry, ID_BITS};
use super::parse::parse;
use super::properties::{self, read_colour};
use super::reader::Reader;
use crate::format::error::InFile;
use crate::format::{Result, limits, paths, read_text};
use crate::geometry::Rect;
use crate::level::{ImageRef, Place, Tile, TileInfo, Tileset};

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
    ) -> std::result::Result<Tile, TiledError> {
        let file: Option<PathBuf> = Some(paths::resolve(&source.source, template));
        let index = match self.palette.entries.iter().position(|entry| entry.tileset.source == file) {
            Some(index) => index,
            None => {
                let entry = self.entry(source, None, template)?;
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

    fn tileset(&mut self, source: &model::Tileset, file: &Path) -> std::result::Result<Tileset, TiledError> {
        let of_map = self.palette.tile_size;
        let tile_size = UVec2::new(source.tilewidth.unwrap_or(of_map.x), source.tileheight.unwrap_or(of_map.y));
        let sheet =
            image(&source.image, UVec2::new(source.imagewidth, source.imageheight), &source.transparentcolor, file);
        let margin = source.margin.unwrap_or(0);
        let spacing = source.spacing.unwrap_or(0);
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
            let info = self.tile_info(tile, file).map_err(|cause| cause.inside(Place::Tile(tile.id)))?;
            tileset.tiles.insert(tile.id, info);
        }
        for (id, values) in &source.tileproperties {
            let id = id.parse().map_err(|_| TiledError::TileId(id.clone()))?;
            tileset.tiles.entry(id).or_default().properties = properties::read(&model::untyped(values.clone()));
        }
        self.dropped.extend(source.wangsets.or(source.terrains).map(|_| "Tiled's terrain sets"));
        Ok(tileset)
    }

    fn tile_info(&mut self, tile: &model::Tile, file: &Path) -> std::result::Result<TileInfo, TiledError> {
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
