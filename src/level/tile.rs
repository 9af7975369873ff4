use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::collision::Block;

/// One of the eight ways to flip and turn a square. The diagonal flip applies first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

impl Flips {
    /// The block that one looks like once flipped.
    pub fn of_block(self, block: Block) -> Block {
        block.flipped(|corner| self.apply(corner, DVec2::ONE))
    }

    /// Horizontal, vertical and diagonal are bits 2, 1 and 0: the top three bits of a Tiled gid.
    pub fn from_bits(bits: u32) -> Self {
        Self { horizontal: bits & 4 != 0, vertical: bits & 2 != 0, diagonal: bits & 1 != 0 }
    }

    pub fn bits(self) -> u32 {
        u32::from(self.horizontal) << 2 | u32::from(self.vertical) << 1 | u32::from(self.diagonal)
    }

    /// The size of an image of `size` once flipped.
    pub fn size(self, size: DVec2) -> DVec2 {
        if self.diagonal { DVec2::new(size.y, size.x) } else { size }
    }

    /// Where a point of an image of `size` ends up, from the top left of the flipped image.
    pub fn apply(self, point: DVec2, size: DVec2) -> DVec2 {
        let point = self.size(point);
        let size = self.size(size);
        DVec2::new(
            if self.horizontal { size.x - point.x } else { point.x },
            if self.vertical { size.y - point.y } else { point.y },
        )
    }
}

/// A tileset's index in the level, a local id and flips, in four bytes. The default is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Tile(u32);

const ID_BITS: u32 = 20;
const FLIP_SHIFT: u32 = 29;

impl Tile {
    pub const EMPTY: Self = Self(0);
    pub const MOST_IDS: u32 = 1 << ID_BITS;
    pub const MOST_TILESETS: usize = (1 << (FLIP_SHIFT - ID_BITS)) - 1;

    /// `None` past [`Self::MOST_TILESETS`] or [`Self::MOST_IDS`].
    pub fn new(tileset: usize, id: u32, flips: Flips) -> Option<Self> {
        (tileset < Self::MOST_TILESETS && id < Self::MOST_IDS)
            .then(|| Self(flips.bits() << FLIP_SHIFT | (tileset as u32 + 1) << ID_BITS | id))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// An index into the level's tilesets, past their end for the empty tile.
    pub fn tileset(self) -> usize {
        ((self.0 >> ID_BITS) as usize & Self::MOST_TILESETS).wrapping_sub(1)
    }

    pub fn id(self) -> u32 {
        self.0 & (Self::MOST_IDS - 1)
    }

    pub fn flips(self) -> Flips {
        Flips::from_bits(self.0 >> FLIP_SHIFT)
    }

    pub fn with_flips(self, flips: Flips) -> Self {
        if self.is_empty() { self } else { Self(self.0 & ((1 << FLIP_SHIFT) - 1) | flips.bits() << FLIP_SHIFT) }
    }
}

/// `.` for no tile; otherwise the id, after `N:` for a tileset other than the first and before `h`, `v` or `d` for flips.
impl std::fmt::Display for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.tileset() {
            _ if self.is_empty() => return f.write_str("."),
            0 => write!(f, "{}", self.id())?,
            tileset => write!(f, "{tileset}:{}", self.id())?,
        }
        let Flips { horizontal, vertical, diagonal } = self.flips();
        let letters = [(horizontal, "h"), (vertical, "v"), (diagonal, "d")];
        letters.into_iter().filter(|(set, _)| *set).try_for_each(|(_, letter)| f.write_str(letter))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a tile such as 12, 1:12 or 12h")]
pub struct NotATile(String);

impl std::str::FromStr for Tile {
    type Err = NotATile;

    fn from_str(text: &str) -> Result<Self, NotATile> {
        if text == "." {
            return Ok(Self::EMPTY);
        }
        let number = text.trim_end_matches(['h', 'v', 'd']);
        let has = |letter| text[number.len()..].contains(letter);
        let flips = Flips { horizontal: has('h'), vertical: has('v'), diagonal: has('d') };
        let (tileset, id) = number.split_once(':').unwrap_or(("0", number));
        let tile = tileset.parse().ok().zip(id.parse().ok()).and_then(|(tileset, id)| Self::new(tileset, id, flips));
        tile.ok_or_else(|| NotATile(text.into()))
    }
}

impl From<Tile> for String {
    fn from(tile: Tile) -> Self {
        tile.to_string()
    }
}

impl TryFrom<String> for Tile {
    type Error = NotATile;

    fn try_from(text: String) -> Result<Self, NotATile> {
        text.parse()
    }
}
