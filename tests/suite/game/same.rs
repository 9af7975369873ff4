//! The player that is shipped is the player that was tuned.

use fastrand::Rng;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::collision::Interval;
use snagless::level::ExportTarget;
use snagless::referee::depth_inside;
use snagless::sim::{EventKind, Physics, Scenario};
use snagless::{Keys, Player};

use super::{exported, exported_as, keys_of, level};
use crate::common::engines::{play, with};
use crate::common::plays::random_game;
use crate::common::seeds;
use crate::formats::Folder;

/// How deep a player is in the level or in a solid platform.
fn depth(scenario: &Value) -> impl Fn(&Player) -> f64 {
    let scenario: Scenario = serde_json::from_value(scenario.clone()).unwrap();
    let terrain = scenario.terrain().unwrap().unwrap();
    let run = scenario.run(&Physics::default()).unwrap();
    move |player| {
        let hull = run.spec.hull();
        let position = DVec2::from(player.position());
        let platforms = terrain.platforms().during(Interval::instant(player.steps() as f64 / run.hz));
        let solids = platforms.near(hull.bounds(position)).filter(|it| !it.one_way && !player.is_crushed());
        solids.map(|it| it.depth(&hull, position)).fold(depth_inside(&terrain, &hull, position), f64::max)
    }
}

#[test]
fn on_the_export_it_equals_simulate_exactly_and_nothing_goes_wrong() {
    let mut seen = [0; 8];
    for seed in seeds(400) {
        let scenario = random_game(&mut Rng::with_seed(seed), 400);
        let played = play(&scenario);
        let map = exported(&scenario);
        let depth = depth(&scenario);
        let mut player = Player::at_start(&map).unwrap();
        let mut events = Vec::new();
        for (step, (keys, row)) in keys_of(&scenario).into_iter().zip(played.trace.rows()).enumerate() {
            let before = [player.is_hurt(), player.is_crushed()];
            player.step(&map, keys);
            assert_eq!([player.position(), player.velocity()].concat(), row, "seed {seed}, step {step}");
            assert!(depth(&player) < 1e-3, "seed {seed}, step {step}: {} px in\n{scenario}", depth(&player));
            events.extend((player.is_hurt() && !before[0]).then_some((EventKind::Hurt, step)));
            events.extend((player.is_crushed() && !before[1]).then_some((EventKind::Crushed, step)));
            let states = [
                player.has_jumped(),
                player.is_dashing(),
                player.is_climbing(),
                player.was_launched(),
                player.is_on_wall(),
                player.has_landed(),
                player.is_hurt(),
                player.is_crushed(),
            ];
            seen = std::array::from_fn(|index| seen[index] + usize::from(states[index]));
        }
        assert_eq!(played.faults, [], "seed {seed}\n{scenario}");
        let deaths = played.events.iter().filter(|event| event.kind.is_death());
        assert_eq!(deaths.map(|event| (event.kind, event.step)).collect::<Vec<_>>(), events, "seed {seed}");
    }
    assert!(seen.iter().all(|&steps| steps > 50), "{seen:?}");
}

#[test]
fn in_metres_with_y_up_it_goes_the_same_way() {
    let target = ExportTarget { pixels_per_unit: Some(16.0), y_up: true, ..ExportTarget::default() };
    for seed in seeds(60) {
        let scenario = random_game(&mut Rng::with_seed(seed), 300);
        let maps = [exported(&scenario), exported_as(&scenario, &target)];
        let [mut pixels, mut metres] = maps.each_ref().map(|map| Player::at_start(map).unwrap());
        for (step, keys) in keys_of(&scenario).into_iter().enumerate() {
            pixels.step(&maps[0], keys);
            metres.step(&maps[1], keys);
            let [x, y, _, h] = metres.bounds().map(|length| length * 16.0);
            assert!(DVec2::new(x, -y - h).distance(pixels.position().into()) < 1e-6, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn the_commands_agree_too_after_a_scenario_has_been_a_level() {
    let folder = Folder::new();
    for seed in 0..6 {
        let scenario = random_game(&mut Rng::with_seed(seed), 200);
        folder.write("game.json", scenario.to_string());
        folder.write("run.json", json!({ "keys": scenario["keys"], "steps": 200 }).to_string());
        folder.ok("convert game.json -o level.ron");
        folder.ok("export level.ron -o level.collision.ron");
        let map = snagless::CollisionMap::load(folder.path("level.collision.ron")).unwrap();
        for command in [
            "simulate game.json --solver swept --format json",
            "simulate run.json --on level.ron --solver swept --format json",
        ] {
            let mut player = Player::at_start(&map).unwrap();
            let trace = crate::common::engines::rows(&folder.run(command).json());
            assert_eq!(trace.len(), 200);
            for (keys, row) in keys_of(&scenario).into_iter().zip(trace) {
                player.step(&map, keys);
                assert_eq!(player.position(), row[..2], "seed {seed}: {command}");
            }
        }
    }
}

#[test]
fn a_clone_rolls_a_game_back() {
    let scenario = random_game(&mut Rng::with_seed(3), 300);
    let map = exported(&scenario);
    let keys = keys_of(&scenario);
    let mut player = Player::at_start(&map).unwrap();
    keys[..100].iter().for_each(|&keys| player.step(&map, keys));
    let mut saved = player.clone();
    let mut guess = player.clone();
    (0..50).for_each(|_| guess.step(&map, Keys::LEFT | Keys::JUMP));
    for one in [&mut player, &mut saved] {
        keys[100..].iter().for_each(|&keys| one.step(&map, keys));
    }
    assert_eq!(player, saved);
    assert_eq!(player.position(), play(&scenario).trace.rows()[299][..2]);
}

#[test]
fn a_rider_keeps_its_offset_at_any_speed_and_in_any_direction() {
    for seed in seeds(200) {
        let mut rng = Rng::with_seed(seed);
        let path: Vec<_> = (0..3).map(|_| [rng.f64() * 600.0 - 300.0, rng.f64() * 600.0 - 300.0]).collect();
        let platform = json!({
            "x": 400, "y": 400, "w": 48, "h": 8, "one_way": rng.bool(), "path": path, "wait": rng.f64(),
            "speed": 10_f64.powf(rng.f64() * 4.0),
        });
        let start = [395.0 + rng.f64() * 45.0, 386.0];
        let map = exported(&with(&level(&["#"], start, json!({})), json!({ "platforms": [platform] })));
        let mut player = Player::at_start(&map).unwrap();
        for _ in 0..600 {
            player.step(&map, Keys::NONE);
            let offset = map.after(player.steps()).platforms().next().unwrap().offset();
            let kept = DVec2::from(player.position()) - DVec2::from(offset);
            assert!(kept.distance(start.into()) < 1e-9 && player.is_grounded(), "seed {seed}: {kept}");
        }
    }
}
