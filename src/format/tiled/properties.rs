//! Tiled's typed properties and colours, both ways.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value as Json;

use super::extras;
use super::model::{Property, untyped};
use crate::format::paths;
use crate::level::{Colour, Properties, Value};

/// Holds a copy of each property that Tiled could not give back as it was. Before 1.12 it has no lists, so one is written
/// as JSON text. From a value whose class is not in its project it drops the class, and in XML the members too.
const KEPT: &str = "snagless-types";

fn needs_keeping(value: &Value) -> bool {
    matches!(value, Value::List(_)) || value.is_point_or_entity_ref()
}

/// Tiled puts alpha first.
pub fn read_colour(text: &str) -> Option<Colour> {
    let mut colour = Colour::try_from(text.to_owned()).ok()?;
    if text.trim().trim_start_matches('#').len() == 8 {
        colour.0.rotate_left(1);
    }
    Some(colour)
}

pub fn write_colour(colour: Option<Colour>) -> String {
    match colour {
        None => String::new(),
        Some(Colour([r, g, b, alpha])) if alpha < u8::MAX => format!("#{:08x}", u32::from_be_bytes([alpha, r, g, b])),
        Some(opaque) => opaque.into(),
    }
}

pub fn read(properties: &[Property]) -> Properties {
    with_kept(properties.iter().map(|property| (property.name.clone(), read_value(property))).collect())
}

/// Before Tiled 1.2, JSON gave properties' types in an object of their own.
pub fn read_with_types(properties: &[Property], types: Option<&Json>) -> Properties {
    let value = |property: &Property| match types.and_then(|types| types.get(&property.name)?.as_str()) {
        Some(kind) if property.kind.is_empty() => read_value(&Property { kind: kind.into(), ..property.clone() }),
        _ => read_value(property),
    };
    with_kept(properties.iter().map(|property| (property.name.clone(), value(property))).collect())
}

/// What the map says wins over the copies, which give only what it lacks. Text that is no longer a JSON list stays text.
fn with_kept(mut properties: Properties) -> Properties {
    let copies: Option<Properties> = extras::take_named(KEPT, &mut properties).ok().flatten();
    for (name, copy) in copies.unwrap_or_default() {
        let Some(value) = properties.get_mut(&name) else { continue };
        match (&mut *value, &copy) {
            (Value::Text(text), Value::List(_)) => {
                if let Some(json) = serde_json::from_str(text).ok().filter(Json::is_array) {
                    *value = read_like(&json, Some(&copy));
                }
            }
            (Value::Record { class, fields }, Value::Record { .. }) if class.is_empty() && fields.is_empty() => {
                *value = copy
            }
            (Value::Record { fields, .. }, Value::Record { fields: kept, .. }) => {
                fields
                    .iter_mut()
                    .for_each(|(name, field)| kept.get(name).into_iter().for_each(|it| take_type(field, it)));
                take_type(value, &copy);
            }
            _ => {}
        }
    }
    properties
}

/// Plain JSON, with the types of `model`. A list's last item stands for any after it.
fn read_like(json: &Json, model: Option<&Value>) -> Value {
    let mut value = match json {
        Json::Array(items) => {
            let models = if let Some(Value::List(models)) = model { &models[..] } else { &[] };
            Value::List((0..).zip(items).map(|(at, item)| read_like(item, models.get(at).or(models.last()))).collect())
        }
        Json::Object(members) => {
            let of = |name| if let Some(Value::Record { fields, .. }) = model { fields.get(name) } else { None };
            let fields = members.iter().map(|(name, member)| (name.clone(), read_like(member, of(name)))).collect();
            Value::Record { class: String::new(), fields }
        }
        _ => read_value(&Property { value: json.clone(), ..Property::default() }),
    };
    model.into_iter().for_each(|model| take_type(&mut value, model));
    value
}

/// JSON and Lua give a member's value and leave its type to the class.
pub fn take_type(value: &mut Value, member: &Value) {
    match (&mut *value, member) {
        (Value::Int(number), Value::Float(_)) => *value = Value::Float(*number as f64),
        (Value::Float(number), Value::Int(_)) if *number as i64 as f64 == *number => {
            *value = Value::Int(*number as i64)
        }
        (Value::Int(id @ 0..), Value::Object(_)) => *value = Value::Object(*id as u64),
        (Value::Text(path), Value::File(_)) => *value = Value::File(std::mem::take(path)),
        (Value::Text(text), Value::Colour(_)) => {
            if let Some(colour) = read_colour(text).or(text.is_empty().then(Default::default)) {
                *value = Value::Colour(colour);
            }
        }
        (Value::Record { class, .. }, Value::Record { class: named, .. }) if class.is_empty() => {
            class.clone_from(named)
        }
        _ => {}
    }
}

