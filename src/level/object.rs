use std::collections::HashMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Properties, Tile, Value, is_default};
use crate::collision::{Material, Platform};
use crate::geometry::Rect;
use crate::sim::{PlacedSprite, Sprite};

/// Sides of the polygon that stands for an ellipse.
const ELLIPSE_SIDES: usize = 32;

/// An object's form. Points are relative to its position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Rect,
    Ellipse,
    Point,
    Polygon(Vec<DVec2>),
    Polyline(Vec<DVec2>),
    /// A tile's image, stretched to the object's size.
    Tile(Tile),
    /// A label that fills the object's size.
    Text(String),
}

/// What makes an object a moving platform. It goes through each offset of `path` and back the same way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    /// Each is from the object's own place.
    pub path: Vec<DVec2>,
    /// Pixels a second.
    pub speed: f64,
    /// Seconds at rest at each end.
    #[serde(skip_serializing_if = "is_default")]
    pub wait: f64,
}

impl Route {
    /// Tiles a second, where nobody has said.
    pub const USUAL_SPEED: f64 = 2.5;
}

/// A test sprite, an entity, a moving platform, a free shape, or part of a tile's collision shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Object {
    /// Unique in its level. Imports keep theirs; those made here are random, so that branches do not collide.
    pub id: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Its entity kind: Tiled's class or LDtk's identifier.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: String,
    /// The top-left corner before rotation, whatever anchor the source used, in its layer's pixels.
    pub position: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    pub size: DVec2,
    /// Clockwise degrees about `position`.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// Makes it collide as this, whatever the solid rule says.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<Material>,
    #[serde(skip_serializing_if = "is_default")]
    pub sprite: Option<Sprite>,
    #[serde(skip_serializing_if = "is_default")]
    pub route: Option<Route>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Object {
    /// A fresh id, small enough for a JavaScript number to hold exactly.
    pub fn random_id() -> u64 {
        fastrand::u64(1 << 32..1 << 48)
    }

    /// What LDtk's references know it by.
    pub fn iid(&self) -> Option<&str> {
        self.properties.get(Value::IID)?.as_text().filter(|iid| !iid.is_empty())
    }

    /// A random UUID, as LDtk makes them.
    pub fn random_iid() -> String {
        let digits = format!("{:032x}", fastrand::u128(..));
        format!("{}-{}-4{}-8{}-{}", &digits[..8], &digits[8..12], &digits[13..16], &digits[17..20], &digits[20..])
    }

    /// [`Value::move_points`] for all its properties.
    pub fn move_points(&mut self, by: DVec2, cell: DVec2) {
        self.properties.values_mut().for_each(|value| value.move_points(by, cell));
    }

    /// Makes clones into objects of their own, `by` pixels away, in a level whose tiles are this size. Each gets a fresh
    /// id and iid, its points go with it, and references among them lead to the copies.
    pub fn make_copies(objects: &mut [Self], by: DVec2, tile: DVec2) {
        let ids: HashMap<_, _> = objects.iter().map(|object| (object.id, Self::random_id())).collect();
        let iids: HashMap<_, _> =
            objects.iter().filter_map(|object| Some((object.iid()?.to_owned(), Self::random_iid()))).collect();
        let mut follow = |value: &mut Value| {
            if let Value::Object(id @ 1..) = value {
                *id = *ids.get(id).unwrap_or(id);
            } else if let Some(iid) = value.as_entity_ref().and_then(|iid| iids.get(iid)) {
                value.take_fields(Value::entity_ref(iid));
            }
        };
        for object in objects {
            // Objects that were never in a level may share an id.
            object.id = if object.id == 0 { Self::random_id() } else { ids[&object.id] };
            object.position += by;
            object.move_points(by, tile);
            if let Some(iid) = object.iid().and_then(|iid| iids.get(iid)) {
                object.properties.insert(Value::IID.into(), Value::Text(iid.clone()));
            }
            object.properties.values_mut().for_each(|value| value.change_parts(&mut follow));
        }
    }

    /// Where a point relative to the unrotated object lies in its layer.
    pub fn to_layer(&self, point: DVec2) -> DVec2 {
        let turn = DVec2::from_angle(self.rotation.to_radians());
        // Quarter turns must stay exact, or a turned rectangle would gain a sliver.
        self.position + if self.rotation % 90.0 == 0.0 { turn.round() } else { turn }.rotate(point)
    }

    /// Its vertices in its layer's pixels: a closed polygon, except for a polyline or a point.
    pub fn points(&self) -> Vec<DVec2> {
        let local = match &self.shape {
            Shape::Point => vec![DVec2::ZERO],
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
            Shape::Rect | Shape::Tile(_) | Shape::Text(_) => Rect::new(DVec2::ZERO, self.size).corners().to_vec(),
            Shape::Ellipse => {
                let step = std::f64::consts::TAU / ELLIPSE_SIDES as f64;
                // Vertices sit between the axes, so that a side and not a point is on top, and slightly outside the
                // curve, so that the area is the ellipse's.
                let radius = self.size / 2.0 * (step / step.sin()).sqrt();
                let vertex = |i: usize| self.size / 2.0 + radius * DVec2::from_angle(step * (i as f64 + 0.5));
                (0..ELLIPSE_SIDES).map(vertex).collect()
            }
        };
        local.into_iter().map(|point| self.to_layer(point)).collect()
    }

    /// In its layer's pixels.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points())
    }

    /// Its bounds, with the size of an upright box just as it was given.
    pub fn area(&self) -> Rect {
        let is_outline = matches!(self.shape, Shape::Polygon(_) | Shape::Polyline(_)) || self.rotation != 0.0;
        if is_outline || self.size.min_element() < 0.0 { self.bounds() } else { Rect::new(self.position, self.size) }
    }

    /// Whether it has an area or a length, stands still, and is neither a sprite nor a label.
    pub fn can_collide(&self) -> bool {
        self.sprite.is_none()
            && self.route.is_none()
            && match &self.shape {
                Shape::Point | Shape::Text(_) => false,
                Shape::Polygon(points) => points.len() >= 3,
                Shape::Polyline(points) => points.len() >= 2,
                Shape::Rect | Shape::Ellipse | Shape::Tile(_) => self.size.element_product() != 0.0,
            }
    }

    /// As a moving platform, if it is one, in a layer at `offset`. It collides as the object's bounds.
    pub fn platform(&self, offset: DVec2) -> Option<Platform> {
        let Route { ref path, speed, wait } = *self.route.as_ref().filter(|_| self.sprite.is_none())?;
        let Rect { x, y, w, h } = self.area().moved(offset);
        let one_way = self.material == Some(Material::OneWay);
        Some(Platform {
            x,
            y,
            w,
            h,
            one_way,
            path: path.iter().map(|&it| it.into()).collect(),
            speed,
            wait,
            object: self.id,
        })
    }

    /// As a test sprite, if it is one, in a layer at `offset`.
    pub fn placed_sprite(&self, offset: DVec2) -> Option<PlacedSprite> {
        Some(PlacedSprite { id: self.id, bounds: Rect::new(self.position + offset, self.size), sprite: self.sprite? })
    }
}
