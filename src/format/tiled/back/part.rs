//! One way to change an element of Tiled's XML and an object of its JSON.

use serde_json::{Value, json};

use super::super::xml_out;
use crate::format::patch::Slot;
use crate::format::patch::json::Node;
use crate::format::patch::numbers::{spelled, with_points};
use crate::format::patch::xml::Element;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Layers,
    Objects,
    Tilesets,
    Tiles,
    TerrainSets,
}

impl List {
    fn key(self) -> &'static str {
        match self {
            Self::Layers => "layers",
            Self::Objects => "objects",
            Self::Tilesets => "tilesets",
            Self::Tiles => "tiles",
            Self::TerrainSets => "wangsets",
        }
    }

    fn elements(self) -> &'static [&'static str] {
        match self {
            Self::Layers => &["layer", "objectgroup", "imagelayer", "group"],
            Self::Objects => &["object"],
            Self::Tilesets => &["tileset"],
            Self::Tiles => &["tile"],
            Self::TerrainSets => &["wangset"],
        }
    }
}

/// Keys and values are those of Tiled's JSON.
pub trait Part: Clone {
    const IS_XML: bool;

    fn text(&mut self, key: &str) -> Option<String>;
    fn put(&mut self, key: &str, value: &Value);
    fn take_out(&mut self, key: &str);
    fn inner(&mut self, key: &str) -> Option<&mut Self>;
    fn list(&mut self, list: List) -> Vec<&mut Self>;
    fn new_in(&mut self, list: List, value: &Value) -> Self;
    /// Returns what the list no longer has, by its old places.
    fn reorder(&mut self, list: List, order: Vec<Slot<Self>>) -> Vec<Option<Self>>;
    fn has_property(&mut self, name: &str) -> bool;
    /// With none, it is removed.
    fn put_property(&mut self, name: &str, property: Option<&Value>);

    fn copy(&self) -> Self {
        self.clone()
    }

    fn number(&mut self, key: &str) -> Option<f64> {
        self.text(key)?.trim().parse().ok()
    }

    fn add_to(&mut self, key: &str, more: f64) {
        let sum = self.number(key).unwrap_or(0.0) + more;
        self.put(key, &sum.into());
    }

    /// A tileset's entry for a tile, which is made if need be.
    fn tile(&mut self, id: u32) -> Option<&mut Self> {
        listed_tile(self, id)
    }

    /// Writes the keys in which `now` is not as `was`.
    fn update(&mut self, was: &Value, now: &Value) {
        let keys = |value: &Value| Vec::from_iter(value.as_object().into_iter().flat_map(|it| it.keys().cloned()));
        keys(was).iter().filter(|key| now.get(key).is_none()).for_each(|key| self.take_out(key));
        for key in keys(now).iter().filter(|key| !crate::format::patch::json::is_same(&was[key], &now[key])) {
            // Tiled 1.9 alone called an object's or a tile's type its class.
            let own = if key == "type" && self.text("class").is_some() { "class" } else { key };
            self.put(own, &now[key]);
        }
    }
}

fn listed_tile<P: Part>(tileset: &mut P, id: u32) -> Option<&mut P> {
    let ids: Vec<_> = tileset.list(List::Tiles).into_iter().map(|tile| tile.number("id").unwrap_or(0.0)).collect();
    // Of a tile that is listed twice, the later shapes count.
    let place = ids.iter().rposition(|&own| own == f64::from(id)).unwrap_or_else(|| {
        let place = ids.iter().position(|&own| own > f64::from(id)).unwrap_or(ids.len());
        let mut order: Vec<_> = (0..ids.len()).map(Slot::Old).collect();
        order.insert(place, Slot::New(tileset.new_in(List::Tiles, &json!({ "id": id }))));
        tileset.reorder(List::Tiles, order);
        place
    });
    tileset.list(List::Tiles).into_iter().nth(place)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => spelled(number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    }
}

/// The element that a map with only this key would have.
fn element_for(key: &str, value: &Value) -> Element {
    let map = Element::parse(&xml_out::from_json(json!({ key: value })).0);
    map.and_then(|map| map.into_children().pop()).unwrap_or_else(|| Element::named(key))
}

