//! Every solver does what its description says, since callers go by that alone.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use glam::DVec2;
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::BodyShape;
use snagless::sim::{Input, Physics};
use snagless::solver::{
    BodySpec, BodyState, Contacts, Drive, Memory, Pose, Shapes, Simulator, Solver, StepReport, step,
};

use crate::common::levels::{TILE, free_place, random_keys, random_rows};
use crate::common::repo;

/// A player somewhere in a random room, under each solver and geometry.
fn for_each_player(mut test: impl FnMut(&mut Rng, &Physics, &Simulator, BodyState)) {
    for solver in Solver::all() {
        for seed in 0..12 {
            let mut rng = Rng::with_seed(seed);
            let terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, r"###-/\"));
            let physics = Physics { solver, geometry: *rng.choice(Geometry::ALL).unwrap(), ..Physics::default() };
            let simulator = physics.simulator(&terrain);
            let start = free_place(&mut rng, &terrain, &physics.spec().hull()).unwrap();
            let body = simulator.spawn(physics.spec(), Pose::new(start, DVec2::ZERO)).unwrap();
            test(&mut rng, &physics, &simulator, body);
        }
    }
}

fn play(physics: &Physics, simulator: &Simulator, body: &mut BodyState, keys: &[Input]) -> Vec<StepReport> {
    let movement = physics.movement();
    let press = |(index, &keys)| {
        let intent = physics.intent(index, Drive::Keys(keys, &movement));
        step(simulator, body, intent, &mut Contacts::default())
    };
    keys.iter().enumerate().map(press).collect()
}

#[test]
fn a_clone_is_equal_and_goes_on_alike_until_it_is_given_other_keys() {
    for_each_player(|rng, physics, simulator, mut body| {
        let solver = physics.solver;
        play(physics, simulator, &mut body, &random_keys(rng, 70));
        assert_eq!(body.try_clone().is_some(), solver.cloneable, "{solver}");
        let Some(mut clone) = body.try_clone() else { return };
        let keys = random_keys(rng, 150);
        assert_eq!(play(physics, simulator, &mut clone, &keys), play(physics, simulator, &mut body, &keys), "{solver}");
        assert_eq!(clone, body);
        // Even where neither can move, one controller has seen the key go down.
        play(physics, simulator, &mut clone, &[Input { jump: true, ..Input::default() }]);
        play(physics, simulator, &mut body, &[Input::default()]);
        assert_ne!(clone, body);
    });
}

#[test]
fn only_a_solver_with_memory_steps_differently_from_a_fresh_body_in_the_same_pose() {
    let mut differed = Vec::new();
    for_each_player(|rng, physics, simulator, mut body| {
        for made in play(physics, simulator, &mut body, &random_keys(rng, 150)) {
            let mut fresh = simulator.spawn(physics.spec(), made.from).unwrap();
            let drive = Drive::Velocity { velocity: made.from.velocity, one_ways: made.one_ways };
            let again = step(simulator, &mut fresh, physics.intent(0, drive), &mut Contacts::default());
            differed.extend((again.to.position.distance(made.to.position) > 1e-9).then_some(physics.solver));
        }
    });
    differed.dedup();
    assert!(!differed.is_empty() && differed.iter().all(|solver| solver.memory != Memory::None), "{differed:?}");
}

#[test]
fn a_solver_takes_the_shapes_that_it_names() {
    for solver in Solver::all() {
        let simulator = Physics { solver, ..Physics::default() }.simulator(&Terrain::from_rows(TILE, &["#"]));
        let takes = |shape, bevel| {
            simulator.spawn(BodySpec { shape, size: DVec2::new(12.0, 20.0), bevel }, Pose::default()).is_ok()
        };
        let any = solver.shapes == Shapes::Any;
        assert!(takes(BodyShape::Box, 0.0) && takes(BodyShape::Circle, 0.0), "{solver}");
        let capsules = solver.shapes != Shapes::BoxesAndCircles;
        assert_eq!([takes(BodyShape::Capsule, 0.0), takes(BodyShape::Box, 2.0)], [capsules, any], "{solver}");
    }
}

#[test]
fn a_solver_is_recognised_only_as_one_of_its_own_presets() {
    for solver in Solver::all() {
        for usage in solver.usages {
            assert!(solver.presets.iter().any(|preset| preset.id == usage.preset), "{solver}: {}", usage.preset);
            assert!(!usage.signs.is_empty(), "every game would be {}", usage.title);
        }
    }
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] }).collect()
}

/// What the solvers declare is private to their module, so elsewhere only text could single one out.
#[test]
fn nothing_outside_the_solvers_spells_one_or_its_options() {
    let names = Solver::all().map(|solver| solver.name).chain(["friction", "ccd", "tile_bias", "lock_rotation"]);
    let spelled = |text: &str| names.clone().find(|name| text.contains(&format!("{name:?}")));
    // Features share the engines' names, a cause shares an option's, and Compare begins with three presets.
    let is_other_use = |line: &str| ["feature =", "Friction =>", "AT_FIRST"].iter().any(|sign| line.contains(sign));
    for file in rust_files(&repo("src")).iter().filter(|file| !file.starts_with(repo("src/solver"))) {
        for line in std::fs::read_to_string(file).unwrap().lines().filter(|line| !is_other_use(line)) {
            assert_eq!(spelled(line), None, "{file:?}: {line}");
        }
    }
}
