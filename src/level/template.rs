//! The two standard layouts of a terrain's tiles.

use std::collections::BTreeMap;

use glam::UVec2;
use serde::Deserialize;

use super::terrain_set::{Marks, Matching, SIDES, TerrainArt, TerrainSet, tidy};
use crate::collision::Block;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Template {
    /// 16 tiles, chosen by the four side neighbours.
    Sides16,
    /// 47 tiles, chosen by all eight neighbours.
    Blob47,
}

impl Template {
    /// In tiles.
    pub fn size(self) -> UVec2 {
        match self {
            Self::Sides16 => UVec2::new(4, 4),
            Self::Blob47 => UVec2::new(8, 6),
        }
    }

    /// Each tile's place from the top left, and the mask of the neighbours that it joins.
    pub fn tiles(self) -> impl Iterator<Item = (UVec2, u8)> {
        let masks =
            (0..=u8::MAX).filter(move |&mask| mask == if self == Self::Blob47 { tidy(mask) } else { mask & SIDES });
        (0..).zip(masks).map(move |(index, mask)| {
            let side = |bit: u8| usize::from(mask >> bit & 1);
            let place = match self {
                Self::Sides16 => UVec2::new([0, 1, 3, 2][side(2) + 2 * side(6)], [3, 0, 2, 1][side(4) + 2 * side(0)]),
                Self::Blob47 => UVec2::new(index % 8, index / 8),
            };
            (place, mask)
        })
    }
}

/// A terrain given as a template's place in its sheet, which is how the first level files have it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Autotile {
    pub name: String,
    pub kind: Template,
    /// The id of the template's top-left tile.
    pub first: u32,
    /// Tile ids for blocks other than solid, such as slopes, by the block's symbol.
    pub extras: BTreeMap<char, u32>,
}

impl Autotile {
    /// As the set at `index` of a sheet with this many columns.
    pub fn to_set(&self, columns: u32, index: usize) -> TerrainSet {
        let mut set = TerrainSet::single(&self.name, TerrainArt::nth_colour(index));
        set.matching = if self.kind == Template::Sides16 { Matching::Edges } else { Matching::Both };
        let extras = self.extras.iter().filter(|(symbol, _)| Block::from_symbol(**symbol).is_some());
        set.terrains[0].blocks = extras.map(|(&symbol, &id)| (symbol, vec![id])).collect();
        for (place, mask) in self.kind.tiles() {
            let id = self.first.saturating_add(place.y.saturating_mul(columns)).saturating_add(place.x);
            if mask == 0 {
                set.terrains[0].blocks.insert(Block::Solid.symbol(), vec![id]);
            } else {
                set.marks.insert(id, Marks::of_mask(mask, 1));
            }
        }
        set
    }
}