/// What Tiled writes after something's properties.
const AFTER_PROPERTIES: &[&str] = &[
    "tileset",
    "layer",
    "objectgroup",
    "imagelayer",
    "group",
    "object",
    "data",
    "tile",
    "animation",
    "wangsets",
    "polygon",
    "polyline",
    "ellipse",
    "point",
    "text",
];

impl Part for Element {
    const IS_XML: bool = true;

    fn copy(&self) -> Self {
        self.bare()
    }

    fn text(&mut self, key: &str) -> Option<String> {
        self.get(key)
    }

    fn put(&mut self, key: &str, value: &Value) {
        match (key, value) {
            ("polygon" | "polyline", Value::Array(points)) => {
                let number = |point: &Value, axis| point[axis].as_f64().unwrap_or_default();
                let points: Vec<_> =
                    points.iter().map(|it| glam::DVec2::new(number(it, "x"), number(it, "y"))).collect();
                let outline = self.child_or_new(key, &[]);
                outline.set("points", &with_points(&outline.get("points").unwrap_or_default(), &points, [",", " "]));
            }
            ("ellipse" | "point", _) => drop(self.child_or_new(key, &[])),
            ("text", _) => self.child_or_new(key, &[]).set_text(value["text"].as_str().unwrap_or_default()),
            ("transformations", Value::Object(allowed)) => {
                let element = self.child_or_new(key, &["tile", "wangsets"]);
                allowed.iter().for_each(|(name, value)| element.put(name, value));
            }
            ("objectgroup", _) => self.child_or_new(key, &["animation"]).set("draworder", "index"),
            (_, Value::Bool(set)) => self.set(key, if *set { "1" } else { "0" }),
            _ => self.set(key, &plain(value)),
        }
    }

    fn take_out(&mut self, key: &str) {
        self.unset(key);
        self.remove(key);
    }

    fn inner(&mut self, key: &str) -> Option<&mut Self> {
        self.child(key)
    }

    fn list(&mut self, list: List) -> Vec<&mut Self> {
        let holder = if list == List::TerrainSets { self.child(list.key()) } else { Some(self) };
        holder.map(|holder| holder.children(list.elements())).unwrap_or_default()
    }

    fn new_in(&mut self, list: List, value: &Value) -> Self {
        // Tiled's XML leaves out what is at its default.
        let is_usual = |key: &str, value: &Value| match key {
            "visible" => value == true,
            "opacity" => value == 1.0,
            "name" | "type" => value == "" && list == List::Objects,
            "width" | "height" | "rotation" => value == 0.0,
            _ => false,
        };
        let mut value = value.clone();
        value.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, value| !is_usual(key, value)));
        let element = element_for(list.key(), &json!([value]));
        if list == List::TerrainSets { element.into_children().pop().unwrap_or_default() } else { element }
    }

    fn reorder(&mut self, list: List, order: Vec<Slot<Self>>) -> Vec<Option<Self>> {
        match list {
            List::TerrainSets => self.child_or_new(list.key(), &[]).arrange(list.elements(), order, &[]),
            List::Tilesets => self.arrange(list.elements(), order, List::Layers.elements()),
            _ => self.arrange(list.elements(), order, &["wangsets"]),
        }
    }

    fn has_property(&mut self, name: &str) -> bool {
        let all = self.children(&["properties"]).into_iter().flat_map(|list| list.children(&["property"]));
        all.into_iter().any(|property| property.get("name").as_deref() == Some(name))
    }

    fn put_property(&mut self, name: &str, property: Option<&Value>) {
        if property.is_none() && !self.has_property(name) {
            return;
        }
        let list = self.child_or_new("properties", AFTER_PROPERTIES);
        let mut stated = list.children(&["property"]);
        let names: Vec<_> = stated.iter().map(|it| it.get("name").unwrap_or_default()).collect();
        let place = names.iter().rposition(|own| own == name);
        if let Some((old, new)) = place.map(|place| &mut stated[place]).zip(property)
            && new["type"] == old.get("type").unwrap_or("string".into())
            && new["type"] != "class"
        {
            if !old.text.is_empty() {
                old.set_text("");
            }
            return old.set("value", &plain(&new["value"]));
        }
        let new = property.and_then(|new| element_for("properties", &json!([new])).into_children().pop());
        let order = in_name_order(&names, name, new);
        let is_empty = order.is_empty();
        list.arrange(&["property"], order, &[]);
        if is_empty {
            self.remove("properties");
        }
    }
}

