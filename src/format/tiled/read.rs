//! From Tiled's map to a level.

use std::path::Path;

use glam::{BVec2, DVec2, I64Vec2, IVec2, UVec2};

use super::classes::Owner;
use super::data::Gids;
use super::error::TiledError;
use super::extras::{self, Holds, LayerExtras, MapExtras};
use super::palette::Palette;
use super::parse::parse;
use super::properties::read_colour;
use super::reader::{Legend, Reader};
use super::{markers, model};
use crate::format::error::InFile;
use crate::format::ron_text::VERSION;
use crate::format::{Cache, FormatError, Opened, Result, paths};
use crate::geometry::CellRect;
use crate::level::{Block, Content, Grid, Layer, Level, Link, MOST_NESTING, Place, check_area, start};
use crate::progress;

pub fn read(text: &str, path: &Path, cache: &Cache) -> Result<Opened> {
    read_with_legend(text, path, cache).map(|(opened, _)| opened)
}

pub fn read_with_legend(text: &str, path: &Path, cache: &Cache) -> Result<(Opened, Legend)> {
    let map: model::Map = parse(text, path, "map")?;
    if !map.orientation.is_empty() && !map.orientation.eq_ignore_ascii_case("orthogonal") {
        return Err(FormatError::new(
            path,
            format!("the map is {}, and only orthogonal maps can be opened", map.orientation),
        ));
    }
    let size = I64Vec2::new(map.width, map.height);
    let header =
        check_area(I64Vec2::ZERO, if map.infinite { size.clamp(I64Vec2::ONE, I64Vec2::splat(256)) } else { size });
    let mut level = Level::bare(paths::stem(path), UVec2::new(map.tilewidth, map.tileheight), header.in_file(path)?);
    let mut reader = Reader { path: path.into(), absolute: paths::absolute(path), size, ..Reader::default() };
    reader.unread.in_map(&map);
    reader.read_project(cache)?;
    reader.read_tilesets(&map.tilesets, level.tile_size)?;
    level.layers = reader.layers(&map.layers, 0).in_file(path)?;
    reader.complete_tiles().in_file(path)?;
    reader.note_shape_templates();
    let legend = reader.legend((!map.infinite).then(|| level.bounds.size()));
    level.link = Some(Link { origins: std::mem::take(&mut reader.origins).into(), ..Link::default() });
    level.tilesets = reader.palette.finish(&mut reader.warnings);
    level.background = read_colour(&map.backgroundcolor);
    level.properties = reader.stated(&map.properties, &map.rest, path);
    let extras: Option<MapExtras> = extras::take(&mut level.properties).in_file(path)?;
    reader.classes.complete(Owner::Map, &map.class, &mut level.properties).in_file(path)?;
    if map.infinite {
        let stored = extras.as_ref().map_or(CellRect::default(), |extras| extras.bounds);
        let layers = level.placed_layers().into_iter().filter(|placed| placed.layer.grid_size.is_none());
        let used = layers.fold(stored, |all, placed| all.union(&placed.layer.cell_bounds()));
        level.bounds = if used.is_empty() { level.bounds } else { used };
        if level.bounds.min == IVec2::ZERO && extras.is_none() {
            reader.unread.name("that the map is infinite");
        }
    }
    let guessed_physics = extras.is_none();
    extras.map_or(Ok(()), |extras| restore(extras, &mut level)).in_file(path)?;
    reader.declare_kinds(&map.layers, &mut level);
    level.parallax_origin = parallax_origin(&map.rest);
    reader.warnings.extend(reader.classes.warning());
    let opened = Opened {
        warnings: reader.warnings,
        missing: reader.palette.missing.into_iter().collect(),
        dropped: reader.unread.into_warnings(),
        files: reader.files,
        guessed_physics,
        ..Opened::new(level)
    };
    Ok((opened, legend))
}

/// XML gives its numbers as text, and Lua as a point.
fn parallax_origin(rest: &model::Rest) -> DVec2 {
    DVec2::from(["x", "y"].map(|axis| {
        let stated =
            rest.get(&format!("parallaxorigin{axis}")).or(rest.get("parallaxorigin").map(|point| &point[axis]));
        let number = stated.and_then(|it| it.as_f64().or_else(|| it.as_str()?.trim().parse().ok()));
        number.filter(|number| crate::limits::COORDINATE.contains(number)).unwrap_or(0.0)
    }))
}

fn restore(extras: MapExtras, level: &mut Level) -> std::result::Result<(), TiledError> {
    if extras.version > VERSION {
        return Err(TiledError::NewerSettings(extras.version));
    }
    level.solid = extras.solid;
    level.world_position = extras.world_position;
    level.physics = extras.physics;
    level.preset = extras.preset;
    level.guessed_start = extras.guessed_start;
    level.entity_kinds = extras.entity_kinds;
    level.accepted = extras.accepted;
    extras.sprites.into_iter().for_each(|sprite| start::add_sprite(level, sprite));
    Ok(())
}

