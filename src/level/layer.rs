use glam::{BVec2, DVec2, UVec2};
use serde::{Deserialize, Serialize};

use super::{Block, Colour, Grid, ImageRef, Object, Properties, Tile};
use crate::geometry::CellRect;

/// Unique in its level. Names are not: they may repeat.
pub type LayerId = u64;

/// The id of the layer that holds an import's test sprites: the first that no import uses.
pub const SPRITE_LAYER: LayerId = 1 << 32;

/// The meaning of one number in a [`Content::Values`] layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IntValue {
    pub value: u32,
    pub name: String,
    pub colour: Colour,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Painted collision, which needs no art. It always collides, hidden or not.
    Collision(Grid<Block>),
    Tiles(Grid<Tile>),
    /// Plain numbers, 0 for empty: an LDtk IntGrid or a CSV grid.
    Values {
        grid: Grid<u32>,
        legend: Vec<IntValue>,
    },
    Objects(Vec<Object>),
    Image {
        image: ImageRef,
        repeat: BVec2,
    },
    /// Bottom first.
    Group(Vec<Layer>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub id: LayerId,
    pub name: String,
    /// Tiled's class.
    pub kind: String,
    pub hidden: bool,
    pub locked: bool,
    pub opacity: f64,
    pub tint: Option<Colour>,
    /// Pixels from its parent.
    pub offset: DVec2,
    pub parallax: DVec2,
    /// The size of its cells, where that is not the level's tile size.
    pub grid_size: Option<UVec2>,
    pub properties: Properties,
    pub content: Content,
}

impl Layer {
    pub fn new(id: LayerId, name: impl Into<String>, content: Content) -> Self {
        Self {
            id,
            name: name.into(),
            kind: String::new(),
            hidden: false,
            locked: false,
            opacity: 1.0,
            tint: None,
            offset: DVec2::ZERO,
            parallax: DVec2::ONE,
            grid_size: None,
            properties: Properties::new(),
            content,
        }
    }

    /// Empty unless it is a group.
    pub fn children(&self) -> &[Layer] {
        if let Content::Group(children) = &self.content { children } else { &[] }
    }

    /// Empty unless it is an object layer.
    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    pub fn has_cells(&self) -> bool {
        matches!(self.content, Content::Collision(_) | Content::Tiles(_) | Content::Values { .. })
    }

    /// The smallest block that holds all its cells.
    pub fn cell_bounds(&self) -> CellRect {
        match &self.content {
            Content::Collision(grid) => grid.bounds(),
            Content::Tiles(grid) => grid.bounds(),
            Content::Values { grid, .. } => grid.bounds(),
            _ => CellRect::default(),
        }
    }
}

/// A layer together with what it inherits from its groups.
#[derive(Clone, Debug)]
pub struct PlacedLayer<'a> {
    pub layer: &'a Layer,
    /// Its groups, outermost first.
    pub parents: Vec<&'a Layer>,
    /// Pixels from the level's origin.
    pub offset: DVec2,
    /// The size of its cells.
    pub cell: DVec2,
    pub opacity: f64,
    pub hidden: bool,
    pub locked: bool,
}

/// Visits each group before its children.
pub fn for_each_layer(layers: &mut [Layer], visit: &mut impl FnMut(&mut Layer)) {
    for layer in layers {
        visit(layer);
        if let Content::Group(children) = &mut layer.content {
            for_each_layer(children, visit);
        }
    }
}
