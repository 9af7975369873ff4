//! What every level must satisfy, so that nothing later meets a NaN, a zero size or a vast extent.

use std::fmt;

use glam::{DVec2, I64Vec2, UVec2};

use super::{
    Accepted, Content, Layer, Level, Object, Properties, SPRITE_LAYER, Shape, TerrainSet, Tile, Tileset, Value,
};
use crate::geometry::{CellRect, polygon};
use crate::limits::{self, OutOfRange, within};
use crate::sim::InvalidPhysics;

/// Cells along one side of a level, and from its origin.
const MOST_SIDE: i64 = 1 << 20;
pub const MOST_LAYERS: usize = 4096;
/// Groups within groups, and properties within properties.
pub const MOST_NESTING: usize = 16;
/// In one polygon or polyline.
const MOST_VERTICES: usize = 16_384;

/// Of one polygon's sides with each other. Each crossing adds a piece, and a small file can ask for a hundred million.
const MOST_CROSSINGS: usize = 1_000_000;

/// A part of a level, as an error names it.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Level(String),
    Layer(String),
    Tileset(String),
    TerrainSet(String),
    Tile(u32),
    Object(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(name) => write!(f, "level {name:?}"),
            Self::Layer(name) => write!(f, "layer {name:?}"),
            Self::Tileset(name) => write!(f, "tileset {name:?}"),
            Self::TerrainSet(name) => write!(f, "terrain set {name:?}"),
            Self::Tile(id) => write!(f, "tile {id}"),
            Self::Object(id) => write!(f, "object {id}"),
        }
    }
}

/// What is wrong with a level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InvalidLevel {
    #[error("{0}: {1}")]
    In(Place, Box<Self>),
    #[error(transparent)]
    Value(#[from] OutOfRange),
    #[error(transparent)]
    Physics(#[from] InvalidPhysics),
    #[error("the level has no cells: its width or height is 0")]
    NoCells,
    #[error("{} by {} cells is past the limit of {most} cells, {MOST_SIDE} a side", .0.x, .0.y, most = limits::CELLS)]
    TooLarge(I64Vec2),
    #[error("cell ({}, {}) is past the limit of {farthest} cells from the origin", cell.x, cell.y)]
    TooFar { cell: I64Vec2, farthest: i64 },
    #[error("property {0:?} is not a finite number, or nests past {MOST_NESTING} deep")]
    Property(String),
    #[error("its sides cross each other past the limit of {MOST_CROSSINGS} times")]
    Crossings,
    #[error("tile {0} is marked with a terrain that the set does not have")]
    Marks(u32),
    #[error("{0:?} is not the symbol of a block")]
    BlockSymbol(char),
    #[error("the solid rule names a layer {name:?}, but {choice}")]
    RuleLayer { name: String, choice: LayerChoice },
    #[error("{0:?} in the solid rule is not a tile's number, or a range such as 26-77")]
    RuleNumber(String),
}

impl InvalidLevel {
    fn inside(self, place: Place) -> Self {
        Self::In(place, Box::new(self))
    }
}

/// The names of the layers that a rule could make solid. It reads as the end of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerChoice {
    layers: Vec<String>,
    /// Of a text level, which stand in for its one layer.
    characters: Vec<String>,
}

impl fmt::Display for LayerChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ");
        match (&self.characters[..], &self.layers[..]) {
            ([], []) => f.write_str("it has no layers to choose from"),
            ([], layers) => write!(f, "its layers are {}", list(layers)),
            (characters, _) => write!(f, "its characters are {}", list(characters)),
        }
    }
}

/// The block of cells with this corner and size, unless it is past the limits for a level.
pub fn check_area(min: I64Vec2, size: I64Vec2) -> Result<CellRect, InvalidLevel> {
    check_block(min, size, MOST_SIDE)
}

/// The same for part of a layer, which may begin at the far side of the farthest level.
pub fn check_part(min: I64Vec2, size: I64Vec2) -> Result<CellRect, InvalidLevel> {
    check_block(min, size, 2 * MOST_SIDE)
}

fn check_block(min: I64Vec2, size: I64Vec2, farthest: i64) -> Result<CellRect, InvalidLevel> {
    if size.min_element() < 0 || size.max_element() > MOST_SIDE || size.element_product() as u64 > limits::CELLS {
        return Err(InvalidLevel::TooLarge(size));
    }
    if min.min_element() < -farthest || min.max_element() > farthest {
        return Err(InvalidLevel::TooFar { cell: min, farthest });
    }
    Ok(CellRect::new(min.as_ivec2(), size.as_ivec2()))
}

fn check_point(name: &str, point: DVec2) -> Result<(), OutOfRange> {
    point.to_array().into_iter().try_for_each(|value| within(name, value, limits::COORDINATE))
}

fn check_tile_size(size: UVec2) -> Result<(), OutOfRange> {
    size.to_array().into_iter().try_for_each(|side| within("the tile size", side.into(), limits::TILE_SIZE))
}

