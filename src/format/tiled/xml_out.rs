//! Tiled's JSON, reshaped into its XML.

use serde_json::{Map, Value};

/// A map as XML, and whether it had characters that XML cannot hold.
pub fn from_json(map: Value) -> (String, bool) {
    let mut xml = Xml { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into(), depth: 0, lossy: false };
    xml.element("map", fields_of(map));
    (xml.text, xml.lossy)
}

type Fields = Map<String, Value>;

struct Xml {
    text: String,
    depth: usize,
    lossy: bool,
}

fn fields_of(value: Value) -> Fields {
    if let Value::Object(fields) = value { fields } else { Fields::new() }
}

fn items_of(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(set) => u8::from(*set).to_string(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// The child elements of an element, taken out of its fields, which leaves its attributes.
fn take_children(name: &str, fields: &mut Fields) -> Vec<(String, Fields)> {
    let mut children = Vec::new();
    let mut add = |name: &str, fields: Fields| children.push((name.to_owned(), fields));
    let one = |key: &str, value: Value| Fields::from_iter([(key.to_owned(), value)]);
    for key in fields.keys().cloned().collect::<Vec<_>>() {
        let is_child = match key.as_str() {
            "image" | "ellipse" | "point" => true,
            "data" => name == "layer",
            _ => fields.get(&key).is_some_and(|value| value.is_array() || value.is_object()),
        };
        let Some(value) = is_child.then(|| fields.shift_remove(&key)).flatten() else { continue };
        match (name, key.as_str()) {
            ("properties", "properties") => items_of(value).into_iter().for_each(|it| add("property", fields_of(it))),
            ("animation", _) => items_of(value).into_iter().for_each(|item| add("frame", fields_of(item))),
            ("layer", "data" | "chunks") => {
                add("data", one("encoding", "csv".into()).into_iter().chain(one(&key, value)).collect())
            }
            ("wangsets", _) => items_of(value).into_iter().for_each(|set| add("wangset", fields_of(set))),
            (_, "colors") => items_of(value).into_iter().for_each(|colour| add("wangcolor", fields_of(colour))),
            (_, "wangtiles") => items_of(value).into_iter().for_each(|mut tile| {
                let marks: Vec<_> = items_of(tile["wangid"].take()).iter().map(plain).collect();
                tile["wangid"] = marks.join(",").into();
                add("wangtile", fields_of(tile));
            }),
            (_, "properties" | "animation" | "wangsets") => add(&key, one(&key, value)),
            (_, "image") => {
                let sizes = [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
                // The `tiled` crate wants a size even for an image that is missing.
                let unknown = |to: &str| (to != "trans").then(|| 0.into());
                let sizes = sizes
                    .into_iter()
                    .filter_map(|(from, to)| Some((to.to_owned(), fields.shift_remove(from).or(unknown(to))?)));
                add("image", one("source", value).into_iter().chain(sizes).collect());
            }
            (_, "polygon" | "polyline") => {
                let pairs: Vec<_> =
                    items_of(value).iter().map(|it| format!("{},{}", plain(&it["x"]), plain(&it["y"]))).collect();
                add(&key, one("points", pairs.join(" ").into()));
            }
            (_, "layers") => items_of(value).into_iter().map(fields_of).for_each(|layer| {
                let kind = layer.get("type").map(plain).unwrap_or_default();
                add(kind.trim_start_matches("tile"), layer);
            }),
            (_, "tilesets" | "tiles" | "objects" | "chunks") => {
                items_of(value).into_iter().for_each(|item| add(key.trim_end_matches('s'), fields_of(item)));
            }
            _ => add(&key, fields_of(value)),
        }
    }
    children
}

impl Xml {
    fn element(&mut self, name: &str, mut fields: Fields) {
        let children = take_children(name, &mut fields);
        if matches!(name, "map" | "layer" | "objectgroup" | "imagelayer" | "group") {
            fields.retain(|key, _| !["type", "x", "y", "startx", "starty"].contains(&key.as_str()));
        }
        let inside = fields.shift_remove(if name == "text" { "text" } else { "data" });
        self.text += &format!("{:1$}<{name}", "", self.depth);
        for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
            self.text += &format!(" {key}=\"");
            // A property's switch is a word, and every other a digit.
            self.escaped(&if key == "value" && value.is_boolean() { value.to_string() } else { plain(value) });
            self.text.push('"');
        }
        if children.is_empty() && inside.is_none() {
            return self.text.push_str("/>\n");
        }
        self.text.push('>');
        match inside.as_ref().and_then(Value::as_str) {
            Some(label) if name == "text" => self.escaped(label),
            Some(numbers) => self.text.push_str(numbers),
            None => {
                self.text.push('\n');
                self.depth += 1;
                children.into_iter().for_each(|(name, fields)| self.element(&name, fields));
                self.depth -= 1;
                self.text += &" ".repeat(self.depth);
            }
        }
        self.text += &format!("</{name}>\n");
    }

    fn escaped(&mut self, text: &str) {
        for letter in quick_xml::escape::escape(text).chars() {
            match letter {
                // A parser would turn these into spaces.
                '\t' | '\n' | '\r' => self.text += &format!("&#{};", u32::from(letter)),
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => self.lossy = true,
                _ => self.text.push(letter),
            }
        }
    }
}
