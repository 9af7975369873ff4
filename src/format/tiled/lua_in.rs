//! Tiled's Lua export, read as data and reshaped into its JSON.

use std::fmt::Write;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::lua_text::{BadWord, Words};
use super::properties::write_colour;
use super::scalars::{self, WrongType};
use crate::format::{FormatError, Result};
use crate::level::{Colour, MOST_NESTING};

/// Groups at two tables a level, and then properties within an object within them.
const MOST_DEPTH: usize = 3 * MOST_NESTING + 8;

/// Keys that hold a list of tables.
const LISTS: [&str; 8] = ["tilesets", "tiles", "layers", "chunks", "objects", "polygon", "polyline", "animation"];
const COLOURS: [&str; 4] = ["backgroundcolor", "tintcolor", "transparentcolor", "color"];
/// Keys of an object that JSON has inside its `text`.
const TEXT_KEYS: &str = "text fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign";

#[derive(Debug, thiserror::Error)]
enum BadLua {
    #[error("groups or properties nest past the limit of {MOST_NESTING} deep")]
    TooDeep,
    #[error("a table has values both with and without names")]
    Mixed,
    #[error("{0:.40} in a layer's data is not a tile number")]
    Cell(String),
    #[error("{key:.40} is not {wanted}")]
    Form { key: String, wanted: &'static str },
    #[error("{0:.40} is not a shape of object")]
    Shape(String),
    #[error(transparent)]
    Word(#[from] BadWord),
    #[error(transparent)]
    Value(#[from] WrongType),
}

type Parsed<T> = std::result::Result<T, BadLua>;
type Fields = Map<String, Value>;

/// What comes before a value in a table.
enum Key<'a> {
    None,
    Bare(&'a str),
    Quoted(String),
}

struct Parser<'a> {
    words: Words<'a>,
    depth: usize,
    /// Nothing else says that a map is infinite.
    has_chunks: bool,
}

pub fn to_json(text: &str, path: &Path, root: &str) -> Result<Value> {
    let mut parser = Parser { words: Words { rest: text }, depth: 0, has_chunks: false };
    let mut file = parser.file().map_err(|cause| {
        let at = || FormatError::at_offset(path, text, text.len() - parser.words.rest.len(), cause);
        FormatError::unresolved_conflict(path, text).unwrap_or_else(at)
    })?;
    let has = |key| file.get(key).is_some();
    let is_wanted = match root {
        "map" => has("layers"),
        "tileset" => has("tilewidth") && !has("layers"),
        _ => false,
    };
    if !is_wanted {
        return Err(FormatError::new(path, format!("its table is not a {root} as Tiled exports one")));
    }
    if parser.has_chunks {
        file["infinite"] = true.into();
    }
    Ok(file)
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Parsed<Value> {
        if !self.words.take_word("return")? {
            return Err(self.words.refusal("`return`").into());
        }
        let mut table = self.table("")?;
        self.words.take(';')?;
        if !self.words.ahead()?.is_empty() {
            return Err(self.words.refusal("the end of the file").into());
        }
        // Counters that we work out for ourselves.
        table
            .as_object_mut()
            .into_iter()
            .for_each(|it| it.retain(|key, _| key != "nextlayerid" && key != "nextobjectid"));
        Ok(table)
    }

    /// Goes through a table, and has `read` take each value.
    fn entries(&mut self, mut read: impl FnMut(&mut Self, Key<'a>) -> Parsed<()>) -> Parsed<()> {
        self.words.expect('{', "a table")?;
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(BadLua::TooDeep);
        }
        let mut has_names = None;
        while !self.words.take('}')? {
            let key = match self.words.bare_key()? {
                Some(name) => Key::Bare(name),
                None => self.words.quoted_key()?.map_or(Key::None, Key::Quoted),
            };
            let is_named = !matches!(key, Key::None);
            let start = self.words;
            read(self, key)?;
            if *has_names.get_or_insert(is_named) != is_named {
                return Err(self.back_at(start, BadLua::Mixed));
            }
            if !self.words.take(',')? && !self.words.take(';')? {
                self.words.expect('}', "`,` or `}`")?;
                break;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// An error in what has just been read, which began at `start`.
    fn back_at(&mut self, start: Words<'a>, cause: BadLua) -> BadLua {
        self.words.rest = start.rest.trim_ascii_start();
        cause
    }

    /// One of Tiled's own tables, under `key` or in a list that is.
    fn table(&mut self, key: &str) -> Parsed<Value> {
        let start = self.words;
        let mut fields = Fields::new();
        let mut items = Vec::new();
        self.entries(|parser, name| {
            let name = match name {
                Key::None => return parser.item(key).map(|item| items.push(item)),
                Key::Bare(name) => name.to_ascii_lowercase(),
                Key::Quoted(name) => name.to_ascii_lowercase(),
            };
            let value = parser.field(&name)?;
            fields.extend((!value.is_null()).then_some((name, value)));
            Ok(())
        })?;
        if fields.is_empty() {
            return Ok(items.into());
        }
        reshape(key, &mut fields).map_err(|cause| self.back_at(start, cause))?;
        Ok(fields.into())
    }

    fn item(&mut self, list: &str) -> Parsed<Value> {
        if LISTS.contains(&list) || self.words.ahead()?.starts_with('{') {
            self.table(list)
        } else {
            Ok(self.words.scalar()?)
        }
    }

    fn field(&mut self, key: &str) -> Parsed<Value> {
        let is_table = self.words.ahead()?.starts_with('{');
        let start = self.words;
        self.has_chunks |= key == "chunks";
        let wrong = |wanted| BadLua::Form { key: key.into(), wanted };
        let value = match key {
            "properties" => return Ok(self.members()?["properties"].take()),
            "data" if is_table => return self.cells(),
            _ if LISTS.contains(&key) => Some(self.table(key)?).filter(Value::is_array).ok_or_else(|| wrong("a list")),
            _ if is_table && COLOURS.contains(&key) => colour(self.table(key)?).ok_or_else(|| wrong("a colour")),
            // It is tried as a plain value first, which refuses it where a number belongs.
            _ if is_table => match scalars::typed(key, "{") {
                Ok(_) => Ok(self.table(key)?),
                Err(_) => Err(wrong("a number")),
            },
            _ => match self.words.scalar()? {
                Value::Null => Ok(Value::Null),
                Value::String(text) => scalars::typed(key, &text).map_err(BadLua::from),
                other => scalars::typed(key, &other.to_string()).map_err(BadLua::from),
            },
        };
        value.map_err(|cause| self.back_at(start, cause))
    }

    /// A layer's numbers, as CSV: a JSON value for each would take many times the size of the file.
    fn cells(&mut self) -> Parsed<Value> {
        let mut csv = String::new();
        self.entries(|parser, key| {
            let start = parser.words;
            let number = parser.words.number()?;
            let gid = number.as_u64().filter(|&gid| u32::try_from(gid).is_ok() && matches!(key, Key::None));
            let gid = gid.ok_or_else(|| parser.back_at(start, BadLua::Cell(number.to_string())))?;
            // Writing to a string cannot fail.
            _ = write!(csv, "{gid},");
            Ok(())
        })?;
        Ok(csv.into())
    }

    /// A table of the user's own values, as a property that holds them.
    fn members(&mut self) -> Parsed<Value> {
        let mut members = Vec::new();
        let mut kind = "class";
        let mut has_bare_id = false;
        self.entries(|parser, key| {
            let mut member = if parser.words.ahead()?.starts_with('{') {
                parser.members()?
            } else {
                json!({ "value": parser.words.scalar()? })
            };
            has_bare_id |= matches!(key, Key::Bare("id"));
            match key {
                Key::None => kind = "list",
                Key::Bare(name) => member["name"] = name.into(),
                Key::Quoted(name) => member["name"] = name.into(),
            }
            members.extend(Some(member).filter(|member| member.get("value") != Some(&Value::Null)));
            Ok(())
        })?;
        let mut property = match &members[..] {
            // Tiled quotes the names of a class's members, so this can only be a reference to an object.
            [only] if has_bare_id && only["value"].is_u64() => json!({ "type": "object", "value": only["value"] }),
            _ => json!({ "type": kind }),
        };
        property["properties"] = members.into();
        Ok(property)
    }
}

/// From red, green, blue and perhaps alpha.
fn colour(channels: Value) -> Option<Value> {
    match serde_json::from_value::<Vec<u8>>(channels).ok()?[..] {
        [r, g, b] => Some(write_colour(Some(Colour([r, g, b, u8::MAX]))).into()),
        [r, g, b, alpha] => Some(write_colour(Some(Colour([r, g, b, alpha]))).into()),
        _ => None,
    }
}

fn rename(fields: &mut Fields, from: &str, to: &str) {
    if let Some(value) = fields.remove(from) {
        fields.insert(to.into(), value);
    }
}

/// Gives a table in the list `list` the keys that JSON has for it.
fn reshape(list: &str, fields: &mut Fields) -> Parsed<()> {
    match list {
        "layers" if fields.get("encoding").is_some_and(|encoding| encoding == "lua") => drop(fields.remove("encoding")),
        // Old versions name an external tileset's file and also spell it out. The game reads what is spelled out.
        "tilesets" if fields.contains_key("tilewidth") => drop(fields.remove("filename")),
        "tilesets" => rename(fields, "filename", "source"),
        // Without a corner, the size is that of the whole image.
        "tiles" if !fields.contains_key("x") && !fields.contains_key("y") && !fields.contains_key("imagewidth") => {
            rename(fields, "width", "imagewidth");
            rename(fields, "height", "imageheight");
        }
        "objects" => reshape_object(fields)?,
        _ => {}
    }
    Ok(())
}

fn reshape_object(fields: &mut Fields) -> Parsed<()> {
    let Some(shape) = fields.remove("shape") else { return Ok(()) };
    match shape.as_str().unwrap_or_default() {
        "rectangle" => {}
        name @ ("ellipse" | "point" | "capsule") => drop(fields.insert(name.into(), true.into())),
        name @ ("polygon" | "polyline") => drop(fields.entry(name).or_insert(json!([]))),
        "text" => {
            let text: Fields = TEXT_KEYS.split(' ').filter_map(|key| fields.remove_entry(key)).collect();
            fields.insert("text".into(), text.into());
        }
        _ => return Err(BadLua::Shape(shape.to_string())),
    }
    Ok(())
}
