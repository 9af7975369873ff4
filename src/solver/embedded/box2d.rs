//! Box2D 3 with a dynamic body.

use std::collections::HashMap;

use box2d_rust::collision::{Capsule, ChainSegment, Circle, Polygon, Segment};
use box2d_rust::geometry::{make_box, make_offset_box, make_polygon};
use box2d_rust::hull::{MAX_POLYGON_VERTICES, compute_hull};
use box2d_rust::math_functions::{ROT_IDENTITY, Rot};
use box2d_rust::types::{BodyDef, BodyType, MotionLocks, ShapeDef, WorldDef, default_body_def, default_shape_def};
use box2d_rust::{BodyId, ShapeId, body, constants, shape, world};
use glam::{DVec2, Vec2};

use super::scale::Scale;
use super::scenery::Part;
use super::world::{Driven, DynamicSettings, Figure, Moved, Touch, World};
use crate::collision::Collider;
use crate::geometry::polygon::edges;
use crate::solver::interface::Options;

/// The solver's own sub-steps, as Box2D's manual recommends. They share one round of collision detection.
const SOLVER_SUBSTEPS: i32 = 4;

pub(super) struct Box2d {
    world: world::World,
    ground: BodyId,
    body: BodyId,
    material: ShapeDef,
    scale: Scale,
    shapes: HashMap<u64, Vec<ShapeId>>,
    platforms: HashMap<u64, BodyId>,
    /// Of the latest step.
    dt: f32,
}

fn theirs(vector: Vec2) -> box2d_rust::Vec2 {
    box2d_rust::Vec2 { x: vector.x, y: vector.y }
}

