//! Layers as a file holds them: one flat list, in which each names its group.

use std::sync::Arc;

use glam::{BVec2, DVec2, UVec2};
use serde::{Deserialize, Serialize};

use super::rows::Rows;
use crate::format::limits::{CellBudget, PastLimit, check_grids};
use crate::level::auto::AutoRules;
use crate::level::{
    Block, Colour, Content, ImageRef, IntValue, Layer, LayerId, Level, MOST_LAYERS, MOST_NESTING, Object, Place,
    Properties, Tile, is_default,
};

/// It has one of `collision`, `tiles`, `values`, `objects` and `image`, or with none is a group.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LayerFile {
    id: LayerId,
    name: String,
    /// The id of a group that comes before it.
    #[serde(skip_serializing_if = "is_default")]
    group: Option<LayerId>,
    #[serde(skip_serializing_if = "is_default")]
    kind: String,
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    locked: bool,
    #[serde(skip_serializing_if = "is_default")]
    opacity: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    tint: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    offset: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    parallax: Option<DVec2>,
    #[serde(skip_serializing_if = "is_default")]
    grid_size: Option<UVec2>,
    #[serde(skip_serializing_if = "is_default")]
    properties: Properties,
    #[serde(skip_serializing_if = "is_default")]
    legend: Vec<IntValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    collision: Option<Rows<Block>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Rows<Tile>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Rows<u32>>,
    #[serde(skip_serializing_if = "is_default")]
    objects: Option<Vec<Object>>,
    #[serde(skip_serializing_if = "is_default")]
    image: Option<ImageRef>,
    #[serde(skip_serializing_if = "is_default")]
    repeat: (bool, bool),
    #[serde(skip_serializing_if = "is_default")]
    rules: Option<Arc<AutoRules>>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadLayers {
    #[error("{0}: {1}")]
    In(Place, Box<Self>),
    #[error("its {0} layers are past the limit of {MOST_LAYERS}")]
    TooMany(usize),
    #[error("another layer also has the id {0}")]
    IdTwice(LayerId),
    #[error("no group {0} comes before it, or groups nest past {MOST_NESTING} deep")]
    NoGroup(LayerId),
    #[error("it may have only one of collision, tiles, values, objects and image")]
    MixedContent,
    #[error("its rules have a number that is not finite, or an opacity outside 0 to 1")]
    Rules,
    #[error(transparent)]
    Limit(#[from] PastLimit),
}

pub(super) fn to_file(level: &Level) -> Result<Vec<LayerFile>, PastLimit> {
    let layers = level.placed_layers();
    let grids = || layers.iter().map(|placed| placed.layer).filter(|layer| layer.has_cells());
    // Blank rows make a file merge well, but with many large layers would take it past what can be read.
    let has_blanks =
        check_grids(grids().map(|layer| level.bounds_in(layer.grid_size).union(&layer.cell_bounds()))).is_ok();
    if !has_blanks {
        check_grids(grids().map(Layer::cell_bounds))?;
    }
    let one = |layer: &Layer, group: Option<LayerId>| {
        let mut file = LayerFile {
            id: layer.id,
            name: layer.name.clone(),
            group,
            kind: layer.kind.clone(),
            hidden: layer.hidden,
            locked: layer.locked,
            opacity: Some(layer.opacity).filter(|&opacity| opacity != 1.0),
            tint: layer.tint,
            offset: layer.offset,
            parallax: Some(layer.parallax).filter(|&parallax| parallax != DVec2::ONE),
            grid_size: layer.grid_size,
            properties: layer.properties.clone(),
            rules: layer.rules.clone(),
            ..LayerFile::default()
        };
        let area = if has_blanks { level.bounds_in(layer.grid_size) } else { layer.cell_bounds() };
        match &layer.content {
            Content::Collision(grid) => file.collision = Some(Rows::of(grid, area)),
            Content::Tiles(grid) => file.tiles = Some(Rows::of(grid, area)),
            Content::Values { grid, legend } => {
                file.values = Some(Rows::of(grid, area));
                file.legend = legend.clone();
            }
            Content::Objects(objects) => file.objects = Some(objects.clone()),
            Content::Image { image, repeat } => {
                file.image = Some(image.clone());
                file.repeat = (repeat.x, repeat.y);
            }
            Content::Group(_) => {}
        }
        file
    };
    Ok(layers.iter().map(|placed| one(placed.layer, placed.parents.last().map(|group| group.id))).collect())
}

pub(super) fn from_file(files: Vec<LayerFile>) -> Result<Vec<Layer>, BadLayers> {
    if files.len() > MOST_LAYERS {
        return Err(BadLayers::TooMany(files.len()));
    }
    let mut layers = Vec::new();
    let mut budget = CellBudget::default();
    let mut ids = std::collections::HashSet::new();
    for file in files {
        let name = file.name.clone();
        let group = file.group;
        let add = || -> Result<(), BadLayers> {
            if !ids.insert(file.id) {
                return Err(BadLayers::IdTwice(file.id));
            }
            let siblings = match group {
                None => &mut layers,
                Some(id) => children_of(&mut layers, id, MOST_NESTING).ok_or(BadLayers::NoGroup(id))?,
            };
            siblings.push(file.into_layer(&mut budget)?);
            Ok(())
        };
        add().map_err(|cause| BadLayers::In(Place::Layer(name), Box::new(cause)))?;
    }
    Ok(layers)
}

fn children_of(layers: &mut [Layer], id: LayerId, depth: usize) -> Option<&mut Vec<Layer>> {
    let deeper = depth.checked_sub(1)?;
    layers.iter_mut().rev().find_map(|layer| match &mut layer.content {
        Content::Group(children) => {
            if layer.id == id {
                Some(children)
            } else {
                children_of(children, id, deeper)
            }
        }
        _ => None,
    })
}

impl LayerFile {
    fn into_layer(self, budget: &mut CellBudget) -> Result<Layer, BadLayers> {
        if self.rules.as_ref().is_some_and(|rules| !rules.is_sound()) {
            return Err(BadLayers::Rules);
        }
        let content = match (self.collision, self.tiles, self.values, self.objects, self.image) {
            (Some(rows), None, None, None, None) => Content::Collision(rows.into_grid(budget)?),
            (None, Some(rows), None, None, None) => Content::Tiles(rows.into_grid(budget)?),
            (None, None, Some(rows), None, None) => {
                Content::Values { grid: rows.into_grid(budget)?, legend: self.legend }
            }
            (None, None, None, Some(objects), None) => Content::Objects(objects),
            (None, None, None, None, Some(image)) => {
                Content::Image { image, repeat: BVec2::new(self.repeat.0, self.repeat.1) }
            }
            (None, None, None, None, None) => Content::Group(Vec::new()),
            _ => return Err(BadLayers::MixedContent),
        };
        Ok(Layer {
            kind: self.kind,
            hidden: self.hidden,
            locked: self.locked,
            opacity: self.opacity.unwrap_or(1.0),
            tint: self.tint,
            offset: self.offset,
            parallax: self.parallax.unwrap_or(DVec2::ONE),
            grid_size: self.grid_size,
            properties: self.properties,
            rules: self.rules,
            ..Layer::new(self.id, self.name, content)
        })
    }
}
