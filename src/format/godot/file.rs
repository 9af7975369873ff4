//! One parsed file, and its values as what they are asked for. A value of another type is an error, never a default.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec2, IVec2};

use super::syntax::{self, Dialect, Section};
use crate::format::{FormatError, Result};
use crate::level::Colour;

pub const GODOT_3: &str = "it is from Godot 3, and only Godot 4 is read; convert the project in Godot 4 and save it";
pub const BINARY: &str = "it is one of Godot's binary files, which are not read; save it as .tscn or .tres in Godot";

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    text: String,
    sections: Vec<Section>,
    /// Sections by their ids.
    resources: HashMap<(Origin, String), usize>,
}

/// Where a resource is kept. Each has ids of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    SameFile,
    OtherFile,
}

impl File {
    pub fn settings(text: String, path: &Path) -> Result<Self> {
        let sections = syntax::sections(&text, path, Dialect::Settings)?;
        Ok(Self { path: path.into(), text, sections, resources: HashMap::new() })
    }

    /// A scene or a resource.
    pub fn parse(text: String, path: &Path) -> Result<Self> {
        let sections = syntax::sections(&text, path, Dialect::Resource)?;
        let mut file = Self { path: path.into(), text, sections, resources: HashMap::new() };
        let Some(first) = file.sections.first().filter(|it| matches!(&*it.tag, "gd_scene" | "gd_resource")) else {
            return Err(FormatError::new(path, "it does not begin with [gd_scene] or [gd_resource]"));
        };
        if let Some(format) = file.value(first.fields.get("format")) {
            match format.whole()? {
                ..=2 => return Err(FormatError::new(path, GODOT_3)),
                3 | 4 => {}
                newer => return Err(format.error(format!("format {newer} is newer than those of Godot 4.0 to 4.7"))),
            }
        }
        let mut resources = HashMap::new();
        for (index, section) in file.sections.iter().enumerate().skip(1) {
            let error = |cause: &str| FormatError::at_offset(path, &file.text, section.bytes.start, cause);
            let origin = match &*section.tag {
                "sub_resource" => Origin::SameFile,
                "ext_resource" => Origin::OtherFile,
                "node" | "resource" | "connection" | "editable" => continue,
                // Godot stops here too, and it may be a node's header that is misspelt.
                unknown if section.fields.get("name").is_some() || unknown.starts_with("gd_") => {
                    return Err(error(&format!("[{unknown}] does not belong here")));
                }
                _ => continue,
            };
            let id = file.value(section.fields.get("id")).ok_or_else(|| error("this resource has no id"))?;
            resources.insert((origin, id_of(id.written())), index);
        }
        file.resources = resources;
        Ok(file)
    }

    /// Its sections with this tag.
    pub fn parts<'a>(self: &'a Arc<Self>, tag: &'a str) -> impl Iterator<Item = Part> + 'a {
        let tagged = self.sections.iter().enumerate().filter(move |(_, section)| &*section.tag == tag);
        tagged.map(|(index, _)| Part { file: self.clone(), index })
    }

    pub fn section_count(&self) -> usize {
        self.sections.len()
    }

    fn value<'a>(&'a self, entry: Option<&'a (Box<str>, Range<usize>)>) -> Option<Value<'a>> {
        entry.map(|(key, bytes)| Value { file: self, key, bytes })
    }
}

fn id_of(written: &str) -> String {
    syntax::unquoted(written).unwrap_or(written.into())
}

/// A section of a file: a node, a resource or a group of settings.
#[derive(Clone, Debug)]
pub struct Part {
    pub file: Arc<File>,
    index: usize,
}

/// Tells parts apart for as long as their files are kept.
pub type PartId = (usize, usize);

impl Part {
    fn section(&self) -> &Section {
        &self.file.sections[self.index]
    }

    pub fn id(&self) -> PartId {
        (Arc::as_ptr(&self.file).addr(), self.index)
    }

    pub fn size(&self) -> usize {
        self.section().bytes.len()
    }

