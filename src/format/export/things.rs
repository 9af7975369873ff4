//! What a collision map takes from the level besides collision: its player, objects, properties and art.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::DVec2;

use crate::collision::Terrain;
use crate::collision::map::data::{ArtFrame, ArtLayer, FeltSurface, MapData, ObjectData, PlacedBody, PlacedFrame};
use crate::collision::map::{Property, Units};
use crate::format::paths;
use crate::geometry::{Rect, cell_rect};
use crate::level::{Content, ImageRef, Level, Properties, Shape, Tile, Value, roles};
use crate::movement::PlayerSettings;
use crate::sim::Role;

fn property(value: &Value, units: Units) -> Property {
    match value {
        Value::Bool(value) => Property::Bool(*value),
        Value::Int(value) => Property::Int(*value),
        Value::Object(id) => Property::Int(*id as i64),
        Value::Float(value) => Property::Float(*value),
        Value::Text(text) | Value::File(text) => Property::Text(text.clone()),
        Value::Colour(colour) => Property::Text(format!("#{:08x}", u32::from_be_bytes(colour.0))),
        Value::List(values) => Property::List(values.iter().map(|value| property(value, units)).collect()),
        Value::Record { fields, .. } => {
            let mut fields = properties(fields, units);
            // Beside its own fields, which games already read as they were written.
            if let Some(at) = value.as_point().map(|point| units.point_from_pixels(point)) {
                fields.entry("at".into()).or_insert(Property::List(at.map(Property::Float).into()));
            }
            Property::Record(fields)
        }
    }
}

fn properties(all: &Properties, units: Units) -> BTreeMap<String, Property> {
    all.iter().map(|(name, value)| (name.clone(), property(value, units))).collect()
}

/// All that a `Player` needs. The start of another editor's map is left out if it is only our guess.
pub(super) fn add_player(map: &mut MapData, level: &Level, terrain: &Terrain) {
    let units = map.units();
    let physics = level.player_physics();
    let scaled = |pixels: f64| pixels / units.pixels_per_unit;
    map.body = roles::player(level).filter(|_| !level.guessed_start || level.link.is_none()).map(|player| {
        let spec = player.physics(&level.physics).spec();
        PlacedBody::new(
            spec.shape,
            units.rect_from_pixels(Rect::new(player.bounds.min(), spec.size)),
            scaled(spec.bevel),
        )
    });
    map.hz = Some(physics.hz);
    map.substeps = Some(physics.substeps);
    map.gravity = Some(units.point_from_pixels(DVec2::Y * physics.gravity)[1]);
    map.player = Some(PlayerSettings::of(&physics.movement()).converted(scaled));
    map.surface = Some(FeltSurface::of(terrain));
}

/// Of the test sprites only the player means anything to a game, and only where the designer put it.
pub(super) fn add_objects(map: &mut MapData, level: &Level) {
    let units = map.units();
    map.world_position = units.point_from_pixels(level.world_position);
    map.properties = properties(&level.properties, units);
    for placed in level.placed_layers() {
        for object in placed.layer.objects() {
            let kind = match object.sprite {
                None => object.kind.clone(),
                Some(sprite) if sprite.role == Role::Player && !level.guessed_start && level.link.is_none() => {
                    "player".into()
                }
                Some(_) => continue,
            };
            let (shape, is_outline) = match object.shape {
                Shape::Rect => ("rect", false),
                Shape::Ellipse => ("ellipse", false),
                Shape::Point => ("point", false),
                Shape::Polygon(_) => ("polygon", true),
                Shape::Polyline(_) => ("polyline", true),
                Shape::Tile(_) => ("tile", false),
                Shape::Text(_) => ("text", false),
            };
            let is_outline = is_outline || object.rotation != 0.0;
            let bounds = if is_outline { object.bounds() } else { Rect::new(object.position, object.size) };
            let Rect { x, y, w, h } = units.rect_from_pixels(bounds.moved(placed.offset));
            // In the order drawn, whichever way is up: a polyline is often a route.
            let points = object.points().into_iter().map(|point| units.point_from_pixels(point + placed.offset));
            let trigger = roles::trigger(level, object, placed.offset);
            map.objects.push(ObjectData {
                id: object.id,
                name: object.name.clone(),
                kind,
                layer: placed.layer.name.clone(),
                shape: shape.into(),
                x,
                y,
                w,
                h,
                rotation: object.rotation,
                points: points.filter(|_| is_outline).collect(),
                properties: properties(&object.properties, units),
                role: trigger.map(|trigger| trigger.role),
                launch: trigger.filter(|it| it.launch != DVec2::ZERO).map(|it| units.point_from_pixels(it.launch)),
            });
        }
    }
}

/// The visible tile layers, image layers and upright tile objects, each picture with the rectangle that it covers.
pub(super) fn add_art(map: &mut MapData, level: &Level, file: &Path) {
    let units = map.units();
    let mut frames = Vec::new();
    let mut known = HashMap::new();
    let frame = |tileset: &str, id, image: &ImageRef, source| ArtFrame {
        tileset: tileset.into(),
        id,
        image: paths::relative(&image.path, file),
        source,
    };
    for placed in level.placed_layers().into_iter().filter(|placed| !placed.hidden) {
        let place = |frame: usize, area: Rect, flips: u32| {
            let Rect { x, y, w, h } = units.rect_from_pixels(area.moved(placed.offset));
            PlacedFrame { frame, at: [x, y, w, h], flips: flips as u8, object: None }
        };
        let mut place_tile = |tile: Tile, area: Rect| {
            let index = *known.entry((tile.tileset(), tile.id())).or_insert_with(|| {
                let tileset = level.tilesets.get(tile.tileset())?;
                let (image, source) = tileset.image_of(tile.id())?;
                frames.push(frame(&tileset.name, tile.id(), image, source));
                Some(frames.len() - 1)
            });
            Some(place(index?, area, tile.flips().bits()))
        };
        let tiles: Vec<_> = match &placed.layer.content {
            Content::Tiles(grid) => {
                let mut cells: Vec<_> = grid.iter().collect();
                cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
                let drawn = |(cell, tile): (_, Tile)| {
                    place_tile(tile, level.tilesets.get(tile.tileset())?.placement(tile, cell_rect(cell, placed.cell)))
                };
                cells.into_iter().filter_map(drawn).collect()
            }
            Content::Objects(objects) => {
                let upright = objects.iter().filter(|object| !object.hidden && object.rotation == 0.0);
                let drawn = upright.filter_map(|object| match object.shape {
                    Shape::Tile(tile) => {
                        let whole = Rect::new(object.position, object.size);
                        let picture = place_tile(tile, level.tilesets.get(tile.tileset())?.picture_in(tile, whole))?;
                        Some(PlacedFrame { object: Some(object.id), ..picture })
                    }
                    _ => None,
                });
                drawn.collect()
            }
            Content::Image { image, .. } => {
                let whole = Rect::new(DVec2::ZERO, image.size.as_dvec2());
                frames.push(frame("", 0, image, whole));
                vec![place(frames.len() - 1, whole, 0)]
            }
            _ => continue,
        };
        if !tiles.is_empty() {
            map.art.push(ArtLayer { name: placed.layer.name.clone(), opacity: placed.opacity, tiles });
        }
    }
    map.frames = frames;
}
