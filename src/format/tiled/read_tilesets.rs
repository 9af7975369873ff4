//! Tiled's tilesets.

use std::path::{Path, PathBuf};

use glam::{DVec2, UVec2};

use super::classes::Owner;
use super::error::TiledError;
use super::model;
use super::palette::{Entry, ID_BITS, Lacks};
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

    /// Gives tiles the defaults of their classes. It comes last, since objects inherit only what a tile states.
    pub fn complete_tiles(&mut self) -> std::result::Result<(), TiledError> {
        for Entry { tileset, .. } in &mut self.palette.entries {
            for (id, info) in &mut tileset.tiles {
                let completed = self.classes.complete(Owner::Tile, &info.kind, &mut info.properties);
                completed
                    .map_err(|cause| cause.inside(Place::Tile(*id)).inside(Place::Tileset(tileset.name.clone())))?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, source: &model::Tileset, first_gid: Option<u32>, holder: &Path) -> Result<Entry> {
        if source.source.is_empty() {
            return self.tileset(source, first_gid, holder).in_file(holder);
        }
        let mut file = paths::resolve(&source.source, holder);
        self.files.push(file.clone());
        // A game may ship a tileset's export and leave out its source.
        let export = paths::resolve(&source.exportfilename, holder);
        if !file.exists() && export.exists() {
            file = export;
            self.files.push(file.clone());
        }
        let is_missing = !file.exists();
        let external = if is_missing {
            self.warnings.push(format!("the tileset {} is missing; placeholders stand in for it", file.display()));
            model::Tileset { name: Some(paths::stem(&file)), ..model::Tileset::default() }
        } else {
            parse(&read_text(&file)?, &file, "tileset")?
        };
        let mut entry = self.tileset(&external, first_gid, &file).in_file(&file)?;
        entry.lacks.own_file = is_missing.then(|| file.clone());
        entry.tileset.source = Some(file);
        Ok(entry)
    }

    fn tileset(
        &mut self,
        source: &model::Tileset,
        first_gid: Option<u32>,
        file: &Path,
    ) -> std::result::Result<Entry, TiledError> {
        self.unread.in_tileset(source);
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
            keep_aspect: source.fillmode == "preserve-aspect-fit",
            properties: self.stated(&source.properties, &source.rest, file),
            ..Tileset::default()
        };
        tileset.fit_as_tiled = tileset.is_fitted_otherwise_by_tiled(of_map);
        self.classes.complete(Owner::Tileset, &source.class, &mut tileset.properties)?;
        let mut lacks = Lacks::default();
        for tile in &source.tiles {
            let info = tileset.tiles.entry(tile.id).or_default();
            let missing = self.add_to_tile(info, tile, file).map_err(|cause| cause.inside(Place::Tile(tile.id)))?;
            lacks.templates.extend((!missing.is_empty()).then_some((tile.id, missing)));
        }
        for (key, values) in &source.tileproperties {
            let id = key.parse().map_err(|_| TiledError::TileId(key.clone()))?;
            let types = source.rest.get("tilepropertytypes").and_then(|types| types.get(key));
            let stated = properties::read_with_types(&model::untyped(values.clone()), types);
            tileset.tiles.entry(id).or_default().properties.extend(self.in_map_terms(stated, file));
        }
        self.read_terrain_sets(source, &mut tileset, file);
        self.warn_of_moved_shapes(source, &tileset.name);
        let mut entry = Entry::new(first_gid, tileset, &source.objectalignment);
        entry.lacks = lacks;
        Ok(entry)
    }

    /// A tile that is listed twice adds up, as in Tiled. Returns the missing templates of its shapes.
    fn add_to_tile(
        &mut self,
        info: &mut TileInfo,
        tile: &model::Tile,
        file: &Path,
    ) -> std::result::Result<Vec<PathBuf>, TiledError> {
        let mut missing = Vec::new();
        if let Some(group) = &tile.objectgroup {
            (info.shapes, missing) = self.shapes(group, file)?;
            // Before Tiled 1.1 the group could be given properties. They are the tile's, unless it has its own.
            for (name, value) in self.stated(&group.properties, &group.rest, file) {
                info.properties.entry(name).or_insert(value);
            }
        }
        info.properties.extend(self.stated(&tile.properties, &tile.rest, file));
        if let Some(kind) = [&tile.kind, &tile.class].into_iter().find(|kind| !kind.is_empty()) {
            info.kind.clone_from(kind);
        }
        if let Some(own) = image(&tile.image, UVec2::new(tile.imagewidth, tile.imageheight), "", file) {
            info.image = Some(own);
        }
        if let Some((w, h)) = tile.width.zip(tile.height) {
            info.region = Some(Rect { x: tile.x.unwrap_or(0.0), y: tile.y.unwrap_or(0.0), w, h });
        }
        if !tile.animation.is_empty() {
            info.animation = tile.animation.iter().map(|frame| (frame.tileid, frame.duration)).collect();
        }
        Ok(missing)
    }

    /// Tiled keeps such an offset but draws a map's shapes without it, and games differ too.
    fn warn_of_moved_shapes(&mut self, source: &model::Tileset, name: &str) {
        let is_moved = |group: &model::Layer| group.offsetx != 0.0 || group.offsety != 0.0;
        if let Some(tile) = source.tiles.iter().find(|tile| tile.objectgroup.as_ref().is_some_and(is_moved)) {
            self.warnings.push(format!(
                "tileset {name:?} has groups of shapes with an offset, first in tile {}; the shapes are moved by it, \
                 though Tiled's view of the map ignores it",
                tile.id
            ));
        }
    }
}
