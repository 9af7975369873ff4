//! What an object of the map and a tile's collision shape have in common.

use glam::DVec2;

use super::error::TiledError;
use super::reader::Reader;
use super::{extras, model, properties};
use crate::level::{Object, Shape};

impl Reader {
    /// An object without its template or its tile.
    pub fn plain_object(&mut self, source: &model::Object) -> Result<Object, TiledError> {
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
