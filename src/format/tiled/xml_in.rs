//! Tiled's XML, reshaped into its JSON.

use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use super::scalars::{self, WrongType, number};
use crate::format::{FormatError, Result};
use crate::level::MOST_NESTING;

/// Groups, and then properties within an object within them, at two elements a level.
const MOST_DEPTH: usize = 3 * MOST_NESTING + 8;

#[derive(Debug, thiserror::Error)]
enum BadXml {
    #[error("groups or properties nest past the limit of {MOST_NESTING} deep")]
    TooDeep,
    #[error("the file ends before its elements are closed")]
    Unclosed,
    #[error(transparent)]
    Attribute(#[from] WrongType),
    #[error("its points are not pairs of finite numbers")]
    Points,
    #[error(transparent)]
    Syntax(#[from] quick_xml::Error),
    #[error(transparent)]
    AttributeSyntax(#[from] quick_xml::events::attributes::AttrError),
    #[error(transparent)]
    Escape(#[from] quick_xml::escape::EscapeError),
    #[error(transparent)]
    Encoding(#[from] quick_xml::encoding::EncodingError),
    #[error(transparent)]
    Name(#[from] std::str::Utf8Error),
}

struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

pub fn to_json(text: &str, path: &Path, root: &str) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let at = |cause: &dyn std::fmt::Display| FormatError::at_offset(path, text, start, cause);
        match reader.read_event().map_err(BadXml::from).and_then(|event| take(event, &mut open)) {
            Ok(None) => {}
            Ok(Some(element)) if element.name == root => return Ok(element.fields.into()),
            Ok(Some(element)) => {
                return Err(FormatError::new(path, format!("it holds a <{}>, not a <{root}>", element.name)));
            }
            Err(cause) => return Err(FormatError::unresolved_conflict(path, text).unwrap_or_else(|| at(&cause))),
        }
    }
}

/// Returns the outermost element when that ends.
fn take(event: Event, open: &mut Vec<Element>) -> std::result::Result<Option<Element>, BadXml> {
    let mut add_text = |text: &str| open.last_mut().into_iter().for_each(|element| element.text.push_str(text));
    match event {
        Event::Text(text) => add_text(&text.xml10_content()?),
        Event::CData(text) => add_text(&text.xml10_content()?),
        Event::GeneralRef(name) => add_text(&quick_xml::escape::unescape(&format!("&{};", name.decode()?))?),
        Event::Start(_) if open.len() >= MOST_DEPTH => {
            return Err(BadXml::TooDeep);
        }
        Event::Start(tag) => open.push(element(&tag)?),
        Event::End(_) => match (open.pop(), open.last_mut()) {
            (Some(child), Some(parent)) => attach(child, parent)?,
            (root, _) => return Ok(root),
        },
        Event::Eof => return Err(BadXml::Unclosed),
        _ => {}
    }
    Ok(None)
}

fn element(tag: &BytesStart) -> std::result::Result<Element, BadXml> {
    let mut fields = Map::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let key = str::from_utf8(attribute.key.as_ref())?.to_ascii_lowercase();
        let text = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        let value = scalars::typed(&key, &text)?;
        fields.insert(key, value);
    }
    // Counters that we work out for ourselves.
    fields.retain(|key, _| key != "nextlayerid" && key != "nextobjectid");
    Ok(Element { name: str::from_utf8(tag.name().as_ref())?.to_ascii_lowercase(), fields, text: String::new() })
}

fn points(text: &str) -> Option<Value> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(json!({ "x": number(x)?, "y": number(y)? })));
    text.split_ascii_whitespace().map(point).collect()
}

impl Element {
    /// Takes over the fields that JSON has here and XML in a child. Lists add up, as Tiled merges them.
    fn take_over(&mut self, child: &mut Map<String, Value>, renames: &[(&str, &str)]) {
        for (from, to) in renames {
            match (child.remove(*from), self.fields.get_mut(*to)) {
                (Some(Value::Array(more)), Some(Value::Array(items))) => items.extend(more),
                (Some(value), _) => drop(self.fields.insert(to.to_string(), value)),
                (None, _) => {}
            }
        }
    }

