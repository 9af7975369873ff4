use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Red, green, blue and alpha in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 4]);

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

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
impl From<Colour> for String {
    fn from(Colour(channels): Colour) -> Self {
        let all = u32::from_be_bytes(channels);
        if channels[3] == u8::MAX { format!("#{:06x}", all >> 8) } else { format!("#{all:08x}") }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour such as \"#ff8800\"")]
pub struct NotAColour(String);

impl TryFrom<String> for Colour {
    type Error = NotAColour;

    fn try_from(text: String) -> Result<Self, NotAColour> {
        let digits = text.trim().trim_start_matches('#');
        match (u32::from_str_radix(digits, 16), digits.len()) {
            (Ok(opaque), 6) => Ok(Self((opaque << 8 | 0xff).to_be_bytes())),
            (Ok(all), 8) => Ok(Self(all.to_be_bytes())),
            _ => Err(NotAColour(text)),
        }
    }
}

/// A typed value of the user's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Colour(Colour),
    /// A path, as the user wrote it.
    File(String),
    /// Another object's id.
    Object(u64),
    List(Vec<Value>),
    /// Tiled's class values, and LDtk's points and references.
    Record {
        class: String,
        fields: Properties,
    },
}

pub type Properties = BTreeMap<String, Value>;
