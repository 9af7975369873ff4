//! A scene's bodies, areas and markers, as a level's objects.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::animation;
use super::file::Properties as _;
use super::placing::{tidy, upright};
use super::remarks::Remark;
use super::scene::{Body, BodyKind, BodyShape, Scene};
use super::shapes::Figure;
use super::solids::{OneWay, Seen, Solids, object_of};
use super::tree::{NodeId, Tree};
use crate::collision::Material;
use crate::format::{Result, paths};
use crate::geometry::{Rect, polygon};
use crate::level::origins::Origin;
use crate::level::{Object, Properties, Route, Shape, Value};

/// They are yet to be given their ids.
#[derive(Default)]
pub struct Objects {
    /// The shapes of static and animatable bodies.
    pub bodies: Vec<Object>,
    /// Where each of those is defined, by its place in that list.
    pub origins: BTreeMap<usize, Origin>,
    /// Those of what moves by itself or only senses, and markers.
    pub others: Vec<Object>,
    pub half_planes: Vec<HalfPlane>,
}

/// It becomes an object once the level has its bounds.
pub struct HalfPlane {
    point: DVec2,
    /// Out of the solid.
    normal: DVec2,
    object: Object,
}

impl HalfPlane {
    /// The point of its edge that is nearest to another.
    pub fn nearest_to(&self, point: DVec2) -> DVec2 {
        point - self.normal * self.normal.dot(point - self.point)
    }

    /// The part of it that is within `area`.
    pub fn within(self, area: Rect) -> Option<Object> {
        let height = |point: DVec2| self.normal.dot(point - self.point);
        let mut points = Vec::new();
        for (from, to) in polygon::edges(&area.corners()) {
            points.extend((height(from) <= 0.0).then_some(from));
            let share = height(from) / (height(from) - height(to));
            points.extend((height(from) * height(to) < 0.0).then(|| tidy(from.lerp(to, share))));
        }
        let is_box = points.len() == 4 && self.normal.abs().min_element() == 0.0;
        let form =
            if is_box { box_object(Rect::around(points.iter().copied())) } else { object_of(&points, Shape::Polygon) };
        (points.len() >= 3).then_some(Object {
            position: form.position,
            size: form.size,
            shape: form.shape,
            ..self.object
        })
    }
}

fn box_object(area: Rect) -> Object {
    Object { position: tidy(area.min()), size: tidy(tidy(area.max()) - tidy(area.min())), ..Object::default() }
}

fn forms(shape: &BodyShape) -> Vec<Object> {
    let placed =
        |points: &[DVec2]| -> Vec<_> { points.iter().map(|&it| tidy(shape.transform.transform_point2(it))).collect() };
    match &shape.figure {
        Figure::Box(_) if upright(shape.transform.matrix2).is_some() => {
            shape.figure.bounds(shape.transform).map(box_object).into_iter().collect()
        }
        Figure::Lines(lines) => lines.iter().map(|line| object_of(&placed(line), Shape::Polyline)).collect(),
        Figure::HalfPlane { .. } | Figure::Ray => Vec::new(),
        filled => vec![object_of(&placed(&filled.outline()), Shape::Polygon)],
    }
}

/// With a node's name, and as its class the name of its scene if it is the root of one.
fn named(tree: &Tree, id: NodeId) -> Object {
    let node = &tree.nodes[id];
    let kind = node.scene_name().filter(|_| node.parent.is_some()).unwrap_or(node.class.clone());
    Object { name: node.name.clone(), kind, ..Object::default() }
}

impl Objects {
    /// All but the player.
    pub fn of(scene: &mut Scene, player: Option<NodeId>, solids: &mut Solids) -> Result<Self> {
        let mut objects = Self::default();
        let routes = animation::routes(scene)?;
        for body in std::mem::take(&mut scene.bodies).iter().filter(|body| Some(body.node) != player) {
            if body.kind.is_solid() {
                let is_box = |shape: &BodyShape| matches!(forms(shape)[..], [Object { shape: Shape::Rect, .. }]);
                let can_move = body.kind == BodyKind::Moving && body.enabled_shapes().all(is_box);
                let route = routes.get(&body.node).filter(|_| can_move);
                body.enabled_shapes().try_for_each(|shape| objects.add_solid(scene, body, shape, route, solids))?;
            } else {
                objects.add_other(scene, body, solids.mask);
            }
        }
        for (id, _) in scene.tree.nodes.iter().enumerate().filter(|(_, node)| node.class == "Marker2D") {
            // One within a character or a prop is part of that.
            if scene.tree.nodes[id].parts.iter().any(|part| scene.tree.is_written_in_root(part)) {
                let position = tidy(scene.placings[id].transform.translation);
                objects.others.push(Object { position, shape: Shape::Point, ..named(&scene.tree, id) });
            }
        }
        Ok(objects)
    }

