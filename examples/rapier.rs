//! Loads an export into Rapier, runs a box along the cliff and down its face, and prints where its centre went:
//!
//! ```text
//! cargo run --example rapier > trace.csv
//! snagless diagnose examples/cliff/cliff.json trace.csv --anchor center --y-up --scale 16
//! ```

use std::collections::HashSet;

use rapier2d::prelude::*;

/// The part of an export that an engine needs.
#[derive(serde::Deserialize)]
pub struct Level {
    outlines: Vec<Vec<[f32; 2]>>,
    polylines: Vec<Vec<[f32; 2]>>,
    one_way: Vec<Rect>,
    one_way_polylines: Vec<Vec<[f32; 2]>>,
}

#[derive(serde::Deserialize)]
struct Rect {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

impl Level {
    /// The ends of each wall with no thickness, and of each one-way's top, with whether it is a one-way.
    fn segments(&self) -> Vec<([f32; 2], [f32; 2], bool)> {
        let mut all: Vec<_> = self.one_way.iter().map(|r| ([r.x, r.y + r.h], [r.x + r.w, r.y + r.h], true)).collect();
        for (lines, one_way) in [(&self.polylines, false), (&self.one_way_polylines, true)] {
            all.extend(lines.iter().flat_map(|line| line.windows(2)).map(|ends| (ends[0], ends[1], one_way)));
        }
        all
    }
}

/// For a map exported with `--pixels-per-unit 16 --y-up`. Oriented polylines have no seams.
fn add_level(world: &mut PhysicsWorld, level: &Level) {
    for outline in &level.outlines {
        let points = outline.iter().map(|&point| point.into()).collect();
        let count = outline.len() as u32;
        let sides = (0..count).map(|i| [i, (i + 1) % count]).collect();
        world.insert_collider(ColliderBuilder::oriented_polyline(points, Some(sides)).friction(0.0), None);
    }
    for (a, b, one_way) in level.segments() {
        let hooks = if one_way { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() };
        world.insert_collider(ColliderBuilder::segment(a.into(), b.into()).friction(0.0).active_hooks(hooks), None);
    }
}

struct OneWays {
    dt: f32,
    /// The bodies that a one-way held in the last step.
    held: HashSet<RigidBodyHandle>,
}

impl PhysicsHooks for OneWays {
    /// A one-way only pushes up, on a body that was above it a step ago or is held already.
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let outwards = if context.rigid_body1.is_none() { 1.0 } else { -1.0 };
        let Some(body) = context.rigid_body1.or(context.rigid_body2) else { return };
        let motion = context.bodies[body].linvel() * self.dt;
        let Some(contact) = context.rigid_mut() else { return };
        let normal = *contact.normal * outwards;
        let deepest = 0.05 + (-motion.dot(normal)).max(0.0);
        let was_above = contact.solver_contacts.iter().all(|point| point.dist > -deepest);
        if normal.y < 0.1 || !(was_above || self.held.contains(&body)) {
            contact.solver_contacts.clear();
        }
    }
}

fn step(world: &mut PhysicsWorld) {
    let touching = world.contact_pairs().filter(|pair| pair.has_any_active_contact());
    let held = touching
        .filter_map(|pair| Some([world.colliders.get(pair.collider1)?, world.colliders.get(pair.collider2)?]))
        .filter(|pair| pair.iter().any(|it| it.active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)))
        .filter_map(|[a, b]| a.parent().or(b.parent()));
    let hooks = OneWays { dt: world.integration_parameters.dt, held: held.collect() };
    world.step_with_events(&hooks, &());
}

/// The centre of a box after each step. It starts with a speed upwards, and `run` gives its speed sideways.
pub fn play(
    level: &Level,
    start: [f32; 2],
    rise: f32,
    run: impl Fn([f32; 2]) -> f32,
) -> impl Iterator<Item = [f32; 2]> {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -56.25);
    add_level(&mut world, level);
    let player = RigidBodyBuilder::dynamic().translation(start.into()).linvel(Vector::Y * rise).lock_rotations();
    // With sharp corners it would stall at the foot of a slope.
    let (player, _) = world.insert(player, ColliderBuilder::round_cuboid(0.3125, 0.375, 0.0625).friction(0.0));
    std::iter::repeat_with(move || {
        let body = &mut world.bodies[player];
        body.set_linvel(Vector::new(run(body.translation().into()), body.linvel().y), true);
        step(&mut world);
        world.bodies[player].translation().into()
    })
}

pub fn trace(level: &Level) -> Vec<[f32; 2]> {
    play(level, [0.625, -3.5625], 0.0, |[_, y]| if y < -4.0 { -7.5 } else { 7.5 }).take(260).collect()
}

pub fn main() -> ron::error::SpannedResult<()> {
    println!("x,y");
    trace(&ron::from_str(include_str!("cliff/metres.ron"))?).iter().for_each(|[x, y]| println!("{x},{y}"));
    Ok(())
}
