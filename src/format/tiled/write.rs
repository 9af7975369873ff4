//! From a level to Tiled's map. Tilesets are embedded and data is not compressed, as Phaser needs.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use glam::IVec2;

use super::data::Data;
use super::extras::{self, Holds, LayerExtras, MapExtras};
use super::properties::{PropertyWriter, write_colour};
use super::writer::Writer;
use super::{markers, model, numbering, sheets, xml_out};
use crate::format::error::InFile;
use crate::format::limits::{PastLimit, check_bytes, check_grids};
use crate::format::ron_text::VERSION;
use crate::format::{FormatError, Result, builtin, json, paths, write_atomically};
use crate::geometry::CellRect;
use crate::level::start::take_sprites;
use crate::level::{Content, Grid, Layer, Level, SPRITE_LAYER, Tile, check_area};
use crate::progress;

/// Tiled's ids are 32-bit and signed, and it must be able to go on counting.
const GREATEST_ID: u64 = 1 << 30;
/// Cells along each side of a chunk of an infinite map.
const CHUNK: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Xml,
}

pub fn save(level: &Level, path: &Path, syntax: Syntax) -> Result<Vec<String>> {
    let is_xml = syntax == Syntax::Xml;
    level.validate().in_file(path)?;
    let infinite = check_size(level).in_file(path)?;
    let mut level = builtin::unpacked(level, path)?;
    let extras = take_extras(&mut level);
    let mut unheld = BTreeSet::from_iter(sheets::recut(&mut level, path)?);
    let (collision, values) = add_markers(&mut level, path)?;
    let first_gids =
        numbering::first_gids(&level).ok_or(FormatError::new(path, "it has more tiles than Tiled can number"))?;
    unheld.extend(numbering::changes(&level, &first_gids));
    // Most readers other than Tiled's own expect tilesets in the order of their numbers.
    let mut order: Vec<_> = (0..level.tilesets.len()).collect();
    order.sort_by_key(|&index| first_gids[index]);
    let mut renumbered = std::collections::HashMap::new();
    let ids = || level.objects().map(|(.., object)| object.id);
    let next_object_id = next_id(ids().chain(level.referred_ids()));
    renumbered.extend(ids().filter(|id| !(1..=GREATEST_ID).contains(id)).zip(next_object_id..));
    let layers = level.placed_layers();
    let mut writer = Writer {
        level: &level,
        routed_by_path: crate::format::routes::routed_by_path(&level),
        path,
        collision: collision.map_or(0, |index| first_gids[index]),
        values: values.map_or(0, |index| first_gids[index]),
        first_gids,
        infinite,
        next_layer_id: next_id(layers.iter().map(|placed| placed.layer.id)),
        properties: PropertyWriter { is_xml, renumbered, unheld },
    };
    let extras = MapExtras { bounds: if writer.infinite { level.bounds } else { CellRect::default() }, ..extras };
    let origin = [("parallaxoriginx", level.parallax_origin.x), ("parallaxoriginy", level.parallax_origin.y)];
    let map = model::Map {
        kind: "map".into(),
        version: "1.8".into(),
        orientation: "orthogonal".into(),
        renderorder: "right-down".into(),
        width: level.bounds.size().x.into(),
        height: level.bounds.size().y.into(),
        tilewidth: level.tile_size.x,
        tileheight: level.tile_size.y,
        infinite: writer.infinite,
        backgroundcolor: write_colour(level.background),
        class: String::new(),
        properties: writer.properties.write(&extras::with(&level.properties, Some(extras))),
        tilesets: order.into_iter().map(|index| writer.tileset(index, writer.first_gids[index])).collect(),
        layers: writer.layers(&level.layers),
        nextlayerid: writer.next_layer_id,
        nextobjectid: next_object_id + writer.properties.renumbered.len() as u64,
        rest: origin.into_iter().filter(|(_, at)| *at != 0.0).map(|(key, at)| (key.into(), at.into())).collect(),
    };
    let mut unheld = writer.properties.unheld;
    unheld
        .extend((!level.scaled_by_parallax.is_empty()).then(|| "Tiled does not scale layers by their parallax".into()));
    unheld.extend((!level.exports.is_empty()).then(|| "Tiled has no place for the level's list of exports".into()));
    progress::begin("spelling out the map", 0);
    let bytes = if is_xml {
        let (xml, lossy) = xml_out::from_json(serde_json::to_value(map).in_file(path)?);
        unheld.extend(
            lossy.then(|| "XML cannot hold control characters, so those in names and text are left out".into()),
        );
        xml.into_bytes()
    } else {
        json::to_bytes(&map, usize::MAX).in_file(path)?
    };
    check_bytes(bytes.len() as u64).in_file(path)?;
    write_atomically(path, &bytes)?;
    Ok(unheld.into_iter().collect())
}

