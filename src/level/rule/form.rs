//! The shape that a clause gives to what it matches, for games whose slopes live in their code.

use std::fmt;

use glam::DVec2;

use crate::geometry::Rect;
use crate::level::Block;
use crate::limits::COORDINATE;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    /// A tile's own shapes if it has any, and otherwise all of it.
    #[default]
    Own,
    /// All of it, whatever shapes it has.
    Cell,
    Block(Block),
    /// A floor with these heights at its left and right, in pixels.
    Slope([f64; 2]),
    /// In pixels from its top left.
    Box(Rect),
}

const BLOCKS: [(&str, Block); 8] = [
    ("slope-up", Block::SlopeBottomRight),
    ("slope-down", Block::SlopeBottomLeft),
    ("ceiling-up", Block::SlopeTopLeft),
    ("ceiling-down", Block::SlopeTopRight),
    ("bottom-half", Block::HalfBottom),
    ("top-half", Block::HalfTop),
    ("left-half", Block::HalfLeft),
    ("right-half", Block::HalfRight),
];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "{0:?} is not a shape; use {names}, \"slope LEFT RIGHT\" with two heights in pixels, or \"box X Y WIDTH HEIGHT\"",
    names = BLOCKS.map(|(name, _)| name).join(", ")
)]
pub(super) struct NotAForm(String);

impl Form {
    /// Those that take no numbers.
    pub fn blocks() -> impl Iterator<Item = Self> {
        BLOCKS.into_iter().map(|(_, block)| Self::Block(block))
    }

    /// Whether a word is meant to begin one.
    pub(super) fn begins_with(word: &str) -> bool {
        let word = word.to_lowercase();
        ["slope", "ceiling", "box"].iter().any(|start| word.starts_with(start)) || word.contains("half")
    }

    pub(super) fn from_words(words: &[&str]) -> Result<Self, NotAForm> {
        let name = words.first().map_or(String::new(), |word| word.to_lowercase().replace('_', "-"));
        let length = |word: &&str| word.parse().ok().filter(|length| (0.0..=*COORDINATE.end()).contains(length));
        let lengths: Option<Vec<f64>> = words.iter().skip(1).map(length).collect();
        let form = match (name.as_str(), lengths.as_deref()) {
            ("slope", Some(&[left, right])) if left + right > 0.0 => Some(Self::Slope([left, right])),
            ("box", Some(&[x, y, w, h])) if w * h > 0.0 => Some(Self::Box(Rect { x, y, w, h })),
            (_, Some([])) => BLOCKS.iter().find(|(known, _)| *known == name).map(|&(_, block)| Self::Block(block)),
            _ => None,
        };
        form.ok_or_else(|| NotAForm(words.join(" ")))
    }

    /// Its corners in something of this size, from the top left; `None` if it has none of its own.
    pub(crate) fn outline(self, size: DVec2) -> Option<Vec<DVec2>> {
        let mut corners = match self {
            Self::Own | Self::Cell => return None,
            Self::Block(block) => block.outline(size).collect(),
            Self::Slope([left, right]) => {
                vec![DVec2::new(0.0, size.y - left), DVec2::new(size.x, size.y - right), size, size * DVec2::Y]
            }
            Self::Box(area) => area.corners().to_vec(),
        };
        corners.dedup();
        corners.truncate(corners.len() - usize::from(corners.first() == corners.last()));
        Some(corners)
    }
}

/// As it is written at the start of a clause, where those without corners of their own are not.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Own | Self::Cell => Ok(()),
            Self::Block(block) => f.write_str(BLOCKS.iter().find(|known| known.1 == block).map_or("", |known| known.0)),
            Self::Slope([left, right]) => write!(f, "slope {left} {right}"),
            Self::Box(Rect { x, y, w, h }) => write!(f, "box {x} {y} {w} {h}"),
        }
    }
}
