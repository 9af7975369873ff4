//! The fields of entities and levels. Each value is written twice: for games, and for LDtk itself.

use std::collections::HashMap;

use serde_json::{Value as Json, json};

use super::super::entities::{default_of, value};
use super::writer::Writer;
use crate::format::ldtk::model;
use crate::format::patch::json::Node;
use crate::level::{Colour, Properties, Value};

pub fn blank(field: &model::FieldDefinition) -> Json {
    json!({
        "__identifier": field.identifier, "__type": field.kind, "__value": default_of(field), "__tile": null,
        "defUid": field.uid, "realEditorValues": [],
    })
}

/// Has each reference say where its target is. Returns whether there is a value left, once those to nothing have gone.
pub fn complete(own: &mut Value, references: &HashMap<String, Json>) -> bool {
    if let Value::List(items) = own {
        items.retain_mut(|item| complete(item, references));
    } else if let Some(whole) = own.as_entity_ref().and_then(|iid| value("EntityRef", references.get(iid)?)) {
        *own = whole;
    }
    own.as_entity_ref() != Some("")
}

impl Writer<'_> {
    pub(super) fn fields(
        &self,
        holder: &mut Node,
        kinds: &[model::FieldDefinition],
        was: &Properties,
        now: &Properties,
    ) {
        for field in kinds.iter().filter(|field| was.get(&field.identifier) != now.get(&field.identifier)) {
            let items = match now.get(&field.identifier) {
                Some(Value::List(items)) if field.is_array => &items[..],
                Some(_) if field.is_array => continue,
                None if !field.is_array && !field.can_be_null && field.kind != "EntityRef" => continue,
                own => own.map(std::slice::from_ref).unwrap_or_default(),
            };
            let Some(both) = items.iter().map(|item| self.spelled(field, item)).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let (plain, own): (Vec<_>, Vec<_>) = both.into_iter().unzip();
            let plain = if field.is_array { plain.into() } else { plain.into_iter().next().unwrap_or_default() };
            let mut instances = holder.items_of("fieldInstances").into_iter();
            let is_it = |node: &mut Node| node.get("__identifier") == *field.identifier;
            let Some(node) = instances.find_map(|node| is_it(node).then_some(node)) else { continue };
            let old_picture = node.get("__tile");
            let choice = self.definitions.choices_of(field).and_then(|all| all.iter().find(|it| plain == *it.id));
            let picture = choice.map(|it| it.tile_rect.clone()).filter(|_| !old_picture.is_null());
            node.assign(&json!({ "__value": plain, "realEditorValues": own }));
            if let Some(picture) = picture {
                node.set("__tile", &picture);
                holder
                    .member("__tile")
                    .filter(|it| it.value() == old_picture)
                    .into_iter()
                    .for_each(|it| it.assign(&picture));
            }
        }
    }

    /// `None` if the field cannot have it.
    fn spelled(&self, field: &model::FieldDefinition, own: &Value) -> Option<(Json, Json)> {
        let typed = |id: &str, value: Json| json!({ "id": id, "params": [value] });
        let text = |text: &str| typed("V_String", text.into());
        Some(match (field.item_kind(), own) {
            ("Int", &Value::Int(number)) => (number.into(), typed("V_Int", number.into())),
            ("Float", &Value::Int(number)) => (number.into(), typed("V_Float", number.into())),
            ("Float", &Value::Float(number)) => (number.into(), typed("V_Float", number.into())),
            ("Bool", &Value::Bool(set)) => (set.into(), typed("V_Bool", set.into())),
            ("Color", &Value::Colour(Colour([r, g, b, _]))) => {
                let number = u32::from_be_bytes([0, r, g, b]);
                (format!("#{number:06X}").into(), typed("V_Int", number.into()))
            }
            ("String" | "Multilines", Value::Text(own)) | ("FilePath", Value::File(own)) => {
                (own.as_str().into(), text(&own.replace('\\', "\\\\").replace('\n', "\\n")))
            }
            ("Point", _) => {
                let cell = own.as_cell()?;
                (json!({ "cx": cell.x, "cy": cell.y }), text(&format!("{},{}", cell.x, cell.y)))
            }
            ("EntityRef", Value::Record { fields, .. }) => {
                let iid = own.as_entity_ref()?;
                let parts = ["entityIid", "layerIid", "levelIid", "worldIid"];
                let part = |name: &str| Some((name.to_owned(), fields.get(name)?.as_text()?.into()));
                (parts.into_iter().map(part).collect::<Option<serde_json::Map<_, _>>>()?.into(), text(iid))
            }
            (_, Value::Text(own)) if self.definitions.choices_of(field)?.iter().any(|it| it.id == *own) => {
                (own.as_str().into(), text(own))
            }
            _ => return None,
        })
    }
}
