//! What a tileset knows of how its tiles join. The model is that of Tiled's terrain sets, with slopes added.

use std::collections::BTreeMap;
use std::fmt;

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{Colour, Flips, Properties, is_default};

/// A cell's neighbours clockwise from the one above, which is also the order of marks and of the bits in a mask.
pub const AROUND: [IVec2; 8] = [
    IVec2::new(0, -1),
    IVec2::new(1, -1),
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
];

/// The bits of a mask that are not corners.
pub const SIDES: u8 = 0b0101_0101;

/// The corners of a mask that lie between two of its sides. No other can show.
pub fn enclosed_corners(mask: u8) -> u8 {
    mask.rotate_left(1) & mask.rotate_right(1) & !SIDES
}

/// Without the corners that cannot show.
pub fn tidy(mask: u8) -> u8 {
    mask & (SIDES | enclosed_corners(mask))
}

/// The terrain at each edge and corner of a tile, counted from 1. 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Marks(pub [u8; 8]);

impl Marks {
    pub fn of_mask(mask: u8, terrain: u8) -> Self {
        Self(std::array::from_fn(|bit| (mask >> bit & 1) * terrain))
    }

    /// Where it has this terrain.
    pub fn mask(self, terrain: u8) -> u8 {
        (0..8).map(|bit| u8::from(self.0[bit] == terrain) << bit).sum()
    }

    /// With nothing outside `mask`.
    pub fn within(self, mask: u8) -> Self {
        Self(std::array::from_fn(|bit| (mask >> bit & 1) * self.0[bit]))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn flipped(self, flips: Flips) -> Self {
        let mut flipped = Self::default();
        for (from, terrain) in AROUND.into_iter().zip(self.0) {
            let to = flips.apply(from.as_dvec2(), DVec2::ZERO).as_ivec2();
            AROUND.iter().position(|&way| way == to).into_iter().for_each(|bit| flipped.0[bit] = terrain);
        }
        flipped
    }
}

/// As Tiled's `wangid`.
impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|terrain| terrain.to_string()).join(","))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not eight terrain numbers, such as \"0,0,1,1,1,0,0,0\"")]
pub struct NotMarks(String);

impl TryFrom<String> for Marks {
    type Error = NotMarks;

    fn try_from(text: String) -> Result<Self, NotMarks> {
        let numbers: Option<Vec<u8>> = text.split(',').map(|number| number.trim().parse::<u8>().ok()).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).map(Self).ok_or(NotMarks(text))
    }
}

impl From<Marks> for String {
    fn from(marks: Marks) -> Self {
        marks.to_string()
    }
}

/// Which of a tile's marks count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Matching {
    Corners,
    Edges,
    #[default]
    Both,
}

impl Matching {
    pub fn mask(self) -> u8 {
        match self {
            Self::Corners => !SIDES,
            Self::Edges => SIDES,
            Self::Both => u8::MAX,
        }
    }
}

/// Tile ids by a block's symbol. Several for one block are variants.
pub type BlockTiles = BTreeMap<char, Vec<u32>>;

/// One material, such as grass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainArt {
    pub name: String,
    /// Of its marks on the sheet.
    pub colour: Colour,
    /// The art of slopes and other blocks. That of a solid block is for one that joins nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks: BlockTiles,
    /// The art of the solid cell under a slope, or over a ceiling's.
    #[serde(skip_serializing_if = "is_default")]
    pub under: BlockTiles,
    /// Multiplies a tile's weight once for each mark of this terrain.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<f64>,
    /// The tile that stands for it.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<u32>,
    /// Tiled's class.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl TerrainArt {
    /// One that differs from those of the few terrains before it.
    pub fn nth_colour(index: usize) -> Colour {
        const COLOURS: [u32; 6] = [0x4cc9f0ff, 0xffd23fff, 0xff5c8aff, 0xb388ffff, 0x5ee6a8ff, 0xff9f45ff];
        Colour(COLOURS[index % COLOURS.len()].to_be_bytes())
    }
}

/// Terrains, and the tiles that show them and lead from one to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainSet {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub matching: Matching,
    pub terrains: Vec<TerrainArt>,
    /// By tile id.
    pub marks: BTreeMap<u32, Marks>,
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<u32>,
    /// Tiled's class.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl TerrainSet {
    /// As in Tiled.
    pub const MOST_TERRAINS: usize = 254;

    /// Of one terrain, with no tiles yet.
    pub fn single(name: &str, colour: Colour) -> Self {
        let terrain = TerrainArt { name: name.into(), colour, ..TerrainArt::default() };
        Self { name: name.into(), terrains: vec![terrain], ..Self::default() }
    }

    /// By its number in marks.
    pub fn terrain(&self, number: u8) -> Option<&TerrainArt> {
        self.terrains.get(usize::from(number).checked_sub(1)?)
    }

    pub fn terrain_mut(&mut self, number: u8) -> Option<&mut TerrainArt> {
        self.terrains.get_mut(usize::from(number).checked_sub(1)?)
    }

    /// The marks of a tile that count.
    pub fn marks_of(&self, id: u32) -> Marks {
        self.marks.get(&id).map_or_else(Marks::default, |marks| marks.within(self.matching.mask()))
    }

    /// Whether its terrains meet inside tiles, and not only where one cell meets the next.
    pub fn blends(&self) -> bool {
        let has_two = |marks: Marks| marks.0.iter().any(|&one| one != 0 && marks.mask(one) | marks.mask(0) != u8::MAX);
        self.matching == Matching::Corners || self.marks.keys().any(|&id| has_two(self.marks_of(id)))
    }
}

/// How a tileset's tiles may be turned to stand in for those that a terrain lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transformations {
    pub flip_across: bool,
    pub flip_over: bool,
    pub rotate: bool,
    /// Whether a turned tile is used only where no tile fits as it was drawn.
    pub prefer_unturned: bool,
}

impl Transformations {
    /// Beginning with none.
    pub fn allowed(self) -> impl Iterator<Item = Flips> {
        (0..8).map(Flips::from_bits).filter(move |flips| {
            if self.rotate {
                self.flip_across || self.flip_over || flips.bits().count_ones() % 2 == 0
            } else {
                !flips.diagonal && (self.flip_across || !flips.horizontal) && (self.flip_over || !flips.vertical)
            }
        })
    }
}
