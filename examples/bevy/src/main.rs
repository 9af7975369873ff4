//! Loads an export into Bevy with Avian, with no window. A capsule drops from a place in the map and runs to the right,
//! and its centre is logged for `snagless diagnose`:
//!
//! ```text
//! snagless export examples/cliff/cliff.json --y-up -o target/cliff.ron
//! cargo run --manifest-path examples/bevy/Cargo.toml -- target/cliff.ron 10 -30 > trace.jsonl
//! snagless diagnose examples/cliff/cliff.json trace.jsonl --anchor center --y-up --hz 64 --shape capsule
//! ```
//!
//! A fourth argument is its speed upwards at the start.

use std::error::Error;

use avian2d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use snagless::CollisionMap;

const STEPS: usize = 160;

fn add_level(commands: &mut Commands, map: &CollisionMap) {
    let point = |&[x, y]: &[f64; 2]| Vec2::new(x as f32, y as f32);
    for outline in map.outlines() {
        let closed = outline.iter().chain(outline.first()).map(point).collect();
        commands.spawn((RigidBody::Static, Collider::polyline(closed, None)));
    }
    for [x, y, w, h] in map.one_ways() {
        let top = Collider::segment(point(&[x, y + h]), point(&[x + w, y + h]));
        commands.spawn((RigidBody::Static, top, OneWay, ActiveCollisionHooks::MODIFY_CONTACTS));
    }
}

#[derive(Component)]
struct OneWay;

/// Add Avian as `PhysicsPlugins::default().with_collision_hooks::<OneWays>()`.
#[derive(SystemParam)]
struct OneWays<'w, 's> {
    platforms: Query<'w, 's, (), With<OneWay>>,
}

impl CollisionHooks for OneWays<'_, '_> {
    /// A one-way only pushes up, on a body that is above it or that it held in the last step.
    fn modify_contacts(&self, pair: &mut ContactPair, _: &mut Commands) -> bool {
        let outwards = if self.platforms.contains(pair.collider1) { 1.0 } else { -1.0 };
        let was_held = pair.is_touching();
        pair.manifolds.retain(|manifold| {
            let is_above = manifold.points.iter().all(|point| point.penetration < 0.1);
            manifold.normal.y * outwards > 0.5 && (is_above || was_held)
        });
        !pair.manifolds.is_empty()
    }
}

#[derive(Component)]
struct Player;

fn run_right(mut velocity: Single<&mut LinearVelocity, With<Player>>) {
    velocity.x = 120.0;
}

fn log_player(player: Single<&Transform, With<Player>>) {
    println!(r#"{{"x": {}, "y": {}}}"#, player.translation.x, player.translation.y);
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [path, x, y, rest @ ..] = &args[..] else { return Err("give an export, and the x and y to start at".into()) };
    let map = CollisionMap::load(path)?;
    let rise = rest.first().map_or(Ok(0.0), |speed| speed.parse())?;

    let mut app = App::new();
    let physics = PhysicsPlugins::default().with_length_unit(16.0).with_collision_hooks::<OneWays>();
    app.add_plugins((MinimalPlugins, TransformPlugin, physics))
        .insert_resource(Gravity(Vec2::NEG_Y * 900.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, move |mut commands: Commands| add_level(&mut commands, &map))
        .add_systems(FixedUpdate, run_right)
        .add_systems(FixedLast, log_player);
    app.world_mut().spawn((
        Player,
        RigidBody::Dynamic,
        Collider::capsule(6.0, 2.0),
        Friction::ZERO.with_combine_rule(CoefficientCombine::Min),
        LockedAxes::ROTATION_LOCKED,
        LinearVelocity(Vec2::Y * rise),
        Transform::from_xyz(x.parse()?, y.parse()?, 0.0),
    ));
    app.finish();
    // No time passes in the first update.
    (0..=STEPS).for_each(|_| app.update());
    Ok(())
}
