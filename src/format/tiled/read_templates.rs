//! Templates, which give defaults to a map's objects and to tiles' shapes.

use std::path::{Path, PathBuf};

use super::error::TiledError;
use super::model;
use super::palette::Palette;
use super::parse::parse;
use super::reader::{Reader, Template};
use crate::format::limits::MOST_TEMPLATE_BYTES;
use crate::format::{paths, read_text};
use crate::level::Properties;

/// An object laid over its template, if it has one.
pub struct Instance {
    pub object: model::Object,
    pub properties: Properties,
    pub tile: Option<TemplateTile>,
    /// Its template, if that is not there.
    pub missing: Option<PathBuf>,
    /// Its template, if that gives its points, or else its size.
    pub outline_from: Option<PathBuf>,
}

/// The tile that a template shows, in the template's own numbers.
pub struct TemplateTile {
    pub tileset: model::Tileset,
    pub gid: u32,
    pub template: PathBuf,
}

impl Reader {
    /// `holder` is the map or tileset that the object is written in.
    pub fn instance(&mut self, source: &model::Object, holder: &Path) -> Result<Instance, TiledError> {
        let stated = self.stated(&source.properties, &source.rest, holder);
        let own = source.clone();
        let file = source.template.as_ref().filter(|it| !it.is_empty()).map(|written| paths::resolve(written, holder));
        let Some(template) = file.as_ref().map(|file| self.template(file)).transpose()?.flatten() else {
            return Ok(Instance { object: own, properties: stated, tile: None, missing: file, outline_from: None });
        };
        let shown = template.tileset.zip(template.object.gid.filter(|&gid| !Palette::is_empty(gid)));
        let has_points = template.object.polygon.is_some() || template.object.polyline.is_some();
        let is_inherited = !has_shape(&own) && shown.is_none() && own.gid.is_none() && (has_points || !has_size(&own));
        Ok(Instance {
            outline_from: file.filter(|_| is_inherited),
            object: over_template(own, template.object),
            properties: template.properties.into_iter().chain(stated).collect(),
            tile: shown.map(|(tileset, gid)| TemplateTile { tileset, gid, template: template.file }),
            missing: None,
        })
    }

    /// A copy of a template, for one object.
    fn template(&mut self, file: &Path) -> Result<Option<Template>, TiledError> {
        if !self.templates.contains_key(file) {
            let read = self.read_template(file)?;
            self.templates.insert(file.into(), read);
        }
        let Some(template) = &self.templates[file] else { return Ok(None) };
        self.template_bytes += template.bytes;
        if self.template_bytes > MOST_TEMPLATE_BYTES {
            return Err(TiledError::TemplateCopies);
        }
        Ok(Some(template.clone()))
    }

    fn read_template(&mut self, file: &Path) -> Result<Option<Template>, TiledError> {
        self.files.push(file.into());
        if !file.exists() {
            self.warnings.push(format!("the template {} is missing; its objects lack its defaults", file.display()));
            return Ok(None);
        }
        let text = read_text(file)?;
        let source: model::Template = parse(&text, file, "template")?;
        if source.object.template.is_some() {
            return Err(TiledError::NestedTemplate(file.into()));
        }
        self.unread.in_template(&source);
        Ok(Some(Template {
            file: file.into(),
            bytes: text.len() as u64,
            properties: self.stated(&source.object.properties, &source.object.rest, file),
            tileset: source.tileset,
            object: model::Object { properties: Vec::new(), ..source.object },
        }))
    }
}

fn has_shape(object: &model::Object) -> bool {
    let model::Object { ellipse, point, capsule, polygon, polyline, text, .. } = object;
    *ellipse || *point || *capsule || polygon.is_some() || polyline.is_some() || text.is_some()
}

fn has_size(object: &model::Object) -> bool {
    [object.width, object.height].iter().all(|side| side.is_some_and(|side| side > 0.0))
}

/// As in Tiled, an empty name or class and a size that lacks a side do not count as stated.
fn over_template(own: model::Object, template: model::Object) -> model::Object {
    let first = |texts: &[&Option<String>]| texts.iter().copied().flatten().find(|text| !text.is_empty()).cloned();
    model::Object {
        id: own.id,
        x: own.x,
        y: own.y,
        name: first(&[&own.name, &template.name]),
        kind: first(&[&own.kind, &own.class, &template.kind, &template.class]),
        gid: own.gid.or(template.gid),
        width: own.width.filter(|_| has_size(&own)).or(template.width),
        height: own.height.filter(|_| has_size(&own)).or(template.height),
        rotation: own.rotation.or(template.rotation),
        visible: own.visible.or(template.visible),
        ..if has_shape(&own) { own } else { template }
    }
}
