//! Loads an export into Box2D, runs a box along the cliff and down its face, and prints where its centre went:
//!
//! ```text
//! cargo run --example box2d > trace.csv
//! snagless diagnose examples/cliff/cliff.json trace.csv --anchor center --y-up --scale 16
//! ```

use box2d_rust::collision::Segment;
use box2d_rust::types::{
    BodyDef, BodyType, ChainDef, MotionLocks, ShapeDef, SurfaceMaterial, WorldDef, default_chain_def,
};
use box2d_rust::world::{World, world_set_pre_solve_callback, world_step};
use box2d_rust::{BodyId, ShapeId, Vec2, body, geometry, shape};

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

/// For a map exported with `--pixels-per-unit 16 --y-up`. Chain loops have no seams.
fn add_level(world: &mut World, level: &Level) {
    let ground = body::create_body(world, &BodyDef::default());
    let point = |[x, y]: [f32; 2]| Vec2 { x, y };
    for outline in &level.outlines {
        let mut points: Vec<_> = outline.iter().copied().map(point).collect();
        // A chain needs four points, so a triangle gets one in the middle of a side.
        if let [first, _, last] = points[..] {
            points.push(point([(first.x + last.x) / 2.0, (first.y + last.y) / 2.0]));
        }
        shape::create_chain(world, ground, &ChainDef { points, is_loop: true, ..default_chain_def() });
    }
    for (a, b, one_way) in level.segments() {
        let def = ShapeDef { enable_pre_solve_events: one_way, ..ShapeDef::default() };
        // Box2D refuses a segment of 5 mm or less.
        if (b[0] - a[0]).hypot(b[1] - a[1]) > 0.006 {
            shape::create_segment_shape(world, ground, &def, &Segment { point1: point(a), point2: point(b) });
        }
    }
}

/// A one-way holds the player only by pushing up on its feet, whose height the callback is given as its context.
fn step(world: &mut World, player: BodyId) {
    let bounds = body::body_compute_aabb(world, player);
    let ankles = bounds.lower_bound.y + (bounds.upper_bound.y - bounds.lower_bound.y) / 8.0;
    fn holds(_: ShapeId, _: ShapeId, point: Vec2, normal: Vec2, ankles: u64) -> bool {
        normal.y > 0.1 && point.y < f32::from_bits(ankles as u32)
    }
    world_set_pre_solve_callback(world, Some(holds), ankles.to_bits().into());
    world_step(world, 1.0 / 60.0, 4);
}

/// The centre of a box after each step. It starts with a speed upwards, and `run` gives its speed sideways.
pub fn play(
    level: &Level,
    start: [f32; 2],
    rise: f32,
    run: impl Fn([f32; 2]) -> f32,
) -> impl Iterator<Item = [f32; 2]> {
    let mut world = World::new(&WorldDef { gravity: Vec2 { x: 0.0, y: -56.25 }, ..WorldDef::default() });
    add_level(&mut world, level);
    let player = BodyDef {
        type_: BodyType::Dynamic,
        position: Vec2 { x: start[0], y: start[1] },
        linear_velocity: Vec2 { x: 0.0, y: rise },
        motion_locks: MotionLocks { angular_z: true, ..MotionLocks::default() },
        ..BodyDef::default()
    };
    let player = body::create_body(&mut world, &player);
    let slippery = ShapeDef { material: SurfaceMaterial { friction: 0.0, ..Default::default() }, ..Default::default() };
    shape::create_polygon_shape(&mut world, player, &slippery, &geometry::make_box(0.375, 0.4375));
    let centre = move |world: &World| {
        let Vec2 { x, y } = body::body_get_position(world, player);
        [x, y]
    };
    std::iter::repeat_with(move || {
        let velocity = Vec2 { x: run(centre(&world)), ..body::body_get_linear_velocity(&world, player) };
        body::body_set_linear_velocity(&mut world, player, velocity);
        step(&mut world, player);
        centre(&world)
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