fn ours(vector: box2d_rust::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// `None` for a sliver, which Box2D refuses.
fn polygon(points: impl Iterator<Item = Vec2>) -> Option<Polygon> {
    let hull = compute_hull(&points.map(theirs).collect::<Vec<_>>());
    (hull.count >= 3).then(|| make_polygon(&hull, 0.0))
}

impl Box2d {
    /// `None` if it is too short for Box2D.
    fn segment(&self, a: DVec2, b: DVec2) -> Option<Segment> {
        let a = self.scale.point(a);
        let b = self.scale.point(b);
        (a.distance(b) > 1.01 * constants::linear_slop()).then(|| Segment { point1: theirs(a), point2: theirs(b) })
    }

    /// One link of a chain, which knows the points before and after it. They are given clockwise on screen.
    fn add_link(&mut self, [after, b, a, before]: [DVec2; 4], def: &ShapeDef) -> Vec<ShapeId> {
        let [ghost1, ghost2] = [before, after].map(|point| theirs(self.scale.point(point)));
        let link = self.segment(a, b).map(|segment| ChainSegment { ghost1, segment, ghost2, chain_id: 0 });
        link.iter().map(|link| shape::create_chain_segment_shape(&mut self.world, self.ground, def, link)).collect()
    }

    fn add_solid(&mut self, collider: &Collider, def: &ShapeDef) -> Vec<ShapeId> {
        let scale = self.scale;
        let bounds = collider.bounds;
        let Some(points) = &collider.polygon else {
            let half = scale.vector(bounds.size() / 2.0).abs();
            let outline = make_offset_box(half.x, half.y, theirs(scale.point(bounds.centre())), ROT_IDENTITY);
            return vec![shape::create_polygon_shape(&mut self.world, self.ground, def, &outline)];
        };
        let mut shapes = Vec::new();
        // A fan of polygons, each within Box2D's limit on vertices.
        for first in (1..points.len() - 1).step_by(MAX_POLYGON_VERTICES - 2) {
            let rim = points[first..].iter().take(MAX_POLYGON_VERTICES - 1);
            let outline = polygon(points[..1].iter().chain(rim).map(|&point| scale.point(point)));
            shapes.extend(
                outline.map(|outline| shape::create_polygon_shape(&mut self.world, self.ground, def, &outline)),
            );
        }
        if shapes.is_empty() {
            for (a, b) in edges(points).take(if collider.is_line() { 1 } else { usize::MAX }) {
                let side = self.segment(a, b);
                shapes.extend(side.map(|side| shape::create_segment_shape(&mut self.world, self.ground, def, &side)));
            }
        }
        shapes
    }
}

impl World for Box2d {
    const NAME: &str = "box2d";

    type Settings = DynamicSettings;

    fn settings(options: &dyn Options) -> DynamicSettings {
        DynamicSettings::new(options)
    }

    fn new(figure: &Figure, start: Moved, scale: Scale, options: DynamicSettings) -> Self {
        let gravity = theirs(Vec2::ZERO);
        let settings = WorldDef { gravity, enable_sleep: false, enable_continuous: options.ccd, ..WorldDef::default() };
        let mut world = world::World::new(&settings);
        let ground = body::create_body(&mut world, &default_body_def());
        let moving = BodyDef {
            type_: BodyType::Dynamic,
            position: theirs(start.centre),
            rotation: Rot { c: start.angle.cos(), s: start.angle.sin() },
            motion_locks: MotionLocks { angular_z: options.lock_rotation, ..MotionLocks::default() },
            ..default_body_def()
        };
        let body = body::create_body(&mut world, &moving);
        let mut material = default_shape_def();
        material.material.friction = options.friction;
        match *figure {
            Figure::Box { half } => shape::create_polygon_shape(&mut world, body, &material, &make_box(half.x, half.y)),
            Figure::Circle { radius } => {
                shape::create_circle_shape(&mut world, body, &material, &Circle { center: theirs(Vec2::ZERO), radius })
            }
            Figure::Capsule { end, radius } => {
                let capsule = Capsule { center1: theirs(-end), center2: theirs(end), radius };
                shape::create_capsule_shape(&mut world, body, &material, &capsule)
            }
            Figure::Bevelled { ref points } => {
                let half = points.iter().copied().fold(Vec2::ZERO, Vec2::max);
                let outline = polygon(points.iter().copied()).unwrap_or_else(|| make_box(half.x, half.y));
                shape::create_polygon_shape(&mut world, body, &material, &outline)
            }
        };
        Self { world, ground, body, material, scale, shapes: HashMap::new(), platforms: HashMap::new(), dt: 0.0 }
    }

    fn add(&mut self, number: u64, part: &Part) {
        let def = ShapeDef { user_data: number, ..self.material };
        let shapes = match part {
            Part::Solid(collider) => self.add_solid(collider, &def),
            Part::Edge { ring, index } => {
                self.add_link([ring.points.len() - 1, 0, 1, 2].map(|offset| ring.point(index + offset)), &def)
            }
            Part::Platform(face) => self.add_link([2.0 * face.a - face.b, face.a, face.b, 2.0 * face.b - face.a], &def),
        };
        self.shapes.insert(number, shapes);
    }

    fn remove(&mut self, number: u64) {
        for id in self.shapes.remove(&number).unwrap_or_default() {
            shape::destroy_shape(&mut self.world, id, false);
        }
        if let Some(platform) = self.platforms.remove(&number) {
            body::destroy_body(&mut self.world, platform);
        }
    }

    fn drive(&mut self, number: u64, Driven { half, centre, velocity }: Driven) {
        let world = &mut self.world;
        let platform = *self.platforms.entry(number).or_insert_with(|| {
            let kinematic = BodyDef { type_: BodyType::Kinematic, position: theirs(centre), ..default_body_def() };
            let platform = body::create_body(world, &kinematic);
            let def = ShapeDef { user_data: number, ..self.material };
            shape::create_polygon_shape(world, platform, &def, &make_box(half.x, half.y));
            platform
        });
        body::body_set_transform(world, platform, theirs(centre), ROT_IDENTITY);
        body::body_set_linear_velocity(world, platform, theirs(velocity));
    }

    fn step(&mut self, velocity: Vec2, dt: f32) -> Moved {
        body::body_set_linear_velocity(&mut self.world, self.body, theirs(velocity));
        self.dt = dt;
        world::world_step(&mut self.world, dt, SOLVER_SUBSTEPS);
        let rotation = body::body_get_rotation(&self.world, self.body);
        Moved {
            centre: ours(body::body_get_position(&self.world, self.body)),
            velocity: ours(body::body_get_linear_velocity(&self.world, self.body)),
            angle: rotation.s.atan2(rotation.c),
        }
    }

    fn touches(&self, visit: &mut dyn FnMut(Touch)) {
        for contact in body::body_get_contact_data(&self.world, self.body, usize::MAX) {
            let [a, b] = [contact.shape_id_a, contact.shape_id_b].map(|id| shape::shape_get_user_data(&self.world, id));
            let manifold = contact.manifold;
            let points = manifold.points[..manifold.point_count as usize].iter();
            let pushing = points.filter(|point| point.total_normal_impulse > 0.0);
            if let Some(deepest) = pushing.min_by(|a, b| a.separation.total_cmp(&b.separation)) {
                // An anchor is midway between the two surfaces, and from its body. The ground lies at the origin.
                let origin = self.platforms.get(&a.max(b)).map_or(Vec2::ZERO, |&platform| {
                    let velocity = ours(body::body_get_linear_velocity(&self.world, platform));
                    ours(body::body_get_position(&self.world, platform)) - velocity * self.dt
                });
                let (anchor, sign) = if a != 0 { (deepest.anchor_a, 1.0) } else { (deepest.anchor_b, -1.0) };
                let normal = sign * ours(manifold.normal);
                let depth = -deepest.separation;
                visit(Touch { part: a.max(b), point: origin + ours(anchor) + normal * depth / 2.0, normal, depth });
            }
        }
    }
}
