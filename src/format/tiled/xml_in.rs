//! Tiled's XML, reshaped into its JSON.

use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::format::{FormatError, Result};
use crate::level::MOST_NESTING;

const WHOLE_NUMBERS: &str = "id gid firstgid tileid duration tilewidth tileheight tilecount columns margin spacing";
const NUMBERS: &str = "x y width height offsetx offsety parallaxx parallaxy opacity rotation probability";
const SWITCHES: &str = "visible locked infinite repeatx repeaty wrap";

/// Groups, and then properties within an object within them, at two elements a level.
const MOST_DEPTH: usize = 3 * MOST_NESTING + 8;

#[derive(Debug, thiserror::Error)]
enum BadXml {
    #[error("groups or properties nest past the limit of {MOST_NESTING} deep")]
    TooDeep,
    #[error("the file ends before its elements are closed")]
    Unclosed,
    #[error("{key}=\"{text:.40}\" is not {wanted}")]
    Attribute { key: String, text: String, wanted: &'static str },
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
        let is_in = |list: &str| list.split(' ').any(|name| name == key);
        let wrong = |wanted| BadXml::Attribute { key: key.clone(), text: text.to_string(), wanted };
        let value = if is_in(WHOLE_NUMBERS) {
            text.trim().parse::<u32>().map_err(|_| wrong("a whole number from 0 to 4294967295"))?.into()
        } else if is_in(NUMBERS) {
            number(&text).ok_or_else(|| wrong("a finite number"))?
        } else if is_in(SWITCHES) {
            (text != "0" && !text.eq_ignore_ascii_case("false")).into()
        } else {
            text.into()
        };
        fields.insert(key, value);
    }
    // Counters that we work out for ourselves.
    fields.retain(|key, _| !key.starts_with("next"));
    Ok(Element { name: str::from_utf8(tag.name().as_ref())?.to_ascii_lowercase(), fields, text: String::new() })
}

fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| number.is_finite())?;
    Some(if number as i64 as f64 == number { (number as i64).into() } else { number.into() })
}

fn points(text: &str) -> Option<Value> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(json!({ "x": number(x)?, "y": number(y)? })));
    text.split_ascii_whitespace().map(point).collect()
}

/// Puts a finished element where JSON has it.
fn attach(Element { name, mut fields, text }: Element, parent: &mut Element) -> std::result::Result<(), BadXml> {
    let mut hand_up = |renames: &[(&str, &str)], fields: &mut Map<String, Value>| {
        parent.fields.extend(renames.iter().filter_map(|(from, to)| Some((to.to_string(), fields.remove(*from)?))));
    };
    let list = match (parent.name.as_str(), name.as_str()) {
        ("data" | "chunk", "tile") => {
            parent.text += &format!("{},", fields.get("gid").unwrap_or(&0.into()));
            return Ok(());
        }
        ("template", _) | ("tile", "objectgroup") | (_, "tileoffset") => None,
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
            hand_up(if name == "image" { &of_image } else { &same }, &mut fields);
            return Ok(());
        }
        (_, "ellipse" | "point" | "capsule" | "wangsets" | "terraintypes") => {
            parent.fields.insert(name.replace("terraintypes", "terrains"), true.into());
            return Ok(());
        }
        (_, "polygon" | "polyline") => {
            let listed = fields.get("points").and_then(Value::as_str).unwrap_or_default();
            parent.fields.insert(name, points(listed).ok_or(BadXml::Points)?);
            return Ok(());
        }
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
            fields.insert("type".into(), if name == "layer" { "tilelayer".into() } else { name.as_str().into() });
            Some("layers")
        }
        (_, "property" | "item") => {
            fields.entry("value").or_insert(text.into());
            Some("properties")
        }
        (_, "chunk") => fields.insert("data".into(), text.into()).and(None).or(Some("chunks")),
        (_, "tileset") => Some("tilesets"),
        (_, "tile") => Some("tiles"),
        (_, "object") => Some("objects"),
        (_, "frame") => Some("animation"),
        _ => return Ok(()),
    };
    match list.map(|list| parent.fields.entry(list).or_insert(json!([]))) {
        Some(Value::Array(items)) => items.push(fields.into()),
        _ => drop(parent.fields.insert(name, fields.into())),
    }
    Ok(())
}