    fn add_solid(
        &mut self,
        scene: &mut Scene,
        body: &Body,
        shape: &BodyShape,
        route: Option<&Route>,
        solids: &mut Solids,
    ) -> Result<()> {
        let node = &scene.tree.nodes[body.node];
        let name = &scene.tree.label(body.node);
        let way = scene.tree.nodes[shape.node].vector("one_way_collision_direction", DVec2::Y)?;
        let one_way = shape.one_way.map(|margin| OneWay { blocks: shape.transform.transform_vector2(way), margin });
        let seen = Seen {
            name,
            count: 1,
            collision_layer: body.collision_layer,
            one_way,
            polygon: if let Figure::Polygon(points) = &shape.figure { points } else { &[] },
            is_conveyor: node.vector("constant_linear_velocity", DVec2::ZERO)? != DVec2::ZERO
                || node.number("constant_angular_velocity", 0.0)? != 0.0,
        };
        let collides = solids.note(seen, &mut scene.remarks);
        let remarks = [
            (body.kind == BodyKind::Moving && route.is_none(), Remark::Moving),
            (scene.placings[body.node].drifts, Remark::Drifting),
            (matches!(shape.figure, Figure::Circle(_) | Figure::Capsule(_)), Remark::Round),
            (matches!(shape.figure, Figure::HalfPlane { .. }), Remark::HalfPlane),
            (matches!(shape.figure, Figure::Ray), Remark::Ray),
        ];
        remarks.iter().filter(|(holds, _)| *holds && collides).for_each(|(_, remark)| scene.remarks.add(*remark, name));

        let mut properties = solids.properties(body.collision_layer, one_way);
        properties.extend((body.kind == BodyKind::Moving).then(|| ("moving".into(), Value::Bool(true))));
        let route = route.filter(|_| collides).cloned();
        let material = route.as_ref().and(one_way).map(|_| Material::OneWay);
        let object = Object { properties, route, material, ..named(&scene.tree, body.node) };
        if let Figure::HalfPlane { normal, distance } = shape.figure
            && let Some(turned) = shape.transform.transform_vector2(normal).try_normalize().filter(|_| collides)
        {
            let point = shape.transform.transform_point2(normal * distance);
            self.half_planes.push(HalfPlane { point, normal: turned, object: object.clone() });
        }
        let origin = origin_of(scene, shape)?;
        for body in dressed(shape, &object) {
            let to_file = shape.transform.inverse() * DAffine2::from_translation(body.position);
            let own = origin.clone().filter(|_| to_file.is_finite()).map(|origin| Origin { to_file, ..origin });
            self.origins.extend(own.map(|origin| (self.bodies.len(), origin)));
            self.bodies.push(body);
        }
        Ok(())
    }

    fn add_other(&mut self, scene: &mut Scene, body: &Body, mask: u32) {
        if body.kind != BodyKind::Area && body.collision_layer & mask != 0 && body.enabled_shapes().next().is_some() {
            scene.remarks.add(Remark::Actor, &scene.tree.label(body.node));
        }
        let properties = Properties::from([("collision_layer".into(), Value::Int(body.collision_layer.into()))]);
        let object = Object { properties, ..named(&scene.tree, body.node) };
        let is_part_of_actor = |parent: NodeId| BodyKind::of(&scene.tree.nodes[parent]) == Some(BodyKind::Character);
        // A character's hit boxes would only clutter the level.
        if !scene.tree.nodes[body.node].parent.is_some_and(is_part_of_actor) {
            self.others.extend(body.enabled_shapes().flat_map(|shape| dressed(shape, &object)));
        }
    }
}

/// The list of a polygon's points, or else the shape's node, which may be in a scene that this one instances.
fn origin_of(scene: &mut Scene, shape: &BodyShape) -> Result<Option<Origin>> {
    let node = &scene.tree.nodes[shape.node];
    let is_polygon = matches!(shape.figure, Figure::Polygon(_));
    let resource = if is_polygon { scene.library.resource(node, "shape")? } else { None };
    let points = resource.as_ref().map_or(node.find("polygon"), |it| it.part.find("points")).filter(|_| is_polygon);
    let place = points
        .map(|(part, value)| (part, value.offset()))
        .or(node.find("shape").or(node.find("polygon")).map(|it| (it.0, 0)));
    Ok(place.map(|(part, offset)| Origin {
        file: paths::absolute(&part.file.path),
        offset,
        name: format!("node {}", scene.tree.label(shape.node)),
        to_file: DAffine2::IDENTITY,
    }))
}

/// A shape's objects, with the name, class and properties of `like`.
fn dressed<'a>(shape: &BodyShape, like: &'a Object) -> impl Iterator<Item = Object> + use<'a> {
    forms(shape).into_iter().map(|form| Object {
        position: form.position,
        size: form.size,
        shape: form.shape,
        ..like.clone()
    })
}
