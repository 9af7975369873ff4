//! Rapier with a dynamic body.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, IntegrationParameters, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
    SharedShape, SpringCoefficients,
};

use super::options::LEGACY;
use super::scale::Scale;
use super::scenery::{Part, Ring};
use super::world::{Driven, DynamicSettings, Figure, Moved, Touch, World};
use crate::solver::interface::Options;

/// A Rapier world, with its fixed colliders and its platforms.
pub(super) struct Fixtures {
    pub world: PhysicsWorld,
    scale: Scale,
    friction: f32,
    handles: HashMap<u64, ColliderHandle>,
    platforms: HashMap<u64, RigidBodyHandle>,
    /// Those that are in the world, where they stay.
    rings: Vec<Arc<Ring>>,
}

impl Fixtures {
    pub fn new(scale: Scale, friction: f32) -> Self {
        let world = PhysicsWorld { gravity: Vec2::ZERO, ..PhysicsWorld::new() };
        Self { world, scale, friction, handles: HashMap::new(), platforms: HashMap::new(), rings: Vec::new() }
    }

    pub fn add(&mut self, number: u64, part: &Part) {
        let scale = self.scale;
        let builder = match part {
            Part::Solid(collider) => {
                let centre = collider.bounds.centre();
                let shape = match collider.polygon.as_deref() {
                    Some(&[a, b]) => Some(SharedShape::segment(scale.vector(a - centre), scale.vector(b - centre))),
                    Some(points) => SharedShape::convex_polyline(scale.outline(points, centre)),
                    None => Some(shape_of(&Figure::Box { half: scale.vector(collider.bounds.size() / 2.0).abs() })),
                };
                let Some(shape) = shape else { return };
                ColliderBuilder::new(shape).translation(scale.point(centre))
            }
            Part::Platform(face) => {
                ColliderBuilder::oriented_polyline(scale.outline(&[face.a, face.b], scale.origin), None)
            }
            Part::Edge { ring, .. } => return self.add_ring(ring),
        };
        let handle = self.world.insert_collider(builder.friction(self.friction).user_data(number.into()), None);
        self.handles.insert(number, handle);
    }

    fn add_ring(&mut self, ring: &Arc<Ring>) {
        if self.rings.iter().any(|added| Arc::ptr_eq(added, ring)) {
            return;
        }
        let shape = ring.polyline.get_or_init(|| {
            let count = ring.points.len() as u32;
            let points = self.scale.outline(&ring.points, self.scale.origin);
            ColliderBuilder::oriented_polyline(points, Some((0..count).map(|i| [i, (i + 1) % count]).collect())).shape
        });
        self.world.insert_collider(ColliderBuilder::new(shape.clone()).friction(self.friction), None);
        self.rings.push(ring.clone());
    }

    pub fn remove(&mut self, number: u64) {
        if let Some(handle) = self.handles.remove(&number) {
            self.world.remove_collider(handle);
        }
        if let Some(handle) = self.platforms.remove(&number) {
            self.world.remove_body(handle);
        }
    }

    pub fn drive(&mut self, number: u64, Driven { half, centre, velocity }: Driven) {
        let handle = *self.platforms.entry(number).or_insert_with(|| {
            let shape = ColliderBuilder::cuboid(half.x, half.y).friction(self.friction).user_data(number.into());
            self.world
                .insert(RigidBodyBuilder::kinematic_velocity_based().translation(centre).can_sleep(false), shape)
                .0
        });
        let platform = &mut self.world.bodies[handle];
        platform.set_translation(centre, true);
        platform.set_linvel(velocity, true);
    }

    pub fn number_of(&self, handle: ColliderHandle) -> u64 {
        self.world.colliders.get(handle).map_or(0, |collider| collider.user_data as u64)
    }
}