/// Refuses a level that would be too large to read again, and says whether it takes an infinite map.
fn check_size(level: &Level) -> std::result::Result<bool, PastLimit> {
    let grids = level.placed_layers().into_iter().map(|placed| placed.layer).filter(|layer| layer.has_cells());
    let used: Vec<_> = grids.map(Layer::cell_bounds).collect();
    let whole = used.iter().fold(level.bounds, |all, used| all.union(used));
    let infinite = level.bounds.min != IVec2::ZERO || whole != level.bounds;
    check_area(whole.min.as_i64vec2(), whole.size().as_i64vec2())?;
    check_grids(used.into_iter().map(|used| if infinite { in_whole_chunks(used) } else { whole }))?;
    Ok(infinite)
}

fn in_whole_chunks(cells: CellRect) -> CellRect {
    let down = |cell: IVec2| cell.div_euclid(IVec2::splat(CHUNK)) * CHUNK;
    CellRect { min: down(cells.min), max: down(cells.max + CHUNK - 1) }
}

fn next_id(ids: impl Iterator<Item = u64>) -> u64 {
    ids.filter(|&id| id <= GREATEST_ID).max().unwrap_or(0) + 1
}

/// Takes the test sprites out of the level.
fn take_extras(level: &mut Level) -> MapExtras {
    let sprites = take_sprites(&mut level.layers);
    level.layers.retain(|layer| layer.id != SPRITE_LAYER || layer.content != Content::Objects(Vec::new()));
    MapExtras {
        format: MapExtras::FORMAT.into(),
        version: VERSION,
        solid: level.solid.clone(),
        bounds: level.bounds,
        world_position: level.world_position,
        preset: level.preset.clone(),
        physics: level.physics,
        sprites,
        guessed_start: level.guessed_start,
        entity_kinds: level.entity_kinds.clone(),
        accepted: level.accepted.clone(),
    }
}

/// Adds the tilesets that collision and number layers need, and returns their places.
fn add_markers(level: &mut Level, path: &Path) -> Result<(Option<usize>, Option<usize>)> {
    let contents: Vec<_> = level.placed_layers().into_iter().map(|placed| &placed.layer.content).collect();
    let has_collision = contents.iter().any(|content| matches!(content, Content::Collision(_)));
    let greatest = contents.iter().filter_map(|content| match content {
        Content::Values { grid, .. } => Some(grid.census().into_keys().next_back().unwrap_or(0)),
        _ => None,
    });
    let greatest = greatest.max();
    crate::limits::within("a layer's value", greatest.unwrap_or(0).into(), 0.0..=Tile::MOST_IDS.into())
        .in_file(path)?;
    let collision = has_collision.then(|| markers::collision(level.tile_size, path)).transpose()?;
    let values = greatest.map(|greatest| markers::values(greatest, level.tile_size, path)).transpose()?;
    let mut add = |tileset| {
        level.tilesets.push(Arc::new(tileset));
        level.tilesets.len() - 1
    };
    Ok((collision.map(&mut add), values.map(&mut add)))
}

