//! The controller cannot tell the editor's terrain from its export.

use fastrand::Rng;
use glam::{DVec2, IVec2};
use snagless::CollisionMap;
use snagless::character::{Controller, Senses};
use snagless::collision::map::data::{FeltSurface, MapData};
use snagless::collision::map::{MapOptions, Units};
use snagless::collision::{Among, Geometry, Material, Surroundings, Terrain};
use snagless::geometry::Rect;
use snagless::sim::Physics;
use snagless::solver::{Contacts, Drive, Pose, Solver, step};

use crate::common::levels::{TILE, add_random_shapes, free_place, random_keys, random_rows};
use crate::common::seeds;

/// A room with slopes, ladders and hazards, and its export in any geometry and units.
fn level(rng: &mut Rng, symbols: &str, add: impl Fn(&mut Rng, &mut Terrain)) -> (Terrain, CollisionMap) {
    let mut terrain = Terrain::from_rows(TILE, &random_rows(rng, symbols));
    add(rng, &mut terrain);
    let size = terrain.cells().size();
    for material in [Material::Ladder, Material::Ladder, Material::Hazard] {
        let column = rng.i32(1..size.x - 1);
        (rng.i32(2..size.y)..size.y).for_each(|y| terrain.fill(IVec2::new(column, y), material));
    }
    let units = Units { pixels_per_unit: if rng.bool() { 1.0 } else { 16.0 }, y_up: rng.bool() };
    let options = MapOptions { units, ..MapOptions::new(*rng.choice(Geometry::ALL).unwrap()) };
    // A map that has only collision is felt by its outlines.
    let surface = rng.bool().then(|| FeltSurface::of(&terrain));
    let map = MapData { surface, ..MapData::from_terrain("room", &terrain, options) }.try_into().unwrap();
    (terrain, map)
}

fn answers(surroundings: &impl Surroundings, area: Rect) -> [bool; 3] {
    [surroundings.is_solid_at(area.min()), surroundings.has_ladder_in(area), surroundings.has_hazard_in(area)]
}

#[test]
fn both_give_the_same_answers() {
    let mut yeses = [0; 3];
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (terrain, map) = level(&mut rng, r"###-/\", add_random_shapes);
        let map = map.ground();
        assert_eq!(map.tile(), TILE);
        for _ in 0..300 {
            let mut share = || DVec2::new(rng.f64(), rng.f64());
            let area = Rect::new((share() * 1.2 - 0.1) * terrain.bounds().size(), share() * 30.0);
            assert_eq!(answers(map, area), answers(&terrain, area), "seed {seed}, {area:?}");
            yeses = std::array::from_fn(|i| yeses[i] + usize::from(answers(map, area)[i]));
        }
    }
    assert!(yeses.iter().all(|&count| count > 300), "{yeses:?}");
}

#[test]
fn a_controller_on_the_export_steers_as_the_one_in_the_editor() {
    let physics = Physics { solver: Solver::EXACT, ..Physics::default() };
    let movement = physics.movement();
    let dt = physics.dt();
    // Seed 783 has a one-way under a solid.
    for seed in seeds(150).chain([783]) {
        let mut rng = Rng::with_seed(seed);
        let (terrain, map) = level(&mut rng, r"###-/\", |_, _| {});
        let simulator = physics.simulator(&terrain);
        let start = free_place(&mut rng, &terrain, &physics.spec().hull()).unwrap();
        let mut body = simulator.spawn(physics.spec(), Pose::new(start, DVec2::ZERO)).unwrap();
        let mut controller = Controller::default();
        for (index, keys) in random_keys(&mut rng, 400).into_iter().enumerate() {
            let Pose { position, velocity, .. } = body.pose();
            let intent = physics.intent(index, Drive::Keys(keys, &movement));
            let around = Among { fixed: map.ground(), platforms: terrain.platforms().during(intent.time) };
            let senses = Senses::new(around, body.hull(), position, simulator.tolerance().margins());
            assert_eq!(senses.hazard(), simulator.senses(&body, intent.time).hazard(), "seed {seed}, step {index}");
            let steered = controller.steer(keys, &movement, senses, velocity, dt);
            let made = step(&simulator, &mut body, intent, &mut Contacts::default());
            assert!(steered.distance(made.from.velocity) < 1e-6, "seed {seed}, step {index}: {steered} {made:?}");
            assert_eq!(controller.is_grounded(), body.controller().is_grounded(), "seed {seed}, step {index}");
        }
    }
}
