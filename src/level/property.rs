use std::collections::BTreeMap;

/// Red, green, blue and alpha in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

/// A typed value of the user's own.
#[derive(Clone, Debug, PartialEq)]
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
