use std::sync::Arc;

use glam::{BVec2, DVec2, UVec2};
use serde::{Deserialize, Serialize};

use super::auto::AutoRules;
use super::{Block, Colour, Grid, ImageRef, Object, Properties, Tile, is_default};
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
    /// The name of the set of values that it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub group: String,
    /// What its file shows for it, where that is not its value: a text level's character, or a CSV grid's 0.
    #[serde(skip_serializing_if = "is_default")]
    pub symbol: String,
}

impl IntValue {
    /// What a file shows for a value with this entry in its legend.
    pub fn symbol_of(value: u32, entry: Option<&Self>) -> String {
        entry.map(|entry| entry.symbol.clone()).filter(|symbol| !symbol.is_empty()).unwrap_or(value.to_string())
    }

    /// A text level keeps each character as its code point.
    pub fn of_character(character: char) -> Self {
        Self { value: character.into(), symbol: character.into(), ..Self::default() }
    }

    pub fn is_character(&self) -> bool {
        !self.symbol.is_empty() && self.symbol.chars().eq(char::from_u32(self.value))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Painted collision, which needs no art. It always collides, hidden or not.
    Collision(Grid<Block>),
    Tiles(Grid<Tile>),
    /// Plain numbers, 0 for empty: an LDtk IntGrid, a CSV grid or rows of text.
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
    /// What draws it, if it is one of LDtk's auto-layers.
    pub rules: Option<Arc<AutoRules>>,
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
            rules: None,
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

impl PlacedLayer<'_> {
    /// Whether it scrolls at another speed than the level, and so has no fixed place in it.
    pub fn has_parallax(&self) -> bool {
        let factor: DVec2 = self.parents.iter().chain([&self.layer]).map(|layer| layer.parallax).product();
        !factor.abs_diff_eq(DVec2::ONE, 1e-6)
    }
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
