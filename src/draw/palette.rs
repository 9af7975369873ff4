//! The colours of what is drawn on a level, by role. They sit on the level's art, so they do not follow the theme.

use crate::collision::Material;
use crate::level::Colour;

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

pub fn of_material(material: Material) -> Colour {
    match material {
        Material::Solid => rgb(0x7f8fb3),
        Material::OneWay => rgb(0x7fc4b4),
        Material::Ladder => rgb(0xc9a56f),
        Material::Hazard => rgb(0xd98383),
    }
}

impl Colour {
    /// With its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f64) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f64::from(a) * opacity).round() as u8])
    }

    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|i| (u16::from(self.0[i]) * u16::from(tint.0[i]) / 255) as u8))
    }

    pub fn premultiplied(self) -> [u8; 4] {
        let [r, g, b, a] = self.0;
        let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
        [scale(r), scale(g), scale(b), a]
    }
}
