use glam::{DVec2, IVec2};

use super::Material;

/// What one cell of a painted collision layer holds. Slopes of 1:1 are named by the corner that is solid.
/// Gentle and steep ones take two cells, and are named as they go to the right. Maps saved for Tiled hold this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Block {
    #[default]
    Empty,
    Solid,
    OneWay,
    SlopeBottomRight,
    SlopeBottomLeft,
    SlopeTopRight,
    SlopeTopLeft,
    HalfBottom,
    HalfTop,
    HalfLeft,
    HalfRight,
    Ladder,
    Hazard,
    GentleUpLow,
    GentleUpHigh,
    GentleDownHigh,
    GentleDownLow,
    GentleCeilingDownThin,
    GentleCeilingDownThick,
    GentleCeilingUpThick,
    GentleCeilingUpThin,
    SteepUpThin,
    SteepUpThick,
    SteepDownThick,
    SteepDownThin,
    SteepCeilingDownThin,
    SteepCeilingDownThick,
    SteepCeilingUpThick,
    SteepCeilingUpThin,
}

/// Each block with its character in a level file, its name, and its outline in half cells, clockwise on screen.
type Entry = (Block, char, &'static str, &'static [[u8; 2]]);

const WHOLE: &[[u8; 2]] = &[[0, 0], [2, 0], [2, 2], [0, 2]];
const TABLE: [Entry; 29] = [
    (Block::Empty, '.', "Empty", &[]),
    (Block::Solid, '#', "Solid", WHOLE),
    (Block::OneWay, '-', "One-way", WHOLE),
    (Block::SlopeBottomRight, '/', "Slope up", &[[2, 0], [2, 2], [0, 2]]),
    (Block::SlopeBottomLeft, '\\', "Slope down", &[[0, 0], [2, 2], [0, 2]]),
    (Block::SlopeTopRight, '7', "Ceiling slope down", &[[0, 0], [2, 0], [2, 2]]),
    (Block::SlopeTopLeft, 'F', "Ceiling slope up", &[[0, 0], [2, 0], [0, 2]]),
    (Block::HalfBottom, '_', "Bottom half", &[[0, 1], [2, 1], [2, 2], [0, 2]]),
    (Block::HalfTop, '~', "Top half", &[[0, 0], [2, 0], [2, 1], [0, 1]]),
    (Block::HalfLeft, '[', "Left half", &[[0, 0], [1, 0], [1, 2], [0, 2]]),
    (Block::HalfRight, ']', "Right half", &[[1, 0], [2, 0], [2, 2], [1, 2]]),
    (Block::Ladder, 'H', "Ladder", WHOLE),
    (Block::Hazard, '^', "Hazard", WHOLE),
    (Block::GentleUpLow, 'a', "Gentle slope up, low", &[[2, 1], [2, 2], [0, 2]]),
    (Block::GentleUpHigh, 'b', "Gentle slope up, high", &[[0, 1], [2, 0], [2, 2], [0, 2]]),
    (Block::GentleDownHigh, 'c', "Gentle slope down, high", &[[0, 0], [2, 1], [2, 2], [0, 2]]),
    (Block::GentleDownLow, 'd', "Gentle slope down, low", &[[0, 1], [2, 2], [0, 2]]),
    (Block::GentleCeilingDownThin, 'A', "Gentle ceiling down, thin", &[[0, 0], [2, 0], [2, 1]]),
    (Block::GentleCeilingDownThick, 'B', "Gentle ceiling down, thick", &[[0, 0], [2, 0], [2, 2], [0, 1]]),
    (Block::GentleCeilingUpThick, 'C', "Gentle ceiling up, thick", &[[0, 0], [2, 0], [2, 1], [0, 2]]),
    (Block::GentleCeilingUpThin, 'D', "Gentle ceiling up, thin", &[[0, 0], [2, 0], [0, 1]]),
    (Block::SteepUpThin, 'j', "Steep slope up, thin", &[[2, 0], [2, 2], [1, 2]]),
    (Block::SteepUpThick, 'k', "Steep slope up, thick", &[[1, 0], [2, 0], [2, 2], [0, 2]]),
    (Block::SteepDownThick, 'l', "Steep slope down, thick", &[[0, 0], [1, 0], [2, 2], [0, 2]]),
    (Block::SteepDownThin, 'm', "Steep slope down, thin", &[[0, 0], [1, 2], [0, 2]]),
    (Block::SteepCeilingDownThin, 'J', "Steep ceiling down, thin", &[[1, 0], [2, 0], [2, 2]]),
    (Block::SteepCeilingDownThick, 'K', "Steep ceiling down, thick", &[[0, 0], [2, 0], [2, 2], [1, 2]]),
    (Block::SteepCeilingUpThick, 'L', "Steep ceiling up, thick", &[[0, 0], [2, 0], [1, 2], [0, 2]]),
    (Block::SteepCeilingUpThin, 'M', "Steep ceiling up, thin", &[[0, 0], [1, 0], [0, 2]]),
];

impl Block {
    /// Every block, `Empty` first.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|entry| entry.0)
    }

    pub fn symbol(self) -> char {
        TABLE[self as usize].1
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        TABLE.iter().find(|entry| entry.1 == symbol).map(|entry| entry.0)
    }

    pub fn label(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn material(self) -> Option<Material> {
        match self {
            Self::Empty => None,
            Self::OneWay => Some(Material::OneWay),
            Self::Ladder => Some(Material::Ladder),
            Self::Hazard => Some(Material::Hazard),
            _ => Some(Material::Solid),
        }
    }

    pub fn fills_cell(self) -> bool {
        TABLE[self as usize].3 == WHOLE
    }

    /// For part of a cell that covers the whole of its floor or its ceiling, the way to the cell that it rests on.
    pub fn rests_towards(self) -> Option<IVec2> {
        let covers = |y| [[0, y], [2, y]].iter().all(|corner| TABLE[self as usize].3.contains(corner));
        match (covers(2), covers(0)) {
            (true, false) => Some(IVec2::Y),
            (false, true) => Some(IVec2::NEG_Y),
            _ => None,
        }
    }

    /// The block that it looks like once `flip` has moved each point of a unit cell.
    pub fn flipped(self, flip: impl Fn(DVec2) -> DVec2) -> Self {
        if self.fills_cell() {
            return self;
        }
        let corners: Vec<_> = self.outline(DVec2::ONE).map(flip).collect();
        let fits = |other: &Self| {
            other.outline(DVec2::ONE).count() == corners.len()
                && other.outline(DVec2::ONE).all(|corner| corners.contains(&corner))
        };
        Self::all().find(fits).unwrap_or(self)
    }

    /// Its convex outline in a cell of `size`, from the cell's top left and clockwise on screen.
    pub fn outline(self, size: DVec2) -> impl Iterator<Item = DVec2> {
        TABLE[self as usize].3.iter().map(move |&[x, y]| DVec2::new(x.into(), y.into()) * size / 2.0)
    }
}
