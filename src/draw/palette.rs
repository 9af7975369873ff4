//! The colours of what is drawn on a level, by role. They sit on the level's art, so they do not follow the theme.

use crate::collision::Material;
use crate::level::Colour;
use crate::referee::Kind;

pub const fn rgb(hex: u32) -> Colour {
    Colour([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255])
}

pub const WHITE: Colour = rgb(0xffffff);
/// Behind text and around markers, so that they read on any art.
pub const INK: Colour = rgb(0x11131a);
/// A level that has no background of its own.
pub const BACKGROUND: Colour = rgb(0x1d2539);
pub const TEXT: Colour = rgb(0xe8ecf5);
pub const OBJECT: Colour = rgb(0xb4bdd0);
pub const COLLIDER: Colour = rgb(0x8fa3d1);
pub const EXPOSED: Colour = rgb(0xdff3ea);
pub const BURIED: Colour = rgb(0xf0b9a8);
/// The border of a block of cells that an engine merges.
pub const BLOCK: Colour = rgb(0xffd27a);
pub const SEAM: Colour = rgb(0xffffff);
pub const OVERLAP: Colour = rgb(0xff7a6b);
pub const OLD_TRAIL: Colour = rgb(0x9aa2b2);
/// Where a body should have been, and where the player can land.
pub const RIGHT: Colour = rgb(0x7be39b);

/// What cannot be reached, and a press that has next to no room.
pub const WRONG: Colour = rgb(0xff6b6b);
pub const TIGHT: Colour = rgb(0xffb347);
pub const FAIR: Colour = rgb(0xf2e26b);
pub const TRAP: Colour = rgb(0xe08bff);

/// One for each compared preset.
pub fn of_ghost(index: usize) -> Colour {
    rgb([0x62aeff, 0xf2a65a, 0x66c98a, 0xd98ad9, 0xd9c34a, 0x4fc9cf, 0xf07f8f, 0xa79bf2][index % 8])
}

pub fn of_kind(kind: Kind) -> Colour {
    rgb(kind.rule().look.colour)
}

pub fn of_material(material: Material) -> Colour {
    match material {
        Material::Solid => rgb(0x7f8fb3),
        Material::OneWay => rgb(0x7fc4b4),
        Material::Ladder => rgb(0xc9a56f),
        Material::Hazard => rgb(0xd98383),
    }
}
