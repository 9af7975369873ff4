//! What every level must satisfy, so that nothing later meets a NaN, a zero size or a vast extent.

use glam::{DVec2, I64Vec2, UVec2};

use super::{Layer, Level, Object, Properties, Shape, Tile, Tileset, Value};
use crate::geometry::{CellRect, polygon};
use crate::limits::{self, within};

/// Cells along one side of a level, and from its origin.
const MOST_SIDE: i64 = 1 << 20;
pub const MOST_LAYERS: usize = 4096;
/// Groups within groups, and properties within properties.
pub const MOST_NESTING: usize = 16;
/// In one polygon or polyline.
const MOST_VERTICES: usize = 16_384;

/// Of one polygon's sides with each other. Each crossing adds a piece, and a small file can ask for a hundred million.
const MOST_CROSSINGS: usize = 1_000_000;

/// The block of cells with this corner and size, unless it is past the limits for a level.
pub fn check_area(min: I64Vec2, size: I64Vec2) -> Result<CellRect, String> {
    check_block(min, size, MOST_SIDE)
}

/// The same for part of a layer, which may begin at the far side of the farthest level.
pub fn check_part(min: I64Vec2, size: I64Vec2) -> Result<CellRect, String> {
    check_block(min, size, 2 * MOST_SIDE)
}

fn check_block(min: I64Vec2, size: I64Vec2, farthest: i64) -> Result<CellRect, String> {
    if size.min_element() < 0 || size.max_element() > MOST_SIDE || size.element_product() as u64 > limits::CELLS {
        let most = limits::CELLS;
        return Err(format!("{} by {} cells is past the limit of {most} cells, {MOST_SIDE} a side", size.x, size.y));
    }
    if min.min_element() < -farthest || min.max_element() > farthest {
        return Err(format!("cell ({}, {}) is past the limit of {farthest} cells from the origin", min.x, min.y));
    }
    Ok(CellRect::new(min.as_ivec2(), size.as_ivec2()))
}

fn check_point(name: &str, point: DVec2) -> Result<(), String> {
    point.to_array().into_iter().try_for_each(|value| within(name, value, limits::COORDINATE))
}

fn check_tile_size(size: UVec2) -> Result<(), String> {
    size.to_array().into_iter().try_for_each(|side| within("the tile size", side.into(), limits::TILE_SIZE))
}

fn check_properties(properties: &Properties) -> Result<(), String> {
    fn is_sound(value: &Value, depth: usize) -> bool {
        depth < MOST_NESTING
            && match value {
                Value::Float(number) => number.is_finite(),
                Value::List(values) => values.iter().all(|value| is_sound(value, depth + 1)),
                Value::Record { fields, .. } => fields.values().all(|value| is_sound(value, depth + 1)),
                _ => true,
            }
    }
    match properties.iter().find(|(_, value)| !is_sound(value, 0)) {
        Some((name, _)) => Err(format!("property {name:?} is not a finite number, or nests past {MOST_NESTING} deep")),
        None => Ok(()),
    }
}

impl Object {
    fn validate(&self) -> Result<(), String> {
        let points = if let Shape::Polygon(points) | Shape::Polyline(points) = &self.shape { &points[..] } else { &[] };
        let check = || {
            check_point("its position", self.position)?;
            check_point("its size", self.size)?;
            within("its rotation", self.rotation, -1e6..=1e6)?;
            within("its number of vertices", points.len() as f64, 0.0..=MOST_VERTICES as f64)?;
            points.iter().try_for_each(|&point| check_point("a vertex", point))?;
            if matches!(self.shape, Shape::Polygon(_)) && polygon::crosses_itself_over(points, MOST_CROSSINGS) {
                return Err(format!("its sides cross each other past the limit of {MOST_CROSSINGS} times"));
            }
            self.placed_sprite(DVec2::ZERO).map_or(Ok(()), |sprite| sprite.validate())?;
            check_properties(&self.properties)
        };
        check().map_err(|cause| format!("object {}: {cause}", self.id))
    }
}

impl Tileset {
    fn validate(&self) -> Result<(), String> {
        check_point("its offset", self.offset)?;
        check_point("its tile size", self.tile_size.as_dvec2())?;
        let ids = self.tiles.last_key_value().map_or(0, |(id, _)| id.saturating_add(1)).max(self.count);
        within("its number of tiles", ids.max(self.columns).into(), 0.0..=Tile::MOST_IDS.into())?;
        for info in self.tiles.values() {
            info.shapes.iter().try_for_each(Object::validate)?;
            info.region
                .iter()
                .flat_map(|region| region.corners())
                .try_for_each(|it| check_point("a tile's region", it))?;
            check_properties(&info.properties)?;
        }
        check_properties(&self.properties)
    }
}

impl Layer {
    fn validate(&self, depth: usize) -> Result<(), String> {
        within("its depth in groups", depth as f64, 0.0..=MOST_NESTING as f64)?;
        within("its opacity", self.opacity, 0.0..=1.0)?;
        check_point("its offset", self.offset)?;
        check_point("its parallax", self.parallax)?;
        self.grid_size.map_or(Ok(()), check_tile_size)?;
        self.objects().iter().try_for_each(Object::validate)?;
        check_properties(&self.properties)
    }
}

impl Level {
    /// Names the first thing that is out of its range.
    pub fn validate(&self) -> Result<(), String> {
        check_tile_size(self.tile_size)?;
        if check_area(self.bounds.min.as_i64vec2(), self.bounds.size().as_i64vec2())?.is_empty() {
            return Err("the level has no cells: its width or height is 0".into());
        }
        check_point("the world position", self.world_position)?;
        check_properties(&self.properties)?;
        self.physics.validate()?;
        within("the number of tilesets", self.tilesets.len() as f64, 0.0..=Tile::MOST_TILESETS as f64)?;
        for tileset in &self.tilesets {
            tileset.validate().map_err(|cause| format!("tileset {:?}: {cause}", tileset.name))?;
        }
        let layers = self.placed_layers();
        within("the number of layers", layers.len() as f64, 0.0..=MOST_LAYERS as f64)?;
        for placed in layers {
            let layer = placed.layer;
            layer.validate(placed.parents.len()).map_err(|cause| format!("layer {:?}: {cause}", layer.name))?;
        }
        for kind in &self.entity_kinds {
            check_point("an entity kind's size", kind.size)?;
            check_properties(&kind.properties)?;
        }
        let mut accepted = self.accepted.iter().flat_map(|accepted| accepted.area.corners());
        accepted.try_for_each(|corner| check_point("an accepted finding's area", corner))
    }
}