impl Reader {
    fn layers(&mut self, layers: &[model::Layer], depth: usize) -> std::result::Result<Vec<Layer>, TiledError> {
        if depth > MOST_NESTING {
            return Err(TiledError::TooDeep);
        }
        let named = |layer: &model::Layer, cause: TiledError| {
            if layer.kind == "group" { cause } else { cause.inside(Place::Layer(layer.name.clone())) }
        };
        layers.iter().map(|layer| self.layer(layer, depth).map_err(|cause| named(layer, cause))).collect()
    }

    fn layer(&mut self, source: &model::Layer, depth: usize) -> std::result::Result<Layer, TiledError> {
        let mut properties = self.stated(&source.properties, &source.rest, &self.path);
        let LayerExtras { holds, grid_size } = extras::take(&mut properties)?.unwrap_or_default();
        self.classes.complete(Owner::Layer, &source.class, &mut properties)?;
        let content = match (source.kind.to_lowercase().as_str(), holds) {
            ("tilelayer", Holds::Tiles) => Content::Tiles(self.grid(source, Palette::tile)?),
            ("tilelayer", Holds::Collision) => Content::Collision(self.grid(source, |palette, gid| {
                Ok(palette.marker(gid).map_or(Block::Solid, |(id, flips)| markers::block(id, flips)))
            })?),
            ("tilelayer", Holds::Values(legend)) => {
                let grid = self.grid(source, |palette, gid| Ok(palette.marker(gid).map_or(1, |(id, _)| id + 1)))?;
                Content::Values { grid, legend }
            }
            ("objectgroup", _) => Content::Objects(self.layer_objects(source)?),
            ("imagelayer", _) => {
                let size = UVec2::new(source.imagewidth, source.imageheight);
                let image = super::read_tilesets::image(&source.image, size, &source.transparentcolor, &self.path);
                Content::Image { image: image.unwrap_or_default(), repeat: BVec2::new(source.repeatx, source.repeaty) }
            }
            ("group", _) => Content::Group(self.layers(source.layers.as_deref().unwrap_or_default(), depth + 1)?),
            _ => return Err(TiledError::LayerType(source.kind.clone())),
        };
        let offset = DVec2::new(source.offsetx, source.offsety);
        // Before it had offsets, Tiled placed layers by x and y: images in pixels, and tiles in cells.
        let moved = match content {
            Content::Image { .. } if offset == DVec2::ZERO => DVec2::new(source.x, source.y),
            Content::Image { .. } | Content::Objects(_) | Content::Group(_) => DVec2::ZERO,
            _ => DVec2::new(source.x, source.y) * self.palette.tile_size.as_dvec2(),
        };
        Ok(Layer {
            kind: source.class.clone(),
            hidden: source.visible == Some(false),
            locked: source.locked,
            opacity: source.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: read_colour(&source.tintcolor),
            offset: offset + moved,
            parallax: DVec2::new(source.parallaxx.unwrap_or(1.0), source.parallaxy.unwrap_or(1.0)),
            grid_size,
            properties,
            ..Layer::new(self.layer_ids.unique(source.id), &source.name, content)
        })
    }

    fn grid<T: Copy + Default + Eq>(
        &mut self,
        layer: &model::Layer,
        cell_of: impl Fn(&mut Palette, u32) -> std::result::Result<T, TiledError>,
    ) -> std::result::Result<Grid<T>, TiledError> {
        let size = I64Vec2::new(layer.width.unwrap_or(self.size.x), layer.height.unwrap_or(self.size.y));
        let chunks = layer.chunks.iter().flatten();
        let chunks = chunks.map(|it| (I64Vec2::new(it.x, it.y), I64Vec2::new(it.width, it.height), &it.data));
        let mut grid = Grid::default();
        let mut latest = (0, T::default());
        self.budget.start_layer();
        let rows = chunks.clone().map(|(_, size, _)| size.y).chain(layer.data.as_ref().map(|_| size.y));
        progress::begin("reading cells", rows.fold(0, i64::saturating_add) as usize);
        let start = I64Vec2::new(layer.startx.unwrap_or(0).into(), layer.starty.unwrap_or(0).into());
        for (corner, size, data) in chunks.chain([(start, size, &layer.data)]) {
            let Some(data) = data else { continue };
            let block = self.budget.claim(corner, size)?;
            let mut gids = Gids::new(data, &layer.encoding, &layer.compression)?;
            let mut numbers = vec![0; size.x as usize];
            let mut cells = vec![T::default(); size.x as usize];
            for y in (block.min.y..block.max.y).filter(|_| size.x > 0) {
                gids.fill(&mut numbers)?;
                for (&gid, cell) in numbers.iter().zip(&mut cells) {
                    if gid != latest.0 && !Palette::is_empty(gid) {
                        latest = (gid, cell_of(&mut self.palette, gid)?);
                    }
                    *cell = if gid == latest.0 { latest.1 } else { T::default() };
                }
                grid.set_row(IVec2::new(block.min.x, y), &cells);
                progress::advance(1);
            }
            gids.finish()?;
        }
        Ok(grid)
    }
}