    /// Keeps what is left of a child that JSON does not have, under keys that no field has, so that it can be named.
    fn keep_rest(&mut self, child: &str, fields: Map<String, Value>) {
        self.fields.extend(fields.into_iter().map(|(key, value)| (format!("{child} {key}"), value)));
    }
}

/// Puts a finished element where JSON has it.
fn attach(Element { name, mut fields, text }: Element, parent: &mut Element) -> std::result::Result<(), BadXml> {
    let list = match (parent.name.as_str(), name.as_str()) {
        ("data" | "chunk", "tile") => {
            parent.text += &format!("{},", fields.remove("gid").unwrap_or(0.into()));
            parent.keep_rest(&name, fields);
            return Ok(());
        }
        ("template", "tileset" | "object")
        | ("tile", "objectgroup")
        | (_, "tileoffset")
        | ("tileset", "transformations") => None,
        (_, "text") => fields.insert("text".into(), text.into()).and(None),
        (_, "properties" | "animation" | "image" | "data") => {
            if name == "data" && !fields.contains_key("chunks") && !text.trim_ascii().is_empty() {
                fields.insert("data".into(), text.into());
            }
            let of_image = [
                ("source", "image"),
                ("width", "imagewidth"),
                ("height", "imageheight"),
                ("trans", "transparentcolor"),
            ];
            let same = ["properties", "animation", "encoding", "compression", "data", "chunks"].map(|key| (key, key));
            parent.take_over(&mut fields, if name == "image" { &of_image } else { &same });
            parent.keep_rest(&name, fields);
            return Ok(());
        }
        ("tileset", "wangsets" | "terraintypes") => {
            parent.take_over(&mut fields, &[("wangsets", "wangsets"), ("terrains", "terrains")]);
            parent.keep_rest(&name, fields);
            return Ok(());
        }
        ("wangsets", "wangset") => Some("wangsets"),
        ("wangset", "wangcolor") => Some("colors"),
        ("wangset", "wangedgecolor") => Some("edgecolors"),
        ("wangset", "wangcornercolor") => Some("cornercolors"),
        ("wangset", "wangtile") => Some("wangtiles"),
        ("terraintypes", "terrain") => Some("terrains"),
        (_, "ellipse" | "point" | "capsule") => {
            parent.keep_rest(&name, fields);
            parent.fields.insert(name, true.into());
            return Ok(());
        }
        (_, "polygon" | "polyline") => {
            let listed = fields.remove("points").unwrap_or_default();
            parent.keep_rest(&name, fields);
            parent.fields.insert(name, points(listed.as_str().unwrap_or_default()).ok_or(BadXml::Points)?);
            return Ok(());
        }
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
            fields.insert("type".into(), if name == "layer" { "tilelayer".into() } else { name.as_str().into() });
            Some("layers")
        }
        (_, "property" | "item") => {
            // A file of object types calls it the default.
            let stated = fields.remove("value").or(fields.remove("default"));
            let stated = stated.filter(|value| value != "" || text.trim_ascii().is_empty());
            fields.insert("value".into(), stated.unwrap_or(text.into()));
            Some("properties")
        }
        (_, "chunk") => fields.insert("data".into(), text.into()).and(None).or(Some("chunks")),
        (_, "tileset") => Some("tilesets"),
        (_, "tile") => Some("tiles"),
        (_, "object") => Some("objects"),
        (_, "frame") => Some("animation"),
        (_, "objecttype") => Some("objecttypes"),
        _ => {
            parent.fields.insert(format!("<{name}>"), if fields.is_empty() { true.into() } else { fields.into() });
            return Ok(());
        }
    };
    match list.map(|list| parent.fields.entry(list).or_insert(json!([]))) {
        Some(Value::Array(items)) => items.push(fields.into()),
        _ => drop(parent.fields.insert(name, fields.into())),
    }
    Ok(())
}