    pub fn error(&self, cause: impl Display) -> FormatError {
        FormatError::at_offset(&self.file.path, &self.file.text, self.section().bytes.start, cause)
    }

    pub fn field(&self, key: &str) -> Option<Value<'_>> {
        self.file.value(self.section().fields.get(key))
    }

    pub fn text_field(&self, key: &str) -> Result<Option<String>> {
        self.field(key).map(Value::text).transpose()
    }

    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = Value<'_>> + use<'_> {
        self.section().properties.starting_with(prefix).iter().filter_map(|entry| self.file.value(Some(entry)))
    }

    /// The section that one of its values refers to, or `None` for `null`.
    pub fn follow(&self, value: Value) -> Result<Option<(Origin, Self)>> {
        let (origin, id) = match value.call() {
            Some(("SubResource", id)) => (Origin::SameFile, id),
            Some(("ExtResource", id)) => (Origin::OtherFile, id),
            _ if value.written() == "null" => return Ok(None),
            _ => return Err(value.expected("a resource")),
        };
        let index = self.file.resources.get(&(origin, id_of(id)));
        let index = *index.ok_or_else(|| value.error(format!("the file declares no {}", value.shown())))?;
        Ok(Some((origin, Self { file: self.file.clone(), index })))
    }
}

/// What has properties. One that is at its default is left out of the file.
pub trait Properties {
    /// With the part in which it is written, since a reference belongs to that one's file.
    fn find(&self, key: &str) -> Option<(&Part, Value<'_>)>;

    fn get(&self, key: &str) -> Option<Value<'_>> {
        self.find(key).map(|(_, value)| value)
    }

    fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.get(key).map(Value::flag).transpose()
    }

    fn number(&self, key: &str, default: f64) -> Result<f64> {
        self.get(key).map_or(Ok(default), Value::number)
    }

    fn whole(&self, key: &str, default: i64) -> Result<i64> {
        self.get(key).map_or(Ok(default), Value::whole)
    }

    fn vector(&self, key: &str, default: DVec2) -> Result<DVec2> {
        self.get(key).map_or(Ok(default), Value::vector)
    }

    fn cells(&self, key: &str, default: IVec2) -> Result<IVec2> {
        // No texture or tile comes near this, and products of two such numbers still fit.
        const MOST: f64 = 16_384.0;
        let Some(value) = self.get(key) else { return Ok(default) };
        let vector = Some(value.vector()?).filter(|vector| vector.abs().max_element() <= MOST);
        vector.map(|it| it.as_ivec2()).ok_or_else(|| value.error(format!("{key} is past the limit of {MOST}")))
    }

    fn points(&self, key: &str) -> Result<Vec<DVec2>> {
        self.get(key).map_or(Ok(Vec::new()), Value::points)
    }
}

impl Properties for Part {
    fn find(&self, key: &str) -> Option<(&Part, Value<'_>)> {
        Some((self, self.file.value(self.section().properties.get(key))?))
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    file: &'a File,
    pub key: &'a str,
    bytes: &'a Range<usize>,
}

impl<'a> Value<'a> {
    pub fn written(self) -> &'a str {
        &self.file.text[self.bytes.clone()]
    }

    /// Where it is in its file.
    pub fn offset(self) -> usize {
        self.bytes.start
    }

    fn shown(self) -> String {
        const MOST_BYTES: usize = 48;
        let written = self.written();
        let start = written[..written.floor_char_boundary(MOST_BYTES)].lines().next().unwrap_or_default();
        format!("{start}{}", if start.len() < written.len() { "…" } else { "" })
    }

    pub fn error(self, cause: impl Display) -> FormatError {
        FormatError::at_offset(&self.file.path, &self.file.text, self.bytes.start, cause)
    }

    pub fn expected(self, what: &str) -> FormatError {
        self.error(format!("{} is {}, but must be {what}", self.key, self.shown()))
    }

    /// The two parts of `Type(arguments)`.
    fn call(self) -> Option<(&'a str, &'a str)> {
        let (name, rest) = self.written().split_once('(')?;
        Some((name.trim_ascii(), rest.strip_suffix(')')?.trim_ascii()))
    }

