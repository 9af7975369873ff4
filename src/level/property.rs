use std::collections::BTreeMap;

use glam::{DVec2, IVec2};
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
    /// Another object's id, or 0 for none.
    Object(u64),
    List(Vec<Value>),
    /// Points, Tiled's class values, and LDtk's references.
    Record {
        class: String,
        fields: Properties,
    },
}

pub type Properties = BTreeMap<String, Value>;

const POINT: &str = "Point";
const ENTITY_REF: &str = "EntityRef";
const ENTITY_IID: &str = "entityIid";

impl Value {
    /// The property by which LDtk's references know an entity or a level.
    pub const IID: &str = "iid";
    /// The field of such a reference that names the level of its target.
    pub const LEVEL_IID: &str = "levelIid";

    /// In level pixels.
    pub fn point(at: DVec2) -> Self {
        Self::record(POINT, [("x", Self::Float(at.x)), ("y", Self::Float(at.y))])
    }

    /// LDtk's point, in cells of its entity's layer.
    pub fn cell(at: IVec2) -> Self {
        Self::record(POINT, [("cx", Self::Int(at.x.into())), ("cy", Self::Int(at.y.into()))])
    }

    /// LDtk's reference to the entity with this iid.
    pub fn entity_ref(iid: &str) -> Self {
        Self::record(ENTITY_REF, [(ENTITY_IID, Self::Text(iid.into()))])
    }

    fn record<const N: usize>(class: &str, fields: [(&str, Self); N]) -> Self {
        Self::Record { class: class.into(), fields: fields.map(|(name, value)| (name.to_owned(), value)).into() }
    }

    fn field(&self, of_class: &str, name: &str) -> Option<&Self> {
        let Self::Record { class, fields } = self else { return None };
        fields.get(name).filter(|_| class == of_class)
    }

    fn coordinates(&self, names: [&str; 2]) -> Option<DVec2> {
        let [x, y] = names.map(|name| match *self.field(POINT, name)? {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(real) => Some(real),
            _ => None,
        });
        Some(DVec2::new(x?, y?)).filter(|at| at.is_finite())
    }

    pub fn as_point(&self) -> Option<DVec2> {
        self.coordinates(["x", "y"])
    }

    pub fn as_cell(&self) -> Option<IVec2> {
        self.coordinates(["cx", "cy"]).map(|cell| cell.as_ivec2())
    }

    /// The iid that LDtk's reference names.
    pub fn as_entity_ref(&self) -> Option<&str> {
        self.field(ENTITY_REF, ENTITY_IID)?.as_text()
    }

    /// Whether it is a record that stands for one thing.
    pub fn is_point_or_entity_ref(&self) -> bool {
        self.as_point().is_some() || self.as_cell().is_some() || self.as_entity_ref().is_some()
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Gives a record the fields of another. It keeps its other fields, and a whole number stays whole.
    pub fn take_fields(&mut self, from: Self) {
        let (Self::Record { fields, .. }, Self::Record { fields: new, .. }) = (self, from) else { return };
        for (name, value) in new {
            let value = match (fields.get(&name), value) {
                (Some(Self::Int(_)), Self::Float(real)) => Self::Int(real.round() as i64),
                (_, value) => value,
            };
            fields.insert(name, value);
        }
    }

    /// Moves each point in it by these pixels. LDtk's go by whole cells of this size.
    pub fn move_points(&mut self, by: DVec2, cell: DVec2) {
        self.change_parts(&mut |part| {
            if let Some(at) = part.as_point() {
                part.take_fields(Self::point(at + by));
            } else if let Some(at) = part.as_cell() {
                part.take_fields(Self::cell(at.saturating_add((by / cell).round().as_ivec2())));
            }
        });
    }

    /// Itself, and every item and field within it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            match next {
                Self::List(items) => waiting.extend(items.iter().rev()),
                Self::Record { fields, .. } => waiting.extend(fields.values().rev()),
                _ => {}
            }
            Some(next)
        })
    }

    /// Visits the same, each before what is within it.
    pub fn change_parts(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.change_parts(change)),
            Self::Record { fields, .. } => fields.values_mut().for_each(|field| field.change_parts(change)),
            _ => {}
        }
    }
}
