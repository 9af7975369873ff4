//! `Player::step` on a small level and on a huge one, beside a move of Rapier's character controller.

use std::hint::black_box;

use cpu_time::ThreadTime;
use glam::DVec2;
use snagless::collision::map::MapOptions;
use snagless::collision::map::data::{FeltSurface, MapData};
use snagless::collision::{Geometry, Terrain};
use snagless::{CollisionMap, Keys, Player};

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

const STEPS: usize = 60_000;
const SIZE: [f64; 2] = [12.0, 14.0];

/// Turns that each takes. The fastest counts, as the one that was least disturbed.
const ROUNDS: usize = 7;

/// One room, over and over, so that a player has the same to do in a level of any size.
const ROOM: [&str; 16] = [
    r"################################",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#..............................#",
    r"#.....####............###......#",
    r"#..............................#",
    r"#............./##\.............#",
    r"##.........../####\.......#...##",
    r"################################",
    r"################################",
];

fn map(cells: usize) -> CollisionMap {
    let rows: Vec<_> = ROOM.iter().cycle().take(cells).map(|row| row.repeat(cells / row.len())).collect();
    let terrain = Terrain::from_rows(DVec2::splat(16.0), &rows);
    let plain = MapData::from_terrain("rooms", &terrain, MapOptions::new(Geometry::Merged));
    MapData { surface: Some(FeltSurface::of(&terrain)), ..plain }.try_into().expect("it is a map")
}

/// In the middle room.
fn player(map: &CollisionMap) -> Player {
    let [.., width, height] = map.bounds();
    Player::new(map, [(width / 1024.0).floor() * 512.0 + 64.0, height / 2.0 + 210.0], SIZE).expect("it is in range")
}

fn keys(step: usize) -> Keys {
    let way = if (step / 300).is_multiple_of(2) { Keys::RIGHT } else { Keys::LEFT };
    if step % 70 < 20 { way | Keys::JUMP } else { way }
}

fn nanoseconds(each_step: impl FnMut(usize)) -> f64 {
    let began = ThreadTime::now();
    (0..STEPS).for_each(each_step);
    began.elapsed().as_secs_f64() * 1e9 / STEPS as f64
}

fn ours(map: &CollisionMap) -> f64 {
    let mut player = player(map);
    nanoseconds(|step| black_box(&mut player).step(map, keys(step)))
}

/// The level's merged rectangles and polygons, in metres of 16 px.
struct InRapier {
    world: PhysicsWorld,
    /// Where our player began each step, and the move that it asked for.
    moves: Vec<(Vector, Vector)>,
}

impl InRapier {
    fn new(map: &CollisionMap) -> Self {
        let metres = |x: f64, y: f64| Vector::new(x as f32, -y as f32) / 16.0;
        let mut world = PhysicsWorld::default();
        for [x, y, w, h] in map.rects() {
            let half = metres(w, -h) / 2.0;
            world
                .colliders
                .insert(ColliderBuilder::cuboid(half.x, half.y).translation(metres(x + w / 2.0, y + h / 2.0)));
        }
        for polygon in map.polygons() {
            let points: Vec<_> = polygon.iter().map(|&[x, y]| metres(x, y)).collect();
            world.colliders.insert(ColliderBuilder::convex_hull(&points).expect("it has an area"));
        }
        world.step();
        let mut player = player(map);
        let asked = |step| {
            let [x, y] = player.position();
            player.step(map, keys(step));
            let [vx, vy] = player.velocity();
            // Lifted by its controller's offset, and pressed down as by gravity.
            (metres(x + SIZE[0] / 2.0, y + SIZE[1] / 2.0 - 0.2), metres(vx, vy + 15.0) / 60.0)
        };
        Self { moves: (0..STEPS).map(asked).collect(), world }
    }

    fn nanoseconds(&self) -> f64 {
        let controller = KinematicCharacterController::default();
        let shape = Cuboid::new(Vector::new(SIZE[0] as f32, SIZE[1] as f32) / 32.0);
        let queries = self.world.query_pipeline();
        nanoseconds(|step| {
            let (from, motion) = self.moves[step];
            black_box(controller.move_shape(
                1.0 / 60.0,
                &queries,
                &shape,
                &Pose::from_translation(from),
                motion,
                |_| {},
            ));
        })
    }
}

pub fn run() {
    let levels = [96, 4096].map(|cells| (cells, map(cells)));
    let peers = levels.each_ref().map(|(_, map)| InRapier::new(map));
    let mut best = [[f64::INFINITY; 2]; 2];
    for _ in 0..ROUNDS {
        for (((_, map), peer), [own, theirs]) in levels.iter().zip(&peers).zip(&mut best) {
            *own = own.min(ours(map));
            *theirs = theirs.min(peer.nanoseconds());
        }
    }
    for ((cells, _), [own, theirs]) in levels.iter().zip(best) {
        println!(
            "{cells}x{cells}: Player::step {own:.0} ns, Rapier's move_shape {theirs:.0} ns, {:.1} times",
            theirs / own
        );
    }
}