    pub fn flag(self) -> Result<bool> {
        match self.written() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn as_number(self) -> Option<f64> {
        finite(self.written())
    }

    pub fn number(self) -> Result<f64> {
        self.as_number().ok_or_else(|| self.expected("a finite number"))
    }

    pub fn whole(self) -> Result<i64> {
        let whole = self.as_number().filter(|number| number.fract() == 0.0);
        whole.map(|number| number as i64).ok_or_else(|| self.expected("a whole number"))
    }

    pub fn text(self) -> Result<String> {
        syntax::unquoted(self.written()).ok_or_else(|| self.expected("text in quotes"))
    }

    /// The arguments of a type whose name begins with `kind`.
    fn list<T>(self, kind: &str, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
        let (_, arguments) = self.call().filter(|(name, _)| name.starts_with(kind))?;
        arguments.split_terminator(',').map(|item| parse(item.trim_ascii())).collect()
    }

    pub fn numbers<const N: usize>(self, kind: &str) -> Result<[f64; N]> {
        let numbers = self.list(kind, finite).and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| self.expected(&format!("a {kind} of {N} finite numbers")))
    }

    pub fn vector(self) -> Result<DVec2> {
        self.numbers("Vector2").map(DVec2::from)
    }

    pub fn colour(self) -> Result<Colour> {
        Ok(Colour(self.numbers("Color")?.map(|channel| (channel * 255.0).round() as u8)))
    }

    pub fn points(self) -> Result<Vec<DVec2>> {
        let numbers = self.list("PackedVector2Array", finite).filter(|numbers| numbers.len() % 2 == 0);
        let numbers = numbers.ok_or_else(|| self.expected("a PackedVector2Array of pairs of finite numbers"))?;
        Ok(numbers.chunks_exact(2).map(DVec2::from_slice).collect())
    }

    pub fn floats(self) -> Option<Vec<f64>> {
        self.list("PackedFloat", finite)
    }

    /// The text of a `NodePath`.
    pub fn node_path(self) -> Option<String> {
        self.call().filter(|(name, _)| *name == "NodePath").and_then(|(_, text)| syntax::unquoted(text))
    }

    /// What is in an array or a dictionary.
    pub fn items(self) -> Option<Items<'a>> {
        Some(Items { whole: self, bytes: syntax::items(&self.file.text, &self.file.path, self.bytes)? })
    }

    pub fn bytes(self) -> Result<Vec<u8>> {
        let encoded = self.call().and_then(|(_, text)| text.strip_prefix('"')?.strip_suffix('"'));
        let bytes = match encoded {
            Some(encoded) => BASE64_STANDARD.decode(encoded).ok(),
            None => self.list("PackedByteArray", |item| item.parse().ok()),
        };
        bytes.ok_or_else(|| self.expected("a PackedByteArray of bytes or base64"))
    }

    pub fn integers(self) -> Result<Vec<i32>> {
        // Tools that write scenes give some as unsigned, and Godot wraps those.
        let wrapped = |item: &str| item.parse().ok().or_else(|| item.parse().ok().map(u32::cast_signed));
        self.list("PackedInt32Array", wrapped).ok_or_else(|| self.expected("a PackedInt32Array of whole numbers"))
    }
}

pub struct Items<'a> {
    whole: Value<'a>,
    bytes: Vec<Range<usize>>,
}

impl Items<'_> {
    pub fn all(&self) -> impl Iterator<Item = Value<'_>> {
        self.bytes.iter().map(|bytes| Value { bytes, ..self.whole })
    }

    /// In a dictionary.
    pub fn named(&self, key: &str) -> Option<Value<'_>> {
        let place =
            self.all().step_by(2).position(|own| syntax::unquoted(own.written()).is_some_and(|own| own == key))?;
        self.all().nth(2 * place + 1)
    }
}

fn finite(text: &str) -> Option<f64> {
    // Godot holds them in 32 bits, where anything larger is infinite.
    text.parse().ok().filter(|&number: &f64| (number as f32).is_finite())
}