impl Writer<'_> {
    pub fn gid(&self, tile: Tile) -> u32 {
        self.first_gids.get(tile.tileset()).map_or(0, |first| tile.flips().bits() << 29 | (first + tile.id()))
    }

    fn layers(&mut self, layers: &[Layer]) -> Vec<model::Layer> {
        layers.iter().map(|layer| self.layer(layer)).collect()
    }

    fn layer(&mut self, layer: &Layer) -> model::Layer {
        let marker = |first: u32, number: u32| if number == 0 { 0 } else { first + number - 1 };
        let of_kind = |kind: &str| model::Layer { kind: kind.into(), ..model::Layer::default() };
        let (holds, content) = match &layer.content {
            Content::Tiles(grid) => (Holds::Tiles, self.cells(grid, |tile| self.gid(tile))),
            Content::Collision(grid) => {
                (Holds::Collision, self.cells(grid, |block| marker(self.collision, block as u32)))
            }
            Content::Values { grid, legend } => {
                (Holds::Values(legend.clone()), self.cells(grid, |value| marker(self.values, value)))
            }
            Content::Objects(objects) => (Holds::Tiles, self.object_layer(objects)),
            Content::Image { image, repeat } => {
                let [imagewidth, imageheight] = image.size.to_array();
                let transparentcolor = write_colour(image.key);
                let image = paths::relative(&image.path, self.path);
                let repeatx = repeat.x;
                let repeaty = repeat.y;
                let rest = of_kind("imagelayer");
                (
                    Holds::Tiles,
                    model::Layer { image, imagewidth, imageheight, transparentcolor, repeatx, repeaty, ..rest },
                )
            }
            Content::Group(children) => {
                (Holds::Tiles, model::Layer { layers: Some(self.layers(children)), ..of_kind("group") })
            }
        };
        if layer.grid_size.is_some() && content.kind == "tilelayer" {
            let warning =
                format!("layer {:?} has a grid size of its own, but Tiled will draw it on the map's", layer.name);
            self.properties.unheld.insert(warning);
        }
        let extras = Some(LayerExtras { holds, grid_size: layer.grid_size }).filter(|it| *it != LayerExtras::default());
        let is_usable = (1..=GREATEST_ID).contains(&layer.id);
        self.next_layer_id += u64::from(!is_usable);
        model::Layer {
            id: if is_usable { layer.id } else { self.next_layer_id - 1 },
            name: layer.name.clone(),
            class: layer.kind.clone(),
            visible: Some(!layer.hidden),
            locked: layer.locked,
            opacity: Some(layer.opacity),
            tintcolor: write_colour(layer.tint),
            offsetx: layer.offset.x,
            offsety: layer.offset.y,
            parallaxx: Some(layer.parallax.x).filter(|&factor| factor != 1.0),
            parallaxy: Some(layer.parallax.y).filter(|&factor| factor != 1.0),
            properties: self.properties.write(&extras::with(&layer.properties, extras)),
            ..content
        }
    }

    fn cells<T: Copy + Default + Eq>(&self, grid: &Grid<T>, gid: impl Fn(T) -> u32) -> model::Layer {
        let data = |block: CellRect| {
            let mut row = vec![T::default(); block.size().x as usize];
            let mut gids = Vec::with_capacity(block.count() as usize);
            for y in block.min.y..block.max.y {
                grid.read_row(IVec2::new(block.min.x, y), &mut row);
                gids.extend(row.iter().map(|&cell| gid(cell)));
                progress::advance(row.len());
            }
            Some(if self.properties.is_xml { Data::Text(csv(&gids, row.len())) } else { Data::Gids(gids) })
        };
        let mut layer = model::Layer { kind: "tilelayer".into(), ..model::Layer::default() };
        let mut area = self.level.bounds;
        progress::begin("writing cells", area.count() as usize);
        if self.infinite {
            area = in_whole_chunks(area.union(&grid.bounds()));
            let used = in_whole_chunks(grid.extent());
            let blocks = CellRect { min: used.min / CHUNK, max: used.max / CHUNK }.cells();
            let blocks = blocks.map(|block| CellRect::new(block * CHUNK, IVec2::splat(CHUNK)));
            let chunk = |block: CellRect| {
                let (x, y) = block.min.as_i64vec2().into();
                model::Chunk {
                    x,
                    y,
                    width: CHUNK.into(),
                    height: CHUNK.into(),
                    data: data(block),
                    rest: model::Rest::new(),
                }
            };
            layer.chunks = Some(blocks.filter(|&block| grid.iter_in(block).next().is_some()).map(chunk).collect());
            layer.startx = Some(area.min.x);
            layer.starty = Some(area.min.y);
        } else {
            layer.data = data(area);
        }
        model::Layer { width: Some(area.size().x.into()), height: Some(area.size().y.into()), ..layer }
    }
}

/// A line for each row.
fn csv(gids: &[u32], width: usize) -> String {
    let mut text = String::with_capacity(2 * gids.len());
    for row in gids.chunks(width) {
        text.push('\n');
        // Writing to a string cannot fail.
        row.iter().for_each(|gid| _ = write!(text, "{gid},"));
    }
    text.pop();
    text + "\n"
}