/// Properties with another in place of the one of this name, or else where Tiled would sort it.
fn in_name_order<T>(names: &[String], name: &str, new: Option<T>) -> Vec<Slot<T>> {
    let place = names.iter().position(|own| own == name).or(names.iter().position(|own| **own > *name));
    let mut order: Vec<_> = (0..names.len()).filter(|&place| names[place] != name).map(Slot::Old).collect();
    let place = place.unwrap_or(order.len());
    order.splice(place..place, new.map(Slot::New));
    order
}

impl Part for Node {
    const IS_XML: bool = false;

    fn text(&mut self, key: &str) -> Option<String> {
        Some(self.get(key)).filter(|value| !value.is_null()).map(|value| plain(&value))
    }

    fn put(&mut self, key: &str, value: &Value) {
        // A label keeps its style.
        let is_label = key == "text" && self.member(key).is_some();
        self.set(key, &if is_label { json!({ "text": value["text"] }) } else { value.clone() });
    }

    fn take_out(&mut self, key: &str) {
        self.unset(key);
    }

    fn inner(&mut self, key: &str) -> Option<&mut Self> {
        self.member(key).filter(|member| member.is_object())
    }

    fn list(&mut self, list: List) -> Vec<&mut Self> {
        self.items_of(list.key())
    }

    fn new_in(&mut self, list: List, value: &Value) -> Self {
        if !self.member(list.key()).is_some_and(|it| it.is_array()) {
            self.set(list.key(), &json!([]));
        }
        let mut value = value.clone();
        value.sort_all_objects();
        self.member(list.key()).map(|items| items.new_item(&value)).unwrap_or_default()
    }

    fn reorder(&mut self, list: List, order: Vec<Slot<Self>>) -> Vec<Option<Self>> {
        if self.member(list.key()).is_none() && !order.is_empty() {
            self.set(list.key(), &json!([]));
        }
        self.member(list.key()).map(|items| items.arrange(order)).unwrap_or_default()
    }

    /// Before Tiled 1.2, tiles were an object keyed by id.
    fn tile(&mut self, id: u32) -> Option<&mut Self> {
        if self.inner("tiles").is_none() {
            return listed_tile(self, id);
        }
        let tiles = self.member("tiles")?;
        tiles.set(&id.to_string(), &json!({}));
        tiles.member(&id.to_string())
    }

    fn has_property(&mut self, name: &str) -> bool {
        self.inner("properties").is_some_and(|by_name| by_name.member(name).is_some())
            || self.items_of("properties").into_iter().any(|property| property.get("name") == name)
    }

    fn put_property(&mut self, name: &str, property: Option<&Value>) {
        if self.inner("properties").is_some() {
            // Before Tiled 1.2, values and types were each an object keyed by name.
            for (holder, key) in [("properties", "value"), ("propertytypes", "type")] {
                match property {
                    Some(new) => self.set(holder, &json!({ name: new[key] })),
                    None => self.member(holder).into_iter().for_each(|by_name| by_name.unset(name)),
                }
            }
            return;
        }
        if property.is_some() && !self.member("properties").is_some_and(|it| it.is_array()) {
            self.set("properties", &json!([]));
        }
        let Some(list) = self.member("properties") else { return };
        let names: Vec<_> = list.items().into_iter().map(|it| it.text("name").unwrap_or_default()).collect();
        let old = names.iter().rposition(|own| own == name).and_then(|place| list.items().into_iter().nth(place));
        if let Some((old, new)) = old.zip(property)
            && old.get("type") == new["type"]
        {
            return old.set("value", &new["value"]);
        }
        let order = in_name_order(&names, name, property.map(|new| list.new_item(new)));
        list.arrange(order);
    }
}