/// Makes the paths in properties that were written in `file` start from `map`, which takes them over.
pub fn rebased(mut properties: Properties, file: &Path, map: &Path) -> Properties {
    fn rebase(value: &mut Value, file: &Path, map: &Path) {
        match value {
            Value::File(path) if Path::new(path).is_relative() && !path.contains(':') => {
                *path = paths::relative(&paths::resolve(&*path, file), map);
            }
            Value::List(values) => values.iter_mut().for_each(|value| rebase(value, file, map)),
            Value::Record { fields, .. } => fields.values_mut().for_each(|value| rebase(value, file, map)),
            _ => {}
        }
    }
    if file.parent() != map.parent() {
        properties.values_mut().for_each(|value| rebase(value, file, map));
    }
    properties
}

/// What is not of its stated type stays as text.
fn read_value(property: &Property) -> Value {
    let text = property.value.as_str().map_or_else(|| property.value.to_string(), str::to_owned);
    let record = |fields| Value::Record { class: property.propertytype.clone(), fields };
    let typed = match (property.kind.as_str(), &property.value) {
        (_, Json::Object(members)) => Some(record(read(&untyped(members.clone().into_iter().collect())))),
        (_, Json::Array(items)) => Some(Value::List(items.iter().map(read_item).collect())),
        ("class", _) => Some(record(read(&property.properties))),
        ("list", _) => Some(Value::List(property.properties.iter().map(read_value).collect())),
        ("bool", _) | ("", Json::Bool(_)) => Some(Value::Bool(text.eq_ignore_ascii_case("true") || text == "1")),
        ("float", _) => text.trim().parse().ok().map(Value::Float),
        ("int", _) | ("", Json::Number(_)) => {
            text.trim().parse().map(Value::Int).or(text.trim().parse().map(Value::Float)).ok()
        }
        ("color", _) => Some(Value::Colour(read_colour(&text).unwrap_or_default())),
        ("object", _) => text.trim().parse().ok().map(Value::Object),
        ("file", _) => Some(Value::File(text.clone())),
        (_, Json::Null) => Some(Value::Text(String::new())),
        _ => None,
    };
    typed.unwrap_or(Value::Text(text))
}

fn read_item(item: &Json) -> Value {
    let typed = item.get("value").and_then(|_| serde_json::from_value(item.clone()).ok());
    read_value(&typed.unwrap_or(Property { value: item.clone(), ..Property::default() }))
}

/// What writing properties needs to know, and what it could not hold.
pub struct PropertyWriter {
    pub is_xml: bool,
    /// New ids for the objects whose own are too large for Tiled.
    pub renumbered: std::collections::HashMap<u64, u64>,
    pub unheld: BTreeSet<String>,
}

impl PropertyWriter {
    pub fn write(&mut self, properties: &Properties) -> Vec<Property> {
        let kept = properties.iter().filter(|(_, value)| needs_keeping(value));
        let copies: Properties = kept.map(|(name, value)| (name.clone(), value.clone())).collect();
        let all = extras::with_named(KEPT, properties, Some(copies).filter(|copies| !copies.is_empty()));
        all.iter().map(|(name, value)| self.one(name, value)).collect()
    }

    fn one(&mut self, name: &str, value: &Value) -> Property {
        let mut property = Property { name: name.into(), value: self.untyped(value), ..Property::default() };
        property.kind = String::from(match value {
            Value::Bool(_) => "bool",
            Value::Int(number) if i32::try_from(*number).is_ok() => "int",
            Value::Int(_) | Value::Float(_) => "float",
            Value::Text(_) => "string",
            Value::Colour(_) => "color",
            Value::File(_) => "file",
            Value::Object(_) => "object",
            Value::List(_) => {
                self.unheld.insert(format!("property {name:?} is a list, which is written as JSON text"));
                property.value = property.value.to_string().into();
                "string"
            }
            Value::Record { class, fields } => {
                property.propertytype = class.clone();
                if self.is_xml {
                    property.value = Json::Null;
                    property.properties = self.write(fields);
                } else if read_value(&property) != *value {
                    self.unheld.insert(format!("the members of property {name:?} lose their types in JSON"));
                }
                "class"
            }
        });
        property
    }

    fn untyped(&self, value: &Value) -> Json {
        match value {
            Value::Bool(set) => (*set).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) | Value::File(text) => text.as_str().into(),
            Value::Colour(Colour([r, g, b, a])) => format!("#{:08x}", u32::from_be_bytes([*a, *r, *g, *b])).into(),
            Value::Object(id) => (*self.renumbered.get(id).unwrap_or(id)).into(),
            Value::List(values) => values.iter().map(|value| self.untyped(value)).collect(),
            Value::Record { fields, .. } => {
                fields.iter().map(|(name, value)| (name.clone(), self.untyped(value))).collect()
            }
        }
    }
}
