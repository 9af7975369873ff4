use glam::DVec2;

use super::Material;

/// What one cell of a painted collision layer holds. Slopes are named by the corner that is solid.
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
}

/// Each block with its character in a level file, its name, and its outline in half cells, clockwise on screen.
type Entry = (Block, char, &'static str, &'static [[u8; 2]]);

const WHOLE: &[[u8; 2]] = &[[0, 0], [2, 0], [2, 2], [0, 2]];
const TABLE: [Entry; 13] = [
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
