//! Tiled's objects and their templates.

use std::path::Path;

use glam::DVec2;

use super::read::Reader;
use super::read_tilesets::Palette;
use super::{extras, model, parse, properties};
use crate::format::limits::MOST_TEMPLATE_BYTES;
use crate::format::{paths, read_text};
use crate::level::{Object, Shape, Tile};

impl Reader {
    /// In drawing order.
    pub fn layer_objects(&mut self, layer: &model::Layer) -> Result<Vec<Object>, String> {
        let mut sources: Vec<_> = layer.objects.iter().flatten().collect();
        if layer.draworder != "index" && sources.iter().any(|it| it.gid.is_some() || it.template.is_some()) {
            sources.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        sources
            .into_iter()
            .map(|source| self.object(source).map_err(|cause| format!("object {}: {cause}", source.id)))
            .collect()
    }

    fn object(&mut self, source: &model::Object) -> Result<Object, String> {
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
    fn template(&mut self, file: &Path) -> Result<Option<model::Template>, String> {
        if !self.templates.contains_key(file) {
            let read = self.read_template(file)?;
            self.templates.insert(file.into(), read);
        }
        let Some((template, bytes)) = &self.templates[file] else { return Ok(None) };
        self.template_bytes += bytes;
        if self.template_bytes > MOST_TEMPLATE_BYTES {
            return Err(format!("the map's copies of templates are past the limit of {MOST_TEMPLATE_BYTES} bytes"));
        }
        Ok(Some(template.clone()))
    }

    fn read_template(&mut self, file: &Path) -> Result<Option<(model::Template, u64)>, String> {
        self.files.push(file.into());
        if !file.exists() {
            self.warnings.push(format!("the template {} is missing; its objects lack its defaults", file.display()));
            return Ok(None);
        }
        let text = read_text(file).map_err(|cause| cause.to_string())?;
        let template: model::Template = parse(&text, file, "template").map_err(|cause| cause.to_string())?;
        if template.object.template.is_some() {
            return Err(format!("the template {} uses a template itself, and templates cannot nest", file.display()));
        }
        Ok(Some((template, text.len() as u64)))
    }

    /// An object without its template or its tile.
    pub fn plain_object(&mut self, source: &model::Object) -> Result<Object, String> {
        let points = |points: &[model::Point]| points.iter().map(|point| DVec2::new(point.x, point.y)).collect();
        let shape = match source {
            model::Object { polygon: Some(corners), .. } => Shape::Polygon(points(corners)),
            model::Object { polyline: Some(corners), .. } => Shape::Polyline(points(corners)),
            model::Object { ellipse: true, .. } => Shape::Ellipse,
            model::Object { point: true, .. } => Shape::Point,
            model::Object { capsule: true, .. } => Shape::Polygon(capsule(size_of(source))),
            model::Object { text: Some(text), .. } => {
                self.dropped.extend(
                    text.keys().any(|key| key != "text" && key != "wrap").then_some("the style of text objects"),
                );
                Shape::Text(text.get("text").and_then(|text| text.as_str()).unwrap_or_default().into())
            }
            _ => Shape::Rect,
        };
        let mut properties = properties::read(&source.properties);
        Ok(Object {
            id: source.id,
            name: source.name.clone().unwrap_or_default(),
            kind: [&source.kind, &source.class]
                .into_iter()
                .flatten()
                .find(|it| !it.is_empty())
                .cloned()
                .unwrap_or_default(),
            position: DVec2::new(source.x, source.y),
            size: size_of(source),
            rotation: source.rotation.unwrap_or(0.0),
            hidden: source.visible == Some(false),
            shape,
            material: extras::take(&mut properties)?,
            sprite: None,
            properties,
        })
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

fn size_of(object: &model::Object) -> DVec2 {
    DVec2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0))
}

fn capsule(size: DVec2) -> Vec<DVec2> {
    const SIDES: u32 = 32;
    let radius = size.min_element() / 2.0;
    let towards =
        (0..SIDES).map(|side| DVec2::from_angle(std::f64::consts::TAU * (f64::from(side) + 0.5) / f64::from(SIDES)));
    towards.map(|way| size / 2.0 + way.signum() * (size / 2.0 - radius) + way * radius).collect()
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
