//! LDtk's tilesets, tiles and background images.

use std::path::Path;

use glam::{DVec2, I64Vec2, UVec2};

use super::reader::{LdtkError, Reader};
use super::{entities, model};
use crate::format::{limits, paths};
use crate::geometry::Rect;
use crate::level::auto::{AutoRules, Sheet, Stack};
use crate::level::{
    Content, Flips, ImageRef, Layer, MOST_LAYERS, Object, Shape, Tile, TileInfo, Tileset, Value, check_area,
};

pub(super) fn tileset(source: &model::Tileset, project: &Path) -> Tileset {
    let size = UVec2::new(source.px_wid, source.px_hei);
    // LDtk counts a last column or row that is cut short.
    let count = |pixels: u32| {
        let step = source.tile_grid_size.saturating_add(source.spacing).max(1);
        pixels.saturating_sub(source.padding.saturating_mul(2)).div_ceil(step)
    };
    let columns = source.columns.unwrap_or(count(size.x));
    let mut tileset = Tileset {
        name: source.identifier.clone(),
        image: source.rel_path.as_ref().map(|it| ImageRef { path: paths::resolve(it, project), size, key: None }),
        tile_size: UVec2::splat(source.tile_grid_size),
        margin: source.padding,
        spacing: source.spacing,
        columns,
        count: columns.saturating_mul(count(size.y)),
        properties: entities::tags(&source.tags),
        ..Tileset::default()
    };
    let tags = source.enum_tags.iter();
    let tags = tags.flat_map(|tag| tag.tile_ids.iter().map(|&id| (id, tag.enum_value_id.as_str(), Value::Bool(true))));
    let notes = source.custom_data.iter().map(|note| (note.tile_id, "data", Value::Text(note.data.clone())));
    for (id, name, value) in tags.chain(notes) {
        tileset.tiles.entry(id).or_default().properties.insert(name.into(), value);
    }
    tileset
}

impl Reader<'_> {
    /// `base` as a tile layer, or as a group of them if its tiles are stacked.
    pub(super) fn art(
        &mut self,
        source: &model::Layer,
        definition: &model::LayerDefinition,
        base: Layer,
    ) -> Result<Layer, LdtkError> {
        let tileset = source.tileset_uid(definition).unwrap_or(-1);
        let cell = DVec2::splat(source.grid_size.into());
        let pivot = DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y);
        let area = check_area(I64Vec2::ZERO, UVec2::new(source.columns, source.rows).as_i64vec2())?;
        // LDtk lines up a tile of another size by its pivot, where ours stands on its cell's bottom left.
        let own = self.definitions.tilesets.iter().find(|it| it.uid == tileset);
        let spare = own.map_or(DVec2::ZERO, |it| cell - f64::from(it.tile_grid_size));
        let mut stack = Stack::new(Vec::new(), cell, spare * (pivot - DVec2::Y));
        for placed in source.auto_layer_tiles.iter().chain(&source.grid_tiles) {
            let flips = Flips { horizontal: placed.f & 1 != 0, vertical: placed.f & 2 != 0, diagonal: false };
            let tile = self.tile(tileset, placed.src.into(), flips).ok_or(LdtkError::StrayTile)?;
            if !area.grown(area.size().max_element().min(64)).contains(stack.cell_of(placed.px.into())) {
                continue;
            }
            let depth = stack.sheets.len();
            stack.push(placed.px.into(), tile, placed.a.unwrap_or(1.0).clamp(0.0, 1.0));
            if stack.sheets.len() > depth {
                crate::limits::within("the depth of its stacked tiles", depth as f64, 0.0..=MOST_LAYERS as f64)?;
                self.budget.start_layer();
                self.budget.claim(I64Vec2::ZERO, area.size().as_i64vec2())?;
            }
        }
        let mut sheets = stack.sheets;
        let lone_sheet = sheets.first().map_or((DVec2::ZERO, 1.0), |sheet| (sheet.offset, sheet.opacity));
        let rules = self.rules(source, definition).map(|rules| AutoRules { lone_sheet, ..rules }.into());
        // What is painted over rules' tiles goes when they next draw there.
        let base = Layer { locked: rules.is_some(), rules, ..base };
        if sheets.len() < 2 {
            let grid = sheets.pop().map(|sheet| sheet.grid).unwrap_or_default();
            let offset = base.offset + lone_sheet.0;
            let opacity = base.opacity * lone_sheet.1;
            return Ok(Layer { offset, opacity, content: Content::Tiles(grid), ..base });
        }
        let stack = (1..).zip(sheets).map(|(number, Sheet { offset, opacity, grid })| Layer {
            offset,
            opacity,
            grid_size: base.grid_size,
            ..Layer::new(self.new_id(), format!("{} {number}", base.name), Content::Tiles(grid))
        });
        Ok(Layer { content: Content::Group(stack.collect()), grid_size: None, ..base })
    }

    /// It is cropped and scaled, which takes a tile object.
    pub(super) fn add_background(&mut self, source: &model::Level, project: &Path) {
        let (Some(written), Some(place)) = (&source.bg_rel_path, &source.background_place) else { return };
        let Some(tile) = Tile::new(self.level.tilesets.len(), 0, Flips::default()) else { return };
        let [x, y, w, h] = place.crop_rect;
        let path = paths::resolve(written, project);
        let size = limits::image_size(&path).unwrap_or(DVec2::new(x + w, y + h).as_uvec2());
        let image = Some(ImageRef { path, size, key: None });
        let tiles = [(0, TileInfo { image, region: Some(Rect { x, y, w, h }), ..TileInfo::default() })].into();
        let name = "Background image";
        self.level
            .tilesets
            .push(Tileset { name: name.into(), tile_size: size, count: 1, tiles, ..Tileset::default() }.into());
        let position = place.top_left_px.into();
        let size = DVec2::new(w, h) * DVec2::from(place.scale);
        let picture = Object { id: self.new_id(), position, size, shape: Shape::Tile(tile), ..Object::default() };
        let layer = Layer { locked: true, ..Layer::new(self.new_id(), name, Content::Objects(vec![picture])) };
        self.level.layers.push(layer);
    }
}
