//! Lets Snagless try its probes on a dynamic body in real Avian, with no window:
//!
//! ```text
//! snagless check level.ron --engine "target/debug/avian-adapter [--friction 0.5] [--length-unit 20]"
//! ```
//!
//! To make it more like your game, change `physics_app` and `player`.

mod level;
mod protocol;

use std::error::Error;
use std::time::Duration;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::level::{Level, OneWays};
use crate::protocol::{Body, Greeting, Run, Shape, flipped};

struct Flags {
    friction: f32,
    /// Pixels in what Avian takes for a metre when it sets its margins.
    length_unit: f32,
}

impl Flags {
    fn parse(mut self) -> Result<Self, Box<dyn Error>> {
        let mut args = std::env::args().skip(1);
        while let Some(flag) = args.next() {
            let field = match flag.as_str() {
                "--friction" => &mut self.friction,
                "--length-unit" => &mut self.length_unit,
                _ => return Err(format!("{flag} is neither --friction nor --length-unit").into()),
            };
            *field = args.next().and_then(|text| text.parse().ok()).ok_or(format!("{flag} needs a number"))?;
        }
        Ok(self)
    }
}

/// Each update is one physics step.
fn physics_app(step: Duration, flags: &Flags) -> App {
    let physics = PhysicsPlugins::default().with_length_unit(flags.length_unit).with_collision_hooks::<OneWays>();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, physics))
        // A run adds its own gravity.
        .insert_resource(Gravity::ZERO)
        .insert_resource(DefaultFriction(Friction::new(flags.friction)))
        .insert_resource(Time::<Fixed>::from_duration(step))
        .insert_resource(Time::<Virtual>::from_max_delta(step))
        .insert_resource(TimeUpdateStrategy::ManualDuration(step));
    app.finish();
    app
}

fn player(body: &Body) -> impl Bundle {
    let half = body.size() / 2.0;
    let radius = half.min_element();
    let collider = match body.shape {
        Shape::Circle => Collider::circle(radius),
        Shape::Capsule => Collider::capsule_endpoints(radius, radius - half, half - radius),
        Shape::Box => {
            let signs = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
            let corners = signs.map(|sign| [Vec2::X, Vec2::Y].map(|axis| sign * (half - axis * body.bevel)));
            let bevelled = (body.bevel > 0.0).then(|| Collider::convex_hull(corners.concat())).flatten();
            bevelled.unwrap_or_else(|| Collider::rectangle(body.w, body.h))
        }
    };
    let place = Transform::from_translation(flipped(body.centre()).extend(0.0));
    (RigidBody::Dynamic, collider, place, LockedAxes::ROTATION_LOCKED, SleepingDisabled)
}

fn play(level: &Level, run: &Run, flags: &Flags) -> Result<Vec<[f32; 4]>, Box<dyn Error>> {
    let mut app = physics_app(Duration::try_from_secs_f64(1.0 / run.hz / f64::from(run.substeps))?, flags);
    level.spawn_within(run.reach(), app.world_mut());
    let player = app.world_mut().spawn(player(&run.body)).id();
    // No time passes in the first update.
    app.update();

    let mut trace = Vec::new();
    let mut velocity = Vec2::from(run.velocity);
    for step in 0..run.steps {
        app.world_mut().entity_mut(player).insert(LinearVelocity(flipped(run.velocity_for(step, velocity))));
        (0..run.substeps).for_each(|_| app.update());
        let (position, after) = app.world().entity(player).get_components::<(&Position, &LinearVelocity)>()?;
        let corner = flipped(position.0) - run.body.size() / 2.0;
        velocity = flipped(after.0);
        trace.push([corner.x, corner.y, velocity.x, velocity.y]);
    }
    Ok(trace)
}

/// The first line is the map. Each further line is a run, and gets one line in answer.
fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = std::io::stdin().lines();
    let Greeting { protocol, map } = serde_json::from_str(&lines.next().ok_or("no map was sent")??)?;
    if protocol != 1 {
        return Err(format!("this adapter speaks protocol 1, not {protocol}").into());
    }
    let flags = Flags { friction: 0.0, length_unit: map.tile_size[0] }.parse()?;
    let level = Level::new(&map);
    for line in lines {
        let trace = play(&level, &serde_json::from_str(&line?)?, &flags)?;
        println!("{}", serde_json::json!({ "trace": trace }));
    }
    Ok(())
}