fn check_properties(properties: &Properties) -> Result<(), InvalidLevel> {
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
        Some((name, _)) => Err(InvalidLevel::Property(name.clone())),
        None => Ok(()),
    }
}

impl Object {
    fn validate(&self) -> Result<(), InvalidLevel> {
        let points = if let Shape::Polygon(points) | Shape::Polyline(points) = &self.shape { &points[..] } else { &[] };
        let check = || {
            check_point("its position", self.position)?;
            check_point("its size", self.size)?;
            within("its rotation", self.rotation, -1e6..=1e6)?;
            within("its number of vertices", points.len() as f64, 0.0..=MOST_VERTICES as f64)?;
            points.iter().try_for_each(|&point| check_point("a vertex", point))?;
            if matches!(self.shape, Shape::Polygon(_)) && polygon::crosses_itself_over(points, MOST_CROSSINGS) {
                return Err(InvalidLevel::Crossings);
            }
            self.placed_sprite(DVec2::ZERO).map_or(Ok(()), |sprite| sprite.validate())?;
            self.platform(DVec2::ZERO).iter().try_for_each(|platform| platform.validate())?;
            check_properties(&self.properties)
        };
        check().map_err(|cause| cause.inside(Place::Object(self.id)))
    }
}

impl TerrainSet {
    fn validate(&self) -> Result<(), InvalidLevel> {
        within("its number of terrains", self.terrains.len() as f64, 0.0..=Self::MOST_TERRAINS as f64)?;
        let is_unknown = |&number: &u8| usize::from(number) > self.terrains.len();
        if let Some((&id, _)) = self.marks.iter().find(|(_, marks)| marks.0.iter().any(is_unknown)) {
            return Err(InvalidLevel::Marks(id));
        }
        for art in &self.terrains {
            within("a terrain's weight", art.weight.unwrap_or(1.0), Tileset::WEIGHTS)?;
            check_properties(&art.properties)?;
            let mut symbols = art.blocks.keys().chain(art.under.keys());
            if let Some(&symbol) = symbols.find(|&&symbol| super::Block::from_symbol(symbol).is_none()) {
                return Err(InvalidLevel::BlockSymbol(symbol));
            }
        }
        check_properties(&self.properties)
    }
}

impl Tileset {
    fn validate(&self) -> Result<(), InvalidLevel> {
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
            within("a tile's weight", info.weight.unwrap_or(1.0), Self::WEIGHTS)?;
        }
        for set in &self.terrain_sets {
            set.validate().map_err(|cause| cause.inside(Place::TerrainSet(set.name.clone())))?;
        }
        check_properties(&self.properties)
    }
}

impl Accepted {
    pub(crate) fn validate(&self) -> Result<(), InvalidLevel> {
        check_area(I64Vec2::ZERO, self.level_size.unwrap_or_default().as_i64vec2())?;
        Ok(self.area.corners().into_iter().try_for_each(|corner| check_point("an accepted finding's area", corner))?)
    }
}

impl Layer {
    fn validate(&self, depth: usize) -> Result<(), InvalidLevel> {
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
    pub fn validate(&self) -> Result<(), InvalidLevel> {
        check_tile_size(self.tile_size)?;
        if check_area(self.bounds.min.as_i64vec2(), self.bounds.size().as_i64vec2())?.is_empty() {
            return Err(InvalidLevel::NoCells);
        }
        check_point("the world position", self.world_position)?;
        check_properties(&self.properties)?;
        self.physics.validate()?;
        within("the number of tilesets", self.tilesets.len() as f64, 0.0..=Tile::MOST_TILESETS as f64)?;
        for tileset in &self.tilesets {
            tileset.validate().map_err(|cause| cause.inside(Place::Tileset(tileset.name.clone())))?;
        }
        let layers = self.placed_layers();
        within("the number of layers", layers.len() as f64, 0.0..=MOST_LAYERS as f64)?;
        for placed in layers {
            let layer = placed.layer;
            layer.validate(placed.parents.len()).map_err(|cause| cause.inside(Place::Layer(layer.name.clone())))?;
        }
        let platforms = self.objects().filter(|(.., object)| object.route.is_some()).count();
        within("the number of moving platforms", platforms as f64, limits::PLATFORMS)?;
        for kind in &self.entity_kinds {
            check_point("an entity kind's size", kind.size)?;
            check_properties(&kind.properties)?;
        }
        self.accepted.iter().try_for_each(Accepted::validate)
    }

    pub fn layer_choice(&self) -> LayerChoice {
        let is_usable = |layer: &&Layer| {
            layer.id != SPRITE_LAYER && !matches!(layer.content, Content::Image { .. } | Content::Collision(_))
        };
        let usable = self.placed_layers().into_iter().map(|placed| placed.layer).filter(is_usable);
        let characters = self.characters().into_iter().map(String::from).collect();
        LayerChoice { layers: usable.map(|layer| layer.name.clone()).collect(), characters }
    }
}
