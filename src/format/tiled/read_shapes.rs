//! What an object of the map and a tile's collision shape have in common.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::classes::Owner;
use super::error::TiledError;
use super::reader::Reader;
use super::{extras, model};
use crate::level::origins::{Origin, ShapeId};
use crate::level::{Object, Properties, Shape, Value};

/// Holds a shape's template until its tileset has its place in the level. XML cannot have such a name.
const TEMPLATE: &str = "\0template";

impl Reader {
    /// A tile's collision shapes, from the tileset in `file`, and the templates of theirs that are missing.
    pub fn shapes(&mut self, group: &model::Layer, file: &Path) -> Result<(Vec<Object>, Vec<PathBuf>), TiledError> {
        let mut shapes = Vec::new();
        let mut missing = Vec::new();
        for source in group.objects.iter().flatten() {
            let instance = self.instance(source, file)?;
            let mut shape = plain_object(&instance.object, instance.properties)?;
            if instance.object.gid.is_some() {
                self.unread.name("the tiles that collision shapes show");
                shape.position = shape.to_layer(DVec2::NEG_Y * shape.size);
            }
            shape.position += DVec2::new(group.offsetx, group.offsety);
            self.classes.complete(Owner::Object, &shape.kind, &mut shape.properties)?;
            let template = instance.outline_from.map(|file| Value::File(file.to_string_lossy().into()));
            shape.properties.extend(template.map(|file| (TEMPLATE.into(), file)));
            shapes.push(shape);
            missing.extend(instance.missing);
        }
        Ok((shapes, missing))
    }

    /// Notes which of the tiles' shapes have their outlines from templates.
    pub fn note_shape_templates(&mut self) {
        for (tileset, entry) in self.palette.entries.iter_mut().enumerate() {
            for (&tile, info) in &mut entry.tileset.tiles {
                for (place, shape) in info.shapes.iter_mut().enumerate() {
                    if let Some(Value::File(file)) = shape.properties.remove(TEMPLATE) {
                        self.origins.insert(ShapeId::OfTile { tileset, tile, place }, Origin::template(file.into()));
                    }
                }
            }
        }
    }
}

/// An object without its tile or its class's defaults.
pub fn plain_object(source: &model::Object, mut properties: Properties) -> Result<Object, TiledError> {
    let points = |points: &[model::Point]| points.iter().map(|point| DVec2::new(point.x, point.y)).collect();
    let shape = match source {
        model::Object { polygon: Some(corners), .. } => Shape::Polygon(points(corners)),
        model::Object { polyline: Some(corners), .. } => Shape::Polyline(points(corners)),
        model::Object { ellipse: true, .. } => Shape::Ellipse,
        model::Object { point: true, .. } => Shape::Point,
        model::Object { capsule: true, .. } => Shape::Polygon(capsule(size_of(source))),
        model::Object { text: Some(text), .. } => {
            Shape::Text(text.get("text").and_then(|text| text.as_str()).unwrap_or_default().into())
        }
        _ => Shape::Rect,
    };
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
        route: extras::take_named(extras::ROUTE, &mut properties)?,
        properties,
    })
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