pub(super) fn shape_of(figure: &Figure) -> SharedShape {
    match *figure {
        Figure::Box { half } => SharedShape::cuboid(half.x, half.y),
        Figure::Circle { radius } => SharedShape::ball(radius),
        Figure::Capsule { end, radius } => SharedShape::capsule(-end, end, radius),
        Figure::Bevelled { ref points } => SharedShape::convex_polyline(points.clone())
            .unwrap_or_else(|| shape_of(&Figure::Box { half: points.iter().copied().fold(Vec2::ZERO, Vec2::max) })),
    }
}

/// Gives the parameters the defaults of Rapier 0.31 to 0.34, and turns off what has been added since.
fn imitate_legacy(parameters: &mut IntegrationParameters) {
    let softness = SpringCoefficients { natural_frequency: 30.0, damping_ratio: 5.0 };
    parameters.contact_softness = softness;
    parameters.static_contact_softness = softness;
    parameters.normalized_allowed_linear_error = 0.001;
    parameters.normalized_max_corrective_velocity = 10.0;
    parameters.normalized_prediction_distance = 0.002;
    parameters.contact_recycling = false;
    parameters.friction_in_bias_pass = true;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    dynamic: DynamicSettings,
    legacy: bool,
}

pub(super) struct Dynamic {
    fixtures: Fixtures,
    body: RigidBodyHandle,
    collider: ColliderHandle,
}

impl World for Dynamic {
    const NAME: &str = "rapier";

    type Settings = Settings;

    fn settings(options: &dyn Options) -> Settings {
        Settings { dynamic: DynamicSettings::new(options), legacy: options.is_on(&LEGACY) }
    }

    fn new(figure: &Figure, start: Moved, scale: Scale, Settings { dynamic: options, legacy }: Settings) -> Self {
        let mut fixtures = Fixtures::new(scale, options.friction);
        if legacy {
            imitate_legacy(&mut fixtures.world.integration_parameters);
        }
        fixtures.world.integration_parameters.max_ccd_substeps = options.ccd.into();
        let body = RigidBodyBuilder::dynamic().translation(start.centre).rotation(start.angle).can_sleep(false);
        let body = if options.lock_rotation { body.lock_rotations() } else { body };
        let (body, collider) =
            fixtures.world.insert(body, ColliderBuilder::new(shape_of(figure)).friction(fixtures.friction));
        Self { fixtures, body, collider }
    }

    fn add(&mut self, number: u64, part: &Part) {
        self.fixtures.add(number, part);
    }

    fn remove(&mut self, number: u64) {
        self.fixtures.remove(number);
    }

    fn drive(&mut self, number: u64, platform: Driven) {
        self.fixtures.drive(number, platform);
    }

    fn step(&mut self, velocity: Vec2, dt: f32) -> Moved {
        let world = &mut self.fixtures.world;
        world.integration_parameters.dt = dt;
        world.bodies[self.body].set_linvel(velocity, true);
        world.step();
        let body = &world.bodies[self.body];
        Moved { centre: body.translation(), velocity: body.linvel(), angle: body.rotation().angle() }
    }

    fn touches(&self, visit: &mut dyn FnMut(Touch)) {
        let world = &self.fixtures.world;
        for pair in world.contact_pairs_with(self.collider) {
            let fixed_first = pair.collider2 == self.collider;
            let (fixed, sign) = if fixed_first { (pair.collider1, 1.0) } else { (pair.collider2, -1.0) };
            let Some(collider) = world.colliders.get(fixed) else { continue };
            for manifold in pair.solver_manifolds() {
                let pushing = manifold.points.iter().filter(|point| point.data.impulse > 0.0);
                if let Some(deepest) = pushing.min_by(|a, b| a.dist.total_cmp(&b.dist)) {
                    let point = collider.translation() + if fixed_first { deepest.local_p1 } else { deepest.local_p2 };
                    let part = self.fixtures.number_of(fixed);
                    let normal = sign * manifold.data.normal;
                    visit(Touch { part, point, normal, depth: -deepest.dist });
                }
            }
        }
    }
}
