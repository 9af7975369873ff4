//! LDtk's entities and fields.

use glam::{DVec2, UVec2};
use serde_json::Value as Json;

use super::model;
use super::reader::{Reader, colour};
use crate::level::{EntityKind, Flips, Object, Properties, Shape, Value};

pub(super) fn kind(definition: &model::EntityDefinition, all: &model::Definitions) -> EntityKind {
    let fields = || definition.field_defs.iter();
    let choices = |field: &model::FieldDefinition| {
        Some((field.identifier.clone(), all.choices_of(field)?.iter().map(|choice| choice.id.clone()).collect()))
    };
    let default =
        |field: &model::FieldDefinition| Some((field.identifier.clone(), value(&field.kind, &default_of(field))?));
    EntityKind {
        name: definition.identifier.clone(),
        colour: colour(&definition.color).unwrap_or_default(),
        size: DVec2::new(definition.width, definition.height),
        pivot: Some(DVec2::new(definition.pivot_x, definition.pivot_y)),
        properties: tags(&definition.tags).into_iter().chain(fields().filter_map(default)).collect(),
        choices: fields().filter_map(choices).collect(),
    }
}

/// What a field of a new entity shows.
pub(super) fn default_of(field: &model::FieldDefinition) -> Json {
    match (field.item_kind(), &field.default_override["params"][0]) {
        _ if field.is_array => Json::Array(Vec::new()),
        ("Color", Json::Number(number)) => format!("#{:06X}", number.as_u64().unwrap_or(0)).into(),
        ("Point" | "Tile" | "EntityRef", _) => Json::Null,
        (_, Json::Null) if field.can_be_null => Json::Null,
        ("Int" | "Float", Json::Null) => 0.into(),
        ("Bool", Json::Null) => false.into(),
        ("Color", Json::Null) => "#000000".into(),
        ("String" | "Multilines", Json::Null) => "".into(),
        (_, stated) => stated.clone(),
    }
}

/// Each is a property that is `true`.
pub(super) fn tags(tags: &[String]) -> Properties {
    tags.iter().map(|tag| (tag.clone(), Value::Bool(true))).collect()
}

/// Those that have a value.
pub(super) fn fields(fields: &[model::Field]) -> Properties {
    fields.iter().filter_map(|field| Some((field.name.clone(), value(&field.kind, &field.value)?))).collect()
}

pub(super) fn value(kind: &str, json: &Json) -> Option<Value> {
    let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
    Some(match json {
        Json::Null => return None,
        Json::Bool(set) => Value::Bool(*set),
        Json::Number(number) => match number.as_i64() {
            Some(whole) if kind != "Float" => Value::Int(whole),
            _ => Value::Float(number.as_f64()?),
        },
        Json::String(text) if kind == "Color" => Value::Colour(colour(text)?),
        Json::String(text) if kind == "FilePath" => Value::File(text.clone()),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().filter_map(|item| value(kind, item)).collect()),
        Json::Object(members) => Value::Record {
            class: kind.into(),
            fields: members.iter().filter_map(|(name, member)| Some((name.clone(), value("", member)?))).collect(),
        },
    })
}

impl Reader<'_> {
    pub(super) fn entity(&mut self, entity: &model::Entity) -> Object {
        let undefined = model::EntityDefinition::default();
        let definition = self.definitions.entities.iter().find(|it| it.identifier == entity.kind).unwrap_or(&undefined);
        let size = DVec2::new(entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height));
        let pivot = DVec2::from(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
        // A picture is kept if it is one tile, and is not stretched out of shape.
        let picture = entity.picture.as_ref().filter(|_| size.x == size.y).and_then(|picture| {
            let tile = self.tile(picture.tileset_uid, UVec2::new(picture.x, picture.y), Flips::default())?;
            let tileset = &self.level.tilesets[tile.tileset()];
            (tileset.image.is_some() && tileset.tile_size == UVec2::new(picture.w, picture.h)).then_some(tile)
        });
        let mut properties = tags(entity.tags.as_ref().unwrap_or(&definition.tags));
        properties.extend(fields(&entity.field_instances));
        if !entity.iid.is_empty() {
            // Other entities' references are to this.
            properties.entry("iid".into()).or_insert(Value::Text(entity.iid.clone()));
        }
        Object {
            id: self.new_id(),
            kind: entity.kind.clone(),
            position: DVec2::from(entity.px) - pivot * size,
            size,
            shape: picture.map_or(Shape::Rect, Shape::Tile),
            properties,
            ..Object::default()
        }
    }
}
