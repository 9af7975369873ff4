use crate::common::named;
use glam::{DVec2, IVec2};
use serde_json::json;
use snagless::collision::{Geometry, Material};
use snagless::referee::{Cause, Kind};
use snagless::sim::{Input, Keep, Recording, Role, Run, Scene, simulate};
use snagless::solver::Solver;

use super::controller::{IDLE, LEFT, RIGHT, record, scene};

fn snagging() -> Scene {
    let mut scene = scene(&["#..............#", "################"], Role::Player, 209.9, 2.0);
    scene.physics.solver = named("least-penetration");
    scene.physics.feel.acceleration_time = 0.0;
    scene
}

#[test]
fn a_replay_on_a_cure_plays_the_same_keys_and_keeps_the_old_track() {
    let mut recording = record(&snagging(), &[(LEFT, 30)]);
    let old = recording.tracks().to_vec();
    let snag = old[0].faults[0].occurrences[0].fault;
    assert_eq!((snag.kind, snag.cause, snag.at), (Kind::Snag, Some(Cause::BuriedFace), DVec2::new(208.0, 16.0)));
    let push = &recording.contacts(0, snag.step)[0];
    assert!(push.normal == DVec2::X && push.depths().distance(DVec2::new(0.1, 0.25)) < 1e-9);
    let again = simulate(&snagging().terrain, &recording.run_of(0, 0..5).unwrap(), Keep::Faults).unwrap();
    assert_eq!(again.faults, [snag]);

    let mut cured = snagging();
    cured.physics.geometry = Geometry::Outline;
    recording.replay_on(cured);
    recording.catch_up(None);
    assert_eq!((recording.steps(), recording.previous_trails()), (30, &[old[0].clone().into()][..]));
    assert_eq!(recording.tracks()[0].faults, []);
}

#[test]
fn an_edit_while_playing_applies_from_its_step() {
    let mut recording = record(&snagging(), &[(LEFT, 60)]);
    let mut walled = snagging();
    walled.terrain.fill(IVec2::new(9, 0), Material::Solid);
    recording.continue_on(walled);
    (0..60).for_each(|_| recording.record(RIGHT));
    let frames = &recording.tracks()[0].frames;
    assert!(frames[60].position.x < 100.0 && frames[120].position.x == 132.0);
}

#[test]
fn cutting_and_playing_on_equals_having_played_that_way() {
    for cut in [0, 7, 1024, 1500, 2100] {
        let mut recording = record(&snagging(), &[(LEFT, 50), (RIGHT, 50), (LEFT, 2000)]);
        recording.cut_at(cut);
        (0..90).for_each(|_| recording.record(RIGHT));
        recording.catch_up(None);
        let keys: Vec<_> = recording.inputs().iter().map(|&input| (input, 1)).collect();
        assert_eq!(
            (recording.steps(), recording.tracks()),
            (cut + 90, record(&snagging(), &keys).tracks()),
            "cut at {cut}"
        );
    }
}

#[test]
fn a_repeating_fault_is_one_group_and_a_sprite_can_override_the_solver() {
    let role = Role::Emitter { velocity: DVec2::X * 4000.0, interval: 0.1 };
    let mut scene = scene(&["........#..."; 3], role, 0.0, 17.0);
    assert_eq!(record(&scene, &[(IDLE, 300)]).tracks()[0].faults, []);
    scene.sprites[0].sprite.solver = Some(named("least-penetration"));
    let recording = record(&scene, &[(IDLE, 300)]);
    let skipped: Vec<_> =
        recording.tracks()[0].faults.iter().filter(|group| group.cause == Some(Cause::Skipped)).collect();
    assert!(skipped.len() == 1 && skipped[0].occurrences.len() > 15, "{skipped:?}");
}

#[test]
fn a_recording_says_when_it_is_full() {
    let mut scene = snagging();
    scene.sprites = vec![scene.sprites[0]; 1000];
    for (steps, is_full) in [(35_999, false), (36_000, true)] {
        let recording = Recording::new(scene.clone(), vec![IDLE; steps]);
        assert_eq!((recording.is_full(), recording.notes().concat().contains("is full")), (is_full, is_full));
    }
}

#[test]
fn a_sprite_in_a_crowd_on_many_threads_moves_as_it_does_alone() {
    let alone = record(&snagging(), &[(LEFT, 30)]);
    let mut crowd = snagging();
    crowd.sprites = vec![crowd.sprites[0]; 700];
    assert!(record(&crowd, &[(LEFT, 30)]).tracks().iter().all(|track| *track == alone.tracks()[0]));
}

#[test]
fn a_run_made_from_play_drops_through_where_the_player_did() {
    for solver in Solver::all() {
        let mut scene = scene(&["..", "--", "--", "##"], Role::Player, 2.0, 2.0);
        scene.physics.solver = solver;
        let recording = record(&scene, &[(IDLE, 5), (Input { down: true, ..IDLE }, 2), (IDLE, 40)]);
        let run: Run = serde_json::from_value(json!(recording.run_of(0, 0..47).unwrap())).unwrap();
        let again = simulate(&scene.terrain, &run, Keep::Trace).unwrap();
        assert_eq!(again.faults.is_empty(), recording.tracks()[0].faults.is_empty(), "{solver}");
        for (frame, pose) in recording.tracks()[0].frames[1..].iter().zip(again.trace.poses()) {
            assert!(frame.position.distance(pose.position) < 1e-3, "{solver}: {frame:?} {pose:?}");
        }
        assert!(again.trace.rows().iter().any(|row| row[1] > 4.0), "{solver} never left the first platform");
    }
}
