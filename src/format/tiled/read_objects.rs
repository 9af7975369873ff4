//! Tiled's objects and their templates.

use std::path::Path;

use super::error::TiledError;
use super::model;
use super::palette::Palette;
use super::parse::parse;
use super::reader::Reader;
use crate::format::limits::MOST_TEMPLATE_BYTES;
use crate::format::{paths, read_text};
use crate::level::{Object, Place, Shape, Tile};

impl Reader {
    /// In drawing order.
    pub fn layer_objects(&mut self, layer: &model::Layer) -> Result<Vec<Object>, TiledError> {
        let mut sources: Vec<_> = layer.objects.iter().flatten().collect();
        if layer.draworder != "index" && sources.iter().any(|it| it.gid.is_some() || it.template.is_some()) {
            sources.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        sources
            .into_iter()
            .map(|source| self.object(source).map_err(|cause| cause.inside(Place::Object(source.id))))
            .collect()
    }

    fn object(&mut self, source: &model::Object) -> Result<Object, TiledError> {
        let mut tile =
            source.gid.filter(|&gid| !Palette::is_empty(gid)).map(|gid| self.palette.tile(gid)).transpose()?;
        let file = source.template.as_ref().map(|written| paths::resolve(written, &self.path));
        let mut object = match file.map(|file| self.template(&file).map(|it| it.zip(Some(file)))).transpose()?.flatten()
        {
            None => self.plain_object(source)?,
            Some((template, file)) => {
                if let (None, Some(gid), Some(tileset)) = (tile, template.object.gid, &template.tileset) {
                    tile = Some(self.template_tile(tileset, gid, &file)?);
                }
                self.plain_object(&over_template(source.clone(), template.object))?
            }
        };
        object.id = self.object_ids.unique(source.id);
        if let Some(tile) = tile {
            self.show_tile(&mut object, tile);
        }
        Ok(object)
    }

    /// A copy of a template, for one object.
    fn template(&mut self, file: &Path) -> Result<Option<model::Template>, TiledError> {
        if !self.templates.contains_key(file) {
            let read = self.read_template(file)?;
            self.templates.insert(file.into(), read);
        }
        let Some((template, bytes)) = &self.templates[file] else { return Ok(None) };
        self.template_bytes += bytes;
        if self.template_bytes > MOST_TEMPLATE_BYTES {
            return Err(TiledError::TemplateCopies);
        }
        Ok(Some(template.clone()))
    }

    fn read_template(&mut self, file: &Path) -> Result<Option<(model::Template, u64)>, TiledError> {
        self.files.push(file.into());
        if !file.exists() {
            self.warnings.push(format!("the template {} is missing; its objects lack its defaults", file.display()));
            return Ok(None);
        }
        let text = read_text(file)?;
        let template: model::Template = parse(&text, file, "template")?;
        if template.object.template.is_some() {
            return Err(TiledError::NestedTemplate(file.into()));
        }
        Ok(Some((template, text.len() as u64)))
    }

    /// Tiled places a tile object by an anchor, where we give its top-left corner.
    fn show_tile(&self, object: &mut Object, tile: Tile) {
        let (tileset, anchor) = self.palette.about(tile);
        object.shape = Shape::Tile(tile);
        if object.size.element_product() == 0.0 {
            object.size = tileset.size_of(tile.id());
        }
        object.position = object.to_layer((tileset.offset_share(tile.id()) - anchor) * object.size);
    }
}

fn over_template(own: model::Object, template: model::Object) -> model::Object {
    let has_shape = own.ellipse
        || own.point
        || own.capsule
        || own.polygon.is_some()
        || own.polyline.is_some()
        || own.text.is_some();
    let kind = [&own.kind, &own.class, &template.kind, &template.class].into_iter().flatten().next().cloned();
    model::Object {
        id: own.id,
        x: own.x,
        y: own.y,
        name: own.name.clone().or(template.name.clone()),
        kind,
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        visible: own.visible.or(template.visible),
        properties: [&template.properties[..], &own.properties].concat(),
        ..if has_shape { own } else { template }
    }
}
